//! `UserService`.

use futures_util::TryStreamExt;
use tonic::Request;

use super::pb::user_service_server::UserService;
use super::stream::Replies;
use super::{Answer, Api, answer, from_wire, paging, pb, to_wire};
use crate::store::Audience;
use crate::wire::RequestId;

#[tonic::async_trait]
impl UserService for Api {
    type WatchMyGamesStream = Replies<pb::GameSummary>;

    async fn get_me(&self, request: Request<pb::GetMeRequest>) -> Answer<pb::User> {
        let (caller, _) = self.signed_in(request).await?;
        answer(to_wire::user(
            self.accounts.user(&caller, caller.user).await?,
        ))
    }

    async fn update_me(&self, request: Request<pb::UpdateMeRequest>) -> Answer<pb::User> {
        let (caller, message) = self.signed_in(request).await?;
        let (username, display_name) =
            (message.username.as_deref(), message.display_name.as_deref());
        answer(to_wire::user(
            self.accounts
                .update_profile(&caller, username, display_name)
                .await?,
        ))
    }

    async fn delete_me(
        &self,
        request: Request<pb::DeleteMeRequest>,
    ) -> Answer<pb::DeleteMeResponse> {
        let (caller, _) = self.signed_in(request).await?;
        let (accounts, user) = (self.accounts.clone(), caller.user);
        let erase = async move { accounts.delete_self(&caller).await };
        self.deletions.delete(user, erase).await?;
        answer(pb::DeleteMeResponse {})
    }

    async fn watch_my_games(
        &self,
        request: Request<pb::WatchMyGamesRequest>,
    ) -> Answer<Self::WatchMyGamesStream> {
        let request_id = RequestId::of(request.extensions());
        let (token, caller) = self.watching(&request).await?;
        let summaries = self
            .watch
            .summaries(Audience::User(caller.user), caller.payer())
            .await?;
        answer(self.send_stream(
            request_id,
            summaries.map_ok(to_wire::summary),
            self.accounts.revocation(&token),
        ))
    }

    async fn get_user(&self, request: Request<pb::GetUserRequest>) -> Answer<pb::User> {
        let (caller, message) = self.signed_in(request).await?;
        answer(to_wire::user(
            self.accounts
                .user(&caller, from_wire::user_id(&message.user_id)?)
                .await?,
        ))
    }

    async fn find_user(&self, request: Request<pb::FindUserRequest>) -> Answer<pb::User> {
        let (caller, message) = self.signed_in(request).await?;
        answer(to_wire::user(
            self.accounts.user_named(&caller, &message.username).await?,
        ))
    }

    async fn list_leaderboard(
        &self,
        request: Request<pb::ListLeaderboardRequest>,
    ) -> Answer<pb::ListLeaderboardResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let (size, after) = (
            paging::size(message.page_size)?,
            paging::key(&message.page_token)?,
        );
        let pool = from_wire::pool(&message.pool)?;
        let mut standings = self
            .accounts
            .leaderboard(&caller, &pool, after, size + 1)
            .await?;
        let has_more = standings.len() > size as usize;
        standings.truncate(size as usize);
        answer(pb::ListLeaderboardResponse {
            next_page_token: paging::token(
                standings.last().filter(|_| has_more).map(|last| last.rank),
            ),
            entries: standings
                .into_iter()
                .map(|standing| to_wire::standing(&pool, standing))
                .collect(),
        })
    }
}
