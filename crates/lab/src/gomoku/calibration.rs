//! Compares the win probabilities that searches gave in self-play with how the games ended.

use std::path::PathBuf;

use anyhow::Result;

use super::selfplay::Record;
use crate::matches::Journal;

const BANDS: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// A file of self-play games.
    games: PathBuf,
}

pub fn run(options: Options) -> Result<()> {
    let mut forecasts = Vec::new();
    for game in Journal::<Record>::read(&options.games)? {
        for (index, &(_, said)) in game.moves.iter().enumerate() {
            // Forced results are always right, so counting them would overstate the accuracy.
            if said > 0.0 && said < 1.0 {
                let result = game.result_for(game.mover(index));
                forecasts.push((f64::from(said), f64::from(result)));
            }
        }
    }
    let mut bands = [(0.0, 0.0, 0.0); BANDS];
    for &(said, result) in &forecasts {
        let band = &mut bands[(said * BANDS as f64) as usize];
        *band = (band.0 + 1.0, band.1 + said, band.2 + result);
    }
    println!("positions   said scored");
    for (count, said, scored) in bands.into_iter().filter(|band| band.0 > 0.0) {
        println!("{count:9} {:6.3} {:6.3}", said / count, scored / count);
    }
    println!(
        "the log-odds fit best when multiplied by {:.2}",
        best_factor(&forecasts)
    );
    Ok(())
}

/// Logistic regression through the origin, by Newton's method.
fn best_factor(forecasts: &[(f64, f64)]) -> f64 {
    (0..20).fold(0.0, |factor, _| {
        let (mut slope, mut curvature) = (0.0, f64::EPSILON);
        for &(said, result) in forecasts {
            let log_odds = (said / (1.0 - said)).ln();
            let fitted = 1.0 / (1.0 + (-factor * log_odds).exp());
            slope += (result - fitted) * log_odds;
            curvature += fitted * (1.0 - fitted) * log_odds * log_odds;
        }
        factor + slope / curvature
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn odds_of_nine_that_come_true_at_three_are_halved_in_logarithms() {
        let forecasts = [(0.9, 1.0), (0.9, 1.0), (0.9, 1.0), (0.9, 0.0)];
        assert!((super::best_factor(&forecasts) - 0.5).abs() < 1e-9);
    }
}
