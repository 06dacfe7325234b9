//! Points as indices into one padded grid, so that a step never needs a bounds test.

use tengen_rules::{Color, Point};

/// An index into the grid. Rows share one column of padding, and every size has the same stride.
pub type Vertex = usize;

pub const STRIDE: usize = 20;
/// The 21 padded rows, rounded up to whole words of a [`VertexSet`].
pub const VERTICES: usize = 448;
/// A vertex of the padding, which stands for a pass or for no point.
pub const PASS: Vertex = 0;

pub fn vertex(point: Point) -> Vertex {
    (usize::from(point.y) + 1) * STRIDE + usize::from(point.x) + 1
}

/// The point of a vertex that is on the board.
pub fn point(vertex: Vertex) -> Point {
    Point::new((vertex % STRIDE - 1) as u8, (vertex / STRIDE - 1) as u8)
}

/// The vertices of a board, row by row from the top.
pub fn vertices(size: u8) -> impl Iterator<Item = Vertex> {
    let size = usize::from(size);
    (1..=size).flat_map(move |row| row * STRIDE + 1..row * STRIDE + 1 + size)
}

/// Clockwise from above.
pub fn neighbours(at: Vertex) -> [Vertex; 4] {
    [at - STRIDE, at + 1, at + STRIDE, at - 1]
}

/// The neighbours that pass a test. All four are tested before any is visited, which costs one
/// mispredicted branch where a plain loop costs several.
pub fn neighbours_where(at: Vertex, test: impl Fn(Vertex) -> bool) -> Neighbours {
    let [up, right, down, left] = neighbours(at).map(|next| u32::from(test(next)));
    let sides = up | right << 1 | down << 2 | left << 3;
    Neighbours { at, sides }
}

pub struct Neighbours {
    at: Vertex,
    sides: u32,
}

impl Iterator for Neighbours {
    type Item = Vertex;

    fn next(&mut self) -> Option<Vertex> {
        const STEPS: [isize; 4] = [-(STRIDE as isize), 1, STRIDE as isize, -1];
        let step = *STEPS.get(self.sides.trailing_zeros() as usize)?;
        self.sides &= self.sides - 1;
        Some(self.at.wrapping_add_signed(step))
    }
}

/// Clockwise from above right.
pub fn diagonals(at: Vertex) -> [Vertex; 4] {
    let (above, below) = (at - STRIDE, at + STRIDE);
    [above + 1, below + 1, below - 1, above - 1]
}

/// What a vertex holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Black,
    White,
    Edge,
}

impl From<Color> for Cell {
    fn from(color: Color) -> Cell {
        match color {
            Color::Black => Cell::Black,
            Color::White => Cell::White,
        }
    }
}

impl Cell {
    pub fn is_stone(self) -> bool {
        matches!(self, Cell::Black | Cell::White)
    }

    /// The other colour of stone.
    pub fn other(self) -> Cell {
        [Cell::Empty, Cell::White, Cell::Black, Cell::Edge][self as usize]
    }
}

/// What a result for Black is worth to `color`: 1 or -1.
pub fn sign(color: Color) -> f32 {
    match color {
        Color::Black => 1.0,
        Color::White => -1.0,
    }
}

/// A set of vertices, which iterates in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VertexSet {
    words: [u64; VERTICES / 64],
    /// A bit for each word that is not zero, so that iterating need not search for them.
    occupied: u8,
}

impl VertexSet {
    /// Whether the vertex is new to the set.
    pub fn insert(&mut self, at: Vertex) -> bool {
        let (word, bit) = (&mut self.words[at / 64], 1 << (at % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.occupied |= 1 << (at / 64);
        is_new
    }

    /// Whether the vertex was in the set.
    pub fn remove(&mut self, at: Vertex) -> bool {
        let (word, bit) = (&mut self.words[at / 64], 1 << (at % 64));
        let was_in = *word & bit != 0;
        *word &= !bit;
        self.occupied &= !(u8::from(*word == 0) << (at / 64));
        was_in
    }

    /// Adds the vertices of `other`, and tells how many were new.
    pub fn absorb(&mut self, other: &VertexSet) -> u16 {
        other.iter().map(|at| u16::from(self.insert(at))).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Vertex> {
        let (mut occupied, mut index, mut bits) = (self.occupied, 0, 0u64);
        std::iter::from_fn(move || {
            if bits == 0 {
                index = occupied.trailing_zeros() as usize;
                bits = *self.words.get(index)?;
                occupied &= occupied - 1;
            }
            let found = index * 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(found)
        })
    }
}

/// A short list of distinct vertices on the stack. Once full, it takes no more.
#[derive(Clone, Copy, Debug)]
pub struct SmallSet<const MOST: usize> {
    vertices: [Vertex; MOST],
    len: usize,
}

impl<const MOST: usize> SmallSet<MOST> {
    pub fn new() -> Self {
        SmallSet {
            vertices: [PASS; MOST],
            len: 0,
        }
    }

    /// The empty neighbours of a vertex, as many as fit.
    pub fn empty_around(cells: &[Cell; VERTICES], at: Vertex) -> Self {
        let (mut found, mut len) = ([PASS; 8], 0);
        for next in neighbours(at) {
            let is_empty = usize::from(cells[next] == Cell::Empty);
            found[len] = next * is_empty;
            len += is_empty;
        }
        SmallSet {
            vertices: std::array::from_fn(|index| found[index]),
            len: len.min(MOST),
        }
    }

    /// Whether the vertex, which is no pass, was taken in.
    pub fn add(&mut self, at: Vertex) -> bool {
        if self.is_full() {
            return false;
        }
        // Whether it is new cannot be predicted, so nothing branches on that.
        let is_new = self
            .vertices
            .iter()
            .fold(true, |is_new, &held| is_new & (held != at));
        self.vertices[self.len] = at * usize::from(is_new);
        self.len += usize::from(is_new);
        is_new
    }

    pub fn is_full(&self) -> bool {
        self.len == MOST
    }
}

impl<const MOST: usize> std::ops::Deref for SmallSet<MOST> {
    type Target = [Vertex];

    fn deref(&self) -> &[Vertex] {
        &self.vertices[..self.len]
    }
}
