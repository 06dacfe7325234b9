//! The order of a tournament's table, and its tie-breaks.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Crosstable, Row};

pub struct Standing {
    pub rank: u32,
    pub row: Row,
    score: Score,
}

/// Better scores are greater. A bye adds to neither tie-break, and a forfeit counts as a game.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    half_points: u32,
    buchholz_halves: u32,
    sonneborn_berger_quarters: u32,
}

impl Standing {
    pub fn points(&self) -> f64 {
        f64::from(self.score.half_points) / 2.0
    }

    pub fn buchholz(&self) -> f64 {
        f64::from(self.score.buchholz_halves) / 2.0
    }

    pub fn sonneborn_berger(&self) -> f64 {
        f64::from(self.score.sonneborn_berger_quarters) / 4.0
    }
}

impl Crosstable {
    /// Best first, without those who left before they were paired.
    pub fn standings(self) -> Vec<Standing> {
        let points = |row: &Row| (row.entrant.number, row.half_points());
        let points: HashMap<_, _> = self.0.iter().map(points).collect();
        let standing = |row: Row| {
            let mut score = Score {
                half_points: row.half_points(),
                ..Score::default()
            };
            for (opponent, mark) in row.cells.iter().filter_map(|c| c.opponent.zip(c.mark)) {
                let theirs = points.get(&opponent).copied().unwrap_or(0);
                score.buchholz_halves += theirs;
                score.sonneborn_berger_quarters += theirs * mark.half_points();
            }
            Standing {
                rank: 1,
                row,
                score,
            }
        };
        let has_part = |row: &Row| row.is_playing() || !row.cells.is_empty();
        let mut table: Vec<_> = self.0.into_iter().filter(has_part).map(standing).collect();
        table.sort_by_key(|line| Reverse(line.score));
        for place in 1..table.len() {
            table[place].rank = match table[place].score == table[place - 1].score {
                true => table[place - 1].rank,
                false => place as u32 + 1,
            };
        }
        table
    }
}
