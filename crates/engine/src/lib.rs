//! Tengen's game engines, and the protocols by which other programs run them.
//!
//! This crate is internal to Tengen and has no stable interface. An engine has no mutable globals
//! and remembers nothing from one search to the next: limits, seed and stop flag are arguments.

mod lanes;
mod level;
mod limits;

pub mod go;
pub mod gomoku;

pub use lanes::Lanes;
pub use level::Level;
pub use limits::Limits;
