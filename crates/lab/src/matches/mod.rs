//! Matches between two engines, whatever the game: paired, resumable, and with their statistics.

mod journal;
mod process;
mod statistics;
mod tally;

use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};

pub use journal::Journal;
pub use process::Process;
pub use tally::{Effort, Fixture, GameResult, Tally};

pub use statistics::Sprt;

/// The options that every match has.
#[derive(clap::Args)]
pub struct Schedule {
    /// Games to play, in pairs that share an opening.
    #[arg(long, default_value_t = 200)]
    pub games: u32,
    /// Games played at the same time.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub jobs: u32,
    /// Keep each game in this file, and go on from those that it holds.
    #[arg(long)]
    pub results: Option<PathBuf>,
    /// Stop once it is clear which of two Elo differences holds, as in 0,10.
    #[arg(long, allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    terms: String,
    fixture: Fixture,
    result: GameResult,
}

impl Schedule {
    /// Plays the games that are still due, prints the sum and returns it.
    ///
    /// `terms` describes the engines and the rules; results that were got on other terms are
    /// refused. Each job calls `table` once, for a function that plays its games. An engine's
    /// fault should be a forfeit: an error ends the match.
    pub fn play<T>(&self, terms: &str, table: impl Fn() -> Result<T> + Sync) -> Result<Tally>
    where
        T: FnMut(Fixture) -> Result<GameResult>,
    {
        let opened = self.results.as_deref().map(Journal::<Entry>::open);
        let (mut journal, earlier) = opened.transpose()?.unzip();
        let mut tally = Tally::default();
        for entry in earlier.iter().flatten() {
            let other = &entry.terms;
            ensure!(other == terms, "the results are of another match: {other}");
            tally.add(entry.fixture, &entry.result);
        }

        let fixtures = (0..self.games.next_multiple_of(2)).map(|game| Fixture {
            pair: game / 2,
            first_is_black: game % 2 == 0,
        });
        let is_due = |&fixture: &Fixture| !tally.has(fixture) && self.verdict(&tally).is_none();
        let due: Vec<Fixture> = fixtures.filter(is_due).collect();
        let bar = progress_bar((tally.games() + due.len()) as u64, tally.games() as u64);
        let due = Mutex::new(due.into_iter());
        let next = || due.lock().ok()?.next();

        thread::scope(|scope| -> Result<()> {
            // A job stops when its result is no longer received.
            let (sender, finished) = mpsc::channel();
            for sender in vec![sender; self.jobs as usize] {
                let (table, next) = (&table, &next);
                scope.spawn(move || match table() {
                    Ok(mut play) => std::iter::from_fn(next)
                        .try_for_each(|game| sender.send(play(game).map(|result| (game, result))))
                        .is_ok(),
                    Err(error) => sender.send(Err(error)).is_ok(),
                });
            }
            for game in finished {
                let (fixture, result) = game?;
                tally.add(fixture, &result);
                if let Some(forfeit) = &result.forfeit {
                    bar.suspend(|| eprintln!("a forfeit in pair {}: {forfeit}", fixture.pair));
                }
                if let Some(journal) = &mut journal {
                    journal.append(&Entry {
                        terms: terms.to_owned(),
                        fixture,
                        result,
                    })?;
                }
                bar.set_message(format!("{:.1}%", 100.0 * tally.score()));
                bar.inc(1);
                if self.verdict(&tally).is_some() {
                    break;
                }
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        self.report(&tally);
        Ok(tally)
    }

    fn verdict(&self, tally: &Tally) -> Option<bool> {
        self.sprt?.verdict(&tally.pairs)
    }

    fn report(&self, tally: &Tally) {
        println!("{tally}");
        if let Some(sprt) = self.sprt {
            let verdict = match self.verdict(tally) {
                Some(true) => "accepted",
                Some(false) => "rejected",
                None => "undecided",
            };
            let ratio = sprt.ratio(&tally.pairs);
            println!("{sprt}: {verdict}, log-likelihood ratio {ratio:.2}");
        }
    }
}

/// Shown only on a terminal.
pub fn progress_bar(total: u64, done: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left {msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total)
        .with_style(style)
        .with_position(done)
}
