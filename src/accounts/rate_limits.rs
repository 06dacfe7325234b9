//! Calls a minute, counted on this replica: by user, by app, and before sign-in by address.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::Accounts;
use crate::caller::neighbourhood;
use crate::config::LimitSettings;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{RealmId, UserId};

/// A page that shows a game makes many more calls than a sign-in does.
const LINK_CALLS_PER_SIGN_IN: NonZeroU32 = NonZeroU32::new(5).unwrap();

pub struct RateLimits {
    on: bool,
    users: Rate<UserId>,
    apps: Rate<RealmId>,
    addresses: Rate<IpAddr>,
    links: Rate<IpAddr>,
}

/// A minute's worth of calls may come at once.
struct Rate<K: Clone + Eq + Hash> {
    name: &'static str,
    most: NonZeroU32,
    limiter: DefaultKeyedRateLimiter<K>,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    fn new(name: &'static str, most: NonZeroU32) -> Rate<K> {
        Rate {
            name,
            most,
            limiter: RateLimiter::keyed(Quota::per_minute(most)),
        }
    }

    fn admit(&self, key: &K) -> Result<()> {
        self.limiter.check_key(key).map_err(|refusal| {
            let Rate { name, most, .. } = self;
            Error::new(
                Reason::RateLimited,
                format!("over the limit `{name}`, which is {most}: slow down"),
            )
            .with("limit", name)
            .with("max", most)
            .retry_after(refusal.wait_time_from(self.limiter.clock().now()))
        })
    }
}

impl RateLimits {
    pub fn new(settings: &LimitSettings) -> RateLimits {
        RateLimits {
            on: settings.rate_limits,
            users: Rate::new("user_calls_per_minute", settings.user_calls_per_minute),
            apps: Rate::new("app_calls_per_minute", settings.app_calls_per_minute),
            addresses: Rate::new(
                "address_calls_per_minute",
                settings.address_calls_per_minute,
            ),
            links: Rate::new(
                "address_link_calls_per_minute",
                settings
                    .address_calls_per_minute
                    .saturating_mul(LINK_CALLS_PER_SIGN_IN),
            ),
        }
    }

    pub fn are_on(&self) -> bool {
        self.on
    }

    pub fn admit_user(&self, user: UserId, realm: RealmId) -> Result<()> {
        self.admit_person(user)?;
        self.admit_app(realm)
    }

    /// Counts a call that its app has been charged for already.
    pub fn admit_person(&self, user: UserId) -> Result<()> {
        if self.on {
            self.users.admit(&user)?;
        }
        Ok(())
    }

    pub fn admit_link(&self, address: IpAddr) -> Result<()> {
        if self.on {
            self.links.admit(&neighbourhood(address))?;
        }
        Ok(())
    }

    pub fn admit_app(&self, realm: RealmId) -> Result<()> {
        if self.on && realm != RealmId::DEFAULT {
            self.apps.admit(&realm)?;
        }
        Ok(())
    }

    pub fn forget_idle(&self) {
        self.users.limiter.retain_recent();
        self.apps.limiter.retain_recent();
        self.addresses.limiter.retain_recent();
        self.links.limiter.retain_recent();
    }
}

impl Accounts {
    /// Counts a read that needs no token.
    pub fn admit_onlooker(&self, address: IpAddr) -> Result<()> {
        self.rates.admit_link(address)
    }

    /// Counts a call of somebody who has not proved who they are.
    pub fn admit_stranger(&self, address: IpAddr) -> Result<()> {
        if self.rates.on {
            self.rates.addresses.admit(&neighbourhood(address))?;
        }
        Ok(())
    }
}
