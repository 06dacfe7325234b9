//! `AppService`.

use futures_util::TryStreamExt;
use tonic::Request;

use super::pb::app_service_server::AppService;
use super::stream::Replies;
use super::{Answer, Api, answer, from_wire, paging, pb, to_wire};
use crate::caller::Payer;
use crate::store::Audience;
use crate::wire::RequestId;

#[tonic::async_trait]
impl AppService for Api {
    type WatchAppGamesStream = Replies<pb::GameSummary>;

    async fn list_app_users(
        &self,
        request: Request<pb::ListAppUsersRequest>,
    ) -> Answer<pb::ListUsersResponse> {
        let (key, message) = self.as_app(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        answer(to_wire::users(
            self.accounts.list_app_users(key, page).await?,
        ))
    }

    async fn delete_app_user(
        &self,
        request: Request<pb::DeleteAppUserRequest>,
    ) -> Answer<pb::DeleteAppUserResponse> {
        let (key, message) = self.as_app(request).await?;
        let user = from_wire::user_id(&message.user_id)?;
        let accounts = self.accounts.clone();
        let erase = async move { accounts.delete_app_user(key, user).await };
        self.deletions.delete(user, erase).await?;
        answer(pb::DeleteAppUserResponse {})
    }

    async fn watch_app_games(
        &self,
        request: Request<pb::WatchAppGamesRequest>,
    ) -> Answer<Self::WatchAppGamesStream> {
        let request_id = RequestId::of(request.extensions());
        let (key, _) = self.as_app(request).await?;
        let summaries = self
            .watch
            .summaries(Audience::Realm(key.realm), Payer::app(key.realm))
            .await?;
        answer(self.send_stream(
            request_id,
            summaries.map_ok(to_wire::summary),
            self.accounts.key_revocation(key),
        ))
    }
}
