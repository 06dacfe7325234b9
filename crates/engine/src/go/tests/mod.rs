//! Tests of the engine's insides. Those of what it is asked are in the crate's `tests` folder.

mod fast_board;
mod network;
mod tactics;
