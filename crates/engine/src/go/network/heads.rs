//! Reading moves, owners and the count from the trunk.

use std::array::from_fn;

use super::trunk::{Activations, add, multiply};
use super::weights::{HIDDEN, Heads, WIDTH};
use crate::go::vertex::{PASS, VERTICES, vertices};

/// What the network makes of a board. [`Heads::read`] gives it for the mover, and the evaluator
/// turns it to Black's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    /// Of the mover's moves, a pass among them. Minus infinity where it may not play.
    pub logits: [f32; VERTICES],
    /// From -1 to 1.
    pub ownership: [f32; VERTICES],
    /// Without komi. By territory, the stones played so far have yet to be paid for.
    pub lead: f32,
    /// The points of lead that multiply the odds of a win by e.
    pub spread: f32,
}

impl Opinion {
    /// Goes that `share` of the way to another opinion of the same board.
    pub fn approach(&mut self, other: &Opinion, share: f32) {
        let blend = |own: &mut f32, other: f32| *own = (1.0 - share) * *own + share * other;
        for at in 0..VERTICES {
            blend(&mut self.logits[at], other.logits[at]);
            blend(&mut self.ownership[at], other.ownership[at]);
        }
        blend(&mut self.lead, other.lead);
        blend(&mut self.spread, other.spread);
    }
}

impl Heads {
    #[inline(always)]
    pub(super) fn read(&self, activations: &Activations, size: u8) -> Opinion {
        let (mut logits, mut ownership) = ([0.0; VERTICES], [0.0; VERTICES]);
        let (mut mean, mut lead, mut doubt) = ([0.0; WIDTH], 0.0, 1.0f32);
        for at in vertices(size) {
            let channels = from_fn(|i| activations.trunk[at][i].max(0.0));
            add(&mut mean, &channels, f32::from(size).powi(-2));
            logits[at] = self.point_biases[0] + dot(&channels, &self.points[0]);
            ownership[at] = self.point_biases[1] + dot(&channels, &self.points[1]);
        }
        for at in vertices(size) {
            // The hyperbolic tangent, by the quicker function.
            ownership[at] = 1.0 - 2.0 / (1.0 + (2.0 * ownership[at]).exp());
            lead += ownership[at];
            doubt += 1.0 - ownership[at] * ownership[at];
        }

        let (doubt, extent) = (doubt.ln(), (f32::from(size) - 13.0) / 6.0);
        let facts = [
            &mean[..],
            &mean.map(|each| each * extent),
            &[extent, doubt - 3.0],
        ]
        .concat();
        let sums = multiply(&facts, &self.summary);
        let hidden: [f32; HIDDEN] = from_fn(|i| (sums[i] + self.summary_biases[i]).max(0.0));
        let [passing, correction, spread] =
            from_fn(|row| self.verdict_biases[row] + dot(&hidden, &self.verdict[row]));
        logits[PASS] = passing;
        Opinion {
            logits,
            ownership,
            lead: lead + 4.0 * correction,
            spread: (spread + doubt / 3.0).exp(),
        }
    }
}

/// Sums in eight lanes, since a compiler may not reorder the sums of floats to get them.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        lanes = from_fn(|i| lanes[i] + a[i] * b[i]);
    }
    lanes.iter().sum()
}
