//! A match between any two Gomocup engines, with Tengen's rules as referee.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tengen_rules::gomoku::{FoulRule, Position, Rules};
use tengen_rules::{Color, Move};

use super::brain::{Brain, Entrant};
use super::{RulesOptions, openings};
use crate::matches::{Fixture, GameResult, Schedule, Tally};

#[derive(clap::Args)]
pub struct Options {
    /// The command of the engine whose score is reported.
    first: String,
    /// The command of its opponent.
    second: String,
    /// A file from `openings`. It is gone through again if it is too short.
    #[arg(long)]
    openings: PathBuf,
    /// Milliseconds a move: for both, or as `first,second`.
    #[arg(long, value_delimiter = ',', required_unless_present = "nodes")]
    ms: Vec<u64>,
    /// Nodes a move: for both, or as `first,second`.
    #[arg(long, value_delimiter = ',')]
    nodes: Vec<u64>,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    schedule: Schedule,
}

pub fn run(options: Options) -> Result<Tally> {
    let rules = Rules {
        fouls: FoulRule::Lose,
        ..options.rules.checked()?
    };
    let starts = openings::read(&options.openings, rules)?;
    ensure!(!starts.is_empty(), "there are no openings");
    let limit = |limits: &[u64], side: usize| limits.get(side).or(limits.first()).copied();
    let entrants = [(0, options.first), (1, options.second)].map(|(side, command)| Entrant {
        command,
        millis: limit(&options.ms, side),
        nodes: limit(&options.nodes, side),
        shows_detail: false,
    });
    let terms = format!("{entrants:?}, {rules:?}, {}", options.openings.display());
    let spawn = || anyhow::Ok([Brain::spawn(&entrants[0])?, Brain::spawn(&entrants[1])?]);
    options.schedule.play(&terms, || {
        let mut brains = spawn()?;
        let starts = &starts;
        Ok(move |fixture: Fixture| {
            let start = &starts[fixture.pair as usize % starts.len()];
            let result = play(&mut brains, start.clone(), fixture.first_is_black)?;
            if result.forfeit.is_some() {
                brains = spawn()?;
            }
            Ok(result)
        })
    })
}

fn play(
    brains: &mut [Brain; 2],
    mut position: Position,
    first_is_black: bool,
) -> Result<GameResult> {
    let side_of = |color| usize::from((color == Color::Black) != first_is_black);
    for brain in &mut *brains {
        brain.start(position.rules())?;
    }
    let (winner, forfeit) = loop {
        if let Some(outcome) = position.outcome() {
            break (outcome.winner(), None);
        }
        // The protocol has no pass, so that Black would have to foul on the last points.
        let empty = usize::from(position.rules().size).pow(2) - position.stone_count();
        if empty < 20 && position.forbidden().len() == empty {
            break (None, None);
        }
        let mover = position.to_move();
        let point = brains[side_of(mover)].play(&position);
        if let Err(fault) = point.and_then(|point| Ok(position.play(Move::Place(point))?)) {
            break (Some(mover.other()), Some(format!("{mover}: {fault:#}")));
        }
    };
    Ok(GameResult {
        score: winner.map_or(0.5, |winner| f64::from(side_of(winner) == 0)),
        efforts: brains.each_ref().map(|brain| brain.effort),
        forfeit,
        record: openings::written(&position),
    })
}
