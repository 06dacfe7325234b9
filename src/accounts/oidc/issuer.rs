//! One OpenID Connect issuer: its name, its discovery document and its keys.

use std::time::{Duration, Instant};

use anyhow::ensure;
use http_body_util::{BodyExt, Limited};
use jsonwebtoken::jwk::Jwk;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;

use crate::error::{Error, Result};

/// After this the keys are fetched again, so that one that the issuer has withdrawn stops working.
const KEYS_LIFE: Duration = Duration::from_secs(10 * 60);

/// An unknown key id causes a fetch, but no more often than this.
const LEAST_PAUSE: Duration = Duration::from_secs(1);

const MOST_DOCUMENT_BYTES: usize = 1 << 20;

/// Google's tokens have either as their `iss`. The first is its URL.
const GOOGLE: [&str; 2] = ["https://accounts.google.com", "accounts.google.com"];

pub struct Issuer {
    /// As the operator wrote it, which is how its users are stored.
    pub url: String,
    jwks_url: Option<String>,
    client: reqwest::Client,
    cache: Mutex<KeyCache>,
}

#[derive(Default)]
struct KeyCache {
    keys: Vec<Jwk>,
    fetched: Option<Instant>,
    failed: Option<Instant>,
}

#[derive(Deserialize)]
struct Discovery {
    issuer: Option<String>,
    jwks_uri: String,
}

impl Issuer {
    pub fn new(url: String, jwks_url: Option<String>, client: reqwest::Client) -> Issuer {
        Issuer {
            url,
            jwks_url,
            client,
            cache: Mutex::default(),
        }
    }

    /// What its tokens may have as their `iss`. The first is where it is discovered.
    pub fn spellings(&self) -> Vec<&str> {
        match GOOGLE.contains(&self.url.as_str()) {
            true => GOOGLE.to_vec(),
            false => vec![&self.url],
        }
    }

    /// An issuer that is down must not keep a replica from starting. One whose keys are configured
    /// may have no discovery document, and is not asked.
    pub async fn check_name(&self) -> anyhow::Result<()> {
        if self.jwks_url.is_some() {
            return Ok(());
        }
        let url = &self.url;
        match self.discover().await {
            Ok(Discovery { issuer, .. }) => {
                let own = issuer.as_ref().unwrap_or(url);
                ensure!(
                    self.spellings().contains(&own.as_str()),
                    "TENGEN_OIDC_ISSUER has {url:?}, but that issuer calls itself {own:?}: \
                     the two must be the same, to the last slash"
                );
            }
            Err(cause) => {
                let cause = format!("{cause:#}");
                tracing::warn!(issuer = url, cause, "cannot check TENGEN_OIDC_ISSUER");
            }
        }
        Ok(())
    }

    pub async fn key(&self, id: Option<&str>) -> Result<Option<Jwk>> {
        let find = |keys: &[Jwk]| match (id, keys) {
            (None, [only]) => Some(only.clone()),
            (None, _) => None,
            _ => keys
                .iter()
                .find(|key| key.common.key_id.as_deref() == id)
                .cloned(),
        };
        let within = |time: Option<Instant>, span| time.is_some_and(|time| time.elapsed() < span);
        let unreachable = || Error::unavailable("the OpenID Connect issuer did not give its keys");

        let mut cache = self.cache.lock().await;
        let known = find(&cache.keys).filter(|_| within(cache.fetched, KEYS_LIFE));
        if known.is_some() || within(cache.fetched, LEAST_PAUSE) {
            return Ok(known);
        }
        if within(cache.failed, LEAST_PAUSE) {
            return Err(unreachable());
        }
        match self.fetch_keys().await {
            Ok(keys) => {
                *cache = KeyCache {
                    keys,
                    fetched: Some(Instant::now()),
                    failed: None,
                }
            }
            Err(cause) => {
                let (issuer, cause) = (&self.url, format!("{cause:#}"));
                tracing::warn!(
                    issuer,
                    cause,
                    "cannot fetch an OpenID Connect issuer's keys"
                );
                cache.failed = Some(Instant::now());
                return Err(unreachable());
            }
        }
        Ok(find(&cache.keys))
    }

    async fn fetch_keys(&self) -> anyhow::Result<Vec<Jwk>> {
        #[derive(Deserialize)]
        struct KeySet {
            keys: Vec<serde_json::Value>,
        }
        let url = match &self.jwks_url {
            Some(url) => url.clone(),
            None => self.discover().await?.jwks_uri,
        };
        // One key of a kind that we cannot read must not spoil the others.
        let keys = self.get::<KeySet>(&url).await?.keys.into_iter();
        Ok(keys
            .filter_map(|key| serde_json::from_value(key).ok())
            .collect())
    }

    async fn discover(&self) -> anyhow::Result<Discovery> {
        let base = self.spellings()[0].trim_end_matches('/');
        let url = format!("{base}/.well-known/openid-configuration");
        self.get(&url).await
    }

    async fn get<T: DeserializeOwned>(&self, url: &str) -> anyhow::Result<T> {
        let response = self.client.get(url).send().await?.error_for_status()?;
        let body = Limited::new(reqwest::Body::from(response), MOST_DOCUMENT_BYTES);
        let body = body.collect().await.map_err(anyhow::Error::from_boxed)?;
        Ok(serde_json::from_slice(&body.to_bytes())?)
    }
}
