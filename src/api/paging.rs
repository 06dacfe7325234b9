//! Page sizes, and page tokens: the key of the last item given, in a form that clients leave alone.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::store::Page;

const USUAL_SIZE: u32 = 50;
const LARGEST_SIZE: u32 = 200;

pub fn size(wanted: u32) -> Result<u32> {
    match wanted {
        0 => Ok(USUAL_SIZE),
        1..=LARGEST_SIZE => Ok(wanted),
        _ => Err(Error::too_large("page_size", LARGEST_SIZE)),
    }
}

pub fn key<K: DeserializeOwned>(token: &str) -> Result<Option<K>> {
    if token.is_empty() {
        return Ok(None);
    }
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(token).unwrap_or_default();
    match postcard::take_from_bytes(&bytes) {
        Ok((key, [])) => Ok(Some(key)),
        _ => Err(Error::invalid(
            "page_token",
            "send the `next_page_token` of the page before, unchanged",
        )),
    }
}

pub fn token<K: Serialize>(key: Option<K>) -> String {
    let bytes = key.and_then(|key| postcard::to_stdvec(&key).ok());
    BASE64_URL_SAFE_NO_PAD.encode(bytes.unwrap_or_default())
}

pub fn newest_first(page_size: u32, page_token: &str) -> Result<Page> {
    Ok(Page {
        size: size(page_size)?,
        before: key(page_token)?.unwrap_or(i64::MAX),
    })
}
