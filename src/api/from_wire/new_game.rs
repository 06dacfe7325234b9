//! A request to create a game, a person's or an app's.

use tengen_engine::Level;
use tengen_rules::Seat;

use super::moves::color;
use super::rules::time_control;
use super::{choice, rules, small, start, think, time, user_id};
use crate::accounts::{Person, plain_text};
use crate::api::pb;
use crate::api::pb::create_game_request::FirstMover;
use crate::api::pb::entrant;
use crate::api::pb::game::{Undo, Visibility};
use crate::api::pb::opponent::Kind;
use crate::error::{Error, Result};
use crate::games::{NewGame, Opponent, Options};
use crate::lifecycle::{Arrangement, History, Start, UndoRule, UserId};
use crate::search::WantedEngine;
use crate::store::Labels;

const MOST_LABELS: usize = 16;
const LONGEST_LABEL_KEY: usize = 64;
const LONGEST_LABEL_VALUE: usize = 256;

pub enum Creation {
    Game(NewGame),
    /// A search for an opponent, with its range of ratings.
    Seek(Options, Option<u32>),
}

/// Whom an app seats, or an organiser enters.
pub enum Entrant {
    Person(Person),
    User(UserId),
    Engine(WantedEngine),
}

pub fn new_game(mut request: pb::CreateGameRequest) -> Result<Creation> {
    let (given_opponent, first_mover, wanted_color) =
        (request.opponent.take(), request.first_mover, request.color);
    let mut options = options(request)?;
    let wish = (
        choice("first_mover", first_mover)?,
        color("color", wanted_color)?,
    );
    let kind = given_opponent.and_then(|given| given.kind);
    if let Some(Kind::Match(seek)) = kind {
        let dealt = |field| {
            Err(Error::invalid(
                field,
                "a match deals the seats, so leave it out",
            ))
        };
        return match wish {
            (_, Some(_)) => dealt("color"),
            (FirstMover::Me | FirstMover::Opponent, _) => dealt("first_mover"),
            _ => Ok(Creation::Seek(options, seek.rating_range)),
        };
    }
    options.arrangement.is_adaptive =
        matches!(&kind, Some(Kind::Engine(engine)) if engine.adaptive);
    let own_seat = match wish {
        (FirstMover::Unspecified, Some(color)) => seat_with(color, &options.start)?,
        (_, Some(_)) => {
            return Err(Error::invalid(
                "color",
                "give it or `first_mover`, not both",
            ));
        }
        (FirstMover::Unspecified | FirstMover::Me, _) => Seat::One,
        (FirstMover::Random, _) if rand::random() => Seat::One,
        (FirstMover::Opponent | FirstMover::Random, _) => Seat::Two,
    };
    Ok(Creation::Game(NewGame {
        options,
        opponent: opponent(kind)?,
        own_seat,
    }))
}

pub fn app_game(request: pb::CreateAppGameRequest) -> Result<(Options, [Entrant; 2])> {
    let mut options = options(pb::CreateGameRequest {
        rules: request.rules,
        time_control: request.time_control,
        undo: request.undo,
        rated: request.rated,
        visibility: request.visibility,
        labels: request.labels,
        setup: request.setup,
        moves: request.moves,
        ..Default::default()
    })?;
    let adapts = |player: &pb::Entrant| matches!(&player.kind, Some(entrant::Kind::Engine(engine)) if engine.adaptive);
    options.arrangement = Arrangement {
        start_time: request.start_time.map(time),
        is_binding: request.abortable == Some(false),
        is_adaptive: request.players.iter().any(adapts),
        ..Arrangement::default()
    };
    let Ok([first, second]) = <[_; 2]>::try_from(request.players) else {
        let cause = r#"give two, as in [{"external_id": "ada"}, {"engine": {"level": 3}}]"#;
        return Err(Error::invalid("players", cause));
    };
    Ok((
        options,
        [
            entrant("players[0]", first)?,
            entrant("players[1]", second)?,
        ],
    ))
}

pub(super) fn options(request: pb::CreateGameRequest) -> Result<Options> {
    let (rules, tile_clock) = rules(request.rules)?;
    let time_control = time_control(request.time_control)?;
    if time_control.is_some() && rules.tiles().is_some() {
        return Err(Error::invalid(
            "time_control",
            "Lianliankan takes `time_limit_ms` in its rules instead",
        ));
    }
    Ok(Options {
        start: start(rules, request.setup, &request.moves)?,
        time_control: time_control.or(tile_clock),
        undo: match choice("undo", request.undo)? {
            Undo::Unspecified | Undo::Any => UndoRule::Any,
            Undo::LastMove => UndoRule::LastMove,
            Undo::Off => UndoRule::Off,
        },
        rated: request.rated,
        public: choice::<Visibility>("visibility", request.visibility)? == Visibility::Public,
        labels: labels(request.labels)?,
        arrangement: Arrangement::default(),
    })
}

/// The seat that has `color` when the game starts.
fn seat_with(color: tengen_rules::Color, start: &Start) -> Result<Seat> {
    let seat = History::checked(start.clone(), false)?
        .position()
        .holder(color);
    let cause = "no seat has a colour when this game starts: give `first_mover` instead";
    seat.ok_or_else(|| Error::invalid("color", cause))
}

/// `field` is empty if the entrant's fields are the request's own.
pub(super) fn entrant(field: &str, given: pb::Entrant) -> Result<Entrant> {
    let part = |name| format!("{field}.{name}").trim_start_matches('.').to_owned();
    match given.kind {
        Some(entrant::Kind::ExternalId(id)) => {
            let fields = [&*part("external_id"), &*part("display_name")];
            Person::new(&id, &given.display_name, fields).map(Entrant::Person)
        }
        Some(_) if !given.display_name.is_empty() => Err(Error::invalid(
            &part("display_name"),
            "it goes only with `external_id`",
        )),
        Some(entrant::Kind::UserId(id)) => user_id(&id).map(Entrant::User),
        Some(entrant::Kind::Engine(given)) => engine(&part("engine"), given).map(Entrant::Engine),
        None => Err(Error::invalid(
            field,
            "give `external_id`, `user_id` or `engine`",
        )),
    }
}

fn opponent(given: Option<Kind>) -> Result<Opponent> {
    match given {
        Some(Kind::Engine(given)) => engine("opponent.engine", given).map(Opponent::Engine),
        Some(Kind::User(challenge)) if challenge.user_id.is_empty() => Err(Error::invalid(
            "opponent.user.user_id",
            "give the id of the user to challenge",
        )),
        Some(Kind::User(challenge)) => user_id(&challenge.user_id).map(Opponent::User),
        Some(Kind::Invite(_)) => Ok(Opponent::Invite),
        Some(Kind::Anyone(_)) => Ok(Opponent::Anyone),
        Some(Kind::Solo(_)) => Ok(Opponent::Solo),
        None | Some(Kind::Match(_)) => Err(Error::invalid(
            "opponent",
            r#"give `engine`, `user`, `invite`, `anyone`, `match` or `solo`, as in {"engine": {"level": 3}}"#,
        )),
    }
}

fn engine(field: &str, given: pb::Engine) -> Result<WantedEngine> {
    let out_of_range = || Error::invalid(&format!("{field}.level"), "give 1 to 8");
    let level = |number| {
        Level::new(small(number))
            .map(Level::number)
            .ok_or_else(out_of_range)
    };
    Ok(WantedEngine {
        name: given.name,
        field: field.to_owned(),
        is_adaptive: given.adaptive,
        level: given.level.map(level).transpose()?,
        think: think(given.think_ms)?,
    })
}

pub fn labels(labels: Labels) -> Result<Labels> {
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
