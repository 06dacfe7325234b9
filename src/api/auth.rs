//! `AuthService`.

use std::sync::Arc;

use tonic::Request;

use super::pb::auth_service_server::AuthService;
use super::pb::exchange_request::Subject;
use super::{Answer, Api, answer, call, pb, retries, to_wire};
use crate::accounts::NewAccount;
use crate::error::Error;

#[tonic::async_trait]
impl AuthService for Api {
    async fn get_sign_in_options(
        &self,
        request: Request<pb::GetSignInOptionsRequest>,
    ) -> Answer<pb::SignInOptions> {
        self.onlooker(&request)?;
        answer(pb::SignInOptions {
            guests: self.accounts.takes_guests(),
            registration: self.accounts.takes_registrations(),
        })
    }

    async fn register(&self, request: Request<pb::RegisterRequest>) -> Answer<pb::Session> {
        // A guest whose token has expired must hear so, or it would get an account without its games.
        let _in_use = call::in_use(&request);
        let caller = self.caller_if_any(&request).await?;
        let retry = retries::retry(&request)?;
        let (address, message) = self.stranger(request)?;
        let _turn = self.quotas.password_turn(address).await?;
        let account = NewAccount {
            username: message.username,
            password: message.password,
            display_name: message.display_name,
        };
        let caller = caller.as_deref().map(Arc::as_ref);
        let session = self.accounts.register(account, caller, address, retry);
        answer(to_wire::session(session.await?))
    }

    async fn login(&self, request: Request<pb::LoginRequest>) -> Answer<pb::Session> {
        let _in_use = call::in_use(&request);
        let (address, message) = self.stranger(request)?;
        let _turn = self.quotas.password_turn(address).await?;
        answer(to_wire::session(
            self.accounts
                .login(&message.username, &message.password, address)
                .await?,
        ))
    }

    async fn create_guest(&self, request: Request<pb::CreateGuestRequest>) -> Answer<pb::Session> {
        let (address, message) = self.stranger(request)?;
        answer(to_wire::session(
            self.accounts
                .create_guest(&message.display_name, address)
                .await?,
        ))
    }

    async fn refresh(&self, request: Request<pb::RefreshRequest>) -> Answer<pb::Session> {
        let _in_use = call::in_use(&request);
        call::credentials(&request).refuse_person()?;
        let _turn = self.quotas.refresh_turn(call::address(&request)).await?;
        let session = self
            .accounts
            .refresh(&request.get_ref().refresh_token)
            .await;
        answer(to_wire::session(self.counting_failure(&request, session)?))
    }

    async fn change_password(
        &self,
        request: Request<pb::ChangePasswordRequest>,
    ) -> Answer<pb::Session> {
        let address = call::address(&request);
        let caller = self.caller(&request).await?;
        let (retry, message) = (retries::retry(&request)?, request.into_inner());
        let _turn = self.quotas.password_turn(address).await?;
        let (current, new) = (&message.current_password, &message.new_password);
        answer(to_wire::session(
            self.accounts
                .change_password(&caller, current, new, address, retry)
                .await?,
        ))
    }

    async fn logout(&self, request: Request<pb::LogoutRequest>) -> Answer<pb::LogoutResponse> {
        let (caller, _) = self.signed_in(request).await?;
        self.accounts.logout(&caller).await?;
        answer(pb::LogoutResponse {})
    }

    async fn exchange(&self, request: Request<pb::ExchangeRequest>) -> Answer<pb::Session> {
        let session = if let Some(Subject::IdToken(token)) = request.get_ref().subject.clone() {
            let (_, message) = self.stranger(request)?;
            self.accounts
                .exchange_id_token(token.trim(), &message.display_name)
                .await?
        } else {
            let (key, message) = self.as_app(request).await?;
            let Some(Subject::ExternalId(id)) = &message.subject else {
                return Err(
                    Error::invalid("external_id", "give the app's own id for the person").into(),
                );
            };
            self.accounts
                .exchange(key, id, &message.display_name)
                .await?
        };
        answer(to_wire::session(session))
    }
}
