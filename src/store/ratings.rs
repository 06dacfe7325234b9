//! Ratings by pool, and leaderboards.

use std::time::Duration;

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::records::tally;
use super::{Db, Tally, Transaction};
use crate::error::Result;
use crate::lifecycle::{Rating, RealmId, UserId};

/// A place on a leaderboard, from which the next page goes on.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Rank {
    pub place: u32,
    rating_bits: u64,
    user: UserId,
}

pub struct LeaderboardEntry {
    pub rank: Rank,
    pub user: UserId,
    pub display_name: String,
    pub external_id: Option<String>,
    pub rating: PoolRating,
}

/// A rating as it stands now, and the results that made it.
#[derive(Clone)]
pub struct PoolRating {
    pub pool: String,
    pub rating: Rating,
    pub results: Tally,
}

/// The columns that [`pool_rating`] reads, and the ratings `r` that they come from.
macro_rules! from_ratings {
    () => {
        "r.user_id, r.pool, r.rating, r.deviation, r.volatility, r.games, absence,
         coalesce(wins, 0) AS wins, coalesce(losses, 0) AS losses, coalesce(draws, 0) AS draws
         FROM ratings r
         LEFT JOIN records c ON c.user_id = r.user_id AND c.pool = r.pool AND c.kind = 'rated'
         CROSS JOIN greatest(extract(epoch FROM now() - c.update_time)::float8, 0) AS absence "
    };
}

impl Db {
    pub async fn ratings_of(&mut self, users: &[UserId]) -> Result<Vec<(UserId, PoolRating)>> {
        let ids: Vec<Uuid> = users.iter().map(|user| user.0).collect();
        let statement = sql!(
            "SELECT ",
            from_ratings!(),
            "WHERE r.user_id = ANY ($1) ORDER BY r.pool"
        );
        let rows = statement.query().bind(ids).fetch_all(self.conn()).await?;
        let entry = |row: &PgRow| Ok((UserId(row.try_get("user_id")?), pool_rating(row)?));
        rows.iter().map(entry).collect()
    }

    /// Up to `most` players below `after`, best first.
    pub async fn leaderboard(
        &mut self,
        realm: RealmId,
        pool: &str,
        includes_provisional: bool,
        after: Option<Rank>,
        most: u32,
    ) -> Result<Vec<LeaderboardEntry>> {
        let rows = sql!(
            "SELECT u.display_name, u.external_id, ",
            from_ratings!(),
            "JOIN users u ON u.id = r.user_id
             WHERE r.realm_id = $1 AND r.pool = $2
               AND ($7 OR r.deviation ^ 2 + (r.volatility * $8) ^ 2 * floor(absence / $9) <= $3::float8 ^ 2)
               AND (r.rating, r.user_id) < ($4, $5) AND NOT u.disabled AND u.delete_time IS NULL
             ORDER BY r.rating DESC, r.user_id DESC LIMIT $6"
        )
        .query()
        .bind(realm.0)
        .bind(pool)
        .bind(Rating::SETTLED_DEVIATION)
        .bind(after.map_or(f64::INFINITY, |rank| f64::from_bits(rank.rating_bits)))
        .bind(after.map_or(Uuid::max(), |rank| rank.user.0))
        .bind(i64::from(most))
        .bind(includes_provisional)
        .bind(Rating::SCALE)
        .bind(Rating::IDLE_PERIOD.as_secs_f64())
        .fetch_all(self.conn())
        .await?;
        let above = after.map_or(0, |rank| rank.place);
        let entry = |(row, count): (&PgRow, u32)| {
            let (user, rating) = (UserId(row.try_get("user_id")?), pool_rating(row)?);
            let rank = Rank {
                place: above.saturating_add(count),
                rating_bits: rating.rating.rating.to_bits(),
                user,
            };
            Ok(LeaderboardEntry {
                rank,
                user,
                display_name: row.try_get("display_name")?,
                external_id: row.try_get("external_id")?,
                rating,
            })
        };
        rows.iter().zip(1..).map(entry).collect()
    }
}

impl Transaction {
    /// Holds a rating until the transaction ends. Take two in the order of their users' ids.
    pub async fn lock_rating(&mut self, user: UserId, realm: RealmId, pool: &str) -> Result<()> {
        sql!(
            "INSERT INTO ratings (user_id, pool, realm_id, rating, deviation, volatility, games)
             VALUES ($1, $2, $3, $4, $5, $6, 0)
             ON CONFLICT (user_id, pool) DO UPDATE SET games = ratings.games"
        )
        .query()
        .bind(user.0)
        .bind(pool)
        .bind(realm.0)
        .bind(Rating::NEW.rating)
        .bind(Rating::NEW.deviation)
        .bind(Rating::NEW.volatility)
        .execute(self.conn())
        .await?;
        Ok(())
    }

    pub async fn set_rating(&mut self, user: UserId, pool: &str, rating: Rating) -> Result<()> {
        sql!(
            "UPDATE ratings SET rating = $3, deviation = $4, volatility = $5, games = $6
             WHERE user_id = $1 AND pool = $2"
        )
        .query()
        .bind(user.0)
        .bind(pool)
        .bind(rating.rating)
        .bind(rating.deviation)
        .bind(rating.volatility)
        .bind(rating.games as i32)
        .execute(self.conn())
        .await?;
        Ok(())
    }
}

fn pool_rating(row: &PgRow) -> Result<PoolRating> {
    Ok(PoolRating {
        pool: row.try_get("pool")?,
        rating: rating(row)?,
        results: tally(row)?,
    })
}

fn rating(row: &PgRow) -> Result<Rating> {
    let as_stored = Rating {
        rating: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
        volatility: row.try_get("volatility")?,
        games: row.try_get::<i32, _>("games")? as u32,
    };
    let absence = Duration::try_from_secs_f64(row.try_get("absence")?);
    Ok(as_stored.after_absence(absence.unwrap_or_default()))
}
