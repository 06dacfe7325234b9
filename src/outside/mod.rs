//! Outside engines: other people's programs, which the operator's file names.
//!
//! Each question holds the whole game, so a process remembers nothing that matters, and any can
//! take another's place.

mod engine;
mod file;
mod go_game;
mod gomocup;
mod gtp;
mod katago;
pub mod keeper;
mod pool;
mod process;
mod repertoire;

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

pub use self::engine::Engine;
pub use self::go_game::GoGame;
pub use self::pool::{Priority, Timed};
pub use self::repertoire::Repertoire;
use crate::tasks::Tasks;

/// What an engine is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Play,
    /// Hints too.
    Analysis,
    Review,
    /// Finding dead stones.
    Scoring,
}

impl Use {
    pub const ALL: [Use; 4] = [Use::Play, Use::Analysis, Use::Review, Use::Scoring];
}

/// The engines of the file, by name.
#[derive(Default)]
pub struct Outside(Vec<Arc<Engine>>);

impl Outside {
    /// Starts no process.
    pub fn read(path: Option<&Path>) -> anyhow::Result<Outside> {
        let settings = path.map(file::read).transpose()?.into_iter().flatten();
        Ok(Outside(settings.map(Engine::new).map(Arc::new).collect()))
    }

    /// Starts one process of each. One that fails is logged, and tried again when it is wanted.
    pub fn warm_up(&self, tasks: &Tasks) {
        for engine in &self.0 {
            let (engine, stop) = (engine.clone(), tasks.clone());
            tasks.spawn(async move { stop.until_stopped(engine.warm_up()).await });
        }
    }

    pub fn engines(&self) -> &[Arc<Engine>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Engine>> {
        self.0.iter().find(|engine| engine.name() == name)
    }
}
