//! Who has blocked whom, and taking games off people's lists.

use sqlx::Row;
use uuid::Uuid;

use super::users::user;
use super::{Db, Page, Paged, User};
use crate::error::Result;
use crate::lifecycle::{GameId, UserId};

/// Whether either of two users has blocked the other.
macro_rules! are_blocked {
    ($one:literal, $other:literal) => {
        concat!(
            "EXISTS (SELECT FROM blocks WHERE (user_id, blocked_id) IN ((",
            $one,
            ", ",
            $other,
            "), (",
            $other,
            ", ",
            $one,
            ")))"
        )
    };
}
pub(super) use are_blocked;

/// Whether `g` is a challenge from or to `$1` that nobody accepted, and whose creator is banned,
/// deleted, or kept apart from the other by a block.
macro_rules! is_unwanted {
    () => {
        concat!(
            "(g.creator_id = $1 OR g.opponent_id = $1) AND NOT g.shared AND g.opponent_id IS NOT NULL
             AND ((SELECT disabled OR delete_time IS NOT NULL FROM users WHERE id = g.creator_id) OR ",
            are_blocked!("g.creator_id", "g.opponent_id"),
            ")"
        )
    };
}

impl Db {
    /// Gives the number of users whom `user` has then blocked.
    pub async fn block(&mut self, user: UserId, blocked: UserId) -> Result<u32> {
        let statement = sql!(
            "WITH added AS (
                 INSERT INTO blocks (user_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING)
             SELECT count(*) + 1 FROM blocks WHERE user_id = $1 AND blocked_id <> $2"
        );
        let query = statement.query_scalar().bind(user.0).bind(blocked.0);
        let count: i64 = query.fetch_one(self.conn()).await?;
        Ok(count as u32)
    }

    pub async fn unblock(&mut self, user: UserId, blocked: UserId) -> Result<()> {
        let statement = sql!("DELETE FROM blocks WHERE user_id = $1 AND blocked_id = $2");
        let query = statement.query().bind(user.0).bind(blocked.0);
        query.execute(self.conn()).await?;
        Ok(())
    }

    pub async fn blocks_of(&mut self, blocker: UserId, page: Page) -> Result<Paged<User>> {
        let statement = sql!(
            "SELECT block_number, ",
            super::users::user_columns!(),
            " FROM users JOIN (SELECT blocked_id, number AS block_number FROM blocks WHERE user_id = $1) AS b
                  ON id = blocked_id
              WHERE block_number < $2 AND delete_time IS NULL ORDER BY block_number DESC LIMIT $3"
        );
        let query = statement.query().bind(blocker.0).bind(page.before);
        let rows = query.bind(page.limit()).fetch_all(self.conn()).await?;
        let Paged { items, next } = page.cut(rows, |row| row.get("block_number"));
        let mut items = items.iter().map(user).collect::<Result<Vec<_>>>()?;
        self.add_ratings(&mut items).await?;
        Ok(Paged { items, next })
    }

    pub async fn are_blocked(&mut self, one: UserId, other: UserId) -> Result<bool> {
        let statement = sql!("SELECT ", are_blocked!("$1::uuid", "$2::uuid"));
        let query = statement.query_scalar().bind(one.0).bind(other.0);
        Ok(query.fetch_one(self.conn()).await?)
    }

    /// The open challenges from or to `user` that are unwanted after a ban, a deletion or a block.
    pub async fn unwanted_challenges(&mut self, user: UserId) -> Result<Vec<GameId>> {
        let statement = sql!(
            "SELECT id FROM games g WHERE finish_time IS NULL AND ",
            is_unwanted!()
        );
        let query = statement.query_scalar().bind(user.0);
        let ids: Vec<Uuid> = query.fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }

    /// Takes those, and the earlier ones like them, off the lists of whoever received them.
    pub async fn hide_unwanted_challenges(&mut self, user: UserId) -> Result<()> {
        let statement = sql!(
            "UPDATE games g SET hidden_by_opponent = true WHERE NOT hidden_by_opponent AND ",
            is_unwanted!()
        );
        statement.query().bind(user.0).execute(self.conn()).await?;
        Ok(())
    }

    pub async fn hide_game(&mut self, id: GameId, user: UserId) -> Result<()> {
        let statement = sql!(
            "UPDATE games SET hidden_by_creator = hidden_by_creator OR creator_id = $2,
                              hidden_by_opponent = hidden_by_opponent OR creator_id <> $2
             WHERE id = $1"
        );
        let query = statement.query().bind(id.0).bind(user.0);
        query.execute(self.conn()).await?;
        Ok(())
    }
}
