//! Tournaments' rows.

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::encoding::{stage_name, stage_named};
use super::{Db, LabelFilter, Labels, Named, Page, Paged, Transaction, from_sql_time, to_sql_time};
use crate::crosstable::Conditions;
use crate::error::{Error, Result};
use crate::lifecycle::{RealmId, Stage, Timestamp, TournamentId, UserId};

#[derive(Clone, Debug)]
pub struct Tournament {
    pub id: TournamentId,
    pub realm: RealmId,
    /// `None` for the realm's app.
    pub organiser: Option<Named>,
    pub name: String,
    pub conditions: Conditions,
    pub labels: Labels,
    pub stage: Stage,
    pub is_cancelled: bool,
    /// Always there once it has started.
    pub rounds: Option<u32>,
    pub round: u32,
    /// The entrants who are playing.
    pub players: u32,
    pub games_in_play: u32,
    pub seq: u32,
    pub create_time: Timestamp,
    pub start_time: Option<Timestamp>,
    /// There once a round has been closed, until the next is paired.
    pub next_round_time: Option<Timestamp>,
    pub finish_time: Option<Timestamp>,
    /// The database's time at which all this was so.
    pub now: Timestamp,
}

impl Tournament {
    pub fn organiser_id(&self) -> Option<UserId> {
        self.organiser.as_ref().map(|organiser| organiser.id)
    }
}

#[derive(Clone, Default)]
pub struct TournamentFilter {
    pub stage: Option<Stage>,
    /// Only those that this user organises or has entered.
    pub involving: Option<UserId>,
    /// Only those that this user organises, or the app whose realm has this id.
    pub organiser: Option<Uuid>,
    pub labels: LabelFilter,
}

/// The tournaments `t` that are `$wanted`.
macro_rules! tournaments {
    ($($wanted:expr),+) => {
        sql!(
            "SELECT t.id, t.number, t.realm_id, organiser_id, coalesce(u.display_name, '') AS display_name,
                 u.external_id, name, conditions, labels, state, cancelled, rounds, round, games_in_play, seq,
                 (SELECT count(*) FROM entrants WHERE tournament_id = t.id AND status = 'playing') AS players,
                 t.create_time, start_time, next_round_time, finish_time, clock_timestamp() AS now
             FROM tournaments t LEFT JOIN users u ON u.id = organiser_id WHERE ",
            $($wanted),+
        )
    };
}

macro_rules! page_of_tournaments {
    ($narrow:literal) => {
        tournaments!(
            $narrow,
            " AND t.realm_id = $1 AND t.number < $2 AND ($4::text IS NULL OR state = $4)
              AND labels @> $5 AND labels ?& $6 AND ($7::uuid IS NULL OR $7 = coalesce(organiser_id, t.realm_id))
              ORDER BY t.number DESC LIMIT $3"
        )
    };
}

impl Db {
    pub async fn tournament(&mut self, id: TournamentId) -> Result<Tournament> {
        let query = tournaments!("t.id = $1").query().bind(id.0);
        let row = query.fetch_optional(self.conn()).await?;
        tournament(&row.ok_or_else(|| Error::not_found("tournament"))?)
    }

    pub async fn tournaments(
        &mut self,
        realm: RealmId,
        filter: &TournamentFilter,
        page: Page,
    ) -> Result<Paged<Tournament>> {
        let statement = match filter.involving {
            None => page_of_tournaments!("$8::uuid IS NULL"),
            Some(_) => page_of_tournaments!(
                "t.id = ANY (ARRAY (SELECT tournament_id FROM entrants WHERE user_id = $8
                                    UNION SELECT id FROM tournaments WHERE coalesce(organiser_id, realm_id) = $8))"
            ),
        };
        let query = statement.query().bind(realm.0).bind(page.before);
        let query = query.bind(page.limit()).bind(filter.stage.map(stage_name));
        let query = query
            .bind(Json(&filter.labels.pairs))
            .bind(&filter.labels.keys);
        let query = query
            .bind(filter.organiser)
            .bind(filter.involving.map(|user| user.0));
        let Paged { items, next } =
            page.cut(query.fetch_all(self.conn()).await?, |row| row.get("number"));
        let items = items.iter().map(tournament).collect::<Result<_>>()?;
        Ok(Paged { items, next })
    }

    /// The `seq` of each of these tournaments that still exists.
    pub async fn tournament_seqs(
        &mut self,
        ids: &[TournamentId],
    ) -> Result<Vec<(TournamentId, u32)>> {
        let ids: Vec<Uuid> = ids.iter().map(|id| id.0).collect();
        let query = sql!("SELECT id, seq FROM tournaments WHERE id = ANY ($1)").query_as();
        let rows: Vec<(Uuid, i32)> = query.bind(ids).fetch_all(self.conn()).await?;
        let entry = |(id, seq)| (TournamentId(id), seq as u32);
        Ok(rows.into_iter().map(entry).collect())
    }
}

impl Transaction {
    pub async fn insert_tournament(&mut self, new: &Tournament) -> Result<()> {
        let statement = sql!(
            "INSERT INTO tournaments (id, realm_id, organiser_id, name, conditions, labels, state, rounds, create_time, start_time)
             VALUES ($1, $2, $3, $4, $5, $6, 'waiting', $7, $8, $9)"
        );
        let query = statement.query().bind(new.id.0).bind(new.realm.0);
        let query = query
            .bind(new.organiser_id().map(|user| user.0))
            .bind(&new.name);
        let query = query.bind(Json(new.conditions)).bind(Json(&new.labels));
        let query = query.bind(new.rounds.map(|rounds| rounds as i32));
        let query = query
            .bind(to_sql_time(new.create_time))
            .bind(new.start_time.map(to_sql_time));
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// Holds a tournament, and with it its entrants and pairings, until this transaction ends.
    pub async fn lock_tournament(&mut self, id: TournamentId) -> Result<Tournament> {
        let query = sql!("SELECT FROM tournaments WHERE id = $1 FOR NO KEY UPDATE").query();
        query.bind(id.0).execute(self.conn()).await?;
        self.tournament(id).await
    }

    /// Writes back a locked tournament as its next `seq`, which a trigger tells its app of.
    pub async fn save_tournament(&mut self, held: &mut Tournament) -> Result<()> {
        let statement = sql!(
            "UPDATE tournaments SET seq = $2, state = $3, cancelled = $4, rounds = $5, round = $6,
                 games_in_play = $7, start_time = $8, next_round_time = $9, finish_time = $10
             WHERE id = $1"
        );
        held.seq += 1;
        let query = statement.query().bind(held.id.0).bind(held.seq as i32);
        let query = query.bind(stage_name(held.stage)).bind(held.is_cancelled);
        let query = query.bind(held.rounds.map(|rounds| rounds as i32));
        let query = query
            .bind(held.round as i32)
            .bind(held.games_in_play as i32);
        let times = [held.start_time, held.next_round_time, held.finish_time];
        let query = times
            .into_iter()
            .fold(query, |query, time| query.bind(time.map(to_sql_time)));
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// Also deletes its games that have no person in them.
    pub async fn delete_tournament(&mut self, id: TournamentId) -> Result<()> {
        let statement = sql!(
            "WITH gone AS (DELETE FROM tournaments WHERE id = $1)
             DELETE FROM games WHERE id = ANY (ARRAY (SELECT game_id FROM pairings WHERE tournament_id = $1))
               AND seat_users[1] IS NULL AND seat_users[2] IS NULL"
        );
        statement.query().bind(id.0).execute(self.conn()).await?;
        Ok(())
    }
}

fn tournament(row: &PgRow) -> Result<Tournament> {
    let count = |column| row.try_get::<i32, _>(column).map(|count| count as u32);
    let time = |column| {
        row.try_get::<Option<_>, _>(column)
            .map(|time| time.map(from_sql_time))
    };
    let (display_name, external_id) = (row.try_get("display_name")?, row.try_get("external_id")?);
    let organiser = |id| Named {
        id: UserId(id),
        display_name,
        external_id,
    };
    let (Json(conditions), Json(labels)) = (row.try_get("conditions")?, row.try_get("labels")?);
    Ok(Tournament {
        id: TournamentId(row.try_get("id")?),
        realm: RealmId(row.try_get("realm_id")?),
        organiser: row
            .try_get::<Option<Uuid>, _>("organiser_id")?
            .map(organiser),
        name: row.try_get("name")?,
        conditions,
        labels,
        stage: stage_named(row.try_get("state")?),
        is_cancelled: row.try_get("cancelled")?,
        rounds: row
            .try_get::<Option<i32>, _>("rounds")?
            .map(|rounds| rounds as u32),
        round: count("round")?,
        players: row.try_get::<i64, _>("players")? as u32,
        games_in_play: count("games_in_play")?,
        seq: count("seq")?,
        create_time: from_sql_time(row.try_get("create_time")?),
        start_time: time("start_time")?,
        next_round_time: time("next_round_time")?,
        finish_time: time("finish_time")?,
        now: from_sql_time(row.try_get("now")?),
    })
}
