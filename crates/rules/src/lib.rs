//! The rules of Tengen's games: positions, legality, endings and notation.
//!
//! This crate is internal to Tengen and has no stable interface. It reads neither the time nor
//! entropy. Its serde encodings are what the service stores, so they may grow but never change.

mod board;
mod notation;
mod point;
mod setup;
mod side;

pub mod go;
pub mod gomoku;
pub mod lianliankan;

pub use board::Board;
pub use notation::{Notation, NotationError};
pub use point::{Move, Point};
pub use setup::{Setup, SetupError};
pub use side::{BySeat, Color, Seat};
