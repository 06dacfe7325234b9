//! `GameService`.

use futures_util::TryStreamExt;
use tonic::metadata::MetadataValue;
use tonic::{Request, Response};

use super::from_wire::{self, game_id};
use super::pb::game_service_server::GameService;
use super::stream::Replies;
use super::{Answer, Api, HttpBody, answer, export, import, paging, pb, to_wire};
use crate::caller::Caller;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{Command, Event, Game, OfferOutcome, Refusal, Stage};
use crate::store::{StoredGame, StoredReview};
use crate::wire::{RequestId, STREAM_ENDED};

#[tonic::async_trait]
impl GameService for Api {
    type WatchGameStream = Replies<pb::Event>;

    async fn create_game(&self, request: Request<pb::CreateGameRequest>) -> Answer<pb::Game> {
        let (request, message) = self.changing(request).await?;
        let viewer = request.caller.user;
        let stored = self
            .games
            .create(request, from_wire::new_game(message)?)
            .await?;
        answer(to_wire::game(&stored, viewer))
    }

    async fn get_game(&self, request: Request<pb::GetGameRequest>) -> Answer<pb::Game> {
        let (caller, message) = self.signed_in(request).await?;
        let stored = self.games.read(&caller, game_id(&message.game_id)?).await?;
        answer(to_wire::game(&stored, caller.user))
    }

    async fn list_games(
        &self,
        request: Request<pb::ListGamesRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let filter = from_wire::game_filter(&message)?;
        let heavy = self.quotas.begin_heavy(&caller, 0).await?;
        let games = self
            .games
            .list(&caller, &heavy, filter, page, shown_to(&caller));
        answer(to_wire::games(games.await?))
    }

    async fn list_lobby(
        &self,
        request: Request<pb::ListLobbyRequest>,
    ) -> Answer<pb::ListGamesResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let heavy = self.quotas.begin_heavy(&caller, 0).await?;
        let games = self.games.lobby(&caller, &heavy, page, shown_to(&caller));
        answer(to_wire::games(games.await?))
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
        let (request, message) = self.changing(request).await?;
        let (viewer, code) = (
            request.caller.user,
            from_wire::invite_code(&message.invite_code),
        );
        answer(to_wire::update(
            &self
                .games
                .join(request, game_id(&message.game_id)?, code)
                .await?,
            viewer,
        ))
    }

    async fn join_invite(&self, request: Request<pb::JoinInviteRequest>) -> Answer<pb::GameUpdate> {
        let (request, message) = self.changing(request).await?;
        let (viewer, code) = (
            request.caller.user,
            from_wire::invite_code(&message.invite_code),
        );
        let id = self.games.game_with_invite(&code).await?;
        answer(to_wire::update(
            &self.games.join(request, id, code).await?,
            viewer,
        ))
    }

    async fn decline_game(
        &self,
        request: Request<pb::DeclineGameRequest>,
    ) -> Answer<pb::GameUpdate> {
        self.command(request, |message| plain(message.game_id, Command::Decline))
            .await
    }

    async fn abort_game(&self, request: Request<pb::AbortGameRequest>) -> Answer<pb::GameUpdate> {
        let (request, message) = self.changing(request).await?;
        let viewer = request.caller.user;
        let update = self
            .games
            .abort(request, game_id(&message.game_id)?)
            .await?;
        answer(to_wire::update(&update, viewer))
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
        let think = from_wire::think(message.think_ms)?.unwrap_or(from_wire::USUAL_THOUGHT);
        let hint = self
            .games
            .hint(request, game_id(&message.game_id)?, think.into())
            .await?;
        answer(pb::TakeHintResponse {
            r#move: Some(to_wire::act(&hint.act, hint.game.rules())),
            keeps_clearable: hint.keeps_clearable,
        })
    }

    async fn list_moves(
        &self,
        request: Request<pb::ListMovesRequest>,
    ) -> Answer<pb::ListMovesResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let size = paging::size(message.page_size)? as usize;
        let after: u32 = paging::key(&message.page_token)?.unwrap_or(0);
        let heavy = self.quotas.begin_heavy(&caller, 0).await?;
        let id = game_id(&message.game_id)?;
        let (stored, log) = self.games.log(&caller, &heavy, id).await?;
        let page = heavy.run(move || {
            let all = to_wire::played_moves(&stored.game, &Event::standing_moves(&log));
            let moves: Vec<_> = all.skip(after as usize).take(size).collect();
            let last = moves
                .last()
                .map(|last| last.ply)
                .filter(|&last| last < stored.game.history().ply());
            Ok(pb::ListMovesResponse {
                moves,
                next_page_token: paging::token(last),
            })
        });
        answer(page.await?)
    }

    async fn get_position(&self, request: Request<pb::GetPositionRequest>) -> Answer<pb::Position> {
        let (caller, message) = self.signed_in(request).await?;
        let game = self
            .games
            .read(&caller, game_id(&message.game_id)?)
            .await?
            .game;
        answer(to_wire::position_in(
            &game,
            &from_wire::ply(&game, message.ply)?,
        ))
    }

    async fn list_events(
        &self,
        request: Request<pb::ListEventsRequest>,
    ) -> Answer<pb::ListEventsResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let size = paging::size(message.page_size)?;
        let after = paging::key(&message.page_token)?.unwrap_or(message.after_seq);
        let (stored, events) = self
            .games
            .events(&caller, game_id(&message.game_id)?, after, size)
            .await?;
        let last = events
            .last()
            .map(|last| last.seq)
            .filter(|&last| last < stored.game.seq());
        let writer = to_wire::EventWriter::of(&stored.game);
        answer(pb::ListEventsResponse {
            events: events.iter().map(|event| writer.event(event)).collect(),
            next_page_token: paging::token(last),
        })
    }

    async fn watch_game(
        &self,
        request: Request<pb::WatchGameRequest>,
    ) -> Answer<Self::WatchGameStream> {
        let request_id = RequestId::of(request.extensions());
        let (token, caller) = self.watching(&request).await?;
        let pb::WatchGameRequest {
            game_id: id,
            after_seq,
        } = request.into_inner();
        let id = game_id(&id)?;
        let changes = self.watch.subscribe(id);
        let stored = self.games.read(&caller, id).await?;
        let events = self.watch.events(&caller, changes, &stored, after_seq)?;
        let game = &stored.game;
        let writer = to_wire::EventWriter::of(game);
        let events = events.map_ok(move |event| writer.event(&event));
        let mut response =
            Response::new(self.send_stream(request_id, events, self.accounts.revocation(&token)));
        if game.stage() == Stage::Finished && after_seq == game.seq() {
            response
                .metadata_mut()
                .insert(STREAM_ENDED, MetadataValue::from_static("true"));
        }
        Ok(response)
    }

    async fn export_game(&self, request: Request<pb::ExportGameRequest>) -> Answer<HttpBody> {
        let (caller, message) = self.signed_in(request).await?;
        let heavy = self.quotas.begin_heavy(&caller, 0).await?;
        let (stored, review) = self
            .reviews
            .read(&caller, game_id(&message.game_id)?)
            .await?;
        let file = heavy.run(move || export::file(&stored, review.as_ref(), &message));
        Ok(file.await?.into())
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
        answer(pb::ImportGamesResponse { games, warnings })
    }

    async fn start_review(&self, request: Request<pb::StartReviewRequest>) -> Answer<pb::Review> {
        let (caller, message) = self.signed_in(request).await?;
        let (stored, review) = self
            .reviews
            .ask(&caller, game_id(&message.game_id)?)
            .await?;
        answer(to_wire::review(&stored, &review))
    }

    async fn get_review(&self, request: Request<pb::GetReviewRequest>) -> Answer<pb::Review> {
        let (caller, message) = self.signed_in(request).await?;
        let (stored, review) = asked_for(
            self.reviews
                .read(&caller, game_id(&message.game_id)?)
                .await?,
        )?;
        answer(to_wire::review(&stored, &review))
    }

    async fn get_review_graph(
        &self,
        request: Request<pb::GetReviewGraphRequest>,
    ) -> Answer<HttpBody> {
        let (caller, message) = self.signed_in(request).await?;
        let (stored, review) = asked_for(
            self.reviews
                .read(&caller, game_id(&message.game_id)?)
                .await?,
        )?;
        Ok(export::graph(&stored, &review.review).into())
    }
}

/// A command that is the same whatever the game's rules.
fn plain(game_id: String, command: Command) -> Result<(String, impl Fn(&Game) -> Result<Command>)> {
    Ok((game_id, move |_: &Game| Ok(command.clone())))
}

fn shown_to(caller: &Caller) -> impl Fn(&StoredGame) -> pb::Game + Copy + use<> {
    let viewer = caller.user;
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

fn asked_for(
    (stored, review): (StoredGame, Option<StoredReview>),
) -> Result<(StoredGame, StoredReview)> {
    let unasked = || {
        Error::new(
            Reason::NotFound,
            "this game has no review: POST to /review to start one",
        )
    };
    Ok((stored, review.ok_or_else(unasked)?))
}
