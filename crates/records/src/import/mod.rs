//! Reads a file of unknown format and encoding.
//!
//! Bytes are decoded, the format is told from the text, and that format's reader gives a
//! [`Draft`] of each game: what the file says, and no more. Only then are the gaps filled with
//! assumptions and the moves judged, the same way for every format.

mod draft;
mod encoding;
mod reading;
mod replay;

pub(crate) use draft::{Draft, GoOptions, Spot, Written};
use tengen_rules::gomoku;

use crate::{Game, Record, move_list, psq, rif, sgf, table};

/// The size of the largest file.
pub const MOST_BYTES: usize = 1 << 20;
/// The most games in a file.
pub const MOST_GAMES: usize = 200;
/// The most moves in a game.
pub const MOST_MOVES: usize = 2_000;
/// Some servers nest each move in the last, so this leaves room for the longest game.
const MOST_DEPTH: usize = 2 * MOST_MOVES;
/// Each skipped line is named in a warning, and a file with more of them is hardly a record.
pub(crate) const MOST_TITLE_LINES: usize = 20;

/// What the caller knows of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Overrides the file.
    pub game: Option<Game>,
    /// Overrides the file, and means Gomoku unless `game` is given.
    pub variant: Option<gomoku::Variant>,
    /// For a file that gives no size.
    pub size: Option<u8>,
}

/// The games of a file: at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub records: Vec<Record>,
    /// Everything that was assumed, skipped or cut short.
    pub warnings: Vec<String>,
}

/// Why a file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Unreadable { line: Option<usize>, cause: String },
    #[error("the file is over the limit of {most} {}", limit.counts())]
    TooLarge { limit: Limit, most: usize },
}

/// What a file can have too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    Games,
    Moves,
    SetupStones,
    Nesting,
}

impl Limit {
    fn counts(self) -> &'static str {
        match self {
            Limit::Bytes => "bytes in a file",
            Limit::Games => "games in a file",
            Limit::Moves => "moves in a game",
            Limit::SetupStones => "setup stones in a game",
            Limit::Nesting => "levels of nesting",
        }
    }
}

impl ImportError {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> ImportError {
        let (line, cause) = (Some(line), cause.into());
        ImportError::Unreadable { line, cause }
    }

    pub(crate) fn whole(cause: impl Into<String>) -> ImportError {
        let cause = cause.into();
        ImportError::Unreadable { line: None, cause }
    }
}

pub(crate) fn within(limit: Limit, most: usize, count: usize) -> Result<(), ImportError> {
    if count > most {
        return Err(ImportError::TooLarge { limit, most });
    }
    Ok(())
}

pub(crate) fn check_depth(depth: usize) -> Result<(), ImportError> {
    within(Limit::Nesting, MOST_DEPTH, depth)
}

/// What a format's reader has found.
#[derive(Default)]
pub(crate) struct Drafts {
    games: Vec<Draft>,
    warnings: Vec<String>,
}

impl Drafts {
    pub fn push(&mut self, draft: Draft) -> Result<(), ImportError> {
        self.games.push(draft);
        within(Limit::Games, MOST_GAMES, self.games.len())
    }

    pub fn games(&mut self) -> &mut [Draft] {
        &mut self.games
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    pub fn skip_title(&mut self, line: usize, title: &str) {
        let title = crate::text::quoted(title);
        self.warn(format!("line {line}: {title} was skipped as a title"));
    }
}

/// Reads SGF, PSQ, RIF XML, move lists or CSV.
pub fn import(bytes: &[u8], hints: Hints) -> Result<Import, ImportError> {
    within(Limit::Bytes, MOST_BYTES, bytes.len())?;
    let decoded = encoding::decode(bytes)?;
    let Drafts {
        games,
        mut warnings,
    } = read(&decoded.text)?;
    if games.is_empty() {
        return Err(ImportError::whole("the file holds no game"));
    }
    warnings.extend(decoded.warning);

    let mut records = Vec::new();
    let mut notes = Vec::new();
    for draft in games {
        let (record, game_notes) = reading::settle(draft, hints)?;
        records.push(record);
        notes.push(game_notes);
    }
    warnings.extend(merge(&notes));
    Ok(Import { records, warnings })
}

fn read(text: &str) -> Result<Drafts, ImportError> {
    type Reader = fn(&str, usize) -> Result<Drafts, ImportError>;
    let marked: [(Option<usize>, Reader); 3] = [
        (sgf::find(text), sgf::read),
        (psq::find(text), psq::read),
        (rif::find(text), rif::read),
    ];
    // One format's mark may stand in another's names or comments, so the first decides.
    let found = marked
        .into_iter()
        .filter_map(|(start, read)| Some((start?, read)));
    match found.min_by_key(|&(start, _)| start) {
        Some((start, read)) => read(text, start),
        None => match table::find_separator(text) {
            Some(separator) => table::read(text, separator),
            None => move_list::read(text),
        },
    }
}

/// The number of the line on which `offset` lies.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

/// Gives each note once, with the games that it is about unless that is all of them.
fn merge(notes_by_game: &[Vec<String>]) -> Vec<String> {
    let mut merged: Vec<(&String, Vec<String>)> = Vec::new();
    for (number, notes) in (1..).zip(notes_by_game) {
        for note in notes {
            match merged.iter_mut().find(|(seen, _)| *seen == note) {
                Some((_, games)) => games.push(number.to_string()),
                None => merged.push((note, vec![number.to_string()])),
            }
        }
    }
    let warning = |(note, games): (&String, Vec<String>)| match games.len() {
        count if count == notes_by_game.len() => note.clone(),
        1 => format!("game {}: {note}", games[0]),
        _ => format!("games {}: {note}", games.join(", ")),
    };
    merged.into_iter().map(warning).collect()
}
