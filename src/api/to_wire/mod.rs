//! From our own types to the wire types.

mod account;
mod analysis;
mod app;
mod engine;
mod event;
mod game;
mod moves;
mod position;
mod rules;
mod tournament;

use tengen_rules::{Color, Move, Notation, Point, Seat};

pub use self::account::{
    app, audit_event, leaderboard_entry, player, record, session, user, users,
};
pub use self::analysis::{go_analysis, gomoku_analysis, review, solution};
pub use self::app::{
    app_event, app_summary, delivery, game_for_app, standing, webhook, webhook_with_secret,
    with_app_view,
};
pub use self::engine::engines;
pub use self::event::EventWriter;
pub use self::game::{game, games, invitation, result, summary, update};
pub use self::moves::{act, played_moves};
pub use self::position::{position, position_in, score};
pub use self::tournament::{Audience, table, tournament};
use super::pb;
use crate::lifecycle::{Seats, Timestamp};

fn time(Timestamp(millis): Timestamp) -> prost_types::Timestamp {
    prost_types::Timestamp {
        seconds: millis.div_euclid(1000),
        nanos: millis.rem_euclid(1000) as i32 * 1_000_000,
    }
}

fn color(color: impl Into<Option<Color>>) -> i32 {
    match color.into() {
        None => pb::Color::Unspecified,
        Some(Color::Black) => pb::Color::Black,
        Some(Color::White) => pb::Color::White,
    }
    .into()
}

/// Empty for no id.
fn id_text(id: Option<impl ToString>) -> String {
    id.map(|id| id.to_string()).unwrap_or_default()
}

/// 0 for no seat.
fn seat(seat: impl Into<Option<Seat>>) -> u32 {
    seat.into().map_or(0, |seat| seat.number().into())
}

fn seats(seats: Seats) -> Vec<u32> {
    seats.iter().map(seat).collect()
}

fn names(points: &[Point], notation: Notation) -> Vec<String> {
    points.iter().map(|&point| notation.name(point)).collect()
}

pub fn move_names(moves: &[Move], notation: Notation) -> Vec<String> {
    moves
        .iter()
        .map(|&played| notation.move_name(played))
        .collect()
}

/// Rounds to four places, since the later digits are only noise.
fn rounded(value: impl Into<f64>) -> f64 {
    (value.into() * 10_000.0).round() / 10_000.0
}
