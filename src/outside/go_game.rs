//! A game of Go as an outside engine is told it.

use tengen_rules::go::{Position, Rules};
use tengen_rules::{Color, Move, Point};

use super::process::Fault;
use crate::lifecycle::{self, History};

#[derive(Clone)]
pub struct GoGame {
    /// The handicap or setup, before any move.
    origin: Position,
    pub position: Position,
}

impl GoGame {
    /// The game after `ply` moves. `None` unless it is one of Go, and has so many.
    pub fn at_ply(history: &History, ply: u32) -> Option<GoGame> {
        let at = |ply| match history.at_ply(ply)? {
            lifecycle::Position::Go(state) => Some(state.position().clone()),
            _ => None,
        };
        Some(GoGame {
            origin: at(0)?,
            position: at(ply)?,
        })
    }

    pub fn of(history: &History) -> Option<GoGame> {
        GoGame::at_ply(history, history.ply())
    }

    /// The same board, as it was before the passes that it ends with.
    pub fn before_passes(history: &History) -> Option<GoGame> {
        let moves = history.position().stone_moves().iter();
        let passes = moves.rev().take_while(|&&played| played == Move::Pass);
        GoGame::at_ply(history, history.ply() - passes.count() as u32)
    }

    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    pub fn first_color(&self) -> Color {
        self.origin.to_move()
    }

    pub fn first_stones(&self) -> impl Iterator<Item = (Color, String)> {
        let notation = self.rules().notation();
        let stones = self.origin.board().stones();
        stones.map(move |(point, color)| (color, notation.name(point)))
    }

    /// Whether the first stones are a handicap, and nothing else.
    pub fn begins_with_handicap(&self) -> bool {
        let colors: Vec<Color> = self.first_stones().map(|(color, _)| color).collect();
        self.first_color() == Color::White
            && !colors.is_empty()
            && colors == vec![Color::Black; self.rules().handicap.into()]
    }

    /// The suicide of a lone stone leaves the board as it was, and engines know it only as a pass.
    pub fn moves(&self) -> Vec<(Color, String)> {
        let (notation, mut replay) = (self.rules().notation(), self.origin.clone());
        let told = |&played: &Move| {
            let color = replay.to_move();
            let removed: Vec<Point> = replay.put(played);
            let point = played.point().filter(|&point| removed != [point]);
            (color, notation.move_name(point.into()))
        };
        self.position.moves().iter().map(told).collect()
    }

    /// The move that an engine has named, if the referee allows it.
    pub fn legal_move(&self, name: &str) -> Result<Move, Fault> {
        let played = self.rules().notation().parse_move(name);
        let played = played.map_err(|cause| Fault::illegal(name, cause))?;
        let checked = self.position.check(played);
        checked.map_err(|cause| Fault::illegal(name, cause))?;
        Ok(played)
    }
}
