//! Playing games at mixed strengths, and having the teacher label their positions.

use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use tengen_engine::go::Network;
use tengen_engine::go::learning::Student;
use tengen_rules::go::{Rules, Scoring, most_handicap};
use tengen_rules::{Color, Move};

use super::games::{self, Game};
use super::teacher::Teacher;
use super::temperament::Temperament;
use crate::go::WeightsFile;
use crate::matches::progress_bar;

/// A file takes games of one size until it has this many labels.
const LABELS_A_FILE: usize = 1_000;
/// A game is cut off after this many positions in which every point has its owner.
const MOST_SETTLED: usize = 5;

#[derive(clap::Args)]
pub struct Labelling {
    /// The command that starts KataGo in GTP mode.
    teacher: String,
    /// The folder to fill. Files that it already holds are kept.
    folder: PathBuf,
    /// The number of the first file, which is also its seed.
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Files to make, each of a little over 1,000 positions.
    #[arg(long)]
    files: u64,
    /// Label one position in so many. Above 1, Tengen's own network plays, which is quicker than
    /// the teacher, so the same time gives positions from more games.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// One size of board for all the files [default: every size, and most often 9, 13 and 19]
    #[arg(long, value_parser = clap::value_parser!(u8).range(5..=19))]
    size: Option<u8>,
    #[command(flatten)]
    weights: WeightsFile,
    /// Files made at the same time.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
}

impl Labelling {
    pub fn run(self) -> Result<()> {
        let created = std::fs::create_dir_all(&self.folder);
        created.with_context(|| format!("creating {}", self.folder.display()))?;
        let network = self.weights.load()?;
        let numbers = self.first..self.first + self.files;
        let is_due = |&number: &u64| !games::path(&self.folder, number).exists();
        let due: Vec<u64> = numbers.filter(is_due).collect();
        let bar = progress_bar(self.files, self.files - due.len() as u64);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs);
        pool.build()?.install(|| {
            due.into_iter().par_bridge().try_for_each(|number| {
                let games = self.fill(number, network)?;
                games::write(&games::path(&self.folder, number), &games)?;
                bar.inc(1);
                Ok(())
            })
        })
    }

    fn fill(&self, seed: u64, network: &'static Network) -> Result<Vec<Game>> {
        let mut rng = SmallRng::seed_from_u64(seed);
        let any = rng.random_range(Rules::SIZES);
        let sizes = [(9, 28), (13, 18), (19, 34), (any, 20)];
        let drawn = sizes.choose_weighted(&mut rng, |&(_, share)| share)?.0;
        let size = self.size.unwrap_or(drawn);
        let mut lesson = Lesson {
            teacher: Teacher::start(&self.teacher, size)?,
            student: Student::new(network),
            every: self.every,
            rng,
        };
        let mut games = Vec::new();
        while games.iter().flat_map(Game::labels).count() < LABELS_A_FILE {
            games.push(lesson.play(size)?);
        }
        Ok(games)
    }
}

struct Lesson {
    teacher: Teacher,
    student: Student,
    every: u32,
    rng: SmallRng,
}

impl Lesson {
    fn play(&mut self, size: u8) -> Result<Game> {
        // 1. Draw the rules and the players.
        let rng = &mut self.rng;
        let most = most_handicap(size).min(size / 2 + 1);
        let handicap = (most > 0 && rng.random_bool(0.1)).then(|| rng.random_range(2..=most));
        let mut game = Game {
            size,
            scoring: [Scoring::Area, Scoring::Territory][usize::from(rng.random_bool(0.3))],
            handicap: handicap.unwrap_or(0),
            turns: Vec::new(),
        };
        let mut position = game.start()?;
        self.teacher.new_game(position.rules())?;
        let players = [(); 2].map(|()| Temperament::random(rng));
        // In most games the side that is ahead gets careless, which keeps them close.
        let carelessness = f32::from(rng.random_bool(0.8));

        // 2. Play. The teacher is told a komi that makes the game about even, within the reach that
        // it knows, because a network that is sure of the result no longer minds the points.
        let (usual, reach) = (7.0, 2.5 * f32::from(size));
        let mut fair = usual + 12.0 * f32::from(game.handicap.saturating_sub(1));
        let mut settled = 0;
        while !position.moves().ends_with(&[Move::Pass; 2])
            && position.moves().len() < 3 * usize::from(size).pow(2) / 2
            && settled < MOST_SETTLED
        {
            let mut glance = None;
            if self.every > 1 {
                let own = self.student.glance(&position, rng.random_range(0..8));
                fair = glance.insert(own).fair_komi;
            }
            let mut label = None;
            if rng.random_ratio(1, self.every) {
                let noise = rng.random_range(-1.0..1.0f32).powi(3) * (3.0 + f32::from(size) / 2.0);
                let halves = 2.0 * (fair + noise).clamp(usual - reach, usual + reach);
                let taught = self
                    .teacher
                    .label(halves.round() / 2.0, rng.random_range(0..8))?;
                glance = Some(label.insert(taught).glance());
            }
            let glance = glance.context("one of the two looks at every position")?;
            fair = glance.fair_komi;
            settled += usize::from(glance.ownership.iter().all(|own| own.abs() > 0.8));

            let mover = position.to_move();
            let ahead = [fair - usual, usual - fair][usize::from(mover == Color::White)];
            let ease = carelessness * (ahead / reach).clamp(-1.0, 1.0);
            let played = players[mover as usize]
                .at_ease(ease)
                .draw(&position, &glance.policy, rng);
            position.put(played);
            self.teacher.tell(mover, played)?;
            game.turns.push((label, played));
        }
        Ok(game)
    }
}
