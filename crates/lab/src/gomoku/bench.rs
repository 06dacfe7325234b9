//! A fixed piece of work: its speed measures the engine, and its node count identifies the search.

use std::time::Instant;

use anyhow::Result;
use tengen_engine::Lanes;
use tengen_engine::gomoku::network::Benchmark;
use tengen_engine::gomoku::{Build, Engine};
use tengen_rules::gomoku::Variant::{self, Caro, Freestyle, Renju, Standard};
use tengen_rules::gomoku::{Position, Rules};

use super::{BuildOptions, openings};

const POSITIONS: [(Variant, u8, &str); 12] = [
    (Freestyle, 15, "k12o15o14k15n15i14o13"),
    (Freestyle, 15, "j2i5"),
    (Freestyle, 15, "l2n6o2j3j7k8l4"),
    (Freestyle, 15, "o1l3"),
    (Freestyle, 15, "m10n9l6m7m8k9k10"),
    (Freestyle, 20, "e12c12i9h11d13"),
    (Standard, 15, "o9l3"),
    (Caro, 15, "d8d5g8e6c11"),
    (Renju, 15, "o7n5"),
    (Renju, 15, "h12j12e9i13"),
    (Renju, 15, "e7b6a4c5"),
    (Renju, 15, "c7d9g9d7d8"),
];

/// Also sizes the table, as for a move of about this many nodes.
const MOST_NODES: u64 = 500_000;

const EVALUATIONS: usize = 40_000;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 14)]
    depth: u32,
    #[command(flatten)]
    build: BuildOptions,
}

/// Runs on each instruction set that the processor has.
pub fn run(options: Options) -> Result<()> {
    let chosen = options.build.load()?;
    let parse = |&(variant, size, moves)| openings::parse(moves, Rules::new(variant, size));
    let positions: Vec<Position> = POSITIONS.iter().map(parse).collect::<Result<_>>()?;
    for lanes in Lanes::all() {
        let build = Build {
            lanes,
            ..chosen.clone()
        };
        let (nanos, digest) = time_network(&build, &positions);
        let (nodes, speed, signature) = search(build, &positions, options.depth);
        println!(
            "{lanes}: the network alone {nanos:.0} ns, digest {digest:08x}; \
             {nodes} nodes, {speed:.0} a second, signature {signature:08x}"
        );
    }
    Ok(())
}

/// The nanoseconds of one evaluation, and a digest of the outputs.
fn time_network(build: &Build, positions: &[Position]) -> (f64, u32) {
    let (mut seconds, mut digest) = (0.0, 0);
    for position in positions {
        let mut benchmark = Benchmark::new(&build.network, build.lanes, position);
        let started = Instant::now();
        digest ^= benchmark.run(EVALUATIONS);
        seconds += started.elapsed().as_secs_f64();
    }
    (
        1e9 * seconds / (EVALUATIONS * positions.len()) as f64,
        digest,
    )
}

/// The nodes, how many that is a second, and their signature.
fn search(build: Build, positions: &[Position], depth: u32) -> (u64, f64, u32) {
    let mut engine = Engine::from_build(build);
    let (mut nodes, mut seconds, mut signature) = (0, 0.0, 0u32);
    for position in positions {
        let limits = openings::node_limit(MOST_NODES);
        // A variant's first search builds its tables.
        engine.measure(position, 1, limits);
        let started = Instant::now();
        let analysis = engine.measure(position, depth, limits);
        seconds += started.elapsed().as_secs_f64();
        nodes += analysis.nodes;
        signature = signature.wrapping_mul(1_000_003) ^ analysis.nodes as u32;
    }
    (nodes, nodes as f64 / seconds, signature)
}
