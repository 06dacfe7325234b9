//! Who ends up with each point, over many playouts, and which stones that leaves dead.

use rand::rngs::SmallRng;
use tengen_rules::Point;

use super::board::Board;
use super::playout::Playout;
use super::vertex::{Cell, PASS, VERTICES, Vertex, point, vertex, vertices};

#[derive(Clone)]
pub struct Ownership {
    /// Playouts in which Black held the point, less those in which White did.
    sums: [i32; VERTICES],
    /// Playouts in which neither did.
    unclaimed: [u32; VERTICES],
    playouts: u32,
}

impl Ownership {
    pub fn unknown() -> Ownership {
        Ownership {
            sums: [0; VERTICES],
            unclaimed: [0; VERTICES],
            playouts: 0,
        }
    }

    /// From plain playouts, for as long as `go_on` says so, given the number played. With
    /// `either_first`, the sides take turns to begin.
    pub fn survey(
        start: &Playout,
        either_first: bool,
        rng: &mut SmallRng,
        mut go_on: impl FnMut(u32) -> bool,
    ) -> Ownership {
        let (mut ownership, mut moves) = (Ownership::unknown(), Vec::new());
        while go_on(ownership.playouts) {
            let mut playout = start.clone();
            if either_first && ownership.playouts % 2 == 1 {
                playout.play(PASS);
            }
            moves.clear();
            playout.finish(rng, &mut moves);
            ownership.record(&playout);
        }
        ownership
    }

    /// Counts a finished playout in, and gives Black's lead by area in it, without komi.
    pub fn record(&mut self, finished: &Playout) -> i32 {
        self.playouts += 1;
        let mut lead = 0;
        for at in vertices(finished.board().size) {
            let owner = i32::from(finished.owner(at));
            self.sums[at] += owner;
            self.unclaimed[at] += u32::from(owner == 0);
            lead += owner;
        }
        lead
    }

    /// The same under one of the symmetries of [`Point::images`].
    pub fn image(&self, size: u8, symmetry: usize) -> Ownership {
        let mut image = self.clone();
        for at in vertices(size) {
            let to = vertex(point(at).images(size)[symmetry]);
            (image.sums[to], image.unclaimed[to]) = (self.sums[at], self.unclaimed[at]);
        }
        image
    }

    pub fn playouts(&self) -> u32 {
        self.playouts
    }

    /// From -1, always White's, to 1, always Black's.
    pub fn at(&self, at: Vertex) -> f32 {
        self.sums[at] as f32 / self.playouts.max(1) as f32
    }

    /// From -1 to 1, towards the side that has this colour of `stone`.
    pub fn towards(&self, stone: Cell, at: Vertex) -> f32 {
        match stone {
            Cell::White => -self.at(at),
            _ => self.at(at),
        }
    }

    /// The mean of [`towards`](Self::towards) over the chain of `stone`.
    pub fn hold_on_chain(&self, board: &Board, stone: Vertex) -> f32 {
        let holds = board
            .stones(stone)
            .map(|at| self.towards(board.cells[stone], at));
        holds.sum::<f32>() / board.stone_count(stone) as f32
    }

    /// Whether most playouts leave the point to neither side, as they do a seki's shared liberties.
    pub fn is_unclaimed(&self, at: Vertex) -> bool {
        2 * self.unclaimed[at] > self.playouts
    }

    /// Black's mean lead by area, without komi.
    pub fn lead(&self) -> f32 {
        (0..VERTICES).map(|at| self.at(at)).sum()
    }

    /// How many points' worth of the board is still undecided.
    pub fn uncertainty(&self, size: u8) -> f32 {
        vertices(size).map(|at| 1.0 - self.at(at).abs()).sum()
    }

    /// The chains whose points lean towards the other side: whole, and sorted.
    pub fn dead_stones(&self, board: &Board) -> Vec<Point> {
        let mut dead = Vec::new();
        for head in vertices(board.size).filter(|&at| board.head(at) == at) {
            if self.hold_on_chain(board, head) < 0.0 {
                dead.extend(board.stones(head).map(point));
            }
        }
        dead.sort_unstable();
        dead
    }
}
