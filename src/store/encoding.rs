//! The stored forms of events and games, which are apart from the wire types.
//!
//! Events are JSON, to be read in `psql` and kept for good. A snapshot is compact and disposable:
//! any change to what [`Game`] or its position holds raises [`SNAPSHOT_VERSION`], and a game whose
//! snapshot has another version is folded again from its events.

use serde::{Deserialize, Serialize};
use tengen_rules::Seat;

use crate::error::{Error, Result};
use crate::lifecycle::{Clocks, Event, Fact, Game, Seats, Stage, Supplement, Timestamp};

pub const EVENT_ENCODING: i16 = 1;
pub const SNAPSHOT_VERSION: i16 = 1;

/// A game in play gets a new snapshot after this many events.
pub const SNAPSHOT_INTERVAL: u32 = 32;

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

/// A game and its position, so that reading it replays no move.
pub struct Snapshot {
    pub state: Vec<u8>,
    pub position: Vec<u8>,
}

pub fn snapshot(game: &Game) -> Result<Snapshot> {
    let state = match game.supplement() {
        supplement if supplement == Supplement::default() => postcard::to_stdvec(game),
        supplement => postcard::to_stdvec(&(game, supplement)),
    };
    Ok(Snapshot {
        state: state.map_err(Error::internal)?,
        position: postcard::to_stdvec(game.position()).map_err(Error::internal)?,
    })
}

/// `None` if the events must be folded instead.
pub fn from_snapshot(state: &[u8], position: &[u8]) -> Option<Game> {
    let (game, supplement) = match postcard::take_from_bytes::<Game>(state).ok()? {
        (game, []) => (game, Supplement::default()),
        (game, rest) => (game, postcard::from_bytes(rest).ok()?),
    };
    let game = game.with_position(postcard::from_bytes(position).ok()?);
    Some(game.with_supplement(supplement))
}

/// What 0.1.0 keeps in `games.snapshot`. Unlike [`snapshot`], its bytes can never change, so it
/// lacks the game's [`Supplement`].
pub fn inline_snapshot(game: &Game) -> Result<Vec<u8>> {
    postcard::to_stdvec(game).map_err(Error::internal)
}

pub fn from_inline_snapshot(bytes: &[u8]) -> Option<Game> {
    postcard::from_bytes(bytes).ok()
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
    use crate::store::JobKind;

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
            .map(|game| (game.stage(), game.history().ply()))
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

        use crate::lifecycle::*;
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
            names::<go::HandicapBonus>(),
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

    fn digest(encode: impl Fn(&Game) -> Vec<u8>) -> u32 {
        let bytes = logs().flat_map(|log| encode(&Game::from_log(&log).unwrap()));
        let digest = Sha256::digest(bytes.collect::<Vec<u8>>());
        u32::from_be_bytes(*digest.first_chunk().unwrap())
    }

    #[test]
    fn a_snapshot_changes_only_with_its_version() {
        let digest = digest(|game| {
            let Snapshot { state, position } = snapshot(game).unwrap();
            [state, position].concat()
        });
        assert_eq!(
            (SNAPSHOT_VERSION, JobKind::FillResults.name(), digest),
            (1, "fill_results_1", 2_381_568_423),
            "raise the version, rename the job, and pin all three again"
        );
    }

    #[test]
    fn the_inline_snapshot_is_as_the_first_release_wrote_it() {
        assert_eq!(digest(|game| inline_snapshot(game).unwrap()), 3_252_488_643);
    }
}
