//! Streams of a game's events, and of summaries of many games. An idle one holds no connection.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::{Stream, stream};

use super::Play;
use crate::caller::{Caller, Payer, Role};
use crate::error::{Error, Result};
use crate::game::{Event, Fact, Game, GameId, Stage};
use crate::quotas::Quotas;
use crate::store::{Audience, Store, Summary};

const EVENTS_PER_READ: u32 = 100;

/// A follower with more games unread than this will not catch up.
const MOST_UNREAD: usize = 100_000;

/// The events that a stream has yet to read.
struct Backlog {
    store: Store,
    quotas: Arc<Quotas>,
    payer: Payer,
    game: GameId,
    is_behind: bool,
}

impl Backlog {
    async fn read_after(&mut self, seq: u32) -> Result<Vec<Event>> {
        let _turn = match self.is_behind {
            true => Some(self.quotas.begin_catch_up(self.payer).await?),
            false => None,
        };
        let mut db = self.store.db().await?;
        let events = db.events(self.game, seq, EVENTS_PER_READ).await?;
        self.is_behind = events.len() == EVENTS_PER_READ as usize;
        Ok(events)
    }
}

impl Play {
    /// The game, and its events after `after` for as long as there are any to come.
    pub async fn watch_game(
        &self,
        caller: &Caller,
        id: GameId,
        after: u32,
    ) -> Result<(Game, impl Stream<Item = Result<Event>> + use<>)> {
        let changes = self.hub.subscribe(id);
        let game = self.game(caller, id).await?.game;
        if after > game.seq() {
            return Err(Error::invalid(
                "after_seq",
                format!("this game has only {} events", game.seq()),
            ));
        }
        let permit = self.quotas.open_stream(caller.payer())?;
        self.hub.wake(id, game.seq());

        // One who watches from the lobby sees the seat taken, and then no more of a private game.
        let from_lobby =
            game.stage() == Stage::Waiting && !game.terms().public && !game.involves(caller.user);
        let (viewer, may_see_all) = (caller.user, !from_lobby || caller.role == Role::Admin);
        let next = (game.stage() != Stage::Finished || after < game.seq()).then_some(Ok(after));
        let backlog = Backlog {
            store: self.store.clone(),
            quotas: self.quotas.clone(),
            payer: caller.payer(),
            game: id,
            is_behind: false,
        };
        let state = (backlog, changes, VecDeque::new(), next, permit);
        let events = stream::try_unfold(
            state,
            move |(mut backlog, mut changes, mut unsent, next, permit)| async move {
                let Some(seq) = next.transpose()? else {
                    return Ok(None);
                };
                if unsent.is_empty() {
                    changes.passes(seq).await;
                    // Boxed, or every idle stream would carry room for a query: some 40 kB.
                    unsent = Box::pin(backlog.read_after(seq)).await?.into();
                }
                let event: Event = unsent.pop_front().ok_or_else(|| Error::not_found("game"))?;
                if unsent.is_empty() {
                    unsent.shrink_to_fit();
                }
                let next = match event.fact {
                    Fact::Finished { .. } => None,
                    Fact::Joined { user } if !may_see_all && user != viewer => {
                        Some(Err(Error::not_found("game")))
                    }
                    _ => Some(Ok(event.seq)),
                };
                Ok(Some((event, (backlog, changes, unsent, next, permit))))
            },
        );
        Ok((game, events))
    }

    /// A summary of each unfinished game of `audience`, then of each change.
    pub async fn watch_games(
        &self,
        audience: Audience,
        payer: Payer,
    ) -> Result<impl Stream<Item = Result<Summary>> + use<>> {
        let permit = self.quotas.open_stream(payer)?;
        let before = self.store.db().await?.summaries(&[audience]).await?;
        let follower = self.hub.follow(audience, &before);
        Ok(stream::try_unfold(
            (follower, permit),
            |(follower, permit)| async move {
                match follower.next().await {
                    (_, MOST_UNREAD..) => {
                        Err(Error::unavailable("this stream is being read too slowly"))
                    }
                    (summary, _) => Ok(Some((summary, (follower, permit)))),
                }
            },
        ))
    }
}
