//! The stored forms of events and games, which are apart from the wire types.
//!
//! Events are JSON, to be read in `psql` and kept for good. A snapshot is compact and disposable:
//! any change to what [`Game`] holds raises [`SNAPSHOT_VERSION`], and a game whose snapshot has
//! another version is folded again from its events.

use serde::{Deserialize, Serialize};
use tengen_rules::Seat;

use crate::error::{Error, Result};
use crate::game::{Clocks, Event, Fact, Game, Seats, Stage, Timestamp};

pub const EVENT_ENCODING: i16 = 1;
pub const SNAPSHOT_VERSION: i16 = 1;

#[derive(Serialize, Deserialize)]
pub struct EventBody<F = Fact> {
    fact: F,
    to_act: Seats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clocks: Option<Clocks>,
}

impl EventBody {
    pub fn of(event: &Event) -> EventBody<&Fact> {
        EventBody {
            fact: &event.fact,
            to_act: event.to_act,
            clocks: event.clocks,
        }
    }

    pub fn into_event(self, seq: u32, time: Timestamp, seat: Option<Seat>) -> Event {
        let EventBody {
            fact,
            to_act,
            clocks,
        } = self;
        Event {
            seq,
            time,
            seat,
            fact,
            clocks,
            to_act,
        }
    }
}

pub fn snapshot(game: &Game) -> Result<Vec<u8>> {
    postcard::to_stdvec(game).map_err(Error::internal)
}

/// `None` if the events must be folded instead.
pub fn from_snapshot(version: i16, bytes: &[u8]) -> Option<Game> {
    (version == SNAPSHOT_VERSION).then(|| postcard::from_bytes(bytes).ok())?
}

pub fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Waiting => "waiting",
        Stage::Active => "active",
        Stage::Finished => "finished",
    }
}

pub fn stage_named(name: &str) -> Stage {
    match name {
        "waiting" => Stage::Waiting,
        "active" => Stage::Active,
        _ => Stage::Finished,
    }
}

pub fn seat_number(seat: Seat) -> i16 {
    seat.number().into()
}

pub fn numbered_seat(number: i16) -> Option<Seat> {
    Seat::try_from(u8::try_from(number).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use sha2::{Digest, Sha256};

    use super::*;

    /// Logs as they are stored, with every kind of event: a seat and a body on each line.
    const STORED: &str = include_str!("stored_events.txt");

    fn logs() -> impl Iterator<Item = Vec<Event>> {
        let event = |(line, seq): (&str, u32)| {
            let (seat, body) = line.split_once(' ').unwrap();
            let body: Value = body.parse().unwrap();
            let read = EventBody::deserialize(&body).unwrap();
            let event = read.into_event(
                seq,
                Timestamp(seq.into()),
                numbered_seat(seat.parse().unwrap()),
            );
            assert_eq!(serde_json::to_value(EventBody::of(&event)).unwrap(), body);
            event
        };
        STORED
            .split("\n\n")
            .map(move |log| log.lines().zip(1..).map(event).collect())
    }

    #[test]
    fn stored_events_keep_their_encoding_and_their_meaning() {
        let games = logs().map(|log| Game::from_log(&log).unwrap());
        let ends: Vec<_> = games
            .map(|game| (game.stage(), game.table().ply()))
            .collect();
        assert_eq!(
            ends,
            [(Stage::Finished, 3), (Stage::Active, 3), (Stage::Active, 2)]
        );
    }

    /// The names of an enum's variants, which serde lists when it meets another.
    fn names<T: serde::de::DeserializeOwned>() -> String {
        let refusal = T::deserialize(Value::from("?")).err().unwrap().to_string();
        let names: Vec<_> = refusal.split('`').skip(3).step_by(2).collect();
        names.join(" ")
    }

    #[test]
    fn stored_enums_keep_their_names() {
        use tengen_rules::{Color, go, gomoku};

        use crate::game::*;
        let all = [
            names::<Fact>(),
            names::<Rules>(),
            names::<TimeControl>(),
            names::<OfferKind>(),
            names::<OfferOutcome>(),
            names::<Ending>(),
            names::<Pairing>(),
            names::<UndoRule>(),
            names::<Player>(),
            names::<Color>(),
            names::<go::Scoring>(),
            names::<go::Ko>(),
            names::<gomoku::Action>(),
            names::<gomoku::Variant>(),
            names::<gomoku::FoulRule>(),
            names::<gomoku::Opening>(),
        ];
        assert_eq!(
            all.join("\n"),
            include_str!("stored_names.txt").trim_end(),
            "add names, and change none"
        );
    }

    #[test]
    fn a_snapshot_changes_only_with_its_version() {
        let snapshots = logs().flat_map(|log| snapshot(&Game::from_log(&log).unwrap()).unwrap());
        let digest = Sha256::digest(snapshots.collect::<Vec<u8>>());
        let digest = u32::from_be_bytes(*digest.first_chunk().unwrap());
        assert_eq!(
            (SNAPSHOT_VERSION, digest),
            (1, 3_252_488_643),
            "raise the version, and pin both again"
        );
    }
}
