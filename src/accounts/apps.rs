//! Apps: their keys, and the users whom they or an OpenID Connect issuer vouch for.

use std::time::Duration;

use super::secret::Secret;
use super::sign_in::made_up_name;
use super::verify::refused;
use super::{Accounts, Admin, RECHECK, Session, admin, names};
use crate::caller::Role;
use crate::error::{Error, Result};
use crate::lifecycle::{RealmId, UserId};
use crate::store::{App, AuditAction, Identity, Page, Paged, Transaction, User};

/// Lets people and secret scanners tell a key from other strings.
const KEY_PREFIX: &str = "tengen_app_";

/// A verified app key.
#[derive(Clone, Copy)]
pub struct AppKey {
    pub realm: RealmId,
    pub hash: [u8; 32],
}

impl Accounts {
    /// Gives the app and its key.
    pub async fn create_app(&self, admin: Admin, name: &str) -> Result<(App, String)> {
        let (name, key) = (names::readable("name", name)?, Secret::random());
        let mut tx = self.store.begin().await?;
        let app = tx.insert_app(&name, &key.hash()).await?;
        tx.audit(admin.0, AuditAction::CreateApp, Some(app.realm.0))
            .await?;
        tx.commit().await?;
        Ok((app, format!("{KEY_PREFIX}{}", key.reveal())))
    }

    pub async fn list_apps(&self, _: Admin, page: Page) -> Result<Paged<App>> {
        self.store.db().await?.apps(page).await
    }

    pub async fn rotate_app_key(
        &self,
        admin: Admin,
        realm: RealmId,
        grace: Duration,
    ) -> Result<(App, String)> {
        let key = Secret::random();
        let mut tx = self.store.begin().await?;
        let app = tx.set_app_key(realm, Some(&key.hash()), grace).await?;
        tx.audit(admin.0, AuditAction::RotateAppKey, Some(realm.0))
            .await?;
        self.commit_change(tx).await?;
        Ok((app, format!("{KEY_PREFIX}{}", key.reveal())))
    }

    /// A key is revoked when it has leaked, so the sessions and webhooks that it may have made go too.
    pub async fn revoke_app_key(&self, admin: Admin, realm: RealmId) -> Result<App> {
        let mut tx = self.store.begin().await?;
        let app = tx.set_app_key(realm, None, Duration::ZERO).await?;
        tx.end_sessions_in(realm).await?;
        tx.delete_webhooks(realm, None).await?;
        tx.audit(admin.0, AuditAction::RevokeAppKey, Some(realm.0))
            .await?;
        self.commit_change(tx).await?;
        Ok(app)
    }

    /// Checks a key, and counts the call against its app's rate limit.
    pub async fn authenticate_app(&self, key: &str) -> Result<AppKey> {
        let hash = key_hash(key)?;
        let realm = self
            .store
            .db()
            .await?
            .app_with_key(&hash)
            .await?
            .ok_or_else(unknown_key)?;
        self.rates.admit_app(realm)?;
        Ok(AppKey { realm, hash })
    }

    /// Resolves when the key stops working.
    pub fn key_revocation(&self, key: AppKey) -> impl Future<Output = Error> + use<> {
        let store = self.store.clone();
        async move {
            loop {
                tokio::time::sleep(RECHECK).await;
                let look_up = Box::pin(async { store.db().await?.app_with_key(&key.hash).await });
                if let Ok(None) = look_up.await {
                    return unknown_key();
                }
            }
        }
    }

    pub async fn exchange(
        &self,
        key: AppKey,
        external_id: &str,
        display_name: &str,
    ) -> Result<Session> {
        let identity = Identity {
            issuer: String::new(),
            external_id: names::external_id("external_id", external_id)?.to_owned(),
        };
        let mut tx = self.store.begin().await?;
        // Asked again under a lock, so that no session slips past a revocation.
        tx.app_with_key(&key.hash).await?.ok_or_else(unknown_key)?;
        self.sign_in_as(tx, key.realm, identity, display_name, None)
            .await
    }

    pub async fn exchange_id_token(&self, token: &str, display_name: &str) -> Result<Session> {
        let (identity, claimed_name) = self.oidc.verify(token).await?;
        let tx = self.store.begin().await?;
        self.sign_in_as(tx, RealmId::DEFAULT, identity, display_name, claimed_name)
            .await
    }

    pub async fn list_app_users(&self, key: AppKey, page: Page) -> Result<Paged<User>> {
        self.store
            .db()
            .await?
            .users(Some(key.realm), "", page)
            .await
    }

    /// The user whom an app knows by this id, if there is one.
    pub async fn app_user(&self, realm: RealmId, external_id: &str) -> Result<Option<User>> {
        let external_id = names::external_id("external_id", external_id)?;
        let mut db = self.store.db().await?;
        let mut user = db.app_user(realm, external_id).await?;
        db.add_ratings(user.as_mut_slice()).await?;
        Ok(user)
    }

    /// Bans a user, or lifts the ban.
    pub async fn set_app_user_disabled(
        &self,
        key: AppKey,
        id: UserId,
        disabled: bool,
    ) -> Result<User> {
        let mut tx = self.store.begin().await?;
        if tx.user(id).await?.realm != key.realm {
            return Err(Error::not_found("user"));
        }
        let mut user = tx.lock_user(id).await?;
        user.disabled = disabled;
        tx.update_user(&user).await?;
        if disabled {
            admin::shut_out(&mut tx, id).await?;
        }
        tx.add_ratings(std::slice::from_mut(&mut user)).await?;
        self.commit_change(tx).await?;
        Ok(user)
    }

    pub async fn delete_app_user(&self, key: AppKey, id: UserId) -> Result<()> {
        let mut tx = self.store.begin().await?;
        if tx.user(id).await?.realm != key.realm {
            return Err(Error::not_found("user"));
        }
        admin::erase(&mut tx, id).await?;
        self.commit_change(tx).await
    }

    /// `display_name` replaces the user's own; `first_name` serves only for a new user.
    async fn sign_in_as(
        &self,
        mut tx: Transaction,
        realm: RealmId,
        identity: Identity,
        display_name: &str,
        first_name: Option<String>,
    ) -> Result<Session> {
        let wanted = names::display_name(display_name)?;
        let name = wanted
            .clone()
            .or(first_name)
            .unwrap_or_else(|| made_up_name("Player"));
        let mut user = tx
            .insert_user(&User {
                identity: Some(identity),
                ..User::new(realm, Role::User, name)
            })
            .await?;
        if let Some(name) = wanted.filter(|name| *name != user.display_name) {
            user.display_name = name;
            tx.update_user(&user).await?;
        }
        self.open_session(tx, user).await
    }
}

/// Whether a bearer token is meant as an app's key.
pub fn is_app_key(token: &str) -> bool {
    token.starts_with(KEY_PREFIX)
}

pub(super) fn key_hash(key: &str) -> Result<[u8; 32]> {
    let secret = key.strip_prefix(KEY_PREFIX).and_then(Secret::parse);
    Ok(secret.ok_or_else(unknown_key)?.hash())
}

pub(super) fn unknown_key() -> Error {
    refused("this call needs an app's current key as the bearer token")
}
