//! One signed request to a webhook's receiver, bounded in time and size.

use std::error::Error as _;
use std::sync::OnceLock;
use std::time::{Duration, UNIX_EPOCH};

use http::header::CONTENT_TYPE;
use reqwest::redirect::Policy;
use reqwest::{Client, Url};

use super::address::AddressGuard;
use super::signature::sign;
use crate::error::{Error, Result};
use crate::https;
use crate::store::{Attempt, Webhook};

const TIMEOUT: Duration = Duration::from_secs(10);

/// An answer's body is read only so that its connection can be used again.
const MOST_BODY_BYTES: usize = 16 << 10;
const BODY_TIMEOUT: Duration = Duration::from_millis(200);

pub struct Sender {
    guard: AddressGuard,
    /// Made on first use, since that reads the system's certificates.
    client: OnceLock<reqwest::Result<Client>>,
}

impl Sender {
    pub fn new(guard: AddressGuard) -> Sender {
        Sender {
            guard,
            client: OnceLock::new(),
        }
    }

    /// Fails only for a fault of the service's own. The receiver's are in the attempt.
    pub async fn send(&self, webhook: &Webhook, id: &str, body: Vec<u8>) -> Result<Attempt> {
        let url = Url::parse(&webhook.url).map_err(Error::internal)?;
        if let Err(barred) = self.guard.check_literal(&url) {
            return Ok(unanswered(format!("the request failed: {barred}")));
        }
        let timestamp = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let secrets = [&webhook.secret].into_iter().chain(&webhook.old_secret);
        let signatures = secrets.map(|secret| sign(secret, id, timestamp, &body));
        let signatures = signatures.collect::<Result<Vec<_>>>()?;
        let request = self
            .client()?
            .post(url)
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", signatures.join(" "));
        let mut response = match request.body(body).send().await {
            Ok(response) => response,
            Err(error) => return Ok(unanswered(describe(&error))),
        };
        let status = response.status();
        let drain = async {
            let mut length = 0;
            while length < MOST_BODY_BYTES
                && let Ok(Some(chunk)) = response.chunk().await
            {
                length += chunk.len();
            }
        };
        let _ = tokio::time::timeout(BODY_TIMEOUT, drain).await;
        let error = match status.as_u16() {
            200..=299 => None,
            300..=399 => Some(format!(
                "the receiver answered {status}, and no redirect is followed"
            )),
            _ => Some(format!("the receiver answered {status}")),
        };
        let status = Some(status.as_u16());
        Ok(Attempt { status, error })
    }

    fn client(&self) -> Result<&Client> {
        let client = self.client.get_or_init(|| {
            https::client_builder()
                .dns_resolver(self.guard.clone())
                // A proxy would resolve the name itself, past the guard.
                .no_proxy()
                .redirect(Policy::none())
                .timeout(TIMEOUT)
                .pool_max_idle_per_host(8)
                .build()
        });
        client.as_ref().map_err(Error::internal)
    }
}

fn unanswered(error: String) -> Attempt {
    Attempt {
        status: None,
        error: Some(error),
    }
}

fn describe(error: &reqwest::Error) -> String {
    if error.is_timeout() {
        return format!("no answer came within {} s", TIMEOUT.as_secs());
    }
    let cause = std::iter::successors(error.source(), |&cause| cause.source()).last();
    let cause = cause.map(ToString::to_string).unwrap_or_default();
    // A certificate's error can quote the receiver's own text.
    let cause = cause.chars().filter(|c| !c.is_control()).take(200);
    format!("the request failed: {}", cause.collect::<String>())
}
