//! A game of Lianliankan: a board for each seat, and its score.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tengen_rules::Seat;
use tengen_rules::lianliankan::{Hint, Layout, Shape, Tiles};

use super::Circumstances;
use crate::lifecycle::{Act, Ending, Fact, GameResult, Millis, Refusal};

const MATCH_POINTS: u32 = 10;
/// An instant match earns this much more, falling to nothing at the end of the combo window.
const SPEED_POINTS: u32 = 10;
const COMBO_POINTS: u32 = 5;
const LONGEST_PAID_COMBO: u32 = 10;
const COMBO_WINDOW: Millis = Millis(5000);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileBoard {
    pub tiles: Tiles,
    pub score: u32,
    pub combo: u32,
    /// The last deal or shuffle. Its order is a secret from clients.
    layout: Layout,
}

impl TileBoard {
    pub fn hint(&self) -> Option<Hint> {
        self.tiles.hint(&self.layout)
    }

    fn new(shape: Shape, layout: &Layout, score: u32) -> TileBoard {
        TileBoard {
            tiles: Tiles::new(shape, layout.tiles.clone()),
            score,
            combo: 0,
            layout: layout.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileState {
    shape: Shape,
    solitaire: bool,
    /// Empty until the deal.
    boards: Vec<TileBoard>,
}

impl TileState {
    pub(super) fn new(shape: Shape, solitaire: bool) -> TileState {
        TileState {
            shape,
            solitaire,
            boards: Vec::new(),
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = (Seat, &TileBoard)> {
        Seat::BOTH.into_iter().zip(&self.boards)
    }

    pub fn board(&self, seat: Seat) -> Option<&TileBoard> {
        self.boards.get(seat as usize)
    }

    /// The seat with fewer tiles left, in a race.
    pub(in crate::lifecycle) fn leader(&self) -> Option<Seat> {
        let left = |seat| Some(self.board(seat)?.tiles.left());
        match left(Seat::One)?.cmp(&left(Seat::Two)?) {
            Ordering::Less => Some(Seat::One),
            Ordering::Equal => None,
            Ordering::Greater => Some(Seat::Two),
        }
    }

    pub(super) fn outcome(&self) -> Option<GameResult> {
        let (seat, _) = self.boards().find(|(_, board)| board.tiles.left() == 0)?;
        Some(GameResult::new(Some(seat), Ending::Cleared))
    }

    pub(super) fn judge(
        &self,
        seat: Seat,
        act: Act,
        Circumstances { elapsed, seed }: Circumstances,
    ) -> Result<Vec<Fact>, Refusal> {
        let board = self.board(seat).ok_or(Refusal::NotStarted)?;
        let shuffled = |tiles: &Tiles, automatic| Fact::Shuffled {
            layout: tiles.shuffle(seed),
            automatic,
        };
        let pair = match act {
            Act::Match(pair) => pair,
            Act::Shuffle => return Ok(vec![shuffled(&board.tiles, false)]),
            _ => return Err(Refusal::WrongKind("a `pair` or a `shuffle`")),
        };
        let path = board.tiles.path(pair)?;
        let spare = COMBO_WINDOW.less(elapsed);
        let combo = if spare > Millis::ZERO {
            board.combo + 1
        } else {
            1
        };
        let points = MATCH_POINTS
            + SPEED_POINTS * spare.0 / COMBO_WINDOW.0
            + COMBO_POINTS * (combo.min(LONGEST_PAID_COMBO) - 1);
        let mut facts = vec![Fact::Matched {
            pair,
            path,
            points,
            combo,
        }];

        let mut after = board.tiles.clone();
        after.remove(pair);
        if after.left() > 0 && !after.has_pair() {
            facts.push(shuffled(&after, true));
        }
        Ok(facts)
    }

    pub(super) fn record(&mut self, seat: Option<Seat>, fact: &Fact) {
        let board = seat.and_then(|seat| self.boards.get_mut(seat as usize));
        match (fact, board) {
            (Fact::Dealt { layout }, _) => {
                let seats = if self.solitaire { 1 } else { 2 };
                self.boards = vec![TileBoard::new(self.shape, layout, 0); seats];
            }
            (
                &Fact::Matched {
                    pair,
                    points,
                    combo,
                    ..
                },
                Some(board),
            ) => {
                board.tiles.remove(pair);
                board.score += points;
                board.combo = combo;
            }
            (Fact::Shuffled { layout, automatic }, Some(board)) => {
                let combo = if *automatic { board.combo } else { 0 };
                *board = TileBoard {
                    combo,
                    ..TileBoard::new(self.shape, layout, board.score)
                };
            }
            _ => {}
        }
    }
}
