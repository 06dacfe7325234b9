//! The engine over GTP, with the limits that matches need.

use std::io;
use std::time::Duration;

use anyhow::Context;
use tengen_engine::Level;
use tengen_engine::go::gtp::{Settings, serve};

use super::WeightsFile;

#[derive(clap::Args)]
pub struct Serve {
    #[arg(long, default_value_t = 8)]
    level: u8,
    /// Milliseconds a move, unless GTP sets a clock [default: 1000, or none with --nodes]
    #[arg(long)]
    move_ms: Option<u64>,
    /// The most positions that the network judges for a move.
    #[arg(long)]
    nodes: Option<u64>,
    /// [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    weights: WeightsFile,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        let move_ms = self.move_ms.or(self.nodes.is_none().then_some(1000));
        let settings = Settings {
            level: Level::new(self.level).context("the level must be from 1 to 8")?,
            move_time: move_ms.map(Duration::from_millis),
            nodes: self.nodes,
            seed: self.seed.unwrap_or_else(rand::random),
            captures_dead: false,
            network: self.weights.load()?,
        };
        Ok(serve(io::stdin().lock(), io::stdout().lock(), settings)?)
    }
}
