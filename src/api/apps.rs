//! `AppService`.

use std::time::Duration;

use futures_util::TryStreamExt;
use tonic::Request;

use super::archive::Download;
use super::call::Proof;
use super::pb::app_service_server::AppService;
use super::presentation::Presentation;
use super::reading::show_for;
use super::stream::Replies;
use super::to_wire::Audience;
use super::{Answer, Api, HttpBody, answer, from_wire, paging, pb, to_wire};
use crate::caller::Viewer;
use crate::error::{Error, Result};
use crate::games::{LONGEST_WAIT, Selection};
use crate::store::{AppGameFilter, Paged};
use crate::wire::RequestId;

#[tonic::async_trait]
impl AppService for Api {
    type WatchAppGamesStream = Replies<pb::GameSummary>;
    type ExportAppUserStream = Replies<HttpBody>;
    type ExportAppGamesStream = Replies<HttpBody>;

    async fn list_app_users(
        &self,
        request: Request<pb::ListAppUsersRequest>,
    ) -> Answer<pb::ListUsersResponse> {
        let (key, message) = self.as_app(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        answer(to_wire::users(match &*message.external_id {
            "" => self.accounts.list_app_users(key, page).await?,
            id => Paged {
                items: Vec::from_iter(self.accounts.app_user(key.realm, id).await?),
                next: None,
            },
        }))
    }

    async fn update_app_user(
        &self,
        request: Request<pb::UpdateAppUserRequest>,
    ) -> Answer<pb::User> {
        let (key, message) = self.as_app(request).await?;
        let id = from_wire::user_id(&message.user_id)?;
        let missing = || {
            Error::invalid(
                "disabled",
                "give true to ban the user, or false to lift the ban",
            )
        };
        let disabled = message.disabled.ok_or_else(missing)?;
        let user = self
            .accounts
            .set_app_user_disabled(key, id, disabled)
            .await?;
        if disabled {
            self.removals.clear_challenges(id).await;
        }
        answer(to_wire::user(user))
    }

    async fn export_app_user(
        &self,
        request: Request<pb::ExportAppUserRequest>,
    ) -> Answer<Self::ExportAppUserStream> {
        let key = self.app_key(&request).await?;
        let id = from_wire::user_id(&request.get_ref().user_id)?;
        let download = Download::new(&request, Proof::Key(key), Viewer::App(key.realm));
        Ok(self.user_file(download, id).await?)
    }

    async fn delete_app_user(
        &self,
        request: Request<pb::DeleteAppUserRequest>,
    ) -> Answer<pb::DeleteAppUserResponse> {
        let (key, message) = self.as_app(request).await?;
        let user = from_wire::user_id(&message.user_id)?;
        let accounts = self.accounts.clone();
        let erase = async move { accounts.delete_app_user(key, user).await };
        self.removals.delete(user, erase).await?;
        answer(pb::DeleteAppUserResponse {})
    }

    async fn create_app_game(
        &self,
        request: Request<pb::CreateAppGameRequest>,
    ) -> Answer<pb::Game> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.app_changing(request).await?;
        let realm = *request.caller;
        let (options, entrants) = from_wire::app_game(message)?;
        let start = options.start.clone();
        let players = self.app_players(realm, entrants, &start);
        let stored = self.games.pair(request, options, players).await?;
        presentation.game(
            &stored,
            show_for(&self.games, &Viewer::App(realm), &stored).await?,
        )
    }

    async fn list_app_games(
        &self,
        request: Request<pb::ListAppGamesRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        let mut filter = app_filter(message.state, &message.label)?;
        filter.user = match (&*message.user_id, &*message.external_id) {
            ("", "") => None,
            (id, "") => Some(from_wire::user_id(id)?),
            ("", id) => match self.accounts.app_user(*app, id).await? {
                None => return answer(pb::ListGamesResponse::default()),
                Some(user) => Some(user.id),
            },
            _ => {
                return Err(Error::invalid("external_id", "give it or `user_id`, not both").into());
            }
        };
        let paging = (message.page_size, &*message.page_token);
        self.read_games(&app, Audience::App, Selection::App(*app, filter), paging)
            .await
    }

    async fn abort_app_game(&self, request: Request<pb::AbortAppGameRequest>) -> Answer<pb::Game> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.app_changing(request).await?;
        let (viewer, id) = (
            Viewer::App(*request.caller),
            from_wire::game_id(&message.game_id)?,
        );
        let stored = self.games.abort_for_app(request, id).await?;
        presentation.game(&stored, show_for(&self.games, &viewer, &stored).await?)
    }

    async fn export_app_games(
        &self,
        request: Request<pb::ExportAppGamesRequest>,
    ) -> Answer<Self::ExportAppGamesStream> {
        let (key, message) = (self.app_key(&request).await?, request.get_ref());
        let selection = Selection::App(key.realm, app_filter(message.state, &message.label)?);
        let download = Download::new(&request, Proof::Key(key), Viewer::App(key.realm));
        Ok(self.games_file(download, selection, message.format)?)
    }

    async fn list_app_standings(
        &self,
        request: Request<pb::ListAppStandingsRequest>,
    ) -> Answer<pb::ListAppStandingsResponse> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        let size = paging::size(message.page_size)?;
        let skipped: u32 = paging::key(&message.page_token)?.unwrap_or(0);
        let labels = from_wire::label_filter(&message.label)?;
        let heavy = self.quotas.begin_heavy(&app, 0).await?;
        let lines = self
            .games
            .standings(*app, &heavy, labels, (skipped, size + 1))
            .await?;
        let has_more = lines.len() > size as usize;
        answer(pb::ListAppStandingsResponse {
            standings: lines
                .into_iter()
                .take(size as usize)
                .map(to_wire::standing)
                .collect(),
            next_page_token: paging::token(has_more.then(|| skipped.saturating_add(size))),
        })
    }

    async fn list_app_events(
        &self,
        request: Request<pb::ListAppEventsRequest>,
    ) -> Answer<pb::ListAppEventsResponse> {
        let (key, message) = (self.app_key(&request).await?, request.get_ref());
        let app = self.admit_app(&request, key).await?;
        let (after, size) = (
            from_wire::cursor(&message.after)?,
            paging::size(message.page_size)?,
        );
        let wait = Duration::from_millis(message.wait_ms.into()).min(LONGEST_WAIT);
        let batch = tokio::select! {
            batch = self.feed.events(&app, after, size, (wait, self.draining.cancelled())) => batch?,
            error = self.accounts.key_revocation(key) => return Err(error.into()),
        };
        answer(pb::ListAppEventsResponse {
            events: batch.events.into_iter().map(to_wire::app_event).collect(),
            next_cursor: batch.next.to_string(),
        })
    }

    async fn watch_app_games(
        &self,
        request: Request<pb::WatchAppGamesRequest>,
    ) -> Answer<Self::WatchAppGamesStream> {
        let request_id = RequestId::of(request.extensions());
        let (key, message) = self.as_app(request).await?;
        let summaries = self
            .feed
            .summaries(key.realm, from_wire::cursor(&message.after)?)
            .await?;
        let summaries = summaries.map_ok(|(summary, cursor)| to_wire::app_summary(summary, cursor));
        answer(self.send_stream(request_id, summaries, Proof::Key(key)))
    }
}

fn app_filter(state: i32, labels: &[String]) -> Result<AppGameFilter> {
    Ok(AppGameFilter {
        stage: from_wire::stage(state)?,
        user: None,
        labels: from_wire::label_filter(labels)?,
    })
}
