//! From an access token to a caller, and word when a token stops being good.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use quick_cache::sync::Cache;

use super::{Accounts, is_app_key};
use crate::caller::{Caller, Role, SessionId};
use crate::error::{Error, Reason, Result};
use crate::store::User;

const CACHED_TOKENS: usize = 20_000;

/// How long a session is trusted to exist without asking the database again.
pub(super) const FRESH: Duration = Duration::from_secs(1);

/// A verified access token.
#[derive(Clone)]
pub struct VerifiedToken {
    pub caller: Arc<Caller>,
    session: SessionId,
    expiry: SystemTime,
    checked: Instant,
    generation: u64,
}

/// What this replica remembers of tokens. A signature check would be much of a move's cost.
pub(super) struct TokenCache {
    tokens: Cache<String, VerifiedToken>,
    /// Rises when this replica changes an account, so that it sees its own change at once.
    generation: AtomicU64,
}

impl TokenCache {
    pub fn new() -> TokenCache {
        TokenCache {
            tokens: Cache::new(CACHED_TOKENS),
            generation: AtomicU64::new(0),
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::SeqCst)
    }

    pub fn recheck_all(&self) {
        self.generation.fetch_add(1, Ordering::SeqCst);
    }
}

impl Accounts {
    /// Checks a token, and counts the call against its user's rate limit.
    pub async fn authenticate(&self, token: &str) -> Result<VerifiedToken> {
        let verified = self.verify(token).await?;
        self.rates
            .admit_user(verified.caller.user, verified.caller.realm)?;
        Ok(verified)
    }

    /// As [`authenticate`](Self::authenticate), for a call whose own statement checks the session.
    /// If that call fails, pass its error through [`confirm`](Self::confirm).
    pub async fn authenticate_unconfirmed(&self, token: &str) -> Result<VerifiedToken> {
        // No statement checks whether an administrator was demoted, or a guest has registered here.
        let generation = self.token_cache.generation();
        let is_usable = |cached: &VerifiedToken| {
            let has_same_role = match cached.caller.role {
                Role::Admin => false,
                Role::User => true,
                Role::Guest => cached.generation == generation,
            };
            has_same_role && cached.expiry > SystemTime::now()
        };
        let verified = match self.token_cache.tokens.get(token).filter(is_usable) {
            Some(cached) => cached,
            None => Box::pin(self.verify(token)).await?,
        };
        self.rates
            .admit_user(verified.caller.user, verified.caller.realm)?;
        Ok(verified)
    }

    /// The error for a failed call that had an unconfirmed token: its own, if the token is good.
    pub async fn confirm(&self, token: &str, error: Error) -> Error {
        match error.reason {
            Reason::Unauthenticated => {
                self.token_cache.tokens.remove(token);
                error
            }
            Reason::Unavailable => error,
            _ => self.verify(token).await.err().unwrap_or(error),
        }
    }

    /// Checks a token, and counts no call.
    pub async fn verify(&self, token: &str) -> Result<VerifiedToken> {
        let generation = self.token_cache.generation();
        let cached = self.token_cache.tokens.get(token);
        let (session, expiry) = match &cached {
            Some(cached) => (cached.session, cached.expiry),
            None if is_app_key(token) => {
                let detail = "this call is a person's: with an app's key, name the person in the header `Tengen-User`";
                return Err(refused(detail));
            }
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
        let is_fresh = |cached: &VerifiedToken| {
            cached.generation == generation && cached.checked.elapsed() < FRESH
        };
        if let Some(fresh) = cached.filter(is_fresh) {
            return Ok(fresh);
        }
        let checked = Instant::now();
        let Some(user) = self.store.db().await?.user_of_session(session).await? else {
            self.token_cache.tokens.remove(token);
            return Err(Error::session_ended());
        };
        let verified = VerifiedToken {
            caller: caller(&user, Some(session)),
            session,
            expiry,
            checked,
            generation,
        };
        let tokens = &self.token_cache.tokens;
        tokens.insert(token.to_owned(), verified.clone());
        Ok(verified)
    }

    /// Resolves when the token expires or its session ends, on whichever replica.
    pub fn revocation(&self, verified: &VerifiedToken) -> impl Future<Output = Error> + use<> {
        let mut session = self.streaming_sessions.open(verified.session);
        let life = verified
            .expiry
            .duration_since(SystemTime::now())
            .unwrap_or_default();
        async move {
            match tokio::time::timeout(life, session.changed()).await {
                Ok(_) => Error::session_ended(),
                Err(_) => expired(),
            }
        }
    }

    /// One query for all the streams of this replica.
    pub(super) async fn end_revoked_streams(&self) -> Result<()> {
        let sessions = self.streaming_sessions.keys();
        if !sessions.is_empty() {
            let ended = self.store.db().await?.ended_sessions(&sessions).await?;
            self.streaming_sessions.end(&ended);
        }
        Ok(())
    }
}

pub(super) fn caller(user: &User, session: Option<SessionId>) -> Arc<Caller> {
    Arc::new(Caller {
        user: user.id,
        session,
        realm: user.realm,
        role: user.role,
        quota_holder: user.quota_holder,
    })
}

pub(super) fn refused(detail: &str) -> Error {
    Error::new(Reason::Unauthenticated, detail)
}

fn expired() -> Error {
    refused("the access token has expired: get another from /v1/auth/refresh")
}
