//! How a Gomoku game went through its opening protocol, for a record or a review of its first moves.

use tengen_rules::gomoku::{Action, Opening};
use tengen_rules::{Color, Seat};

use super::{History, Position};
use crate::lifecycle::{Fact, Rules};

/// An opening as far as some ply.
pub struct PlayedOpening {
    /// The number of given moves.
    pub given: usize,
    /// The choices that stand, each with the number of moves before it. A kept fifth move is a move.
    pub choices: Vec<(usize, Action)>,
    /// The position after those choices.
    position: Position,
}

impl PlayedOpening {
    /// The seat that holds `color` after the choices, for good or for now.
    pub fn holder(&self, color: Color) -> Option<Seat> {
        self.position.tentative_holder(color)
    }

    pub fn color_of(&self, seat: Seat) -> Option<Color> {
        let is_theirs = |&color: &Color| self.holder(color) == Some(seat);
        Color::BOTH.into_iter().find(is_theirs)
    }
}

/// A stone that a protocol governs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningStone {
    /// This seat placed it to leave the colours even, since the other picks one and plays on freely.
    BeforeChoice(Seat),
    Other,
}

impl History {
    /// One for each of the first moves, for as long as the protocol lasts.
    pub fn opening_stones(&self) -> Vec<OpeningStone> {
        let stone = |ply: u32| {
            let Position::Gomoku(game) = self.at_ply(ply)? else {
                return None;
            };
            let is_swap = matches!(
                game.position().rules().opening,
                Opening::Swap | Opening::Swap2
            );
            let is_given = (ply as usize) < self.start.moves.len();
            game.in_opening().then(|| match ply + 1 {
                3 | 5 if is_swap && !is_given => OpeningStone::BeforeChoice(game.awaited()),
                _ => OpeningStone::Other,
            })
        };
        (0..self.ply()).map_while(stone).collect()
    }

    /// The opening just before move `ply + 1`, if the game has a protocol.
    pub fn opening_at(&self, ply: usize) -> Option<PlayedOpening> {
        if !matches!(self.rules(), Rules::Gomoku(rules) if rules.opening != Opening::Free) {
            return None;
        }
        let given = &self.start.moves;
        let (mut choices, mut moves, mut steps) = (Vec::new(), given.len(), 0);
        for (count, step) in (1..).zip(&self.steps) {
            moves += usize::from(step.fact.is_move());
            if moves > ply {
                break;
            }
            if let Fact::OpeningChosen { choice } = &step.fact {
                choices.push((moves, choice.clone()));
                steps = count;
            }
        }
        Some(PlayedOpening {
            given: given.len().min(ply),
            choices,
            // All the given moves, even past `ply`: seats have their colours only after the last.
            position: self.origin.after(given, &self.steps[..steps]),
        })
    }
}
