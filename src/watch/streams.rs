//! Streams of a game's events, and of summaries of many games. An idle one holds no connection.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::{Stream, stream};

use super::hub::RECENT_EVENTS;
use super::{Changes, Watch};
use crate::caller::{Caller, Payer, Role, Viewer};
use crate::error::{Error, Result};
use crate::lifecycle::{Event, Fact, GameId, Stage};
use crate::quotas::Place;
use crate::store::{StoredGame, Summary};

const EVENTS_PER_READ: u32 = 100;

/// A follower with more games unread than this will not catch up.
const MOST_UNREAD: usize = 100_000;

/// Where one stream stands in a game's log.
struct Cursor {
    watch: Arc<Watch>,
    game: GameId,
    changes: Changes,
    unsent: VecDeque<Event>,
    /// Its last read was a full one.
    is_behind: bool,
    payer: Payer,
    _place: Place,
}

impl Cursor {
    async fn event_after(&mut self, seq: u32) -> Result<Event> {
        if self.unsent.is_empty() {
            let latest = self.changes.passes(seq).await;
            // The streams that keep up share one read. One that lags must not hold them up.
            let keeps_up = latest - seq <= RECENT_EVENTS as u32 && !self.is_behind;
            let turn = match keeps_up {
                true => Some(self.changes.turn_to_read().await),
                false => None,
            };
            if let Some(event) = self.changes.recent_event(seq + 1) {
                return Ok(event);
            }
            // Boxed, or every idle stream would carry room for a query.
            let events = Box::pin(self.read_after(seq)).await?;
            self.changes.share(&events);
            drop(turn);
            self.is_behind = events.len() == EVENTS_PER_READ as usize;
            self.unsent = events.into();
        }
        let event = self.unsent.pop_front();
        if self.unsent.is_empty() {
            self.unsent.shrink_to_fit();
        }
        event.ok_or_else(|| Error::not_found("game"))
    }

    async fn read_after(&self, seq: u32) -> Result<Vec<Event>> {
        let _turn = match self.is_behind {
            true => Some(self.watch.quotas.begin_catch_up(self.payer).await?),
            false => None,
        };
        let mut db = self.watch.store.db().await?;
        db.events(self.game, seq, EVENTS_PER_READ).await
    }
}

impl Watch {
    /// The events after `after` of a game that the viewer may see, for as long as any are to come.
    pub fn events(
        self: &Arc<Watch>,
        viewer: &Viewer,
        changes: Changes,
        StoredGame { id, game, .. }: &StoredGame,
        after: u32,
    ) -> Result<impl Stream<Item = Result<Event>> + use<>> {
        if after > game.seq() {
            let cause = format!("this game has only {} events", game.seq());
            return Err(Error::invalid("after_seq", cause));
        }
        let cursor = Cursor {
            watch: self.clone(),
            game: *id,
            changes,
            unsent: VecDeque::new(),
            is_behind: false,
            payer: viewer.payer(),
            _place: self.quotas.open_stream(viewer.payer())?,
        };
        self.hub.wake(*id, game.seq());

        // One who watches from the lobby sees the seat taken, and then no more of a private game.
        let is_in_lobby = game.stage() == Stage::Waiting && !game.terms().public;
        let onlooker = viewer.caller().filter(|caller| {
            is_in_lobby && !game.involves(caller.user) && caller.role != Role::Admin
        });
        let onlooker = onlooker.map(|caller| caller.user);
        let next = (game.stage() != Stage::Finished || after < game.seq()).then_some(Ok(after));
        let step = move |(mut cursor, next): (Box<Cursor>, Option<Result<u32>>)| async move {
            let Some(seq) = next.transpose()? else {
                return Ok(None);
            };
            let event = cursor.event_after(seq).await?;
            let next = match event.fact {
                Fact::Finished { .. } => None,
                Fact::Joined { user } if onlooker.is_some_and(|onlooker| onlooker != user) => {
                    Some(Err(Error::not_found("game")))
                }
                _ => Some(Ok(event.seq)),
            };
            Ok(Some((event, (cursor, next))))
        };
        Ok(stream::try_unfold((Box::new(cursor), next), step))
    }

    /// A summary of each of the caller's unfinished games, then of each change.
    pub async fn summaries(
        &self,
        caller: &Caller,
    ) -> Result<impl Stream<Item = Result<Summary>> + use<>> {
        let permit = self.quotas.open_stream(caller.payer())?;
        let before = self.store.db().await?.summaries(&[caller.user]).await?;
        let follower = self.hub.follow(caller.user, &before);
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
