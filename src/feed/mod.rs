//! An app's feed: what has happened to the games of its realm, read from a cursor.

mod stream;
mod tidy;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

use self::tidy::TidyFeeds;
use crate::caller::Payer;
use crate::error::{Error, Reason, Result};
use crate::jobs::Worker;
use crate::lifecycle::RealmId;
use crate::quotas::{Call, Quotas};
use crate::store::{AppEvent, Cursor, Store};
use crate::tasks::Tasks;
use crate::watch::Watch;

/// After a wake-up, changes gather for this long, so that a busy app's readers read in batches.
const GATHERING: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Feed {
    store: Store,
    watch: Arc<Watch>,
    quotas: Arc<Quotas>,
}

/// Some events, and the cursor that goes on from them.
pub struct Batch {
    pub events: Vec<AppEvent>,
    pub next: Cursor,
}

impl Feed {
    pub fn start(store: &Store, watch: &Arc<Watch>, quotas: &Arc<Quotas>, tasks: &Tasks) -> Feed {
        Worker::start(TidyFeeds(store.clone()), store, tasks);
        Feed {
            store: store.clone(),
            watch: watch.clone(),
            quotas: quotas.clone(),
        }
    }

    /// Up to `most` events after `after`, or from the oldest that is kept. If there is none, it waits
    /// for one for `wait`, or until `stop` resolves.
    pub async fn events(
        &self,
        app: &Call<RealmId>,
        after: Option<Cursor>,
        most: u32,
        (wait, stop): (Duration, impl Future<Output = ()>),
    ) -> Result<Batch> {
        let (realm, deadline) = (**app, Instant::now() + wait);
        let mut changes = self.watch.subscribe_to_feed(realm);
        let mut batch = self.read(realm, after, most).await?;
        if !batch.events.is_empty() || wait.is_zero() {
            return Ok(batch);
        }
        let _place = self.quotas.open_stream(Payer::app(realm))?;
        app.yield_turn();
        let mut stop = std::pin::pin!(timeout_at(deadline, stop));
        while batch.events.is_empty() {
            tokio::select! {
                _ = &mut stop => break,
                _ = changes.changed() => sleep(GATHERING).await,
            }
            batch = self.read(realm, Some(batch.next), most).await?;
        }
        Ok(batch)
    }

    async fn read(&self, realm: RealmId, after: Option<Cursor>, most: u32) -> Result<Batch> {
        let mut db = self.store.db().await?;
        let (last, _) = db.number_events(realm).await?;
        let events = match after {
            None => db.app_events(realm, 0, most).await?,
            Some(after) if after == last => Vec::new(),
            Some(after) if after.number >= last.number => return Err(foreign_cursor()),
            Some(after) => {
                // The cursor's own event comes too, if it is still kept, to show that it is this feed's.
                let mut events = db.app_events(realm, after.number, most + 1).await?;
                match events.first().map(|first| first.id) {
                    Some(first) if first == after => drop(events.remove(0)),
                    Some(first) if first.number == after.number => return Err(foreign_cursor()),
                    Some(first) if first.number == after.number + 1 => {
                        events.truncate(most as usize)
                    }
                    _ => {
                        return Err(expired(
                            "events after this cursor are over 7 days old, and gone",
                        ));
                    }
                }
                events
            }
        };
        let next = events.last().map_or(last, |event| event.id);
        Ok(Batch { events, next })
    }
}

fn foreign_cursor() -> Error {
    expired(
        "this cursor is another app's, or is newer than the backup that the database was restored from",
    )
}

fn expired(cause: &str) -> Error {
    let detail =
        format!("{cause}: start again without it, and read `/v1/app/games` for what was missed");
    Error::new(Reason::CursorExpired, detail).in_field("after")
}
