//! Nodes a second, in a whole search of a middle game, on each instruction set.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use nix::time::ClockId;
use tengen_engine::go::Engine;
use tengen_engine::{Lanes, Level, Limits};
use tengen_rules::Setup;
use tengen_rules::go::{Position, Rules};

use super::WeightsFile;

#[derive(clap::Args)]
pub struct Bench {
    /// Nodes for each size of board.
    #[arg(long, default_value_t = 1_000)]
    nodes: u64,
    #[command(flatten)]
    weights: WeightsFile,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<()> {
        let (network, stop) = (self.weights.load()?, AtomicBool::new(false));
        let limits = |nodes| Limits {
            time: None,
            nodes: Some(nodes),
            stop: &stop,
            seed: 1,
        };
        for size in [9, 13, 19] {
            let mut position = Position::new(Rules::new(size), &Setup::default())?;
            let mut engine = Engine::with(network, Lanes::widest());
            while 3 * position.moves().len() < usize::from(size).pow(2) {
                position.play(engine.choose_move(&position, Level::STRONGEST, limits(1)))?;
            }
            for lanes in Lanes::all() {
                let (mut engine, started) = (Engine::with(network, lanes), cpu_time()?);
                let analysis = engine.analyze(&position, 1, limits(self.nodes));
                let rate = analysis.nodes as f64 / (cpu_time()? - started).as_secs_f64();
                let best = &analysis.candidates[0];
                println!(
                    "{size}x{size}, {lanes}: {rate:.0} nodes a CPU second; {} wins {:.6}",
                    position.rules().notation().move_name(best.played),
                    best.win_probability,
                );
            }
        }
        Ok(())
    }
}

fn cpu_time() -> nix::Result<Duration> {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map(Duration::from)
}
