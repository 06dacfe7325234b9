//! What a call brings besides its message: credentials, an address and an idempotency key.

use std::net::IpAddr;
use std::time::Duration;

use http::HeaderValue;
use prost::Message;
use sha2::{Digest, Sha256};
use tonic::Request;

use super::from_wire::game_id;
use super::{Answer, Api, answer, pb, to_wire};
use crate::accounts::{Admin, AppKey, VerifiedToken};
use crate::error::{Error, Reason, Result};
use crate::games::{self, LONGEST_WAIT};
use crate::lifecycle::{Command, Game};
use crate::quotas::{Call, Place};
use crate::store::RequestKey;
use crate::wire::{ClientAddress, Delivery, InUse};

const LONGEST_REQUEST_ID: usize = 128;

impl Api {
    /// For a call that opens a stream.
    pub(super) async fn watching<T>(&self, request: &Request<T>) -> Result<(VerifiedToken, Call)> {
        keep_connection(request);
        self.begin_call(request).await
    }

    pub(super) async fn caller<T>(&self, request: &Request<T>) -> Result<Call> {
        Ok(self.begin_call(request).await?.1.until_delivered())
    }

    pub(super) async fn signed_in<T>(&self, request: Request<T>) -> Result<(Call, T)> {
        Ok((self.caller(&request).await?, request.into_inner()))
    }

    /// Checks the token of a request whose body is too large to take from just anybody.
    pub async fn admit_upload(&self, authorization: Option<&HeaderValue>) -> Result<Place> {
        let token = bearer_in(authorization.and_then(|value| value.to_str().ok()))?;
        let verified = self.accounts.verify(token).await?;
        self.quotas.open_upload(verified.caller.payer())
    }

    async fn begin_call<T>(&self, request: &Request<T>) -> Result<(VerifiedToken, Call)> {
        let verified = self.accounts.authenticate(bearer(request)?).await?;
        Ok((verified.clone(), self.admit(request, verified).await?))
    }

    async fn admit<T>(&self, request: &Request<T>, verified: VerifiedToken) -> Result<Call> {
        tracing::Span::current().record("user", tracing::field::display(verified.caller.user));
        let delivery = request.extensions().get().cloned();
        self.quotas.begin_call(verified.caller, delivery).await
    }

    pub(super) async fn administering<T>(&self, request: Request<T>) -> Result<(Admin, T)> {
        let (caller, message) = self.signed_in(request).await?;
        Ok((Admin::of(&caller)?, message))
    }

    pub(super) async fn as_app<T>(&self, request: Request<T>) -> Result<(AppKey, T)> {
        let key = self.accounts.authenticate_app(bearer(&request)?).await;
        let key = self.counting_failure(&request, key)?;
        keep_connection(&request);
        Ok((key, request.into_inner()))
    }

    /// Counts only a wrong secret against the address, which may be a server with many users.
    pub(super) fn counting_failure<T, U>(
        &self,
        request: &Request<T>,
        outcome: Result<U>,
    ) -> Result<U> {
        if outcome
            .as_ref()
            .is_err_and(|error| error.reason == Reason::Unauthenticated)
        {
            self.accounts.admit_stranger(address(request))?;
        }
        outcome
    }

    /// For calls that need no token, which are limited by address instead.
    pub(super) fn stranger<T>(&self, request: Request<T>) -> Result<(IpAddr, T)> {
        let address = address(&request);
        self.accounts.admit_stranger(address)?;
        Ok((address, request.into_inner()))
    }

    /// For calls that create or change a game.
    pub(super) async fn changing<T: Retriable>(
        &self,
        request: Request<T>,
    ) -> Result<(games::Request, T)> {
        let caller = self.caller(&request).await?;
        change_request(caller, request)
    }

    /// For a command to a game, which `read` takes from the message with the game's id.
    ///
    /// The statement that commits it also checks the session, so the token costs no query.
    pub(super) async fn command<T: Retriable, F>(
        &self,
        request: Request<T>,
        read: impl FnOnce(T) -> Result<(String, F)>,
    ) -> Answer<pb::GameUpdate>
    where
        F: Fn(&Game) -> Result<Command> + Send + Sync + 'static,
    {
        let token = bearer(&request)?.to_owned();
        let verified = self.accounts.authenticate_unconfirmed(&token).await?;
        let viewer = verified.caller.user;
        let update = async {
            let caller = self.admit(&request, verified).await?.until_delivered();
            let (request, message) = change_request(caller, request)?;
            let (id, command) = read(message)?;
            self.games.command(request, game_id(&id)?, command).await
        };
        match update.await {
            Ok(update) => answer(to_wire::update(&update, viewer)),
            Err(error) => Err(Box::pin(self.accounts.confirm(&token, error)).await.into()),
        }
    }
}

fn change_request<T: Retriable>(caller: Call, request: Request<T>) -> Result<(games::Request, T)> {
    let (metadata, _, message) = request.into_parts();
    let header = metadata
        .get("idempotency-key")
        .map(|value| value.as_encoded_bytes());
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
    let key = (!request_id.is_empty()).then(|| RequestKey {
        user: caller.user,
        request_id: request_id.to_vec(),
        fingerprint: message.fingerprint(),
    });
    let wait = message
        .wait_ms()
        .map_or(LONGEST_WAIT, |wait| Duration::from_millis(wait.into()));
    if wait > LONGEST_WAIT {
        return Err(Error::too_large("wait_ms", LONGEST_WAIT.as_millis()));
    }
    Ok((games::Request { caller, key, wait }, message))
}

pub fn address<T>(request: &Request<T>) -> IpAddr {
    ClientAddress::of(request.extensions())
}

/// For a call without a token that may wait for its turn.
pub fn in_use<T>(request: &Request<T>) -> Option<InUse> {
    request.extensions().get().map(Delivery::in_use)
}

/// Marks the connection as in use until the answer ends, so that it is not closed as idle.
fn keep_connection<T>(request: &Request<T>) {
    if let Some(delivery) = request.extensions().get::<Delivery>() {
        delivery.keep(());
    }
}

fn bearer<T>(request: &Request<T>) -> Result<&str> {
    let header = request.metadata().get("authorization");
    bearer_in(header.and_then(|value| value.to_str().ok()))
}

fn bearer_in(header: Option<&str>) -> Result<&str> {
    match header.and_then(|header| header.trim().split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => Err(Error::new(
            Reason::Unauthenticated,
            "send `Authorization: Bearer <token>`; POST /v1/auth/guest or /v1/auth/login gives a token",
        )),
    }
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
}
