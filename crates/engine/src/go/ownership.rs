//! Who ends up with each point, by playouts or by the network, and which stones that leaves dead.

use rand::rngs::SmallRng;
use tengen_rules::Point;

use super::board::Board;
use super::playout::Playout;
use super::vertex::{Cell, PASS, VERTICES, Vertex, point, vertices};

#[derive(Clone)]
pub struct Ownership {
    /// Black's share of the point less White's, summed over the samples.
    sums: [f32; VERTICES],
    /// Playouts that left the point to neither.
    unclaimed: [u32; VERTICES],
    /// Playouts and the network's estimates.
    samples: u32,
}

impl Ownership {
    pub fn unknown() -> Ownership {
        Ownership {
            sums: [0.0; VERTICES],
            unclaimed: [0; VERTICES],
            samples: 0,
        }
    }

    /// From playouts, which the sides take turns to begin, for as long as `go_on` says so, given
    /// the number played.
    pub fn survey(start: &Playout, rng: &mut SmallRng, go_on: impl Fn(u32) -> bool) -> Ownership {
        let mut ownership = Ownership::unknown();
        while go_on(ownership.samples) {
            let mut playout = start.clone();
            if ownership.samples % 2 == 1 {
                playout.play(PASS);
            }
            playout.finish(rng, |_| {});
            ownership.samples += 1;
            for at in vertices(playout.board().size) {
                let owner = playout.owner(at);
                ownership.sums[at] += f32::from(owner);
                ownership.unclaimed[at] += u32::from(owner == 0);
            }
        }
        ownership
    }

    /// Counts in the network's owners, from Black's side.
    pub fn estimate(&mut self, owners: &[f32; VERTICES]) {
        self.samples += 1;
        for (sum, owner) in self.sums.iter_mut().zip(owners) {
            *sum += owner;
        }
    }

    /// Goes that `share` of the way to another's owners.
    pub fn approach(&mut self, other: &Ownership, share: f32) {
        for at in 0..VERTICES {
            self.sums[at] += share * (other.at(at) * self.samples as f32 - self.sums[at]);
        }
    }

    pub fn samples(&self) -> u32 {
        self.samples
    }

    /// From -1, always White's, to 1, always Black's.
    pub fn at(&self, at: Vertex) -> f32 {
        self.sums[at] / self.samples.max(1) as f32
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
        2 * self.unclaimed[at] > self.samples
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
