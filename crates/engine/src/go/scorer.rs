//! What the network's count is worth under the game's komi and way of counting.

use tengen_rules::Color;
use tengen_rules::go::{Position, Scoring};

use super::network::Opinion;
use super::tree::Outcome;
use super::vertex::sign;

#[derive(Clone, Copy, Debug)]
pub struct Scorer {
    /// What to take from the network's count to get Black's lead in the game.
    komi: f32,
    /// What each further stone costs: a point by territory, nothing by area.
    stone_cost: f32,
    /// Black's lead before the search, and the gain on it that earns half of what points can.
    expected: f32,
    scale: f32,
    /// The part of the reward that goes by the lead.
    lead_share: f32,
}

impl Scorer {
    pub fn new(position: &Position, root: &Opinion) -> Scorer {
        let komi = position.rules().compensation() as f32 + stones_spent(position);
        let expected = root.lead - komi;
        // When one side is all but sure to win, as under a handicap, chances tell moves apart no
        // longer, and points have to.
        let lopsided = (expected.abs() / (4.0 * root.spread)).min(1.0);
        Scorer {
            komi,
            stone_cost: f32::from(position.rules().scoring == Scoring::Territory),
            expected,
            scale: 2.0 + 2.0 * root.spread,
            lead_share: 0.15 + 0.65 * lopsided,
        }
    }

    /// Black's outcome, after it has played so many more stones than White since the root.
    pub fn outcome(&self, opinion: &Opinion, extra_stones: f32) -> Outcome {
        let lead = opinion.lead - self.komi - self.stone_cost * extra_stones;
        let win = 1.0 / (1.0 + (-lead / opinion.spread).exp());
        let gain = lead - self.expected;
        let points = 0.5 + 0.5 * gain / (gain.abs() + self.scale);
        Outcome {
            win,
            reward: win + self.lead_share * (points - win),
            lead,
        }
    }
}

/// Black's stones less White's that have been on the board, if the game is counted by territory.
/// Such a count is the one by area, less a point for each stone played.
pub fn stones_spent(position: &Position) -> f32 {
    if position.rules().scoring == Scoring::Area {
        return 0.0;
    }
    let standing = position.board().stones().map(|(_, color)| sign(color));
    let lost = Color::BOTH.map(|color| position.captured_by(color.other()) as f32);
    standing.sum::<f32>() + lost[0] - lost[1]
}
