//! A request to create a game.

use tengen_engine::Level;
use tengen_rules::Seat;

use super::rules::time_control;
use super::{LONGEST_THOUGHT, USUAL_THOUGHT, choice, rules, small, start, think, user_id};
use crate::accounts::plain_text;
use crate::api::pb;
use crate::api::pb::create_game_request::FirstMover;
use crate::api::pb::game::{Undo, Visibility};
use crate::api::pb::opponent::Kind;
use crate::error::{Error, Result};
use crate::games::{NewGame, Opponent, Options};
use crate::lifecycle::{EnginePlayer, UndoRule};
use crate::store::Labels;

const USUAL_LEVEL: u8 = 3;
const MOST_LABELS: usize = 16;
const LONGEST_LABEL_KEY: usize = 64;
const LONGEST_LABEL_VALUE: usize = 256;

pub fn new_game(request: pb::CreateGameRequest) -> Result<NewGame> {
    let (rules, tile_clock) = rules(request.rules)?;
    let time_control = time_control(request.time_control)?;
    if time_control.is_some() && rules.tiles().is_some() {
        return Err(Error::invalid(
            "time_control",
            "Lianliankan takes `time_limit_ms` in its rules instead",
        ));
    }
    let opponent = opponent(request.opponent)?;
    let start = start(rules, request.setup, &request.moves)?;
    let own_seat = match choice("first_mover", request.first_mover)? {
        FirstMover::Unspecified | FirstMover::Me => Seat::One,
        FirstMover::Random if rand::random() => Seat::One,
        FirstMover::Opponent | FirstMover::Random => Seat::Two,
    };
    let options = Options {
        start,
        time_control: time_control.or(tile_clock),
        undo: match choice("undo", request.undo)? {
            Undo::Unspecified | Undo::Any => UndoRule::Any,
            Undo::LastMove => UndoRule::LastMove,
            Undo::Off => UndoRule::Off,
        },
        rated: request.rated,
        public: choice::<Visibility>("visibility", request.visibility)? == Visibility::Public,
        labels: labels(request.labels)?,
    };
    Ok(NewGame {
        options,
        opponent,
        own_seat,
    })
}

fn opponent(given: Option<pb::Opponent>) -> Result<Opponent> {
    match given.and_then(|given| given.kind) {
        Some(Kind::Engine(given)) => engine(given).map(Opponent::Engine),
        Some(Kind::User(challenge)) if challenge.user_id.is_empty() => Err(Error::invalid(
            "opponent.user.user_id",
            "give the id of the user to challenge",
        )),
        Some(Kind::User(challenge)) => user_id(&challenge.user_id).map(Opponent::User),
        Some(Kind::Invite(_)) => Ok(Opponent::Invite),
        Some(Kind::Anyone(_)) => Ok(Opponent::Anyone),
        Some(Kind::Solo(_)) => Ok(Opponent::Solo),
        None => Err(Error::invalid(
            "opponent",
            r#"give `engine`, `user`, `invite`, `anyone` or `solo`, as in {"engine": {"level": 3}}"#,
        )),
    }
}

fn engine(given: pb::Engine) -> Result<EnginePlayer> {
    let level = Level::new(given.level.map_or(USUAL_LEVEL, small));
    let level = level.ok_or_else(|| Error::invalid("opponent.engine.level", "give 1 to 8"))?;
    // A lower level stops at its amount of work; a tight time would let load weaken it.
    let usual = if level == Level::STRONGEST {
        USUAL_THOUGHT
    } else {
        LONGEST_THOUGHT
    };
    Ok(EnginePlayer {
        level: level.number(),
        think: think(given.think_ms)?.unwrap_or(usual),
    })
}

fn labels(labels: Labels) -> Result<Labels> {
    if labels.len() > MOST_LABELS {
        return Err(Error::too_large("labels", MOST_LABELS));
    }
    for (key, value) in &labels {
        if key.is_empty() || key.contains('=') {
            return Err(Error::invalid(
                "labels",
                "a key must not be empty, or hold `=`",
            ));
        }
        if plain_text("labels", key)?.len() > LONGEST_LABEL_KEY {
            return Err(Error::too_large("label_key_bytes", LONGEST_LABEL_KEY));
        }
        if plain_text("labels", value)?.len() > LONGEST_LABEL_VALUE {
            return Err(Error::too_large("label_value_bytes", LONGEST_LABEL_VALUE));
        }
    }
    Ok(labels)
}
