//! What users can learn of each other, and change about themselves.

use std::sync::Arc;

use super::sign_in::no_password;
use super::{Accounts, names};
use crate::caller::{Caller, Role, Viewer};
use crate::error::{Error, Result};
use crate::lifecycle::{RealmId, UserId};
use crate::store::{Db, LeaderboardEntry, Rank, RecordLine, User};

impl Accounts {
    /// A user of the viewer's realm. Administrators see every realm.
    pub async fn user(&self, viewer: &Viewer, id: UserId) -> Result<User> {
        let mut db = self.store.db().await?;
        let user = db.user(id).await?;
        shown_to(viewer, user, &mut db).await
    }

    pub async fn user_named(&self, caller: &Arc<Caller>, username: &str) -> Result<User> {
        let mut db = self.store.db().await?;
        let user = db
            .user_named(caller.realm, &names::username(username)?)
            .await?;
        let user = user.ok_or_else(|| Error::not_found("user"))?;
        shown_to(&Viewer::User(caller.clone()), user, &mut db).await
    }

    /// A user, and the user's results.
    pub async fn record(&self, viewer: &Viewer, id: UserId) -> Result<(User, Vec<RecordLine>)> {
        let user = self.user(viewer, id).await?;
        Ok((user, self.store.db().await?.record_of(id).await?))
    }

    pub async fn update_profile(
        &self,
        caller: &Caller,
        username: Option<&str>,
        display_name: Option<&str>,
    ) -> Result<User> {
        let mut tx = self.store.begin().await?;
        let mut user = tx.lock_user(caller.user).await?;
        if let Some(username) = username {
            *user.username.as_mut().ok_or_else(no_password)? = names::username(username)?;
        }
        if let Some(display_name) = display_name {
            user.display_name = names::readable("display_name", display_name)?;
        }
        tx.update_user(&user).await?;
        tx.add_ratings(std::slice::from_mut(&mut user)).await?;
        self.commit_change(tx).await?;
        Ok(user)
    }

    pub async fn delete_self(&self, caller: &Caller) -> Result<()> {
        let mut tx = self.store.begin().await?;
        super::admin::erase(&mut tx, caller.user).await?;
        self.commit_change(tx).await
    }

    /// Erases the accounts of a batch of the guests who can no longer sign in. True if there were any.
    pub async fn delete_lapsed_guests(&self) -> Result<bool> {
        let mut has_deleted = false;
        let lapsed = self.store.db().await?.lapsed_guests(200).await?;
        for guest in lapsed {
            let mut tx = self.store.begin().await?;
            // Another replica may have come first, or the guest may have registered just now.
            if tx
                .lock_user(guest)
                .await
                .is_ok_and(|user| user.role == Role::Guest)
            {
                tx.erase_account(guest).await?;
                tx.commit().await?;
                has_deleted = true;
            }
        }
        Ok(has_deleted)
    }

    pub async fn leaderboard(
        &self,
        realm: RealmId,
        pool: &str,
        includes_provisional: bool,
        after: Option<Rank>,
        most: u32,
    ) -> Result<Vec<LeaderboardEntry>> {
        let mut db = self.store.db().await?;
        db.leaderboard(realm, pool, includes_provisional, after, most)
            .await
    }
}

async fn shown_to(viewer: &Viewer, mut user: User, db: &mut Db) -> Result<User> {
    match viewer {
        Viewer::App(realm) if *realm == user.realm => {}
        Viewer::User(caller) if caller.role == Role::Admin || caller.user == user.id => {}
        Viewer::User(caller) if caller.realm == user.realm => user = as_others_see(user),
        _ => return Err(Error::not_found("user")),
    }
    db.add_ratings(std::slice::from_mut(&mut user)).await?;
    Ok(user)
}

pub(super) fn as_others_see(user: User) -> User {
    User {
        identity: None,
        disabled: false,
        ..user
    }
}
