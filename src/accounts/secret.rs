//! Random secrets, which are stored only as their hashes.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// 256 random bits, so a fast hash guards it as well as a slow one would.
pub struct Secret([u8; 32]);

impl Secret {
    pub fn random() -> Secret {
        Secret(rand::random())
    }

    /// A secret that only somebody with both the token and the salt can work out.
    pub fn derived(token: &str, salt: &[u8]) -> Secret {
        Secret(Sha256::digest(token).into()).successor(salt)
    }

    pub fn parse(text: &str) -> Option<Secret> {
        Some(Secret(
            BASE64_URL_SAFE_NO_PAD.decode(text).ok()?.try_into().ok()?,
        ))
    }

    pub fn reveal(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.0)
    }

    pub fn hash(&self) -> [u8; 32] {
        Sha256::digest(self.0).into()
    }

    /// A secret that only somebody with both this one and the salt can work out.
    pub fn successor(&self, salt: &[u8]) -> Secret {
        Secret(
            Sha256::new()
                .chain_update(salt)
                .chain_update(self.0)
                .finalize()
                .into(),
        )
    }
}
