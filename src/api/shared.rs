//! `SharedGameService`, and the URLs that lead to it.

use http::uri::{Authority, PathAndQuery};
use tonic::metadata::MetadataValue;
use tonic::{Request, Response};

use super::call::Proof;
use super::pb::shared_game_service_server::SharedGameService;
use super::presentation::Presentation;
use super::stream::Replies;
use super::{Answer, Api, HttpBody, answer, pb, to_wire};
use crate::wire::RequestId;

/// A day, since a cache goes on showing the picture after its link is revoked.
const CACHE_FOR_A_DAY: &str = "public, max-age=86400";

pub struct Links {
    pub public_url: Option<String>,
    pub has_page: bool,
}

impl Links {
    /// The URLs for `token`, as the answer to `request`.
    pub(super) fn of<T>(&self, request: &Request<T>, token: String) -> pb::SharedLink {
        let base = self.base(request);
        let page_url = self.has_page.then(|| format!("{base}/#/shared/{token}"));
        pb::SharedLink {
            page_url: page_url.unwrap_or_default(),
            image_url: format!("{base}/v1/shared/{token}/export?format=png"),
            watch_url: format!("{base}/v1/shared/{token}/watch"),
            token,
        }
    }

    pub(super) fn of_tournament<T>(
        &self,
        request: &Request<T>,
        token: String,
    ) -> pb::TournamentLink {
        let base = self.base(request);
        let page_url = self
            .has_page
            .then(|| format!("{base}/#/shared-tournament/{token}"));
        let url = |part| format!("{base}/v1/shared/{token}/tournament/{part}");
        pb::TournamentLink {
            page_url: page_url.unwrap_or_default(),
            standings_url: url("standings"),
            games_url: url("games"),
            watch_url: url("watch"),
            token,
        }
    }

    fn base<T>(&self, request: &Request<T>) -> String {
        let base = self.public_url.clone().or_else(|| origin(request));
        base.unwrap_or_default()
    }
}

/// How the caller reached the service. Only that caller is told, so a false header misleads nobody else.
fn origin<T>(request: &Request<T>) -> Option<String> {
    // Each proxy on the way may add its own value, and the first is what the caller used.
    let header = |name| {
        let values = request.metadata().get(name)?.to_str().ok()?;
        values.split(',').next().map(str::trim)
    };
    let host = |name| header(name)?.parse::<Authority>().ok();
    let host = host("x-forwarded-host")
        .or_else(|| request.extensions().get().cloned())
        .or_else(|| host("host"))?;
    let scheme = header("x-forwarded-proto").filter(|&scheme| scheme == "https");
    let prefix = header("x-forwarded-prefix").filter(|prefix| prefix.starts_with('/'));
    let prefix = prefix.and_then(|prefix| prefix.parse::<PathAndQuery>().ok());
    let prefix = prefix.as_ref().map_or("", PathAndQuery::path);
    let (scheme, prefix) = (scheme.unwrap_or("http"), prefix.trim_end_matches('/'));
    Some(format!("{scheme}://{host}{prefix}"))
}

#[tonic::async_trait]
impl SharedGameService for Api {
    type WatchSharedGameStream = Replies<pb::Event>;

    async fn get_shared_game(
        &self,
        request: Request<pb::GetSharedGameRequest>,
    ) -> Answer<pb::Game> {
        let (id, viewer) = self.link(&request, &request.get_ref().token).await?;
        self.read_game(&viewer.until_delivered(), id, Presentation::of(&request))
            .await
    }

    async fn list_shared_moves(
        &self,
        request: Request<pb::ListSharedMovesRequest>,
    ) -> Answer<pb::ListMovesResponse> {
        let message = request.get_ref();
        let (id, viewer) = self.link(&request, &message.token).await?;
        let paging = (message.page_size, &*message.page_token);
        answer(
            self.read_moves(&viewer.until_delivered(), id, paging)
                .await?,
        )
    }

    async fn get_shared_position(
        &self,
        request: Request<pb::GetSharedPositionRequest>,
    ) -> Answer<pb::Position> {
        let message = request.get_ref();
        let (id, viewer) = self.link(&request, &message.token).await?;
        answer(
            self.read_position(&viewer.until_delivered(), id, message.ply)
                .await?,
        )
    }

    async fn list_shared_events(
        &self,
        request: Request<pb::ListSharedEventsRequest>,
    ) -> Answer<pb::ListEventsResponse> {
        let message = request.get_ref();
        let (id, viewer) = self.link(&request, &message.token).await?;
        let paging = (message.page_size, &*message.page_token);
        answer(
            self.read_events(&viewer.until_delivered(), id, message.after_seq, paging)
                .await?,
        )
    }

    async fn watch_shared_game(
        &self,
        request: Request<pb::WatchSharedGameRequest>,
    ) -> Answer<Self::WatchSharedGameStream> {
        let (request_id, message) = (RequestId::of(request.extensions()), request.get_ref());
        let (id, viewer) = self.link(&request, &message.token).await?;
        let watcher = (Proof::Link(message.token.clone()), viewer);
        Ok(self
            .stream_events(request_id, watcher, id, message.after_seq)
            .await?)
    }

    async fn export_shared_game(
        &self,
        request: Request<pb::ExportSharedGameRequest>,
    ) -> Answer<HttpBody> {
        let message = request.get_ref();
        let (id, viewer) = self.link(&request, &message.token).await?;
        let viewer = viewer.until_delivered();
        let file = self
            .read_file(&viewer, id, message.format, message.ply, message.seq)
            .await?;
        let is_lasting = file.is_picture && message.seq.is_some();
        let mut response = Response::from(file);
        if is_lasting {
            response
                .metadata_mut()
                .insert("cache-control", MetadataValue::from_static(CACHE_FOR_A_DAY));
        }
        Ok(response)
    }

    async fn get_shared_review(
        &self,
        request: Request<pb::GetSharedReviewRequest>,
    ) -> Answer<pb::Review> {
        let (id, viewer) = self.link(&request, &request.get_ref().token).await?;
        let (viewer, engine) = (viewer.until_delivered(), &request.get_ref().engine);
        let (stored, review) = self.read_review(&viewer, id, engine).await?;
        answer(to_wire::review(&stored, &review))
    }
}
