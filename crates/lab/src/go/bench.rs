//! Playouts a second, in a whole search from the empty board, where playouts are longest.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use nix::time::ClockId;
use tengen_engine::Limits;
use tengen_engine::go::Engine;
use tengen_rules::Setup;
use tengen_rules::go::{Position, Rules};

#[derive(clap::Args)]
pub struct Bench {
    /// Playouts for each size of board.
    #[arg(long, default_value_t = 10_000)]
    playouts: u64,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<()> {
        let mut engine = Engine::new();
        let stop = AtomicBool::new(false);
        let limits = |playouts| Limits {
            time: None,
            nodes: Some(playouts),
            stop: &stop,
            seed: 1,
        };
        for size in [9, 13, 19] {
            let position = Position::new(Rules::new(size), &Setup::default())?;
            // The first search of a process unpacks the weights.
            engine.analyze(&position, 1, limits(1));
            let started = cpu_time()?;
            let analysis = engine.analyze(&position, 1, limits(self.playouts));
            let rate = analysis.nodes as f64 / (cpu_time()? - started).as_secs_f64();
            let best = &analysis.candidates[0];
            println!(
                "{size}x{size}: {rate:.0} playouts a CPU second; {} wins {:.4}",
                position.rules().notation().move_name(best.played),
                best.win_probability,
            );
        }
        Ok(())
    }
}

fn cpu_time() -> nix::Result<Duration> {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map(Duration::from)
}
