//! The selective principal-variation search.

mod budget;
mod node;
mod patience;
mod root;
pub mod score;
mod transposition_table;
mod tuning;

use tengen_rules::gomoku::Position;

pub use budget::{Budget, Meter};
pub use root::{RootMove, SearchMode};
pub use transposition_table::{Bound, Entry, TranspositionTable};
pub use tuning::Tuning;

use super::board::{Board, CELLS, Cell, CellSet, Win};
use super::network::{Evaluator, Network, Rated, Value};
use crate::Lanes;

/// No line is searched further, though the fours at its end may be.
const MOST_PLIES: usize = 120;

/// Everything that searches work in, allocated once.
pub struct Workspace {
    board: Board,
    evaluator: Evaluator,
    table: TranspositionTable,
    moves: Vec<Rated>,
}

impl Workspace {
    pub fn new(network: &Network, lanes: Lanes, position: &Position) -> Workspace {
        let board = Board::new(position);
        Workspace {
            evaluator: Evaluator::new(network, lanes, &board, position),
            board,
            table: TranspositionTable::new(),
            moves: Vec::with_capacity(CELLS * CELLS / 2),
        }
    }

    /// Empties the table, and sizes it for about this many nodes.
    pub fn forget(&mut self, nodes: u64) {
        self.table.reset(nodes);
    }

    /// A search of `position`, which knows of earlier ones only what the table holds.
    pub fn search<'a>(
        &'a mut self,
        network: &Network,
        tuning: &'a Tuning,
        position: &Position,
        budget: Budget<'a>,
    ) -> Search<'a> {
        self.board.set(position);
        self.evaluator.set(network, &self.board, position);
        self.moves.clear();
        Search {
            board: &mut self.board,
            evaluator: &mut self.evaluator,
            table: &mut self.table,
            moves: &mut self.moves,
            meter: Meter::new(budget),
            tuning,
            history: [[0; CELLS]; 2],
        }
    }
}

/// One search in progress. The solver borrows its parts.
pub struct Search<'a> {
    pub board: &'a mut Board,
    evaluator: &'a mut Evaluator,
    pub table: &'a mut TranspositionTable,
    /// The moves of every node on the current line, one node after another.
    moves: &'a mut Vec<Rated>,
    pub meter: Meter<'a>,
    tuning: &'a Tuning,
    /// By colour: what cut-offs so far add to each cell's logit.
    history: [[i32; CELLS]; 2],
}

/// The moves of one node, handed out likeliest first.
pub struct Picker {
    start: usize,
    /// Every move below this has been handed out.
    floor: u32,
}

impl Search<'_> {
    pub fn play(&mut self, cell: Cell) {
        play(self.board, cell, &mut self.meter, self.evaluator.lanes());
    }

    fn win_by_fours(&mut self) -> Option<Win> {
        let (meter, lanes) = (&mut self.meter, self.evaluator.lanes());
        self.board
            .win_by_fours(&mut |board, cell| play(board, cell, meter, lanes))
    }

    pub fn value(&mut self) -> Value {
        self.evaluator.value(self.board)
    }

    /// Rates `moves` by the policy. The picker must be given back to [`Search::discard`].
    pub fn rate(&mut self, moves: CellSet) -> Picker {
        let start = self.moves.len();
        let history = &self.history[self.board.to_move() as usize];
        self.evaluator.rate(self.board, moves, history, self.moves);
        Picker { start, floor: 0 }
    }

    /// Most nodes look at few of their moves, so a scan for each is cheaper than a sort.
    pub fn pick(&self, picker: &mut Picker) -> Option<Rated> {
        let (moves, floor) = (&self.moves[picker.start..], picker.floor);
        let least = self.evaluator.lanes().run(
            #[inline(always)]
            |_| {
                let above = moves.iter().map(|rated| rated.0.wrapping_sub(floor));
                above.fold(u32::MAX, u32::min)
            },
        );
        let next = least.checked_add(floor).filter(|_| least != u32::MAX)?;
        picker.floor = next + 1;
        Some(Rated(next))
    }

    pub fn discard(&mut self, picker: Picker) {
        self.moves.truncate(picker.start);
    }

    fn ply(&self) -> i32 {
        self.board.plies().len() as i32
    }
}

fn play(board: &mut Board, cell: Cell, meter: &mut Meter, lanes: Lanes) {
    meter.count_node();
    lanes.run(
        #[inline(always)]
        |_| board.play(cell),
    );
}
