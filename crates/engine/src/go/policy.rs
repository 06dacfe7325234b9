//! The learned odds by which playouts choose: a move's pattern, times each reason to reply there.

use std::sync::LazyLock;

use super::pattern::{CLASSES, Pattern};
use super::replies::{Reason, Reasons};
use super::weights::{self, UNIT};

/// The odds of a pattern of weight zero. Odds are whole numbers, so that their sums never drift.
const EVEN_ODDS: f32 = 256.0;

/// Added to the learned weights. Strong players leave a settled fight unplayed, so their moves
/// teach too little of what settles it, and a playout has to play it.
const CORRECTIONS: [(Reason, f32); 4] = [
    (Reason::VitalPoint, 4.0),
    (Reason::StartLadder, 1.5),
    (Reason::CaptureLast, 1.5),
    (Reason::RunIntoLadder, -2.5),
];

pub static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    let file = include_bytes!("../../weights/go-playouts.bin");
    let weights = weights::decode(file, Reason::COUNT + CLASSES.len());
    Policy::new(&weights.expect("go-playouts.bin was trained for these features"))
});

pub struct Policy {
    /// For Black and for White.
    patterns: Vec<[u16; 2]>,
    reasons: [f32; Reason::COUNT],
}

impl Policy {
    /// From the logarithms of the odds: of each reason, then of each class of pattern.
    fn new(weights: &[i16]) -> Policy {
        let odds = |weight: i16| (f32::from(weight) / UNIT).exp();
        let mut patterns = vec![[0; 2]; Pattern::COUNT];
        for (class, &weight) in CLASSES.iter().zip(&weights[Reason::COUNT..]) {
            let odds = (odds(weight) * EVEN_ODDS).ceil() as u16;
            for pattern in class {
                patterns[pattern.index()][0] = odds;
                patterns[pattern.with_colors_swapped().index()][1] = odds;
            }
        }
        let mut reasons = std::array::from_fn(|reason| odds(weights[reason]));
        for (reason, correction) in CORRECTIONS {
            reasons[reason as usize] *= correction.exp();
        }
        Policy { patterns, reasons }
    }

    /// For Black and for White; zero where the move is suicide or fills a real eye.
    pub fn pattern_odds(&self, pattern: Pattern) -> [u16; 2] {
        self.patterns[pattern.index()]
    }

    pub fn factor(&self, reasons: Reasons) -> f32 {
        reasons.indices().map(|index| self.reasons[index]).product()
    }
}
