//! Labelled games, and the folder of numbered files that holds them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tengen_engine::go::learning::Glance;
use tengen_rules::go::{Ko, Position, Rules, Scoring};
use tengen_rules::{Move, Setup};

const EXTENSION: &str = "games";
/// A move's probability is kept as so many steps for each factor of e below 1.
const STEPS_PER_E: f32 = 16.0;

/// What the teacher says of a position, from Black's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The komi that the teacher was told.
    pub komi: f32,
    /// A draw counts half.
    pub win: f32,
    /// With komi.
    pub lead: f32,
    /// For each point, row by row, and then for a pass: its [`rarity`].
    pub policy: Vec<u8>,
    /// For each point, from -127 to 127.
    pub ownership: Vec<i8>,
}

impl Label {
    pub fn glance(&self) -> Glance {
        let ownership = self.ownership.iter().map(|&own| f32::from(own) / 127.0);
        Glance {
            policy: self.policy.iter().copied().map(probability).collect(),
            ownership: ownership.collect(),
            fair_komi: self.komi + self.lead,
        }
    }
}

pub fn rarity(probability: f32) -> u8 {
    (-STEPS_PER_E * probability.ln()).round() as u8
}

pub fn probability(rarity: u8) -> f32 {
    match rarity {
        u8::MAX => 0.0,
        _ => (-f32::from(rarity) / STEPS_PER_E).exp(),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub size: u8,
    pub scoring: Scoring,
    pub handicap: u8,
    /// Each move, with any label of the position in which it was played.
    pub turns: Vec<(Option<Label>, Move)>,
}

impl Game {
    /// The position before the first move. Its komi means nothing, as each label has its own.
    pub fn start(&self) -> Result<Position> {
        let rules = Rules {
            scoring: self.scoring,
            ko: Ko::usual(self.scoring),
            handicap: self.handicap,
            ..Rules::new(self.size)
        };
        rules.check()?;
        Ok(Position::new(rules, &Setup::default())?)
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.turns.iter().filter_map(|(label, _)| label.as_ref())
    }

    /// Calls `visit` with each labelled position.
    pub fn replay<'a>(&'a self, mut visit: impl FnMut(&Position, &'a Label)) -> Result<()> {
        let mut position = self.start()?;
        for (label, played) in &self.turns {
            if let Some(label) = label {
                visit(&position, label);
            }
            position.play(*played)?;
        }
        Ok(())
    }
}

pub fn path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:06}.{EXTENSION}"))
}

pub fn number(path: &Path) -> Option<u64> {
    path.file_stem()?.to_str()?.parse().ok()
}

/// The files of a folder, in order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let paths = entries.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == EXTENSION));
    paths.sort();
    let folder = folder.display();
    ensure!(!paths.is_empty(), "{folder} holds no labelled games");
    Ok(paths)
}

pub fn read(path: &Path) -> Result<Vec<Game>> {
    let read = || anyhow::Ok(postcard::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("reading {}", path.display()))
}

pub fn write(path: &Path, games: &[Game]) -> Result<()> {
    write_whole(path, &postcard::to_stdvec(games)?)
}

/// The file appears whole or not at all, so a run can be stopped at any time.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    written.with_context(|| format!("writing {}", path.display()))
}
