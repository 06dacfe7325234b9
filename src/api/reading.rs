//! Reading one game, which is the same for a user, for its app and by a shared link.

use std::sync::Arc;

use futures_util::TryStreamExt;
use tonic::Response;
use tonic::metadata::MetadataValue;

use super::call::Proof;
use super::export::{self, File};
use super::pb::export_game_request::Format;
use super::presentation::Presentation;
use super::stream::Replies;
use super::{Answer, Api, from_wire, paging, pb, to_wire};
use crate::caller::Viewer;
use crate::error::{Error, Reason, Result};
use crate::games::Games;
use crate::lifecycle::{Event, Game, GameId, Stage};
use crate::quotas::Call;
use crate::store::{StoredGame, StoredReview};
use crate::wire::{RequestId, STREAM_ENDED};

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
        presentation.tagged(&stored, show_for(&self.games, viewer, &stored).await?)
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
        let events = events.map_ok(move |event| writer.event(&event));
        let mut response = Response::new(self.send_stream(request_id, events, proof));
        if game.stage() == Stage::Finished && after_seq == game.seq() {
            response
                .metadata_mut()
                .insert(STREAM_ENDED, MetadataValue::from_static("true"));
        }
        Ok(response)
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
