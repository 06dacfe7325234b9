//! Sessions: opening one, rotating its refresh token, and ending it.

use std::time::Duration;

use uuid::Uuid;

use super::secret::Secret;
use super::verify::refused;
use super::{Accounts, Retry, retries};
use crate::caller::{Caller, SessionId};
use crate::error::{Cause, Error, Result};
use crate::lifecycle::Millis;
use crate::store::{Refresh, Transaction, User};

/// For this long a used refresh token gives the same successor, in case the answer was lost.
const GRACE: Duration = Duration::from_secs(30);

pub struct Session {
    pub access_token: String,
    pub refresh_token: String,
    pub expires_in: Millis,
    pub user: User,
}

impl Accounts {
    pub async fn refresh(&self, token: &str) -> Result<Session> {
        let parsed = token.trim().split_once('.').and_then(|(id, secret)| {
            Some((SessionId(Uuid::try_parse(id).ok()?), Secret::parse(secret)?))
        });
        let (id, secret) = parsed.ok_or_else(|| refused("that is no refresh token: sign in"))?;
        let mut tx = self.store.begin().await?;
        let Refresh {
            user,
            hash,
            old_hash,
            salt,
            since_rotation,
        } = tx
            .lock_refresh(id)
            .await?
            .ok_or_else(Error::session_ended)?;

        let is_last_used = old_hash.is_some_and(|old| old == secret.hash());
        let next = if hash == secret.hash() {
            let salt: [u8; 32] = rand::random();
            let next = secret.successor(&salt);
            tx.rotate_refresh(id, &next.hash(), Some(&salt), self.refresh_life())
                .await?;
            next
        } else if let Some(salt) = salt.filter(|_| is_last_used && since_rotation <= GRACE) {
            secret.successor(&salt)
        } else if !is_last_used && !tx.may_have_used(id, &secret.hash()).await? {
            return Err(refused(
                "this refresh token was replaced: use the latest, or sign in again",
            ));
        } else {
            // Two parties hold this session, and there is no telling which is the thief.
            tx.end_session(id).await?;
            self.commit_change(tx).await?;
            return Err(refused(
                "this refresh token was used before, so its session is ended: sign in again",
            ));
        };
        let user = tx.user(user).await?;
        self.rates.admit_user(user.id, user.realm)?;
        self.issue(tx, id, user, &next).await
    }

    pub async fn logout(&self, caller: &Caller) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.end_session(caller.own_session()?).await?;
        self.commit_change(tx).await
    }

    /// Opens a session for `user`, and commits `tx`.
    pub(super) async fn open_session(&self, mut tx: Transaction, user: User) -> Result<Session> {
        if user.disabled {
            return Err(Error::denied(
                Cause::Banned,
                "this account is disabled: ask an administrator",
            ));
        }
        let (id, secret) = (SessionId(Uuid::new_v4()), Secret::random());
        if !tx
            .open_session(id, &user, &secret.hash(), self.refresh_life())
            .await?
        {
            return Err(refused(
                "the account changed while you were signing in: try again",
            ));
        }
        self.issue(tx, id, user, &secret).await
    }

    /// Ends every session of `user` but the caller's, gives that one a new refresh token, and
    /// commits `tx`.
    pub(super) async fn renew_alone(
        &self,
        mut tx: Transaction,
        id: SessionId,
        user: User,
        retry: Option<&Retry>,
    ) -> Result<Session> {
        tx.lock_refresh(id)
            .await?
            .ok_or_else(Error::session_ended)?;
        tx.end_sessions_of(user.id, Some(id)).await?;
        let secret = retries::record(&mut tx, retry, user.id).await?;
        let secret = secret.unwrap_or_else(Secret::random);
        tx.rotate_refresh(id, &secret.hash(), None, self.refresh_life())
            .await?;
        let session = self.issue(tx, id, user, &secret).await?;
        self.token_cache.recheck_all();
        Ok(session)
    }

    /// Commits `tx`, and makes the tokens of a session whose refresh secret is `secret`.
    pub(super) async fn issue(
        &self,
        mut tx: Transaction,
        id: SessionId,
        mut user: User,
        secret: &Secret,
    ) -> Result<Session> {
        tx.add_ratings(std::slice::from_mut(&mut user)).await?;
        tx.commit().await?;
        let expires_in = self.settings.access_token_ms;
        Ok(Session {
            access_token: self.keys.sign(user.id, id.0, expires_in.into())?,
            refresh_token: format!("{}.{}", id.0.simple(), secret.reveal()),
            expires_in,
            user,
        })
    }

    /// Commits a change to accounts or sessions, which this replica then sees at once.
    pub(super) async fn commit_change(&self, tx: Transaction) -> Result<()> {
        tx.commit().await?;
        self.token_cache.recheck_all();
        Ok(())
    }

    fn refresh_life(&self) -> Duration {
        self.settings.refresh_token_ms.into()
    }
}

impl Caller {
    pub(super) fn own_session(&self) -> Result<SessionId> {
        let detail = "a call with `Tengen-User` has no session";
        self.session
            .ok_or_else(|| Error::not_allowed(Cause::NoSession, detail))
    }
}
