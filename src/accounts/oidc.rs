//! ID tokens from the operator's OpenID Connect issuer.

use std::time::{Duration, Instant};

use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;

use super::names;
use super::verify::refused;
use crate::config::AccountSettings;
use crate::error::{Error, Result};
use crate::store::Identity;

/// After this the keys are fetched again, so that one that the issuer has withdrawn stops working.
const KEYS_LIFE: Duration = Duration::from_secs(10 * 60);

/// An unknown key id causes a fetch, but no more often than this.
const LEAST_PAUSE: Duration = Duration::from_secs(1);

/// Only signatures that need the issuer's private key.
const ALGORITHMS: [Algorithm; 9] = [
    Algorithm::RS256,
    Algorithm::RS384,
    Algorithm::RS512,
    Algorithm::PS256,
    Algorithm::PS384,
    Algorithm::PS512,
    Algorithm::ES256,
    Algorithm::ES384,
    Algorithm::EdDSA,
];

pub struct Issuer {
    url: String,
    audience: String,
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
struct IdClaims {
    sub: String,
    name: Option<String>,
    preferred_username: Option<String>,
}

impl Issuer {
    pub fn configured(settings: &AccountSettings) -> anyhow::Result<Option<Issuer>> {
        let Some((url, audience)) = settings
            .oidc_issuer
            .clone()
            .zip(settings.oidc_audience.clone())
        else {
            return Ok(None);
        };
        let client = reqwest::Client::builder()
            .timeout(Duration::from_secs(5))
            .build()?;
        let jwks_url = settings.oidc_jwks_url.clone();
        Ok(Some(Issuer {
            url,
            audience,
            jwks_url,
            client,
            cache: Mutex::default(),
        }))
    }

    /// Who the token says that its bearer is, and the name that it gives them.
    pub async fn verify(&self, token: &str) -> Result<(Identity, Option<String>)> {
        let rejected =
            |cause: &dyn std::fmt::Display| refused(&format!("the ID token is refused: {cause}"));
        let header = jsonwebtoken::decode_header(token).map_err(|error| rejected(&error))?;
        if !ALGORITHMS.contains(&header.alg) {
            return Err(rejected(&"it is not signed with a private key"));
        }
        let jwk = self.key(header.kid.as_deref()).await?;
        let jwk = jwk.ok_or_else(|| rejected(&"the issuer does not publish its key"))?;
        let stated = jwk
            .common
            .key_algorithm
            .as_ref()
            .map(|stated| stated.to_string().parse());
        if stated.is_some_and(|stated: Result<Algorithm, _>| stated.ok() != Some(header.alg)) {
            return Err(rejected(&"its key is meant for another algorithm"));
        }

        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        validation.set_issuer(&[&self.url]);
        validation.set_audience(&[&self.audience]);
        validation.validate_nbf = true;
        let claims: IdClaims = DecodingKey::from_jwk(&jwk)
            .and_then(|key| jsonwebtoken::decode(token, &key, &validation))
            .map_err(|error| rejected(&error))?
            .claims;
        if !(1..=255).contains(&claims.sub.len()) || names::plain_text("sub", &claims.sub).is_err()
        {
            return Err(rejected(&"its subject is no id"));
        }
        let identity = Identity {
            issuer: self.url.clone(),
            external_id: claims.sub,
        };
        Ok((identity, claims.name.or(claims.preferred_username)))
    }

    async fn key(&self, id: Option<&str>) -> Result<Option<Jwk>> {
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
                tracing::warn!(?cause, "cannot fetch the OpenID Connect issuer's keys");
                cache.failed = Some(Instant::now());
                return Err(unreachable());
            }
        }
        Ok(find(&cache.keys))
    }

    async fn fetch_keys(&self) -> reqwest::Result<Vec<Jwk>> {
        #[derive(Deserialize)]
        struct Discovery {
            jwks_uri: String,
        }
        #[derive(Deserialize)]
        struct KeySet {
            keys: Vec<serde_json::Value>,
        }
        let url = match &self.jwks_url {
            Some(url) => url.clone(),
            None => {
                let discovery = format!(
                    "{}/.well-known/openid-configuration",
                    self.url.trim_end_matches('/')
                );
                self.get::<Discovery>(&discovery).await?.jwks_uri
            }
        };
        // One key of a kind that we cannot read must not spoil the others.
        let keys = self.get::<KeySet>(&url).await?.keys.into_iter();
        Ok(keys
            .filter_map(|key| serde_json::from_value(key).ok())
            .collect())
    }

    async fn get<T: DeserializeOwned>(&self, url: &str) -> reqwest::Result<T> {
        self.client
            .get(url)
            .send()
            .await?
            .error_for_status()?
            .json()
            .await
    }
}
