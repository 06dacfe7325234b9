//! From the wire types to our own, refusing what is wrong with the field's name.

mod filters;
mod moves;
mod new_game;
mod rules;
mod tournament;

use uuid::Uuid;

pub use self::filters::{game_filter, label_filter, stage, terms_filter};
pub use self::moves::{act, points, start};
pub use self::new_game::{Creation, Entrant, app_game, labels, new_game};
pub use self::rules::{rules, variant};
pub use self::tournament::{joiner, new_tournament, round_filter, tournament_filter};
use super::pb;
use crate::accounts::plain_text;
use crate::caller::Role;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{
    Game, GameId, Millis, OfferKind, Position, RealmId, Timestamp, TournamentId, UserId,
};
use crate::search::LONGEST_THOUGHT;
use crate::store::Cursor;

/// Ids are opaque, so one that is malformed is simply nobody's.
fn id(text: &str, what: &str) -> Result<Uuid> {
    Uuid::try_parse(text.trim()).map_err(|_| Error::not_found(what))
}

pub fn game_id(text: &str) -> Result<GameId> {
    id(text, "game").map(GameId)
}

pub fn user_id(text: &str) -> Result<UserId> {
    id(text, "user").map(UserId)
}

pub fn tournament_id(text: &str) -> Result<TournamentId> {
    id(text, "tournament").map(TournamentId)
}

pub fn app_id(text: &str) -> Result<RealmId> {
    id(text, "app").map(RealmId)
}

pub fn webhook_id(text: &str) -> Result<Uuid> {
    id(text, "webhook")
}

/// `None` if none is given.
pub fn cursor(text: &str) -> Result<Option<Cursor>> {
    let unreadable = |()| {
        Error::invalid(
            "after",
            "send a `next_cursor` or an event's `id`, unchanged",
        )
    };
    let given = Some(text.trim()).filter(|text| !text.is_empty());
    given
        .map(|text| text.parse().map_err(unreadable))
        .transpose()
}

/// Rounded up to the whole milliseconds in which times are stored.
fn time(time: prost_types::Timestamp) -> Timestamp {
    let millis = (i64::from(time.nanos) + 999_999) / 1_000_000;
    Timestamp(time.seconds.clamp(0, 253_402_300_799) * 1000 + millis)
}

pub fn invite_code(text: &str) -> String {
    text.trim().to_ascii_lowercase()
}

/// An enum's value. Protobuf lets any number through.
pub fn choice<E: TryFrom<i32>>(field: &str, number: i32) -> Result<E> {
    E::try_from(number)
        .map_err(|_| Error::invalid(field, format!("{number} is none of its values")))
}

/// A number that the rules keep in a byte. One too large stays too large, for them to refuse.
pub fn small(number: u32) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}

/// A number from 1 to the limit of the same name as its field.
pub fn count(field: &'static str, given: Option<u32>, most: u32) -> Result<Option<u32>> {
    match given {
        Some(0) => Err(Error::invalid(
            field,
            "it must be at least 1, or be left out",
        )),
        Some(given) if given > most => Err(Error::too_large(field, most)),
        _ => Ok(given),
    }
}

pub fn think(think_ms: Option<u32>) -> Result<Option<Millis>> {
    Ok(count("think_ms", think_ms, LONGEST_THOUGHT.0)?.map(Millis))
}

pub fn ply(game: &Game, ply: u32) -> Result<Position> {
    let beyond = || {
        Error::new(
            Reason::NotFound,
            format!("this game's plies run from 0 to {}", game.history().ply()),
        )
    };
    game.history().at_ply(ply).ok_or_else(beyond)
}

pub fn role(number: i32) -> Result<Option<Role>> {
    match choice("role", number)? {
        pb::user::Role::Unspecified => Ok(None),
        pb::user::Role::User => Ok(Some(Role::User)),
        pb::user::Role::Admin => Ok(Some(Role::Admin)),
        pb::user::Role::Guest => Err(Error::invalid("role", "give USER or ADMIN")),
    }
}

pub fn offer_kind(number: i32) -> Result<OfferKind> {
    match choice("kind", number)? {
        pb::offer::Kind::Draw => Ok(OfferKind::Draw),
        pb::offer::Kind::Undo => Ok(OfferKind::Undo),
        pb::offer::Kind::Unspecified => Err(Error::invalid("kind", "give DRAW or UNDO")),
    }
}

pub fn pool(text: &str) -> Result<String> {
    let pool = plain_text("pool", text)?.to_ascii_lowercase();
    let is_size = |size: &str| size.parse::<u8>().is_ok();
    match pool.split(['-', 'x']).collect::<Vec<_>>()[..] {
        ["gomoku", "freestyle" | "standard" | "renju" | "caro", size]
        | ["go", "area" | "territory", size]
            if is_size(size) =>
        {
            Ok(pool)
        }
        ["lianliankan", "still" | "gravity", width, height]
            if is_size(width) && is_size(height) =>
        {
            Ok(pool)
        }
        _ => Err(Error::new(
            Reason::NotFound,
            "there is no such pool: they are named like gomoku-renju-15, go-area-19 and lianliankan-still-14x8",
        )),
    }
}
