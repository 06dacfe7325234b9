//! The network in floating point, forwards and backwards.

use std::array::from_fn;
use std::ops::Range;

use tengen_engine::gomoku::network::weights::{
    self, CEILING, EDGE, HIDDEN, POLICY, POOLED, POOLING, RECENT, ROLE, SITUATION, VALUE, VIEW,
    WIDTH,
};
use tengen_engine::gomoku::network::{CellFeatures, Features, Lanes, Weights};
use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::examples::Example;

/// How much the policy's loss counts beside the value's.
const POLICY_SHARE: f32 = 0.25;

type Channels = [f32; WIDTH];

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

/// The shapes of one colour in one variant: what each adds to a cell, and the gradient of that.
struct ShapeTable {
    terms: Vec<Vec<Range<usize>>>,
    sums: Vec<Channels>,
    slopes: Vec<Channels>,
}

/// Accumulates the gradient of a batch.
pub struct Gradient {
    slopes: Weights,
    /// By variant, then colour.
    tables: Vec<ShapeTable>,
    /// The clipped channels of each cell of the current example.
    cells: Vec<Channels>,
    odds: Vec<f32>,
    pub losses: Losses,
}

impl Gradient {
    pub fn new() -> Gradient {
        let sides = Variant::ALL.map(|variant| Color::BOTH.map(|color| (variant, color)));
        let table = |&(variant, color): &(Variant, Color)| {
            let terms = weights::shape_terms(variant, color);
            let zeros = vec![[0.0; WIDTH]; terms.len()];
            ShapeTable {
                terms,
                sums: zeros.clone(),
                slopes: zeros,
            }
        };
        Gradient {
            slopes: Weights::zero(),
            tables: sides.as_flattened().iter().map(table).collect(),
            cells: Vec::new(),
            odds: Vec::new(),
            losses: Losses::default(),
        }
    }

    /// The gradient of the summed loss of `batch`, which is also added to `losses`.
    pub fn of(&mut self, weights: &Weights, batch: &[Example]) -> &Weights {
        Lanes::widest().run(
            #[inline(always)]
            |_| {
                self.slopes.0.fill(0.0);
                for table in &mut self.tables {
                    table.slopes.fill([0.0; WIDTH]);
                    for (sum, terms) in table.sums.iter_mut().zip(&table.terms) {
                        *sum = weights.sum(terms);
                    }
                }
                for example in batch {
                    self.learn(weights, example);
                }
                for table in &self.tables {
                    for (slope, terms) in table.slopes.iter().zip(&table.terms) {
                        for term in terms {
                            add(&mut self.slopes.0[term.clone()], slope, 1.0);
                        }
                    }
                }
            },
        );
        &self.slopes
    }

    #[inline(always)]
    fn learn(&mut self, weights: &Weights, example: &Example) {
        let features = &example.features;
        let pool = self.pool(weights, features);
        let biases = [
            SITUATION.row(features.situation),
            ROLE.row(weights::role(features.variant, features.to_move)),
        ];
        let mut hidden = [0.0; HIDDEN];
        for bias in biases.clone() {
            add(&mut hidden, &weights.0[bias], 1.0);
        }
        for (channel, &input) in pool.iter().enumerate() {
            add(&mut hidden, &weights.0[POOLED.row(channel)], input);
        }
        let hidden = hidden.map(|unit| unit.max(0.0));

        let mut hidden_slope = self.learn_value(weights, &hidden, example.value);
        self.odds.clear();
        let mut policy_weights: Channels = weights.row(POLICY, HIDDEN);
        if let Some(best) = example.best {
            for (unit, &input) in hidden.iter().enumerate() {
                add(&mut policy_weights, &weights.0[POLICY.row(unit)], input);
            }
            let policy_slope = self.learn_move(weights, features, &policy_weights, best);
            add(&mut self.slopes.0[POLICY.row(HIDDEN)], &policy_slope, 1.0);
            for (unit, &input) in hidden.iter().enumerate() {
                add(&mut self.slopes.0[POLICY.row(unit)], &policy_slope, input);
                hidden_slope[unit] += dot(&weights.0[POLICY.row(unit)], &policy_slope);
            }
        }

        let hidden_slope: [f32; HIDDEN] =
            from_fn(|unit| hidden_slope[unit] * f32::from(hidden[unit] > 0.0));
        for bias in biases {
            add(&mut self.slopes.0[bias], &hidden_slope, 1.0);
        }
        let mut pool_slope = [0.0; WIDTH];
        for (channel, &input) in pool.iter().enumerate() {
            let row = POOLED.row(channel);
            pool_slope[channel] = POOLING * dot(&weights.0[row.clone()], &hidden_slope);
            add(&mut self.slopes.0[row], &hidden_slope, input);
        }
        self.learn_shapes(features, &pool_slope, &policy_weights);
    }

    /// Fills `cells`, and returns their scaled sum.
    #[inline(always)]
    fn pool(&mut self, weights: &Weights, features: &Features) -> Channels {
        let [own, other] = table_indices(features).map(|index| &self.tables[index].sums);
        let mut pool = [0.0; WIDTH];
        self.cells.clear();
        for input in &features.cell_features {
            let edge: [f32; VIEW] = weights.row(EDGE, usize::from(input.edge));
            let (mut ours, mut theirs) = ([0.0; WIDTH], [0.0; WIDTH]);
            for direction in 0..4 {
                add(
                    &mut ours,
                    &own[usize::from(input.shapes[0][direction])],
                    1.0,
                );
                add(
                    &mut theirs,
                    &other[usize::from(input.shapes[1][direction])],
                    1.0,
                );
            }
            let theirs = swap_views(&theirs);
            let cell = from_fn(|c| (ours[c] + theirs[c] + edge[c % VIEW]).clamp(0.0, CEILING));
            add(&mut pool, &cell, POOLING);
            self.cells.push(cell);
        }
        pool
    }

    /// Returns the slope of the hidden units.
    #[inline(always)]
    fn learn_value(&mut self, weights: &Weights, hidden: &[f32], target: f32) -> [f32; HIDDEN] {
        let row: [f32; HIDDEN] = weights.row(VALUE, 0);
        let guess = 1.0 / (1.0 + (-dot(&row, hidden)).exp());
        let regret = |truth: f32, guess: f32| truth * ((truth + 1e-6) / (guess + 1e-6)).ln();
        self.losses.values += 1;
        self.losses.value += f64::from(regret(target, guess) + regret(1.0 - target, 1.0 - guess));
        add(&mut self.slopes.0[VALUE.row(0)], hidden, guess - target);
        row.map(|weight| weight * (guess - target))
    }

    /// Leaves the slope of each move's logit in `odds`, and returns that of `policy_weights`.
    #[inline(always)]
    fn learn_move(
        &mut self,
        weights: &Weights,
        features: &Features,
        policy_weights: &Channels,
        best: usize,
    ) -> Channels {
        let moves = &features.cell_features[..features.move_count];
        let recent = |input: &CellFeatures| {
            [0, 1].map(|age| RECENT.row(age).start + usize::from(input.offsets[age]))
        };
        for (input, cell) in moves.iter().zip(&self.cells) {
            let [last, before] = recent(input);
            self.odds
                .push(dot(cell, policy_weights) + weights.0[last] + weights.0[before]);
        }
        let top = self.odds.iter().copied().fold(f32::MIN, f32::max);
        self.odds
            .iter_mut()
            .for_each(|odds| *odds = (*odds - top).max(-30.0).exp());
        let total: f32 = self.odds.iter().sum();
        self.losses.moves += 1;
        self.losses.policy -= f64::from((self.odds[best] / total).ln());
        self.losses.hits += u32::from(self.odds[best] == 1.0);

        let mut policy_slope = [0.0; WIDTH];
        for (index, slope) in self.odds.iter_mut().enumerate() {
            *slope = POLICY_SHARE * (*slope / total - f32::from(index == best));
            add(&mut policy_slope, &self.cells[index], *slope);
            for parameter in recent(&moves[index]) {
                self.slopes.0[parameter] += *slope;
            }
        }
        policy_slope
    }

    #[inline(always)]
    fn learn_shapes(
        &mut self,
        features: &Features,
        pool_slope: &Channels,
        policy_weights: &Channels,
    ) {
        let tables = table_indices(features);
        for (index, (input, cell)) in features.cell_features.iter().zip(&self.cells).enumerate() {
            let logit_slope = self.odds.get(index).copied().unwrap_or(0.0);
            let slope: Channels = from_fn(|c| {
                let is_live = (cell[c] > 0.0) & (cell[c] < CEILING);
                let slope = pool_slope[c] + logit_slope * policy_weights[c];
                if is_live { slope } else { 0.0 }
            });
            let swapped = swap_views(&slope);
            let edge_slope: [f32; VIEW] = from_fn(|c| slope[c] + swapped[c]);
            add(
                &mut self.slopes.0[EDGE.row(input.edge.into())],
                &edge_slope,
                1.0,
            );
            for (side, slope) in [slope, swapped].iter().enumerate() {
                let slopes = &mut self.tables[tables[side]].slopes;
                for row in input.shapes[side] {
                    add(&mut slopes[usize::from(row)], slope, 1.0);
                }
            }
        }
    }
}

/// The tables of the side to move and of the other.
fn table_indices(features: &Features) -> [usize; 2] {
    let colors = [features.to_move, features.to_move.other()];
    colors.map(|color| 2 * features.variant as usize + color as usize)
}

#[inline(always)]
fn swap_views(channels: &Channels) -> Channels {
    let mut swapped = [0.0; WIDTH];
    swapped[..VIEW].copy_from_slice(&channels[VIEW..]);
    swapped[VIEW..].copy_from_slice(&channels[..VIEW]);
    swapped
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// Summed in eight lanes, which the compiler may not do to floats unasked.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let chunks = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    let lanes: [f32; 8] = chunks.fold([0.0; 8], |sum, (a, b)| from_fn(|i| sum[i] + a[i] * b[i]));
    lanes.iter().sum()
}
