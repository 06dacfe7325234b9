//! Reading a game, with all that a decision about it needs, in one statement.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use tengen_rules::BySeat;
use uuid::Uuid;

use super::encoding::{self, SNAPSHOT_INTERVAL, SNAPSHOT_VERSION};
use super::events::{self, EventRow};
use super::pulse::LEAST_OUTAGE;
use super::{Db, Link, Receipt, RequestKey, Store, Transaction, from_sql_time, requests};
use crate::caller::SessionId;
use crate::error::{Error, Result};
use crate::lifecycle::{Game, GameId, RealmId, Timestamp, UserId};

pub type Labels = BTreeMap<String, String>;

/// A game, and what is kept beside it.
#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: GameId,
    pub realm: RealmId,
    pub game: Arc<Game>,
    pub labels: Labels,
    pub invite_code: Option<String>,
    pub names: Names,
    pub ratings: SeatRatings,
    /// Once it has finished, its rematch, or the game in which its creator was matched instead.
    pub next: Option<GameId>,
    /// While a search is owed, the event that it answers.
    pub work_cause: Option<u32>,
    pub lease: Option<Timestamp>,
    /// The database's time at which all this was so.
    pub now: Timestamp,
    /// For how long since the game's last event no replica was serving.
    pub outage: Duration,
    /// Its snapshot is missing or far behind, so the next change writes one.
    pub needs_snapshot: bool,
}

/// The display names of a game's people.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub creator: String,
    pub opponent: Option<String>,
}

/// The ratings of a rated game's people.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeatRatings {
    pub before: BySeat<Option<f64>>,
    /// Once the game has changed them.
    pub changes: Option<BySeat<f64>>,
}

impl StoredGame {
    pub fn name_of(&self, user: UserId) -> &str {
        match &self.names.opponent {
            Some(name) if user != self.game.terms().creator => name,
            _ => &self.names.creator,
        }
    }
}

/// A game to read.
#[derive(Clone)]
pub struct Lookup {
    pub id: GameId,
    /// The read fails if this session has ended.
    pub session: Option<SessionId>,
    /// The read also gives the receipt of an earlier request with this key.
    pub key: Option<RequestKey>,
    pub base: Base,
}

/// The state into which a read folds the later events.
#[derive(Clone)]
pub enum Base {
    Snapshot,
    /// An earlier state that the caller remembers. The read checks that it still leads to the game.
    Remembered(Arc<Game>),
    /// The whole log is folded.
    Nothing,
}

impl Lookup {
    pub fn of(id: GameId) -> Lookup {
        Lookup {
            id,
            session: None,
            key: None,
            base: Base::Snapshot,
        }
    }
}

/// The columns of `games` that [`game_columns`] needs.
macro_rules! row_columns {
    () => {
        "id, number, realm_id, creator_id, opponent_id, labels, invite_code, seq, update_time,
         finish_time, work_cause, lease_expire_time, snapshot_version, snapshot,
         ratings_before, rating_changes"
    };
}

/// The columns that [`stored_game`] reads, from a game `g` and the join of [`join_snapshot`].
///
/// The events begin with the last one of the base, whose time shows that the base is of this log.
macro_rules! game_columns {
    ($most_events:literal) => {
        concat!(
            "g.id, g.number, g.realm_id, g.labels, g.invite_code, g.seq, g.update_time,
             g.work_cause, g.lease_expire_time, g.ratings_before, g.rating_changes, clock_timestamp() AS now,
             current_setting('transaction_read_only')::bool AS is_read_only,
             (SELECT display_name FROM users WHERE id = g.creator_id) AS creator_name,
             (SELECT display_name FROM users WHERE id = g.opponent_id) AS opponent_name,
             (SELECT next_id FROM next_games WHERE game_id = g.id AND g.finish_time IS NOT NULL) AS next_id,
             (SELECT time FROM pulse LIMIT 1) AS pulse,
             (SELECT (extract(epoch FROM sum(end_time - greatest(start_time, g.update_time))) * 1000)::bigint
              FROM outages WHERE end_time > g.update_time AND g.finish_time IS NULL) AS outage_ms,
             s.state, s.position, CASE WHEN base.is_inline THEN g.snapshot END AS inline_snapshot,
             (SELECT jsonb_strip_nulls(jsonb_build_object(
                  'arrangement', body #> '{fact,created,arrangement}',
                  'outside_engines', body #> '{fact,created,outside_engines}',
                  'handicap_bonus', body #> '{fact,created,start,rules,go,handicap_bonus}'))
              FROM events WHERE base.is_inline AND game_id = g.id AND seq = 1) AS supplement,
             CASE WHEN NOT base.is_inline AND base.seq < g.seq THEN ARRAY (
                 SELECT ROW(seq, time, seat, encoding, body) FROM events
                 WHERE game_id = g.id AND seq >= base.seq ORDER BY seq LIMIT ",
            $most_events,
            ") END AS events"
        )
    };
}

/// Joins `g` with its snapshot `s` of `$version`, unless `$known` gives the `seq` of another base.
/// The snapshot that 0.1.0 keeps in the row serves where ours is missing or far behind.
macro_rules! join_snapshot {
    ($known:literal, $version:literal) => {
        concat!(
            " LEFT JOIN LATERAL (SELECT seq, state, position FROM snapshots WHERE ",
            $known,
            " IS NULL AND game_id = g.id AND version = ",
            $version,
            " LIMIT 1) AS s ON true
              CROSS JOIN LATERAL (SELECT coalesce(",
            $known,
            ", s.seq, 0) AS seq, ",
            $known,
            " IS NULL AND g.snapshot_version = 1 AND coalesce(s.seq < g.seq - 60, true) AS is_inline) AS base "
        )
    };
}
pub(super) use {game_columns, join_snapshot, row_columns};

/// The row of each game that exists.
pub(super) async fn read(
    connection: &mut Link,
    lookups: &[Lookup],
) -> Result<Vec<Option<PgRow>>, sqlx::Error> {
    // `LIMIT` keeps the joins on their indexes, whatever the planner knows of the tables. The
    // inner `SELECT` hides the number of lookups from it, so that it keeps one plan.
    let statement = sql!(
        "SELECT wanted.place, ",
        game_columns!("ALL"),
        ", r.fingerprint, r.game_ids, r.first_seq, r.last_seq,
           wanted.session_id IS DISTINCT FROM (SELECT id FROM sessions WHERE id = wanted.session_id)
               AS is_signed_out
         FROM unnest((SELECT $1::uuid[]), $2::integer[], $3::uuid[], $4::uuid[], $5::bytea[])
             WITH ORDINALITY AS wanted (id, known, session_id, user_id, request_id, place)
         CROSS JOIN LATERAL (SELECT ",
        row_columns!(),
        " FROM games WHERE id = wanted.id LIMIT 1) AS g",
        join_snapshot!("wanted.known", "$6"),
        "LEFT JOIN LATERAL (
             SELECT fingerprint, game_ids, first_seq, last_seq FROM requests
             WHERE user_id = wanted.user_id AND request_id = wanted.request_id LIMIT 1) AS r ON true"
    );
    fn column<'a, T>(lookups: &'a [Lookup], field: impl Fn(&'a Lookup) -> T) -> Vec<T> {
        lookups.iter().map(field).collect()
    }
    let query = statement
        .query()
        .bind(column(lookups, |each| each.id.0))
        .bind(column(lookups, |each| match &each.base {
            Base::Snapshot => None,
            Base::Remembered(game) => Some(game.seq() as i32),
            Base::Nothing => Some(0),
        }))
        .bind(column(lookups, |each| Some(each.session?.0)))
        .bind(column(lookups, |each| Some(each.key.as_ref()?.user.0)))
        .bind(column(lookups, |each| {
            Some(&each.key.as_ref()?.request_id[..])
        }))
        .bind(SNAPSHOT_VERSION);
    let mut rows: Vec<_> = lookups.iter().map(|_| None).collect();
    for row in query.fetch_all(connection).await? {
        let place: i64 = row.try_get("place")?;
        rows[place as usize - 1] = Some(row);
    }
    Ok(rows)
}

impl Store {
    /// As [`Db::game`], in one statement with the reads of other calls.
    pub async fn game(&self, lookup: Lookup) -> Result<(StoredGame, Option<Receipt>)> {
        let row = self.lookups.ask(lookup.clone()).await;
        match found(row.map_err(|cause| Error::from(cause.as_ref()))?, &lookup)? {
            Some(found) => Ok(found),
            // Boxed, or every move's task would carry this rare future.
            None => Box::pin(async { self.db().await?.game_from_log(lookup).await }).await,
        }
    }
}

impl Db {
    /// A game, and the receipt of an earlier request with the lookup's key.
    pub async fn game(&mut self, lookup: Lookup) -> Result<(StoredGame, Option<Receipt>)> {
        match self.try_game(&lookup).await? {
            Some(found) => Ok(found),
            None => self.game_from_log(lookup).await,
        }
    }

    pub async fn game_with_invite(&mut self, code: &str) -> Result<Option<GameId>> {
        let query = sql!("SELECT id FROM games WHERE invite_code = $1").query_scalar();
        let id: Option<Uuid> = query.bind(code).fetch_optional(self.conn()).await?;
        Ok(id.map(GameId))
    }

    async fn game_from_log(&mut self, lookup: Lookup) -> Result<(StoredGame, Option<Receipt>)> {
        let lookup = Lookup {
            base: Base::Nothing,
            ..lookup
        };
        let broken = || Error::internal(format!("the log of game {} is broken", lookup.id));
        self.try_game(&lookup).await?.ok_or_else(broken)
    }

    async fn try_game(&mut self, lookup: &Lookup) -> Result<Option<(StoredGame, Option<Receipt>)>> {
        let mut rows = read(self.conn(), std::slice::from_ref(lookup)).await?;
        found(rows.pop().flatten(), lookup)
    }
}

impl Transaction {
    /// Holds a game's row until this transaction ends. Statements after it see the latest commit.
    pub async fn lock_game(&mut self, id: GameId) -> Result<()> {
        let query = sql!("SELECT FROM games WHERE id = $1 FOR NO KEY UPDATE").query();
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }

    pub async fn set_next_game(&mut self, id: GameId, next: GameId) -> Result<()> {
        let statement = sql!(
            "INSERT INTO next_games (game_id, next_id) VALUES ($1, $2)
             ON CONFLICT (game_id) DO UPDATE SET next_id = $2"
        );
        let query = statement.query().bind(id.0).bind(next.0);
        query.execute(self.conn()).await?;
        Ok(())
    }

    pub async fn delete_game(&mut self, id: GameId) -> Result<()> {
        let query = sql!("DELETE FROM games WHERE id = $1").query();
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }
}

/// `None` if the lookup's base was of no use.
fn found(row: Option<PgRow>, lookup: &Lookup) -> Result<Option<(StoredGame, Option<Receipt>)>> {
    let row = row.ok_or_else(|| Error::not_found("game"))?;
    let stored = stored_game(&row, &lookup.base)?;
    if row.try_get("is_signed_out")? {
        return Err(Error::session_ended());
    }
    let receipt = requests::receipt(&row, lookup.key.as_ref())?;
    Ok(stored.map(|stored| (stored, receipt)))
}

/// The row's game, and whether it needs a snapshot. `None` if its events do not lead from the base
/// to the game's last event.
fn fold(row: &PgRow, base: &Base) -> Result<Option<(Arc<Game>, bool)>> {
    let events: Option<Vec<EventRow>> = row.try_get("events")?;
    let events = events::decode(events.unwrap_or_default())?;
    let is_far_behind = events.len() > SNAPSHOT_INTERVAL as usize;
    let snapshot = row.try_get::<Option<&[u8]>, _>("state")?;
    let (start, needs_snapshot) = match (base, row.try_get("inline_snapshot")?, snapshot) {
        (Base::Remembered(game), ..) => (Some(game.clone()), false),
        (_, Some(inline), _) => {
            let supplement: Option<Json<_>> = row.try_get("supplement")?;
            let Json(supplement) = supplement.unwrap_or_default();
            let game = encoding::from_inline_snapshot(inline);
            (
                game.map(|game| Arc::new(game.with_supplement(supplement))),
                true,
            )
        }
        (_, None, Some(state)) => {
            let game = encoding::from_snapshot(state, row.try_get("position")?);
            (game.map(Arc::new), is_far_behind)
        }
        (_, None, None) => {
            let first = events.get(..1).unwrap_or_default();
            (Game::from_log(first).ok().map(Arc::new), true)
        }
    };
    let Some(mut game) = start else {
        return Ok(None);
    };
    let is_at = |game: &Game, seq, time| game.seq() == seq && game.update_time() == time;
    if let Some((first, later)) = events.split_first() {
        if !is_at(&game, first.seq, first.time) {
            return Ok(None);
        }
        let game = Arc::make_mut(&mut game);
        later.iter().for_each(|event| game.apply(event));
    }
    let seq = row.try_get::<i32, _>("seq")? as u32;
    let is_current = is_at(&game, seq, from_sql_time(row.try_get("update_time")?));
    Ok(is_current.then_some((game, needs_snapshot)))
}

/// `None` if the game must be read again, from its whole log.
pub(super) fn stored_game(row: &PgRow, base: &Base) -> Result<Option<StoredGame>> {
    // Until the pulse notices, a server that was demoted would give games as they once stood.
    if row.try_get("is_read_only")? {
        return Err(Error::unavailable("the database has become read-only"));
    }
    let Some((game, needs_snapshot)) = fold(row, base)? else {
        return Ok(None);
    };
    let now = from_sql_time(row.try_get("now")?).max(game.update_time());
    let Json(labels) = row.try_get("labels")?;

    // A gap that no replica has recorded yet counts too, or a flag could fall before it is.
    let recorded = row.try_get::<Option<i64>, _>("outage_ms")?.unwrap_or(0);
    let last_sign_of_life = from_sql_time(row.try_get("pulse")?).max(game.update_time());
    let silence = now.0 - last_sign_of_life.0;
    let unrecorded = Some(silence).filter(|&silence| silence > LEAST_OUTAGE.0.into());
    let outage = Duration::from_millis((recorded + unrecorded.unwrap_or(0)).max(0) as u64);

    let work_cause: Option<i32> = row.try_get("work_cause")?;
    let ratings_before: Option<_> = row.try_get("ratings_before")?;
    let rating_changes: Option<_> = row.try_get("rating_changes")?;
    let lease: Option<_> = row.try_get("lease_expire_time")?;
    Ok(Some(StoredGame {
        id: GameId(row.try_get("id")?),
        realm: RealmId(row.try_get("realm_id")?),
        game,
        labels,
        invite_code: row.try_get("invite_code")?,
        names: Names {
            creator: row.try_get("creator_name")?,
            opponent: row.try_get("opponent_name")?,
        },
        ratings: SeatRatings {
            before: ratings_before.map(BySeat).unwrap_or_default(),
            changes: rating_changes.map(BySeat),
        },
        next: row.try_get::<Option<Uuid>, _>("next_id")?.map(GameId),
        work_cause: work_cause.map(|seq| seq as u32),
        lease: lease.map(from_sql_time),
        now,
        outage,
        needs_snapshot,
    }))
}
