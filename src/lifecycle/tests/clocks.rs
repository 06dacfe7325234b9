//! Clocks to the millisecond.

use tengen_rules::lianliankan::Shape;
use tengen_rules::{Move, Point, Seat, gomoku};

use super::*;

struct Timed(Game, TimeControl);

impl Timed {
    fn new(control: TimeControl) -> Timed {
        let rules = Rules::Gomoku(gomoku::Rules::new(gomoku::Variant::Freestyle, 15));
        let players = [Player::Person(ADA), Player::Person(ADA)];
        Timed(
            create(
                terms(Pairing::Solo, Some(control), UndoRule::Any),
                rules,
                players,
                0,
            )
            .game,
            control,
        )
    }

    fn obey(&mut self, command: Command, time: i64) -> Result<(), Refusal> {
        self.0 = self
            .0
            .decide(Actor::Person(ADA), command, Timestamp(time), 0)?
            .game;
        Ok(())
    }

    fn move_at(&mut self, time: i64) -> Result<(), Refusal> {
        self.obey(
            Act::Play(Move::Place(Point::new(self.0.history().ply() as u8, 0))).into(),
            time,
        )
    }

    /// The time and the periods that a seat's clock shows.
    fn shows(&self, seat: Seat, time: i64) -> (u32, u32) {
        let reading = self.1.read(self.0.clocks().unwrap()[seat], Timestamp(time));
        (reading.remaining.0, reading.periods)
    }
}

#[test]
fn a_fischer_clock_gains_its_increment_and_an_undo_takes_both_back() {
    let mut game = Timed::new(TimeControl::Fischer {
        initial: Millis(1000),
        increment: Millis(200),
    });
    game.move_at(300).unwrap();
    assert_eq!(
        (game.shows(Seat::One, 700), game.shows(Seat::Two, 700)),
        ((900, 0), (600, 0))
    );
    game.obey(
        Command::Undo {
            expected_version: None,
        },
        700,
    )
    .unwrap();
    assert_eq!(
        (game.shows(Seat::One, 700), game.shows(Seat::Two, 900)),
        ((1000, 0), (1000, 0))
    );
    assert_eq!(game.0.deadline(), Some(Timestamp(1700)));
}

#[test]
fn a_byoyomi_period_is_used_up_only_by_running_out() {
    let mut game = Timed::new(TimeControl::Byoyomi {
        main: Millis(1000),
        period: Millis(100),
        periods: 3,
    });
    assert_eq!(
        [999, 1000, 1030, 1130].map(|time| game.shows(Seat::One, time)),
        [(1, 3), (100, 3), (70, 3), (70, 2)]
    );
    game.move_at(1130).unwrap();
    game.move_at(1130).unwrap();
    assert_eq!(
        (game.shows(Seat::One, 1130), game.0.deadline()),
        ((100, 2), Some(Timestamp(1330)))
    );
}

#[test]
fn a_flag_falls_at_its_deadline_and_not_before() {
    let mut game = Timed::new(TimeControl::PerMove { limit: Millis(500) });
    game.move_at(499).unwrap();
    assert!(
        game.0
            .catch_up(Timestamp(998), Millis::ZERO.into(), 0)
            .is_none()
    );
    assert_eq!(game.move_at(999), Err(Refusal::GameOver));
    let result = game
        .0
        .catch_up(Timestamp(999), Millis::ZERO.into(), 0)
        .unwrap()
        .game
        .result()
        .unwrap();
    assert_eq!(
        (result.winner, result.ending),
        (Some(Seat::One), Ending::Timeout)
    );
}

#[test]
fn a_flag_loses_a_rated_game_only_once_both_seats_have_moved() {
    let control = TimeControl::PerMove { limit: Millis(500) };
    let terms = Terms {
        rated: true,
        ..terms(Pairing::Invite, Some(control), UndoRule::Off)
    };
    let rules = Rules::Gomoku(gomoku::Rules::new(gomoku::Variant::Freestyle, 15));
    let mut game = create(terms, rules, [ADA, BOB].map(Player::Person), 0).game;
    for (x, user, ending) in [(0, ADA, Ending::Aborted), (1, BOB, Ending::Timeout)] {
        let command = Act::Play(Move::Place(Point::new(x, 0))).into();
        game = game
            .decide(Actor::Person(user), command, Timestamp(0), 0)
            .unwrap()
            .game;
        let lapsed = game
            .catch_up(Timestamp(500), Millis::ZERO.into(), 0)
            .unwrap();
        assert_eq!(lapsed.game.result().unwrap().ending, ending);
    }
}

#[test]
fn an_outage_moves_the_deadline_by_its_length_and_no_more() {
    let game = Timed::new(TimeControl::PerMove { limit: Millis(500) }).0;
    assert_eq!(
        game.catch_up(Timestamp(5400), Millis(5000).into(), 0)
            .unwrap()
            .game
            .deadline(),
        Some(Timestamp(5500))
    );
    assert_eq!(
        game.catch_up(Timestamp(5500), Millis(5000).into(), 0)
            .unwrap()
            .game
            .stage(),
        Stage::Finished
    );
}

#[test]
fn an_outage_of_a_year_is_made_up_for_in_full() {
    let game = Timed::new(TimeControl::PerMove { limit: Millis(500) }).0;
    let year = std::time::Duration::from_hours(24 * 365);
    let end = year.as_millis() as i64;
    let change = game.catch_up(Timestamp(end), year, 0).unwrap();
    assert_eq!(change.game.deadline(), Some(Timestamp(end + 500)));
}

#[test]
fn an_undo_of_tiles_takes_the_bonus_back_and_gives_no_time() {
    let control = TimeControl::Fischer {
        initial: Millis(1000),
        increment: Millis(200),
    };
    let shape = Shape {
        width: 4,
        height: 2,
        kinds: 2,
        gravity: false,
        border_paths: true,
    };
    let rules = Rules::Lianliankan(TileRules {
        shape,
        idle_limit: None,
        hint_limit: None,
        shuffle_limit: None,
    });
    let terms = terms(Pairing::Solo, Some(control), UndoRule::Any);
    let mut game = Timed(
        create(terms, rules, [ADA, ADA].map(Player::Person), 0).game,
        control,
    );
    let Position::Lianliankan(state) = game.0.position() else {
        panic!("the game has no tiles");
    };
    let pair = state.board(Seat::One).unwrap().hint().unwrap().pair;
    for (act, time, deadline) in [(Act::Match(pair), 300, 1200), (Act::Shuffle, 600, 1000)] {
        game.obey(act.into(), time).unwrap();
        assert_eq!(game.0.deadline(), Some(Timestamp(deadline)));
        let expected_version = None;
        game.obey(Command::Undo { expected_version }, time + 100)
            .unwrap();
        assert_eq!(game.0.deadline(), Some(Timestamp(1000)));
    }
}
