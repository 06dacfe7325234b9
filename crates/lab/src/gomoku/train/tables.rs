//! Rows that are sums of parameters. They are summed once a batch, and so are their slopes.

use std::iter::repeat_n;
use std::ops::Range;

use tengen_engine::gomoku::network::weights::{self, GATE, NEAR, WIDTH};
use tengen_engine::gomoku::network::{Features, NEAR_COUNTS, Weights, rule_set};
use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::floats::add;

/// Aligned, so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const N: usize>(pub [f32; N]);

pub struct Table<const N: usize> {
    terms: Vec<Vec<Range<usize>>>,
    pub sums: Vec<Row<N>>,
    pub slopes: Vec<Row<N>>,
}

impl<const N: usize> Table<N> {
    /// Of the `N` columns of each term that begin at `column`.
    fn new(mut terms: Vec<Vec<Range<usize>>>, column: usize) -> Table<N> {
        terms
            .iter_mut()
            .flatten()
            .for_each(|term| term.start += column);
        let zeros = vec![Row([0.0; N]); terms.len()];
        Table {
            terms,
            sums: zeros.clone(),
            slopes: zeros,
        }
    }

    #[inline(always)]
    fn start(&mut self, weights: &Weights) {
        self.slopes.fill(Row([0.0; N]));
        for (sum, terms) in self.sums.iter_mut().zip(&self.terms) {
            sum.0 = weights.sum(terms);
        }
    }

    #[inline(always)]
    fn finish(&self, slopes: &mut Weights) {
        for (slope, terms) in self.slopes.iter().zip(&self.terms) {
            for term in terms {
                add(&mut slopes.0[term.start..][..N], &slope.0, 1.0);
            }
        }
    }
}

pub struct Tables {
    /// By rule set: the channels of its lines, and their gates for the side to move and the other.
    pub lines: Vec<Table<WIDTH>>,
    pub gates: Vec<[Table<GATE>; 2]>,
    pub near: Table<WIDTH>,
}

impl Tables {
    pub fn new() -> Tables {
        let sides = Variant::ALL.map(|variant| (variant, Color::Black));
        let mut sides = [&sides[..], &[(Variant::Renju, Color::White)]].concat();
        sides.sort_by_key(|&(variant, color)| rule_set(variant, color));
        let terms = sides
            .iter()
            .map(|&(variant, color)| weights::shape_terms(variant, color));
        let gates = |terms: Vec<_>| [WIDTH, WIDTH + GATE].map(|at| Table::new(terms.clone(), at));
        let near = |counts: usize| {
            let digits = [counts % 9, counts / 9 % 9, counts / 81].into_iter();
            let terms = |(set, count)| repeat_n(NEAR.row(set), count);
            digits.enumerate().flat_map(terms).collect()
        };
        Tables {
            lines: terms.clone().map(|terms| Table::new(terms, 0)).collect(),
            gates: terms.map(gates).collect(),
            near: Table::new((0..NEAR_COUNTS).map(near).collect(), 0),
        }
    }

    /// The indices in `lines` of the side to move and of the other.
    #[inline(always)]
    pub fn sides(features: &Features) -> [usize; 2] {
        [features.to_move, features.to_move.other()].map(|color| rule_set(features.variant, color))
    }

    #[inline(always)]
    pub fn start(&mut self, weights: &Weights) {
        self.near.start(weights);
        for table in &mut self.lines {
            table.start(weights);
        }
        for table in self.gates.as_flattened_mut() {
            table.start(weights);
        }
    }

    /// Adds each row's slope to those of its parameters.
    #[inline(always)]
    pub fn finish(&self, slopes: &mut Weights) {
        self.near.finish(slopes);
        for table in &self.lines {
            table.finish(slopes);
        }
        for table in self.gates.as_flattened() {
            table.finish(slopes);
        }
    }
}
