//! ID tokens from the operator's OpenID Connect issuers, checked as Core 3.1.3.7 says.

mod claims;
mod issuer;

use std::fmt::Display;
use std::time::Duration;

use anyhow::ensure;
use futures_util::future::try_join_all;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::Deserialize;

use self::claims::Claims;
use self::issuer::Issuer;
use super::verify::refused;
use crate::config::AccountSettings;
use crate::error::{Cause, Error, Result};
use crate::https;
use crate::store::Identity;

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

/// Empty where the operator has named no issuer.
#[derive(Default)]
pub struct Oidc {
    issuers: Vec<Issuer>,
    audiences: Vec<String>,
}

impl Oidc {
    pub fn configured(settings: &AccountSettings) -> anyhow::Result<Oidc> {
        let urls = items(settings.oidc_issuer.as_deref());
        if urls.is_empty() {
            return Ok(Oidc::default());
        }
        let audiences = items(settings.oidc_audience.as_deref());
        ensure!(!audiences.is_empty(), "TENGEN_OIDC_AUDIENCE is empty");
        let jwks_urls: Vec<Option<String>> = match settings.oidc_jwks_url.as_deref() {
            None => vec![None; urls.len()],
            // A single URL may have a comma in it.
            Some(url) if urls.len() == 1 => vec![item(url)],
            Some(list) => list.split(',').map(item).collect(),
        };
        ensure!(
            jwks_urls.len() == urls.len(),
            "TENGEN_OIDC_JWKS_URL needs an item for each of the {} issuers, in their order; \
             an empty item means discovery",
            urls.len()
        );
        let client = https::client_builder().timeout(Duration::from_secs(5));
        let client = client.build()?;
        let issuer = |(url, jwks_url)| Issuer::new(url, jwks_url, client.clone());
        Ok(Oidc {
            issuers: urls.into_iter().zip(jwks_urls).map(issuer).collect(),
            audiences,
        })
    }

    /// Fails if an issuer calls itself by another name, since none of its tokens would be taken.
    pub async fn check_issuers(&self) -> anyhow::Result<()> {
        try_join_all(self.issuers.iter().map(Issuer::check_name)).await?;
        Ok(())
    }

    /// Who the token says that its bearer is, and a name for them that is fit to show to others.
    pub async fn verify(&self, token: &str) -> Result<(Identity, Option<String>)> {
        if self.issuers.is_empty() {
            let detail = "no OpenID Connect issuer is configured here";
            return Err(Error::denied(Cause::FeatureOff, detail));
        }
        let header = jsonwebtoken::decode_header(token).map_err(rejected)?;
        if !ALGORITHMS.contains(&header.alg) {
            return Err(rejected("it is not signed with a private key"));
        }
        let issuer = self.issuer_of(token)?;
        let jwk = issuer.key(header.kid.as_deref()).await?;
        let jwk = jwk.ok_or_else(|| rejected("the issuer does not publish its key"))?;
        let stated = jwk.common.key_algorithm.as_ref();
        if stated.is_some_and(|stated| stated.to_string().parse().ok() != Some(header.alg)) {
            return Err(rejected("its key is meant for another algorithm"));
        }

        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        validation.set_issuer(&issuer.spellings());
        validation.set_audience(&self.audiences);
        validation.validate_nbf = true;
        let claims: Claims = DecodingKey::from_jwk(&jwk)
            .and_then(|key| jsonwebtoken::decode(token, &key, &validation))
            .map_err(rejected)?
            .claims;
        let checked = claims.check(header.typ.as_deref(), &self.audiences);
        checked.map_err(rejected)?;
        let name = claims.public_name();
        let identity = Identity {
            issuer: issuer.url.clone(),
            external_id: claims.sub,
        };
        Ok((identity, name))
    }

    /// The issuer that a token names. Only that one's keys can then vouch for it.
    fn issuer_of(&self, token: &str) -> Result<&Issuer> {
        #[derive(Deserialize)]
        struct Named {
            iss: String,
        }
        let token = jsonwebtoken::dangerous::insecure_decode(token).map_err(rejected)?;
        let Named { iss } = token.claims;
        let is_named = |issuer: &&Issuer| issuer.spellings().contains(&iss.as_str());
        let issuer = self.issuers.iter().find(is_named);
        issuer.ok_or_else(|| rejected("its `iss` is no issuer that is configured here"))
    }
}

fn rejected(cause: impl Display) -> Error {
    refused(&format!("the ID token is refused: {cause}"))
}

fn items(list: Option<&str>) -> Vec<String> {
    let texts = list.unwrap_or_default().split(',');
    texts.filter_map(item).collect()
}

fn item(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
