//! The channels of every cell, which catch up with the board's moves only when asked.

use super::features::edge;
use super::grid::{self, AROUND, LEAPS, PLACES};
use super::model::{Channels, Model, POOL_SHIFT};
use super::vector::{add, clip, widen_onto};
use super::weights::WIDTH;
use crate::Lanes;
use crate::gomoku::board::{Board, CELLS, Cell, MOST_CHANGES, Ply};

/// A cell with a stone, or off the board. What the stones near it add leaves it below zero.
const CLOSED: Channels = Channels([i16::MIN / 2; WIDTH]);

/// A stone changes its own cell, those at leaps from it, and those on its lines.
const FIRST_ON_LINES: usize = 1 + LEAPS.len() * 8;
const MOST_CELLS: usize = FIRST_ON_LINES + MOST_CHANGES;

/// What one move changes.
#[derive(Clone)]
struct Frame {
    /// The clipped channels after it, summed over the board.
    pool: [i32; WIDTH],
    key: u64,
    count: usize,
    places: [u16; MOST_CELLS],
    /// What those places are to hold; once the frame is applied, what they held.
    channels: [Channels; MOST_CELLS],
}

impl Frame {
    const UNUSED: Frame = Frame {
        pool: [0; WIDTH],
        key: 0,
        count: 0,
        places: [0; MOST_CELLS],
        channels: [CLOSED; MOST_CELLS],
    };
}

pub struct Cells {
    grid: Box<[Channels; PLACES]>,
    /// One for each ply that has been reached; those up to `ply` are current.
    frames: Vec<Frame>,
    ply: usize,
    /// Most positions are leaves, which need only the pool. So the grid may lag by one ply.
    is_applied: bool,
}

impl Cells {
    pub fn new() -> Cells {
        Cells {
            grid: bytemuck::zeroed_box(),
            frames: vec![Frame::UNUSED],
            ply: 0,
            is_applied: true,
        }
    }

    /// Starts again from a board that has just been set to these stones.
    #[inline(always)]
    pub fn set(&mut self, model: &Model, board: &Board, stones: &tengen_rules::Board) {
        self.grid[..grid::places(board.size())].fill(CLOSED);
        for cell in board.empty() {
            let mut sum = model.edges[edge(board.size(), cell)].0;
            for shapes in board.shapes(cell) {
                let [black, white] = model.line(shapes);
                sum = add(sum, add(black.0, white.0));
            }
            self.grid[place(cell)] = Channels(sum);
        }
        for (point, color) in stones.stones() {
            let around = grid::around_mut(&mut self.grid[..], grid::place(point));
            for (leaps, near) in LEAPS.iter().zip(&model.near[color as usize]) {
                for &leap in leaps {
                    around[leap].0 = add(around[leap].0, near.0);
                }
            }
        }
        // Half a step, so that the shift rounds to the nearest.
        let mut pool = [(1 << POOL_SHIFT) / 2; WIDTH];
        for cell in board.empty() {
            pool = widen_onto(pool, clip(self.grid[place(cell)].0));
        }
        (self.frames[0].pool, self.ply, self.is_applied) = (pool, 0, true);
    }

    /// Whether `board` is the last that was followed, and not the one that was set.
    #[inline(always)]
    pub fn is_at(&self, board: &Board) -> bool {
        let ply = board.plies().len();
        ply > 0 && self.ply == ply && self.frames[ply].key == board.key()
    }

    /// Catches up with `board`, and gives its pool.
    #[inline(always)]
    pub fn follow(&mut self, lanes: Lanes, model: &Model, board: &Board) -> &[i32; WIDTH] {
        let plies = board.plies();
        let mut kept = self.ply.min(plies.len());
        while kept > 0 && self.frames[kept].key != plies[kept - 1].key {
            kept -= 1;
        }
        while self.ply > kept {
            self.retreat();
        }
        for ply in &plies[kept..] {
            self.apply();
            self.advance(lanes, model, ply);
        }
        &self.frames[self.ply].pool
    }

    /// The cells of the board that was last followed, by place.
    #[inline(always)]
    pub fn grid(&mut self) -> &[Channels; PLACES] {
        self.apply();
        &self.grid
    }

    #[inline(always)]
    fn apply(&mut self) {
        if !std::mem::replace(&mut self.is_applied, true) {
            let frame = &mut self.frames[self.ply];
            for (&place, channels) in frame.places[..frame.count].iter().zip(&mut frame.channels) {
                let cell = &mut self.grid[usize::from(place)];
                (*cell, *channels) = (*channels, *cell);
            }
        }
    }

    #[inline(always)]
    fn retreat(&mut self) {
        if std::mem::replace(&mut self.is_applied, true) {
            let frame = &self.frames[self.ply];
            for (&place, channels) in frame.places[..frame.count].iter().zip(&frame.channels) {
                self.grid[usize::from(place)] = *channels;
            }
        }
        self.ply -= 1;
    }

    #[inline(always)]
    fn advance(&mut self, lanes: Lanes, model: &Model, ply: &Ply) {
        let pool = self.frames[self.ply].pool;
        (self.ply, self.is_applied) = (self.ply + 1, false);
        if self.ply == self.frames.len() {
            self.frames.push(Frame::UNUSED);
        }
        let frame = &mut self.frames[self.ply];
        if ply.cell == Cell::NOWHERE {
            (frame.pool, frame.key, frame.count) = (pool, ply.key, 0);
            return;
        }

        // To overflow, a channel would have to go from zero to the ceiling in over 32 cells at once.
        let mut gain = Channels([0; WIDTH]);
        let stone = place(ply.cell);
        let around = grid::around(&self.grid[..], stone);
        (frame.places[0], frame.channels[0]) = (stone as u16, CLOSED);
        lanes.add_gain(&around[AROUND], &CLOSED, &mut gain);
        let mut count = 1;
        for (leaps, near) in LEAPS.iter().zip(&model.near[ply.color as usize]) {
            for &leap in leaps {
                let new = lanes.add_row(&around[leap], near);
                lanes.add_gain(&around[leap], &new, &mut gain);
                (frame.places[count], frame.channels[count]) =
                    ((stone + leap - AROUND) as u16, new);
                count += 1;
            }
        }
        for change in ply.changes().iter().take(MOST_CHANGES) {
            let place = place(change.cell);
            let old = &self.grid[place];
            let new = lanes.replace_line(old, model.line(change.old), model.line(change.new));
            lanes.add_gain(old, &new, &mut gain);
            (frame.places[count], frame.channels[count]) = (place as u16, new);
            count += 1;
        }
        (frame.pool, frame.key, frame.count) = (widen_onto(pool, gain.0), ply.key, count);
    }
}

/// A cell's place in the grid.
#[inline(always)]
pub fn place(cell: Cell) -> usize {
    static PLACE: [u16; CELLS] = {
        let mut places = [0; CELLS];
        let mut index = 0;
        while index < CELLS {
            places[index] = grid::place(Cell::from_index(index).point()) as u16;
            index += 1;
        }
        places
    };
    usize::from(PLACE[cell.index()])
}
