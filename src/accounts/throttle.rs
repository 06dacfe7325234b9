//! Slowing down whoever guesses at passwords.

use std::net::IpAddr;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{Accounts, names};
use crate::caller::neighbourhood;
use crate::error::{Error, Reason, Result};

const ATTEMPT_WINDOW: Duration = Duration::from_secs(15 * 60);

/// Failures for one name. The wider limit is high, so that one stranger cannot lock its owner out.
const FAILURES_FROM_ONE_ADDRESS: u32 = 10;
const FAILURES_FROM_ANYWHERE: u32 = 100;

impl Accounts {
    /// Checks a password under the throttle, which treats names alike whether or not they exist.
    pub(super) async fn try_password(
        &self,
        name: &str,
        password: &str,
        stored: Option<String>,
        address: IpAddr,
    ) -> Result<bool> {
        let name = name.trim().to_ascii_lowercase();
        let throttles = [
            (
                Sha256::digest(format!("{} {name}", neighbourhood(address))),
                FAILURES_FROM_ONE_ADDRESS,
            ),
            (Sha256::digest(format!("* {name}")), FAILURES_FROM_ANYWHERE),
        ];
        let throttles = if self.rates.are_on() {
            &throttles[..]
        } else {
            &[]
        };
        // Counted before the check, so that guesses sent all at once are counted too.
        for (key, most) in throttles {
            let (attempts, wait) = self
                .store
                .db()
                .await?
                .count_attempt(key, ATTEMPT_WINDOW)
                .await?;
            if attempts > *most {
                let error = Error::new(
                    Reason::RateLimited,
                    "too many wrong passwords for this name: wait",
                );
                return Err(error.with("limit", "sign_in_failures").retry_after(wait));
            }
        }
        let is_right = self
            .passwords
            .verify(names::password(password), stored)
            .await?;
        for (key, _) in throttles.iter().filter(|_| is_right) {
            self.store.db().await?.forget_attempts(key).await?;
        }
        Ok(is_right)
    }
}
