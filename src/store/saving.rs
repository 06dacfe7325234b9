//! Writing games' rows together with their new events, in one statement.

use chrono::{DateTime, Utc};
use sqlx::Postgres;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::types::Json;
use uuid::Uuid;

use super::encoding::{self, EVENT_ENCODING, EventBody, SNAPSHOT_VERSION, seat_number};
use super::{Db, Labels, Link, RequestKey, Store, StoredGame, is_of_class, to_sql_time, violates};
use crate::error::{Error, Result};
use crate::game::{Event, Pairing, Stage};

/// A game's new row, the events that led to it, and the key of the request that asked for them.
pub struct Save {
    id: Uuid,
    earlier_seq: i32,
    seq: i32,
    state: &'static str,
    in_lobby: bool,
    opponent: Option<Uuid>,
    to_act: String,
    seat_users: String,
    time: DateTime<Utc>,
    deadline: Option<DateTime<Utc>>,
    wake: Option<DateTime<Utc>>,
    lease: Option<DateTime<Utc>>,
    work_cause: Option<i32>,
    snapshot: Vec<u8>,
    reply_to: Option<i32>,
    key: Option<RequestKey>,
    /// Each event's seat and body.
    events: Vec<(Option<i16>, String)>,
}

/// A game that is not stored yet, encoded.
pub struct NewRow {
    save: Save,
    realm: Uuid,
    creator: Uuid,
    invite_code: Option<String>,
    labels: Labels,
}

/// The CTE `s`, a row for each [`Save`]. Takes the parameters of [`bind_saves`].
///
/// The inner `SELECT` hides the number of saves from the planner, which then keeps one plan.
macro_rules! saves {
    () => {
        "s AS (
             SELECT * FROM unnest(
                 (SELECT $1::uuid[]), $2::integer[], $3::integer[], $4::text[], $5::boolean[],
                 $6::uuid[], $7::text[], $8::text[], $9::timestamptz[], $10::timestamptz[],
                 $11::timestamptz[], $12::timestamptz[], $13::integer[], $14::bytea[], $15::integer[],
                 $16::uuid[], $17::bytea[], $18::bytea[])
             WITH ORDINALITY AS s (
                 id, earlier_seq, seq, state, in_lobby, opponent_id, to_act, seat_users, time,
                 deadline, wake, lease, work_cause, snapshot, reply_to, user_id, request_id,
                 fingerprint, place))"
    };
}

/// Appends the events of the saves in the CTE `written`.
macro_rules! append_events {
    () => {
        "INSERT INTO events (game_id, time, seq, reply_to, seat, encoding, body)
         SELECT w.id, w.time, e.seq, w.reply_to, e.seat, $23, e.body::jsonb
         FROM written w JOIN unnest((SELECT $19::bigint[]), $20::integer[], $21::smallint[], $22::text[])
             AS e (place, seq, seat, body) USING (place)"
    };
}

impl Save {
    /// `events` are already folded into `stored`.
    pub fn new(
        stored: &StoredGame,
        events: &[Event],
        reply_to: Option<u32>,
        key: Option<&RequestKey>,
    ) -> Result<Save> {
        let game = &stored.game;
        let seat_users = stored.summary().seat_users.into_iter();
        let encode = |event: &Event| {
            let body = serde_json::to_string(&EventBody::of(event)).map_err(Error::internal)?;
            Ok((event.seat.map(seat_number), body))
        };
        Ok(Save {
            id: stored.id.0,
            earlier_seq: game.seq() as i32 - events.len() as i32,
            seq: game.seq() as i32,
            state: encoding::stage_name(game.stage()),
            in_lobby: game.stage() == Stage::Waiting && game.terms().pairing == Pairing::Lobby,
            opponent: game.opponent().map(|user| user.0),
            to_act: array_text(game.to_act().iter().map(|seat| Some(seat_number(seat)))),
            seat_users: array_text(seat_users.map(|user| Some(user?.0))),
            time: to_sql_time(game.update_time()),
            deadline: game.deadline().map(to_sql_time),
            wake: stored.wake_time().map(to_sql_time),
            lease: stored.lease.map(to_sql_time),
            work_cause: stored.work_cause.map(|seq| seq as i32),
            snapshot: encoding::snapshot(game)?,
            reply_to: reply_to.map(|seq| seq as i32),
            key: key.cloned(),
            events: events.iter().map(encode).collect::<Result<_>>()?,
        })
    }
}

impl NewRow {
    pub fn new(stored: &StoredGame, events: &[Event]) -> Result<NewRow> {
        Ok(NewRow {
            save: Save::new(stored, events, None, None)?,
            realm: stored.realm.0,
            creator: stored.game.terms().creator.0,
            invite_code: stored.invite_code.clone(),
            labels: stored.labels.clone(),
        })
    }
}

impl Store {
    /// Commits `save` together with those of other calls.
    ///
    /// False, with nothing written, if another writer came first or holds the row, or if the
    /// database refused any save of the batch. [`Db::save_game`] then settles the matter.
    pub async fn save_game(&self, save: Save) -> Result<bool> {
        // Bad data, broken constraints, deadlocks and locks: the statement has surely been rolled back.
        const REFUSALS: [&str; 4] = ["22", "23", "40", "55P03"];
        match self.saves.ask(save).await {
            Ok(is_written) => Ok(is_written),
            Err(failure) if is_of_class(&failure, &REFUSALS) => Ok(false),
            Err(failure) => Err(failure.as_ref().into()),
        }
    }
}

impl Db {
    pub async fn insert_game(&mut self, new: NewRow) -> Result<()> {
        let query = sqlx::query(concat!(
            "WITH ",
            saves!(),
            ", created AS (
                 INSERT INTO games (
                     id, seq, state, in_lobby, opponent_id, to_act, seat_users, create_time,
                     update_time, finish_time, deadline_time, wake_time, lease_expire_time, work_cause,
                     snapshot_version, snapshot, realm_id, creator_id, invite_code, labels)
                 SELECT id, seq, state, in_lobby, opponent_id, to_act::smallint[], seat_users::uuid[],
                     time, time, CASE WHEN state = 'finished' THEN time END, deadline, wake, lease,
                     work_cause, $24, snapshot, $25, $26, $27, $28
                 FROM s RETURNING id),
             written AS (SELECT * FROM created JOIN s USING (id)) ",
            append_events!()
        ));
        bind_saves(query, &[new.save])
            .bind(new.realm)
            .bind(new.creator)
            .bind(new.invite_code)
            .bind(Json(new.labels))
            .execute(self.conn())
            .await?;
        Ok(())
    }

    /// Writes a game that this transaction has locked.
    ///
    /// False if another request has used the key, and the transaction must then be dropped.
    pub async fn save_game(&mut self, save: Save) -> Result<bool> {
        match write(self.conn(), &[save], Locks::Wait).await {
            Ok(written) => Ok(written == [true]),
            Err(error) if violates(&error, "requests_pkey") => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}

/// What a write does about a lock on anything but its games, such as a key that another
/// transaction is inserting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Locks {
    Wait,
    /// Fails after a moment, so that one call never holds up the others of its batch.
    Fail,
}

/// Writes each save whose game is still at its `earlier_seq`, and says which those were. Of two
/// saves of one game, one is written.
pub(super) async fn write(
    connection: &mut Link,
    saves: &[Save],
    locks: Locks,
) -> Result<Vec<bool>, sqlx::Error> {
    // Locked rows are skipped, so that one game never holds up the others of its batch.
    // The wake time only ever moves closer here, so that most moves leave its index alone.
    let query = sqlx::query(concat!(
        "WITH ",
        saves!(),
        ", written AS (
             UPDATE games g SET
                 seq = s.seq, state = s.state, in_lobby = s.in_lobby, opponent_id = s.opponent_id,
                 to_act = s.to_act::smallint[], seat_users = s.seat_users::uuid[],
                 update_time = s.time, deadline_time = s.deadline, lease_expire_time = s.lease,
                 work_cause = s.work_cause, work_failures = 0,
                 snapshot_version = $24, snapshot = s.snapshot,
                 shared = g.shared OR (s.state = 'active' AND s.opponent_id IS NOT NULL),
                 finish_time = CASE WHEN s.state = 'finished' THEN s.time END,
                 wake_time = CASE WHEN s.state <> 'finished' THEN least(g.wake_time, s.wake) END
             FROM s, LATERAL (
                 SELECT id FROM games WHERE id = s.id AND seq = s.earlier_seq
                 FOR NO KEY UPDATE SKIP LOCKED) AS free
             WHERE g.id = free.id
             RETURNING s.place, s.id, s.time, s.earlier_seq, s.seq, s.reply_to, s.user_id,
                 s.request_id, s.fingerprint),
         keyed AS (
             INSERT INTO requests (user_id, request_id, fingerprint, game_ids, first_seq, last_seq)
             SELECT user_id, request_id, fingerprint, ARRAY[id], earlier_seq + 1, seq
             FROM written WHERE user_id IS NOT NULL),
         appended AS (",
        append_events!(),
        ") SELECT ARRAY (SELECT place FROM written)
           FROM (SELECT CASE WHEN $25 THEN set_config('lock_timeout', '10', true) END OFFSET 0) AS first"
    ));
    let query = bind_saves(query, saves).bind(locks == Locks::Fail);
    let row = query.fetch_one(connection).await?;
    let places: Vec<i64> = sqlx::Row::try_get(&row, 0)?;
    let all = 1..=saves.len() as i64;
    Ok(all.map(|place| places.contains(&place)).collect())
}

/// Binds parameters 1 to 24.
fn bind_saves<'q>(
    query: Query<'q, Postgres, PgArguments>,
    saves: &[Save],
) -> Query<'q, Postgres, PgArguments> {
    fn column<'a, R, T>(rows: &'a [R], field: impl Fn(&'a R) -> T) -> Vec<T> {
        rows.iter().map(field).collect()
    }
    let keys = column(saves, |save| save.key.as_ref());
    let mut events = Vec::new();
    for (save, place) in saves.iter().zip(1_i64..) {
        let numbered = save.events.iter().zip(save.earlier_seq + 1..);
        events.extend(numbered.map(|((seat, body), seq)| (place, seq, *seat, body.as_str())));
    }
    query
        .bind(column(saves, |save| save.id))
        .bind(column(saves, |save| save.earlier_seq))
        .bind(column(saves, |save| save.seq))
        .bind(column(saves, |save| save.state))
        .bind(column(saves, |save| save.in_lobby))
        .bind(column(saves, |save| save.opponent))
        .bind(column(saves, |save| save.to_act.as_str()))
        .bind(column(saves, |save| save.seat_users.as_str()))
        .bind(column(saves, |save| save.time))
        .bind(column(saves, |save| save.deadline))
        .bind(column(saves, |save| save.wake))
        .bind(column(saves, |save| save.lease))
        .bind(column(saves, |save| save.work_cause))
        .bind(column(saves, |save| save.snapshot.as_slice()))
        .bind(column(saves, |save| save.reply_to))
        .bind(column(&keys, |key| key.map(|key| key.user.0)))
        .bind(column(&keys, |key| key.map(|key| &key.request_id[..])))
        .bind(column(&keys, |key| key.map(|key| &key.fingerprint[..])))
        .bind(column(&events, |&(place, ..)| place))
        .bind(column(&events, |&(_, seq, ..)| seq))
        .bind(column(&events, |&(.., seat, _)| seat))
        .bind(column(&events, |&(.., body)| body))
        .bind(EVENT_ENCODING)
        .bind(SNAPSHOT_VERSION)
}

/// An array of numbers or ids as PostgreSQL writes it, since `unnest` would flatten a nested one.
fn array_text(items: impl Iterator<Item = Option<impl ToString>>) -> String {
    let items = items.map(|item| item.map_or("NULL".to_owned(), |item| item.to_string()));
    format!("{{{}}}", items.collect::<Vec<_>>().join(","))
}
