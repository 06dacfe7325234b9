//! What administrators do to users and keys, each deed in one transaction with its audit event.

use std::time::Duration;

use super::sign_in::no_password;
use super::{Accounts, names};
use crate::caller::{Caller, Role};
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::{RealmId, UserId};
use crate::store::{AuditAction, AuditEvent, JobKind, Page, Paged, RequestKey, Transaction, User};

/// Proof that an administrator, or the operator's command line, is acting.
#[derive(Clone, Copy)]
pub struct Admin(pub(super) Option<UserId>);

impl Admin {
    pub const COMMAND_LINE: Admin = Admin(None);

    pub fn of(caller: &Caller) -> Result<Admin> {
        match caller.role {
            Role::Admin => Ok(Admin(Some(caller.user))),
            _ => Err(Error::denied(
                Cause::NotAuthorized,
                "only an administrator may do this",
            )),
        }
    }
}

/// An account as somebody asked for it, not yet checked.
pub struct NewAccount {
    pub username: String,
    pub password: String,
    pub display_name: String,
}

#[derive(Default)]
pub struct UserChange {
    pub display_name: Option<String>,
    pub disabled: Option<bool>,
    pub role: Option<Role>,
    pub password: Option<String>,
}

impl Accounts {
    pub async fn list_users(&self, _: Admin, text: &str, page: Page) -> Result<Paged<User>> {
        let text = names::plain_text("query", text.trim())?;
        self.store.db().await?.users(None, text, page).await
    }

    pub async fn add_user(
        &self,
        admin: Admin,
        account: NewAccount,
        role: Role,
        key: Option<&RequestKey>,
    ) -> Result<User> {
        let new = self.new_user(&account, role).await?;
        let mut tx = self.store.begin().await?;
        if let Some(key) = key
            && let made = UserId(tx.claim_key_for(key, new.id.0).await?)
            && made != new.id
        {
            drop(tx);
            return self.repeat_addition(made, &account.password).await;
        }
        let user = tx.insert_user(&new).await?;
        tx.audit(admin.0, AuditAction::CreateUser, Some(user.id.0))
            .await?;
        if role == Role::Admin {
            tx.audit(admin.0, AuditAction::GrantAdmin, Some(user.id.0))
                .await?;
        }
        tx.commit().await?;
        Ok(user)
    }

    pub async fn change_user(&self, admin: Admin, id: UserId, change: UserChange) -> Result<User> {
        let password_hash = match &change.password {
            Some(password) => Some(
                self.passwords
                    .hash(names::new_password("password", password)?)
                    .await?,
            ),
            None => None,
        };
        let mut tx = self.store.begin().await?;
        let before = tx.lock_user(id).await?;
        let mut user = before.clone();
        if let Some(name) = &change.display_name {
            user.display_name = names::readable("display_name", name)?;
        }
        user.disabled = change.disabled.unwrap_or(user.disabled);
        user.role = change.role.unwrap_or(user.role);
        user.password_hash = password_hash.or(user.password_hash);

        let resets_password = change.password.is_some();
        if user.username.is_none() && (resets_password || user.role != before.role) {
            return Err(no_password());
        }
        if user.disabled || user.role != Role::Admin {
            keep_an_admin(&mut tx, &before).await?;
        }
        tx.update_user(&user).await?;
        if user.disabled {
            shut_out(&mut tx, id).await?;
        } else if resets_password {
            tx.end_sessions_of(id, None).await?;
        }
        let deeds = [
            (
                AuditAction::RenameUser,
                user.display_name != before.display_name,
            ),
            (AuditAction::DisableUser, user.disabled && !before.disabled),
            (AuditAction::EnableUser, !user.disabled && before.disabled),
            (
                AuditAction::GrantAdmin,
                user.role == Role::Admin && before.role != Role::Admin,
            ),
            (
                AuditAction::RevokeAdmin,
                user.role != Role::Admin && before.role == Role::Admin,
            ),
            (AuditAction::ResetPassword, resets_password),
        ];
        for (action, was_done) in deeds {
            if was_done {
                tx.audit(admin.0, action, Some(id.0)).await?;
            }
        }
        tx.add_ratings(std::slice::from_mut(&mut user)).await?;
        self.commit_change(tx).await?;
        Ok(user)
    }

    /// For an operator who has locked every administrator out.
    pub async fn reset_password(
        &self,
        admin: Admin,
        username: &str,
        password: String,
    ) -> Result<User> {
        let user = self
            .store
            .db()
            .await?
            .user_named(RealmId::DEFAULT, &names::username(username)?)
            .await?;
        let user = user.ok_or_else(|| Error::new(Reason::NotFound, "no user has that name"))?;
        let change = UserChange {
            password: Some(password),
            ..UserChange::default()
        };
        self.change_user(admin, user.id, change).await
    }

    pub async fn delete_user(&self, admin: Admin, id: UserId) -> Result<()> {
        let mut tx = self.store.begin().await?;
        erase(&mut tx, id).await?;
        tx.audit(admin.0, AuditAction::DeleteUser, Some(id.0))
            .await?;
        self.commit_change(tx).await
    }

    /// Gives the new key's id.
    pub async fn rotate_signing_key(&self, admin: Admin) -> Result<String> {
        // Other replicas sign with the old key until they next look, so it lasts a little longer.
        let grace = Duration::from(self.settings.access_token_ms) + Duration::from_secs(60);
        let mut tx = self.store.begin().await?;
        let id = self.keys.rotate(&mut tx, grace).await?;
        tx.audit(admin.0, AuditAction::RotateSigningKey, None)
            .await?;
        tx.commit().await?;
        self.keys.reload(&self.store).await?;
        Ok(id)
    }

    pub async fn audit_events(&self, _: Admin, page: Page) -> Result<Paged<AuditEvent>> {
        self.store.db().await?.audit_events(page).await
    }

    pub(super) async fn new_user(&self, account: &NewAccount, role: Role) -> Result<User> {
        let username = names::username(&account.username)?;
        let display_name =
            names::display_name(&account.display_name)?.unwrap_or_else(|| username.clone());
        let password = names::new_password("password", &account.password)?;
        Ok(User {
            username: Some(username),
            password_hash: Some(self.passwords.hash(password).await?),
            ..User::new(RealmId::DEFAULT, role, display_name)
        })
    }
}

/// Ends a banned user's sessions, and enqueues the job that calls off the user's waiting games.
pub(super) async fn shut_out(tx: &mut Transaction, id: UserId) -> Result<()> {
    tx.end_sessions_of(id, None).await?;
    tx.enqueue(JobKind::ClearChallenges, id.0, None).await
}

pub(super) async fn erase(tx: &mut Transaction, id: UserId) -> Result<()> {
    let user = tx.lock_user(id).await?;
    keep_an_admin(tx, &user).await?;
    tx.erase_account(id).await
}

/// Refuses to let `leaving` go if no other administrator could sign in.
async fn keep_an_admin(tx: &mut Transaction, leaving: &User) -> Result<()> {
    if leaving.role == Role::Admin && !leaving.disabled && !tx.has_other_admin(leaving.id).await? {
        return Err(Error::new(
            Reason::LastAdmin,
            "this is the last administrator: appoint another first",
        ));
    }
    Ok(())
}
