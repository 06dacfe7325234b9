//! Glicko-2 ratings, with each game as a rating period of its own.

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
                    Variant::Caro => "caro",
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
