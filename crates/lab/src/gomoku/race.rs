//! Gives Gomocup engines the same positions, in turn: their speed, and their time to a forced win.

use std::path::PathBuf;

use anyhow::Result;

use super::brain::{Brain, Entrant};
use super::{RulesOptions, openings};
use crate::matches::progress_bar;

#[derive(clap::Args)]
pub struct Options {
    /// Commands of engines whose messages hold `Node 12K` and, for a win, `Eval +M`.
    #[arg(required = true)]
    engines: Vec<String>,
    /// One a line.
    #[arg(long)]
    positions: PathBuf,
    /// The most time for a position.
    #[arg(long, default_value_t = 1000)]
    ms: u64,
    #[command(flatten)]
    rules: RulesOptions,
}

/// One engine's search of one position.
struct Measurement {
    cpu_seconds: f64,
    nodes: f64,
    sees_win: bool,
}

pub fn run(options: Options) -> Result<()> {
    let rules = options.rules.checked()?;
    let positions = openings::read(&options.positions, rules)?;
    let spawn = |command: &String| {
        Brain::spawn(&Entrant {
            command: command.clone(),
            millis: Some(options.ms),
            nodes: None,
            shows_detail: true,
        })
    };
    let mut brains: Vec<Brain> = options.engines.iter().map(spawn).collect::<Result<_>>()?;
    let mut measurements: Vec<Vec<Measurement>> = brains.iter().map(|_| Vec::new()).collect();
    for position in progress_bar(positions.len() as u64, 0).wrap_iter(positions.iter()) {
        for (brain, measurements) in brains.iter_mut().zip(&mut measurements) {
            brain.start(rules)?;
            brain.play(position)?;
            let field = |name| {
                brain
                    .messages
                    .iter()
                    .rev()
                    .find_map(|m| word_after(m, name))
            };
            measurements.push(Measurement {
                cpu_seconds: brain.effort.cpu_seconds,
                nodes: field("Node").and_then(count).unwrap_or(0.0),
                sees_win: field("Eval").is_some_and(|score| score.starts_with("+M")),
            });
        }
    }
    for (command, mut measurements) in options.engines.iter().zip(measurements) {
        measurements.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
        let seconds: f64 = measurements
            .iter()
            .map(|measurement| measurement.cpu_seconds)
            .sum();
        println!(
            "{command}: {:.0} nodes a second, {} wins in {} positions, \
             CPU {seconds:.2} s in all and {:.1} ms at the median",
            measurements
                .iter()
                .map(|measurement| measurement.nodes)
                .sum::<f64>()
                / seconds,
            measurements
                .iter()
                .filter(|measurement| measurement.sees_win)
                .count(),
            measurements.len(),
            measurements
                .get(measurements.len() / 2)
                .map_or(0.0, |measurement| 1e3 * measurement.cpu_seconds),
        );
    }
    Ok(())
}

fn word_after<'a>(message: &'a str, name: &str) -> Option<&'a str> {
    message.split(' ').skip_while(|&word| word != name).nth(1)
}

fn count(word: &str) -> Option<f64> {
    word.replace('K', "e3").replace('M', "e6").parse().ok()
}
