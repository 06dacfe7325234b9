//! The options of a Go game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{HandicapBonus, bonus, most_handicap};
use crate::Notation;

/// What is counted at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    /// Living stones and surrounded points.
    #[default]
    Area,
    /// Surrounded points outside seki, and prisoners.
    Territory,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ko {
    /// Any earlier board.
    #[default]
    Positional,
    /// Any earlier board with the same side to move.
    Situational,
    /// Only retaking a single stone at once.
    Simple,
}

impl Ko {
    pub const fn usual(scoring: Scoring) -> Ko {
        match scoring {
            Scoring::Area => Ko::Positional,
            Scoring::Territory => Ko::Simple,
        }
    }
}

/// What White adds to its count, in whole or half points. Stored as its number of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Komi {
    halves: i16,
}

impl Komi {
    /// The largest komi either way: all the points of the largest board.
    pub const MOST_POINTS: f64 = 361.0;

    pub const fn usual(scoring: Scoring, handicap: u8) -> Komi {
        let halves = match (scoring, handicap) {
            (Scoring::Area, 0) => 15,
            (Scoring::Territory, 0) => 13,
            _ => 1,
        };
        Komi { halves }
    }

    /// `None` unless `points` is a multiple of a half within [`Komi::MOST_POINTS`] of zero.
    pub fn from_points(points: f64) -> Option<Komi> {
        let halves = points * 2.0;
        (points.abs() <= Komi::MOST_POINTS && halves.fract() == 0.0).then_some(Komi {
            halves: halves as i16,
        })
    }

    pub fn points(self) -> f64 {
        f64::from(self.halves) / 2.0
    }
}

impl From<Komi> for f64 {
    fn from(komi: Komi) -> f64 {
        komi.points()
    }
}

impl TryFrom<f64> for Komi {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Komi, Self::Error> {
        Komi::from_points(points).ok_or("komi must be whole or half points from -361 to 361")
    }
}

/// Everything that is agreed before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub size: u8,
    pub scoring: Scoring,
    pub ko: Ko,
    pub komi: Komi,
    /// Black's stones before the first move: none, or at least two.
    pub handicap: u8,
    pub allow_suicide: bool,
    #[serde(
        default,
        with = "bonus",
        skip_serializing_if = "HandicapBonus::is_none"
    )]
    pub handicap_bonus: HandicapBonus,
}

/// Why no game can be played under some [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("size must be from 5 to 19")]
    Size,
    #[error("a handicap needs a size of at least 7")]
    NoRoomForHandicap,
    #[error("handicap must be 0, or from 2 to {0} on a board of this size")]
    Handicap(u8),
}

impl Rules {
    pub const SIZES: RangeInclusive<u8> = 5..=19;
    pub const USUAL_SIZE: u8 = 19;

    /// An even game by area, with its usual ko rule and komi, and no suicide.
    pub fn new(size: u8) -> Rules {
        let scoring = Scoring::default();
        Rules {
            size,
            scoring,
            ko: Ko::usual(scoring),
            komi: Komi::usual(scoring, 0),
            handicap: 0,
            allow_suicide: false,
            handicap_bonus: HandicapBonus::None,
        }
    }

    /// Everything else in this module takes rules that have passed this check.
    pub fn check(&self) -> Result<(), RulesError> {
        if !Rules::SIZES.contains(&self.size) {
            return Err(RulesError::Size);
        }
        match (self.handicap, most_handicap(self.size)) {
            (0, _) => Ok(()),
            (_, 0) => Err(RulesError::NoRoomForHandicap),
            (stones, most) if (2..=most).contains(&stones) => Ok(()),
            (_, most) => Err(RulesError::Handicap(most)),
        }
    }

    /// All that White adds to its count: komi, and the bonus for a handicap.
    pub fn compensation(&self) -> f64 {
        self.komi.points() + f64::from(self.handicap_bonus.points(self.handicap))
    }

    pub fn notation(&self) -> Notation {
        Notation::go(self.size)
    }
}
