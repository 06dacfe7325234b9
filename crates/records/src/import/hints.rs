//! The caller's hints, which fill in or override what a file says.

use tengen_rules::gomoku;

use super::encoding::Charset;
use crate::record::Game;

/// What the caller knows of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Overrides the file.
    pub game: Option<Game>,
    /// Overrides the file, and means Gomoku unless `game` is given.
    pub variant: Option<gomoku::Variant>,
    /// For a file that gives no size.
    pub size: Option<u8>,
    /// Overrides the file, unless that begins with a byte-order mark.
    pub charset: Option<Charset>,
}
