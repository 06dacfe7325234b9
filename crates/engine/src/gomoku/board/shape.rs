//! Tables that turn the cells around a point into its shapes, and four shapes into a threat.

use std::collections::HashMap;
use std::sync::OnceLock;

use tengen_rules::Color;

use super::Threat;
use super::line::{Class, Classifier, Goal, HALVES, Half, Line, REACH};

/// The number of values that [`Traits::layout`] can take.
pub const LAYOUTS: usize = 32 * 33 / 2;

/// One line through an empty cell, for one colour: a [`Class`] in three bits, and above it a row of
/// [`Shapes::traits`]. Zero for a line that is dead or holds none of the colour's stones.
type Shape = u16;

/// Black's shape and White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapePair(u32);

impl ShapePair {
    pub const NONE: ShapePair = ShapePair(0);

    pub fn new(black: Shape, white: Shape) -> ShapePair {
        ShapePair(u32::from(black) | u32::from(white) << 16)
    }

    #[inline(always)]
    pub fn row(self, color: Color) -> usize {
        (self.0 >> (16 * color as u32 + 3)) as usize % Shapes::MOST_ROWS
    }
}

/// All that the network knows about a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traits {
    /// The four cells on each side, whichever way round.
    pub layout: usize,
    pub class: usize,
    pub stones: usize,
}

/// The classes of a cell's four lines: twelve bits for each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes(u32);

impl Classes {
    pub const QUIET: Classes = Classes(0);

    pub fn with(self, direction: usize, shapes: ShapePair) -> Classes {
        const BOTH: u32 = 0x0007_0007;
        Classes(self.0 & !(BOTH << (3 * direction)) | (shapes.0 & BOTH) << (3 * direction))
    }

    pub fn code(self, color: usize) -> usize {
        (self.0 >> (16 * color)) as usize % 4096
    }

    pub fn unpack(code: usize) -> [Class; 4] {
        [0, 3, 6, 9].map(|shift| Class::ALL[code >> shift & 7])
    }
}

/// Eleven cells of a line, two bits each: empty, Black, White or off the board.
#[derive(Clone, Copy)]
pub struct Window(pub u64);

impl Window {
    pub const OFF_BOARD: u64 = 3;

    pub const fn bits(color: Color) -> u64 {
        color as u64 + 1
    }

    /// The [`Line::id`] of the middle cell, for each colour.
    #[inline(always)]
    pub fn line_ids(self) -> [usize; 2] {
        static BEFORE: [u32; 1024] = halves(true);
        static AFTER: [u32; 1024] = halves(false);
        let ids = BEFORE[self.0 as usize % 1024] | AFTER[(self.0 >> 12) as usize % 1024];
        let id = |shift: u32| (ids >> shift) as usize % (HALVES * HALVES);
        [id(0), id(16)]
    }
}

/// What every five cells add to a [`Line::id`]: Black's in the low half, White's in the high.
const fn halves(is_reversed: bool) -> [u32; 1024] {
    let mut ids = [0; 1024];
    let mut entry = 0;
    while entry < 2048 {
        let (cells, color) = (entry / 2, entry % 2);
        let mut half = Half {
            room: 0,
            stones: 0,
            ends_at_stone: false,
        };
        while (half.room as usize) < REACH {
            let place = if is_reversed {
                4 - half.room
            } else {
                half.room
            };
            let bits = cells as u64 >> (2 * place) & 3;
            if bits == Window::bits(Color::BOTH[color]) {
                half.stones |= 1 << half.room;
            } else if bits != 0 {
                half.ends_at_stone = bits != Window::OFF_BOARD;
                break;
            }
            half.room += 1;
        }
        let weight = if is_reversed { HALVES } else { 1 };
        ids[cells] |= ((half.id() * weight) as u32) << (16 * color);
        entry += 1;
    }
    ids
}

/// The tables for one [`Goal`], built when it is first played for.
pub struct Shapes {
    by_line: [Shape; HALVES * HALVES],
    spoilers: [u16; HALVES * HALVES],
    threats: [Threat; 4096],
    traits: Vec<Option<Traits>>,
}

impl Shapes {
    /// More than any goal needs.
    pub const MOST_ROWS: usize = 2048;

    pub fn of(goal: Goal) -> &'static Shapes {
        static TABLES: [OnceLock<Box<Shapes>>; 5] = [const { OnceLock::new() }; 5];
        TABLES[goal as usize].get_or_init(|| Shapes::build(goal))
    }

    pub fn shape(&self, line_id: usize) -> Shape {
        self.by_line[line_id]
    }

    /// The offsets at which an opposing stone lowers the class of an open three or better.
    pub fn spoilers(&self, line_id: usize) -> impl Iterator<Item = i32> + use<> {
        let mut left = self.spoilers[line_id];
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some(bit as i32 - REACH as i32)
        })
    }

    pub fn threat(&self, classes: Classes, color: usize) -> Threat {
        self.threats[classes.code(color)]
    }

    /// By [`ShapePair::row`].
    pub fn traits(&self) -> &[Option<Traits>] {
        &self.traits
    }

    fn build(goal: Goal) -> Box<Shapes> {
        let mut shapes = Box::new(Shapes {
            by_line: [0; HALVES * HALVES],
            spoilers: [0; HALVES * HALVES],
            threats: std::array::from_fn(|code| Threat::of(Classes::unpack(code), goal)),
            traits: vec![None],
        });
        let mut classifier = Classifier::new(goal);
        let mut rows = HashMap::new();
        for line in Half::all().flat_map(|a| Half::all().map(move |b| Line([a, b]))) {
            let Some(class) = classifier.class(line) else {
                continue;
            };
            let [a, b] = line.0.map(Half::layout);
            let traits = Traits {
                layout: a.max(b) * (a.max(b) + 1) / 2 + a.min(b),
                class: class as usize,
                stones: (a.count_ones() + b.count_ones() - 2) as usize,
            };
            if traits.stones == 0 {
                continue;
            }
            let row = *rows.entry(traits).or_insert_with(|| {
                shapes.traits.push(Some(traits));
                shapes.traits.len() as u16 - 1
            });
            shapes.by_line[line.id()] = row << 3 | class as u16;
            for gap in line.gaps().filter(|_| class >= Class::OpenThree) {
                if classifier.class(line.blocked(gap)) < Some(class) {
                    shapes.spoilers[line.id()] |= 1 << (gap.offset() + REACH as i32);
                }
            }
        }
        assert!(shapes.traits.len() <= Shapes::MOST_ROWS);
        shapes
    }
}
