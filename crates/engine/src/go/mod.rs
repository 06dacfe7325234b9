//! The Go engine: Monte Carlo tree search with RAVE, learned priors and tactical playouts.
//!
//! From the bottom: `board` is the fast board; `ladder`, `nakade` and `replies` read tactics on it;
//! `policy` and `playout` play it out; `features` and `prior` rank moves for the `tree`; `search`
//! grows the tree; `ending` knows when to stop playing; `life` finds the dead stones, and `cleanup`
//! captures them.

mod board;
mod budget;
mod cleanup;
mod ending;
mod engine;
mod features;
mod ladder;
mod life;
mod nakade;
mod ownership;
mod pattern;
mod playout;
mod policy;
mod prior;
mod replies;
mod scorer;
mod search;
mod snapshot;
mod tree;
mod vertex;
mod weights;

#[cfg(test)]
mod tests;

pub mod gtp;
pub mod learning;

pub use engine::{Analysis, Candidate, Choice, Engine};
pub use life::DeadChain;
