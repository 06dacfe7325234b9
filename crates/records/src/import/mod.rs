//! Reads a file of unknown format and encoding.
//!
//! Bytes are decoded, the format is told from the text, and that format's reader gives a
//! [`Draft`](crate::draft::Draft) of each game: what the file says, and no more. Only then are the gaps filled with
//! assumptions and the moves judged, the same way for every format.

mod encoding;
mod hints;
mod interpret;
mod protocol;
mod replay;
mod turns;

pub use encoding::Charset;
pub use hints::Hints;

use crate::draft::Drafts;
use crate::import_error::{Fault, ImportError, Limit};
use crate::limits::{MOST_BYTES, within};
use crate::record::Record;
use crate::servers::{gib, ngf, playok, ugf};
use crate::warning::Warning;
use crate::{csv, move_list, psq, rif, sgf};

/// The games of a file: at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub records: Vec<Record>,
    /// Everything that was assumed, skipped or cut short.
    pub warnings: Vec<Warning>,
}

/// Reads SGF, PSQ, RIF XML, GIB, NGF, UGF, PlayOK's text, move lists or CSV.
pub fn import(bytes: &[u8], hints: Hints) -> Result<Import, ImportError> {
    within(Limit::Bytes, MOST_BYTES, bytes.len())?;
    let decoded = encoding::decode(bytes, hints.charset)?;
    let Drafts {
        games,
        mut warnings,
    } = read(&decoded.text)?;
    if games.is_empty() {
        return Err(Fault::NoGame.in_file("the file holds no game"));
    }
    warnings.extend(decoded.warning);

    let mut records = Vec::new();
    let mut notes = Vec::new();
    for draft in games {
        let (record, game_notes) = interpret::to_record(draft, hints)?;
        records.push(record);
        notes.push(game_notes);
    }
    warnings.extend(merge(&notes));
    Ok(Import { records, warnings })
}

fn read(text: &str) -> Result<Drafts, ImportError> {
    type Reader = fn(&str, usize) -> Result<Drafts, ImportError>;
    let marked: [(Option<usize>, Reader); 7] = [
        (sgf::find(text), sgf::read),
        (psq::find(text), psq::read),
        (rif::find(text), rif::read),
        (gib::find(text), gib::read),
        (ngf::find(text), ngf::read),
        (ugf::find(text), ugf::read),
        (playok::find(text), playok::read),
    ];
    // One format's signature may appear in another's names or comments, so the earliest decides.
    let found = marked
        .into_iter()
        .filter_map(|(start, read)| Some((start?, read)));
    match found.min_by_key(|&(start, _)| start) {
        Some((start, read)) => read(text, start),
        None => match csv::find_separator(text) {
            Some(separator) => csv::read(text, separator),
            None => move_list::read(text),
        },
    }
}

/// Gives each note once, with the games that it is about unless that is all of them.
fn merge(notes_by_game: &[Vec<Warning>]) -> Vec<Warning> {
    let mut merged: Vec<(&Warning, Vec<usize>)> = Vec::new();
    for (number, notes) in (1..).zip(notes_by_game) {
        for note in notes {
            match merged.iter_mut().find(|(seen, _)| *seen == note) {
                Some((_, games)) => games.push(number),
                None => merged.push((note, vec![number])),
            }
        }
    }
    let warning = |(note, games): (&Warning, Vec<usize>)| {
        let mut warning = note.clone();
        if games.len() < notes_by_game.len() {
            warning.games = games;
        }
        warning
    };
    merged.into_iter().map(warning).collect()
}
