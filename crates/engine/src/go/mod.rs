//! The Go engine: Monte Carlo tree search, guided and judged by a convolutional network.
//!
//! From the bottom: `board` is the fast board, and `ladder` reads on it; `network` judges it;
//! `search` grows the `tree`; `style` weakens the lower levels; `ending` knows when to stop playing.
//! `life` finds the dead stones, with the help of `playout`, whose moves come from `policy`,
//! `replies` and `nakade`; `cleanup` captures them.

mod board;
mod budget;
mod cleanup;
mod ending;
mod engine;
mod ladder;
mod life;
mod nakade;
mod network;
mod ownership;
mod pattern;
mod playout;
mod policy;
mod replies;
mod scorer;
mod search;
mod snapshot;
mod style;
mod tree;
mod vertex;
mod weights;

#[cfg(test)]
mod tests;

pub mod gtp;
pub mod learning;

pub use engine::{Analysis, Candidate, Choice, Engine};
pub use life::DeadChain;
pub use network::{Network, WeightsError};
