//! Renju's forbidden moves, after sections 3 and 9 of the RIF rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::line::{Direction, Run};
use crate::{Board, Color, Point};

/// Why Black may not play a point. A move that is several fouls is the first of them listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Foul::Overline => "an overline",
            Foul::DoubleFour => "a double four",
            Foul::DoubleThree => "a double three",
        })
    }
}

/// The foul that a black stone on the empty `point` would be. Leaves `board` as it was.
pub(super) fn foul_at(board: &mut Board, point: Point) -> Option<Foul> {
    if !is_crowded(board, point) || makes_five(board, point) {
        return None;
    }
    if lengths(board, point).any(|length| length > 5) {
        return Some(Foul::Overline);
    }
    with_black(board, point, |board| {
        let fours = Direction::ALL.map(|direction| fours(board, point, direction));
        if fours.iter().map(|&fours| fours.count()).sum::<u8>() > 1 {
            return Some(Foul::DoubleFour);
        }
        is_double_three(board, point).then_some(Foul::DoubleThree)
    })
}

/// Whether enough black stones are in reach for any foul: a quick test that most points fail.
fn is_crowded(board: &Board, point: Point) -> bool {
    let in_reach = Direction::ALL.map(|direction| {
        (-4..=4)
            .filter_map(|steps| direction.step(board, point, steps))
            .filter(|&near| board.get(near) == Some(Color::Black))
            .count()
    });
    in_reach.iter().map(|stones| stones / 2).sum::<usize>() > 1
}

fn with_black<T>(board: &mut Board, point: Point, look: impl FnOnce(&mut Board) -> T) -> T {
    board.set(point, Some(Color::Black));
    let seen = look(board);
    board.set(point, None);
    seen
}

fn black_run(board: &Board, point: Point, direction: Direction) -> Run {
    Run::through(board, point, Color::Black, direction)
}

fn lengths(board: &Board, point: Point) -> impl Iterator<Item = i8> {
    let directions = Direction::ALL.into_iter();
    directions.map(move |direction| black_run(board, point, direction).length())
}

fn makes_five(board: &Board, point: Point) -> bool {
    lengths(board, point).any(|length| length == 5)
}

/// The fours that one stone is part of along one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fours {
    None,
    One,
    Straight,
    Two,
}

impl Fours {
    fn count(self) -> u8 {
        match self {
            Fours::None => 0,
            Fours::One | Fours::Straight => 1,
            Fours::Two => 2,
        }
    }
}

fn fours(board: &Board, stone: Point, direction: Direction) -> Fours {
    let run = black_run(board, stone, direction);
    let completes =
        |&end: &Point| board.get(end).is_none() && black_run(board, end, direction).length() == 5;
    match run.ends(board).filter(completes).count() {
        0 => Fours::None,
        1 => Fours::One,
        _ if run.length() == 4 => Fours::Straight,
        _ => Fours::Two,
    }
}

/// The points that turn the line through `stone` into a straight four, be they fouls or not.
fn straight_four_points(board: &mut Board, stone: Point, direction: Direction) -> Vec<Point> {
    let ends = black_run(board, stone, direction).ends(board);
    ends.filter(|&end| {
        board.get(end).is_none()
            && with_black(board, end, |board| fours(board, stone, direction)) == Fours::Straight
    })
    .collect()
}

fn is_double_three(board: &mut Board, stone: Point) -> bool {
    let threes = Direction::ALL.map(|direction| straight_four_points(board, stone, direction));
    // Counting first spares the recursion wherever the answer cannot depend on it.
    if threes.iter().filter(|points| !points.is_empty()).count() < 2 {
        return false;
    }
    let mut is_playable = |point| !makes_five(board, point) && foul_at(board, point).is_none();
    let is_real = |points: &&Vec<Point>| points.iter().any(|&point| is_playable(point));
    threes.iter().filter(is_real).nth(1).is_some()
}
