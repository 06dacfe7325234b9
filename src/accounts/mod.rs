//! Users and apps: passwords, tokens, roles and rate limits.

mod acting;
mod admin;
mod apps;
mod blocks;
mod links;
mod names;
mod oidc;
mod open_streams;
mod passwords;
mod profile;
mod rate_limits;
mod retries;
mod secret;
mod sessions;
mod sign_in;
mod signing;
mod throttle;
mod verify;

use std::time::Duration;

use jsonwebtoken::jwk::JwkSet;

use self::acting::PeopleCache;
pub use self::acting::{Acting, Person};
pub use self::admin::{Admin, NewAccount, UserChange};
pub use self::apps::{AppKey, is_app_key};
pub use self::blocks::MOST_BLOCKS;
pub use self::names::{plain_text, readable};
use self::oidc::Oidc;
use self::open_streams::OpenStreams;
use self::passwords::Passwords;
use self::rate_limits::RateLimits;
pub use self::retries::Retry;
pub use self::sessions::Session;
use self::signing::Keyring;
use self::verify::TokenCache;
pub use self::verify::VerifiedToken;
use crate::caller::SessionId;
use crate::config::{AccountSettings, LimitSettings};
use crate::store::Store;

/// How often sessions and links with open streams, and the signing keys, are read again.
const RECHECK: Duration = Duration::from_millis(750);

pub struct Accounts {
    store: Store,
    settings: AccountSettings,
    passwords: Passwords,
    keys: Keyring,
    token_cache: TokenCache,
    people: PeopleCache,
    streaming_sessions: OpenStreams<SessionId>,
    streaming_links: OpenStreams<String>,
    rates: RateLimits,
    oidc: Oidc,
}

impl Accounts {
    pub async fn new(
        store: Store,
        settings: AccountSettings,
        limits: &LimitSettings,
    ) -> anyhow::Result<Accounts> {
        Ok(Accounts {
            keys: Keyring::open(&store, &settings.signing_keys).await?,
            oidc: Oidc::configured(&settings)?,
            passwords: Passwords::new(),
            token_cache: TokenCache::new(),
            people: PeopleCache::new(),
            streaming_sessions: OpenStreams::new(),
            streaming_links: OpenStreams::new(),
            rates: RateLimits::new(limits),
            store,
            settings,
        })
    }

    /// Asks each OpenID Connect issuer for its name, and fails if that is not the configured one.
    pub async fn check_issuers(&self) -> anyhow::Result<()> {
        self.oidc.check_issuers().await
    }

    /// The public keys that verify access tokens.
    pub fn jwks(&self) -> JwkSet {
        self.keys.public()
    }

    /// Follows what other replicas do to sessions and keys. Runs until it is dropped.
    pub async fn keep_current(&self) {
        loop {
            tokio::time::sleep(RECHECK).await;
            // A failure is logged where it arises, and the next round tries again.
            let _ = self.end_revoked_streams().await;
            let _ = self.end_unshared_streams().await;
            let _ = self.keys.reload(&self.store).await;
        }
    }

    /// Frees the memory of rate limits that have run their course.
    pub fn forget_idle_callers(&self) {
        self.rates.forget_idle();
    }
}
