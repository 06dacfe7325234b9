//! What the results of paired games say: a score, an Elo difference, and a sequential test.

use std::fmt;
use std::str::FromStr;

/// Standard deviations in a 95% interval.
const Z: f64 = 1.96;

/// The first engine's scores in pairs of games. The two games of a pair share an opening, so the
/// pair, not the game, is the independent trial.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    /// By half points won, from none to four.
    counts: [u32; 5],
}

impl Pairs {
    /// Adds a pair of scores, each 0, a half or 1.
    pub fn add(&mut self, scores: [f64; 2]) {
        self.counts[(2.0 * (scores[0] + scores[1])).round() as usize] += 1;
    }

    pub fn count(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// The mean score of a game, and the variance of a pair's mean. A trace of every outcome keeps
    /// both finite after a clean sweep.
    fn moments(&self) -> (f64, f64) {
        let weights = self.counts.map(|count| f64::from(count) + 0.01);
        let total: f64 = weights.iter().sum();
        let expect = |of: &dyn Fn(f64) -> f64| {
            let outcomes = weights.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]);
            outcomes
                .map(|(weight, score)| weight * of(score))
                .sum::<f64>()
                / total
        };
        let mean = expect(&|score| score);
        (mean, expect(&|score| (score - mean).powi(2)))
    }

    /// The Elo difference: the low end of its 95% interval, the estimate, the high end.
    pub fn elo(&self) -> [f64; 3] {
        let (mean, variance) = self.moments();
        let margin = Z * (variance / f64::from(self.count().max(1))).sqrt();
        [mean - margin, mean, mean + margin].map(|score| {
            let score = score.clamp(0.001, 0.999);
            400.0 * (score / (1.0 - score)).log10()
        })
    }
}

/// A sequential test of "the difference is `low` Elo" against "it is `high`", each with an error
/// rate of 5%. Written `low,high`.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05).
    const BOUND: f64 = 2.944;
    /// The variance of fewer pairs is not to be trusted.
    const LEAST_PAIRS: u32 = 16;

    /// The log-likelihood ratio, in its normal approximation.
    pub fn ratio(&self, pairs: &Pairs) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (mean, variance) = pairs.moments();
        f64::from(pairs.count()) * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// Whether the higher difference holds, once that is clear.
    pub fn verdict(&self, pairs: &Pairs) -> Option<bool> {
        let ratio = self.ratio(pairs);
        (pairs.count() >= Sprt::LEAST_PAIRS && ratio.abs() >= Sprt::BOUND).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        match text.split_once(',').map(|(a, b)| (number(a), number(b))) {
            Some((Some(low), Some(high))) if low < high => Ok(Sprt { low, high }),
            _ => Err("write two Elo differences, the lower first, as in 0,10"),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SPRT [{}, {}]", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let [low, elo, high] = Pairs {
            counts: [0, 0, 50, 0, 50],
        }
        .elo();
        assert_eq!([low, elo, high].map(f64::round), [148.0, 191.0, 240.0]);
    }

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        let sprt: Sprt = "0,20".parse().unwrap();
        let verdict = |counts| sprt.verdict(&Pairs { counts });
        assert_eq!(verdict([0, 0, 0, 0, 3]), None);
        assert_eq!(verdict([10, 0, 20, 0, 12]), None);
        assert_eq!(verdict([100, 0, 200, 0, 160]), Some(true));
        assert_eq!(verdict([130, 0, 200, 0, 100]), Some(false));
    }
}
