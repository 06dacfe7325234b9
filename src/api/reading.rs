//! Reading a game or a list of games, which is the same for a user, for its app and by a shared link.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::TryStreamExt;
use tonic::Response;

use super::call::Proof;
use super::export::{self, File};
use super::pb::export_game_request::Format;
use super::presentation::Presentation;
use super::stream::{Replies, holding, resumed};
use super::to_wire::Audience;
use super::{Answer, Api, answer, from_wire, paging, pb, to_wire};
use crate::caller::Viewer;
use crate::error::{Error, Reason, Result};
use crate::games::{Games, Selection};
use crate::lifecycle::{Event, Game, GameId, Stage};
use crate::matching::Stay;
use crate::quotas::Call;
use crate::store::{Paged, StoredGame, StoredReview};
use crate::wire::RequestId;

/// A request's `page_size` and `page_token`.
pub type Paging<'a> = (u32, &'a str);

/// A game with what only this viewer sees of it.
pub async fn show_for(games: &Games, viewer: &Viewer, stored: &StoredGame) -> Result<pb::Game> {
    let Viewer::App(_) = viewer else {
        return Ok(to_wire::game(
            stored,
            viewer.caller().map(|caller| caller.user),
        ));
    };
    let view = games.app_views(&[stored.id]).await?.remove(&stored.id);
    Ok(to_wire::with_app_view(to_wire::game_for_app(stored), view))
}

impl Api {
    pub(super) async fn read_game(
        &self,
        viewer: &Viewer,
        id: GameId,
        presentation: Presentation,
    ) -> Answer<pb::Game> {
        let stored = self.games.read(viewer, id).await?;
        self.note_seeker(viewer, &stored);
        presentation.tagged(&stored, show_for(&self.games, viewer, &stored).await?)
    }

    pub(super) async fn read_games<Who>(
        &self,
        call: &Call<Who>,
        audience: Audience,
        selection: Selection,
        (size, token): Paging<'_>,
    ) -> Answer<pb::ListGamesResponse> {
        let page = paging::newest_first(size, token)?;
        let heavy = self.quotas.begin_heavy(call, 0).await?;
        let show = move |stored: &StoredGame| match audience {
            Audience::User(user) => (stored.id, to_wire::game(stored, Some(user))),
            Audience::App => (stored.id, to_wire::game_for_app(stored)),
            Audience::Anyone => (stored.id, to_wire::game(stored, None)),
        };
        let Paged { items, next } = self.games.list(selection, &heavy, page, show).await?;
        let mut views = HashMap::new();
        if audience == Audience::App {
            let ids: Vec<_> = items.iter().map(|&(id, _)| id).collect();
            views = self.games.app_views(&ids).await?;
        }
        let complete = |(id, game)| to_wire::with_app_view(game, views.remove(&id));
        let items = items.into_iter().map(complete).collect();
        answer(to_wire::games(Paged { items, next }))
    }

    pub(super) async fn read_moves(
        &self,
        viewer: &Call<Viewer>,
        id: GameId,
        (size, token): Paging<'_>,
    ) -> Result<pb::ListMovesResponse> {
        let size = paging::size(size)? as usize;
        let after: u32 = paging::key(token)?.unwrap_or(0);
        let heavy = self.quotas.begin_heavy(viewer, 0).await?;
        let (stored, log) = self.games.log(viewer, &heavy, id).await?;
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
        page.await
    }

    pub(super) async fn read_position(
        &self,
        viewer: &Viewer,
        id: GameId,
        ply: u32,
    ) -> Result<pb::Position> {
        let game = self.games.read(viewer, id).await?.game;
        Ok(to_wire::position_in(&game, &from_wire::ply(&game, ply)?))
    }

    pub(super) async fn read_events(
        &self,
        viewer: &Viewer,
        id: GameId,
        after_seq: u32,
        (size, token): Paging<'_>,
    ) -> Result<pb::ListEventsResponse> {
        let size = paging::size(size)?;
        let after = paging::key(token)?.unwrap_or(after_seq);
        let (stored, events) = self.games.events(viewer, id, after, size).await?;
        self.note_seeker(viewer, &stored);
        let last = events
            .last()
            .map(|last| last.seq)
            .filter(|&last| last < stored.game.seq());
        let writer = to_wire::EventWriter::of(&stored.game);
        Ok(pb::ListEventsResponse {
            events: events.iter().map(|event| writer.event(event)).collect(),
            next_page_token: paging::token(last),
        })
    }

    pub(super) async fn stream_events(
        &self,
        request_id: RequestId,
        (proof, viewer): (Proof, Call<Viewer>),
        id: GameId,
        after_seq: u32,
    ) -> Result<Response<Replies<pb::Event>>> {
        let changes = self.watch.subscribe(id);
        let stored = self.games.read(&viewer, id).await?;
        let events = self.watch.events(&viewer, changes, &stored, after_seq)?;
        let game = &stored.game;
        let writer = to_wire::EventWriter::of(game);
        let events = holding(self.note_seeker(&viewer, &stored), events);
        let events = events.map_ok(move |event| writer.event(&event));
        let has_ended = game.stage() == Stage::Finished && after_seq == game.seq();
        Ok(resumed(
            self.send_stream(request_id, events, proof),
            has_ended,
        ))
    }

    /// A creator who reads a game that waits for a match is still there.
    fn note_seeker(&self, viewer: &Viewer, StoredGame { game, .. }: &StoredGame) -> Option<Stay> {
        let user = viewer.caller()?.user;
        (game.is_seeking() && game.involves(user)).then(|| self.matching.presence.note(user))
    }

    /// The game as a file; with `seq`, as it stood after that event.
    pub(super) async fn read_file(
        &self,
        viewer: &Call<Viewer>,
        id: GameId,
        format: i32,
        ply: Option<u32>,
        seq: Option<u32>,
    ) -> Result<File> {
        let format = from_wire::choice("format", format)?;
        let heavy = self.quotas.begin_heavy(viewer, 0).await?;
        if format == Format::Ndjson {
            if ply.or(seq).is_some() {
                return Err(Error::invalid(
                    "format",
                    "NDJSON holds a whole game, so it takes no `ply` or `seq`",
                ));
            }
            let line = self.archiver().json(viewer, None, &heavy, id).await?;
            return Ok(export::json_line(id, line));
        }
        let (mut stored, review) = self.reviews.read(viewer, id, "").await?;
        let last = stored.game.seq();
        let log = match seq {
            Some(seq) if !(1..=last).contains(&seq) => {
                return Err(Error::new(
                    Reason::NotFound,
                    format!("this game's events run from 1 to {last}"),
                ));
            }
            Some(seq) if seq < last => Some(self.games.events(viewer, id, 0, seq).await?.1),
            _ => None,
        };
        let file = heavy.run(move || {
            // An earlier state may have moves that were undone, which the review knows nothing of.
            let review = review.filter(|_| log.is_none());
            if let Some(log) = log {
                stored.game = Arc::new(Game::from_log(&log).map_err(Error::internal)?);
            }
            export::file(&stored, review.as_ref(), format, ply)
        });
        file.await
    }

    pub(super) async fn read_review(
        &self,
        viewer: &Viewer,
        id: GameId,
        engine: &str,
    ) -> Result<(StoredGame, StoredReview)> {
        let (stored, review) = self.reviews.read(viewer, id, engine).await?;
        let unasked = || {
            let whose = if engine.is_empty() {
                ""
            } else {
                " by this engine"
            };
            let detail = format!("this game has no review{whose}: POST to /review to start one");
            Error::new(Reason::NotFound, detail)
        };
        Ok((stored, review.ok_or_else(unasked)?))
    }
}
