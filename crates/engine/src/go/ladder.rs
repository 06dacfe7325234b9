//! Reading ladders: whether a chain with two liberties falls to a run of ataris.
//!
//! Nothing is captured in a reading. Prey that could take a hunting stone counts as free, which
//! misses throw-ins but lets a reading sketch its stones over the board instead of playing them.

use super::board::Board;
use super::vertex::{Cell, SmallSet, VERTICES, Vertex, neighbours, neighbours_where};

/// Ataris that one reading may try: enough to cross the board, trying both sides at each step.
const MOST_ATARIS: u32 = 100;

/// Whether the enemy of `prey`, which has two liberties, captures it by starting `at` one.
pub fn atari_captures(board: &Board, prey: Vertex, at: Vertex) -> bool {
    let Some(way_out) = board.liberties(prey).find(|&liberty| liberty != at) else {
        return false;
    };
    let blocked = u32::from(neighbours(way_out).contains(&at));
    board.patterns[way_out].count_neighbours(Cell::Empty) < 3 + blocked
        && Reading::new(board, board.cells[prey]).falls_to(at, way_out)
        && board.weak_neighbours(prey, 1).is_empty()
}

/// Whether `prey`, which has two liberties, is captured if its enemy moves first.
pub fn is_threatened(board: &Board, prey: Vertex) -> bool {
    let mut starts = board.liberties(prey);
    starts.any(|at| atari_captures(board, prey, at))
}

/// Whether a stone of the side to move `at` an empty point could be chased down.
pub fn is_caught_after(board: &Board, at: Vertex) -> bool {
    let is_helpless = |&friend: &Vertex| board.weak_neighbours(friend, 1).is_empty();
    Reading::new(board, board.own()).is_caught_running(at)
        && board.chains_around(at, board.own()).iter().all(is_helpless)
}

struct Reading<'a> {
    board: &'a Board,
    /// The board's cells, with the stones of the line being read.
    cells: [Cell; VERTICES],
    prey: Cell,
    ataris_left: u32,
}

impl<'a> Reading<'a> {
    fn new(board: &'a Board, prey: Cell) -> Reading<'a> {
        Reading {
            board,
            cells: board.cells,
            prey,
            ataris_left: MOST_ATARIS,
        }
    }

    /// Whether the hunter's atari `at` one liberty leaves no escape by the other.
    fn falls_to(&mut self, at: Vertex, way_out: Vertex) -> bool {
        if self.ataris_left == 0 {
            return false;
        }
        self.ataris_left -= 1;
        self.cells[at] = self.prey.other();
        let falls = self.room(way_out) < 3
            && self.has_liberties::<2>(at)
            && self.is_caught_running(way_out);
        self.cells[at] = Cell::Empty;
        falls
    }

    fn is_caught_running(&mut self, to: Vertex) -> bool {
        self.cells[to] = self.prey;
        let is_caught = match *self.liberties::<3>(to) {
            [] | [_] => self.hunters_have::<1>(to),
            [one, other] => {
                self.hunters_have::<2>(to)
                    && (self.falls_to(one, other) || self.falls_to(other, one))
            }
            _ => false,
        };
        self.cells[to] = Cell::Empty;
        is_caught
    }

    /// Whether every hunting stone next to `at` has so many liberties.
    fn hunters_have<const LIBERTIES: usize>(&self, at: Vertex) -> bool {
        let mut hunters = neighbours_where(at, |next| self.cells[next] == self.prey.other());
        hunters.all(|hunter| self.has_liberties::<LIBERTIES>(hunter))
    }

    /// The empty points next to `at`.
    fn room(&self, at: Vertex) -> usize {
        let around = neighbours(at).map(|next| usize::from(self.cells[next] == Cell::Empty));
        around.iter().sum()
    }

    fn has_liberties<const LEAST: usize>(&self, stone: Vertex) -> bool {
        self.room(stone) >= LEAST || self.liberties::<LEAST>(stone).is_full()
    }

    /// The liberties of a stone, of the board's chains that it touches and of the sketched stones
    /// next to it. Prey has no others, having just been in atari; a hunter's rarely matter.
    fn liberties<const MOST: usize>(&self, stone: Vertex) -> SmallSet<MOST> {
        let mut found = SmallSet::empty_around(&self.cells, stone);
        for next in neighbours_where(stone, |next| self.cells[next] == self.cells[stone]) {
            if found.is_full() {
                break;
            }
            if self.board.cells[next] == self.cells[stone] {
                for liberty in self.board.liberties(next) {
                    if self.cells[liberty] == Cell::Empty && found.add(liberty) && found.is_full() {
                        break;
                    }
                }
            } else {
                for beyond in neighbours_where(next, |beyond| self.cells[beyond] == Cell::Empty) {
                    found.add(beyond);
                }
            }
        }
        found
    }
}
