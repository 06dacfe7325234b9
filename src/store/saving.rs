//! Writing a change: the game's row, its new events and the request's key, in one statement.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use serde_json::value::RawValue;
use sqlx::types::Json;
use uuid::Uuid;

use super::details::{Details, details_from, set_result, upsert_snapshot};
use super::encoding::{self, EVENT_ENCODING, EventBody, SNAPSHOT_INTERVAL, seat_number};
use super::{
    Labels, Link, Names, RequestKey, Store, StoredGame, Transaction, is_of_class, to_sql_time,
    violates,
};
use crate::caller::SessionId;
use crate::error::{Error, Result};
use crate::lifecycle::{Event, Game, RealmId, Stage};

/// Who asked for a change.
#[derive(Clone, Copy, Default)]
pub struct Cause<'a> {
    /// Nothing is written if this session has ended.
    pub session: Option<SessionId>,
    pub key: Option<&'a RequestKey>,
    /// The events after this one are the service's answer to it.
    pub reply_to: Option<u32>,
}

/// A change, encoded.
pub struct Save {
    change: ChangeRow,
    is_in_app: bool,
    /// `None` for a plain move, which leaves the stage, the players and the snapshot as they are.
    details: Option<Box<Details>>,
}

/// A game that is not stored yet, encoded.
pub struct NewRow {
    change: ChangeRow,
    details: Details,
    realm: Uuid,
    creator: Uuid,
    invite_code: Option<String>,
    labels: Labels,
}

#[derive(sqlx::Type)]
#[sqlx(type_name = "tengen_change")]
struct ChangeRow {
    game_id: Uuid,
    earlier_seq: i32,
    earlier_time: DateTime<Utc>,
    seq: i32,
    time: DateTime<Utc>,
    to_act: Vec<i16>,
    deadline_time: Option<DateTime<Utc>>,
    wake_time: Option<DateTime<Utc>>,
    lease_time: Option<DateTime<Utc>>,
    work_cause: Option<i32>,
    inline_snapshot: Option<Vec<u8>>,
    session_id: Option<Uuid>,
    user_id: Option<Uuid>,
    request_id: Option<Vec<u8>>,
    fingerprint: Option<Vec<u8>>,
    request_seq: i32,
    events: Vec<NewEvent>,
}

#[derive(sqlx::Type)]
#[sqlx(type_name = "tengen_event")]
struct NewEvent {
    seq: i32,
    time: DateTime<Utc>,
    reply_to: Option<i32>,
    seat: Option<i16>,
    encoding: i16,
    body: Json<Box<RawValue>>,
}

/// Writes the changes `c` whose games `g` are still as they were, and gives their people's names.
///
/// With `$2`, a change may bear a replica's estimate of the time, and is written only if that is
/// about right.
macro_rules! write_changes {
    (set $set:expr, from $from:expr, on $id:expr, then $then:expr, first $first:expr) => {
        concat!(
            "WITH written AS (
                 UPDATE games g SET
                     seq = c.seq, to_act = c.to_act, update_time = c.time,
                     deadline_time = c.deadline_time, lease_expire_time = c.lease_time,
                     work_cause = c.work_cause, work_failures = 0,
                     snapshot_version = (c.inline_snapshot IS NOT NULL)::integer,
                     snapshot = coalesce(c.inline_snapshot, ''), ",
            $set,
            " FROM ",
            $from,
            " WHERE g.id = ",
            $id,
            " AND g.seq = c.earlier_seq AND g.update_time = c.earlier_time
                   AND c.session_id IS NOT DISTINCT FROM (SELECT id FROM sessions WHERE id = c.session_id)
                   AND (NOT $2 OR now() - c.time BETWEEN '-50 ms' AND '1 s')
                 RETURNING c.ordinality AS place, g.id, g.seq, g.creator_id, g.opponent_id,
                     g.realm_id, g.to_act, g.seat_users, c.events,
                     c.earlier_seq, c.request_seq, c.user_id, c.request_id, c.fingerprint),
             keyed AS (
                 INSERT INTO requests (user_id, request_id, fingerprint, game_ids, first_seq, last_seq)
                 SELECT user_id, request_id, fingerprint, ARRAY[id], earlier_seq + 1, request_seq
                 FROM written WHERE user_id IS NOT NULL), ",
            append_events!(),
            $then,
            " SELECT place,
                  (SELECT display_name FROM users WHERE id = creator_id),
                  (SELECT display_name FROM users WHERE id = opponent_id)
              FROM written",
            $first
        )
    };
}

/// The change in `$1`. The planner folds this away, which makes a lone move's statement cheap.
macro_rules! one_change {
    () => {
        "(SELECT ($1::tengen_change).game_id, ($1).earlier_seq, ($1).earlier_time, ($1).seq, ($1).time,
              ($1).to_act, ($1).deadline_time, ($1).wake_time, ($1).lease_time, ($1).work_cause,
              ($1).inline_snapshot, ($1).session_id, ($1).user_id, ($1).request_id, ($1).fingerprint,
              ($1).request_seq, ($1).events, 1::bigint AS ordinality) AS c"
    };
}

/// The wake time only ever moves closer in a move, so that most moves change no indexed column.
macro_rules! wake_sooner {
    () => {
        "least(g.wake_time, c.wake_time)"
    };
}

macro_rules! append_events {
    () => {
        "appended AS (
             INSERT INTO events (game_id, time, seq, reply_to, seat, encoding, body)
             SELECT w.id, e.time, e.seq, e.reply_to, e.seat, e.encoding, e.body
             FROM written w, unnest(w.events) AS e)"
    };
}

/// A statement for plain moves, which fire no trigger. Only with `$is_in_app` does it write to feeds.
macro_rules! write_plain {
    ($is_in_app:expr, from $from:expr, on $id:expr, first $first:expr) => {
        match $is_in_app {
            false => write_plain!(@then "", $from, $id, $first),
            true => write_plain!(
                @then ", announced AS (
                     INSERT INTO new_app_events (realm_id, game_id, seq, type, state, to_act, seat_users)
                     SELECT realm_id, id, seq, 'game.changed', 'active', to_act, seat_users FROM written
                     WHERE realm_id <> '00000000-0000-0000-0000-000000000000')",
                $from, $id, $first
            ),
        }
    };
    (@then $then:expr, $from:expr, $id:expr, $first:expr) => {
        sql!(write_changes!(
            set concat!("wake_time = ", wake_sooner!()),
            from $from,
            on $id,
            then $then,
            first $first
        ))
    };
}

impl Store {
    /// Encodes the change from `before` to `stored`, into which `events` are folded.
    pub fn encode_change(
        &self,
        before: &Game,
        stored: &StoredGame,
        events: &[Event],
        cause: Cause,
    ) -> Result<Save> {
        let game = &stored.game;
        let is_plain = before.stage() == Stage::Active
            && game.stage() == Stage::Active
            && before.seq() / SNAPSHOT_INTERVAL == game.seq() / SNAPSHOT_INTERVAL
            && !stored.needs_snapshot;
        let details = (!is_plain).then(|| Details::of(stored).map(Box::new));
        Ok(Save {
            change: ChangeRow {
                earlier_time: to_sql_time(before.update_time()),
                ..self.change_row(stored, events, cause)?
            },
            is_in_app: stored.realm != RealmId::DEFAULT,
            details: details.transpose()?,
        })
    }

    pub fn encode_new_game(&self, stored: &StoredGame, events: &[Event]) -> Result<NewRow> {
        Ok(NewRow {
            change: self.change_row(stored, events, Cause::default())?,
            details: Details::of(stored)?,
            realm: stored.realm.0,
            creator: stored.game.terms().creator.0,
            invite_code: stored.invite_code.clone(),
            labels: stored.labels.clone(),
        })
    }

    fn change_row(&self, stored: &StoredGame, events: &[Event], cause: Cause) -> Result<ChangeRow> {
        let game = &stored.game;
        let encode = |event: &Event| {
            let body = serde_json::value::to_raw_value(&EventBody::of(event));
            let reply_to = cause.reply_to.filter(|&seq| seq < event.seq);
            Ok(NewEvent {
                seq: event.seq as i32,
                time: to_sql_time(event.time),
                reply_to: reply_to.map(|seq| seq as i32),
                seat: event.seat.map(seat_number),
                encoding: EVENT_ENCODING,
                body: Json(body.map_err(Error::internal)?),
            })
        };
        // Without it 0.1.0 reads the log in a second statement, and may then see a request's move
        // but not its key, and refuse a repeat of that request.
        let inline_snapshot = self.may_serve_beside_first_release();
        let inline_snapshot = inline_snapshot.then(|| encoding::inline_snapshot(game));
        Ok(ChangeRow {
            game_id: stored.id.0,
            earlier_seq: game.seq() as i32 - events.len() as i32,
            earlier_time: DateTime::UNIX_EPOCH,
            seq: game.seq() as i32,
            time: to_sql_time(game.update_time()),
            to_act: game.to_act().iter().map(seat_number).collect(),
            deadline_time: game.deadline().map(to_sql_time),
            wake_time: stored.wake_time().map(to_sql_time),
            lease_time: stored.lease.map(to_sql_time),
            work_cause: stored.work_cause.map(|seq| seq as i32),
            inline_snapshot: inline_snapshot.transpose()?,
            session_id: cause.session.map(|session| session.0),
            user_id: cause.key.map(|key| key.user.0),
            request_id: cause.key.map(|key| key.request_id.clone()),
            fingerprint: cause.key.map(|key| key.fingerprint.clone()),
            request_seq: cause.reply_to.unwrap_or(game.seq()) as i32,
            events: events.iter().map(encode).collect::<Result<_>>()?,
        })
    }

    /// Commits `save`, a plain move together with those of other calls.
    ///
    /// `None`, with nothing written, if one of its conditions failed, if its batch found the row
    /// locked, or if the database refused any change of the batch.
    pub async fn save_game(&self, save: Save) -> Result<Option<Names>> {
        // Bad data, broken constraints, deadlocks and locks: the statement has surely been rolled back.
        const REFUSALS: [&str; 4] = ["22", "23", "40", "55P03"];
        let written = match save.details {
            None => self.moves.ask(save).await,
            Some(_) => {
                let write = async { write(self.pool.get().await?.link(), save, true).await };
                Box::pin(write).await.map_err(Arc::new)
            }
        };
        match written {
            Ok(names) => Ok(names),
            Err(failure) if is_of_class(&failure, &REFUSALS) => Ok(None),
            Err(failure) => Err(failure.as_ref().into()),
        }
    }
}

impl Transaction {
    pub async fn insert_game(&mut self, new: NewRow) -> Result<()> {
        let statement = sql!(
            "WITH written AS (
                 INSERT INTO games (
                     id, realm_id, creator_id, invite_code, labels, seq, to_act, create_time,
                     update_time, deadline_time, wake_time, lease_expire_time, work_cause,
                     snapshot_version, snapshot, state, in_lobby, shared, public, opponent_id, seat_users,
                     finish_time, pool, rated, ply, ending, winner_seat, winner_color, margin, state_bytes)
                 SELECT c.game_id, $2, $7, $8, $9, c.seq, c.to_act, c.time,
                     c.time, c.deadline_time, c.wake_time, c.lease_time, c.work_cause,
                     (c.inline_snapshot IS NOT NULL)::integer, coalesce(c.inline_snapshot, ''),
                     d.state, d.in_lobby, d.shared, d.public, d.opponent_id, d.seat_users,
                     CASE WHEN d.state = 'finished' THEN c.time END, d.pool, d.rated, d.ply,
                     d.ending, d.winner_seat, d.winner_color, d.margin, octet_length($4::bytea)
                 FROM unnest(ARRAY[$1::tengen_change]) AS c, ",
            details_from!(),
            " RETURNING id, seq, ($1).events), ",
            append_events!(),
            upsert_snapshot!()
        );
        let query = statement.query().bind(new.change).bind(new.realm);
        new.details
            .bind(query)
            .bind(new.creator)
            .bind(new.invite_code)
            .bind(Json(new.labels))
            .execute(self.conn())
            .await?;
        Ok(())
    }

    /// Writes a game that this transaction has locked.
    ///
    /// `None` if the session has ended or another request has used the key. The transaction must
    /// then be dropped.
    pub async fn save_game(&mut self, save: Save) -> Result<Option<Names>> {
        match write(self.conn(), save, false).await {
            Err(error) if violates(&error, "requests_pkey") => Ok(None),
            written => Ok(written?),
        }
    }
}

async fn write(
    connection: &mut Link,
    save: Save,
    checks_time: bool,
) -> Result<Option<Names>, sqlx::Error> {
    let plain = write_plain!(save.is_in_app, from one_change!(), on "c.game_id", first "");
    let with_details = sql!(write_changes!(
        set concat!(
            "state = d.state, in_lobby = d.in_lobby, shared = d.shared, opponent_id = d.opponent_id,
             seat_users = d.seat_users, finish_time = CASE WHEN d.state = 'finished' THEN c.time END,
             wake_time = CASE WHEN d.state <> 'finished' THEN ",
            wake_sooner!(),
            " END, ",
            set_result!()
        ),
        from concat!(one_change!(), ", ", details_from!()),
        on "c.game_id",
        then concat!(", snapshot AS (", upsert_snapshot!(), ")"),
        first ""
    ));
    let change = save.change;
    let query = match save.details {
        None => plain.query().bind(change).bind(checks_time),
        Some(details) => details.bind(with_details.query().bind(change).bind(checks_time)),
    };
    let rows = query.fetch_all(connection).await?;
    Ok(names_by_place(rows, 1)?.pop().flatten())
}

/// Of two changes to one game, one is written.
pub(super) async fn write_moves(
    connection: &mut Link,
    moves: Vec<Save>,
) -> Result<Vec<Option<Names>>, sqlx::Error> {
    let moves = match <[Save; 1]>::try_from(moves) {
        Ok([save]) => return Ok(vec![write(connection, save, true).await?]),
        Err(moves) => moves,
    };
    // No call may hold up the others, so locked games are skipped, and other locks are given up.
    // The inner `SELECT` hides the number of changes from the planner, which then keeps one plan.
    let statement = write_plain!(
        moves.iter().any(|save| save.is_in_app),
        from "unnest((SELECT $1::tengen_change[])) WITH ORDINALITY AS c,
              LATERAL (SELECT id FROM games WHERE id = c.game_id FOR NO KEY UPDATE SKIP LOCKED) AS free",
        on "free.id",
        first " WHERE (SELECT set_config('lock_timeout', '10', true) IS NOT NULL)"
    );
    let changes: Vec<_> = moves.into_iter().map(|save| save.change).collect();
    let count = changes.len();
    let query = statement.query().bind(changes).bind(true);
    names_by_place(query.fetch_all(connection).await?, count)
}

fn names_by_place(
    rows: Vec<sqlx::postgres::PgRow>,
    count: usize,
) -> Result<Vec<Option<Names>>, sqlx::Error> {
    let mut names = vec![None; count];
    for row in rows {
        let (place, creator, opponent): (i64, _, _) = sqlx::FromRow::from_row(&row)?;
        names[place as usize - 1] = Some(Names { creator, opponent });
    }
    Ok(names)
}
