//! The lab's commands for Go.

mod bench;
mod contest;
mod player;
mod serve;
mod train;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Speak GTP on standard input and output.
    Engine(serve::Serve),
    /// Play two GTP engines against each other, by area and with positional superko.
    Match(contest::Contest),
    /// Measure playouts a second.
    Bench(bench::Bench),
    /// Learn a weight file from game records.
    Train(train::Train),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Engine(serve) => serve.run(),
            Command::Match(contest) => contest.run(),
            Command::Bench(bench) => bench.run(),
            Command::Train(train) => train.run(),
        }
    }
}
