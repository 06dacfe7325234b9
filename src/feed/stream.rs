//! The feed as a stream of summaries, which begins with the unfinished games unless it is resumed.

use std::collections::{HashMap, VecDeque};

use futures_util::{Stream, stream};
use tokio::sync::watch;
use tokio::time::sleep;

use super::{Feed, GATHERING};
use crate::caller::Payer;
use crate::error::{Reason, Result};
use crate::lifecycle::{GameId, RealmId};
use crate::quotas::Place;
use crate::store::{AppSummary, Cursor, Subject};

const PER_READ: u32 = 200;

/// A summary, and the cursor that resumes the stream after it, if one does.
type Item = (AppSummary, Option<Cursor>);

struct Reader {
    feed: Feed,
    realm: RealmId,
    changes: watch::Receiver<()>,
    cursor: Cursor,
    /// The games that were unfinished at the start, and have yet to be read.
    unfinished: Vec<GameId>,
    /// The `seq` with which each of those was sent, until the feed has caught up with them.
    sent: HashMap<GameId, u32>,
    unsent: VecDeque<Item>,
    is_behind: bool,
    _place: Place,
}

impl Feed {
    pub async fn summaries(
        &self,
        realm: RealmId,
        after: Option<Cursor>,
    ) -> Result<impl Stream<Item = Result<Item>> + use<>> {
        let mut reader = Reader {
            feed: self.clone(),
            realm,
            _place: self.quotas.open_stream(Payer::app(realm))?,
            changes: self.watch.subscribe_to_feed(realm),
            cursor: match after {
                Some(after) => after,
                None => self.end(realm).await?,
            },
            unfinished: match after {
                Some(_) => Vec::new(),
                None => self.store.db().await?.unfinished_in(realm).await?,
            },
            sent: HashMap::new(),
            unsent: VecDeque::new(),
            is_behind: true,
        };
        // Now, so that a bad cursor fails the call and not the stream.
        reader.read().await?;
        Ok(stream::try_unfold(reader, async |mut reader| {
            Ok(Some((reader.next().await?, reader)))
        }))
    }

    /// The cursor after every event that has been committed.
    pub async fn end(&self, realm: RealmId) -> Result<Cursor> {
        loop {
            if let (last, false) = self.store.db().await?.number_events(realm).await? {
                return Ok(last);
            }
        }
    }
}

impl Reader {
    async fn next(&mut self) -> Result<Item> {
        loop {
            if let Some(item) = self.unsent.pop_front() {
                return Ok(item);
            }
            if !self.is_behind {
                let _ = self.changes.changed().await;
                sleep(GATHERING).await;
            }
            match self.read().await {
                // The stream outlasts an outage, as every poll wakes it to try again.
                Err(error) if error.reason == Reason::Unavailable => self.is_behind = false,
                read => read?,
            }
        }
    }

    async fn read(&mut self) -> Result<()> {
        match self.unfinished.is_empty() {
            false => self.read_unfinished().await,
            true => self.read_events().await,
        }
    }

    async fn read_unfinished(&mut self) -> Result<()> {
        let count = self.unfinished.len().min(PER_READ as usize);
        let mut db = self.feed.store.db().await?;
        let games = db.app_summaries(&self.unfinished[..count]).await?;
        self.unfinished.drain(..count);
        self.is_behind = true;
        self.sent
            .extend(games.iter().map(|game| (game.id, game.seq)));
        self.unsent
            .extend(games.into_iter().map(|game| (game, None)));
        // Only the last has a cursor: a reader who resumed before it would miss the rest.
        if self.unfinished.is_empty()
            && let Some((_, cursor)) = self.unsent.back_mut()
        {
            *cursor = Some(self.cursor);
        }
        Ok(())
    }

    async fn read_events(&mut self) -> Result<()> {
        let batch = self
            .feed
            .read(self.realm, Some(self.cursor), PER_READ)
            .await?;
        self.cursor = batch.next;
        self.is_behind = batch.events.len() == PER_READ as usize;
        for event in batch.events {
            if let Subject::Game(game) = event.subject
                && self.sent.get(&game.id) < Some(&game.seq)
                && event.kind.starts_with("game.")
            {
                self.unsent.push_back((game, Some(event.id)));
            }
        }
        if !self.is_behind {
            self.sent = HashMap::new();
        }
        Ok(())
    }
}
