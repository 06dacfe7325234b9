//! Life and death on finished boards. In diagrams `X` and `O` are stones, and `x` and `o` dead ones.

use std::sync::atomic::AtomicBool;

use tengen_engine::go::{DeadChain, Engine};
use tengen_engine::{Level, Limits};
use tengen_rules::go::{Position, Rules, Scoring};
use tengen_rules::{Board, Color, Move, Point, Setup};

static RUNNING: AtomicBool = AtomicBool::new(false);

const LIMITS: Limits = Limits {
    time: None,
    nodes: Some(400),
    stop: &RUNNING,
    seed: 7,
};

/// The position and its dead stones. Odd symmetries also exchange the colours.
fn drawn(diagram: &str, scoring: Scoring, symmetry: usize) -> (Position, Vec<Point>) {
    let rows: Vec<&[u8]> = diagram.split_whitespace().map(str::as_bytes).collect();
    let size = rows.len() as u8;
    let with = |marks: &[u8]| -> Vec<Point> {
        let has_mark = |at: &Point| marks.contains(&rows[at.y as usize][at.x as usize]);
        let points = Board::empty(size).points().filter(has_mark);
        points.map(|at| at.images(size)[symmetry]).collect()
    };
    let setup = Setup {
        black: with([b"Xx", b"Oo"][symmetry % 2]),
        white: with([b"Oo", b"Xx"][symmetry % 2]),
        to_move: Color::Black,
    };
    let mut dead = with(b"xo");
    dead.sort_unstable();
    let rules = Rules {
        scoring,
        ..Rules::new(size)
    };
    (Position::new(rules, &setup).unwrap(), dead)
}

/// The dead stones are those of the diagram, and all of them are certain.
#[track_caller]
fn check(diagram: &str, scoring: Scoring) {
    for symmetry in 0..8 {
        let (position, dead) = drawn(diagram, scoring, symmetry);
        let chains = Engine::new().dead_chains(&position, LIMITS);
        let rows = position.board().rows();
        assert!(
            chains.iter().all(|chain| chain.is_certain),
            "{chains:?} {rows:#?}"
        );
        assert_eq!(DeadChain::all_stones(chains), dead, "{rows:#?}");
    }
}

/// On D6 White would give up its stones in a shape that kills an eye space.
const OPEN_SEKI: &str = "
    .OX.OX.
    .OX.OX.
    OOXXOXX
    .OOOXX.
    OO.OX..
    .OOOXXX
    O.OXX.X";

const SEKI_AROUND_THREE_STONES: &str = "
    .XXX.OX.
    OOOOOOX.
    ..XXXXX.
    XXX.....
    ........
    ..X..X..
    ........
    ........";

const BENT_FOUR: &str = "
    XX.oX....
    XoooX....
    .oXXX..X.
    ooX......
    .XX......
    XXXXXXXXX
    OOOOOOOOO
    .........
    .........";

#[test]
fn both_sides_of_a_seki_live() {
    let with_eyes = "
        .X.O.OX
        XXXOOOX
        OOOXXXX
        ..OX...
        O.OX.X.
        ..OX...
        ..OX...";
    for scoring in [Scoring::Area, Scoring::Territory] {
        for diagram in [OPEN_SEKI, SEKI_AROUND_THREE_STONES, with_eyes] {
            check(diagram, scoring);
        }
    }
}

#[test]
fn a_seki_lives_however_many_outside_liberties_it_has() {
    let loosely_enclosed = "
        O.XXX.O..
        OOOOOOO.X
        ........X
        .......XX
        XXXXXXXX.
        ...X....X
        XXXXXXXXX
        OOOOOOOOO
        .O.O.....";
    let even_race = "
        .X.O.X.O.
        .X.O.X.O.
        XX.OOX.OO
        .X.OOX.O.
        .X.OOX.O.
        XX.OOX.OO
        .XXXXOOO.
        ....XO...
        ....XO...";
    check(loosely_enclosed, Scoring::Area);
    check(even_race, Scoring::Area);
}

#[test]
fn the_engine_does_not_throw_its_own_side_of_a_seki_away() {
    for symmetry in 0..4 {
        let (mut position, _) = drawn(OPEN_SEKI, Scoring::Area, symmetry);
        while !position.moves().ends_with(&[Move::Pass; 2]) {
            let played = Engine::new().choose_move(&position, Level::STRONGEST, LIMITS);
            assert_eq!(position.play(played), Ok(Vec::new()));
        }
    }
}

#[test]
fn stones_in_a_killing_shape_live_and_the_group_around_them_dies() {
    let diagram = "
        .XX.oX.
        oXXooX.
        ooooXX.
        .XXXX..
        XX.....
        ...X.X.
        .......";
    check(diagram, Scoring::Area);
}

#[test]
fn one_eye_beats_none() {
    let diagram = "
        .X.oX..
        XXooX..
        OOXXX..
        .OOX.X.
        ..OX...
        O.OX...
        ..OX...";
    check(diagram, Scoring::Area);
}

#[test]
fn a_group_whose_eyes_only_look_false_lives_unconditionally() {
    let diagram = "
        .XXXXXX
        XOOOOOX
        XO.O.OX
        XOOOOOX
        XOOOOOX
        XOOOOOX
        XXXXXX.";
    check(diagram, Scoring::Area);
}

#[test]
fn a_bent_four_in_the_corner_is_dead() {
    check(BENT_FOUR, Scoring::Area);
    check(BENT_FOUR, Scoring::Territory);
}

#[test]
fn by_area_a_seki_is_a_ko_threat_that_saves_a_bent_four() {
    let diagram = "
        XX.oX.....
        XoooX.....
        .oXXX..X..
        ooX.......
        XXX..XXXXX
        ....XXOOOO
        .XXXXOOO.O
        ..XOOXO.OO
        .XXO.XOO.O
        ..XO.XO.OO";
    check(diagram, Scoring::Territory);
    check(&diagram.replace('o', "O"), Scoring::Area);
}

#[test]
fn a_stone_in_a_wide_territory_is_certain_only_where_its_capture_would_cost_points() {
    let diagram = "
        .X...XO..
        ...X.XO..
        .X...XO.O
        ..X..XO..
        X.oX.XOOO
        ..X..XO..
        .X...XO.O
        ...X.XO..
        .X...XO..";
    check(diagram, Scoring::Territory);
    let (position, dead) = drawn(diagram, Scoring::Area, 0);
    let chains = Engine::new().dead_chains(&position, LIMITS);
    assert_eq!((&chains[0].stones, chains[0].is_certain), (&dead, false));
}

#[test]
fn a_bent_four_is_captured_on_request_and_a_seki_is_left_alone() {
    for (diagram, captures) in [(BENT_FOUR, 7), (OPEN_SEKI, 0)] {
        let (mut position, _) = drawn(diagram, Scoring::Area, 0);
        let mut engine = Engine::new();
        while !position.moves().ends_with(&[Move::Pass; 2]) {
            let mut played = engine.choose_move(&position, Level::STRONGEST, LIMITS);
            if played == Move::Pass {
                played = engine
                    .capture(&position, |_| true, LIMITS)
                    .unwrap_or(played);
            }
            position.play(played).unwrap();
        }
        let rows = position.board().rows();
        assert!(position.captured_by(Color::Black) >= captures, "{rows:#?}");
        assert_eq!(
            position.captured_by(Color::White) == 0,
            captures == 0,
            "{rows:#?}"
        );
    }
}
