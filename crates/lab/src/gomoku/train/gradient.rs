//! The network in floating point, forwards and backwards.

use tengen_engine::Lanes;
use tengen_engine::gomoku::network::weights::{
    Block, CONTEXT, DEEP, DEEPER, EDGE, HIDDEN, MOVE, POLICY, POOLED, POOLING, VALUE, WIDTH,
};
use tengen_engine::gomoku::network::{Features, Weights, grid};

use super::examples::Example;
use super::floats::{add, clip, dot, logistic, swap_views, unclip};
use super::policy::{Grid, Pass, Policy, zero_grid};
use super::tables::{Row, Tables};

/// How much the loss of calm counts beside the value's.
const CALM_SHARE: f32 = 0.3;

/// Sums over examples.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub values: u32,
    /// Cross-entropy in nats, less that of the target with itself.
    pub value: f64,
    pub moves: u32,
    pub policy: f64,
    /// How often the policy's first move was the search's.
    pub hits: u32,
}

/// Accumulates the gradient of a batch.
pub struct Gradient {
    pub slopes: Weights,
    tables: Tables,
    policy: Policy,
    /// The clipped channels of the current example, zero at every other place, and their slopes.
    cells: Grid,
    cell_slopes: Grid,
    pub losses: Losses,
}

impl Gradient {
    pub fn new() -> Gradient {
        Gradient {
            slopes: Weights::zero(),
            tables: Tables::new(),
            policy: Policy::new(),
            cells: zero_grid(),
            cell_slopes: zero_grid(),
            losses: Losses::default(),
        }
    }

    /// Sets `slopes` to the gradient of the summed loss of `batch`, which is also added to `losses`.
    pub fn work_out(&mut self, weights: &Weights, batch: &[Example]) {
        Lanes::widest().run(
            #[inline(always)]
            |_| {
                self.slopes.0.fill(0.0);
                self.tables.start(weights);
                for example in batch {
                    self.learn(weights, example);
                }
                self.tables.finish(&mut self.slopes);
            },
        );
    }

    #[inline(always)]
    fn learn(&mut self, weights: &Weights, example: &Example) {
        let features = &example.features;
        let pool = self.pool(weights, features);
        let mut hidden = [0.0; HIDDEN];
        for row in features.context {
            add::<HIDDEN>(&mut hidden, &weights.row(CONTEXT, row), 1.0);
        }
        let hidden = forwards(weights, POOLED, &pool, hidden).map(|unit| unit.max(0.0));

        let mut hidden_slope = self.learn_value(weights, &hidden, example.value);
        if let Some(best) = example.best {
            let slope = self.learn_move(weights, features, &hidden, best);
            add(&mut hidden_slope, &slope, 1.0);
        }
        for row in features.context {
            add(&mut self.slopes.0[CONTEXT.row(row)], &hidden_slope, 1.0);
        }
        let pool_slope = self.backwards(weights, POOLED, &pool, &hidden_slope);
        self.learn_cells(features, &pool_slope);
    }

    /// Fills `cells`, and returns their scaled sum.
    #[inline(always)]
    fn pool(&mut self, weights: &Weights, features: &Features) -> [f32; WIDTH] {
        let [own, other] = Tables::sides(features).map(|side| &self.tables.lines[side].sums[..]);
        let near = &self.tables.near.sums[..];
        let mut pool = [0.0; WIDTH];
        for input in &features.cell_features {
            let mut views: [[f32; WIDTH]; 2] = [weights.row(EDGE, input.edge.into()); 2];
            for (side, lines) in [own, other].into_iter().enumerate() {
                add(
                    &mut views[side],
                    &near[usize::from(input.near[side])].0,
                    1.0,
                );
                for row in input.shapes[side] {
                    add(&mut views[side], &lines[usize::from(row)].0, 1.0);
                }
            }
            let mut cell = swap_views(&views[1]);
            add(&mut cell, &views[0], 1.0);
            clip(&mut cell);
            add(&mut pool, &cell, POOLING);
            let place = grid::place(input.point);
            (self.cells[place], self.cell_slopes[place]) = (Row(cell), Row([0.0; WIDTH]));
        }
        pool
    }

    /// Returns the slope of the hidden units.
    #[inline(always)]
    fn learn_value(
        &mut self,
        weights: &Weights,
        hidden: &[f32; HIDDEN],
        target: f32,
    ) -> [f32; HIDDEN] {
        let bias: [f32; DEEP] = weights.row(DEEPER, HIDDEN);
        let deep = forwards(weights, DEEPER, hidden, bias).map(|unit| unit.max(0.0));
        let [guess, calm] = [0, 1].map(|row| logistic(dot(&weights.0[VALUE.row(row)], &deep)));
        let regret = |truth: f32, guess: f32| truth * ((truth + 1e-6) / (guess + 1e-6)).ln();
        self.losses.values += 1;
        self.losses.value += f64::from(regret(target, guess) + regret(1.0 - target, 1.0 - guess));

        let doubt = |probability: f32| 4.0 * probability * (1.0 - probability);
        let calm_error = (calm * doubt(guess) - doubt(target)) * (1.0 - calm);
        let mut deep_slope = [0.0; DEEP];
        for (row, slope) in [guess - target, CALM_SHARE * calm_error]
            .into_iter()
            .enumerate()
        {
            add(&mut self.slopes.0[VALUE.row(row)], &deep, slope);
            add::<DEEP>(&mut deep_slope, &weights.row(VALUE, row), slope);
        }
        for (slope, unit) in deep_slope.iter_mut().zip(deep) {
            *slope *= f32::from(unit > 0.0);
        }
        add(&mut self.slopes.0[DEEPER.row(HIDDEN)], &deep_slope, 1.0);
        self.backwards(weights, DEEPER, hidden, &deep_slope)
    }

    /// Adds to `cell_slopes`, and returns the slope of the hidden units.
    #[inline(always)]
    fn learn_move(
        &mut self,
        weights: &Weights,
        features: &Features,
        hidden: &[f32; HIDDEN],
        best: usize,
    ) -> [f32; HIDDEN] {
        let bias: [f32; MOVE] = weights.row(POLICY, HIDDEN);
        let pass = Pass {
            weights,
            features,
            cells: &self.cells,
            part_weights: &forwards(weights, POLICY, hidden, bias),
        };
        self.policy.forwards(pass, &self.tables);
        let probabilities = &self.policy.probabilities;
        self.losses.moves += 1;
        self.losses.policy -= f64::from(probabilities[best].ln());
        self.losses.hits += u32::from(probabilities.iter().all(|&p| p <= probabilities[best]));

        let (tables, slopes) = (&mut self.tables, &mut self.slopes);
        let slope = self
            .policy
            .backwards(pass, best, tables, slopes, &mut self.cell_slopes);
        add(&mut self.slopes.0[POLICY.row(HIDDEN)], &slope, 1.0);
        self.backwards(weights, POLICY, hidden, &slope)
    }

    /// Learns one layer, and returns the slope of its inputs, of which those at zero have none.
    #[inline(always)]
    fn backwards<const INPUTS: usize, const OUTPUTS: usize>(
        &mut self,
        weights: &Weights,
        layer: Block,
        inputs: &[f32; INPUTS],
        slope: &[f32; OUTPUTS],
    ) -> [f32; INPUTS] {
        let mut input_slopes = [0.0; INPUTS];
        for (index, &input) in inputs.iter().enumerate() {
            if input > 0.0 {
                input_slopes[index] = dot(&weights.0[layer.row(index)][..OUTPUTS], slope);
                add(
                    &mut self.slopes.0[layer.row(index)][..OUTPUTS],
                    slope,
                    input,
                );
            }
        }
        input_slopes
    }

    #[inline(always)]
    fn learn_cells(&mut self, features: &Features, pool_slope: &[f32; WIDTH]) {
        let sides = Tables::sides(features);
        for input in &features.cell_features {
            let place = grid::place(input.point);
            let mut slope = self.cell_slopes[place].0;
            add(&mut slope, pool_slope, POOLING);
            unclip(&mut slope, &self.cells[place].0);
            self.cells[place] = Row([0.0; WIDTH]);
            let mut swapped = swap_views(&slope);
            for (side, slope) in [slope, swapped].iter().enumerate() {
                add(
                    &mut self.tables.near.slopes[usize::from(input.near[side])].0,
                    slope,
                    1.0,
                );
                let lines = &mut self.tables.lines[sides[side]].slopes;
                for row in input.shapes[side] {
                    add(&mut lines[usize::from(row)].0, slope, 1.0);
                }
            }
            add(&mut swapped, &slope, 1.0);
            add(
                &mut self.slopes.0[EDGE.row(input.edge.into())],
                &swapped,
                1.0,
            );
        }
    }
}

#[inline(always)]
fn forwards<const OUTPUTS: usize>(
    weights: &Weights,
    layer: Block,
    inputs: &[f32],
    mut sums: [f32; OUTPUTS],
) -> [f32; OUTPUTS] {
    for (index, &input) in inputs.iter().enumerate() {
        add::<OUTPUTS>(&mut sums, &weights.row(layer, index), input);
    }
    sums
}

#[cfg(test)]
mod tests {
    use std::f64::consts::LN_2;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use tengen_engine::gomoku::network::{Network, Reader};
    use tengen_engine::gomoku::{Engine, Tuning};
    use tengen_rules::Move;
    use tengen_rules::gomoku::{Position, Rules};

    use super::*;
    use crate::gomoku::selfplay;

    #[test]
    fn the_engine_works_out_in_integers_what_is_trained_in_floats() {
        let (network, mut engine) = (Network::embedded(), Engine::new());
        let (mut examples, mut surprise) = (Vec::new(), 0.0);
        for seed in 0..30 {
            let start =
                selfplay::opening(&mut engine, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
            let game = selfplay::play(&mut engine, start, [Tuning::default(); 2], 50);
            let rules = Rules::new(game.variant, game.size);
            let (mut position, mut reader) = (Position::empty(rules), Reader::new(rules));
            for point in game
                .opening
                .into_iter()
                .chain(game.moves.iter().map(|m| m.0))
            {
                position.put(Move::Place(point));
                reader.play(point);
                let Some(features) = reader.features() else {
                    continue;
                };
                let opinion = network.opinion(&position);
                let moves = opinion.surprises.iter().enumerate();
                let Some((best, rated)) = moves.min_by(|a, b| a.1.1.total_cmp(&b.1.1)) else {
                    continue;
                };
                surprise += f64::from(rated.1) * LN_2;
                let (best, value) = (Some(best), logistic(opinion.log_odds));
                examples.push(Example {
                    features,
                    best,
                    value,
                });
            }
        }

        let mut gradient = Gradient::new();
        gradient.work_out(network.weights(), &examples);
        let (losses, count) = (gradient.losses, examples.len() as f64);
        assert!(count > 500.0);
        assert!(losses.value / count < 0.001, "{losses}");
        assert!(f64::from(losses.hits) / count > 0.95, "{losses}");
        assert!((losses.policy - surprise).abs() / count < 0.05, "{losses}");
    }
}
