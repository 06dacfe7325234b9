//! Wins by continuous fours.
//!
//! Most fours of a win follow on from the one before, while idle fours can be played in
//! exponentially many orders. So the allowance here is of jumps to an unrelated four.

use super::{Proof, Solver};
use crate::gomoku::board::{Cell, CellSet, Threat};
use crate::gomoku::search::{Bound, Entry};

/// Keeps these positions apart in the table from those of the search by threats.
const SALT: u64 = 0x5bd1_e995_c2b2_ae35;

impl Solver<'_> {
    /// Allows ever more jumps, until the position is settled or the limits come.
    pub(super) fn deepen_fours(&mut self) -> Result<Vec<Cell>, Proof> {
        let mut jumps = 0;
        loop {
            match self.win_by_fours(jumps) {
                Proof::Wins => return Ok(self.line_of_fours()),
                Proof::Open if !self.search.meter.is_spent() => jumps += 1,
                proof => return Err(proof),
            }
        }
    }

    /// On a win, leaves it in `fours_line`.
    pub(super) fn win_by_fours(&mut self, jumps: u32) -> Proof {
        self.attack_by_fours(None, jumps)
    }

    pub(super) fn line_of_fours(&self) -> Vec<Cell> {
        self.fours_line.iter().rev().copied().collect()
    }

    pub(super) fn attack_by_fours(&mut self, last: Option<Cell>, jumps: u32) -> Proof {
        let board = &mut *self.search.board;
        let own = board.to_move();
        let is_forced = board.faces_five();
        let finish = board.playable(own, Threat::Five).or_else(|| {
            let open_four = board.playable(own, Threat::OpenFour);
            open_four.filter(|_| !is_forced)
        });
        if let Some(finish) = finish {
            self.fours_line.clear();
            self.fours_line.push(finish);
            return Proof::Wins;
        }
        if !board.has_fours(own) {
            return Proof::Fails;
        }

        let mut fours = board.fours(own);
        if is_forced {
            fours &= board.blocks();
        }
        let related = match last {
            Some(last) if !is_forced => fours & self.follow_ups(last),
            _ => fours,
        };
        let strong = related - self.search.board.cells(own, Threat::Four);
        let strongest = strong - self.search.board.cells(own, Threat::FourPlus);
        let key = self.search.board.key() ^ SALT;
        // The first four is free to be any, which counts as a jump.
        let allowance = jumps + u32::from(last.is_none());
        if let Some(proof) = self.recall(key, allowance) {
            return proof;
        }

        let mut proof = Proof::Fails;
        let groups = [
            (strongest, 0),
            (strong - strongest, 0),
            (related - strong, 0),
            (fours - related, 1),
        ];
        for (group, cost) in groups {
            for four in group {
                if cost > jumps || self.search.meter.is_spent() {
                    proof = Proof::Open;
                    break;
                }
                if self.search.board.is_foul(own, four) {
                    continue;
                }
                self.search.play(four);
                proof = proof.max(self.block_four(four, jumps - cost));
                self.search.board.undo();
                if proof == Proof::Wins {
                    self.fours_line.push(four);
                    return proof;
                }
            }
        }
        self.record(key, allowance, proof);
        proof
    }

    /// The cells where a four can use the stone on `last`, or the block that answered it.
    fn follow_ups(&self, last: Cell) -> CellSet {
        let board = &self.search.board;
        let block = board.recent()[0];
        if board.has_fouls(board.to_move().other()) {
            // The block may have made one of Black's later blocks a foul.
            last.lines() | block.lines()
        } else {
            last.lines()
        }
    }

    fn block_four(&mut self, four: Cell, jumps: u32) -> Proof {
        let defender = self.search.board.to_move();
        let mut blocks = self.search.board.blocks().into_iter();
        let mut last_block = None;
        while let Some(block) = blocks.find(|&cell| !self.search.board.is_foul(defender, cell)) {
            self.search.play(block);
            let proof = self.attack_by_fours(Some(four), jumps);
            self.search.board.undo();
            if proof != Proof::Wins {
                return proof;
            }
            last_block = Some(block);
        }
        match last_block {
            Some(block) => self.fours_line.push(block),
            None => self.fours_line.clear(),
        }
        Proof::Wins
    }

    /// How the attack under `key` is known to fail, given this many jumps.
    fn recall(&self, key: u64, jumps: u32) -> Option<Proof> {
        let entry = self.search.table.get(key)?;
        match entry.bound {
            Bound::Exact => Some(Proof::Fails),
            _ => (entry.depth >= jumps as f32).then_some(Proof::Open),
        }
    }

    fn record(&mut self, key: u64, jumps: u32, failure: Proof) {
        let entry = Entry {
            best: Cell::NOWHERE,
            // Not zero, which the search by threats would take for a proof if two keys collided.
            score: 1.0_f32.to_bits() as i32,
            bound: match failure {
                Proof::Fails => Bound::Exact,
                _ => Bound::AtMost,
            },
            depth: jumps as f32,
        };
        self.search.table.put(key, entry);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use tengen_rules::gomoku::{Position, Rules, Variant};

    use super::*;
    use crate::Limits;
    use crate::gomoku::Engine;
    use crate::gomoku::search::Budget;

    #[test]
    fn a_failure_under_a_colliding_key_is_not_read_as_a_win_by_threats() {
        let position = Position::empty(Rules::new(Variant::Freestyle, 15));
        let stop = AtomicBool::new(false);
        let budget = Budget::starting_now(Limits {
            time: None,
            nodes: Some(1_000),
            stop: &stop,
            seed: 0,
        });
        let mut engine = Engine::new();
        let mut solver = Solver::new(engine.search(&position, budget));
        for cell in solver.search.board.empty() {
            solver.record(solver.search.board.key_after(cell), 0, Proof::Fails);
        }
        assert!(solver.win_by_threats().is_err());
    }
}
