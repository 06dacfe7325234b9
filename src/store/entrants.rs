//! Who has entered a tournament. Lock the tournament before changing any of it.

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::{Db, Transaction};
use crate::crosstable::{Contender, Entrant, EntrantNumber, Status};
use crate::error::Result;
use crate::lifecycle::{Rating, TournamentId, UserId};

impl Db {
    /// The top seed first.
    pub async fn entrants(&mut self, id: TournamentId) -> Result<Vec<Entrant>> {
        let statement = sql!(
            "SELECT number, user_id, engine, to_jsonb(status) AS status FROM entrants
             WHERE tournament_id = $1 ORDER BY rating DESC, lot, number"
        );
        let rows = statement.query().bind(id.0).fetch_all(self.conn()).await?;
        rows.iter().map(entrant).collect()
    }

    /// The entrant who is this user, or has this number.
    pub async fn entrant(
        &mut self,
        id: TournamentId,
        user: Option<UserId>,
        number: Option<EntrantNumber>,
    ) -> Result<Option<Entrant>> {
        let statement = sql!(
            "SELECT number, user_id, engine, to_jsonb(status) AS status FROM entrants
             WHERE (tournament_id = $1 AND user_id = $2) OR (tournament_id = $1 AND number = $3)"
        );
        let query = statement.query().bind(id.0).bind(user.map(|user| user.0));
        let query = query.bind(number.map(|number| number.0 as i32));
        let row = query.fetch_optional(self.conn()).await?;
        row.as_ref().map(entrant).transpose()
    }

    pub async fn count_engines(&mut self, id: TournamentId) -> Result<u32> {
        let statement = sql!(
            "SELECT count(*) FROM entrants WHERE tournament_id = $1 AND user_id IS NULL AND status = 'playing'"
        );
        let count: i64 = statement
            .query_scalar()
            .bind(id.0)
            .fetch_one(self.conn())
            .await?;
        Ok(count as u32)
    }
}

impl Transaction {
    /// Enters somebody with the rating that they have in `pool`. One who has left keeps number and seed.
    pub async fn enter(
        &mut self,
        id: TournamentId,
        who: &Contender,
        pool: &str,
        has_joined: bool,
    ) -> Result<EntrantNumber> {
        let statement = sql!(
            "INSERT INTO entrants (tournament_id, number, user_id, engine, status, has_joined, rating)
             SELECT $1, coalesce(max(number), 0) + 1, $2, $3, 'playing', $4,
                 coalesce((SELECT rating FROM ratings WHERE user_id = $2 AND pool = $5), $6)
             FROM entrants WHERE tournament_id = $1
             ON CONFLICT (user_id, tournament_id) DO UPDATE SET status = 'playing', has_joined = $4
             RETURNING number"
        );
        let engine = match who {
            Contender::Engine(engine) => Some(Json(engine)),
            Contender::Person(_) => None,
        };
        let query = statement
            .query_scalar()
            .bind(id.0)
            .bind(who.user().map(|user| user.0));
        let query = query
            .bind(engine)
            .bind(has_joined)
            .bind(pool)
            .bind(Rating::NEW.rating);
        let number: i32 = query.fetch_one(self.conn()).await?;
        Ok(EntrantNumber(number as u32))
    }

    pub async fn set_status(
        &mut self,
        id: TournamentId,
        entrants: &[EntrantNumber],
        status: Status,
    ) -> Result<()> {
        let statement = sql!(
            "UPDATE entrants SET status = $3::jsonb #>> '{}' WHERE tournament_id = $1 AND number = ANY ($2)"
        );
        let numbers: Vec<i32> = entrants.iter().map(|number| number.0 as i32).collect();
        let query = statement
            .query()
            .bind(id.0)
            .bind(numbers)
            .bind(Json(status));
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// Removes the players who are banned or deleted, and the engines of such an organiser, who paid for
    /// them. Gives their number.
    pub async fn remove_inactive(&mut self, id: TournamentId) -> Result<u32> {
        let statement = sql!(
            "UPDATE entrants SET status = 'removed' FROM tournaments t
             WHERE t.id = $1 AND tournament_id = $1 AND status = 'playing' AND coalesce(user_id, organiser_id) IS NOT NULL
               AND (SELECT disabled OR delete_time IS NOT NULL FROM users WHERE id = coalesce(user_id, organiser_id)) IS NOT FALSE"
        );
        let done = statement.query().bind(id.0).execute(self.conn()).await?;
        Ok(done.rows_affected() as u32)
    }

    /// Forgets those who have left. Only before the first round.
    pub async fn delete_leavers(&mut self, id: TournamentId) -> Result<()> {
        let query =
            sql!("DELETE FROM entrants WHERE tournament_id = $1 AND status <> 'playing'").query();
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }
}

fn entrant(row: &PgRow) -> Result<Entrant> {
    Ok(Entrant {
        number: EntrantNumber(row.try_get::<i32, _>("number")? as u32),
        contender: match row.try_get::<Option<Uuid>, _>("user_id")? {
            Some(user) => Contender::Person(UserId(user)),
            None => Contender::Engine(row.try_get::<Json<_>, _>("engine")?.0),
        },
        status: row.try_get::<Json<_>, _>("status")?.0,
    })
}
