//! What a finished playout is worth under the game's komi and way of counting.

use tengen_rules::Color;
use tengen_rules::go::{Position, Scoring};

use super::ownership::Ownership;
use super::tree::Outcome;
use super::vertex::sign;

#[derive(Clone, Copy, Debug)]
pub struct Scorer {
    /// What to take from Black's lead by area to get its lead in the game.
    komi: f32,
    /// What a pass saves against a stone: a point by territory, nothing by area.
    pass_value: f32,
    /// Black's lead before the search, and how far playouts stray from it.
    expected: f32,
    spread: f32,
    /// The part of the reward that goes by the score.
    score_share: f32,
}

impl Scorer {
    pub fn new(position: &Position, survey: &Ownership) -> Scorer {
        let rules = position.rules();
        let (mut komi, mut pass_value) = (rules.compensation() as f32, 0.0);
        if rules.scoring == Scoring::Territory {
            // Territory is area less a point for each stone played. From here the sides take
            // turns, so the mover plays one more than the other as often as not.
            let standing = position.board().stones().map(|(_, color)| sign(color));
            let lost = Color::BOTH.map(|color| position.captured_by(color.other()) as f32);
            komi += standing.sum::<f32>() + lost[0] - lost[1] + 0.5 * sign(position.to_move());
            pass_value = 1.0;
        }
        let expected = survey.lead() - komi;
        let spread = 1.0 + 2.0 * survey.uncertainty(rules.size).sqrt();
        // When one side wins nearly every playout, as under a handicap, wins tell moves apart no
        // longer, and the score has to.
        let lopsided = (expected.abs() / (2.0 * spread)).min(1.0);
        Scorer {
            komi,
            pass_value,
            expected,
            spread,
            score_share: 0.25 + 0.55 * lopsided,
        }
    }

    /// Black's lead in the game, from its lead by area and how many more passes it made.
    pub fn lead(&self, area_lead: f32, extra_passes: f32) -> f32 {
        area_lead - self.komi + self.pass_value * extra_passes
    }

    /// Black's outcome with that lead.
    pub fn outcome(&self, lead: f32) -> Outcome {
        let win = if lead == 0.0 {
            0.5
        } else {
            f32::from(lead > 0.0)
        };
        let gain = lead - self.expected;
        let score = 0.5 + 0.5 * gain / (gain.abs() + 0.5 * self.spread);
        Outcome {
            win,
            reward: win + self.score_share * (score - win),
        }
    }
}
