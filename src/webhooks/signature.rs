//! Secrets and signatures, as the Standard Webhooks specification has them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::error::{Error, Result};

pub fn new_secret() -> Vec<u8> {
    rand::random::<[u8; 32]>().to_vec()
}

/// A secret in the form that the specification's libraries take.
pub fn reveal(secret: &[u8]) -> String {
    format!("whsec_{}", BASE64_STANDARD.encode(secret))
}

/// One entry of the header `webhook-signature`. `timestamp` is in seconds since 1970.
pub fn sign(secret: &[u8], id: &str, timestamp: u64, body: &[u8]) -> Result<String> {
    let mac = Hmac::<Sha256>::new_from_slice(secret).map_err(Error::internal)?;
    let mac = mac
        .chain_update(format!("{id}.{timestamp}."))
        .chain_update(body);
    Ok(format!(
        "v1,{}",
        BASE64_STANDARD.encode(mac.finalize().into_bytes())
    ))
}
