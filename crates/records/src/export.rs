//! Writes a record in one of the formats, or says why the format cannot hold it.

use std::fmt;

use tengen_rules::gomoku::Action;
use tengen_rules::{Color, Move};

use crate::record::{Game, Record};
use crate::{csv, move_list, psq, sgf};

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sgf,
    Psq,
    Moves,
    Csv,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Format::Sgf => "application/x-go-sgf; charset=utf-8",
            Format::Psq | Format::Moves => "text/plain; charset=utf-8",
            Format::Csv => "text/csv; charset=utf-8",
        }
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Sgf => "sgf",
            Format::Psq => "psq",
            Format::Moves => "txt",
            Format::Csv => "csv",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Sgf => "SGF",
            Format::Psq => "PSQ",
            Format::Moves => "a move list",
            Format::Csv => "CSV",
        })
    }
}

/// Why a record is not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("{format} cannot hold {what}: export this game as SGF")]
    CannotHold { format: Format, what: &'static str },
    #[error("the record is no game: {0}")]
    Invalid(String),
}

/// The text of a file, to be saved as UTF-8.
pub fn export(record: &Record, format: Format) -> Result<String, ExportError> {
    if let Some(fault) = fault(record) {
        return Err(ExportError::Invalid(fault));
    }
    if let Some(what) = beyond(format, record) {
        return Err(ExportError::CannotHold { format, what });
    }
    Ok(match format {
        Format::Sgf => sgf::write(record),
        Format::Psq => psq::write(record),
        Format::Moves => move_list::write(record),
        Format::Csv => csv::write(record),
    })
}

fn fault(record: &Record) -> Option<String> {
    record.rules.fault().or_else(|| {
        let played = record.moves.iter().filter_map(|played| played.point());
        let placed = record.setup.black.iter().chain(&record.setup.white);
        let offered = record.choices.iter().flat_map(|(_, choice)| match choice {
            Action::OfferFifths(points) => points.as_slice(),
            _ => &[],
        });
        let mut points = played.chain(placed.chain(offered).copied());
        points
            .any(|point| point.x.max(point.y) >= record.rules.size())
            .then(|| "a stone is off the board".to_owned())
    })
}

/// What `format` would have to drop that changes the game itself.
fn beyond(format: Format, record: &Record) -> Option<&'static str> {
    let start = record.start();
    match format {
        Format::Sgf => None,
        Format::Psq if record.rules.game() == Game::Go => Some("a game of Go"),
        Format::Psq if record.moves.contains(&Move::Pass) => Some("a pass"),
        _ if start.has_stones() => Some("setup or handicap stones"),
        Format::Psq | Format::Moves if start.to_move == Color::White => {
            Some("a game that White opens")
        }
        _ => None,
    }
}
