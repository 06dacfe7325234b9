//! How much of its time a search for a move uses: most where more search may change the result.

use super::score::Score;

/// The lead at which a game starts to count as decided.
const CLEAR_LEAD: f32 = 444.0;

/// What the iterations so far say about the best move.
#[derive(Clone, Copy)]
pub struct Signs {
    /// The iterations since the move changed, or its score fell.
    pub steady_for: u32,
    /// The part of the nodes that went to it. This is high when its rivals are soon refuted.
    pub share: f32,
    pub score: Score,
    /// The network's guess of how far a search may move the value; about one as a rule.
    pub unrest: f32,
}

impl Signs {
    /// The part of the time after which no further iteration starts.
    pub fn patience(self) -> f32 {
        let doubt = 1.0 - (self.score as f32 / CLEAR_LEAD).tanh().powi(2);
        let at_stake = (0.15 + 2.5 * doubt).min(0.1 + 1.5 * self.unrest).min(1.0);
        let unsteadiness = (1.0 - 0.07 * self.steady_for as f32).max(0.65);
        at_stake * unsteadiness * (1.7 - self.share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_goes_to_the_moves_that_are_open_and_matter() {
        let open = Signs {
            steady_for: 0,
            share: 0.4,
            score: 0,
            unrest: 1.0,
        };
        assert!(open.patience() >= 1.0);
        let steady = Signs {
            steady_for: 8,
            share: 0.95,
            ..open
        };
        assert!(steady.patience() < 0.5);
        let decided = [1_200, -1_200].map(|score| Signs { score, ..open });
        let drawn = Signs {
            unrest: 0.05,
            ..open
        };
        for signs in [decided[0], decided[1], drawn] {
            assert!((0.1..0.3).contains(&signs.patience()));
        }
    }
}
