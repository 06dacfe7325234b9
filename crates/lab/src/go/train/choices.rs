//! The moves open in one position, as a softmax over a model's scores.

use std::fmt;

use tengen_rules::Point;

/// Reused from one position to the next.
#[derive(Default)]
pub struct Choices {
    points: Vec<Point>,
    inputs: Vec<u16>,
    /// Where each move's inputs end.
    ends: Vec<usize>,
    probabilities: Vec<f32>,
}

impl Choices {
    pub fn clear(&mut self) {
        self.points.clear();
        self.inputs.clear();
        self.ends.clear();
        self.probabilities.clear();
    }

    pub fn push(&mut self, point: Point, inputs: &[u16], score: f32) {
        self.points.push(point);
        self.inputs.extend(inputs);
        self.ends.push(self.inputs.len());
        self.probabilities.push(score);
    }

    /// Turns the scores into probabilities, and counts the prediction in. False if the move that
    /// was played is not among the choices, so that nothing can be learned.
    pub fn judge(&mut self, played: Point, accuracy: &mut Accuracy) -> bool {
        accuracy.positions += 1;
        let Some(played) = self.points.iter().position(|&point| point == played) else {
            return false;
        };
        let scores = &mut self.probabilities;
        let best = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let first = scores.iter().position(|&score| score == best);
        scores
            .iter_mut()
            .for_each(|score| *score = (*score - best).exp());
        let total: f32 = scores.iter().sum();
        scores.iter_mut().for_each(|odds| *odds /= total);
        accuracy.hits += u32::from(first == Some(played));
        accuracy.loss -= f64::from(scores[played].max(1e-9).ln());
        true
    }

    /// After [`judge`](Self::judge): each move's inputs, and the slope of the loss in its score.
    pub fn slopes(&self, played: Point) -> impl Iterator<Item = (&[u16], f32)> {
        (0..self.points.len()).map(move |index| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
            let slope = self.probabilities[index] - f32::from(self.points[index] == played);
            (&self.inputs[start..self.ends[index]], slope)
        })
    }
}

/// How well a model predicts the moves played.
#[derive(Default)]
pub struct Accuracy {
    positions: u32,
    hits: u32,
    loss: f64,
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = f64::from(self.positions.max(1));
        let (share, loss) = (f64::from(self.hits) / positions, self.loss / positions);
        let count = self.positions;
        write!(f, "{:.1}% of {count} moves, loss {loss:.3}", 100.0 * share)
    }
}
