//! What a level's replies cost when called as the service calls them: CPU, wall time and memory.

use std::time::{Duration, Instant};

use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use nix::time::ClockId;
use tengen_engine::gomoku::Engine;
use tengen_engine::{Level, Limits};
use tengen_rules::gomoku::{Game, Position};

use super::RulesOptions;
use super::openings::node_limit;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, value_parser = super::level)]
    level: Level,
    /// The time that each reply is given.
    #[arg(long, default_value_t = 1000)]
    ms: u64,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    replies: u64,
    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(options: Options) -> Result<()> {
    let start = Game::new(Position::empty(options.rules.checked()?));
    let cpu_time = || ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from);
    let mut engine = Engine::new();
    let mut game = start.clone();
    let (mut cpu, mut wall) = (Vec::new(), Vec::new());
    for seed in 0..options.replies {
        if game.position().outcome().is_some() {
            game = start.clone();
        }
        let limits = Limits {
            time: Some(Duration::from_millis(options.ms)),
            nodes: None,
            seed,
            ..node_limit(0)
        };
        let before = (cpu_time()?, Instant::now());
        let action = engine.act(&game, options.level, limits);
        wall.push(before.1.elapsed());
        cpu.push(cpu_time()? - before.0);
        game.apply(&action);
    }
    println!("CPU:  {}", spread(cpu));
    println!("wall: {}", spread(wall));
    let peak = getrusage(UsageWho::RUSAGE_SELF)?.max_rss() as f64 * 1024.0 / 1e6;
    println!("peak memory of the whole process: {peak:.1} MB");
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let [median, late, most] = [50, 99, 100].map(|part| times[(times.len() - 1) * part / 100]);
    format!("mean {mean:.2?}, median {median:.2?}, 99th percentile {late:.2?}, most {most:.2?}")
}
