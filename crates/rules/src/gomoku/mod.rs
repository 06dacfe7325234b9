//! Gomoku and Renju.
//!
//! A [`Position`] knows stones, fouls and endings. A [`Game`] adds the opening protocol, and so
//! knows which seat must do what.

mod foul;
mod game;
mod line;
mod named_openings;
mod opening;
mod position;
mod rules;
mod threat;

pub use foul::Foul;
pub use game::{Action, Game, Prompt};
pub use named_openings::NamedOpening;
pub use opening::{Alternative, Region};
pub use position::{Illegal, Outcome, Position};
pub use rules::{FoulRule, Opening, Rules, RulesError, Variant};
pub use threat::{Threat, ThreatKind};
