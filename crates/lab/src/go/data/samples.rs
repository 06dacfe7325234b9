//! Labelled games as the trainer reads them: the network's inputs, and the labels from the side of
//! the mover. `samples.py` holds the same layout.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tengen_engine::go::learning::{describe_points, stones_spent};
use tengen_rules::Color;
use tengen_rules::go::Position;

use super::games::{self, Label};
use crate::matches::progress_bar;

#[derive(clap::Args)]
pub struct Samples {
    /// A folder that `label` filled.
    games: PathBuf,
    /// The folder to fill. Files that it holds are kept, so empty it when the inputs change.
    folder: PathBuf,
}

impl Samples {
    pub fn run(self) -> Result<()> {
        let created = std::fs::create_dir_all(&self.folder);
        created.with_context(|| format!("creating {}", self.folder.display()))?;
        let paths = games::list(&self.games)?;
        let bar = progress_bar(paths.len() as u64, 0);
        for path in bar.wrap_iter(paths.iter()) {
            let games = games::read(path)?;
            let size = games.first().map_or(0, |game| game.size);
            let name = path.file_name().unwrap_or_default();
            let target = self
                .folder
                .join(name)
                .with_extension(format!("{size}.samples"));
            if target.exists() {
                continue;
            }
            let mut bytes = Vec::new();
            for game in &games {
                game.replay(|position, label| append(&mut bytes, position, label))?;
            }
            games::write_whole(&target, &bytes)?;
        }
        Ok(())
    }
}

fn append(bytes: &mut Vec<u8>, position: &Position, label: &Label) {
    let (side, win) = match position.to_move() {
        Color::Black => (1, label.win),
        Color::White => (-1, 1.0 - label.win),
    };
    let komi = label.komi + stones_spent(position);
    let numbers = [f32::from(side) * komi, f32::from(side) * label.lead, win];
    let points = describe_points(position);
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    bytes.extend(points.iter().flat_map(|(planes, _)| planes.to_le_bytes()));
    bytes.extend(points.iter().flat_map(|(_, group)| group.to_le_bytes()));
    bytes.extend(&label.policy);
    bytes.extend(label.ownership.iter().map(|own| (side * own) as u8));
}
