//! Positions drawn as text: `X` and `O` are stones, and `x` and `o` are dead ones.

use tengen_rules::go::{Illegal, Position, Rules};
use tengen_rules::{Point, Setup};

pub fn marked(diagram: &str, marks: &str) -> Vec<Point> {
    let mut points = Vec::new();
    for (row, y) in diagram.split_whitespace().zip(0..) {
        let cells = row.chars().zip(0..);
        let cells = cells.filter(|&(mark, _)| marks.contains(mark));
        points.extend(cells.map(|(_, x)| Point::new(x, y)));
    }
    points
}

/// The diagram with Black to move, under the usual rules as `change` leaves them.
pub fn position(diagram: &str, change: impl FnOnce(&mut Rules)) -> Position {
    let mut rules = Rules::new(diagram.split_whitespace().count() as u8);
    change(&mut rules);
    let setup = Setup {
        black: marked(diagram, "Xx"),
        white: marked(diagram, "Oo"),
        ..Setup::default()
    };
    Position::new(rules, &setup).unwrap()
}

/// Plays the named moves, and gives the stones that the last one removed.
pub fn play(position: &mut Position, moves: &str) -> Result<String, Illegal> {
    let notation = position.rules().notation();
    let mut removed = Vec::new();
    for name in moves.split_whitespace() {
        removed = position.play(notation.parse_move(name).unwrap())?;
    }
    Ok(names(position, &removed))
}

pub fn names(position: &Position, points: &[Point]) -> String {
    let notation = position.rules().notation();
    let names: Vec<String> = points.iter().map(|&point| notation.name(point)).collect();
    names.join(" ")
}
