//! SGF, the Smart Game Format, for Gomoku and Go.

mod opening;
mod read;
mod result;
mod ruleset;
mod syntax;
mod write;

pub use read::read;
pub use syntax::find;
pub use write::write;
