//! Balanced starting positions, found by scattering stones and asking the engine.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use tengen_engine::Limits;
use tengen_engine::gomoku::Engine;
use tengen_rules::gomoku::{Position, Rules};
use tengen_rules::{Move, Point};

use super::{BuildOptions, RulesOptions};

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 100)]
    count: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    balance: Balance,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    build: BuildOptions,
}

/// How even an opening must be.
#[derive(Clone, Copy, clap::Args)]
pub struct Balance {
    /// The size of the search that judges it.
    #[arg(long, default_value_t = 100_000)]
    pub nodes: u64,
    /// How far its win probability may be from a half.
    #[arg(long, default_value_t = 0.08)]
    pub tolerance: f32,
}

pub fn run(options: Options) -> Result<()> {
    let rules = options.rules.checked()?;
    let engine = Engine::from_build(options.build.load()?);
    for position in distinct(engine, rules, options.balance, options.seed).take(options.count) {
        println!("{}", written(&position));
    }
    Ok(())
}

/// Balanced openings without end, no two alike.
pub fn distinct(
    mut engine: Engine,
    rules: Rules,
    balance: Balance,
    seed: u64,
) -> impl Iterator<Item = Position> {
    // Self-play's seeds count up from zero, and must not come upon these.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut seen = HashSet::new();
    std::iter::repeat_with(move || balanced(&mut engine, rules, balance, &mut rng))
        .filter(move |position| seen.insert(position.board().clone()))
}

/// The moves with nothing between them, as in `h8i9j10`.
pub fn written(position: &Position) -> String {
    let notation = position.rules().notation();
    let moves = position.moves().iter();
    moves.map(|&played| notation.move_name(played)).collect()
}

/// Undoes [`written`].
pub fn parse(moves: &str, rules: Rules) -> Result<Position> {
    let mut position = Position::empty(rules);
    let mut rest = moves.trim();
    while let Some(start) = rest.chars().next().map(char::len_utf8) {
        let digits = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let name;
        (name, rest) = rest.split_at(start + digits);
        position.play(Move::Place(rules.notation().point(name)?))?;
    }
    Ok(position)
}

/// A file of positions, one a line.
pub fn read(path: &Path, rules: Rules) -> Result<Vec<Position>> {
    let text = fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
    let position = |line| parse(line, rules).with_context(|| format!("in {line}"));
    text.split_whitespace().map(position).collect()
}

pub fn balanced(
    engine: &mut Engine,
    rules: Rules,
    balance: Balance,
    rng: &mut impl Rng,
) -> Position {
    // Kept from try to try, or the kinds that are seldom even would be seldom played.
    let mut kind = rng.random_range(0..10);
    loop {
        // Under some rules a kind is never even.
        if rng.random_ratio(1, 100) {
            kind = rng.random_range(0..10);
        }
        let position = match kind {
            0..3 => scattered(rules, Patch::Inner, rng),
            3..5 => scattered(rules, Patch::ByTheEdge, rng),
            5 => scattered(rules, Patch::WholeBoard, rng),
            6..8 => scattered(rules, Patch::Crowded, rng),
            _ => from_the_centre(rules, rng),
        };
        // Cheap searches throw most candidates out.
        let sizes = [balance.nodes / 100, balance.nodes / 10, balance.nodes];
        let is_even = |(nodes, slack): (u64, f32)| {
            let analysis = engine.analyze(&position, 1, node_limit(nodes));
            analysis
                .candidates
                .first()
                .is_some_and(|best| (best.win_probability - 0.5).abs() <= balance.tolerance + slack)
        };
        if sizes.into_iter().zip([0.1, 0.05, 0.0]).all(is_even) {
            return position;
        }
    }
}

pub fn node_limit(nodes: u64) -> Limits<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    Limits {
        time: None,
        nodes: Some(nodes),
        stop: &NEVER,
        seed: 0,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Patch {
    /// Anywhere, but more often central.
    Inner,
    /// Along a side, or in a corner.
    ByTheEdge,
    WholeBoard,
    /// An inner patch with many stones, like a composed problem.
    Crowded,
}

/// One to twelve stones and more often few, unless the patch is crowded.
fn scattered(rules: Rules, patch: Patch, rng: &mut impl Rng) -> Position {
    let size = rules.size;
    let reach = match patch {
        Patch::WholeBoard => size,
        Patch::Crowded => rng.random_range(3..=4),
        _ => rng.random_range(2..=4),
    };
    let [xs, ys] = [1.0, 0.4].map(|chance_of_edge| {
        let middle = match patch == Patch::ByTheEdge && rng.random_bool(chance_of_edge) {
            true => 0,
            false => (rng.random_range(0..size) + rng.random_range(0..=size)) / 2,
        };
        middle.saturating_sub(reach)..size.min(middle + reach + 1)
    });
    let counts = match patch {
        Patch::Crowded => 10..=28,
        _ => 1..=rng.random_range(4..=12),
    };
    let points = (0..rng.random_range(counts))
        .map(|_| Point::new(rng.random_range(xs.clone()), rng.random_range(ys.clone())));
    with_stones(rules, points)
}

/// As the opening rules of Renju have it: each stone may lie one step further out than the last.
fn from_the_centre(rules: Rules, rng: &mut impl Rng) -> Position {
    let centre = rules.size / 2;
    let points = (0..rng.random_range(3..=7)).map(|number: u8| {
        let reach = number.min(3).min(centre - 1);
        let [x, y] = [(); 2].map(|()| rng.random_range(centre - reach..=centre + reach));
        Point::new(x, y)
    });
    with_stones(rules, points)
}

/// Leaves out the points that cannot be played.
fn with_stones(rules: Rules, points: impl Iterator<Item = Point>) -> Position {
    let mut position = Position::empty(rules);
    for played in points.map(Move::Place) {
        if position.check(played).is_ok() {
            position.put(played);
        }
    }
    position
}
