//! The lifecycle with no database and no waiting.

mod clocks;
mod random_play;
mod reviews;

use tengen_rules::{BySeat, Setup};
use uuid::Uuid;

use super::*;

const ADA: UserId = UserId(Uuid::from_u128(1));
const BOB: UserId = UserId(Uuid::from_u128(2));

fn terms(pairing: Pairing, time_control: Option<TimeControl>, undo: UndoRule) -> Terms {
    let timeouts = Timeouts {
        join: Millis(50_000),
        absence: Millis(50_000),
        scoring: Millis(20_000),
    };
    Terms {
        creator: ADA,
        pairing,
        time_control,
        undo,
        rated: false,
        public: false,
        timeouts,
        record_date: None,
        arrangement: Arrangement::default(),
        outside_engines: OutsideEngines::default(),
    }
}

fn create(terms: Terms, rules: Rules, players: [Player; 2], seed: u64) -> Change {
    let start = Start {
        rules,
        setup: Setup::default(),
        moves: Vec::new(),
    };
    Game::create(terms, start, BySeat(players), Timestamp(0), seed).unwrap()
}
