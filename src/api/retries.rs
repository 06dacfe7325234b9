//! The requests that take a `request_id`, and what makes two of them the same.

use std::time::Duration;

use prost::Message;
use sha2::{Digest, Sha256};
use tonic::Request;
use uuid::Uuid;

use super::call::credentials;
use super::pb;
use crate::accounts::Retry;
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
    let (written, message) = (header(request), request.get_ref());
    let unquoted = unquoted(written);
    let header = unquoted.as_ref().map_or(written, String::as_bytes);
    let request_id = match (message.request_id().as_bytes(), header) {
        (given, []) | ([], given) => given,
        (field, header) if field == header || field == written => field,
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

/// The key as 0.1.0 stored it, if that differs: it kept a header's quotes.
pub fn key_with_quotes<T>(key: &RequestKey, request: &Request<T>) -> Option<RequestKey> {
    let written = header(request);
    (written.starts_with(b"\"") && written != key.request_id).then(|| RequestKey {
        request_id: written.to_vec(),
        ..key.clone()
    })
}

/// For a call that answers with a session. `Accounts` knows whose key it is.
pub fn retry<T: Retriable>(request: &Request<T>) -> Result<Option<Retry>> {
    let key = request_key(UserId(Uuid::nil()), request)?;
    Ok(key.map(|key| Retry {
        key,
        access_token: credentials(request).bearer().ok().map(str::to_owned),
    }))
}

fn header<T>(request: &Request<T>) -> &[u8] {
    let header = request.metadata().get("idempotency-key");
    header.map_or(&[], |value| value.as_encoded_bytes())
}

/// The IETF's draft writes the key as a string of RFC 9651.
fn unquoted(header: &[u8]) -> Option<String> {
    header.strip_prefix(b"\"")?;
    let item: sfv::Item = sfv::Parser::new(header).parse().ok()?;
    Some(item.bare_item.as_string()?.as_str().to_owned())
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
                $(essence.$ignored = Default::default();)*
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
    RematchGameRequest, waits wait_ms;
    CreateTournamentRequest;
    JoinTournamentRequest;
    WithdrawFromTournamentRequest;
    StartTournamentRequest;
    CancelTournamentRequest;
    CreateWebhookRequest;
    // A fast hash of a password must not be stored, so `Accounts` compares those.
    RegisterRequest - password;
    ChangePasswordRequest - current_password - new_password;
    CreateUserRequest - password;
}
