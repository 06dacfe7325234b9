//! The lifecycle that all three games share: seats, clocks, offers, undo and results.
//!
//! It is pure. [`Game::decide`] turns a command into events or a refusal, and [`Game::apply`] folds
//! an event in without judging it again, so that a later fix to a rule cannot make a stored game
//! unreadable. The time and the seed are arguments.

mod adaptive;
mod begin;
mod clock;
mod command;
mod deadline;
mod decide;
mod decision;
mod dispute;
mod event;
mod history;
mod id;
mod rating;
mod result;
mod review;
mod rights;
mod start;
mod state;
mod terms;
mod time;
mod work;

#[cfg(test)]
mod tests;

pub use adaptive::{EngineResult, fitting_level};
pub use begin::Recorded;
pub use clock::{Clock, Clocks, TimeControl};
pub use command::{Act, Actor, Command, Refusal, Restriction};
pub use decision::Change;
pub use event::{Event, Fact, Offer, OfferKind, OfferOutcome};
pub use history::{GoState, History, Position, Seats, TileBoard};
pub use id::{GameId, RealmId, TournamentId, UserId};
pub use rating::Rating;
pub use result::{Ending, GameResult};
pub use review::{Assessment, GoFigures, Judgment, Review, Verdict};
pub use rights::Right;
pub use start::{Rules, Start, StartError, TileRules};
pub use state::{Game, Stage, Supplement};
pub use terms::{
    Arrangement, BUILT_IN_ENGINE, EnginePlayer, OutsideEngines, Pairing, Player, Terms, Timeouts,
    TournamentRound, UndoRule, is_engine_name,
};
pub use time::{Millis, Timestamp};
pub use work::{Owed, Work};

/// The most moves that a game may have, undone ones included.
pub const MOST_MOVES: u32 = 2000;

/// The most shuffles that a seat may ask for. It keeps one seat of a race from using up the moves.
pub const MOST_SHUFFLES: u32 = 100;
