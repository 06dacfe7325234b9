//! How much an imported file may hold.

use crate::import_error::{ImportError, Limit};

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

/// The most warnings that a format's reader gives about one game.
pub(crate) const MOST_NOTES: usize = 20;
/// Each flaw in a file's syntax costs a look ahead, and a file with more is hardly a record.
pub(crate) const MOST_FLAWS: usize = 2_000;

pub(crate) fn within(limit: Limit, most: usize, count: usize) -> Result<(), ImportError> {
    if count > most {
        return Err(ImportError::TooLarge { limit, most });
    }
    Ok(())
}

pub(crate) fn check_depth(depth: usize) -> Result<(), ImportError> {
    within(Limit::Nesting, MOST_DEPTH, depth)
}
