//! The engine's level at which a person wins about half of the time.
//!
//! A person's strength is a number on the scale of the levels. Its estimate is the mean of a
//! posterior over a grid, in which older games count for less, since people improve.

use std::ops::RangeInclusive;

const LEVELS: RangeInclusive<f64> = 1.0..=8.0;

/// The log odds of beating the level below one's own: 85%, as measured between the levels.
const STEP: f64 = 1.73;

/// How far, in levels, a newcomer may well be from the starting level.
const SPREAD: f64 = 2.5;

/// What a game counts for, against the game after it.
const MEMORY: f64 = 0.92;

#[derive(Clone, Copy, Debug)]
pub struct EngineResult {
    pub level: u8,
    /// The person's.
    pub half_points: u8,
}

/// `results` run newest first. Without any, the level is `start`.
pub fn fitting_level(start: u8, results: &[EngineResult]) -> u8 {
    let (mut sum, mut mass) = (0.0, 0.0);
    for tenths in -80..=80 {
        let offset = f64::from(tenths) / 10.0;
        let strength = f64::from(start) + offset;
        let mut log_density = -(offset / SPREAD).powi(2) / 2.0;
        for (result, age) in results.iter().zip(0..) {
            let chance = chance_to_win(strength, result.level);
            let score = f64::from(result.half_points) / 2.0;
            let fit = score * chance.ln() + (1.0 - score) * (1.0 - chance).ln();
            log_density += MEMORY.powi(age) * fit;
        }
        sum += strength * log_density.exp();
        mass += log_density.exp();
    }
    (sum / mass).round().clamp(*LEVELS.start(), *LEVELS.end()) as u8
}

fn chance_to_win(strength: f64, level: u8) -> f64 {
    1.0 / (1.0 + (STEP * (f64::from(level) - strength)).exp())
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The results of a player whose strength in each game is given, oldest first.
    fn career(strengths: &[f64], seed: u64) -> Vec<EngineResult> {
        let (mut rng, mut results) = (StdRng::seed_from_u64(seed), Vec::new());
        for &strength in strengths {
            let level = fitting_level(3, &results);
            let half_points = 2 * u8::from(rng.random_bool(chance_to_win(strength, level)));
            results.insert(0, EngineResult { level, half_points });
        }
        results.reverse();
        results
    }

    #[test]
    fn from_the_tenth_game_on_a_player_wins_about_half() {
        for strength in [2.0, 3.5, 4.0, 6.0, 7.0] {
            let careers = (0..100).map(|seed| career(&[strength; 20], seed));
            let later: Vec<_> = careers.flat_map(|games| games[9..].to_vec()).collect();
            let share = |is: &dyn Fn(&EngineResult) -> bool| {
                later.iter().filter(|game| is(game)).count() as f64 / later.len() as f64
            };
            let won = share(&|game| game.half_points == 2);
            let near = share(&|game| (f64::from(game.level) - strength).abs() <= 1.0);
            assert!((0.44..0.56).contains(&won), "{strength}: won {won}");
            assert!(near > 0.95, "{strength}: near in {near}");
        }
    }

    #[test]
    fn the_level_follows_a_player_who_improves() {
        let strengths = [[2.0; 20], [5.0; 20]].concat();
        let last_levels = (0..30).map(|seed| career(&strengths, seed)[39].level);
        assert!(
            last_levels
                .into_iter()
                .all(|level| (4..=6).contains(&level))
        );
    }

    #[test]
    fn a_newcomer_starts_where_asked_and_a_streak_reaches_either_end() {
        for level in 1..=8 {
            assert_eq!(fitting_level(level, &[]), level);
        }
        assert_eq!(career(&[-9.0; 4], 0)[3].level, 1);
        assert_eq!(career(&[19.0; 6], 0)[5].level, 8);
    }
}
