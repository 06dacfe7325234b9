//! The search for a path between two cells, by branch and bound on the number of turns.
//!
//! Every path of at most three segments is two parallel legs, one from each end, and a bridge
//! between them; a leg of no length saves a turn. So the search branches on where the bridge lies,
//! and looks at a bridge's cells only if it would beat the best path so far. Rows and columns are
//! bit sets, which makes a leg's reach and a bridge's test a few instructions each.

use serde::{Deserialize, Serialize};

use super::{Pair, Shape};
use crate::Point;

/// An end or a turn of a path. In the ring around the board, a coordinate is -1, or the width or
/// the height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "[i8; 2]", from = "[i8; 2]")]
pub struct Corner {
    pub x: i8,
    pub y: i8,
}

impl From<[i8; 2]> for Corner {
    fn from([x, y]: [i8; 2]) -> Corner {
        Corner { x, y }
    }
}

impl From<Corner> for [i8; 2] {
    fn from(corner: Corner) -> [i8; 2] {
        [corner.x, corner.y]
    }
}

/// The wall and the ring come before a line's first cell.
const MARGIN: usize = 2;
const LINES: usize = *Shape::WIDTHS.end() as usize + 2 * MARGIN;

/// A cell's column and row, counted from the wall.
type Place = [usize; 2];

fn place(cell: Point) -> Place {
    [cell.x, cell.y].map(|value| usize::from(value) + MARGIN)
}

/// What a path may not cross: the tiles, and a wall around the board or its ring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Obstacles {
    /// The rows, which run along axis 0, then the columns.
    lines: Box<[[u64; LINES]; 2]>,
}

/// A path whose legs run along `axis` to a bridge at the coordinate `at`.
#[derive(Clone, Copy)]
struct Bridge {
    axis: usize,
    at: usize,
}

impl Obstacles {
    pub fn walls(shape: Shape) -> Obstacles {
        let ring = usize::from(shape.border_paths);
        let walls =
            |length: u8| 1 << (MARGIN - 1 - ring) | 1 << (MARGIN + usize::from(length) + ring);
        let lines = Box::new([[walls(shape.width); LINES], [walls(shape.height); LINES]]);
        Obstacles { lines }
    }

    pub fn set(&mut self, cell: Point, is_blocked: bool) {
        let place = place(cell);
        for axis in 0..2 {
            let line = &mut self.lines[axis][place[1 - axis]];
            *line = *line & !(1 << place[axis]) | u64::from(is_blocked) << place[axis];
        }
    }

    /// Whether a path can leave `cell` at all. If not, only a neighbour can match it.
    pub fn is_exposed(&self, cell: Point) -> bool {
        let place = place(cell);
        (0..2).any(|axis| !self.lines[axis][place[1 - axis]] & 0b101 << (place[axis] - 1) != 0)
    }

    /// Whether any path joins two different cells.
    pub fn joins(&self, pair: Pair) -> bool {
        let ends = [pair.first, pair.second].map(place);
        (0..2).any(|axis| {
            self.bridges(ends, axis)
                .any(|bridge| self.is_clear(ends, bridge))
        })
    }

    /// The path between two different cells with the fewest turns, then the least length.
    pub fn best_path(&self, pair: Pair) -> Option<Vec<Corner>> {
        let ends = [pair.first, pair.second].map(place);
        let mut best = None;
        let mut bound = (usize::MAX, usize::MAX);
        for bridge in (0..2).flat_map(|axis| self.bridges(ends, axis)) {
            let legs = ends.map(|end| end[bridge.axis].abs_diff(bridge.at));
            let turns = legs.iter().filter(|&&leg| leg > 0).count();
            let span = ends[0][1 - bridge.axis].abs_diff(ends[1][1 - bridge.axis]);
            let cost = (turns, legs[0] + span + legs[1]);
            if cost < bound && self.is_clear(ends, bridge) {
                (best, bound) = (Some(bridge), cost);
            }
        }
        best.map(|bridge| corners(ends, bridge))
    }

    /// The bridges that legs from both ends can reach. Legs on one line have none: that straight
    /// path is a bridge of the other axis.
    fn bridges(&self, ends: [Place; 2], axis: usize) -> impl Iterator<Item = Bridge> {
        let [(from_a, to_a), (from_b, to_b)] = ends.map(|end| self.reach(end, axis));
        let on_one_line = ends[0][1 - axis] == ends[1][1 - axis];
        let to = if on_one_line { 0 } else { to_a.min(to_b) };
        (from_a.max(from_b)..to).map(move |at| Bridge { axis, at })
    }

    /// The first coordinate that a leg from `end` reaches, and the one after the last.
    fn reach(&self, end: Place, axis: usize) -> (usize, usize) {
        let (line, at) = (self.lines[axis][end[1 - axis]], end[axis]);
        let before = line & ((1 << at) - 1);
        let after = line >> (at + 1);
        (
            (u64::BITS - before.leading_zeros()) as usize,
            at + 1 + after.trailing_zeros() as usize,
        )
    }

    fn is_clear(&self, ends: [Place; 2], bridge: Bridge) -> bool {
        let across = 1 - bridge.axis;
        let [a, b] = ends.map(|end| end[across]);
        let between = (1 << a.max(b)) - (2 << a.min(b));
        self.lines[across][bridge.at] & between == 0
    }
}

fn corners([first, second]: [Place; 2], bridge: Bridge) -> Vec<Corner> {
    let foot = |mut end: Place| {
        end[bridge.axis] = bridge.at;
        end
    };
    let corner = |place: Place| Corner::from(place.map(|value| value as i8 - MARGIN as i8));
    let mut corners = [first, foot(first), foot(second), second]
        .map(corner)
        .to_vec();
    corners.dedup();
    corners
}
