//! The position of any of the three games, with the steps that led to it.
//!
//! The lifecycle asks it four things: which seats are awaited, what an act does, whether the
//! game is over, and how far a seat may undo.

mod go;
mod gomoku;
mod opening;
mod position;
mod seats;
mod tiles;

use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tengen_rules::{self as rules, Color, Seat};

pub use self::go::GoState;
pub(super) use self::opening::OpeningStone;
pub(super) use self::position::Circumstances;
pub use self::position::Position;
pub use self::seats::Seats;
pub use self::tiles::TileBoard;
use super::clock::Reserve;
use super::{Fact, Rules, Start, StartError};

/// A fact that has changed the position, and has not been undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub seat: Option<Seat>,
    pub fact: Fact,
    /// The seat's time when this turn began, which an undo gives back.
    pub reserve: Option<Reserve>,
}

#[derive(Clone, Debug)]
pub struct History {
    start: Start,
    solitaire: bool,
    steps: Vec<Step>,
    /// The setup, before even the given moves.
    origin: Position,
    /// Replayed from the steps when it is first needed, unless a snapshot has supplied it.
    position: OnceLock<Position>,
}

impl History {
    /// Sets a game up, judging the setup and each given move.
    pub fn checked(start: Start, solitaire: bool) -> Result<History, StartError> {
        let is_bare = !start.setup.has_stones() && start.setup.to_move == Color::Black;
        match start.rules {
            Rules::Gomoku(rules) if !is_bare && rules.opening != rules::gomoku::Opening::Free => {
                return Err(StartError::Unsuited("a `setup` needs the opening FREE"));
            }
            Rules::Lianliankan(_) if !is_bare || !start.moves.is_empty() => {
                return Err(StartError::Unsuited(
                    "Lianliankan takes no `setup` or `moves`",
                ));
            }
            _ => {}
        }
        let mut position = Position::new(&start, solitaire)?;
        for (index, &played) in start.moves.iter().enumerate() {
            let checked = position.check_given(played);
            checked.map_err(|refusal| StartError::Move { index, refusal })?;
            position.record_given(played);
        }
        History::restore(start, solitaire, Vec::new())
    }

    /// Sets a game up as it was recorded, judging nothing.
    pub(super) fn restore(
        start: Start,
        solitaire: bool,
        steps: Vec<Step>,
    ) -> Result<History, StartError> {
        let origin = Position::new(&start, solitaire)?;
        Ok(History {
            start,
            solitaire,
            steps,
            origin,
            position: OnceLock::new(),
        })
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn rules(&self) -> &Rules {
        &self.start.rules
    }

    pub fn position(&self) -> &Position {
        let replay = || self.origin.after(&self.start.moves, &self.steps);
        self.position.get_or_init(replay)
    }

    /// Both seats, or only the first in solo Lianliankan.
    pub fn seats(&self) -> &'static [Seat] {
        &Seat::BOTH[..if self.solitaire { 1 } else { 2 }]
    }

    /// The number of moves that stand.
    pub fn ply(&self) -> u32 {
        self.ply_after(self.steps.len())
    }

    /// The position just before move `ply + 1`, or as it is now after the last move.
    pub fn at_ply(&self, ply: u32) -> Option<Position> {
        let ply = ply as usize;
        let Some(wanted) = ply.checked_sub(self.start.moves.len()) else {
            return Some(self.origin.after(&self.start.moves[..ply], &[]));
        };
        let indexed = self.steps.iter().enumerate();
        let moves = indexed.filter(|(_, step)| step.fact.is_move());
        let end = moves
            .map(|(index, _)| index)
            .chain([self.steps.len()])
            .nth(wanted)?;
        Some(self.origin.after(&self.start.moves, &self.steps[..end]))
    }

    /// The path of `seat`'s last match among the first `ply` moves, unless a shuffle followed it.
    pub fn last_path(&self, seat: Seat, ply: u32) -> Option<&[rules::lianliankan::Corner]> {
        let moves = self.steps.iter().filter(|step| step.fact.is_move());
        let own = moves
            .take(ply as usize)
            .filter(|step| step.seat == Some(seat));
        match &own.last()?.fact {
            Fact::Matched { path, .. } => Some(path),
            _ => None,
        }
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn ply_after(&self, steps: usize) -> u32 {
        let moves = self.steps[..steps]
            .iter()
            .filter(|step| step.fact.is_move());
        (self.start.moves.len() + moves.count()) as u32
    }

    /// The number of steps before the last decision of `seat`, or of any seat.
    pub(super) fn undo_point(&self, seat: Option<Seat>) -> Option<usize> {
        let is_theirs = |step: &Step| seat.is_none() || step.seat == seat;
        self.steps
            .iter()
            .rposition(|step| step.fact.is_decision() && is_theirs(step))
    }

    pub(super) fn push(&mut self, step: Step) {
        if let Some(position) = self.position.get_mut() {
            position.record(step.seat, &step.fact);
        }
        self.steps.push(step);
    }

    pub(super) fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.position.take();
    }

    pub(super) fn set_position(&mut self, position: Position) {
        self.position = position.into();
    }

    pub(super) fn set_handicap_bonus(&mut self, bonus: rules::go::HandicapBonus) {
        if let Rules::Go(rules) = &mut self.start.rules {
            rules.handicap_bonus = bonus;
        }
        for position in [&mut self.origin]
            .into_iter()
            .chain(self.position.get_mut())
        {
            if let Position::Go(state) = position {
                state.set_handicap_bonus(bonus);
            }
        }
    }
}

impl PartialEq for History {
    fn eq(&self, other: &History) -> bool {
        (&self.start, self.solitaire, &self.steps) == (&other.start, other.solitaire, &other.steps)
            && self.position() == other.position()
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.start, self.solitaire, &self.steps).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for History {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<History, D::Error> {
        let (start, solitaire, steps) = Deserialize::deserialize(deserializer)?;
        History::restore(start, solitaire, steps).map_err(de::Error::custom)
    }
}
