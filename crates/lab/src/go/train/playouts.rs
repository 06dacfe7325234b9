//! Fitting the playout policy: a Bradley-Terry model of moves, by AdaGrad.

use tengen_engine::go::learning::{describe_playout_moves, playout_families};

use super::Model;
use super::choices::{Accuracy, Choices};
use super::corpus::Example;

const RATE: f32 = 0.25;
/// AdaGrad's sum of squares starts here, which keeps a rare pattern close to its family.
const INERTIA: f32 = 0.3;

#[derive(Clone, Copy, Default)]
struct Weight {
    value: f32,
    /// Summed over one position's moves.
    slope: f32,
    squares: f32,
}

impl Weight {
    fn step(&mut self, pace: f32) {
        let slope = std::mem::take(&mut self.slope);
        if slope != 0.0 {
            self.squares += slope * slope;
            self.value -= pace * RATE * slope / (INERTIA + self.squares).sqrt();
        }
    }
}

/// Each input weighs its own part and its family's.
pub struct Odds {
    families: Vec<usize>,
    own: Vec<Weight>,
    shared: Vec<Weight>,
    choices: Choices,
}

impl Odds {
    pub fn new() -> Odds {
        let families = playout_families();
        Odds {
            own: vec![Weight::default(); families.len()],
            shared: vec![Weight::default(); families.len()],
            families,
            choices: Choices::default(),
        }
    }

    fn weight(&self, input: usize) -> f32 {
        self.own[input].value + self.shared[self.families[input]].value
    }
}

impl Model for Odds {
    type Example = Example;

    fn see(&mut self, example: &Example, pace: Option<f32>, accuracy: &mut Accuracy) {
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        describe_playout_moves(&example.snapshot, |point, inputs| {
            let score = inputs.iter().map(|&input| self.weight(input.into())).sum();
            choices.push(point, inputs, score);
        });
        if choices.judge(example.played, accuracy)
            && let Some(pace) = pace
        {
            let slopes = || {
                let moves = choices.slopes(example.played);
                moves.flat_map(|(on, slope)| on.iter().map(move |&on| (usize::from(on), slope)))
            };
            for (input, slope) in slopes() {
                self.own[input].slope += slope;
                self.shared[self.families[input]].slope += slope;
            }
            for (input, _) in slopes() {
                self.own[input].step(pace);
                self.shared[self.families[input]].step(pace);
            }
        }
        self.choices = choices;
    }

    fn weights(&self) -> Vec<f32> {
        (0..self.own.len())
            .map(|input| self.weight(input))
            .collect()
    }
}
