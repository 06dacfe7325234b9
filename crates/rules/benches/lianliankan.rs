//! Times path searches, deals, shuffles and hints on the largest Lianliankan board.

#[path = "../tests/lianliankan/brute_force.rs"]
mod brute_force;

use std::hint::black_box;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use tengen_rules::lianliankan::{Layout, Pair, Shape, Tiles};

const GAMES: u64 = 30;
/// One path search is shorter than the clock's own cost, so each is timed over this many calls.
const REPEATS: u32 = 20;

/// Microseconds per call.
#[derive(Default)]
struct Timings(Vec<f64>);

impl Timings {
    fn time<T>(&mut self, repeats: u32, mut call: impl FnMut() -> T) -> T {
        let start = Instant::now();
        for _ in 1..repeats {
            black_box(call());
        }
        let value = black_box(call());
        self.0
            .push(start.elapsed().as_secs_f64() * 1e6 / f64::from(repeats));
        value
    }

    fn print(mut self, what: &str) {
        self.0.sort_by(f64::total_cmp);
        let count = self.0.len();
        let (median, tail) = (self.0[count / 2], self.0[count * 99 / 100]);
        println!("  {what:<26}{median:>12.2}{tail:>12.2}{count:>10}");
    }
}

/// Every pair of equal tiles, in random order.
fn equal_pairs(tiles: &Tiles, random: &mut StdRng) -> Vec<Pair> {
    let standing: Vec<_> = tiles.standing().collect();
    let mut pairs = Vec::new();
    for (index, &(first, kind)) in standing.iter().enumerate() {
        let equals = standing[index + 1..].iter().filter(|tile| tile.1 == kind);
        pairs.extend(equals.map(|&(second, _)| Pair { first, second }));
    }
    pairs.shuffle(random);
    pairs
}

/// Plays random matches, so that most hints need the search, and measures along the way.
fn measure(shape: Shape) {
    let [mut path, mut plain, mut deal, mut shuffle, mut hint] = <[Timings; 5]>::default();
    let mut random = StdRng::seed_from_u64(0);
    let mut promises = 0;
    for seed in 0..10 * GAMES {
        deal.time(1, || Layout::deal(shape, seed));
    }
    for seed in 0..GAMES {
        let mut layout = Layout::deal(shape, seed);
        let mut tiles = Tiles::new(shape, layout.tiles.clone());
        while tiles.left() > 0 {
            let pairs = equal_pairs(&tiles, &mut random);
            let Some(&legal) = pairs.iter().find(|&&pair| tiles.path(pair).is_ok()) else {
                layout = tiles.shuffle(seed);
                tiles = Tiles::new(shape, layout.tiles.clone());
                continue;
            };
            if tiles.left().is_multiple_of(16) {
                for &pair in pairs.sample(&mut random, 4).chain([&legal]) {
                    path.time(REPEATS, || tiles.path(black_box(pair)).is_ok());
                    plain.time(REPEATS, || brute_force::best_cost(&tiles, black_box(pair)));
                }
                shuffle.time(1, || tiles.shuffle(seed));
                let hinted = hint.time(1, || tiles.hint(&layout));
                promises += usize::from(hinted.is_some_and(|hint| hint.keeps_clearable));
            }
            tiles.remove(legal);
        }
    }
    let promised = 100 * promises / hint.0.len();
    path.print("path search");
    plain.print("path, cell by cell");
    deal.print("deal");
    shuffle.print("shuffle");
    hint.print("hint");
    println!("  hints known to keep the board clearable: {promised}%\n");
}

fn main() {
    let (width, height) = (*Shape::WIDTHS.end(), *Shape::HEIGHTS.end());
    for (kinds, border_paths) in [(Shape::usual_kinds(width, height), true), (120, false)] {
        for gravity in [false, true] {
            println!(
                "{width}x{height}, {kinds} kinds, gravity {gravity}, border paths {border_paths}"
            );
            println!("{:>40}{:>12}{:>10}", "median µs", "p99 µs", "samples");
            measure(Shape {
                width,
                height,
                kinds,
                gravity,
                border_paths,
            });
        }
    }
}
