//! Forced wins from self-play, for engines to race on.

use std::path::PathBuf;

use anyhow::Result;
use tengen_engine::gomoku::{Engine, Threats, Verdict};
use tengen_rules::Move;
use tengen_rules::gomoku::Position;

use super::RulesOptions;
use super::openings::{node_limit, written};
use super::selfplay::Record;
use crate::matches::Journal;

/// A puzzle is set this long before its game was decided, and the solver's line is no shorter.
const PLIES: usize = 14;
const SOLVER_NODES: u64 = 200_000;

#[derive(clap::Args)]
pub struct Options {
    /// A file of self-play games.
    games: PathBuf,
    #[arg(long, default_value_t = 50)]
    count: usize,
    #[command(flatten)]
    rules: RulesOptions,
}

/// The solver picks them, not the search that is to be timed on them.
pub fn run(options: Options) -> Result<()> {
    let rules = options.rules.checked()?;
    let mut engine = Engine::new();
    let puzzle = |record: Record| {
        let moves = &record.moves[..record.moves.len().checked_sub(PLIES + 1)?];
        let searched = moves.iter().map(|&(point, _)| point);
        let mut position = Position::empty(rules);
        for point in record.opening.iter().copied().chain(searched) {
            position.put(Move::Place(point));
        }
        // An engine plays a forced move without looking for the win behind it.
        engine
            .analyze(&position, 2, node_limit(1))
            .candidates
            .get(1)?;
        let mut solve = |threats| {
            engine
                .solve(&position, threats, node_limit(SOLVER_NODES))
                .verdict
        };
        let is_puzzle = solve(Threats::Fours) == Verdict::NoWin
            && matches!(solve(Threats::Threes), Verdict::Win(line) if line.len() > PLIES);
        is_puzzle.then(|| written(&position))
    };
    let games = Journal::<Record>::read(&options.games)?.into_iter();
    let games = games.filter(|game| (game.variant, game.size) == (rules.variant, rules.size));
    for moves in games.filter_map(puzzle).take(options.count) {
        println!("{moves}");
    }
    Ok(())
}
