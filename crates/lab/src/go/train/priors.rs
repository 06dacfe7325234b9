//! Fitting the prior network by stochastic gradient descent, each position under a random symmetry.

use std::rc::Rc;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tengen_engine::go::learning::{PRIOR_HIDDEN, PRIOR_INPUTS, Survey, describe_prior_moves};

use super::Model;
use super::choices::{Accuracy, Choices};
use super::corpus::Example;

const RATE: f32 = 0.02;
/// The output row is touched by every move, and so takes smaller steps.
const OUTPUT_RATE: f32 = 0.001;
/// Weight decay, applied once in [`DECAY_EVERY`] positions.
const DECAY: f32 = 0.0006;
const DECAY_EVERY: u32 = 1_000;
/// Smaller slopes are rounded at random to this or to nothing, which skips most moves unbiased.
const LEAST_SLOPE: f32 = 0.02;
/// One survey serves this many moves, as the root's serves a whole tree.
const SURVEY_EVERY: usize = 12;

type Row = [f32; PRIOR_HIDDEN];

/// Pairs each example of a game with a recent survey.
pub fn survey(game: Vec<Example>) -> Vec<(Example, Rc<Survey>)> {
    let firsts = game.iter().step_by(SURVEY_EVERY).zip(0..);
    let surveys = firsts.map(|(example, seed)| Rc::new(Survey::new(&example.snapshot, seed)));
    let surveys: Vec<_> = surveys.collect();
    let surveys = surveys.into_iter();
    let repeated = surveys.flat_map(|survey| std::iter::repeat_n(survey, SURVEY_EVERY));
    game.into_iter().zip(repeated).collect()
}

pub struct Network {
    rows: Vec<Row>,
    output: Row,
    steps: u32,
    rng: StdRng,
    choices: Choices,
}

impl Network {
    pub fn new(seed: u64) -> Network {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut row = || std::array::from_fn(|_| rng.random_range(-0.05..0.05));
        Network {
            rows: (0..PRIOR_INPUTS).map(|_| row()).collect(),
            output: std::array::from_fn(|unit| if unit % 2 == 0 { 0.25 } else { -0.25 }),
            steps: 0,
            rng,
            choices: Choices::default(),
        }
    }

    fn hidden(&self, inputs: &[u16]) -> Row {
        let mut sums = [0.0; PRIOR_HIDDEN];
        for &input in inputs {
            add(&mut sums, &self.rows[usize::from(input)]);
        }
        sums.map(|sum: f32| sum.max(0.0))
    }

    fn score(&self, inputs: &[u16]) -> f32 {
        let weighed = self.hidden(inputs).into_iter().zip(self.output);
        weighed.map(|(unit, weight)| unit * weight).sum()
    }

    /// Moves one move's score against `slope`.
    fn descend(&mut self, inputs: &[u16], slope: f32) {
        let hidden = self.hidden(inputs);
        let change = std::array::from_fn(|unit| {
            -RATE * slope * self.output[unit] * f32::from(hidden[unit] > 0.0)
        });
        for &input in inputs {
            add(&mut self.rows[usize::from(input)], &change);
        }
        add(
            &mut self.output,
            &hidden.map(|unit| -OUTPUT_RATE * slope * unit),
        );
    }

    fn learn(&mut self, choices: &Choices, example: &Example, pace: f32) {
        for (inputs, slope) in choices.slopes(example.played) {
            if slope.abs() >= LEAST_SLOPE {
                self.descend(inputs, pace * slope);
            } else if self.rng.random::<f32>() * LEAST_SLOPE < slope.abs() {
                self.descend(inputs, pace * LEAST_SLOPE.copysign(slope));
            }
        }
        self.steps += 1;
        if self.steps.is_multiple_of(DECAY_EVERY) {
            for weight in self.rows.iter_mut().flatten().chain(&mut self.output) {
                *weight *= 1.0 - pace * DECAY;
            }
        }
    }
}

fn add(sums: &mut Row, row: &Row) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight;
    }
}

impl Model for Network {
    type Example = (Example, Rc<Survey>);

    fn see(
        &mut self,
        (example, survey): &Self::Example,
        pace: Option<f32>,
        accuracy: &mut Accuracy,
    ) {
        let symmetry = self.rng.random_range(0..8);
        let image = Example {
            snapshot: example.snapshot.image(symmetry),
            size: example.size,
            played: example.played.images(example.size)[symmetry],
        };
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        let survey = survey.image(image.size, symmetry);
        describe_prior_moves(&image.snapshot, &survey, |point, inputs| {
            choices.push(point, inputs, self.score(inputs));
        });
        if choices.judge(image.played, accuracy)
            && let Some(pace) = pace
        {
            self.learn(&choices, &image, pace);
        }
        self.choices = choices;
    }

    fn weights(&self) -> Vec<f32> {
        self.rows
            .iter()
            .flatten()
            .chain(&self.output)
            .copied()
            .collect()
    }
}
