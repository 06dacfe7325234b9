//! Admitting a call: who makes it, whose limits it counts against, and its idempotency key.

use std::net::IpAddr;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tonic::Request;

use super::from_wire::game_id;
use super::presentation::Presentation;
use super::retries::{Retriable, key_owner, key_with_quotes, request_key, wait};
use super::{Answer, Api, Credentials, pb};
use crate::accounts::{Acting, Admin, AppKey, VerifiedToken};
use crate::caller::{Caller, Payer, Viewer};
use crate::error::{Error, Reason, Result};
use crate::games;
use crate::lifecycle::{Command, Game, GameId, RealmId, TournamentId, UserId};
use crate::quotas::{Call, Place};
use crate::wire::{ClientAddress, Delivery, InUse};

/// What a caller has shown, and must go on having for a stream to last.
pub enum Proof {
    Token(VerifiedToken),
    Acting(Acting),
    Key(AppKey),
    /// A link's token.
    Link(String),
}

impl Api {
    pub(super) async fn caller<T>(&self, request: &Request<T>) -> Result<Call> {
        let (_, caller) = self.identify(request).await?;
        Ok(self.admit_user(request, caller).await?.until_delivered())
    }

    pub(super) async fn signed_in<T>(&self, request: Request<T>) -> Result<(Call, T)> {
        Ok((self.caller(&request).await?, request.into_inner()))
    }

    /// For a call that needs no token. One that is sent must be good.
    pub(super) async fn caller_if_any<T>(&self, request: &Request<T>) -> Result<Option<Call>> {
        match request.metadata().get("authorization") {
            Some(_) => self.caller(request).await.map(Some),
            None => Ok(None),
        }
    }

    /// For a user's call that opens a stream.
    pub(super) async fn watching<T>(&self, request: &Request<T>) -> Result<(Proof, Call)> {
        keep_connection(request);
        let (proof, caller) = self.identify(request).await?;
        Ok((proof, self.admit_user(request, caller).await?))
    }

    /// For a call that a user may make, or an app in its own name.
    pub(super) async fn viewing<T>(&self, request: Request<T>) -> Result<(Call<Viewer>, T)> {
        let (_, viewer) = self.viewer(&request).await?;
        Ok((viewer.until_delivered(), request.into_inner()))
    }

    /// The same for a call that opens a stream.
    pub(super) async fn viewer<T>(&self, request: &Request<T>) -> Result<(Proof, Call<Viewer>)> {
        let (proof, viewer) = if credentials(request).is_app_itself() {
            let key = self.app_key(request).await?;
            (Proof::Key(key), Viewer::App(key.realm))
        } else {
            let (proof, caller) = self.identify(request).await?;
            record_user(&caller);
            (proof, Viewer::User(caller))
        };
        keep_connection(request);
        let payer = viewer.payer();
        Ok((proof, self.admit(request, viewer, payer).await?))
    }

    /// For a call by a shared link.
    pub(super) async fn link<T>(
        &self,
        request: &Request<T>,
        token: &str,
    ) -> Result<(GameId, Call<Viewer>)> {
        credentials(request).refuse_person()?;
        let (game, viewer) = self
            .accounts
            .authenticate_link(token, address(request))
            .await?;
        keep_connection(request);
        let payer = viewer.payer();
        Ok((game, self.admit(request, viewer, payer).await?))
    }

    /// For a call by a tournament's shared link.
    pub(super) async fn tournament_link<T>(
        &self,
        request: &Request<T>,
        token: &str,
    ) -> Result<(TournamentId, Call<Payer>)> {
        credentials(request).refuse_person()?;
        let address = address(request);
        let id = self
            .accounts
            .linked_tournament(token, None, address)
            .await?;
        keep_connection(request);
        let payer = Payer::address(address);
        Ok((id, self.admit(request, payer, payer).await?))
    }

    /// Resolves when the proof stops being good.
    pub(super) fn revocation(&self, proof: Proof) -> BoxFuture<'static, Error> {
        match proof {
            Proof::Token(token) => self.accounts.revocation(&token).boxed(),
            Proof::Acting(acting) => self.accounts.clone().acting_revocation(acting).boxed(),
            Proof::Key(key) => self.accounts.key_revocation(key).boxed(),
            Proof::Link(token) => self.accounts.link_revocation(token).boxed(),
        }
    }

    /// Checks the caller of a request whose body is too large to take from just anybody.
    pub async fn admit_upload(&self, credentials: &Credentials) -> Result<Place> {
        let caller = match credentials.person()? {
            Some(person) => {
                self.accounts
                    .act_for(credentials.bearer()?, person)
                    .await?
                    .caller
            }
            None => self.accounts.verify(credentials.bearer()?).await?.caller,
        };
        self.quotas.open_upload(caller.payer())
    }

    /// The user whose call it is, by a token or by an app's word.
    async fn identify<T>(&self, request: &Request<T>) -> Result<(Proof, Arc<Caller>)> {
        let credentials = credentials(request);
        let Some(person) = credentials.person()? else {
            let token = self.accounts.authenticate(credentials.bearer()?).await?;
            return Ok((Proof::Token(token.clone()), token.caller));
        };
        let acting = self.accounts.act_for(credentials.bearer()?, person).await;
        let acting = self.counting_failure(request, acting)?;
        let caller = acting.caller.clone();
        Ok((Proof::Acting(acting), caller))
    }

    async fn admit_user<T>(&self, request: &Request<T>, caller: Arc<Caller>) -> Result<Call> {
        record_user(&caller);
        let payer = caller.payer();
        self.admit(request, caller, payer).await
    }

    async fn admit<T, Who>(
        &self,
        request: &Request<T>,
        who: Who,
        payer: Payer,
    ) -> Result<Call<Who>> {
        let delivery = request.extensions().get().cloned();
        self.quotas.begin_call(who, payer, delivery).await
    }

    pub(super) async fn administering<T>(&self, request: Request<T>) -> Result<(Admin, T)> {
        let (caller, message) = self.signed_in(request).await?;
        Ok((Admin::of(&caller)?, message))
    }

    pub(super) async fn as_app<T>(&self, request: Request<T>) -> Result<(AppKey, T)> {
        Ok((self.app_key(&request).await?, request.into_inner()))
    }

    /// For an app's call that takes a turn, as a user's calls do.
    pub(super) async fn app_call<T>(&self, request: &Request<T>) -> Result<Call<RealmId>> {
        self.admit_app(request, self.app_key(request).await?).await
    }

    pub(super) async fn admit_app<T>(
        &self,
        request: &Request<T>,
        key: AppKey,
    ) -> Result<Call<RealmId>> {
        let realm = key.realm;
        Ok(self
            .admit(request, realm, Payer::app(realm))
            .await?
            .until_delivered())
    }

    pub(super) async fn app_key<T>(&self, request: &Request<T>) -> Result<AppKey> {
        let credentials = credentials(request);
        credentials.refuse_person()?;
        let key = self.accounts.authenticate_app(credentials.bearer()?).await;
        let key = self.counting_failure(request, key)?;
        keep_connection(request);
        Ok(key)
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
        credentials(&request).refuse_person()?;
        let address = address(&request);
        self.accounts.admit_stranger(address)?;
        Ok((address, request.into_inner()))
    }

    /// For reads that need no token, which count among an address's calls by shared links.
    pub(super) fn onlooker<T>(&self, request: &Request<T>) -> Result<()> {
        credentials(request).refuse_person()?;
        self.accounts.admit_onlooker(address(request))
    }

    /// For calls that create or change a game.
    pub(super) async fn changing<T: Retriable>(
        &self,
        request: Request<T>,
    ) -> Result<(games::Request, T)> {
        let caller = self.caller(&request).await?;
        self.change_request(caller.user, caller, request).await
    }

    /// The same for an app's own calls.
    pub(super) async fn app_changing<T: Retriable>(
        &self,
        request: Request<T>,
    ) -> Result<(games::Request<RealmId>, T)> {
        let app = self.app_call(&request).await?;
        self.change_request(key_owner(*app), app, request).await
    }

    /// The same for a call that a user may make, or an app in its own name.
    pub(super) async fn viewer_changing<T: Retriable>(
        &self,
        request: Request<T>,
    ) -> Result<(games::Request<Viewer>, T)> {
        let viewer = self.viewer(&request).await?.1.until_delivered();
        // An app's keys are kept under its realm's id, as are its quotas.
        self.change_request(UserId(viewer.payer().own.0), viewer, request)
            .await
    }

    /// `owner` is whose idempotency keys the request's is among.
    async fn change_request<T: Retriable, Who>(
        &self,
        owner: UserId,
        caller: Call<Who>,
        request: Request<T>,
    ) -> Result<(games::Request<Who>, T)> {
        let (mut key, wait) = (request_key(owner, &request)?, wait(request.get_ref())?);
        if let Some(quoted) = key.as_ref().and_then(|key| key_with_quotes(key, &request))
            && Box::pin(self.games.is_repeat(&quoted)).await?
        {
            key = Some(quoted);
        }
        Ok((games::Request { caller, key, wait }, request.into_inner()))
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
        let credentials = credentials(&request);
        let (token, caller) = match credentials.person_header() {
            None => {
                let token = credentials.bearer()?;
                (
                    Some(token),
                    self.accounts.authenticate_unconfirmed(token).await?.caller,
                )
            }
            Some(_) => (None, Box::pin(self.identify(&request)).await?.1),
        };
        let (viewer, presentation) = (caller.user, Presentation::of(&request));
        let update = async {
            let caller = self.admit_user(&request, caller).await?.until_delivered();
            let (request, message) = self.change_request(viewer, caller, request).await?;
            let (id, command) = read(message)?;
            self.games.command(request, game_id(&id)?, command).await
        };
        match (update.await, token) {
            (Ok(update), _) => presentation.update(&update, viewer),
            (Err(error), Some(token)) => {
                Err(Box::pin(self.accounts.confirm(token, error)).await.into())
            }
            (Err(error), None) => Err(error.into()),
        }
    }
}

fn record_user(caller: &Caller) {
    tracing::Span::current().record("user", tracing::field::display(caller.user));
}

pub fn credentials<T>(request: &Request<T>) -> Credentials {
    Credentials::of(request.metadata().as_ref())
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
