//! What the network sees of a board: 32 facts about each point, from the side of the mover.

use tengen_rules::go::Scoring;

use super::groups::Groups;
use crate::go::board::Board;
use crate::go::ladder;
use crate::go::vertex::{Cell, PASS, VERTICES, Vertex, point, vertices};

pub const PLANES: usize = 32;

/// Facts that hold for one side: the mover's bits come first, and the opponent's follow.
#[derive(Clone, Copy)]
pub enum Sided {
    Stone,
    /// The first of four bits, for a chain with one to four liberties.
    Liberties,
    /// The chain falls to a ladder if its enemy moves first or, in atari, even if it runs.
    Laddered = 5,
    /// The first of three bits, for a move that leaves its chain up to one, two or three liberties.
    LibertiesAfter,
    /// A move that captures, at once or by a ladder.
    Captures = 9,
    /// A move whose stone a ladder would catch.
    Caught,
    /// An empty region that only this side's stones touch.
    Surrounded,
}

const SIDED: u32 = Sided::Surrounded as u32 + 1;

#[derive(Clone, Copy)]
enum Common {
    OnBoard = 2 * SIDED as isize,
    Ko,
    Illegal,
    /// The first of two bits, for the last move and the one before.
    Recent,
    ByTerritory = Common::Recent as isize + 2,
    SecondLine,
    ThirdLine,
}

const _: () = assert!(Common::ThirdLine as usize + 1 == PLANES);

pub struct Inputs {
    pub size: u8,
    /// A bit for each plane.
    pub planes: [u32; VERTICES],
    pub groups: Groups,
}

impl Inputs {
    pub fn of(board: &Board, scoring: Scoring) -> Inputs {
        let mut inputs = Inputs {
            size: board.size,
            planes: [0; VERTICES],
            groups: Groups::default(),
        };
        let mut passed = board.clone();
        passed.play(PASS);
        let guarded = [(board, 0), (&passed, SIDED)].map(|(board, side)| inputs.moves(board, side));
        inputs.groups = Groups::of(board, |at, stone| {
            guarded[usize::from(stone == board.own())][at]
        });

        let rule = u32::from(scoring == Scoring::Territory) << Common::ByTerritory as u32;
        for at in vertices(board.size) {
            let (here, far) = (point(at), board.size - 1);
            let line = here.x.min(here.y).min(far - here.x).min(far - here.y);
            let planes = &mut inputs.planes[at];
            *planes |= rule | 1 << Common::OnBoard as u32;
            *planes |= u32::from(line == 1) << Common::SecondLine as u32;
            *planes |= u32::from(line == 2) << Common::ThirdLine as u32;
            if let Some(stone) = inputs.groups.surrounder(at) {
                *planes |=
                    1 << (SIDED * u32::from(stone != board.own()) + Sided::Surrounded as u32);
            }
        }
        for (age, at) in (0..).zip(board.recent) {
            inputs.planes[at] |= 1 << (Common::Recent as u32 + age);
        }
        inputs.planes[board.ko] |= 1 << Common::Ko as u32 | 1 << Common::Illegal as u32;
        inputs
    }

    #[cfg(test)]
    pub fn holds(&self, at: Vertex, fact: Sided, for_mover: bool) -> bool {
        self.planes[at] >> (fact as u32 + SIDED * u32::from(!for_mover)) & 1 == 1
    }

    pub fn is_legal(&self, at: Vertex) -> bool {
        let closed = 1 << Sided::Stone as u32
            | 1 << (SIDED + Sided::Stone as u32)
            | 1 << Common::Illegal as u32;
        self.planes[at] & closed == 0
    }

    /// Notes what the side to move on `board` can do, in the planes from `side` on. Gives the
    /// points on which its stone would have one liberty or none.
    fn moves(&mut self, board: &Board, side: u32) -> [bool; VERTICES] {
        let mut deadly = [false; VERTICES];
        for at in vertices(board.size) {
            if board.cells[at] == Cell::Empty {
                deadly[at] = self.empty_point(board, at, side);
            } else if board.head(at) == at {
                self.chain(board, at, side);
            }
        }
        deadly
    }

    fn empty_point(&mut self, board: &Board, at: Vertex, side: u32) -> bool {
        if board.gives_liberties::<4>(at) {
            return false;
        }
        let liberties = board.liberties_after::<4>(at).len() as u32;
        let is_caught = liberties == 2 && ladder::is_caught_after(board, at);
        let planes = &mut self.planes[at];
        *planes |= 1 << (side + Sided::LibertiesAfter as u32 + liberties.saturating_sub(1));
        *planes |= u32::from(is_caught) << (side + Sided::Caught as u32);
        *planes |= u32::from(side == 0 && liberties == 0) << Common::Illegal as u32;
        liberties <= 1
    }

    fn chain(&mut self, board: &Board, head: Vertex, side: u32) {
        let liberties = board.liberty_count(head) as u32;
        let (mut planes, mut is_laddered) = (0, false);
        let owner = if board.cells[head] == board.own() {
            planes |= 1 << (side + Sided::Stone as u32);
            if liberties <= 4 {
                planes |= 1 << (side + Sided::Liberties as u32 + liberties - 1);
            }
            is_laddered =
                liberties == 1 && ladder::is_caught_after(board, board.last_liberty(head));
            side
        } else {
            for at in board.liberties(head).take_while(|_| liberties <= 2) {
                let starts_ladder = liberties == 2 && ladder::atari_captures(board, head, at);
                let captures = u32::from(liberties == 1 || starts_ladder);
                self.planes[at] |= captures << (side + Sided::Captures as u32);
                is_laddered |= starts_ladder;
            }
            SIDED - side
        };
        planes |= u32::from(is_laddered) << (owner + Sided::Laddered as u32);
        if planes != 0 {
            board.stones(head).for_each(|at| self.planes[at] |= planes);
        }
    }
}
