//! The facts that a game's log is made of.
//!
//! Their serde encodings are stored for good: a variant or an optional field may be added, and
//! nothing may be renamed or removed.

use serde::{Deserialize, Serialize};
use tengen_rules::lianliankan::{Corner, Layout, Pair};
use tengen_rules::{BySeat, Color, Move, Point, Seat, gomoku};

use super::{
    Arrangement, Clocks, GameResult, Millis, OutsideEngines, Player, Seats, Start, Terms,
    Timestamp, UserId,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Counts from 1, with no gaps.
    pub seq: u32,
    pub time: Timestamp,
    /// `None` for the service.
    pub seat: Option<Seat>,
    pub fact: Fact,
    /// The clocks afterwards, in a timed game.
    pub clocks: Option<Clocks>,
    /// The seats that must act afterwards.
    pub to_act: Seats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Created {
        terms: Box<Terms>,
        start: Box<Start>,
        players: Box<BySeat<Player>>,
        #[serde(default, skip_serializing_if = "Arrangement::is_empty")]
        arrangement: Arrangement,
        #[serde(default, skip_serializing_if = "super::terms::has_none")]
        outside_engines: Box<OutsideEngines>,
    },
    Joined {
        user: UserId,
    },
    Dealt {
        layout: Layout,
    },
    Moved {
        point: Move,
        color: Color,
        captures: Vec<Point>,
    },
    Matched {
        pair: Pair,
        path: Vec<Corner>,
        points: u32,
        combo: u32,
    },
    Shuffled {
        layout: Layout,
        automatic: bool,
    },
    Hinted {},
    OpeningChosen {
        choice: gomoku::Action,
    },
    Offered {
        id: u32,
        kind: OfferKind,
    },
    OfferClosed {
        id: u32,
        outcome: OfferOutcome,
    },
    /// Only the first `steps` steps still stand; they hold `ply` moves, given ones included.
    Undone {
        steps: usize,
        ply: u32,
    },
    DeadProposed {
        points: Vec<Point>,
    },
    DeadAccepted {},
    Resumed {},
    ClocksAdjusted {
        added: Millis,
    },
    Finished {
        result: Option<GameResult>,
    },
}

impl Fact {
    /// Whether it adds to the ply.
    pub fn is_move(&self) -> bool {
        matches!(
            self,
            Fact::Moved { .. } | Fact::Matched { .. } | Fact::Shuffled { .. }
        )
    }

    /// Whether the history records it, so that an undo can take it back.
    pub(super) fn is_step(&self) -> bool {
        match self {
            // The move that follows is the step.
            Fact::OpeningChosen { choice } => choice.played().is_none(),
            Fact::Dealt { .. }
            | Fact::DeadProposed { .. }
            | Fact::DeadAccepted {}
            | Fact::Resumed {} => true,
            _ => self.is_move(),
        }
    }

    /// Whether it ends its seat's turn on the clock.
    pub(super) fn ends_turn(&self) -> bool {
        let kind = matches!(
            self,
            Fact::Moved { .. } | Fact::Matched { .. } | Fact::OpeningChosen { .. }
        );
        kind && self.is_step()
    }

    /// Whether it is a seat's own decision, to which an undo can go back.
    pub(super) fn is_decision(&self) -> bool {
        self.ends_turn()
            || matches!(
                self,
                Fact::Shuffled {
                    automatic: false,
                    ..
                }
            )
    }

    /// Whether it raises the position's version, and makes offers lapse.
    pub(super) fn changes_position(&self) -> bool {
        self.is_move() || self.ends_turn() || matches!(self, Fact::Undone { .. } | Fact::Resumed {})
    }
}

impl Event {
    /// The events of a whole log whose moves have not been undone.
    pub fn standing_moves(log: &[Event]) -> Vec<&Event> {
        let mut standing = Vec::new();
        for event in log {
            match event.fact {
                Fact::Undone { steps, .. } => standing.truncate(steps),
                _ if event.fact.is_step() => standing.push(event),
                _ => {}
            }
        }
        standing.retain(|event| event.fact.is_move());
        standing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferOutcome {
    Accepted,
    Declined,
    Withdrawn,
    Lapsed,
}

/// An offer that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub id: u32,
    pub kind: OfferKind,
    pub seat: Seat,
}
