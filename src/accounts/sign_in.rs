//! The ways in: registering, a password, and playing as a guest.

use std::net::IpAddr;

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::verify::refused;
use super::{Accounts, NewAccount, Retry, Session, names, retries};
use crate::caller::{Caller, QuotaHolder, Role, neighbourhood};
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::RealmId;
use crate::store::User;

impl Accounts {
    pub fn takes_guests(&self) -> bool {
        self.settings.guests
    }

    pub fn takes_registrations(&self) -> bool {
        self.settings.registration
    }

    /// Creates an account; or, for a guest, turns the guest into one.
    pub async fn register(
        &self,
        account: NewAccount,
        caller: Option<&Caller>,
        address: IpAddr,
        retry: Option<Retry>,
    ) -> Result<Session> {
        let first = self.register_once(&account, caller, retry.as_ref()).await;
        match (first, retry) {
            (Err(taken), Some(retry)) if taken.reason == Reason::UsernameTaken => {
                let repeat = self.repeat_registration(&account, caller, address, &retry);
                repeat.await?.ok_or(taken)
            }
            (first, _) => first,
        }
    }

    async fn register_once(
        &self,
        account: &NewAccount,
        caller: Option<&Caller>,
        retry: Option<&Retry>,
    ) -> Result<Session> {
        if !self.settings.registration {
            return Err(Error::denied(
                Cause::FeatureOff,
                "registration is off here: ask an administrator",
            ));
        }
        let new = self.new_user(account, Role::User).await?;
        let mut tx = self.store.begin().await?;
        let guest = match caller {
            Some(caller) => {
                Some(tx.lock_user(caller.user).await?).filter(|user| user.role == Role::Guest)
            }
            None => None,
        };
        let Some((guest, caller)) = guest.zip(caller) else {
            let user = tx.insert_user(&new).await?;
            retries::record(&mut tx, retry, user.id).await?;
            return self.open_session(tx, user).await;
        };
        let user = User {
            id: guest.id,
            quota_holder: QuotaHolder(guest.id.0),
            create_time: guest.create_time,
            ..new
        };
        tx.update_user(&user).await?;
        // The guest's session goes on as the account's, so that signing out ends its tokens too.
        self.renew_alone(tx, caller.own_session()?, user, retry)
            .await
    }

    pub async fn login(&self, username: &str, password: &str, address: IpAddr) -> Result<Session> {
        let user = match names::username(username) {
            Ok(name) => {
                self.store
                    .db()
                    .await?
                    .user_named(RealmId::DEFAULT, &name)
                    .await?
            }
            Err(_) => None,
        };
        let stored = user.as_ref().and_then(|user| user.password_hash.clone());
        let is_right = self
            .try_password(username, password, stored, address)
            .await?;
        let user = user
            .filter(|_| is_right)
            .ok_or_else(|| refused("the username or the password is wrong"))?;
        self.open_session(self.store.begin().await?, user).await
    }

    pub async fn create_guest(&self, display_name: &str, address: IpAddr) -> Result<Session> {
        if !self.settings.guests {
            return Err(Error::denied(
                Cause::FeatureOff,
                "guests are off here: register, or sign in",
            ));
        }
        let name = names::display_name(display_name)?.unwrap_or_else(|| made_up_name("Guest"));
        let digest = Sha256::digest(neighbourhood(address).to_string());
        let quota_holder = QuotaHolder(Uuid::from_slice(&digest[..16]).map_err(Error::internal)?);
        let mut tx = self.store.begin().await?;
        let user = tx
            .insert_user(&User {
                quota_holder,
                ..User::new(RealmId::DEFAULT, Role::Guest, name)
            })
            .await?;
        self.open_session(tx, user).await
    }

    /// Ends every other session, and gives the caller's own a new refresh token.
    pub async fn change_password(
        &self,
        caller: &Caller,
        current: &str,
        new: &str,
        address: IpAddr,
        retry: Option<Retry>,
    ) -> Result<Session> {
        let once = self.change_password_once(caller, current, new, address, retry.as_ref());
        let Some(retry) = &retry else {
            return once.await;
        };
        let repeat = || self.repeat_password_change(caller, new, address, retry);
        if let Some(session) = repeat().await? {
            return Ok(session);
        }
        match once.await {
            // The call that this one repeats may have committed meanwhile.
            Err(error) => repeat().await?.ok_or(error),
            changed => changed,
        }
    }

    async fn change_password_once(
        &self,
        caller: &Caller,
        current: &str,
        new: &str,
        address: IpAddr,
        retry: Option<&Retry>,
    ) -> Result<Session> {
        let new = names::new_password("new_password", new)?;
        let before = self.store.db().await?.user(caller.user).await?;
        let username = before.username.ok_or_else(no_password)?;
        if !self
            .try_password(&username, current, before.password_hash.clone(), address)
            .await?
        {
            return Err(
                Error::denied(Cause::WrongPassword, "it is wrong").in_field("current_password")
            );
        }
        let password_hash = Some(self.passwords.hash(new).await?);

        let mut tx = self.store.begin().await?;
        let user = tx.lock_user(caller.user).await?;
        if user.password_hash != before.password_hash {
            return Err(Error::session_ended());
        }
        let user = User {
            password_hash,
            ..user
        };
        tx.update_user(&user).await?;
        self.renew_alone(tx, caller.own_session()?, user, retry)
            .await
    }
}

pub(super) fn made_up_name(kind: &str) -> String {
    format!("{kind} {:04}", rand::random_range(0..10_000))
}

pub(super) fn no_password() -> Error {
    Error::not_allowed(
        Cause::NoPassword,
        "this user has no username and password: a guest gets them by registering",
    )
}
