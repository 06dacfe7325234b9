//! The options of a Gomoku game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Notation;

/// What wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for Black, who has fouls; five or more for White.
    Renju,
    /// Five or more, but not exactly five with an opposing stone on both ends.
    Caro,
    /// Caro in which an overline does not win. Only the Gomocup protocol has it, and it is never
    /// stored.
    #[serde(skip)]
    ExactCaro,
}

impl Variant {
    /// The variants that the service offers.
    pub const ALL: [Variant; 4] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro];

    /// Whether a five that is blocked at both ends fails to win.
    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::ExactCaro)
    }
}

/// What happens when Black plays a foul in Renju.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FoulRule {
    /// The move is refused.
    #[default]
    Reject,
    /// The move is played and loses.
    Lose,
    /// The move is played, and loses if White claims it before moving.
    Claim,
}

/// The protocol for the first moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    #[default]
    Free,
    Classic,
    Pro,
    LongPro,
    Swap,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

impl Opening {
    pub const ALL: [Opening; 10] = [
        Self::Free,
        Self::Classic,
        Self::Pro,
        Self::LongPro,
        Self::Swap,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    fn needs_centre(self) -> bool {
        !matches!(self, Self::Free | Self::Swap | Self::Swap2)
    }

    /// The smallest board on which every step of the protocol can be taken.
    fn least_size(self) -> u8 {
        match self {
            Self::Pro | Self::Yamaguchi => 7,
            Self::LongPro => 9,
            _ => *Rules::SIZES.start(),
        }
    }
}

/// Everything that is agreed before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub variant: Variant,
    pub size: u8,
    pub fouls: FoulRule,
    pub opening: Opening,
}

/// Why no game can be played under some [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("size must be from 5 to 22")]
    Size,
    #[error("this opening starts on the centre, so size must be odd")]
    NoCentre,
    #[error("this opening needs a size of at least {0}")]
    TooSmall(u8),
}

impl Rules {
    pub const SIZES: RangeInclusive<u8> = 5..=22;
    pub const USUAL_SIZE: u8 = 15;

    /// A free opening, with fouls refused.
    pub fn new(variant: Variant, size: u8) -> Rules {
        Rules {
            variant,
            size,
            fouls: FoulRule::default(),
            opening: Opening::default(),
        }
    }

    /// Everything else in this module takes rules that have passed this check.
    pub fn check(&self) -> Result<(), RulesError> {
        if !Rules::SIZES.contains(&self.size) {
            return Err(RulesError::Size);
        }
        if self.opening.needs_centre() && self.size.is_multiple_of(2) {
            return Err(RulesError::NoCentre);
        }
        if self.size < self.opening.least_size() {
            return Err(RulesError::TooSmall(self.opening.least_size()));
        }
        Ok(())
    }

    pub fn notation(&self) -> Notation {
        Notation::gomoku(self.size)
    }
}
