//! What is agreed when a game is created, and who sits at it.

use serde::{Deserialize, Serialize};
use tengen_rules::BySeat;

use super::{GameId, Millis, TimeControl, Timestamp, TournamentId, UserId};

/// How a game gets its second player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pairing {
    Engine,
    Challenge,
    Invite,
    Lobby,
    Solo,
    Imported,
}

impl Pairing {
    pub fn is_between_people(self) -> bool {
        matches!(self, Pairing::Challenge | Pairing::Invite | Pairing::Lobby)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UndoRule {
    Any,
    LastMove,
    Off,
}

/// How long a game waits where no clock runs. Each game keeps the values that it began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeouts {
    /// For somebody to join.
    pub join: Millis,
    /// For a move, in a game between people that has no clock.
    pub absence: Millis,
    /// For an agreement on dead stones.
    pub scoring: Millis,
}

/// How a game came about, and what an organiser has laid down for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangement {
    /// The game waits until then.
    pub start_time: Option<Timestamp>,
    /// No player can abort the game, and one who never moves loses it.
    pub is_binding: bool,
    /// How long a person may take over a first move, whatever the clock shows.
    pub no_show_limit: Option<Millis>,
    pub tournament: Option<TournamentRound>,
    pub rematch_of: Option<GameId>,
    /// The service finds the opponent.
    pub is_matched: bool,
    /// The engine's level was chosen from its opponent's results.
    pub is_adaptive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentRound {
    pub id: TournamentId,
    pub round: u32,
    /// Whose search time an engine uses until a person in the game has moved.
    pub sponsor: UserId,
}

impl Arrangement {
    pub fn is_empty(&self) -> bool {
        *self == Arrangement::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Whose labels and quota the game has. If people are seated, it is one of them.
    pub creator: UserId,
    pub pairing: Pairing,
    pub time_control: Option<TimeControl>,
    pub undo: UndoRule,
    pub rated: bool,
    pub public: bool,
    #[serde(rename = "patience")]
    pub timeouts: Timeouts,
    /// The date of play, as an imported file wrote it.
    pub record_date: Option<String>,
    /// Stored beside the other terms, since 0.1.0's snapshot has no room for it.
    #[serde(skip)]
    pub arrangement: Arrangement,
    /// Stored as the arrangement is.
    #[serde(skip)]
    pub outside_engines: OutsideEngines,
}

/// For each seat that an outside engine holds, its name in the operator's file.
pub type OutsideEngines = BySeat<Option<String>>;

pub(super) fn has_none(engines: &OutsideEngines) -> bool {
    *engines == OutsideEngines::default()
}

pub const BUILT_IN_ENGINE: &str = "tengen";

pub fn is_engine_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    (1..=32).contains(&name.len()) && name.bytes().all(is_allowed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnginePlayer {
    pub level: u8,
    pub think: Millis,
}

/// Who holds a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Person(UserId),
    Engine(EnginePlayer),
    /// The one person who may take the seat, and has not yet.
    Challenged(UserId),
    Open,
    /// Somebody in an imported file.
    Named(Option<String>),
}

impl Player {
    pub fn user(&self) -> Option<UserId> {
        match *self {
            Player::Person(user) | Player::Challenged(user) => Some(user),
            _ => None,
        }
    }

    pub fn engine(&self) -> Option<EnginePlayer> {
        match *self {
            Player::Engine(engine) => Some(engine),
            _ => None,
        }
    }

    pub fn is_vacant(&self) -> bool {
        matches!(self, Player::Challenged(_) | Player::Open)
    }
}
