//! Proves wins by continuous fours (VCF) and by continuous threats (VCT).
//!
//! Both searches leave out the attacks that an allowance does not cover, and start again with a
//! larger one. No defence is ever left out, and no win is denied while an attack was.

mod fours;
mod threes;

use tengen_rules::Move;

use super::board::Cell;
use super::search::{Bound, Entry, Search};

/// What the attacker may attack with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    /// Fours alone.
    Fours,
    /// Fours, and any move that threatens a win by fours.
    Threes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Attacks and defences in turn, ending on a four that cannot be stopped; or the five alone.
    Win(Vec<Move>),
    /// Proved: no such attack wins.
    NoWin,
    /// The search reached its limits before it had a proof.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub verdict: Verdict,
    pub nodes: u64,
}

/// How an attack fares, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    Fails,
    /// Fails within the allowance.
    Open,
    Wins,
}

struct Solver<'a> {
    search: Search<'a>,
    /// The win by fours that was found last, backwards.
    fours_line: Vec<Cell>,
}

pub(super) fn solve(search: Search, threats: Threats) -> Solution {
    let mut solver = Solver {
        search,
        fours_line: Vec::with_capacity(super::board::CELLS),
    };
    solver.search.meter.arm();
    let mut round = 0;
    let verdict = loop {
        let (proof, line): (_, fn(&mut Solver, u32) -> Vec<Cell>) = match threats {
            Threats::Fours => (solver.win_by_fours(round), |s, _| s.line_of_fours()),
            Threats::Threes => (solver.win_by_threats(round), |s, r| s.line_of_threats(r)),
        };
        match proof {
            Proof::Wins => {
                let line = line(&mut solver, round).into_iter();
                break Verdict::Win(line.map(|cell| Move::Place(cell.point())).collect());
            }
            _ if solver.search.meter.is_spent() => break Verdict::Unknown,
            Proof::Fails => break Verdict::NoWin,
            Proof::Open => round += 1,
        }
    };
    let nodes = solver.search.meter.nodes();
    Solution { verdict, nodes }
}

impl Solver<'_> {
    /// What is known under `key` that holds for `allowance`; and the move that decided it.
    fn recall(&self, key: u64, allowance: f32) -> (Option<Proof>, Cell) {
        let Some(entry) = self.search.table.get(key) else {
            return (None, Cell::NOWHERE);
        };
        let proof = match entry.bound {
            Bound::AtLeast => Some(Proof::Wins),
            Bound::Exact => Some(Proof::Fails),
            Bound::AtMost => (entry.depth >= allowance).then_some(Proof::Open),
        };
        (proof, entry.best)
    }

    fn record(&mut self, key: u64, allowance: f32, proof: Proof, best: Cell) {
        let bound = match proof {
            Proof::Wins => Bound::AtLeast,
            Proof::Fails => Bound::Exact,
            Proof::Open => Bound::AtMost,
        };
        let entry = Entry {
            best,
            score: 0,
            bound,
            depth: allowance,
        };
        self.search.table.put(key, entry);
    }
}
