//! Scores: log-odds for the side to move, or the distance to a forced end.

/// Log-odds of winning in steps of 1/200, or [`WIN`] less the plies to a five.
pub type Score = i32;

pub const WIN: Score = 30_000;
pub const INFINITY: Score = WIN + 1;
pub const DRAW: Score = 0;

/// Scores beyond this are forced.
const FORCED: Score = WIN - 1_000;
const MOST_UNFORCED: f32 = 4_000.0;
const PER_LOG_ODDS: f32 = 200.0;
/// What a search's log-odds are multiplied by to fit how games end. `lab gomoku calibration` checks this.
const TRUST: f32 = 0.99;

/// An end that one side can force, and the number of plies up to and including the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forced {
    WinIn(u32),
    LossIn(u32),
}

pub fn from_log_odds(log_odds: f32) -> Score {
    (log_odds * PER_LOG_ODDS).clamp(-MOST_UNFORCED, MOST_UNFORCED) as Score
}

pub fn is_win(score: Score) -> bool {
    score > FORCED
}

pub fn is_loss(score: Score) -> bool {
    score < -FORCED
}

pub fn is_forced(score: Score) -> bool {
    score.abs() > FORCED
}

pub fn forced(score: Score) -> Option<Forced> {
    let plies = (WIN - score.abs()) as u32;
    match score {
        _ if is_win(score) => Some(Forced::WinIn(plies)),
        _ if is_loss(score) => Some(Forced::LossIn(plies)),
        _ => None,
    }
}

/// The expected result, a draw counting half.
pub fn win_probability(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 * TRUST / PER_LOG_ODDS).exp())
}

/// Counts a forced end from `plies` further up the tree; negative for further down.
pub fn seen_from_above(score: Score, plies: i32) -> Score {
    if is_forced(score) {
        score - score.signum() * plies
    } else {
        score
    }
}
