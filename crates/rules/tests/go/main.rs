//! The rules of Go, on board diagrams and on random play.

mod counting;
mod diagram;
mod moves;
mod options;
mod random_play;
