//! Random commands from both seats, in every game and under every opening.

use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use rand::prelude::*;
use tengen_rules::gomoku::{self, Action};
use tengen_rules::lianliankan::Shape;
use tengen_rules::{Color, Move, Point, Seat, go};

use super::*;

const SIZE: u8 = 9;

const COMMANDS: [Right; 23] = {
    use Right::*;
    [
        Point,
        Pass,
        Pair,
        Shuffle,
        ChooseColor,
        AddStones,
        DeclareOffers,
        OfferFifths,
        KeepFifth,
        ProposeDead,
        AcceptDead,
        Resume,
        Undo,
        Resign,
        Abort,
        ClaimFoul,
        OfferDraw,
        OfferUndo,
        AnswerOffer,
        WithdrawOffer,
        Hint,
        Join,
        Decline,
    ]
};

fn point(dice: &mut StdRng) -> Point {
    let reach = dice.random_range(0..=SIZE / 2);
    Point::from([(); 2].map(|()| SIZE / 2 - reach + dice.random_range(0..=2 * reach)))
}

/// A command of the kind that `right` names, with details that are often but not always legal.
fn command(right: Right, game: &Game, seat: Seat, dice: &mut StdRng) -> Command {
    let (offered, count) = match game.position() {
        Position::Gomoku(game) => (
            game.offered().choose(dice).copied(),
            game.offers_due().unwrap_or(10),
        ),
        _ => (None, 1),
    };
    let pair = match game.position() {
        Position::Lianliankan(state) => state
            .board(seat)
            .and_then(|board| board.hint())
            .map(|hint| hint.pair),
        _ => None,
    };
    let stones = game
        .position()
        .stone_moves()
        .iter()
        .filter_map(|played| played.point());
    let dead = game
        .position()
        .scoring()
        .map(|scoring| scoring.dead.clone())
        .unwrap_or_default();
    let id = game.offers().choose(dice).map_or(0, |offer| offer.id);
    let act = match right {
        Right::Point => Act::Play(Move::Place(point(dice))),
        Right::Pass => Act::Play(Move::Pass),
        Right::Pair => Act::Match(pair.unwrap_or([point(dice), point(dice)].into())),
        Right::Shuffle => Act::Shuffle,
        Right::ChooseColor => Action::ChooseColor(*Color::BOTH.choose(dice).unwrap()).into(),
        Right::AddStones => Action::AddStones.into(),
        Right::DeclareOffers => Action::DeclareOffers(dice.random_range(0..4)).into(),
        Right::OfferFifths => Action::OfferFifths(
            (0..count)
                .map(|index| Point::new(index % 5, index / 5))
                .collect(),
        )
        .into(),
        Right::KeepFifth => Action::KeepFifth(offered.unwrap_or(point(dice))).into(),
        Right::ProposeDead => Act::ProposeDead(stones.choose(dice).into_iter().collect()),
        Right::AcceptDead => Act::AcceptDead(dead),
        Right::Resume => Act::Resume,
        Right::Undo | Right::OfferUndo => {
            return Command::Undo {
                expected_version: None,
            };
        }
        Right::Resign => return Command::Resign,
        Right::Abort => return Command::Abort,
        Right::ClaimFoul => return Command::ClaimFoul,
        Right::OfferDraw => {
            return Command::Offer {
                kind: OfferKind::Draw,
                expected_version: None,
            };
        }
        Right::AnswerOffer if dice.random() => {
            return Command::CloseOffer {
                id,
                outcome: OfferOutcome::Accepted,
            };
        }
        Right::AnswerOffer => {
            return Command::CloseOffer {
                id,
                outcome: OfferOutcome::Declined,
            };
        }
        Right::WithdrawOffer => {
            return Command::CloseOffer {
                id,
                outcome: OfferOutcome::Withdrawn,
            };
        }
        Right::Hint => return Command::TakeHint,
        Right::Join => return Command::Join,
        Right::Decline => return Command::Decline,
    };
    act.into()
}

fn new_game(rules: Rules, dice: &mut StdRng) -> Change {
    let (pairing, other) = [
        (Pairing::Challenge, Player::Challenged(BOB)),
        (
            Pairing::Engine,
            Player::Engine(EnginePlayer {
                level: 1,
                think: Millis(10),
            }),
        ),
        (Pairing::Solo, Player::Person(ADA)),
    ]
    .choose(dice)
    .cloned()
    .unwrap();
    let controls = [
        None,
        Some(TimeControl::Fischer {
            initial: Millis(20_000),
            increment: Millis(100),
        }),
        Some(TimeControl::Byoyomi {
            main: Millis(2000),
            period: Millis(3000),
            periods: 3,
        }),
        Some(TimeControl::PerMove {
            limit: Millis(8000),
        }),
    ];
    let undo = *[UndoRule::Any, UndoRule::LastMove, UndoRule::Off]
        .choose(dice)
        .unwrap();
    let mut players = [Player::Person(ADA), other];
    players.shuffle(dice);
    create(
        terms(pairing, *controls.choose(dice).unwrap(), undo),
        rules,
        players,
        dice.random(),
    )
}

/// What a random actor's random command does, if it is not refused.
fn attempt(game: &Game, now: Timestamp, dice: &mut StdRng) -> Option<Change> {
    if game
        .owed()
        .is_some_and(|owed| owed.work == Work::DeadStones)
        && dice.random()
    {
        return Some(
            game.decide(Actor::Service, Act::ProposeDead(Vec::new()).into(), now, 0)
                .unwrap(),
        );
    }
    let seat = *game.history().seats().choose(dice).unwrap();
    let (actor, seat) = match game.players()[seat].user() {
        Some(user) => (Actor::Person(user), game.seat_of(user).unwrap_or(seat)),
        None => (
            Actor::Engine {
                seat,
                spent: Millis(7),
            },
            seat,
        ),
    };
    let rights = game.rights(seat);
    let right = *rights
        .choose(dice)
        .filter(|_| dice.random_bool(0.8))
        .or(COMMANDS.choose(dice))
        .unwrap();
    let decided = game.decide(actor, command(right, game, seat, dice), now, dice.random());

    let is_plain = !matches!(
        right,
        Right::Point
            | Right::DeclareOffers
            | Right::OfferFifths
            | Right::ProposeDead
            | Right::ClaimFoul
    );
    let has_two_offers = game.offers().len() > 1;
    assert!(
        decided.is_ok() || !rights.contains(&right) || !is_plain || has_two_offers,
        "{right:?} is listed: {decided:?}"
    );
    // Most commands that would end the game are dropped, so that games get somewhere.
    decided
        .ok()
        .filter(|change| change.game.stage() != Stage::Finished || dice.random_bool(0.02))
}

fn check(rules: Rules, seed: u64) {
    let dice = &mut StdRng::seed_from_u64(seed);
    let Change {
        mut game,
        events: mut log,
    } = new_game(rules, dice);
    let mut now = Timestamp(0);
    for _ in 0..250 {
        now = now + Millis(dice.random_range(0..200));
        let outage = Millis(if dice.random_bool(0.01) { 150 } else { 0 });
        let Some(change) = game
            .catch_up(now, outage.into(), 0)
            .or_else(|| attempt(&game, now, dice))
        else {
            continue;
        };
        assert!(game.stage() != Stage::Finished, "a finished game changed");
        assert!(
            change.game.version() > game.version()
                || change.game.position().stone_moves() == game.position().stone_moves()
        );
        change.events.iter().for_each(|event| game.apply(event));
        assert_eq!(game, change.game);
        log.extend(change.events);

        if game.stage() == Stage::Active {
            let can_act = |seat| !game.rights(seat).is_empty();
            assert!(
                game.to_act().iter().any(can_act) || game.owed().is_some(),
                "nobody can act in {game:?}"
            );
            let waits_for_people =
                game.terms().pairing.is_between_people() && game.owed().is_none();
            assert!(
                game.deadline().is_some() || !waits_for_people,
                "it could wait for ever"
            );
        }
    }
    assert_eq!(Game::from_log(&log).unwrap(), game);
    let state = postcard::to_stdvec(&game).unwrap();
    let position = postcard::to_stdvec(game.position()).unwrap();
    let restored = || postcard::from_bytes::<Game>(&state).unwrap();
    assert_eq!(restored(), game);
    assert_eq!(
        restored().with_position(postcard::from_bytes(&position).unwrap()),
        game
    );
    assert_eq!(
        Event::standing_moves(&log).len() as u32,
        game.history().ply()
    );
    assert_eq!(
        game.history().at_ply(game.history().ply()).as_ref(),
        Some(game.position())
    );
    for Event { fact, .. } in log {
        assert_eq!(
            serde_json::from_value::<Fact>(serde_json::to_value(&fact).unwrap()).unwrap(),
            fact
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn events_fold_to_the_state_and_somebody_can_act_under_every_opening(seed in any::<u64>()) {
        for opening in gomoku::Opening::ALL {
            let fouls = [gomoku::FoulRule::Reject, gomoku::FoulRule::Lose, gomoku::FoulRule::Claim][seed as usize % 3];
            let variant = gomoku::Variant::ALL[seed as usize % 4];
            check(Rules::Gomoku(gomoku::Rules { variant, size: SIZE, fouls, opening }), seed);
        }
    }

    #[test]
    fn the_same_holds_in_go_and_lianliankan(seed in any::<u64>(), gravity in any::<bool>()) {
        check(Rules::Go(go::Rules::new(SIZE)), seed);
        let shape = Shape { width: 6, height: 4, kinds: 12, gravity, border_paths: false };
        let idle_limit = Some(Millis(15_000));
        check(Rules::Lianliankan(TileRules { shape, idle_limit, hint_limit: Some(2), shuffle_limit: Some(3) }), seed);
    }
}
