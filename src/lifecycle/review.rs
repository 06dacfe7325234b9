//! The verdicts of a review, drawn from what the engine saw at each move.

use serde::{Deserialize, Serialize};
use tengen_rules::{Color, Move};

use super::Game;

const INACCURACY: f32 = 0.05;
const MISTAKE: f32 = 0.10;
const BLUNDER: f32 = 0.15;

const SHORT_WIN: u32 = 5;

/// Below this chance a game counts as lost.
const LOST: f32 = 0.25;

/// A move is the only one that wins, or holds, if the next best is at least this much worse.
const ONLY_MOVE_MARGIN: f32 = 0.25;

/// What the engine saw at one move, with every chance from the mover's side. It is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub color: Color,
    pub played: Move,
    pub played_chance: f32,
    /// The move played still wins by force.
    pub played_wins: bool,
    /// The engine's choice, and the play that it expects.
    pub best_line: Vec<Move>,
    pub best_chance: f32,
    /// In how many moves of both sides the engine's choice wins by force.
    pub best_wins_in: Option<u32>,
    /// The chance after the second-best move. `None` if the move was plain: a five, a forced
    /// block, or a step of a win already found.
    pub runner_up_chance: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgment {
    Brilliant,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
}

impl Assessment {
    /// Of a move that is taken for the best, and leaves its player this chance.
    pub fn unjudged(color: Color, played: Move, chance: f32) -> Assessment {
        Assessment {
            color,
            played,
            played_chance: chance,
            played_wins: false,
            best_line: vec![played],
            best_chance: chance,
            best_wins_in: None,
            runner_up_chance: None,
        }
    }

    pub fn judgment(&self) -> Judgment {
        // A long win may only be beyond the search after the move, so its loss must also show.
        let is_surely_lost = |plies| plies <= SHORT_WIN || self.loss() >= INACCURACY;
        match self.loss() {
            _ if !self.played_wins && self.best_wins_in.is_some_and(is_surely_lost) => {
                Judgment::MissedWin
            }
            BLUNDER.. => Judgment::Blunder,
            MISTAKE.. => Judgment::Mistake,
            INACCURACY.. => Judgment::Inaccuracy,
            _ if self.was_the_only_move() => Judgment::Brilliant,
            _ => Judgment::Good,
        }
    }

    pub fn best(&self) -> Move {
        self.best_line.first().copied().unwrap_or(self.played)
    }

    /// One of the mover's chances, as Black's.
    pub fn for_black(&self, chance: f32) -> f32 {
        match self.color {
            Color::Black => chance,
            Color::White => 1.0 - chance,
        }
    }

    fn loss(&self) -> f32 {
        (self.best_chance - self.played_chance).max(0.0)
    }

    fn was_the_only_move(&self) -> bool {
        let stands_alone = |runner_up: f32| {
            let decides = self.best_wins_in.is_some() || runner_up < LOST;
            decides && self.played_chance - runner_up >= ONLY_MOVE_MARGIN
        };
        self.played == self.best() && self.runner_up_chance.is_some_and(stands_alone)
    }
}

/// The assessments of a game's moves, from the first, as far as they have been made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review(pub Vec<Assessment>);

impl Review {
    /// From 0 to 100: the mean over a colour's moves, each of which halves for every 15 points lost.
    pub fn accuracy(&self, color: Color) -> f32 {
        let own = self.0.iter().filter(|each| each.color == color);
        let marks: Vec<f32> = own
            .map(|each| 0.5_f32.powf(each.loss() / BLUNDER))
            .collect();
        match marks.len() {
            0 => 100.0,
            count => 100.0 * marks.iter().sum::<f32>() / count as f32,
        }
    }

    /// The ply of the move that lost the game: the loser's costliest since it last stood well.
    /// `None` until the review is complete.
    pub fn losing_ply(&self, game: &Game) -> Option<u32> {
        let is_complete = self.0.len() == game.history().ply() as usize;
        let loser = game.result().filter(|_| is_complete)?.winner_color?.other();
        let own: Vec<_> = (1..)
            .zip(&self.0)
            .filter(|(_, each)| each.color == loser)
            .collect();
        let last_sound = own.iter().rposition(|(_, each)| each.played_chance >= 0.5);
        let decline = &own[last_sound.map_or(0, |index| index + 1)..];
        let errors = decline.iter().filter(|(_, each)| each.loss() >= INACCURACY);
        errors
            .max_by(|(_, a), (_, b)| a.loss().total_cmp(&b.loss()))
            .map(|&(ply, _)| ply)
    }
}
