//! The lab's commands for Go.

mod agreement;
mod bench;
mod contest;
mod data;
mod player;
mod playouts;
mod serve;

use std::path::PathBuf;

use anyhow::Context;
use tengen_engine::go::Network;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Speak GTP on standard input and output.
    Engine(serve::Serve),
    /// Play two GTP engines against each other, by area and with positional superko.
    Match(contest::Contest),
    /// Measure nodes a second.
    Bench(bench::Bench),
    /// Play games at mixed strengths, and have KataGo label their positions.
    Label(data::Labelling),
    /// Turn labelled games into the files that the network is trained on.
    Samples(data::Samples),
    /// Measure how closely the engine's network follows the labels that training held out.
    Agreement(agreement::Agreement),
    /// Fit the playouts' weights to labelled games.
    Playouts(playouts::Fitting),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Engine(serve) => serve.run(),
            Command::Match(contest) => contest.run(),
            Command::Bench(bench) => bench.run(),
            Command::Label(labelling) => labelling.run(),
            Command::Samples(samples) => samples.run(),
            Command::Agreement(agreement) => agreement.run(),
            Command::Playouts(fitting) => fitting.run(),
        }
    }
}

#[derive(clap::Args)]
struct WeightsFile {
    /// A network to use in place of the one that is built in.
    #[arg(long)]
    weights: Option<PathBuf>,
}

impl WeightsFile {
    fn load(&self) -> anyhow::Result<&'static Network> {
        let Some(path) = &self.weights else {
            return Ok(Network::embedded());
        };
        let read = || anyhow::Ok(Network::from_bytes(&std::fs::read(path)?)?);
        let network = read().with_context(|| format!("reading {}", path.display()))?;
        Ok(Box::leak(Box::new(network)))
    }
}
