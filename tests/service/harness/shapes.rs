//! Making and reading the JSON of the API.

use super::{Value, json};

#[track_caller]
pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("not text: {value}"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("not a list: {value}"))
}

#[track_caller]
pub fn number(value: &Value) -> u64 {
    value
        .as_u64()
        .unwrap_or_else(|| panic!("not a number: {value}"))
}

/// One field of each item.
pub fn column(items: &[Value], field: &str) -> Value {
    items.iter().map(|item| item[field].clone()).collect()
}

/// `base` with the fields of `more`.
pub fn plus(mut base: Value, more: Value) -> Value {
    base.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    base
}

pub fn gomoku() -> Value {
    json!({"rules": {"gomoku": {}}})
}

pub fn against_engine(level: u8) -> Value {
    plus(gomoku(), json!({"opponent": {"engine": {"level": level}}}))
}

/// A game that is even after g9, so that its engine thinks for much of this time.
pub fn against_slow_engine(think_ms: u32) -> Value {
    let opponent = json!({"engine": {"level": 8, "think_ms": think_ms}});
    plus(
        gomoku(),
        json!({"opponent": opponent, "moves": ["h8", "h9", "m3", "k12"]}),
    )
}

pub fn solo(rules: Value) -> Value {
    json!({"rules": rules, "opponent": {"solo": {}}})
}

pub fn path_of(game: &Value) -> String {
    format!("/v1/games/{}", text(&game["id"]))
}

/// The position of a game, whichever of the three it is.
pub fn position(game: &Value) -> &Value {
    game["position"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap()
}

pub fn moves(game: &Value) -> Vec<&str> {
    list(&position(game)["moves"]).iter().map(text).collect()
}

/// The winning seat and the reason.
#[track_caller]
pub fn result(game: &Value) -> (u64, &str) {
    (
        number(&game["result"]["winner_seat"]),
        text(&game["result"]["reason"]),
    )
}

pub fn is_finished(game: &Value) -> bool {
    game["state"] == "FINISHED"
}

pub fn may(game: &Value, seat: usize, action: &str) -> bool {
    list(&game["seats"][seat - 1]["actions"]).contains(&json!(action))
}

/// The kind of each event.
pub fn kinds(events: &[Value]) -> Vec<&str> {
    let kinds = events.iter().flat_map(|event| event.as_object().unwrap());
    kinds
        .filter(|(_, value)| value.is_object())
        .map(|(name, _)| name.as_str())
        .collect()
}

/// The empty points of a Gomoku or Go board, as `x,y`.
pub fn empty_points(game: &Value) -> Vec<String> {
    let rows = list(&position(game)["board"]).iter().map(text).enumerate();
    rows.flat_map(|(y, row)| row.match_indices('.').map(move |(x, _)| format!("{x},{y}")))
        .collect()
}

#[track_caller]
pub fn assert_gapless(events: &[Value]) {
    assert_eq!(
        column(events, "seq"),
        json!((1..=events.len()).collect::<Vec<_>>())
    );
}
