//! Answering a repeat of a call that set a password, after its answer was lost.
//!
//! A key's fingerprint leaves passwords out. A repeat counts only if it has the account's password,
//! so it gets nothing that signing in would not give.

use std::net::IpAddr;

use uuid::Uuid;

use super::secret::Secret;
use super::{Accounts, NewAccount, Session, names};
use crate::caller::Caller;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{RealmId, UserId};
use crate::store::{RequestKey, Transaction, User};

/// The idempotency key of a call that answers with a session.
pub struct Retry {
    /// It is kept among the keys of the account that the call is about, whatever its `user` says.
    pub key: RequestKey,
    pub access_token: Option<String>,
}

impl Retry {
    fn key_of(&self, user: UserId) -> RequestKey {
        RequestKey {
            user,
            ..self.key.clone()
        }
    }

    /// A refresh secret that a repeat with the same access token can work out again, though the
    /// database holds only its hash and the salt.
    fn secret(&self, salt: Uuid) -> Option<Secret> {
        let token = self.access_token.as_ref()?;
        Some(Secret::derived(token, salt.as_bytes()))
    }
}

/// Keeps the call's key, if it has one. Gives the refresh secret for the caller's own session.
pub(super) async fn record(
    tx: &mut Transaction,
    retry: Option<&Retry>,
    user: UserId,
) -> Result<Option<Secret>> {
    let Some(retry) = retry else {
        return Ok(None);
    };
    let key = retry.key_of(user);
    Ok(retry.secret(tx.claim_key_for(&key, Uuid::new_v4()).await?))
}

impl Accounts {
    /// `None` if the name is somebody else's, who may have chosen the same key.
    pub(super) async fn repeat_registration(
        &self,
        account: &NewAccount,
        caller: Option<&Caller>,
        address: IpAddr,
        retry: &Retry,
    ) -> Result<Option<Session>> {
        let name = names::username(&account.username)?;
        let mut db = self.store.db().await?;
        let Some(user) = db.user_named(RealmId::DEFAULT, &name).await? else {
            return Ok(None);
        };
        let salt = db.made_by(&retry.key_of(user.id)).await.transpose();
        drop(db);
        match salt {
            Some(Err(error)) if error.reason != Reason::RequestIdReused => Err(error),
            Some(salt) if self.has_password(&user, &account.password, address).await? => {
                let secret = retry.secret(salt?);
                Ok(Some(self.session_again(user, caller, secret).await?))
            }
            _ => Ok(None),
        }
    }

    /// `None` if the key is new.
    pub(super) async fn repeat_password_change(
        &self,
        caller: &Caller,
        password: &str,
        address: IpAddr,
        retry: &Retry,
    ) -> Result<Option<Session>> {
        let mut db = self.store.db().await?;
        let Some(salt) = db.made_by(&retry.key_of(caller.user)).await? else {
            return Ok(None);
        };
        let user = db.user(caller.user).await?;
        drop(db);
        if !self.has_password(&user, password, address).await? {
            return Err(Error::request_id_reused());
        }
        let session = self.session_again(user, Some(caller), retry.secret(salt));
        Ok(Some(session.await?))
    }

    /// The user whom an administrator's earlier call has added.
    pub(super) async fn repeat_addition(&self, id: UserId, password: &str) -> Result<User> {
        let user = self.store.db().await?.user(id).await?;
        let (given, stored) = (names::password(password), user.password_hash.clone());
        let is_same = self.passwords.verify(given, stored).await?;
        is_same.then_some(user).ok_or_else(Error::request_id_reused)
    }

    async fn has_password(&self, user: &User, password: &str, address: IpAddr) -> Result<bool> {
        let name = user.username.as_deref().unwrap_or_default();
        let stored = user.password_hash.clone();
        self.try_password(name, password, stored, address).await
    }

    /// The caller's own session, while `secret` is still its refresh secret. Otherwise a new one.
    async fn session_again(
        &self,
        user: User,
        caller: Option<&Caller>,
        secret: Option<Secret>,
    ) -> Result<Session> {
        let mut tx = self.store.begin().await?;
        if let Some((id, secret)) = caller.and_then(|caller| caller.session).zip(secret)
            && let Some(held) = tx.lock_refresh(id).await?
            && held.hash == secret.hash()
        {
            return self.issue(tx, id, user, &secret).await;
        }
        self.open_session(tx, user).await
    }
}
