//! The fast board: chains, liberties and 3×3 patterns, kept up move by move.
//!
//! It knows simple ko and no suicide. The root of a search answers to the game's own rules.

use std::hint::select_unpredictable;

use tengen_rules::Color;

use super::pattern::Pattern;
use super::snapshot::Snapshot;
use super::vertex::{
    Cell, PASS, SmallSet, VERTICES, Vertex, VertexSet, diagonals, neighbours, neighbours_where,
    vertex, vertices,
};

#[derive(Clone)]
pub struct Board {
    pub size: u8,
    pub to_move: Color,
    /// Where the side to move may not retake, or [`PASS`].
    pub ko: Vertex,
    /// The last move, then the one before.
    pub recent: [Vertex; 2],
    pub cells: [Cell; VERTICES],
    /// Meaningful at empty points.
    pub patterns: [Pattern; VERTICES],
    /// Where the last move may have changed a pattern, besides the 3×3 around it.
    pub touched: VertexSet,
    /// The stone that stands for each stone's chain, and indexes the three tables below.
    heads: [u16; VERTICES],
    liberties: [VertexSet; VERTICES],
    liberty_counts: [u16; VERTICES],
    stone_counts: [u16; VERTICES],
    /// Each chain's stones, as a ring.
    next_stones: [u16; VERTICES],
}

impl Board {
    pub fn new(snapshot: &Snapshot) -> Board {
        let size = snapshot.stones.size();
        let mut board = Board {
            size,
            to_move: snapshot.to_move,
            ko: snapshot.ko.map_or(PASS, vertex),
            recent: snapshot.recent.map(|played| played.map_or(PASS, vertex)),
            cells: [Cell::Edge; VERTICES],
            patterns: [Pattern::default(); VERTICES],
            touched: VertexSet::default(),
            heads: [0; VERTICES],
            liberties: [VertexSet::default(); VERTICES],
            liberty_counts: [0; VERTICES],
            stone_counts: [0; VERTICES],
            next_stones: [0; VERTICES],
        };
        for at in vertices(size) {
            board.cells[at] = Cell::Empty;
        }
        for (point, color) in snapshot.stones.stones() {
            board.add_stone(vertex(point), color.into());
        }
        for at in vertices(size) {
            let [around, corners] =
                [neighbours(at), diagonals(at)].map(|four| four.map(|next| board.cells[next]));
            board.patterns[at] = Pattern::new(around, corners, [false; 4]);
            board.mark_ataris(at);
        }
        board
    }

    /// The stone of the side to move.
    pub fn own(&self) -> Cell {
        self.to_move.into()
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Vertex> {
        vertices(self.size).filter(|&at| self.cells[at] == Cell::Empty)
    }

    /// The stone that stands for the chain of `stone`.
    pub fn head(&self, stone: Vertex) -> Vertex {
        usize::from(self.heads[stone])
    }

    /// The liberties of a stone's chain; none for a vertex without a stone.
    pub fn liberty_count(&self, stone: Vertex) -> usize {
        usize::from(self.liberty_counts[self.head(stone)])
    }

    /// Whether `at` holds this colour of `stone`, in a chain with at most so many liberties.
    pub fn is_short(&self, at: Vertex, stone: Cell, most_liberties: usize) -> bool {
        (self.cells[at] == stone) & (self.liberty_count(at) <= most_liberties)
    }

    pub fn stone_count(&self, stone: Vertex) -> usize {
        usize::from(self.stone_counts[self.head(stone)])
    }

    pub fn liberties(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        self.liberties[self.head(stone)].iter()
    }

    /// The only liberty of a chain in atari.
    pub fn last_liberty(&self, stone: Vertex) -> Vertex {
        self.liberties(stone).next().unwrap_or(PASS)
    }

    pub fn stones(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        let next = move |&at: &Vertex| Some(usize::from(self.next_stones[at]));
        std::iter::successors(Some(stone), next).take(self.stone_count(stone))
    }

    /// The heads of the chains of one colour that touch `at`.
    pub fn chains_around(&self, at: Vertex, stone: Cell) -> SmallSet<4> {
        let mut chains = SmallSet::new();
        for next in neighbours_where(at, |next| self.cells[next] == stone) {
            chains.add(self.head(next));
        }
        chains
    }

    /// The heads of enemy chains that touch `chain` and have at most so many liberties.
    pub fn weak_neighbours(&self, chain: Vertex, most_liberties: usize) -> SmallSet<4> {
        let (enemy, mut found) = (self.cells[chain].other(), SmallSet::new());
        for stone in self.stones(chain) {
            for next in neighbours_where(stone, |next| self.is_short(next, enemy, most_liberties)) {
                found.add(self.head(next));
            }
        }
        found
    }

    /// The liberties that the side to move would have after playing `at`, up to `MOST`. Of the
    /// stones that it captures, only those next to `at` count.
    pub fn liberties_after<const MOST: usize>(&self, at: Vertex) -> SmallSet<MOST> {
        let (own, mut found) = (self.own(), SmallSet::empty_around(&self.cells, at));
        let gives = |next| (self.cells[next] == own) != (self.liberty_count(next) == 1);
        for next in neighbours_where(at, gives) {
            if self.cells[next] != own {
                found.add(next);
                continue;
            }
            for liberty in self.liberties(next).filter(|&liberty| liberty != at) {
                found.add(liberty);
                if found.is_full() {
                    return found;
                }
            }
        }
        found
    }

    /// Whether [`liberties_after`](Self::liberties_after) would find so many, often without looking.
    pub fn gives_liberties<const LEAST: usize>(&self, at: Vertex) -> bool {
        let (mut most, mut total) = (0, 0);
        for next in neighbours(at) {
            let (cell, count) = (self.cells[next], self.liberty_count(next));
            let inherited = usize::from(cell == self.own()) * count.saturating_sub(1);
            most = most.max(inherited);
            total += inherited + usize::from((cell == Cell::Empty) | (count == 1));
        }
        most >= LEAST || total >= LEAST && self.liberties_after::<LEAST>(at).is_full()
    }

    /// Plays a legal move, or [`PASS`].
    pub fn play(&mut self, at: Vertex) {
        let own = self.own();
        self.to_move = self.to_move.other();
        self.recent = [at, self.recent[0]];
        self.ko = PASS;
        self.touched = VertexSet::default();
        if at == PASS {
            return;
        }
        self.add_stone(at, own);
        self.toggle_in_patterns(at, own);
        let (mut captured, mut taken) = (0, PASS);
        for next in neighbours_where(at, |next| self.is_short(next, own.other(), 1)) {
            if self.liberty_count(next) == 1 {
                self.touched.insert(self.last_liberty(next));
            } else if self.cells[next] != Cell::Empty {
                (captured, taken) = (captured + self.stone_count(next), next);
                self.remove_chain(next);
            }
        }
        if self.liberty_count(at) == 1 {
            self.touched.insert(self.last_liberty(at));
            if captured == 1 && self.stone_count(at) == 1 {
                self.ko = taken;
            }
        }
        for changed in { self.touched }.iter() {
            self.mark_ataris(changed);
        }
    }

    /// Puts a stone down and joins it to its neighbours, capturing nothing.
    fn add_stone(&mut self, at: Vertex, stone: Cell) {
        self.cells[at] = stone;
        let mut head = at;
        for next in neighbours(at) {
            // A vertex without a stone has the head `PASS`, whose set stays empty.
            let theirs = self.head(next);
            self.liberty_counts[theirs] -= u16::from(self.liberties[theirs].remove(at));
            head = select_unpredictable(self.cells[next] == stone, theirs, head);
        }
        self.heads[at] = head as u16;
        self.next_stones[at] = at as u16;
        if head == at {
            self.liberties[at] = VertexSet::default();
            (self.liberty_counts[at], self.stone_counts[at]) = (0, 1);
        } else {
            self.next_stones.swap(at, head);
            self.stone_counts[head] += 1;
        }
        for next in neighbours_where(at, |next| self.cells[next] == Cell::Empty) {
            self.liberty_counts[head] += u16::from(self.liberties[head].insert(next));
        }
        let is_apart = |next| (self.cells[next] == stone) & (self.head(next) != head);
        for next in neighbours_where(at, is_apart) {
            if self.head(next) != head {
                head = self.merge(head, self.head(next));
            }
        }
    }

    /// Joins two chains, given by their heads, and gives the head of the whole.
    fn merge(&mut self, mut kept: Vertex, mut lost: Vertex) -> Vertex {
        if self.stone_counts[kept] < self.stone_counts[lost] {
            (kept, lost) = (lost, kept);
        }
        let mut stone = lost;
        for _ in 0..self.stone_counts[lost] {
            self.heads[stone] = kept as u16;
            stone = usize::from(self.next_stones[stone]);
        }
        self.next_stones.swap(kept, lost);
        self.stone_counts[kept] += self.stone_counts[lost];
        let theirs = self.liberties[lost];
        self.liberty_counts[kept] += self.liberties[kept].absorb(&theirs);
        kept
    }

    fn remove_chain(&mut self, mut at: Vertex) {
        let stone = self.cells[at];
        for _ in 0..self.stone_count(at) {
            self.cells[at] = Cell::Empty;
            self.heads[at] = PASS as u16;
            self.toggle_in_patterns(at, stone);
            self.touched.insert(at);
            for corner in diagonals(at) {
                if self.cells[corner] == Cell::Empty {
                    self.touched.insert(corner);
                }
            }
            for next in neighbours_where(at, |next| self.cells[next] == stone.other()) {
                let head = self.head(next);
                if self.liberty_counts[head] == 1 {
                    self.touched.insert(self.last_liberty(head));
                }
                self.liberty_counts[head] += u16::from(self.liberties[head].insert(at));
            }
            at = usize::from(self.next_stones[at]);
        }
    }

    fn toggle_in_patterns(&mut self, at: Vertex, stone: Cell) {
        for side in 0..4 {
            let opposite = (side + 2) % 4;
            self.patterns[neighbours(at)[side]].toggle_neighbour(opposite, stone);
            self.patterns[diagonals(at)[side]].toggle_diagonal(opposite, stone);
        }
    }

    fn mark_ataris(&mut self, at: Vertex) {
        let in_atari = neighbours(at).map(|next| self.liberty_count(next) == 1);
        self.patterns[at].set_ataris(in_atari);
    }
}
