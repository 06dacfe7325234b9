//! The lab's commands for Gomoku.

mod bench;
mod brain;
mod calibration;
mod contest;
mod cost;
mod evolve;
mod openings;
mod puzzles;
mod race;
mod selfplay;
mod soak;
mod train;
mod tune;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, Result};
use tengen_engine::Lanes;
use tengen_engine::Level;
use tengen_engine::gomoku::network::{Network, Weights};
use tengen_engine::gomoku::{Build, Engine, Tuning, gomocup};
use tengen_rules::gomoku::{Rules, Variant};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search fixed positions, with and without vector instructions; print speeds and signatures.
    Bench(bench::Options),
    /// Compare the win probabilities of self-play games with their results.
    Calibration(calibration::Options),
    /// Measure the CPU, time and memory of a level's replies.
    Cost(cost::Options),
    /// Speak the Gomocup protocol.
    Engine {
        #[arg(long, default_value = "8", value_parser = level)]
        level: Level,
        #[command(flatten)]
        build: BuildOptions,
    },
    /// Improve the network: self-play, training and a match, generation after generation.
    Evolve(evolve::Options),
    /// Play two Gomocup engines against each other.
    Match(contest::Options),
    /// Print balanced openings, one a line.
    Openings(openings::Options),
    /// Print forced wins from self-play games, one a line.
    Puzzles(puzzles::Options),
    /// Time Gomocup engines on the same positions.
    Race(race::Options),
    /// Play games to train on.
    Selfplay(selfplay::Options),
    /// Play whole games under every variant, size and opening, checking each action.
    Soak(soak::Options),
    /// Fit the network to self-play games.
    Train(train::Options),
    /// Tune the search by self-play.
    Tune(tune::Options),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Bench(options) => bench::run(options),
            Command::Calibration(options) => calibration::run(options),
            Command::Cost(options) => cost::run(options),
            Command::Engine { level, build } => {
                let engine = Engine::from_build(build.load()?);
                Ok(gomocup::serve_with(
                    engine,
                    io::stdin().lock(),
                    io::stdout(),
                    level,
                )?)
            }
            Command::Evolve(options) => evolve::run(options),
            Command::Match(options) => contest::run(options).map(drop),
            Command::Openings(options) => openings::run(options),
            Command::Puzzles(options) => puzzles::run(options),
            Command::Race(options) => race::run(options),
            Command::Selfplay(options) => selfplay::run(options),
            Command::Soak(options) => soak::run(options),
            Command::Train(options) => train::run(options),
            Command::Tune(options) => tune::run(options),
        }
    }
}

#[derive(clap::Args)]
pub struct RulesOptions {
    /// freestyle, standard, renju or caro.
    #[arg(long, default_value = "freestyle", value_parser = variant)]
    variant: Variant,
    #[arg(long, default_value_t = Rules::USUAL_SIZE)]
    size: u8,
}

impl RulesOptions {
    fn checked(&self) -> Result<Rules> {
        let rules = Rules::new(self.variant, self.size);
        rules.check()?;
        Ok(rules)
    }
}

fn level(number: &str) -> Result<Level> {
    Level::new(number.parse()?).context("a level is from 1 to 8")
}

fn variant(name: &str) -> serde_json::Result<Variant> {
    serde_json::from_value(name.into())
}

/// Departures from the engine that ships.
#[derive(clap::Args)]
pub struct BuildOptions {
    /// A file from `train`.
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Changes a parameter of the search.
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl BuildOptions {
    fn load(&self) -> Result<Build> {
        let mut tuning = Tuning::default();
        for setting in &self.set {
            let (name, value) = setting.split_once('=').context("write NAME=VALUE")?;
            let parameter = tuning
                .parameters()
                .into_iter()
                .find(|parameter| parameter.0 == name);
            *parameter
                .with_context(|| format!("no parameter is called {name}"))?
                .1 = value.parse()?;
        }
        Ok(Build {
            network: match &self.weights {
                Some(path) => Arc::new(Network::new(read_weights(path)?)),
                None => Network::embedded(),
            },
            tuning,
            lanes: Lanes::widest(),
        })
    }
}

fn read_weights(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("reading {}", path.display()))
}
