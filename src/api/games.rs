//! `GameService`.

use tonic::Request;

use super::archive::Download;
use super::from_wire::{self, Creation, game_id};
use super::pb::game_service_server::GameService;
use super::presentation::Presentation;
use super::stream::Replies;
use super::to_wire::Audience;
use super::{Answer, Api, HttpBody, answer, export, import, pb, to_wire};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::games::Selection;
use crate::lifecycle::{Command, Game, OfferOutcome, Refusal, Stage};
use crate::quotas::Call;
use crate::search::USUAL_THOUGHT;
use crate::store::{GameFilter, StoredGame};
use crate::wire::RequestId;

#[tonic::async_trait]
impl GameService for Api {
    type WatchGameStream = Replies<pb::Event>;
    type ExportGamesStream = Replies<HttpBody>;

    async fn create_game(&self, request: Request<pb::CreateGameRequest>) -> Answer<pb::Game> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.changing(request).await?;
        let viewer = request.caller.user;
        let stored = match from_wire::new_game(message)? {
            Creation::Game(new) => self.games.create(request, new).await?,
            Creation::Seek(options, range) => self.matching.seek(request, options, range).await?,
        };
        presentation.game(&stored, to_wire::game(&stored, Some(viewer)))
    }

    async fn get_game(&self, request: Request<pb::GetGameRequest>) -> Answer<pb::Game> {
        let presentation = Presentation::of(&request);
        let (viewer, message) = self.viewing(request).await?;
        self.read_game(&viewer, game_id(&message.game_id)?, presentation)
            .await
    }

    async fn list_games(
        &self,
        request: Request<pb::ListGamesRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (caller, message) = self.signed_in(request).await?;
        self.matching.presence.note(caller.user);
        let selection = Selection::Own(caller.user, from_wire::game_filter(&message)?);
        self.page_of(&caller, selection, message.page_size, &message.page_token)
            .await
    }

    async fn list_lobby(
        &self,
        request: Request<pb::ListLobbyRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let filter =
            from_wire::terms_filter(message.game, message.variant, message.size, message.rated)?;
        let selection = Selection::Lobby(caller.realm, caller.user, filter);
        self.page_of(&caller, selection, message.page_size, &message.page_token)
            .await
    }

    async fn list_public_games(
        &self,
        request: Request<pb::ListPublicGamesRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let filter =
            from_wire::terms_filter(message.game, message.variant, message.size, message.rated)?;
        let stage = from_wire::stage(message.state)?.unwrap_or(Stage::Active);
        let selection = Selection::Public(caller.realm, stage, filter);
        self.page_of(&caller, selection, message.page_size, &message.page_token)
            .await
    }

    async fn rematch_game(
        &self,
        request: Request<pb::RematchGameRequest>,
    ) -> Answer<pb::GameUpdate> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.changing(request).await?;
        let (viewer, id) = (request.caller.user, game_id(&message.game_id)?);
        let labels = from_wire::labels(message.labels)?;
        presentation.update(&self.games.rematch(request, id, labels).await?, viewer)
    }

    async fn hide_game(
        &self,
        request: Request<pb::HideGameRequest>,
    ) -> Answer<pb::HideGameResponse> {
        let (caller, message) = self.signed_in(request).await?;
        self.games.hide(&caller, game_id(&message.game_id)?).await?;
        answer(pb::HideGameResponse {})
    }

    async fn share_game(&self, request: Request<pb::ShareGameRequest>) -> Answer<pb::SharedLink> {
        let viewer = self.viewer(&request).await?.1.until_delivered();
        let id = game_id(&request.get_ref().game_id)?;
        self.games.check_may_share(&viewer, id).await?;
        answer(self.links.of(&request, self.accounts.share(id).await?))
    }

    async fn unshare_game(
        &self,
        request: Request<pb::UnshareGameRequest>,
    ) -> Answer<pb::UnshareGameResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let id = game_id(&message.game_id)?;
        self.games.check_may_share(&viewer, id).await?;
        self.accounts.unshare(id).await?;
        answer(pb::UnshareGameResponse {})
    }

    async fn get_invite(&self, request: Request<pb::GetInviteRequest>) -> Answer<pb::Invitation> {
        let caller = self.caller_if_any(&request).await?;
        if caller.is_none() {
            self.onlooker(&request)?;
        }
        let code = from_wire::invite_code(&request.get_ref().invite_code);
        let caller = caller.as_deref().map(AsRef::as_ref);
        let (stored, is_open) = self.games.invitation(caller, &code).await?;
        answer(to_wire::invitation(&stored, is_open))
    }

    async fn delete_game(
        &self,
        request: Request<pb::DeleteGameRequest>,
    ) -> Answer<pb::DeleteGameResponse> {
        let (request, message) = self.changing(request).await?;
        self.games
            .delete(request, game_id(&message.game_id)?)
            .await?;
        answer(pb::DeleteGameResponse {})
    }

    async fn play_move(&self, request: Request<pb::PlayMoveRequest>) -> Answer<pb::GameUpdate> {
        let read = |message: pb::PlayMoveRequest| {
            let missing = || Error::invalid("point", r#"give a move, such as {"point": "h8"}"#);
            let action = message.action.ok_or_else(missing)?;
            let command = move |game: &Game| {
                Ok(Command::Act {
                    act: from_wire::act(&action, game.rules())?,
                    expected_version: message.expected_version,
                })
            };
            Ok((message.game_id, command))
        };
        self.command(request, read).await
    }

    async fn undo_move(&self, request: Request<pb::UndoMoveRequest>) -> Answer<pb::GameUpdate> {
        let read = |message: pb::UndoMoveRequest| {
            let expected_version = message.expected_version;
            plain(message.game_id, Command::Undo { expected_version })
        };
        self.command(request, read).await
    }

    async fn resign_game(&self, request: Request<pb::ResignGameRequest>) -> Answer<pb::GameUpdate> {
        self.command(request, |message| plain(message.game_id, Command::Resign))
            .await
    }

    async fn join_game(&self, request: Request<pb::JoinGameRequest>) -> Answer<pb::GameUpdate> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.changing(request).await?;
        let (viewer, code) = (
            request.caller.user,
            from_wire::invite_code(&message.invite_code),
        );
        let id = game_id(&message.game_id)?;
        presentation.update(&self.games.join(request, id, code).await?, viewer)
    }

    async fn join_invite(&self, request: Request<pb::JoinInviteRequest>) -> Answer<pb::GameUpdate> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.changing(request).await?;
        let (viewer, code) = (
            request.caller.user,
            from_wire::invite_code(&message.invite_code),
        );
        let id = self.games.game_with_invite(&code).await?;
        presentation.update(&self.games.join(request, id, code).await?, viewer)
    }

    async fn decline_game(
        &self,
        request: Request<pb::DeclineGameRequest>,
    ) -> Answer<pb::GameUpdate> {
        self.command(request, |message| plain(message.game_id, Command::Decline))
            .await
    }

    async fn abort_game(&self, request: Request<pb::AbortGameRequest>) -> Answer<pb::GameUpdate> {
        let presentation = Presentation::of(&request);
        let (request, message) = self.changing(request).await?;
        let viewer = request.caller.user;
        let update = self
            .games
            .abort(request, game_id(&message.game_id)?)
            .await?;
        presentation.update(&update, viewer)
    }

    async fn claim_foul(&self, request: Request<pb::ClaimFoulRequest>) -> Answer<pb::GameUpdate> {
        self.command(request, |message| {
            plain(message.game_id, Command::ClaimFoul)
        })
        .await
    }

    async fn make_offer(&self, request: Request<pb::MakeOfferRequest>) -> Answer<pb::GameUpdate> {
        let read = |message: pb::MakeOfferRequest| {
            let offer = Command::Offer {
                kind: from_wire::offer_kind(message.kind)?,
                expected_version: message.expected_version,
            };
            plain(message.game_id, offer)
        };
        self.command(request, read).await
    }

    async fn accept_offer(
        &self,
        request: Request<pb::AcceptOfferRequest>,
    ) -> Answer<pb::GameUpdate> {
        self.command(request, |message| {
            Ok((
                message.game_id,
                closing(&message.offer_id, OfferOutcome::Accepted),
            ))
        })
        .await
    }

    async fn decline_offer(
        &self,
        request: Request<pb::DeclineOfferRequest>,
    ) -> Answer<pb::GameUpdate> {
        self.command(request, |message| {
            Ok((
                message.game_id,
                closing(&message.offer_id, OfferOutcome::Declined),
            ))
        })
        .await
    }

    async fn withdraw_offer(
        &self,
        request: Request<pb::WithdrawOfferRequest>,
    ) -> Answer<pb::GameUpdate> {
        self.command(request, |message| {
            Ok((
                message.game_id,
                closing(&message.offer_id, OfferOutcome::Withdrawn),
            ))
        })
        .await
    }

    async fn take_hint(
        &self,
        request: Request<pb::TakeHintRequest>,
    ) -> Answer<pb::TakeHintResponse> {
        let (request, message) = self.changing(request).await?;
        let think = from_wire::think(message.think_ms)?.unwrap_or(USUAL_THOUGHT);
        let (id, engine) = (game_id(&message.game_id)?, &message.engine);
        let (hint, engine) = self.games.hint(request, id, engine, think.into()).await?;
        answer(pb::TakeHintResponse {
            r#move: Some(to_wire::act(&hint.act, hint.game.rules())),
            keeps_clearable: hint.keeps_clearable,
            engine: engine.name().to_owned(),
        })
    }

    async fn list_moves(
        &self,
        request: Request<pb::ListMovesRequest>,
    ) -> Answer<pb::ListMovesResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let (id, paging) = (
            game_id(&message.game_id)?,
            (message.page_size, &*message.page_token),
        );
        answer(self.read_moves(&viewer, id, paging).await?)
    }

    async fn get_position(&self, request: Request<pb::GetPositionRequest>) -> Answer<pb::Position> {
        let (viewer, message) = self.viewing(request).await?;
        answer(
            self.read_position(&viewer, game_id(&message.game_id)?, message.ply)
                .await?,
        )
    }

    async fn list_events(
        &self,
        request: Request<pb::ListEventsRequest>,
    ) -> Answer<pb::ListEventsResponse> {
        let (viewer, message) = self.viewing(request).await?;
        let (id, paging) = (
            game_id(&message.game_id)?,
            (message.page_size, &*message.page_token),
        );
        answer(
            self.read_events(&viewer, id, message.after_seq, paging)
                .await?,
        )
    }

    async fn watch_game(
        &self,
        request: Request<pb::WatchGameRequest>,
    ) -> Answer<Self::WatchGameStream> {
        let (request_id, message) = (RequestId::of(request.extensions()), request.get_ref());
        let watcher = self.viewer(&request).await?;
        let id = game_id(&message.game_id)?;
        Ok(self
            .stream_events(request_id, watcher, id, message.after_seq)
            .await?)
    }

    async fn export_game(&self, request: Request<pb::ExportGameRequest>) -> Answer<HttpBody> {
        let (viewer, message) = self.viewing(request).await?;
        let id = game_id(&message.game_id)?;
        Ok(self
            .read_file(&viewer, id, message.format, message.ply, None)
            .await?
            .into())
    }

    async fn export_games(
        &self,
        request: Request<pb::ExportGamesRequest>,
    ) -> Answer<Self::ExportGamesStream> {
        let (proof, caller) = self.watching(&request).await?;
        let message = request.get_ref();
        let filter = GameFilter {
            stage: from_wire::stage(message.state)?,
            labels: from_wire::label_filter(&message.label)?,
            includes_hidden: true,
            ..GameFilter::default()
        };
        let download = Download::new(&request, proof, caller.viewer());
        Ok(self.games_file(
            download,
            Selection::Own(caller.user, filter),
            message.format,
        )?)
    }

    async fn import_games(
        &self,
        request: Request<pb::ImportGamesRequest>,
    ) -> Answer<pb::ImportGamesResponse> {
        let (request, message) = self.changing(request).await?;
        let bytes = message.file.as_ref().map_or(0, |file| file.data.len());
        let heavy = self.quotas.begin_heavy(&request.caller, bytes).await?;
        let (records, warnings) = heavy.run(move || import::read(&message)).await?;
        let show = shown_to(&request.caller);
        let games = self.games.import(&request, &heavy, records, show).await?;
        answer(pb::ImportGamesResponse {
            games,
            warnings: warnings.iter().map(ToString::to_string).collect(),
            warning_details: warnings.into_iter().map(import::warning).collect(),
        })
    }

    async fn start_review(&self, request: Request<pb::StartReviewRequest>) -> Answer<pb::Review> {
        let (caller, message) = self.signed_in(request).await?;
        let (stored, review) = self
            .reviews
            .ask(&caller, game_id(&message.game_id)?, &message.engine)
            .await?;
        answer(to_wire::review(&stored, &review))
    }

    async fn get_review(&self, request: Request<pb::GetReviewRequest>) -> Answer<pb::Review> {
        let (viewer, message) = self.viewing(request).await?;
        let (stored, review) = self
            .read_review(&viewer, game_id(&message.game_id)?, &message.engine)
            .await?;
        answer(to_wire::review(&stored, &review))
    }

    async fn get_review_graph(
        &self,
        request: Request<pb::GetReviewGraphRequest>,
    ) -> Answer<HttpBody> {
        let (viewer, message) = self.viewing(request).await?;
        let (stored, review) = self
            .read_review(&viewer, game_id(&message.game_id)?, &message.engine)
            .await?;
        Ok(export::graph(&stored, &review.review).into())
    }
}

impl Api {
    async fn page_of(
        &self,
        caller: &Call,
        selection: Selection,
        page_size: u32,
        page_token: &str,
    ) -> Answer<pb::ListGamesResponse> {
        self.read_games(
            caller,
            Audience::User(caller.user),
            selection,
            (page_size, page_token),
        )
        .await
    }
}

/// A command that is the same whatever the game's rules.
fn plain(game_id: String, command: Command) -> Result<(String, impl Fn(&Game) -> Result<Command>)> {
    Ok((game_id, move |_: &Game| Ok(command.clone())))
}

fn shown_to(caller: &Caller) -> impl Fn(&StoredGame) -> pb::Game + Copy + use<> {
    let viewer = Some(caller.user);
    move |stored| to_wire::game(stored, viewer)
}

fn closing(offer_id: &str, outcome: OfferOutcome) -> impl Fn(&Game) -> Result<Command> + use<> {
    let id = offer_id.parse().ok();
    move |_| {
        Ok(Command::CloseOffer {
            id: id.ok_or(Refusal::NoSuchOffer)?,
            outcome,
        })
    }
}
