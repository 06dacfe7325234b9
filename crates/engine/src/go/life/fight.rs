//! A small part of the board between walls, as a game of its own.

use tengen_rules::Color;

use super::benson::{Side, secure_area};
use super::grid::{Grid, indices, meet, only, set_of};
use super::layout::{Layout, Points};
use crate::go::vertex::{STRIDE, Vertex};

/// A fight with more empty points than this, outside liberties apart, is too large to read.
const MOST_EMPTY_POINTS: u32 = 14;
/// Capturing so many stones at once wins their points for good.
const DECISIVE_CAPTURE: u32 = 7;

/// A set of points of one fight.
pub type Local = u128;

/// The stones of a fight, and who may do what next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fight {
    sides: [Side<Local>; 2],
    pub to_move: Color,
    /// The point where the side to move may not retake.
    ko: Option<u8>,
    /// The last move was a pass that no ko forced.
    pub is_after_pass: bool,
    /// The side that may retake a ko at once, one time.
    ko_threat: Option<Color>,
}

/// Where a fight lies on the board.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub grid: Grid<Local>,
    top_left: Vertex,
}

impl Window {
    /// `None` if the zone is too large.
    pub fn around(zone: Points, layout: &Layout) -> Option<Window> {
        let columns = || indices(zone).map(|at| at % STRIDE);
        let rows = || indices(zone).map(|at| at / STRIDE);
        let (left, top) = (columns().min()?, rows().min()?);
        let (stride, height) = (columns().max()? - left + 2, rows().max()? - top + 1);
        if stride * height > Local::BITS as usize
            || (zone & layout.empty & !layout.outside_liberties()).count_ones() > MOST_EMPTY_POINTS
        {
            return None;
        }
        let mut window = Window {
            grid: Grid { points: 0, stride },
            top_left: top * STRIDE + left,
        };
        window.grid.points = window.local(zone);
        Some(window)
    }

    /// The points, which must be inside the window.
    pub fn local(&self, points: Points) -> Local {
        let offsets = indices(points).map(|at| at - self.top_left);
        set_of(offsets.map(|offset| offset / STRIDE * self.grid.stride + offset % STRIDE))
    }

    pub fn vertex(&self, index: usize) -> Vertex {
        self.top_left + index / self.grid.stride * STRIDE + index % self.grid.stride
    }
}

impl Fight {
    pub fn new(window: &Window, zone: Points, layout: &Layout, ko_threat: Option<Color>) -> Fight {
        let side = |color: Color| Side {
            stones: window.local(layout.stones(color) & zone),
            anchors: window.local(layout.grid.grow(layout.stones(color) & layout.walls) & zone),
        };
        Fight {
            sides: Color::BOTH.map(side),
            to_move: Color::Black,
            ko: None,
            is_after_pass: false,
            ko_threat,
        }
    }

    pub fn moved_by(self, to_move: Color) -> Fight {
        Fight { to_move, ..self }
    }

    pub fn side(&self, color: Color) -> Side<Local> {
        self.sides[color as usize]
    }

    pub fn empty(&self, grid: Grid<Local>) -> Local {
        grid.points & !(self.sides[0].stones | self.sides[1].stones)
    }

    pub fn secure_area(&self, grid: Grid<Local>, color: Color) -> Local {
        secure_area(grid, self.side(color), self.side(color.other()))
    }

    /// Whether `color` holds or surrounds the point, with every stone taken to be alive.
    pub fn counts_for(&self, grid: Grid<Local>, point: Local, color: Color) -> bool {
        let enemy = self.side(color.other());
        let region = grid.flood(point, self.empty(grid));
        !meet(point | grid.grow(region), enemy.stones) && !meet(region, enemy.anchors)
    }

    /// The empty points that are not worth a try. A chain's plain outside liberties, which touch an
    /// enemy wall and lead nowhere, are of no use to its own side, and are all alike to the other.
    pub fn idle_points(&self, grid: Grid<Local>) -> Local {
        let (empty, mut idle) = (self.empty(grid), 0);
        let reach =
            |side: Side<Local>| side.anchors | grid.grow(grid.flood(side.anchors, side.stones));
        for color in Color::BOTH {
            let (own, enemy) = (self.side(color), self.side(color.other()));
            let (own_reach, enemy_reach) = (reach(own), reach(enemy));
            for chain in grid.parts(own.stones & !own_reach) {
                let outside = grid.grow(chain) & empty & enemy_reach & !own_reach;
                let others = own.stones & !chain | enemy.stones & !enemy_reach | empty & !outside;
                let plain = outside & !grid.grow(others);
                idle |= match color == self.to_move {
                    true => plain,
                    false => plain & plain.wrapping_sub(1),
                };
            }
        }
        idle
    }

    pub fn after_pass(&self) -> Fight {
        Fight {
            to_move: self.to_move.other(),
            ko: None,
            is_after_pass: self.ko.is_none(),
            ..*self
        }
    }

    /// `None` if the empty point is forbidden by ko, or is suicide.
    pub fn after_stone(&self, grid: Grid<Local>, index: usize) -> Option<Fight> {
        let (mover, stone) = (self.to_move, only::<Local>(index));
        let mut ko_threat = self.ko_threat;
        if self.ko == Some(index as u8) {
            ko_threat.take_if(|holder| *holder == mover)?;
        }
        let (mut own, mut enemy) = (self.side(mover), self.side(mover.other()));
        own.stones |= stone;
        let empty = self.empty(grid) & !stone;
        let breathing = grid.flood(grid.grow(empty) | enemy.anchors, enemy.stones);
        let captured = enemy.stones & !breathing;
        enemy.stones = breathing;

        let chain = grid.flood(stone, own.stones);
        let liberties = grid.grow(chain) & (empty | captured);
        let is_anchored = meet(chain, own.anchors);
        if liberties == 0 && !is_anchored {
            return None;
        }
        if captured.count_ones() >= DECISIVE_CAPTURE {
            own.stones |= captured;
            own.anchors |= captured;
        }
        let is_ko = chain == stone && liberties == captured && captured.count_ones() == 1;
        Some(Fight {
            sides: Color::BOTH.map(|color| if color == mover { own } else { enemy }),
            to_move: mover.other(),
            ko: (is_ko && !is_anchored).then(|| captured.trailing_zeros() as u8),
            is_after_pass: false,
            ko_threat,
        })
    }
}
