//! The parts of a board over which the network pools: empty regions, and chains that are hard to
//! cut apart. Pooling lets a small network see both ends of a long group.

use crate::go::board::Board;
use crate::go::vertex::{Cell, STRIDE, VERTICES, Vertex, neighbours, vertices};

pub struct Groups {
    /// The group of each point. They are numbered from 0, row by row.
    pub numbers: [u16; VERTICES],
    pub count: usize,
    /// For each empty region, a bit for each kind of [`Cell`] next to its points.
    touches: [u8; VERTICES],
}

impl Default for Groups {
    fn default() -> Groups {
        Groups {
            numbers: [0; VERTICES],
            count: 0,
            touches: [0; VERTICES],
        }
    }
}

impl Groups {
    /// Two chains are joined by two liberties that they share, or by one that `is_guarded` for
    /// their colour.
    pub fn of(board: &Board, is_guarded: impl Fn(Vertex, Cell) -> bool) -> Groups {
        let mut forest = Forest(std::array::from_fn(|at| at as u16));
        let mut links = Vec::with_capacity(VERTICES);
        for at in vertices(board.size) {
            if board.cells[at] != Cell::Empty {
                forest.join(at, board.head(at));
                continue;
            }
            for earlier in [at - 1, at - STRIDE] {
                if board.cells[earlier] == Cell::Empty {
                    forest.join(at, earlier);
                }
            }
            for stone in [Cell::Black, Cell::White] {
                if board.patterns[at].count_neighbours(stone) < 2 {
                    continue;
                }
                let chains = board.chains_around(at, stone);
                for (index, &one) in chains.iter().enumerate() {
                    for &other in &chains[..index] {
                        if is_guarded(at, stone) {
                            forest.join(one, other);
                        }
                        links.push((one.min(other) as u16, one.max(other) as u16));
                    }
                }
            }
        }
        links.sort_unstable();
        for twice in links.windows(2).filter(|two| two[0] == two[1]) {
            forest.join(twice[0].0.into(), twice[0].1.into());
        }

        let mut groups = Groups::default();
        for at in vertices(board.size) {
            let root = forest.root(at);
            if root == at {
                groups.numbers[at] = groups.count as u16;
                groups.count += 1;
            }
            groups.numbers[at] = groups.numbers[root];
            let touches = &mut groups.touches[usize::from(groups.numbers[at])];
            if board.cells[at] == Cell::Empty {
                for next in neighbours(at) {
                    *touches |= 1 << board.cells[next] as u8;
                }
            }
        }
        groups
    }

    /// The colour of the stones around the empty region of a point, if they have only one.
    pub fn surrounder(&self, at: Vertex) -> Option<Cell> {
        let touches = self.touches[usize::from(self.numbers[at])];
        let has = |stone: Cell| touches & 1 << stone as u8 != 0;
        match (has(Cell::Black), has(Cell::White)) {
            (true, false) => Some(Cell::Black),
            (false, true) => Some(Cell::White),
            _ => None,
        }
    }
}

/// Disjoint sets, each of which has its first vertex as its root.
struct Forest([u16; VERTICES]);

impl Forest {
    fn root(&mut self, mut at: Vertex) -> Vertex {
        while usize::from(self.0[at]) != at {
            self.0[at] = self.0[usize::from(self.0[at])];
            at = usize::from(self.0[at]);
        }
        at
    }

    fn join(&mut self, one: Vertex, other: Vertex) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other) as u16;
    }
}
