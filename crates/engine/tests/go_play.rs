//! What the Go engine answers. In diagrams `X` and `O` are stones, and `x` and `o` dead ones.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_engine::go::{Choice, Engine};
use tengen_engine::{Level, Limits};
use tengen_rules::go::{Ko, Komi, Position, Rules, Scoring};
use tengen_rules::{Color, Move, Point, Setup};

static RUNNING: AtomicBool = AtomicBool::new(false);

fn nodes(count: u64) -> Limits<'static> {
    Limits {
        time: None,
        nodes: Some(count),
        stop: &RUNNING,
        seed: 7,
    }
}

fn levels() -> impl Iterator<Item = Level> + Clone {
    (1..).map_while(Level::new)
}

/// The position after `moves`, with Black first, and the diagram's dead stones.
fn drawn(diagram: &str, scoring: Scoring, moves: &str) -> (Position, Vec<Point>) {
    let rows: Vec<&[u8]> = diagram.split_whitespace().map(str::as_bytes).collect();
    let size = rows.len() as u8;
    let with = |marks: &[u8]| {
        let points = (0..size).flat_map(|x| (0..size).map(move |y| Point::new(x, y)));
        let has_mark = |at: &Point| marks.contains(&rows[at.y as usize][at.x as usize]);
        points.filter(has_mark).collect()
    };
    let rules = Rules {
        scoring,
        komi: Komi::from_points(0.5).unwrap(),
        ..Rules::new(size)
    };
    let setup = Setup {
        black: with(b"Xx"),
        white: with(b"Oo"),
        to_move: Color::Black,
    };
    let mut position = Position::new(rules, &setup).unwrap();
    for name in moves.split_whitespace() {
        position
            .play(rules.notation().parse_move(name).unwrap())
            .unwrap();
    }
    (position, with(b"xo"))
}

fn reply(diagram: &str, scoring: Scoring, moves: &str, level: Level) -> String {
    let (position, _) = drawn(diagram, scoring, moves);
    let played = Engine::new().choose_move(&position, level, nodes(300));
    position.rules().notation().move_name(played)
}

/// Black is a little ahead, and nothing is left to play for.
const SETTLED: &str = "
    .X.XO.O
    XXXXOOO
    .o.XO..
    ...XO.x
    XXXXOOO
    .X.XO.O
    XXXXOO.";

#[test]
fn every_level_passes_on_a_settled_board_whether_ahead_or_behind() {
    for scoring in [Scoring::Area, Scoring::Territory] {
        for level in levels() {
            for moves in ["", "pass"] {
                assert_eq!(reply(SETTLED, scoring, moves, level), "pass", "{level:?}");
            }
        }
    }
}

#[test]
fn a_pass_does_not_end_a_game_that_has_hardly_begun() {
    let empty = ".........\n".repeat(9);
    for level in levels() {
        assert_ne!(reply(&empty, Scoring::Area, "pass", level), "pass");
    }
}

#[test]
fn the_last_neutral_point_is_taken_by_area() {
    let diagram = "
        .X.XO.O
        XXXXOOO
        .X.XO.O
        XXX.OOO
        .X.XO.O
        XXXXOOO
        .X.XO.O";
    assert_eq!(reply(diagram, Scoring::Area, "", Level::STRONGEST), "D4");
}

#[test]
fn a_group_is_killed_or_saved_on_its_vital_point() {
    let diagram = "
        ...OX.X
        OOOOXXX
        XXXXX.X
        OOOOOXX
        ....OOO
        OOOOO.O
        .O.OOO.";
    for moves in ["", "pass"] {
        assert_eq!(reply(diagram, Scoring::Area, moves, Level::STRONGEST), "B7");
    }
}

#[test]
fn a_hopeless_game_is_resigned_but_a_hint_is_still_a_move() {
    let diagram = "
        .XO....
        XXO.O..
        .XO....
        XXO.O.O
        ..OO...
        .O..O.O
        O.O....";
    let (position, _) = drawn(diagram, Scoring::Area, "");
    let mut engine = Engine::new();
    let choice = engine.choose(&position, Level::STRONGEST, nodes(200));
    assert_eq!(choice, Choice::Resign);
    let hint = engine.choose_move(&position, Level::STRONGEST, nodes(200));
    assert_eq!(position.check(hint), Ok(()));
}

#[test]
fn white_opens_a_large_handicap_game_away_from_the_edge() {
    let rules = Rules {
        handicap: 9,
        ..Rules::new(19)
    };
    let position = Position::new(rules, &Setup::default()).unwrap();
    let choice = Engine::new().choose(&position, Level::STRONGEST, nodes(100));
    let is_inside = |Point { x, y }| (2..17).contains(&x) && (2..17).contains(&y);
    assert!(
        matches!(choice, Choice::Play(Move::Place(at)) if is_inside(at)),
        "{choice:?}"
    );
}

#[test]
fn white_plays_on_against_the_largest_handicaps_of_a_small_board() {
    for (size, handicap) in [(7, 4), (9, 6), (9, 7), (9, 8), (9, 9)] {
        for (seed, level) in (0..).zip(levels()) {
            let rules = Rules {
                handicap,
                scoring: [Scoring::Area, Scoring::Territory][seed as usize % 2],
                ..Rules::new(size)
            };
            let mut position = Position::new(rules, &Setup::default()).unwrap();
            for _ in 0..4 {
                let limits = Limits { seed, ..nodes(60) };
                let played = Engine::new().choose_move(&position, level, limits);
                assert!(
                    played != Move::Pass || position.to_move() == Color::Black,
                    "{rules:?} {level:?}"
                );
                position.play(played).unwrap();
            }
        }
    }
}

#[test]
fn the_weakest_level_opens_as_a_person_would_and_takes_a_large_capture() {
    let mut engine = Engine::new();
    let (mut on_the_edge, mut captures) = (0, 0);
    let atari = "
        .........
        ..XXXX...
        .XOOOOX..
        .XOOO.O..
        ..XXX.O..
        ......O..
        ..X...O..
        .........
        .........";
    let (atari, _) = drawn(atari, Scoring::Area, "");
    for seed in 0..20 {
        let limits = Limits { seed, ..nodes(100) };
        let mut position = Position::new(Rules::new(19), &Setup::default()).unwrap();
        for _ in 0..10 {
            let played = engine.choose_move(&position, Level::WEAKEST, limits);
            let Point { x, y } = played.point().unwrap();
            on_the_edge += usize::from(x % 18 == 0 || y % 18 == 0);
            position.play(played).unwrap();
        }
        let played = engine.choose_move(&atari, Level::WEAKEST, limits);
        captures += usize::from(played == Move::Place(Point::new(5, 3)));
    }
    assert!(on_the_edge <= 2, "{on_the_edge} of 200");
    assert!(captures >= 12, "{captures} of 20");
}

#[test]
fn a_long_race_is_given_to_the_side_that_wins_it() {
    // The two inner chains have five outside liberties each, so whoever moves first wins.
    let diagram = "
        .X.OX.O..
        .X.OX.O..
        .X.OX.O.O
        .X.OX.O..
        .X.OX.O..
        .XXXOOO..
        ...XO....
        .X.XO.O..
        ...XO....";
    for (moves, winner) in [("", 1.0), ("pass", -1.0)] {
        let (position, _) = drawn(diagram, Scoring::Area, moves);
        let analysis = Engine::new().analyze(&position, 1, nodes(1_500));
        let [white_chain, black_chain] = [3, 4].map(|top| winner * analysis.ownership[top]);
        assert!(white_chain > 0.3 && black_chain > 0.3, "{analysis:?}");
    }
}

#[test]
fn the_count_follows_the_komi_and_an_even_game_is_near_the_usual_one() {
    for size in [9, 13, 19] {
        let analysis = |komi| {
            let komi = Komi::from_points(komi).unwrap();
            let rules = Rules {
                komi,
                ..Rules::new(size)
            };
            let position = Position::new(rules, &Setup::default()).unwrap();
            Engine::new().analyze(&position, 1, nodes(30))
        };
        let (usual, huge) = (analysis(7.0), analysis(207.0));
        assert!(usual.score_lead.abs() < 3.0, "{size}: {}", usual.score_lead);
        assert!(
            (huge.score_lead + 200.0).abs() < 4.0,
            "{size}: {}",
            huge.score_lead
        );
        assert!(huge.candidates[0].win_probability < 0.01);
    }
}

#[test]
fn a_ko_that_only_superko_forbids_is_not_among_the_candidates() {
    let diagram = "
        .....
        .XO..
        XO.O.
        .XO..
        .....";
    let (position, _) = drawn(diagram, Scoring::Area, "C3 pass pass");
    assert_eq!(position.ko_points(), [Point::new(1, 2)]);
    for candidate in Engine::new().analyze(&position, 99, nodes(400)).candidates {
        let mut line = position.clone();
        assert_eq!(candidate.line[0], candidate.played);
        assert!(candidate.line.iter().all(|&next| line.play(next).is_ok()));
    }
}

#[test]
fn games_against_itself_are_legal_and_end_with_the_borders_closed() {
    let mut engine = Engine::new();
    for (seed, level) in (0..12).zip(levels().take(4).cycle()) {
        let rules = Rules {
            scoring: [Scoring::Area, Scoring::Territory][seed / 6],
            ko: [Ko::Positional, Ko::Situational, Ko::Simple][seed % 3],
            allow_suicide: seed % 2 == 0,
            ..Rules::new(5 + seed as u8 % 5)
        };
        let limits = Limits {
            seed: seed as u64,
            ..nodes(200)
        };
        let mut position = Position::new(rules, &Setup::default()).unwrap();
        while !position.moves().ends_with(&[Move::Pass; 2]) {
            let played = engine.choose_move(&position, level, limits);
            position.play(played).unwrap();
            assert!(position.moves().len() < 3 * usize::from(rules.size).pow(2));
        }
        let areas = position
            .areas(&engine.dead_stones(&position, limits))
            .unwrap();
        let neutral = areas.points().count() - areas.stones().count();
        assert!(neutral <= 4, "{:#?}", position.board().rows());
    }
}

#[test]
fn dead_stones_are_told_from_living_groups_and_from_seki() {
    let seki = "
        .X.O.OX
        XXXOOOX
        OOOXXXX
        .OOX.o.
        OOOXXXX
        x.OX.X.
        .OOXXXX";
    let one_eye = "
        .X.oX.X
        ooooXXX
        XXXXX.X
        OOOOOXX
        ....OOO
        OOOOO.O
        .O.OOO.";
    for diagram in [SETTLED, seki, one_eye] {
        let (position, dead) = drawn(diagram, Scoring::Area, "");
        assert_eq!(Engine::new().dead_stones(&position, nodes(200)), dead);
    }
}

#[test]
fn an_analysis_gives_the_count_and_the_owners_of_a_settled_board() {
    for scoring in [Scoring::Area, Scoring::Territory] {
        let (position, dead) = drawn(SETTLED, scoring, "pass");
        let count = position.score(&dead).unwrap();
        let analysis = Engine::new().analyze(&position, 3, nodes(200));
        let error = f64::from(analysis.score_lead) - (count.black - count.white);
        assert!(error.abs() < 1.0, "{error}");
        assert!(analysis.candidates[0].win_probability < 0.1);
        for (point, held) in count.owners.points().zip(analysis.ownership) {
            assert_eq!(held > 0.0, count.owners.get(point) == Some(Color::Black));
        }
    }
}

#[test]
fn a_search_spends_its_nodes_and_owes_nothing_to_the_one_before() {
    let [small, large] = [9, 13].map(|size| Position::new(Rules::new(size), &Setup::default()));
    let (small, mut engine) = (small.unwrap(), Engine::new());
    let first = engine.analyze(&small, 3, nodes(500));
    assert_eq!((first.nodes, first.candidates.len()), (500, 3));
    engine.analyze(&large.unwrap(), 1, nodes(200));
    assert_eq!(engine.analyze(&small, 3, nodes(500)), first);
}

#[test]
fn a_search_with_nothing_to_spend_still_answers() {
    let stopped = AtomicBool::new(true);
    let endless = nodes(u64::MAX);
    let time = Some(Duration::ZERO);
    let stop = &stopped;
    let (position, _) = drawn(&".....\n".repeat(5), Scoring::Area, "C3");
    for limits in [
        nodes(0),
        Limits { time, ..endless },
        Limits { stop, ..endless },
    ] {
        let analysis = Engine::new().analyze(&position, 0, limits);
        assert_eq!((analysis.nodes, analysis.candidates.len()), (1, 1));
        assert_eq!(position.check(analysis.candidates[0].played), Ok(()));
    }
}
