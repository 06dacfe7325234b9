//! Which game is played, under which rules, and from which position.

use serde::{Deserialize, Serialize};
use tengen_rules::lianliankan::Shape;
use tengen_rules::{Color, Move, Notation, Setup, go, gomoku};

use super::{Millis, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    Gomoku(gomoku::Rules),
    Go(go::Rules),
    Lianliankan(TileRules),
}

/// Lianliankan's rules, but for its time limit, which is the game's time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileRules {
    pub shape: Shape,
    pub idle_limit: Option<Millis>,
    pub hint_limit: Option<u32>,
    pub shuffle_limit: Option<u32>,
}

impl Rules {
    pub fn usual_first_color(&self) -> Color {
        match self {
            Rules::Go(rules) if rules.handicap > 0 => Color::White,
            _ => Color::Black,
        }
    }

    /// How points are written, in the games that have stones.
    pub fn notation(&self) -> Option<Notation> {
        match self {
            Rules::Gomoku(rules) => Some(rules.notation()),
            Rules::Go(rules) => Some(rules.notation()),
            Rules::Lianliankan(_) => None,
        }
    }

    pub fn tiles(&self) -> Option<&TileRules> {
        match self {
            Rules::Lianliankan(rules) => Some(rules),
            _ => None,
        }
    }
}

/// The rules, and what stands on the board before any seat acts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub rules: Rules,
    pub setup: Setup,
    /// Moves that belong to no seat, and so cannot be undone.
    pub moves: Vec<Move>,
}

/// Why a [`Start`] is no position.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Setup(#[from] go::SetupError),
    #[error("{0}")]
    Unsuited(&'static str),
    #[error("{0}")]
    Unratable(&'static str),
    #[error("{refusal}")]
    Move { index: usize, refusal: Refusal },
}

impl Start {
    /// The position that the rules imply.
    pub fn usual(rules: Rules) -> Start {
        Start {
            rules,
            setup: Setup::default(),
            moves: Vec::new(),
        }
    }

    /// Whether the setup differs from the one that the rules imply.
    pub fn has_setup(&self) -> bool {
        // Without stones of its own, a handicap game begins with White whatever the setup says.
        let is_whites_turn = self.setup.to_move == Color::White;
        self.setup.has_stones() || is_whites_turn && self.rules.usual_first_color() == Color::Black
    }
}
