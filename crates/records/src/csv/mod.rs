//! CSV: `1,B,7,7` a row, which is the move's number, its colour, and x and y from zero.
//!
//! A game with an opening protocol has three more columns: `protocol` and `given`, filled in on
//! the first row, and `choices`, for those that follow the row's move.

mod read;
mod write;

pub use read::{find_separator, read};
pub use write::write;
