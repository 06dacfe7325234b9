//! Sessions with their refresh secrets, and the count of attempts to sign in.

use std::time::Duration;

use sqlx::Row;
use uuid::Uuid;

use super::users::{user, user_columns};
use super::{Db, Transaction, User};
use crate::caller::SessionId;
use crate::error::Result;
use crate::lifecycle::UserId;

/// How many used secrets a session remembers, and how much of each one's hash.
const REMEMBERED_SECRETS: i32 = 256;
const REMEMBERED_BYTES: i32 = 8;

/// What is kept of a session's refresh secret.
pub struct Refresh {
    pub user: UserId,
    pub hash: Vec<u8>,
    pub old_hash: Option<Vec<u8>>,
    pub salt: Option<Vec<u8>>,
    pub since_rotation: Duration,
}

impl Db {
    /// Opens a session. False if the user has been barred, or got another password, since it was read.
    pub async fn open_session(
        &mut self,
        id: SessionId,
        user: &User,
        hash: &[u8],
        life: Duration,
    ) -> Result<bool> {
        let query = sql!(
            "INSERT INTO sessions (id, user_id, refresh_hash, expire_time)
             SELECT $1, id, $3, now() + $4 FROM users
             WHERE id = $2 AND NOT disabled AND delete_time IS NULL
               AND password_hash IS NOT DISTINCT FROM $5
             FOR SHARE"
        )
        .query();
        let query = query
            .bind(id.0)
            .bind(user.id.0)
            .bind(hash)
            .bind(life)
            .bind(&user.password_hash);
        Ok(query.execute(self.conn()).await?.rows_affected() == 1)
    }

    pub async fn user_of_session(&mut self, id: SessionId) -> Result<Option<User>> {
        let query = sql!(
            "SELECT ",
            user_columns!(),
            " FROM users WHERE id = (SELECT user_id FROM sessions WHERE id = $1)"
        )
        .query();
        query
            .bind(id.0)
            .fetch_optional(self.conn())
            .await?
            .as_ref()
            .map(user)
            .transpose()
    }

    /// Those of `ids` that have been ended.
    pub async fn ended_sessions(&mut self, ids: &[SessionId]) -> Result<Vec<SessionId>> {
        let ids: Vec<Uuid> = ids.iter().map(|id| id.0).collect();
        let query = sql!(
            "SELECT wanted FROM unnest($1::uuid[]) AS wanted
             WHERE NOT EXISTS (SELECT FROM sessions WHERE id = wanted)"
        )
        .query_scalar();
        let ended: Vec<Uuid> = query.bind(ids).fetch_all(self.conn()).await?;
        Ok(ended.into_iter().map(SessionId).collect())
    }

    /// Whether a secret with this hash may have been used in the session. Once older ones have
    /// been forgotten any may, or a thief could hide by refreshing often enough.
    pub async fn may_have_used(&mut self, id: SessionId, hash: &[u8]) -> Result<bool> {
        let query = sql!("SELECT EXISTS (SELECT FROM used_refresh_tokens WHERE session_id = $1
                            AND (substr($2::bytea, 1, $3) = ANY (hashes) OR cardinality(hashes) >= $4))").query_scalar();
        let query = query.bind(id.0).bind(hash);
        let query = query.bind(REMEMBERED_BYTES).bind(REMEMBERED_SECRETS);
        Ok(query.fetch_one(self.conn()).await?)
    }

    pub async fn end_session(&mut self, id: SessionId) -> Result<()> {
        let query = sql!("DELETE FROM sessions WHERE id = $1").query();
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }

    pub async fn end_sessions_of(&mut self, user: UserId, except: Option<SessionId>) -> Result<()> {
        let query =
            sql!("DELETE FROM sessions WHERE user_id = $1 AND id IS DISTINCT FROM $2").query();
        query
            .bind(user.0)
            .bind(except.map(|id| id.0))
            .execute(self.conn())
            .await?;
        Ok(())
    }

    /// Counts an attempt. Gives the count in the present window, and what is left of that window.
    pub async fn count_attempt(&mut self, key: &[u8], window: Duration) -> Result<(u32, Duration)> {
        let query = sql!("INSERT INTO sign_in_attempts AS a (key, attempts, expire_time) VALUES ($1, 1, now() + $2)
             ON CONFLICT (key) DO UPDATE SET
                 attempts = CASE WHEN a.expire_time > now() THEN a.attempts + 1 ELSE 1 END,
                 expire_time = CASE WHEN a.expire_time > now() THEN a.expire_time ELSE now() + $2 END
             RETURNING attempts, extract(epoch FROM expire_time - now())::float8").query_as();
        let (count, left): (i32, f64) = query.bind(key).bind(window).fetch_one(self.conn()).await?;
        Ok((
            count as u32,
            Duration::try_from_secs_f64(left).unwrap_or_default(),
        ))
    }

    pub async fn forget_attempts(&mut self, key: &[u8]) -> Result<()> {
        let query = sql!("DELETE FROM sign_in_attempts WHERE key = $1").query();
        query.bind(key).execute(self.conn()).await?;
        Ok(())
    }
}

impl Transaction {
    /// An unexpired session's secret, held until the transaction ends.
    pub async fn lock_refresh(&mut self, id: SessionId) -> Result<Option<Refresh>> {
        let query = sql!(
            "SELECT user_id, refresh_hash, old_refresh_hash, rotation_salt,
                    extract(epoch FROM now() - rotate_time)::float8 AS seconds
             FROM sessions WHERE id = $1 AND expire_time > now() FOR UPDATE"
        )
        .query();
        let Some(row) = query.bind(id.0).fetch_optional(self.conn()).await? else {
            return Ok(None);
        };
        Ok(Some(Refresh {
            user: UserId(row.try_get("user_id")?),
            hash: row.try_get("refresh_hash")?,
            old_hash: row.try_get("old_refresh_hash")?,
            salt: row.try_get("rotation_salt")?,
            since_rotation: Duration::try_from_secs_f64(row.try_get("seconds")?)
                .unwrap_or_default(),
        }))
    }

    /// Gives a session a new secret and a new life. With a `salt`, the old secrets are remembered
    /// as used; without, they are forgotten.
    pub async fn rotate_refresh(
        &mut self,
        id: SessionId,
        hash: &[u8],
        salt: Option<&[u8]>,
        life: Duration,
    ) -> Result<()> {
        // The session's row holds the last used secret, so this takes the one before.
        let query = sql!("WITH forgotten AS (DELETE FROM used_refresh_tokens WHERE session_id = $1 AND $3::bytea IS NULL),
             remembered AS (
                 INSERT INTO used_refresh_tokens AS used (session_id, hashes)
                 SELECT id, ARRAY[substr(old_refresh_hash, 1, $5)] FROM sessions
                 WHERE id = $1 AND $3 IS NOT NULL AND old_refresh_hash IS NOT NULL
                 ON CONFLICT (session_id) DO UPDATE SET hashes = (excluded.hashes || used.hashes)[:$6])
             UPDATE sessions SET old_refresh_hash = CASE WHEN $3 IS NOT NULL THEN refresh_hash END,
                                 refresh_hash = $2, rotation_salt = $3,
                                 rotate_time = now(), expire_time = now() + $4
             WHERE id = $1").query();
        query
            .bind(id.0)
            .bind(hash)
            .bind(salt)
            .bind(life)
            .bind(REMEMBERED_BYTES)
            .bind(REMEMBERED_SECRETS)
            .execute(self.conn())
            .await?;
        Ok(())
    }
}
