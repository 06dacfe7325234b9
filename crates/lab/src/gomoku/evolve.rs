//! The whole pipeline, in a folder from which it goes on wherever it was stopped.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use clap::{Args, FromArgMatches};
use tengen_engine::gomoku::Engine;
use tengen_engine::gomoku::network::Network;
use tengen_rules::gomoku::{Rules, Variant};

use super::openings::{self, Balance};
use super::{contest, selfplay, train, tune};
use crate::matches::Sprt;

/// The Elo differences between which the match decides. It only keeps out a network that has gone
/// wrong: the gain of one generation is often too small for a match to show.
const HYPOTHESES: &str = "-60,0";

#[derive(clap::Args)]
pub struct Options {
    /// The folder for games, networks and results. `best.bin` in it is the outcome.
    folder: PathBuf,
    /// Start from a random network, and not from the one that ships.
    #[arg(long)]
    scratch: bool,
    /// How many generations the folder should hold.
    #[arg(long, default_value_t = 4)]
    generations: usize,
    /// Self-play games in each new generation.
    #[arg(long, default_value_t = 5000)]
    games: u64,
    /// Nodes a move, in self-play and in the match.
    #[arg(long, default_value_t = 2500)]
    nodes: u64,
    /// Tune the search in the same games. Later generations play with the result.
    #[arg(long)]
    tune: bool,
    /// A candidate learns from the games of this many generations.
    #[arg(long, default_value_t = 4)]
    window: usize,
    /// How many times it goes through them.
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The first learning rate. A network that is already good needs a lower one.
    #[arg(long, default_value_t = 0.006)]
    rate: f32,
    /// The most games in a match. A candidate that has not been shown worse by then is accepted.
    #[arg(long, default_value_t = 200)]
    match_games: usize,
    /// Games played at the same time.
    #[arg(long, default_value_t = 1)]
    jobs: u32,
}

/// A step's options from its command line, so that it has the same defaults as when run alone.
macro_rules! options {
    ($($word:expr),* $(; $more:expr)?) => {
        parse([$(OsString::from($word)),*].into_iter()$(.chain($more.iter().map(OsString::from)))?)?
    };
}

pub fn run(options: Options) -> Result<()> {
    fs::create_dir_all(&options.folder)?;
    let mut best = options.folder.join("0.bin");
    make(&best, |out| match options.scratch {
        true => train::run(options!("--out", out)),
        false => Ok(fs::write(out, Network::embedded().weights().to_bytes())?),
    })?;
    for generation in 1..=options.generations {
        let verdict = options.file(generation, "verdict");
        make(&verdict, |out| {
            let is_sound = options.breed(generation, &best)?;
            Ok(fs::write(
                out,
                if is_sound { "accepted" } else { "rejected" },
            )?)
        })?;
        let verdict = fs::read_to_string(verdict)?;
        println!("generation {generation}: {verdict}");
        if verdict == "accepted" {
            best = options.file(generation, "bin");
        }
        fs::copy(&best, options.folder.join("best.bin"))?;
    }
    Ok(())
}

impl Options {
    fn file(&self, generation: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("{generation}.{extension}"))
    }

    fn play(&self, generation: usize, best: &Path) -> Result<()> {
        let tunings = (1..generation)
            .rev()
            .map(|earlier| self.file(earlier, "tuning"));
        let tuning = tunings.into_iter().find(|path| path.exists());
        let tuning = tuning
            .map(fs::read_to_string)
            .transpose()?
            .unwrap_or_default();
        let mut words: Vec<String> = tuning.lines().map(str::to_owned).collect();
        words.extend([
            format!("--games={}", self.games),
            format!("--seed={generation}"),
            format!("--nodes={}", self.nodes),
            format!("--jobs={}", self.jobs),
        ]);
        let games = self.file(generation, "games");
        match self.tune {
            true => make(&self.file(generation, "tuning"), |out| {
                tune::run(options!(games, "--weights", best, "--out", out; words))
            }),
            false => selfplay::run(options!(games, "--weights", best; words)),
        }
    }

    /// Makes a generation's candidate, and says whether it holds its own against `best`.
    fn breed(&self, generation: usize, best: &Path) -> Result<bool> {
        println!("generation {generation}: self-play");
        self.play(generation, best)?;

        println!("generation {generation}: training");
        let candidate = self.file(generation, "bin");
        let recent = (1..=generation).rev().take(self.window);
        let games: Vec<_> = recent.map(|each| self.file(each, "games")).collect();
        let (rate, epochs) = (
            format!("--rate={}", self.rate),
            format!("--epochs={}", self.epochs),
        );
        make(&candidate, |out| {
            train::run(options!("--from", best, "--out", out, rate, epochs; games))
        })?;

        println!("generation {generation}: match");
        let openings = self.folder.join("openings.txt");
        make(&openings, |out| self.write_openings(out))?;
        let (games, results) = (
            format!("--games={}", self.match_games),
            self.file(generation, "match"),
        );
        let tally = contest::run(options!(
            engine(&candidate)?,
            engine(best)?,
            "--openings",
            openings,
            "--results",
            results,
            "--sprt",
            HYPOTHESES,
            games,
            format!("--nodes={}", self.nodes),
            format!("--jobs={}", self.jobs)
        ))?;
        let test: Sprt = HYPOTHESES.parse().map_err(anyhow::Error::msg)?;
        Ok(test.verdict(&tally.pairs) != Some(false))
    }

    fn write_openings(&self, out: &Path) -> Result<()> {
        let rules = Rules::new(Variant::Freestyle, Rules::USUAL_SIZE);
        let balance = Balance {
            nodes: self.nodes,
            tolerance: 0.1,
        };
        let openings = openings::distinct(Engine::new(), rules, balance, 0);
        let lines = openings.take(self.match_games.div_ceil(2));
        let lines: String = lines.map(|each| openings::written(&each) + "\n").collect();
        Ok(fs::write(out, lines)?)
    }
}

/// Makes a file unless it is there. It appears only once it is whole.
fn make(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if !path.exists() {
        let partial = path.with_added_extension("partial");
        write(&partial).with_context(|| format!("making {}", path.display()))?;
        fs::rename(partial, path)?;
    }
    Ok(())
}

/// The command that runs the engine with these weights.
fn engine(weights: &Path) -> Result<String> {
    let (lab, weights) = (env::current_exe()?, std::path::absolute(weights)?);
    let (lab, weights) = (lab.to_string_lossy(), weights.to_string_lossy());
    Ok(shlex::try_join([
        &lab,
        "gomoku",
        "engine",
        "--weights",
        &weights,
    ])?)
}

fn parse<T: Args + FromArgMatches>(words: impl Iterator<Item = OsString>) -> Result<T> {
    let command = T::augment_args(clap::Command::new("step").no_binary_name(true));
    Ok(T::from_arg_matches(&command.try_get_matches_from(words)?)?)
}
