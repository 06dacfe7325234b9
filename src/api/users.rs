//! `UserService`.

use futures_util::TryStreamExt;
use tonic::Request;

use super::archive::Download;
use super::pb::user_service_server::UserService;
use super::stream::{Replies, holding};
use super::{Answer, Api, HttpBody, answer, from_wire, paging, pb, to_wire};
use crate::caller::Viewer;
use crate::error::Error;
use crate::wire::RequestId;

#[tonic::async_trait]
impl UserService for Api {
    type WatchMyGamesStream = Replies<pb::GameSummary>;
    type ExportMeStream = Replies<HttpBody>;

    async fn get_me(&self, request: Request<pb::GetMeRequest>) -> Answer<pb::User> {
        let (caller, _) = self.signed_in(request).await?;
        answer(to_wire::user(
            self.accounts.user(&caller.viewer(), caller.user).await?,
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
        self.removals.delete(user, erase).await?;
        answer(pb::DeleteMeResponse {})
    }

    async fn watch_my_games(
        &self,
        request: Request<pb::WatchMyGamesRequest>,
    ) -> Answer<Self::WatchMyGamesStream> {
        let request_id = RequestId::of(request.extensions());
        let (proof, caller) = self.watching(&request).await?;
        let summaries = self.watch.summaries(&caller).await?;
        let summaries = holding(self.matching.presence.note(caller.user), summaries);
        answer(self.send_stream(request_id, summaries.map_ok(to_wire::summary), proof))
    }

    async fn export_me(
        &self,
        request: Request<pb::ExportMeRequest>,
    ) -> Answer<Self::ExportMeStream> {
        let (proof, caller) = self.watching(&request).await?;
        let download = Download::new(&request, proof, caller.viewer());
        Ok(self.user_file(download, caller.user).await?)
    }

    async fn block_user(
        &self,
        request: Request<pb::BlockUserRequest>,
    ) -> Answer<pb::BlockUserResponse> {
        let (caller, message) = self.signed_in(request).await?;
        self.accounts
            .block(&caller, from_wire::user_id(&message.user_id)?)
            .await?;
        self.removals.clear_challenges(caller.user).await;
        answer(pb::BlockUserResponse {})
    }

    async fn unblock_user(
        &self,
        request: Request<pb::UnblockUserRequest>,
    ) -> Answer<pb::UnblockUserResponse> {
        let (caller, message) = self.signed_in(request).await?;
        self.accounts
            .unblock(&caller, from_wire::user_id(&message.user_id)?)
            .await?;
        answer(pb::UnblockUserResponse {})
    }

    async fn list_blocks(
        &self,
        request: Request<pb::ListBlocksRequest>,
    ) -> Answer<pb::ListUsersResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        answer(to_wire::users(
            self.accounts.blocks(caller.user, page).await?,
        ))
    }

    async fn get_user(&self, request: Request<pb::GetUserRequest>) -> Answer<pb::User> {
        let (viewer, message) = self.viewing(request).await?;
        let id = from_wire::user_id(&message.user_id)?;
        answer(to_wire::user(self.accounts.user(&viewer, id).await?))
    }

    async fn get_user_record(
        &self,
        request: Request<pb::GetUserRecordRequest>,
    ) -> Answer<pb::UserRecord> {
        let (viewer, message) = self.viewing(request).await?;
        let id = match viewer.caller() {
            Some(caller) if message.user_id == "me" => caller.user,
            _ => from_wire::user_id(&message.user_id)?,
        };
        answer(to_wire::record(self.accounts.record(&viewer, id).await?.1))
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
        let (viewer, message) = self.viewing(request).await?;
        let (realm, is_app) = match &*viewer {
            Viewer::User(caller) => (caller.realm, false),
            Viewer::App(realm) => (*realm, true),
            Viewer::Link(..) => return Err(Error::not_found("leaderboard").into()),
        };
        let (size, after) = (
            paging::size(message.page_size)?,
            paging::key(&message.page_token)?,
        );
        let pool = from_wire::pool(&message.pool)?;
        let mut entries = self
            .accounts
            .leaderboard(realm, &pool, message.include_provisional, after, size + 1)
            .await?;
        let has_more = entries.len() > size as usize;
        entries.truncate(size as usize);
        answer(pb::ListLeaderboardResponse {
            next_page_token: paging::token(
                entries.last().filter(|_| has_more).map(|last| last.rank),
            ),
            entries: entries
                .into_iter()
                .map(|entry| to_wire::leaderboard_entry(entry, is_app))
                .collect(),
        })
    }
}
