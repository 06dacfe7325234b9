//! An app that acts for one of its people, with its key and no session.
//!
//! A replica asks about each key once a second. The answer has a stamp that changes with any ban,
//! deletion or new name in the realm, so the people whom it remembers cost no query of their own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quick_cache::sync::Cache;

use super::apps::{key_hash, unknown_key};
use super::sign_in::made_up_name;
use super::verify::{FRESH, caller, refused};
use super::{Accounts, RECHECK, names};
use crate::caller::{Caller, Role};
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::RealmId;
use crate::store::{Identity, User};

const CACHED_KEYS: usize = 4096;
const CACHED_PEOPLE: usize = 20_000;

/// No stamp tells of the users that a backup lacks, if it is restored under running replicas.
const LONGEST_MEMORY: Duration = Duration::from_secs(900);

/// Somebody as an app knows them.
#[derive(Clone)]
pub struct Person {
    external_id: String,
    display_name: Option<String>,
}

impl Person {
    /// `fields` are the names of the two parts, for errors. A blank name is none.
    pub fn new(external_id: &str, display_name: &str, fields: [&str; 2]) -> Result<Person> {
        if external_id.trim_matches(' ') != external_id {
            let cause = "remove the spaces at its ends, which a header cannot carry";
            return Err(Error::invalid(fields[0], cause));
        }
        let name = Some(display_name).filter(|name| !name.trim().is_empty());
        Ok(Person {
            external_id: names::external_id(fields[0], external_id)?.to_owned(),
            display_name: name
                .map(|name| names::readable(fields[1], name))
                .transpose()?,
        })
    }
}

/// A verified key, and the person for whom it acts.
pub struct Acting {
    pub caller: Arc<Caller>,
    key_hash: [u8; 32],
    external_id: String,
}

/// An app's realm, and the stamp on its users.
type Stamped = (RealmId, i64);

pub(super) struct PeopleCache {
    began: Instant,
    /// By the key's hash, the generation of the token cache, and the second.
    keys: Cache<([u8; 32], u64, u64), Stamped>,
    people: Cache<(RealmId, String), Arc<Remembered>>,
}

struct Remembered {
    caller: Arc<Caller>,
    display_name: String,
    disabled: bool,
    stamp: i64,
    read: Instant,
}

impl PeopleCache {
    pub fn new() -> PeopleCache {
        PeopleCache {
            began: Instant::now(),
            keys: Cache::new(CACHED_KEYS),
            people: Cache::new(CACHED_PEOPLE),
        }
    }
}

impl Accounts {
    /// Checks a key, and counts the call against the rate limits of the app and of the person, who
    /// is created on first use.
    pub async fn act_for(&self, key: &str, person: Person) -> Result<Acting> {
        let key_hash = key_hash(key)?;
        let app @ (realm, _) = self.stamped_app(key_hash).await?;
        self.rates.admit_app(realm)?;
        let known = self.remembered(app, &person.external_id).await?;
        let is_named_so = |known: &Arc<Remembered>| {
            let wanted = person.display_name.as_ref();
            known.disabled || wanted.is_none_or(|name| *name == known.display_name)
        };
        let (caller, disabled) = match known.filter(is_named_so) {
            Some(known) => (known.caller.clone(), known.disabled),
            None => {
                let user = Box::pin(self.user_for(realm, &person)).await?;
                (caller(&user, None), user.disabled)
            }
        };
        if disabled {
            let detail = "this user is banned: `PATCH /v1/app/users/{id}` lifts that";
            return Err(Error::denied(Cause::Banned, detail).with("user_id", caller.user));
        }
        self.rates.admit_person(caller.user)?;
        Ok(Acting {
            caller,
            key_hash,
            external_id: person.external_id,
        })
    }

    /// The app's user for `person`, created or renamed as needed.
    pub async fn user_for(&self, realm: RealmId, person: &Person) -> Result<User> {
        let mut db = self.store.db().await?;
        let user = match db.app_user(realm, &person.external_id).await? {
            Some(user) => user,
            None => {
                let name = person.display_name.clone();
                let new = User {
                    identity: Some(Identity {
                        issuer: String::new(),
                        external_id: person.external_id.clone(),
                    }),
                    ..User::new(
                        realm,
                        Role::User,
                        name.unwrap_or_else(|| made_up_name("Player")),
                    )
                };
                db.insert_user(&new).await?
            }
        };
        if let Some(name) = &person.display_name
            && *name != user.display_name
            && !user.disabled
        {
            db.rename_user(user.id, name).await?;
            self.people
                .people
                .remove(&(realm, person.external_id.clone()));
        }
        Ok(user)
    }

    /// Resolves when the key stops working, or the person is banned or deleted.
    pub async fn acting_revocation(self: Arc<Self>, acting: Acting) -> Error {
        loop {
            tokio::time::sleep(RECHECK).await;
            let look_up = Box::pin(async {
                let app = self.stamped_app(acting.key_hash).await?;
                self.remembered(app, &acting.external_id).await
            });
            match look_up.await {
                Ok(Some(known)) if known.caller.user == acting.caller.user && !known.disabled => {}
                Ok(_) => return refused("this user has been banned or deleted"),
                Err(error) if error.reason == Reason::Unauthenticated => return error,
                Err(_) => {}
            }
        }
    }

    async fn stamped_app(&self, key_hash: [u8; 32]) -> Result<Stamped> {
        let second = self.people.began.elapsed().div_duration_f64(FRESH) as u64;
        let entry = (key_hash, self.token_cache.generation(), second);
        if let Some(app) = self.people.keys.get(&entry) {
            return Ok(app);
        }
        let ask = async {
            let app = self.store.db().await?.app_and_stamp(&key_hash).await?;
            app.ok_or_else(unknown_key)
        };
        // Boxed, here and below, to keep the rare way's futures out of every move's task.
        Box::pin(self.people.keys.get_or_insert_async(&entry, ask)).await
    }

    async fn remembered(
        &self,
        (realm, stamp): Stamped,
        external_id: &str,
    ) -> Result<Option<Arc<Remembered>>> {
        let entry = (realm, external_id.to_owned());
        let known = self.people.people.get(&entry);
        if let Some(known) =
            known.filter(|known| known.stamp == stamp && known.read.elapsed() < LONGEST_MEMORY)
        {
            return Ok(Some(known));
        }
        let ask = Box::pin(async { self.store.db().await?.app_user(realm, external_id).await });
        Ok(ask.await?.map(|user| {
            let known = Arc::new(Remembered {
                caller: caller(&user, None),
                display_name: user.display_name,
                disabled: user.disabled,
                stamp,
                read: Instant::now(),
            });
            self.people.people.insert(entry, known.clone());
            known
        }))
    }
}
