//! SGF, the Smart Game Format, for Gomoku and Go.

mod opening;
mod read;
mod ruleset;
mod scanner;
mod syntax;
mod write;

pub use read::read;
pub use ruleset::read as read_ruleset;
pub use syntax::find;
pub use write::write;
