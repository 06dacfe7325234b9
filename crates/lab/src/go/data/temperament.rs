//! Players of mixed strength, who draw their moves from a policy more or less closely.

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_rules::Move;
use tengen_rules::go::Position;

/// Hot enough that any move may come, and the policy only leans.
const SLIP_HEAT: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    heat: f32,
    /// The share of moves that are hardly thought about, most of them close to the last move.
    slips: f64,
}

impl Temperament {
    pub fn random(rng: &mut SmallRng) -> Temperament {
        Temperament {
            heat: rng.random_range(0.5..1.3),
            slips: 0.2 * rng.random::<f64>().powi(3),
        }
    }

    /// The same player when far ahead, at 1, or far behind, at -1.
    pub fn at_ease(self, ease: f32) -> Temperament {
        Temperament {
            heat: self.heat * (1.0 + 0.4 * ease),
            slips: (self.slips + 0.1 * f64::from(ease)).max(0.0),
        }
    }

    /// A legal move. `policy` has the probability of each point, row by row, and then of a pass.
    pub fn draw(self, position: &Position, policy: &[f32], rng: &mut SmallRng) -> Move {
        let is_slip = rng.random_bool(self.slips);
        let last = position.moves().last().and_then(|last| last.point());
        let lure = last.filter(|_| is_slip && rng.random_bool(0.7));
        let is_opening = position.moves().len() < usize::from(position.rules().size / 3);
        let heat = match (is_slip, is_opening) {
            (true, _) => SLIP_HEAT,
            (false, true) => self.heat + 0.5,
            (false, false) => self.heat,
        };
        let odds = |&(played, probability): &(Move, f32)| {
            let gap = lure.map_or(0, |lure| played.point().map_or(19, |at| at.distance(lure)));
            probability.powf(heat.recip()) * (-f32::from(gap)).exp()
        };
        let moves = position
            .board()
            .points()
            .map(Move::Place)
            .chain([Move::Pass]);
        let mut open: Vec<_> = moves.zip(policy.iter().copied()).collect();
        while let Ok(&(played, _)) = open.choose_weighted(rng, odds) {
            if position.check(played).is_ok() {
                return played;
            }
            open.retain(|&(other, _)| other != played);
        }
        Move::Pass
    }
}
