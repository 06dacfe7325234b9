//! The engine over GTP, with the limits that matches need.

use std::io;
use std::time::Duration;

use anyhow::Context;
use tengen_engine::Level;
use tengen_engine::go::gtp::{Settings, serve};

#[derive(clap::Args)]
pub struct Serve {
    #[arg(long, default_value_t = 8)]
    level: u8,
    /// Milliseconds a move, unless GTP sets a clock [default: 1000, or none with --playouts]
    #[arg(long)]
    move_ms: Option<u64>,
    /// The most playouts a move.
    #[arg(long)]
    playouts: Option<u64>,
    /// [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        let move_ms = self.move_ms.or(self.playouts.is_none().then_some(1000));
        let settings = Settings {
            level: Level::new(self.level).context("the level must be from 1 to 8")?,
            move_time: move_ms.map(Duration::from_millis),
            playouts: self.playouts,
            seed: self.seed.unwrap_or_else(rand::random),
            captures_dead: false,
        };
        Ok(serve(io::stdin().lock(), io::stdout().lock(), settings)?)
    }
}
