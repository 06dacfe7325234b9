//! `SharedTournamentService`, and the reads that it has in common with `TournamentService`.

use futures_util::TryStreamExt;
use tonic::Request;

use super::call::Proof;
use super::pb::shared_tournament_service_server::SharedTournamentService;
use super::reading::Paging;
use super::stream::{Replies, resumed};
use super::to_wire::Audience;
use super::{Answer, Api, answer, from_wire, paging, pb, to_wire};
use crate::caller::Payer;
use crate::games::Selection;
use crate::lifecycle::{Stage, TournamentId};
use crate::quotas::Call;
use crate::store::Tournament;
use crate::wire::RequestId;

#[tonic::async_trait]
impl SharedTournamentService for Api {
    type WatchSharedTournamentStream = Replies<pb::Tournament>;

    async fn get_shared_tournament(
        &self,
        request: Request<pb::GetSharedTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (id, call) = self
            .tournament_link(&request, &request.get_ref().token)
            .await?;
        let _call = call.until_delivered();
        answer(to_wire::tournament(
            self.tournaments.current(id).await?,
            Audience::Anyone,
        ))
    }

    async fn list_shared_tournament_standings(
        &self,
        request: Request<pb::ListSharedTournamentStandingsRequest>,
    ) -> Answer<pb::ListTournamentStandingsResponse> {
        let message = request.get_ref();
        let (id, call) = self.tournament_link(&request, &message.token).await?;
        let paging = (message.page_size, &*message.page_token);
        self.read_table(&call.until_delivered(), Audience::Anyone, id, paging)
            .await
    }

    async fn list_shared_tournament_games(
        &self,
        request: Request<pb::ListSharedTournamentGamesRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let message = request.get_ref();
        let (id, call) = self.tournament_link(&request, &message.token).await?;
        let selection =
            Selection::Tournament(id, from_wire::round_filter(message.state, message.round)?);
        let paging = (message.page_size, &*message.page_token);
        self.read_games(&call.until_delivered(), Audience::Anyone, selection, paging)
            .await
    }

    async fn watch_shared_tournament(
        &self,
        request: Request<pb::WatchSharedTournamentRequest>,
    ) -> Answer<Self::WatchSharedTournamentStream> {
        let message = request.get_ref();
        let (id, call) = self.tournament_link(&request, &message.token).await?;
        let watcher = (Proof::Link(message.token.clone()), *call, Audience::Anyone);
        let tournament = self.tournaments.current(id).await?;
        self.stream_tournament(
            RequestId::of(request.extensions()),
            watcher,
            tournament,
            message.after_seq,
        )
    }
}

impl Api {
    pub(super) async fn read_table<Who>(
        &self,
        call: &Call<Who>,
        audience: Audience,
        id: TournamentId,
        (size, token): Paging<'_>,
    ) -> Answer<pb::ListTournamentStandingsResponse> {
        let size = paging::size(size)?;
        let skipped: u32 = paging::key(token)?.unwrap_or(0);
        let heavy = self.quotas.begin_heavy(call, 0).await?;
        let page = self
            .tournaments
            .standings(&heavy, id, (skipped as usize, size as usize))
            .await?;
        answer(pb::ListTournamentStandingsResponse {
            next_page_token: paging::token(page.has_more.then(|| skipped + size)),
            standings: to_wire::table(page, audience),
        })
    }

    pub(super) fn stream_tournament(
        &self,
        request_id: RequestId,
        (proof, payer, audience): (Proof, Payer, Audience),
        tournament: Tournament,
        after_seq: u32,
    ) -> Answer<Replies<pb::Tournament>> {
        let has_ended = tournament.stage == Stage::Finished && after_seq == tournament.seq;
        let changes = self
            .tournaments
            .following
            .changes(payer, tournament, after_seq)?;
        let changes = changes.map_ok(move |tournament| to_wire::tournament(tournament, audience));
        Ok(resumed(
            self.send_stream(request_id, changes, proof),
            has_ended,
        ))
    }
}
