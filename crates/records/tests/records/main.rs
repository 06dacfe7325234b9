//! Record files and diagrams, through the crate's public interface.

mod diagrams;
mod encodings;
mod formats;
mod modules;
mod opening_faults;
mod openings;
mod readings;
mod results;
mod rif_openings;
mod round_trips;
mod servers;
mod sgf;
mod sgf_flaws;
mod turns;

use tengen_records::{Hints, Import, ImportError, Record, import};

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Import {
    import(file.as_ref(), Hints::default()).expect("the file is readable")
}

/// The only game of a file.
#[track_caller]
fn game(file: impl AsRef<[u8]>) -> Record {
    let mut records = read(file).records;
    assert_eq!(records.len(), 1);
    records.remove(0)
}

fn moves(record: &Record) -> String {
    let notation = record.rules.notation();
    let names = record
        .moves
        .iter()
        .map(|&played| notation.move_name(played));
    names.collect::<Vec<_>>().join(" ")
}

fn names(record: &Record) -> [Option<&str>; 2] {
    [record.black_name.as_deref(), record.white_name.as_deref()]
}

#[track_caller]
fn assert_warns(imported: &Import, words: &str) {
    let warnings = &imported.warnings;
    assert!(
        warnings
            .iter()
            .any(|warning| warning.to_string().contains(words)),
        "{warnings:?}"
    );
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, on_line: Option<usize>, words: &str) {
    match import(file.as_ref(), Hints::default()) {
        Err(ImportError::Unreadable { line, cause, .. }) => {
            assert!(cause.contains(words), "{cause:?} lacks {words:?}");
            assert_eq!(line, on_line, "{cause}");
        }
        other => panic!("expected {words:?}, but got {other:?}"),
    }
}
