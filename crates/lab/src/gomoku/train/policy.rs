//! The policy in floating point, forwards and backwards.
//!
//! It is learned twice over: as it ends up, and as it is before any outlook, since that decides
//! which moves get one.

use tengen_engine::gomoku::network::grid::{self, AROUND, LINES, PLACES, Surroundings};
use tengen_engine::gomoku::network::weights::{
    CENTRE, GATE, MOVE, OUTLOOK, RECENT, SHORTLIST, WIDTH,
};
use tengen_engine::gomoku::network::{CellFeatures, Features, Weights};

use super::floats::{add, clip, dot, part, products, unclip};
use super::tables::{Row, Tables};

/// How much the losses with and without outlooks count beside the value's.
const FINAL_SHARE: f32 = 0.25;
const EARLY_SHARE: f32 = 0.06;

pub struct Policy {
    /// By move.
    early_probabilities: Vec<f32>,
    pub probabilities: Vec<f32>,
    /// The moves on the shortlist, and their outlooks.
    outlooks: Vec<(usize, [f32; OUTLOOK])>,
}

/// A value for each channel of each place.
pub type Grid = Box<[Row<WIDTH>]>;

pub fn zero_grid() -> Grid {
    vec![Row([0.0; WIDTH]); PLACES].into()
}

/// One position on its way through the network.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub weights: &'a Weights,
    pub features: &'a Features,
    /// Clipped.
    pub cells: &'a Grid,
    /// What each part of a move adds to its logit.
    pub part_weights: &'a [f32; MOVE],
}

impl Policy {
    pub fn new() -> Policy {
        Policy {
            early_probabilities: Vec::new(),
            probabilities: Vec::new(),
            outlooks: Vec::new(),
        }
    }

    /// Fills `probabilities`.
    #[inline(always)]
    pub fn forwards(&mut self, pass: Pass, tables: &Tables) {
        let moves = &pass.features.cell_features[..pass.features.move_count];
        let logits = &mut self.probabilities;
        logits.clear();
        for input in moves {
            let cell = &pass.cells[grid::place(input.point)].0;
            let [last, before] = recent(input);
            logits
                .push(dot(cell, pass.part_weights) + pass.weights.0[last] + pass.weights.0[before]);
        }
        self.early_probabilities.clone_from(logits);
        let bar = softmax(&mut self.early_probabilities) - SHORTLIST;

        self.outlooks.clear();
        let centre = pass.weights.row(CENTRE, 0);
        let sides = Tables::sides(pass.features);
        for (index, (input, logit)) in moves.iter().zip(&mut *logits).enumerate() {
            if *logit <= bar {
                continue;
            }
            let around = grid::around(pass.cells, grid::place(input.point));
            let mut sums = products(around[AROUND].0, &centre);
            let mut outlook = [0.0; OUTLOOK];
            for direction in 0..4 {
                let gate = gate(tables, sides, input, direction);
                add(
                    &mut sums,
                    &products(line_sum(around, direction), &part(&gate, 0)),
                    1.0,
                );
                add::<OUTLOOK>(&mut outlook, &part(&gate, WIDTH), 1.0);
            }
            add::<OUTLOOK>(&mut outlook, &part(&sums, 0), 1.0);
            add::<OUTLOOK>(&mut outlook, &part(&sums, OUTLOOK), 1.0);
            clip(&mut outlook);
            *logit += dot(&outlook, &pass.part_weights[WIDTH..]);
            self.outlooks.push((index, outlook));
        }
        softmax(logits);
    }

    /// Adds to the slopes of the parameters, tables and cells, and returns that of `part_weights`.
    #[inline(always)]
    pub fn backwards(
        &mut self,
        pass: Pass,
        best: usize,
        tables: &mut Tables,
        slopes: &mut Weights,
        cell_slopes: &mut Grid,
    ) -> [f32; MOVE] {
        let moves = &pass.features.cell_features[..pass.features.move_count];
        let error = |probabilities: &[f32], index| probabilities[index] - f32::from(index == best);
        let mut weight_slopes = [0.0; MOVE];
        let cell_weights: [f32; WIDTH] = part(pass.part_weights, 0);
        for (index, input) in moves.iter().enumerate() {
            let slope = FINAL_SHARE * error(&self.probabilities, index)
                + EARLY_SHARE * error(&self.early_probabilities, index);
            let place = grid::place(input.point);
            add(&mut weight_slopes, &pass.cells[place].0, slope);
            add(&mut cell_slopes[place].0, &cell_weights, slope);
            for parameter in recent(input) {
                slopes.0[parameter] += slope;
            }
        }
        for &(index, outlook) in &self.outlooks {
            let slope = FINAL_SHARE * error(&self.probabilities, index);
            add(&mut weight_slopes[WIDTH..], &outlook, slope);
            let mut outlook_slope = [0.0; OUTLOOK];
            add::<OUTLOOK>(&mut outlook_slope, &part(pass.part_weights, WIDTH), slope);
            unclip(&mut outlook_slope, &outlook);
            learn_outlook(
                pass,
                &moves[index],
                outlook_slope,
                tables,
                slopes,
                cell_slopes,
            );
        }
        weight_slopes
    }
}

#[inline(always)]
fn learn_outlook(
    pass: Pass,
    input: &CellFeatures,
    outlook_slope: [f32; OUTLOOK],
    tables: &mut Tables,
    slopes: &mut Weights,
    cell_slopes: &mut Grid,
) {
    let (sides, place) = (Tables::sides(pass.features), grid::place(input.point));
    let slope: [f32; WIDTH] = part([outlook_slope; 2].as_flattened(), 0);
    let around = grid::around(pass.cells, place);
    let around_slopes = grid::around_mut(cell_slopes, place);
    add(
        &mut slopes.0[CENTRE.row(0)],
        &products(slope, &around[AROUND].0),
        1.0,
    );
    add(
        &mut around_slopes[AROUND].0,
        &products(slope, &pass.weights.row(CENTRE, 0)),
        1.0,
    );
    for (direction, steps) in LINES.iter().enumerate() {
        let line = line_sum(around, direction);
        let mut line_slope = products(slope, &part(&gate(tables, sides, input, direction), 0));
        unclip(&mut line_slope, &line);
        for &step in steps {
            add(&mut around_slopes[step].0, &line_slope, 1.0);
        }
        for (side, table) in sides.into_iter().enumerate() {
            let row = usize::from(input.shapes[side][direction]);
            let gate = &mut tables.gates[table][side].slopes[row].0;
            add(gate, &products(slope, &line), 1.0);
            add(&mut gate[WIDTH..], &outlook_slope, 1.0);
        }
    }
}

/// Turns logits into probabilities, and returns the greatest logit.
#[inline(always)]
fn softmax(logits: &mut [f32]) -> f32 {
    let top = logits.iter().fold(
        f32::MIN,
        |top, &logit| if logit > top { logit } else { top },
    );
    for logit in &mut *logits {
        *logit = (*logit - top).max(-30.0).exp();
    }
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
    top
}

/// The sum of both colours' gates on one line of a move.
#[inline(always)]
fn gate(tables: &Tables, sides: [usize; 2], input: &CellFeatures, direction: usize) -> [f32; GATE] {
    let mut gate = [0.0; GATE];
    for (side, table) in sides.into_iter().enumerate() {
        let row = usize::from(input.shapes[side][direction]);
        add(&mut gate, &tables.gates[table][side].sums[row].0, 1.0);
    }
    gate
}

#[inline(always)]
fn line_sum(around: &Surroundings<Row<WIDTH>>, direction: usize) -> [f32; WIDTH] {
    let mut sum = [0.0; WIDTH];
    for step in LINES[direction] {
        add(&mut sum, &around[step].0, 1.0);
    }
    clip(&mut sum);
    sum
}

/// The parameters for a move's offsets from the last two.
#[inline(always)]
fn recent(input: &CellFeatures) -> [usize; 2] {
    let parameter = |age: usize| RECENT.row(age).start + usize::from(input.offsets[age]);
    [parameter(0), parameter(1)]
}
