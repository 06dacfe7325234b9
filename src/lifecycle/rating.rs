//! Glicko-2 ratings. Each game is a rating period of its own, and so is each stretch of absence.

use std::time::Duration;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use tengen_rules::go::Scoring;
use tengen_rules::gomoku::Variant;
use tengen_rules::{BySeat, Seat};

use super::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
}

impl Rating {
    pub const NEW: Rating = Rating {
        rating: 1500.0,
        deviation: 350.0,
        volatility: 0.06,
        games: 0,
    };

    /// A rating with a larger deviation is provisional.
    pub const SETTLED_DEVIATION: f64 = 110.0;

    /// With this long a period, a regular player's rating is provisional again after about a year.
    pub const IDLE_PERIOD: Duration = Duration::from_secs(5 * 24 * 3600);

    /// From Glicko-2's own scale, which volatility is on, to that of ratings.
    pub const SCALE: f64 = 173.7178;

    /// Step 6 of Glickman's "Example of the Glicko-2 system", once for each period without a game.
    pub fn after_absence(self, absence: Duration) -> Rating {
        let periods = absence.div_duration_f64(Rating::IDLE_PERIOD).floor();
        let growth = self.volatility * Rating::SCALE * periods.sqrt();
        Rating {
            deviation: self.deviation.hypot(growth).min(Rating::NEW.deviation),
            ..self
        }
    }

    pub fn is_provisional(&self) -> bool {
        self.deviation > Rating::SETTLED_DEVIATION
    }

    pub fn after_game(before: BySeat<Rating>, winner: Option<Seat>) -> BySeat<Rating> {
        let [first, second] = before.0.map(
            |Rating {
                 rating,
                 deviation,
                 volatility,
                 ..
             }| Glicko2Rating {
                rating,
                deviation,
                volatility,
            },
        );
        let outcome = match winner {
            Some(Seat::One) => Outcomes::WIN,
            Some(Seat::Two) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let after = BySeat(glicko2(&first, &second, &outcome, &Glicko2Config::new()).into());
        BySeat::from_fn(|seat| {
            let Glicko2Rating {
                rating,
                deviation,
                volatility,
            } = after[seat];
            Rating {
                rating,
                deviation,
                volatility,
                games: before[seat].games + 1,
            }
        })
    }
}

impl Rules {
    /// The name of the pool that a rated game counts in: game, variant and size.
    pub fn pool(&self) -> String {
        match self {
            Rules::Gomoku(rules) => {
                let variant = match rules.variant {
                    Variant::Freestyle => "freestyle",
                    Variant::Standard => "standard",
                    Variant::Renju => "renju",
                    Variant::Caro | Variant::ExactCaro => "caro",
                };
                format!("gomoku-{variant}-{}", rules.size)
            }
            Rules::Go(rules) => {
                let scoring = match rules.scoring {
                    Scoring::Area => "area",
                    Scoring::Territory => "territory",
                };
                format!("go-{scoring}-{}", rules.size)
            }
            Rules::Lianliankan(rules) => {
                let shape = rules.shape;
                let variant = if shape.gravity { "gravity" } else { "still" };
                format!("lianliankan-{variant}-{}x{}", shape.width, shape.height)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use skillratings::glicko2::decay_deviation;

    use super::*;

    #[test]
    fn absence_widens_the_deviation_period_by_period_up_to_a_newcomers() {
        let settled = Rating {
            deviation: 60.0,
            ..Rating::NEW
        };
        let mut stepwise = Glicko2Rating {
            deviation: 60.0,
            ..Glicko2Rating::new()
        };
        for periods in 0..1500 {
            let absence = Rating::IDLE_PERIOD.mul_f64(f64::from(periods) + 0.9);
            let after = settled.after_absence(absence);
            assert!((after.deviation - stepwise.deviation).abs() < 1e-6);
            assert_eq!(after.is_provisional(), periods > 78);
            stepwise = decay_deviation(&stepwise);
        }
        assert_eq!(stepwise.deviation, 350.0);
    }
}
