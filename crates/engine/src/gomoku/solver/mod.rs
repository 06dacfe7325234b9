//! Proves wins by continuous fours (VCF) and by continuous threats (VCT).
//!
//! Both searches put off the attacks that seem unlikely. No defence is ever left out, and no win is
//! denied while an attack is untried.

mod defences;
mod fours;
mod threes;

use tengen_rules::Move;

use super::board::Cell;
use super::placing;
use super::search::Search;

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
    /// The moves of every position on the current line, one position after another.
    branches: Vec<threes::Branch>,
}

impl<'a> Solver<'a> {
    fn new(mut search: Search<'a>) -> Solver<'a> {
        search.meter.arm();
        Solver {
            search,
            fours_line: Vec::with_capacity(super::board::CELLS),
            branches: Vec::new(),
        }
    }
}

pub(super) fn solve(search: Search, threats: Threats) -> Solution {
    let mut solver = Solver::new(search);
    let line = match threats {
        Threats::Fours => solver.deepen_fours(),
        Threats::Threes => solver.win_by_threats(),
    };
    let verdict = match line {
        Ok(line) => Verdict::Win(line.into_iter().map(placing).collect()),
        Err(Proof::Fails) => Verdict::NoWin,
        Err(_) => Verdict::Unknown,
    };
    let nodes = solver.search.meter.nodes();
    Solution { verdict, nodes }
}
