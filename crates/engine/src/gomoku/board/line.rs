//! What a stone would make along one line, worked out from the rule for a five alone.

use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

/// The cells looked at on each side: four can be in a five, and the fifth can spoil it.
pub const REACH: usize = 5;

/// The number of values that [`Half::id`] can take.
pub const HALVES: usize = 128;

/// What a stone makes along one line. One more stone turns an open two into an open three, a three
/// into a four, and an open three into an open four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Quiet,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// A four, or two on one line, that no single stone stops.
    OpenFour,
    Five,
    /// Black's overline, or two fours on this line, in Renju.
    Foul,
}

impl Class {
    pub const ALL: [Class; 8] = [
        Class::Quiet,
        Class::OpenTwo,
        Class::Three,
        Class::OpenThree,
        Class::Four,
        Class::OpenFour,
        Class::Five,
        Class::Foul,
    ];
}

/// Which rows win for one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    FiveOrMore,
    ExactlyFive,
    ExactlyFiveWithFouls,
    UnblockedFive,
    ExactlyFiveUnblocked,
}

impl Goal {
    pub fn of(variant: Variant, color: Color) -> Goal {
        match (variant, color) {
            (Variant::Freestyle, _) | (Variant::Renju, Color::White) => Goal::FiveOrMore,
            (Variant::Standard, _) => Goal::ExactlyFive,
            (Variant::Renju, Color::Black) => Goal::ExactlyFiveWithFouls,
            (Variant::Caro, _) => Goal::UnblockedFive,
            (Variant::ExactCaro, _) => Goal::ExactlyFiveUnblocked,
        }
    }
}

/// One side of a cell as one colour sees it: outwards, up to the edge or an opposing stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Half {
    /// How many cells are empty or the colour's own.
    pub room: u8,
    /// Its own stones, the nearest in the lowest bit.
    pub stones: u8,
    pub ends_at_stone: bool,
}

impl Half {
    pub fn all() -> impl Iterator<Item = Half> + Clone {
        let layouts = (0..=REACH as u8).flat_map(|room| (0..1 << room).map(move |s| (room, s)));
        layouts.flat_map(|(room, stones)| {
            let ends = [false, true].into_iter();
            let ends = ends.filter(move |&at_stone| !at_stone || usize::from(room) < REACH);
            ends.map(move |ends_at_stone| Half {
                room,
                stones,
                ends_at_stone,
            })
        })
    }

    pub const fn id(self) -> usize {
        (self.ends_at_stone as usize) << 6 | 1 << self.room | self.stones as usize
    }

    /// The four nearest cells alone, as a number from 1 to 31.
    pub fn layout(self) -> usize {
        1 << self.room.min(4) | usize::from(self.stones & 0b1111)
    }

    fn run(self) -> u8 {
        self.stones.trailing_ones() as u8
    }

    fn run_is_blocked(self) -> bool {
        self.ends_at_stone && self.run() == self.room
    }
}

/// The two sides of a cell, on which a stone is taken to stand.
#[derive(Clone, Copy, Debug)]
pub struct Line(pub [Half; 2]);

/// An empty cell of a [`Line`].
#[derive(Clone, Copy)]
pub struct Gap {
    side: usize,
    between: u8,
}

impl Gap {
    /// Steps from the middle of the line; negative on its first side.
    pub fn offset(self) -> i32 {
        (i32::from(self.between) + 1) * (2 * self.side as i32 - 1)
    }
}

impl Line {
    pub fn id(self) -> usize {
        self.0[0].id() * HALVES + self.0[1].id()
    }

    pub fn gaps(self) -> impl Iterator<Item = Gap> {
        (0..2).flat_map(move |side| {
            let Half { room, stones, .. } = self.0[side];
            let empty = (0..room).filter(move |between| stones >> between & 1 == 0);
            empty.map(move |between| Gap { side, between })
        })
    }

    pub fn blocked(mut self, Gap { side, between }: Gap) -> Line {
        self.0[side] = Half {
            room: between,
            stones: self.0[side].stones & ((1 << between) - 1),
            ends_at_stone: true,
        };
        self
    }

    fn filled(mut self, gap: Gap) -> Line {
        self.0[gap.side].stones |= 1 << gap.between;
        self
    }

    fn run(self) -> u8 {
        self.0[0].run() + 1 + self.0[1].run()
    }

    fn wins(self, goal: Goal) -> bool {
        match (self.run(), goal) {
            (..5, _) => false,
            (5, Goal::UnblockedFive | Goal::ExactlyFiveUnblocked) => {
                !self.0.iter().all(|half| half.run_is_blocked())
            }
            (5, _) | (_, Goal::FiveOrMore | Goal::UnblockedFive) => true,
            _ => false,
        }
    }

    fn five_points(self, goal: Goal) -> usize {
        let wins = |&gap: &Gap| self.filled(gap).wins(goal);
        self.gaps().filter(wins).count()
    }
}

/// Classifies lines for one [`Goal`], each of them once.
pub struct Classifier {
    goal: Goal,
    known: Vec<Option<Option<Class>>>,
}

impl Classifier {
    pub fn new(goal: Goal) -> Classifier {
        let known = vec![None; HALVES * HALVES];
        Classifier { goal, known }
    }

    /// `None` for a dead line, which can never win.
    pub fn class(&mut self, line: Line) -> Option<Class> {
        let class = self.known[line.id()].unwrap_or_else(|| self.work_out(line));
        self.known[line.id()] = Some(class);
        class
    }

    fn work_out(&mut self, line: Line) -> Option<Class> {
        let goal = self.goal;
        let has_fouls = goal == Goal::ExactlyFiveWithFouls;
        if line.wins(goal) {
            return Some(Class::Five);
        }
        if line.run() > 5 {
            return has_fouls.then_some(Class::Foul);
        }
        let is_stoppable = || line.gaps().any(|g| line.blocked(g).five_points(goal) == 0);
        match line.five_points(goal) {
            0 => {}
            2.. if has_fouls && line.run() != 4 => return Some(Class::Foul),
            _ if is_stoppable() => return Some(Class::Four),
            _ => return Some(Class::OpenFour),
        }
        let next = line.gaps().filter_map(|gap| self.class(line.filled(gap)));
        Some(match next.filter(|&class| class != Class::Foul).max()? {
            Class::OpenFour => Class::OpenThree,
            Class::Four => Class::Three,
            Class::OpenThree => Class::OpenTwo,
            _ => Class::Quiet,
        })
    }
}
