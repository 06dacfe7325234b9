//! The 3×3 neighbourhood of an empty point, and its class under the symmetries of the board.

use std::sync::LazyLock;

use super::vertex::Cell;

/// Two bits for each neighbour, two for each diagonal, then one for each neighbour in atari; all
/// clockwise, in the order of [`neighbours`](super::vertex::neighbours).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(u32);

const CELLS: [Cell; 4] = [Cell::Empty, Cell::Black, Cell::White, Cell::Edge];

impl Pattern {
    pub const COUNT: usize = 1 << 20;
    /// Edges all round: nobody can play here.
    pub const CLOSED: Pattern = Pattern(0xffff);

    pub fn new(neighbours: [Cell; 4], diagonals: [Cell; 4], in_atari: [bool; 4]) -> Pattern {
        let mut pattern = Pattern(0);
        for side in 0..4 {
            pattern.toggle_neighbour(side, neighbours[side]);
            pattern.toggle_diagonal(side, diagonals[side]);
        }
        pattern.set_ataris(in_atari);
        pattern
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Puts a stone on an empty neighbour, or takes that stone off.
    pub fn toggle_neighbour(&mut self, side: usize, stone: Cell) {
        self.0 ^= (stone as u32) << (2 * side);
    }

    pub fn toggle_diagonal(&mut self, corner: usize, stone: Cell) {
        self.0 ^= (stone as u32) << (8 + 2 * corner);
    }

    pub fn set_ataris(&mut self, in_atari: [bool; 4]) {
        let bits = (0..4).map(|side| u32::from(in_atari[side]) << (16 + side));
        self.0 = self.0 & 0xffff | bits.sum::<u32>();
    }

    pub fn count_neighbours(self, cell: Cell) -> u32 {
        let differences = self.0 ^ (cell as u32 * 0x55);
        let same = !(differences | differences >> 1) & 0x55;
        let pairs = (same & 0x11) + (same >> 2 & 0x11);
        (pairs & 0xf) + (pairs >> 4)
    }

    /// The empty points among all eight.
    pub fn openness(self) -> u32 {
        self.count_neighbours(Cell::Empty) + Pattern(self.0 >> 8).count_neighbours(Cell::Empty)
    }

    fn parts(self) -> ([Cell; 4], [Cell; 4], [bool; 4]) {
        let cell = |slot: usize| CELLS[self.index() >> (2 * slot) & 3];
        (
            [0, 1, 2, 3].map(cell),
            [4, 5, 6, 7].map(cell),
            [16, 17, 18, 19].map(|bit| self.0 >> bit & 1 == 1),
        )
    }

    pub fn with_colors_swapped(self) -> Pattern {
        Pattern(self.0 & !0xffff | (self.0 & 0x5555) << 1 | (self.0 & 0xaaaa) >> 1)
    }

    pub fn without_diagonals(self) -> Pattern {
        Pattern(self.0 & !0xff00)
    }

    fn turned(self) -> Pattern {
        let cells = (self.0 & 0x3f3f) << 2 | (self.0 & 0xc0c0) >> 6;
        Pattern(cells | (self.0 & 0x7_0000) << 1 | (self.0 & 0x8_0000) >> 3)
    }

    fn mirrored(self) -> Pattern {
        let ([up, right, down, left], mut diagonals, mut in_atari) = self.parts();
        diagonals.reverse();
        in_atari.swap(1, 3);
        Pattern::new([up, left, down, right], diagonals, in_atari)
    }

    fn can_occur(self) -> bool {
        let (neighbours, diagonals, in_atari) = self.parts();
        let is_edge = |side: usize| neighbours[side % 4] == Cell::Edge;
        (0..4).all(|side| {
            (diagonals[side] == Cell::Edge) == (is_edge(side) || is_edge(side + 1))
                && !(is_edge(side) && is_edge(side + 2))
                && (neighbours[side].is_stone() || !in_atari[side])
        })
    }

    /// Whether a Black stone here would be suicide, or would fill a real eye of Black's.
    fn is_closed_to_black(self) -> bool {
        let (neighbours, diagonals, in_atari) = self.parts();
        let sides = || neighbours.into_iter().zip(in_atari);
        let gives_liberty = |side| {
            matches!(
                side,
                (Cell::Empty, _) | (Cell::Black, false) | (Cell::White, true)
            )
        };
        let is_eye = sides().all(|side| matches!(side, (Cell::Black | Cell::Edge, false)));
        let spoilers = diagonals
            .iter()
            .filter(|&&cell| cell == Cell::White)
            .count()
            + usize::from(diagonals.contains(&Cell::Edge));
        !sides().any(gives_liberty) || (is_eye && spoilers < 2)
    }
}

/// The patterns on which Black may play, each class as its eight images. Weights are stored in
/// this order.
pub static CLASSES: LazyLock<Vec<[Pattern; 8]>> = LazyLock::new(|| {
    let mut classes = Vec::new();
    for cells in (0..1 << 16).filter(|&cells| Pattern(cells).can_occur()) {
        for pattern in (0..16).map(|ataris| Pattern(cells | ataris << 16)) {
            let mut images = [pattern; 8];
            images[4] = pattern.mirrored();
            for image in [1, 2, 3, 5, 6, 7] {
                images[image] = images[image - 1].turned();
            }
            let is_least = images.iter().all(|&image| pattern <= image);
            if is_least && pattern.can_occur() && !pattern.is_closed_to_black() {
                classes.push(images);
            }
        }
    }
    classes
});
