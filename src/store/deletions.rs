//! Deleting a user: the account at once, and the rest in steps that any replica can repeat.

use uuid::Uuid;

use super::notices::summary;
use super::{Db, Summary};
use crate::error::Result;
use crate::game::UserId;

/// Each may have thousands of events.
const GAMES_AT_ONCE: i64 = 50;

impl Db {
    /// Makes the user nameless and unable to sign in, and records that the rest is to be done.
    pub async fn erase_account(&mut self, user: UserId) -> Result<()> {
        let steps = [
            "UPDATE users SET delete_time = now(), username = NULL, display_name = '',
                              password_hash = NULL, issuer = NULL, external_id = NULL, quota_holder = id
             WHERE id = $1",
            "DELETE FROM sessions WHERE user_id = $1",
            "INSERT INTO pending_deletions (user_id) VALUES ($1) ON CONFLICT DO NOTHING",
        ];
        self.run_each(&steps, user).await
    }

    pub async fn pending_deletions(&mut self, most: u32) -> Result<Vec<UserId>> {
        let query = sqlx::query_scalar(
            "SELECT user_id FROM pending_deletions ORDER BY create_time LIMIT $1",
        );
        let ids: Vec<Uuid> = query.bind(i64::from(most)).fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(UserId).collect())
    }

    /// Deletes some of the user's games that nobody is left in, and gives them as they last stood.
    pub async fn delete_games_of_nobody(&mut self, user: UserId) -> Result<Vec<Summary>> {
        let query = sqlx::query(
            "DELETE FROM games WHERE id = ANY (ARRAY (
                 SELECT id FROM games g WHERE (creator_id = $1 OR opponent_id = $1) AND NOT EXISTS (
                     SELECT FROM users u
                     WHERE u.id IN (g.creator_id, g.opponent_id) AND u.delete_time IS NULL)
                 LIMIT $2 FOR UPDATE))
             RETURNING id, realm_id, creator_id, state, seq, to_act, seat_users",
        );
        let query = query.bind(user.0).bind(GAMES_AT_ONCE);
        let rows = query.fetch_all(self.conn()).await?;
        rows.iter().map(summary).collect()
    }

    /// The last step. A nameless row stays for as long as somebody else's game refers to it.
    pub async fn erase_traces(&mut self, user: UserId) -> Result<()> {
        let steps = [
            "DELETE FROM ratings WHERE user_id = $1",
            "DELETE FROM requests WHERE user_id = $1",
            "UPDATE games SET labels = '{}' WHERE creator_id = $1 AND labels <> '{}'",
            "DELETE FROM users WHERE id = $1
             AND NOT EXISTS (SELECT FROM games WHERE creator_id = $1 OR opponent_id = $1)",
            "DELETE FROM pending_deletions WHERE user_id = $1",
        ];
        self.run_each(&steps, user).await
    }

    async fn run_each(&mut self, steps: &[&'static str], user: UserId) -> Result<()> {
        for &step in steps {
            sqlx::query(step).bind(user.0).execute(self.conn()).await?;
        }
        Ok(())
    }
}
