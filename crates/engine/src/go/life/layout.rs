//! A board divided into walls, which are safe, and the zones between them.

use tengen_rules::Color;

use super::benson::{Side, secure_area};
use super::grid::{Grid, indices, meet, set_of};
use crate::go::board::Board;
use crate::go::ownership::Ownership;
use crate::go::vertex::{Cell, STRIDE, Vertex, diagonals, vertices};

/// A group with this many points to itself has room for two eyes, or to run.
const ROOMY: u32 = 7;

/// A set of vertices.
pub type Points = bnum::Uint<64>;

#[derive(Clone)]
pub struct Layout {
    pub grid: Grid<Points>,
    pub empty: Points,
    stones: [Points; 2],
    /// What each colour keeps whatever the other plays.
    secure: [Points; 2],
    /// The stones that live whatever happens in the zones beside them.
    pub walls: Points,
}

impl Layout {
    pub fn new(board: &Board, ownership: &Ownership) -> Layout {
        let holding = |cell| set_of(vertices(board.size).filter(|&at| board.cells[at] == cell));
        let grid = whole_grid(board);
        let stones: [Points; 2] = Color::BOTH.map(|color| holding(color.into()));
        let [black, white] = stones.map(|stones| Side {
            stones,
            ..Side::default()
        });
        let secure = [
            secure_area(grid, black, white),
            secure_area(grid, white, black),
        ];
        let mut layout = Layout {
            grid,
            empty: holding(Cell::Empty),
            stones,
            secure,
            walls: stones[0] & secure[0] | stones[1] & secure[1],
        };
        for color in Color::BOTH {
            layout.walls |= layout.groups_with_eyes(board, ownership, color);
        }
        layout
    }

    pub fn stones(&self, color: Color) -> Points {
        self.stones[color as usize]
    }

    pub fn secure_area(&self, color: Color) -> Points {
        self.secure[color as usize]
    }

    /// All that is connected to a chain which is no wall, up to the walls.
    pub fn zone_of(&self, chain: Points) -> Points {
        self.grid.flood(chain, self.grid.points & !self.walls)
    }

    /// The empty points between a wall and a chain of the other colour that is none.
    pub fn outside_liberties(&self) -> Points {
        let [black, white] = Color::BOTH.map(|color| {
            let weak = self.stones(color) & !self.walls;
            self.grid.grow(weak) & self.grid.grow(self.stones(color.other()) & self.walls)
        });
        (black | white) & self.empty
    }

    /// The board with every empty space that touches a wall of `attacker` made part of that wall.
    /// `None` if that changes nothing for `chain`, or leaves it without a liberty.
    pub fn sealed_around(&self, chain: Points, attacker: Color) -> Option<Layout> {
        let (grid, own) = (self.grid, self.stones(attacker));
        let outside = grid.flood(grid.grow(own & self.walls), self.empty) & self.zone_of(chain);
        let mut sealed = self.clone();
        sealed.empty &= !outside;
        let defender = self.stones(attacker.other());
        let smothered = defender & !grid.flood(grid.grow(sealed.empty) | self.walls, defender);
        sealed.stones[attacker.other() as usize] &= !smothered;
        sealed.stones[attacker as usize] |= outside | smothered;
        sealed.walls |= grid.flood(outside | smothered, sealed.stones(attacker));
        (outside != Points::default() && !meet(chain, smothered)).then_some(sealed)
    }

    /// The stones that the survey leaves alive, and that have room for two eyes on points that no
    /// enemy touches. The survey alone would not do: it may give one side of a seki to the other.
    fn groups_with_eyes(&self, board: &Board, ownership: &Ownership, color: Color) -> Points {
        let is_held = |&at: &Vertex| ownership.hold_on_chain(board, at) > 0.0;
        let stones: Points = set_of(indices(self.stones(color)).filter(is_held));
        let private = self.empty & !self.grid.grow(self.stones(color.other()));
        let is_eye = |&space: &Points| {
            !meet(self.grid.grow(space) & !space, self.empty)
                && indices(space).any(|at| !is_false_eye(board, at, color))
        };
        let has_room = |&group: &Points| {
            let room = group & private;
            room.count_ones() >= ROOMY || self.grid.parts(room).filter(is_eye).count() >= 2
        };
        let groups = self.grid.parts(stones | private).filter(has_room);
        groups.fold(Points::default(), |all, group| all | group & stones)
    }
}

/// The points of an empty space that covers over half of the board, if there is one.
pub fn wide_open_space(board: &Board) -> Vec<Vertex> {
    let spaces = whole_grid(board).parts(set_of(board.empty_points()));
    let wide = spaces.filter(|space| 2 * space.count_ones() > u32::from(board.size).pow(2));
    wide.flat_map(indices).collect()
}

fn whole_grid(board: &Board) -> Grid<Points> {
    Grid {
        points: set_of(vertices(board.size)),
        stride: STRIDE,
    }
}

fn is_false_eye(board: &Board, at: Vertex, color: Color) -> bool {
    let corners = diagonals(at).map(|corner| board.cells[corner]);
    let enemies = corners.iter().filter(|&&cell| cell == color.other().into());
    enemies.count() + usize::from(corners.contains(&Cell::Edge)) >= 2
}
