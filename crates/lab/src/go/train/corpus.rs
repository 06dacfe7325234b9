//! The moves of strong players, read from a folder of game records.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use tengen_engine::go::learning::Snapshot;
use tengen_records::{Hints, Rules, import};
use tengen_rules::go::Position;
use tengen_rules::{Move, Point};

/// A position, and the stone that was played in it.
pub struct Example {
    pub snapshot: Snapshot,
    pub size: u8,
    pub played: Point,
}

/// The examples of each game of Go in the folder, in the order of the files' names.
pub fn read(folder: &Path) -> anyhow::Result<Vec<Vec<Example>>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let paths = entries.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<anyhow::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file());
    paths.sort();
    let mut games = Vec::new();
    for path in paths {
        match import(&fs::read(&path)?, Hints::default()) {
            Ok(file) => {
                for record in file.records {
                    if let Rules::Go(rules) = record.rules {
                        games.push(examples(
                            Position::new(rules, &record.setup)?,
                            &record.moves,
                        ));
                    }
                }
            }
            Err(error) => eprintln!("skipping {}: {error}", path.display()),
        }
    }
    games.retain(|game| !game.is_empty());
    ensure!(
        !games.is_empty(),
        "{} holds no game of Go",
        folder.display()
    );
    Ok(games)
}

fn examples(mut position: Position, moves: &[Move]) -> Vec<Example> {
    let mut examples = Vec::new();
    for &next in moves {
        examples.extend(next.point().map(|played| Example {
            snapshot: Snapshot::of(&position),
            size: position.rules().size,
            played,
        }));
        position.put(next);
    }
    examples
}
