//! Deleting a user: the account at once, and the rest in steps that any replica can repeat.

use super::jobs::or_requeue;
use super::notices::summary;
use super::sql::Sql;
use super::{Db, JobKind, Summary, Transaction};
use crate::error::Result;
use crate::lifecycle::UserId;

/// Each may have thousands of events.
const GAMES_AT_ONCE: i64 = 50;

impl Db {
    /// Deletes some of the user's games that nobody is left in, and gives them as they last stood.
    pub async fn delete_games_of_nobody(&mut self, user: UserId) -> Result<Vec<Summary>> {
        let query = sql!(
            "DELETE FROM games WHERE id = ANY (ARRAY (
                 SELECT id FROM games g WHERE (creator_id = $1 OR opponent_id = $1) AND NOT EXISTS (
                     SELECT FROM users u
                     WHERE u.id IN (g.creator_id, g.opponent_id) AND u.delete_time IS NULL)
                 LIMIT $2 FOR UPDATE))
             RETURNING id, realm_id, creator_id, state, seq, to_act, seat_users, NULL::jsonb AS result"
        )
        .query();
        let query = query.bind(user.0).bind(GAMES_AT_ONCE);
        let rows = query.fetch_all(self.conn()).await?;
        rows.iter().map(summary).collect()
    }

    /// The last step. A nameless row stays for as long as somebody else's game refers to it.
    pub async fn erase_traces(&mut self, user: UserId) -> Result<()> {
        let steps = [
            sql!("DELETE FROM ratings WHERE user_id = $1"),
            sql!("DELETE FROM records WHERE user_id = $1"),
            sql!("DELETE FROM engine_results WHERE user_id = $1"),
            sql!(
                "DELETE FROM tournaments t WHERE coalesce(organiser_id, realm_id) = $1
                 AND NOT EXISTS (SELECT FROM entrants WHERE tournament_id = t.id AND user_id <> $1)"
            ),
            sql!(
                "UPDATE tournaments SET labels = '{}' WHERE coalesce(organiser_id, realm_id) = $1"
            ),
            sql!(
                "INSERT INTO jobs AS j (kind, key) SELECT 'advance_tournament', id FROM tournaments
                 WHERE state <> 'finished' AND id = ANY (ARRAY (
                     SELECT tournament_id FROM entrants WHERE user_id = $1
                     UNION SELECT id FROM tournaments WHERE coalesce(organiser_id, realm_id) = $1))",
                or_requeue!()
            ),
            sql!("DELETE FROM blocks WHERE user_id = $1 OR blocked_id = $1"),
            sql!("DELETE FROM requests WHERE user_id = $1"),
            sql!("UPDATE app_games SET labels = '{}', labeller_id = NULL WHERE labeller_id = $1"),
            sql!("UPDATE games SET labels = '{}' WHERE creator_id = $1 AND labels <> '{}'"),
            sql!(
                "DELETE FROM users WHERE id = $1
             AND NOT EXISTS (SELECT FROM games WHERE creator_id = $1 OR opponent_id = $1)"
            ),
        ];
        self.run_each(&steps, user).await
    }

    async fn run_each(&mut self, steps: &[Sql], user: UserId) -> Result<()> {
        for &step in steps {
            step.query().bind(user.0).execute(self.conn()).await?;
        }
        Ok(())
    }
}

impl Transaction {
    /// Makes the user nameless and unable to sign in, and enqueues the job that does the rest.
    pub async fn erase_account(&mut self, user: UserId) -> Result<()> {
        let steps = [
            sql!("UPDATE users SET delete_time = now(), username = NULL, display_name = '',
                              password_hash = NULL, issuer = NULL, external_id = NULL, quota_holder = id
             WHERE id = $1"),
            sql!("DELETE FROM sessions WHERE user_id = $1"),
        ];
        self.run_each(&steps, user).await?;
        self.enqueue(JobKind::FinishDeletion, user.0, None).await
    }
}
