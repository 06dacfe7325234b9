//! Ratings by pool, and leaderboards.

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::{Db, Transaction};
use crate::error::Result;
use crate::lifecycle::{Rating, RealmId, UserId};

/// A place on a leaderboard, from which the next page goes on.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Rank {
    pub place: u32,
    rating_bits: u64,
    user: UserId,
}

pub struct Standing {
    pub rank: Rank,
    pub user: UserId,
    pub display_name: String,
    pub rating: Rating,
}

impl Db {
    pub async fn ratings_of(&mut self, users: &[UserId]) -> Result<Vec<(UserId, String, Rating)>> {
        let ids: Vec<Uuid> = users.iter().map(|user| user.0).collect();
        let query = sql!(
            "SELECT user_id, pool, rating, deviation, volatility, games FROM ratings
             WHERE user_id = ANY ($1) ORDER BY pool"
        )
        .query();
        let rows = query.bind(ids).fetch_all(self.conn()).await?;
        let entry = |row: &PgRow| {
            Ok((
                UserId(row.try_get("user_id")?),
                row.try_get("pool")?,
                rating(row)?,
            ))
        };
        rows.iter().map(entry).collect()
    }

    /// Up to `most` settled players below `after`, best first.
    pub async fn leaderboard(
        &mut self,
        realm: RealmId,
        pool: &str,
        after: Option<Rank>,
        most: u32,
    ) -> Result<Vec<Standing>> {
        let rows = sql!(
            "SELECT r.user_id, r.rating, r.deviation, r.volatility, r.games, u.display_name
             FROM ratings r JOIN users u ON u.id = r.user_id
             WHERE r.realm_id = $1 AND r.pool = $2 AND r.deviation <= $3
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
        .fetch_all(self.conn())
        .await?;
        let above = after.map_or(0, |rank| rank.place);
        let standing = |(row, count): (&PgRow, u32)| {
            let (user, rating) = (UserId(row.try_get("user_id")?), rating(row)?);
            let rank = Rank {
                place: above.saturating_add(count),
                rating_bits: rating.rating.to_bits(),
                user,
            };
            Ok(Standing {
                rank,
                user,
                display_name: row.try_get("display_name")?,
                rating,
            })
        };
        rows.iter().zip(1..).map(standing).collect()
    }
}

impl Transaction {
    /// A rating, held until the transaction ends. Take two in the order of their users' ids.
    pub async fn lock_rating(
        &mut self,
        user: UserId,
        realm: RealmId,
        pool: &str,
    ) -> Result<Rating> {
        let row = sql!(
            "INSERT INTO ratings (user_id, pool, realm_id, rating, deviation, volatility, games)
             VALUES ($1, $2, $3, $4, $5, $6, 0)
             ON CONFLICT (user_id, pool) DO UPDATE SET games = ratings.games
             RETURNING rating, deviation, volatility, games"
        )
        .query()
        .bind(user.0)
        .bind(pool)
        .bind(realm.0)
        .bind(Rating::NEW.rating)
        .bind(Rating::NEW.deviation)
        .bind(Rating::NEW.volatility)
        .fetch_one(self.conn())
        .await?;
        rating(&row)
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

fn rating(row: &PgRow) -> Result<Rating> {
    Ok(Rating {
        rating: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
        volatility: row.try_get("volatility")?,
        games: row.try_get::<i32, _>("games")? as u32,
    })
}
