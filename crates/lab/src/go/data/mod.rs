//! The network's training data: games played here, with positions labelled by KataGo.

pub mod games;
mod label;
mod samples;
mod teacher;
mod temperament;

pub use label::Labelling;
pub use samples::Samples;
