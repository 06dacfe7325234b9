//! The Gomoku engine, through its public interface.

mod analysis;
mod gomocup;
mod play;
mod solver;

use std::sync::atomic::AtomicBool;

use tengen_engine::gomoku::Engine;
use tengen_engine::{Level, Limits};
use tengen_rules::gomoku::{Game, Position, Rules, Variant};
use tengen_rules::{Color, Move, Point, Setup};

fn nodes(nodes: u64) -> Limits<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    Limits {
        time: None,
        nodes: Some(nodes),
        stop: &NEVER,
        seed: 0,
    }
}

/// A position drawn from the top left corner of a board: `X` is Black, `O` is White, and `*`
/// marks empty points that the test cares about.
struct Diagram {
    position: Position,
    marked: Vec<Move>,
}

fn diagram(variant: Variant, size: u8, to_move: Color, rows: &str) -> Diagram {
    let points = |wanted| {
        let rows = (0..).zip(rows.split_whitespace());
        let marks = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (x, y, c)));
        marks.filter_map(move |(x, y, mark)| (mark == wanted).then_some(Point::new(x, y)))
    };
    let setup = Setup {
        black: points('X').collect(),
        white: points('O').collect(),
        to_move,
    };
    Diagram {
        position: Position::new(Rules::new(variant, size), &setup).unwrap(),
        marked: points('*').map(Move::Place).collect(),
    }
}

/// The positions of quick games between two middling levels, which are full of threats.
fn positions_from_play(variant: Variant, games: u64) -> Vec<Position> {
    let mut engine = Engine::new();
    let mut positions = Vec::new();
    for number in 0..games {
        let mut game = Game::new(Position::empty(Rules::new(variant, 11)));
        while game.position().outcome().is_none() && game.position().stone_count() < 50 {
            let seed = 100 * number + game.position().stone_count() as u64;
            positions.push(game.position().clone());
            game.apply(&engine.act(&game, level(2), Limits { seed, ..nodes(50) }));
        }
    }
    positions
}

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

/// The position after a line, every move of which must be legal and no foul.
#[track_caller]
fn after(position: &Position, line: &[Move]) -> Position {
    let mut position = position.clone();
    line.iter()
        .for_each(|&played| position.play(played).unwrap());
    position
}
