//! The requests that take a `request_id`, and what makes two of them the same.

use std::time::Duration;

use prost::Message;
use sha2::{Digest, Sha256};
use tonic::Request;

use super::pb;
use crate::error::{Error, Result};
use crate::games::LONGEST_WAIT;
use crate::lifecycle::{RealmId, UserId};
use crate::store::RequestKey;

const LONGEST_REQUEST_ID: usize = 128;

/// An app's own idempotency keys are kept under its realm's id.
pub fn key_owner(app: RealmId) -> UserId {
    UserId(app.0)
}

/// The key from the field or from the header, if the request has one.
pub fn request_key<T: Retriable>(
    owner: UserId,
    request: &Request<T>,
) -> Result<Option<RequestKey>> {
    let (header, message) = (request.metadata().get("idempotency-key"), request.get_ref());
    let header = header.map(|value| value.as_encoded_bytes());
    let request_id = match (message.request_id().as_bytes(), header.unwrap_or_default()) {
        (given, []) | ([], given) => given,
        (field, header) if field == header => field,
        _ => {
            return Err(Error::invalid(
                "request_id",
                "it differs from the header Idempotency-Key",
            ));
        }
    };
    if request_id.len() > LONGEST_REQUEST_ID {
        return Err(Error::too_large("request_id_bytes", LONGEST_REQUEST_ID));
    }
    Ok((!request_id.is_empty()).then(|| RequestKey {
        user: owner,
        request_id: request_id.to_vec(),
        fingerprint: message.fingerprint(),
    }))
}

/// How long the request waits for the engine.
pub fn wait(message: &impl Retriable) -> Result<Duration> {
    let wait = message
        .wait_ms()
        .map_or(LONGEST_WAIT, |wait| Duration::from_millis(wait.into()));
    if wait > LONGEST_WAIT {
        return Err(Error::too_large("wait_ms", LONGEST_WAIT.as_millis()));
    }
    Ok(wait)
}

/// A request that takes a `request_id`.
pub trait Retriable {
    fn request_id(&self) -> &str;

    /// A hash of the kind of request and of every field that makes two of them the same.
    fn fingerprint(&self) -> Vec<u8>;

    fn wait_ms(&self) -> Option<u32> {
        None
    }
}

/// Lists each request with the fields, besides `request_id`, in which a repeat may differ.
macro_rules! retriable {
    ($($request:ident $(- $ignored:ident)* $(, waits $wait:ident)?;)*) => {$(
        impl Retriable for pb::$request {
            fn request_id(&self) -> &str {
                &self.request_id
            }

            fn fingerprint(&self) -> Vec<u8> {
                let mut essence = self.clone();
                essence.request_id.clear();
                $(essence.$ignored = None;)*
                $(essence.$wait = None;)?
                let hash = Sha256::new().chain_update(stringify!($request));
                hash.chain_update(essence.encode_to_vec()).finalize()[..16].to_vec()
            }

            $(fn wait_ms(&self) -> Option<u32> {
                self.$wait
            })?
        }
    )*};
}

retriable! {
    CreateGameRequest, waits wait_ms;
    PlayMoveRequest - expected_version, waits wait_ms;
    MakeOfferRequest - expected_version, waits wait_ms;
    UndoMoveRequest - expected_version;
    ResignGameRequest;
    JoinGameRequest;
    JoinInviteRequest;
    DeclineGameRequest;
    AbortGameRequest;
    ClaimFoulRequest;
    AcceptOfferRequest;
    DeclineOfferRequest;
    WithdrawOfferRequest;
    TakeHintRequest;
    DeleteGameRequest;
    ImportGamesRequest;
    CreateAppGameRequest, waits wait_ms;
    AbortAppGameRequest;
    CreateWebhookRequest;
}
