//! The results of a match, game by game and in sum.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::statistics::Pairs;

/// Which game of a match to play. The two games of a pair share an opening and swap colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fixture {
    pub pair: u32,
    pub first_is_black: bool,
}

/// What one engine spent.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    pub moves: u32,
    pub cpu_seconds: f64,
}

/// How one game went. The first engine comes first throughout.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    /// 1, a half or 0.
    pub score: f64,
    pub efforts: [Effort; 2],
    /// What the loser did, if it lost by breaking a rule or the protocol.
    pub forfeit: Option<String>,
    /// The moves, in the game's notation.
    pub record: String,
}

#[derive(Default)]
pub struct Tally {
    scores: HashMap<Fixture, f64>,
    pub pairs: Pairs,
    efforts: [Effort; 2],
    forfeits: [u32; 2],
}

impl Tally {
    pub fn add(&mut self, fixture: Fixture, result: &GameResult) {
        self.scores.insert(fixture, result.score);
        let twin = Fixture {
            first_is_black: !fixture.first_is_black,
            ..fixture
        };
        if let Some(&other) = self.scores.get(&twin) {
            self.pairs.add([result.score, other]);
        }
        for (sum, effort) in self.efforts.iter_mut().zip(result.efforts) {
            sum.moves += effort.moves;
            sum.cpu_seconds += effort.cpu_seconds;
        }
        self.forfeits[usize::from(result.score > 0.5)] += u32::from(result.forfeit.is_some());
    }

    pub fn has(&self, fixture: Fixture) -> bool {
        self.scores.contains_key(&fixture)
    }

    pub fn games(&self) -> usize {
        self.scores.len()
    }

    /// The first engine's share of the points.
    pub fn score(&self) -> f64 {
        self.scores.values().sum::<f64>() / self.games().max(1) as f64
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, draws, losses] =
            [1.0, 0.5, 0.0].map(|score| self.scores.values().filter(|&&s| s == score).count());
        let [low, elo, high] = self.pairs.elo();
        let [first, second] = self
            .efforts
            .map(|effort| 1e3 * effort.cpu_seconds / f64::from(effort.moves.max(1)));
        write!(
            f,
            "+{wins} ={draws} -{losses}, {:.1}%, {elo:+.0} Elo ({low:+.0} to {high:+.0}), \
             CPU a move {first:.2} and {second:.2} ms, forfeits {} and {}",
            100.0 * self.score(),
            self.forfeits[0],
            self.forfeits[1],
        )
    }
}
