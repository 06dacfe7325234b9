//! Go.
//!
//! A [`Position`] knows stones, captures and ko, and counts itself once the dead stones are named.
//! It has no ending: agreeing that a game is over is the players' business.

mod bonus;
mod chain;
mod handicap;
mod position;
mod rules;
mod score;
mod seki;

pub use bonus::HandicapBonus;
pub use handicap::{handicap_points, most_handicap};
pub use position::{Illegal, Position, SetupError};
pub use rules::{Ko, Komi, Rules, RulesError, Scoring};
pub use score::{DeadError, Score};
