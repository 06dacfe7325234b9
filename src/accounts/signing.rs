//! The keys that sign and verify access tokens.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use p256::elliptic_curve::Generate;
use p256::pkcs8::{EncodePrivateKey, LineEnding};
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Cause, Error, Result};
use crate::lifecycle::UserId;
use crate::store::{Db, Store};

/// Both the issuer and the audience of our tokens.
const SERVICE: &str = "tengen";

#[derive(Clone, Serialize, Deserialize)]
pub struct Claims {
    iss: String,
    aud: String,
    pub sub: UserId,
    /// The session.
    pub sid: Uuid,
    iat: u64,
    pub exp: u64,
}

struct Key {
    id: String,
    pem: String,
    algorithm: Algorithm,
    private: EncodingKey,
    public: DecodingKey,
    jwk: Jwk,
}

impl Key {
    fn from_pem(pem: String) -> jsonwebtoken::errors::Result<Key> {
        let bytes = pem.as_bytes();
        let (algorithm, private) = EncodingKey::from_ec_pem(bytes)
            .map(|key| (Algorithm::ES256, key))
            .or_else(|_| EncodingKey::from_ed_pem(bytes).map(|key| (Algorithm::EdDSA, key)))
            .or_else(|_| EncodingKey::from_rsa_pem(bytes).map(|key| (Algorithm::RS256, key)))?;
        let mut jwk = Jwk::from_encoding_key(&private, algorithm)?;
        let id = jwk.thumbprint(ThumbprintHash::SHA256)?;
        jwk.common.key_id = Some(id.clone());
        jwk.common.public_key_use = Some(PublicKeyUse::Signature);
        Ok(Key {
            public: DecodingKey::from_jwk(&jwk)?,
            id,
            pem,
            algorithm,
            private,
            jwk,
        })
    }
}

pub struct Keyring {
    /// The first one signs.
    keys: RwLock<Arc<[Key]>>,
    from_files: bool,
    last_look: tokio::sync::Mutex<Instant>,
}

impl Keyring {
    pub async fn open(store: &Store, files: &[PathBuf]) -> anyhow::Result<Keyring> {
        let read = |file: &PathBuf| {
            let name = file.display();
            let pem = std::fs::read_to_string(file)
                .with_context(|| format!("cannot read the signing key {name}"))?;
            Key::from_pem(pem).with_context(|| {
                format!("{name} is no P-256, Ed25519 or RSA private key in PKCS#8 PEM")
            })
        };
        let keys = files.iter().map(read).collect::<anyhow::Result<_>>()?;
        let keyring = Keyring {
            keys: RwLock::new(keys),
            from_files: !files.is_empty(),
            last_look: Instant::now().into(),
        };
        if !keyring.from_files {
            store.db().await?.offer_signing_key(&new_pem()?).await?;
            keyring.reload(store).await?;
        }
        Ok(keyring)
    }

    pub async fn reload(&self, store: &Store) -> Result<()> {
        if self.from_files {
            return Ok(());
        }
        let pems = store.db().await?.signing_keys().await?;
        if !self.current().iter().map(|key| &key.pem).eq(&pems) {
            let keys: Result<_, _> = pems.into_iter().map(Key::from_pem).collect();
            *self.keys.write() = keys.map_err(Error::internal)?;
        }
        Ok(())
    }

    /// Stores a new signing key and gives its id. The old one verifies for `grace` more.
    pub async fn rotate(&self, db: &mut Db, grace: Duration) -> Result<String> {
        if self.from_files {
            let detail =
                "the signing keys come from files: put a new one first in TENGEN_SIGNING_KEYS";
            return Err(Error::not_allowed(Cause::FeatureOff, detail));
        }
        let key = Key::from_pem(new_pem()?).map_err(Error::internal)?;
        db.retire_signing_key(grace).await?;
        db.offer_signing_key(&key.pem).await?;
        Ok(key.id)
    }

    pub fn public(&self) -> JwkSet {
        JwkSet {
            keys: self.current().iter().map(|key| key.jwk.clone()).collect(),
        }
    }

    pub fn sign(&self, user: UserId, session: Uuid, life: Duration) -> Result<String> {
        let keys = self.current();
        let key = keys
            .first()
            .ok_or_else(|| Error::internal("there is no signing key"))?;
        let mut header = Header::new(key.algorithm);
        header.kid = Some(key.id.clone());
        let iat = jsonwebtoken::get_current_timestamp();
        let exp = iat + life.as_millis().div_ceil(1000) as u64;
        let claims = Claims {
            iss: SERVICE.to_owned(),
            aud: SERVICE.to_owned(),
            sub: user,
            sid: session,
            iat,
            exp,
        };
        jsonwebtoken::encode(&header, &claims, &key.private).map_err(Error::internal)
    }

    /// The claims of a token that one of our keys signed. Its expiry is the caller's to check.
    pub async fn verify(&self, store: &Store, token: &str) -> Result<Option<Claims>> {
        let Some(id) = jsonwebtoken::decode_header(token)
            .ok()
            .and_then(|header| header.kid)
        else {
            return Ok(None);
        };
        if !self.current().iter().any(|key| key.id == id) {
            // Another replica may have rotated the key a moment ago. Callers who ask at once
            // share one query.
            let asked = Instant::now();
            let mut last_look = self.last_look.lock().await;
            if *last_look < asked {
                let began = Instant::now();
                self.reload(store).await?;
                *last_look = began;
            }
        }
        let keys = self.current();
        Ok(keys.iter().find(|key| key.id == id).and_then(|key| {
            let mut validation = Validation::new(key.algorithm);
            validation.set_issuer(&[SERVICE]);
            validation.set_audience(&[SERVICE]);
            validation.validate_exp = false;
            Some(
                jsonwebtoken::decode(token, &key.public, &validation)
                    .ok()?
                    .claims,
            )
        }))
    }

    fn current(&self) -> Arc<[Key]> {
        self.keys.read().clone()
    }
}

fn new_pem() -> Result<String> {
    let pem = p256::SecretKey::generate().to_pkcs8_pem(LineEnding::LF);
    Ok(pem.map_err(Error::internal)?.to_string())
}
