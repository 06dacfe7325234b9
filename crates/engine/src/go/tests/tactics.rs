//! Ladders, eye shapes and replies, on diagrams. Black is to move, and `@` is White's last stone.

use tengen_rules::{Color, Notation, Point};

use crate::go::board::Board;
use crate::go::ladder;
use crate::go::nakade::{SelfAtari, self_atari};
use crate::go::replies::{Reason, Replies};
use crate::go::snapshot::Snapshot;
use crate::go::vertex::{Vertex, point, vertex};

pub fn board(diagram: &str) -> Board {
    let rows: Vec<&str> = diagram.split_whitespace().collect();
    let mut stones = tengen_rules::Board::empty(rows.len() as u8);
    let mut last = None;
    for at @ Point { x, y } in stones.points() {
        let mark = rows[usize::from(y)].as_bytes()[usize::from(x)];
        let color = if mark == b'X' {
            Color::Black
        } else {
            Color::White
        };
        stones.set(at, (mark != b'.').then_some(color));
        last = last.or((mark == b'@').then_some(at));
    }
    Board::new(&Snapshot {
        stones,
        to_move: Color::Black,
        ko: None,
        recent: [last, None],
    })
}

pub fn at(board: &Board, name: &str) -> Vertex {
    vertex(Notation::go(board.size).point(name).unwrap())
}

/// The points that answer the last move for this reason.
fn replies(diagram: &str, reason: Reason) -> Vec<String> {
    let (board, mut replies) = (board(diagram), Replies::none());
    replies.find(&board);
    let has_reason = |&at: &Vertex| {
        replies
            .reasons(at)
            .indices()
            .any(|on| on == reason as usize)
    };
    let points = board.empty_points().filter(has_reason).map(point);
    points.map(|at| Notation::go(board.size).name(at)).collect()
}

/// A ladder from C7 runs down to the right, through `?`.
pub const LADDER: &str = "
    .........
    ..X......
    .X@......
    .X.......
    .........
    .........
    ......?..
    .........
    .........";

#[test]
fn a_ladder_works_from_one_side_only() {
    let open = LADDER.replace('?', ".");
    assert_eq!(replies(&open, Reason::StartLadder), ["D7"]);
    assert_eq!(replies(&open, Reason::IdleAtari), ["C6"]);
}

#[test]
fn a_stone_in_its_path_breaks_a_ladder_and_a_hunter_there_does_not() {
    for (stone, works) in [("O", false), ("X", true)] {
        let board = board(&LADDER.replace('?', stone));
        assert_eq!(ladder::is_threatened(&board, at(&board, "C7")), works);
    }
}

#[test]
fn running_is_a_rescue_only_with_a_ladder_breaker() {
    let chased = "
        .........
        ..O......
        .OX@.....
        .O.......
        .........
        .........
        ......?..
        .........
        .........";
    assert_eq!(
        replies(&chased.replace('?', "."), Reason::RunIntoLadder),
        ["C6"]
    );
    assert_eq!(
        replies(&chased.replace('?', "X"), Reason::RescueByRunning),
        ["C6"]
    );
}

#[test]
fn prey_that_can_capture_a_hunter_is_not_caught() {
    let board = board(
        "XOX..
         .OX..
         .....
         XXX..
         .....",
    );
    assert_eq!(board.liberty_count(at(&board, "B5")), 2);
    assert!(!ladder::is_threatened(&board, at(&board, "B5")));
}

#[test]
fn a_chain_in_atari_is_rescued_by_capturing_its_neighbour() {
    let diagram = "
        .....
        .XO..
        .OX@.
        .X...
        .....";
    assert_eq!(replies(diagram, Reason::RescueByCapture), ["A3"]);
}

#[test]
fn the_vital_point_of_a_killable_eye_space_is_found() {
    let vital = |top: &str, second: &str| {
        let diagram = format!("{top} {second} OOOOOO XXXXXX ...... ......");
        replies(&diagram, Reason::VitalPoint)
    };
    assert_eq!(vital("...@OO", "OOOOOO"), ["B6"], "three in a row");
    assert_eq!(vital("...@OO", "..OOOO"), ["B6"], "the bulky five");
    assert_eq!(vital("....@O", "OOOOOO"), [""; 0], "four in a row live");
    assert_eq!(
        vital("...@OO", "...OOO"),
        [""; 0],
        "a rectangle has no centre"
    );
}

#[test]
fn one_side_of_a_seki_is_no_sacrifice_whatever_its_shape() {
    let board = board(
        "XO.XO.
         XO.XO.
         XOOXO.
         XXXOO.
         ..XO..
         ..XO..",
    );
    assert_eq!(
        self_atari(&board, at(&board, "C5")),
        Some(SelfAtari::Blunder)
    );
}

#[test]
fn stones_are_given_up_only_in_a_shape_that_kills() {
    let verdict = |top: &str, name| {
        let board = board(&format!("{top} OOOOOO XXXXXX ...... ...... ......"));
        self_atari(&board, at(&board, name))
    };
    assert_eq!(verdict(".XX.OO", "A6"), Some(SelfAtari::Sacrifice));
    assert_eq!(verdict(".XXX.O", "A6"), Some(SelfAtari::Blunder));
    assert_eq!(verdict("..OOOO", "A6"), Some(SelfAtari::Slight));
    assert_eq!(verdict("...OOO", "B6"), None);
}
