//! `TournamentService`.

use tonic::Request;

use super::archive::Download;
use super::entrants::own_realm;
use super::from_wire::{self, tournament_id};
use super::pb::tournament_service_server::TournamentService;
use super::pb::withdraw_from_tournament_request::Player;
use super::stream::Replies;
use super::to_wire::Audience;
use super::{Answer, Api, HttpBody, answer, paging, pb, to_wire};
use crate::caller::Viewer;
use crate::crosstable::EntrantNumber;
use crate::error::{Error, Result};
use crate::games::Selection;
use crate::lifecycle::Start;
use crate::store::Tournament;
use crate::tournaments::Leaver;
use crate::wire::RequestId;

#[tonic::async_trait]
impl TournamentService for Api {
    type ExportTournamentStream = Replies<HttpBody>;
    type WatchTournamentStream = Replies<pb::Tournament>;

    async fn create_tournament(
        &self,
        request: Request<pb::CreateTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (request, message) = self.viewer_changing(request).await?;
        let viewer = &*request.caller;
        if let Some(id) = self.tournaments.made_by(&request).await? {
            return shown(self.tournaments.current(id).await?, viewer);
        }
        let (new, entrants) = from_wire::new_tournament(message)?;
        let (start, mut players) = (Start::usual(new.conditions.rules), Vec::new());
        for (index, entrant) in entrants.into_iter().enumerate() {
            let field = format!("players[{index}]");
            players.push(
                self.contender(viewer, (entrant, &field), &start, None)
                    .await?,
            );
        }
        shown(
            self.tournaments.create(&request, new, &players).await?,
            viewer,
        )
    }

    async fn list_tournaments(
        &self,
        request: Request<pb::ListTournamentsRequest>,
    ) -> Answer<pb::ListTournamentsResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let realm = viewer.realm().ok_or_else(|| Error::not_found("realm"))?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let filter = from_wire::tournament_filter(&message, &viewer)?;
        let heavy = self.quotas.begin_heavy(&viewer, 0).await?;
        let found = self.tournaments.list(&heavy, realm, filter, page).await?;
        let show = |tournament| to_wire::tournament(tournament, Audience::of(&viewer));
        answer(pb::ListTournamentsResponse {
            tournaments: found.items.into_iter().map(show).collect(),
            next_page_token: paging::token(found.next),
        })
    }

    async fn get_tournament(
        &self,
        request: Request<pb::GetTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (viewer, message) = self.viewing(request).await?;
        shown(
            self.visible(&viewer, &message.tournament_id).await?,
            &viewer,
        )
    }

    async fn delete_tournament(
        &self,
        request: Request<pb::DeleteTournamentRequest>,
    ) -> Answer<pb::DeleteTournamentResponse> {
        let (viewer, message) = self.viewing(request).await?;
        self.tournaments
            .delete(&viewer, tournament_id(&message.tournament_id)?)
            .await?;
        answer(pb::DeleteTournamentResponse {})
    }

    async fn join_tournament(
        &self,
        request: Request<pb::JoinTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (request, message) = self.viewer_changing(request).await?;
        let viewer = &*request.caller;
        let before = self.visible(viewer, &message.tournament_id).await?;
        if self.tournaments.made_by(&request).await?.is_some() {
            return shown(before, viewer);
        }
        let (id, start) = (before.id, Start::usual(before.conditions.rules));
        let entrant = (from_wire::joiner(message, viewer)?, "user_id");
        let who = self.contender(viewer, entrant, &start, None).await?;
        shown(self.tournaments.join(&request, id, &who).await?, viewer)
    }

    async fn withdraw_from_tournament(
        &self,
        request: Request<pb::WithdrawFromTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (request, message) = self.viewer_changing(request).await?;
        let viewer = &*request.caller;
        let id = self.visible(viewer, &message.tournament_id).await?.id;
        let who = self.leaver(viewer, message.player).await?;
        shown(self.tournaments.withdraw(&request, id, who).await?, viewer)
    }

    async fn start_tournament(
        &self,
        request: Request<pb::StartTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (request, message) = self.viewer_changing(request).await?;
        let id = tournament_id(&message.tournament_id)?;
        shown(self.tournaments.begin(&request, id).await?, &request.caller)
    }

    async fn cancel_tournament(
        &self,
        request: Request<pb::CancelTournamentRequest>,
    ) -> Answer<pb::Tournament> {
        let (request, message) = self.viewer_changing(request).await?;
        let id = tournament_id(&message.tournament_id)?;
        shown(
            self.tournaments.cancel(&request, id).await?,
            &request.caller,
        )
    }

    async fn list_tournament_games(
        &self,
        request: Request<pb::ListTournamentGamesRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let id = self.visible(&viewer, &message.tournament_id).await?.id;
        let selection =
            Selection::Tournament(id, from_wire::round_filter(message.state, message.round)?);
        let paging = (message.page_size, &*message.page_token);
        self.read_games(&viewer, Audience::of(&viewer), selection, paging)
            .await
    }

    async fn list_tournament_standings(
        &self,
        request: Request<pb::ListTournamentStandingsRequest>,
    ) -> Answer<pb::ListTournamentStandingsResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let id = self.visible(&viewer, &message.tournament_id).await?.id;
        let paging = (message.page_size, &*message.page_token);
        self.read_table(&viewer, Audience::of(&viewer), id, paging)
            .await
    }

    async fn export_tournament(
        &self,
        request: Request<pb::ExportTournamentRequest>,
    ) -> Answer<Self::ExportTournamentStream> {
        let ((proof, viewer), message) = (self.viewer(&request).await?, request.get_ref());
        let id = self.visible(&viewer, &message.tournament_id).await?.id;
        let selection =
            Selection::Tournament(id, from_wire::round_filter(message.state, message.round)?);
        let download = Download::new(&request, proof, Viewer::clone(&viewer));
        Ok(self.games_file(download, selection, message.format)?)
    }

    async fn watch_tournament(
        &self,
        request: Request<pb::WatchTournamentRequest>,
    ) -> Answer<Self::WatchTournamentStream> {
        let ((proof, viewer), message) = (self.viewer(&request).await?, request.get_ref());
        let tournament = self.visible(&viewer, &message.tournament_id).await?;
        let watcher = (proof, viewer.payer(), Audience::of(&viewer));
        self.stream_tournament(
            RequestId::of(request.extensions()),
            watcher,
            tournament,
            message.after_seq,
        )
    }

    async fn share_tournament(
        &self,
        request: Request<pb::ShareTournamentRequest>,
    ) -> Answer<pb::TournamentLink> {
        let viewer = self.viewer(&request).await?.1.until_delivered();
        let id = tournament_id(&request.get_ref().tournament_id)?;
        self.tournaments.read_as_organiser(&viewer, id).await?;
        answer(
            self.links
                .of_tournament(&request, self.accounts.share_tournament(id).await?),
        )
    }

    async fn unshare_tournament(
        &self,
        request: Request<pb::UnshareTournamentRequest>,
    ) -> Answer<pb::UnshareTournamentResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let id = tournament_id(&message.tournament_id)?;
        self.tournaments.read_as_organiser(&viewer, id).await?;
        self.accounts.unshare_tournament(id).await?;
        answer(pb::UnshareTournamentResponse {})
    }
}

impl Api {
    async fn visible(&self, viewer: &Viewer, id: &str) -> Result<Tournament> {
        self.tournaments.read(viewer, tournament_id(id)?).await
    }

    async fn leaver(&self, viewer: &Viewer, given: Option<Player>) -> Result<Leaver> {
        Ok(match (given, viewer.caller()) {
            (Some(Player::EntrantNumber(number)), _) => Leaver::Entrant(EntrantNumber(number)),
            (Some(Player::UserId(id)), _) => Leaver::User(from_wire::user_id(&id)?),
            (Some(Player::ExternalId(id)), _) => {
                let user = self.accounts.app_user(own_realm(viewer)?, &id).await?;
                Leaver::User(user.ok_or_else(|| Error::not_found("user"))?.id)
            }
            (None, Some(caller)) => Leaver::User(caller.user),
            (None, None) => {
                let cause = "an app does not play: give it, `user_id` or `entrant_number`";
                return Err(Error::invalid("external_id", cause));
            }
        })
    }
}

fn shown(tournament: Tournament, viewer: &Viewer) -> Answer<pb::Tournament> {
    answer(to_wire::tournament(tournament, Audience::of(viewer)))
}
