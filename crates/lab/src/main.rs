//! Matches, self-play, training and benchmarks for Tengen's engines. Never shipped.

mod go;
mod gomoku;
mod matches;

use clap::Parser;

/// Measure and train Tengen's engines.
#[derive(Parser)]
#[command(name = "lab")]
enum Lab {
    /// Gomoku and Renju.
    #[command(subcommand)]
    Gomoku(gomoku::Command),
    /// Go.
    #[command(subcommand)]
    Go(go::Command),
}

fn main() -> anyhow::Result<()> {
    match Lab::parse() {
        Lab::Gomoku(command) => command.run(),
        Lab::Go(command) => command.run(),
    }
}
