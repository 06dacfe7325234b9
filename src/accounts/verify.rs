//! From an access token to a caller, and word when a token stops being good.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;
use quick_cache::sync::Cache;
use tokio::sync::watch;

use super::Accounts;
use crate::caller::{Caller, SessionId};
use crate::error::{Error, Reason, Result};

const CACHED_TOKENS: usize = 20_000;

/// How long a session is trusted to exist without asking the database again.
const FRESH: Duration = Duration::from_secs(1);

/// A verified access token.
#[derive(Clone)]
pub struct Pass {
    pub caller: Arc<Caller>,
    expiry: SystemTime,
    checked: Instant,
    generation: u64,
}

/// What this replica remembers of tokens. A signature check would be much of a move's cost.
pub(super) struct Verified {
    passes: Cache<String, Pass>,
    /// Rises when this replica changes an account, so that it sees its own change at once.
    generation: AtomicU64,
    /// The sessions with open streams. Dropping a sender ends them.
    streaming: Mutex<HashMap<SessionId, watch::Sender<()>>>,
}

impl Verified {
    pub fn new() -> Verified {
        Verified {
            passes: Cache::new(CACHED_TOKENS),
            generation: AtomicU64::new(0),
            streaming: Mutex::default(),
        }
    }

    pub fn recheck_all(&self) {
        self.generation.fetch_add(1, Ordering::SeqCst);
    }
}

impl Accounts {
    /// Checks a token, and counts the call against its user's rate limit.
    pub async fn authenticate(&self, token: &str) -> Result<Pass> {
        let pass = self.verify(token).await?;
        self.rates.admit_user(pass.caller.user, pass.caller.realm)?;
        Ok(pass)
    }

    /// Checks a token, and counts no call.
    pub async fn verify(&self, token: &str) -> Result<Pass> {
        let generation = self.verified.generation.load(Ordering::SeqCst);
        let cached = self.verified.passes.get(token);
        let (session, expiry) = match &cached {
            Some(pass) => (pass.caller.session, pass.expiry),
            None => {
                let claims = self.keys.verify(&self.store, token).await?;
                let claims = claims
                    .ok_or_else(|| refused("that is no access token of this service: sign in"))?;
                (
                    SessionId(claims.sid),
                    SystemTime::UNIX_EPOCH + Duration::from_secs(claims.exp),
                )
            }
        };
        if expiry <= SystemTime::now() {
            return Err(expired());
        }
        Ok(match cached {
            Some(pass) if pass.generation == generation && pass.checked.elapsed() < FRESH => pass,
            _ => {
                let checked = Instant::now();
                let pass = Pass {
                    caller: Arc::new(self.caller(session).await?),
                    expiry,
                    checked,
                    generation,
                };
                self.verified.passes.insert(token.to_owned(), pass.clone());
                pass
            }
        })
    }

    /// Resolves when the token expires or its session ends, on whichever replica.
    pub fn revocation(&self, pass: &Pass) -> impl Future<Output = Error> + use<> {
        let mut streaming = self.verified.streaming.lock();
        let mut session = streaming
            .entry(pass.caller.session)
            .or_default()
            .subscribe();
        let life = pass
            .expiry
            .duration_since(SystemTime::now())
            .unwrap_or_default();
        async move {
            match tokio::time::timeout(life, session.changed()).await {
                Ok(_) => ended(),
                Err(_) => expired(),
            }
        }
    }

    /// One query for all the streams of this replica.
    pub(super) async fn end_revoked_streams(&self) -> Result<()> {
        let sessions: Vec<SessionId> = {
            let mut streaming = self.verified.streaming.lock();
            streaming.retain(|_, sender| !sender.is_closed());
            streaming.keys().copied().collect()
        };
        if !sessions.is_empty() {
            for session in self.store.db().await?.ended_sessions(&sessions).await? {
                self.verified.streaming.lock().remove(&session);
            }
        }
        Ok(())
    }

    async fn caller(&self, session: SessionId) -> Result<Caller> {
        let user = self
            .store
            .db()
            .await?
            .user_of_session(session)
            .await?
            .ok_or_else(ended)?;
        Ok(Caller {
            user: user.id,
            session,
            realm: user.realm,
            role: user.role,
            display_name: user.display_name,
            quota_holder: user.quota_holder,
        })
    }
}

pub(super) fn refused(detail: &str) -> Error {
    Error::new(Reason::Unauthenticated, detail)
}

fn expired() -> Error {
    refused("the access token has expired: get another from /v1/auth/refresh")
}

pub(super) fn ended() -> Error {
    refused("this session has ended: sign in again")
}
