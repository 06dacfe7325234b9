//! Streams of a tournament's changes. One poll serves all that a replica has.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, stream};
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::caller::Payer;
use crate::error::{Error, Result};
use crate::lifecycle::{Stage, TournamentId};
use crate::quotas::Quotas;
use crate::store::{Store, Tournament};
use crate::tasks::Tasks;

const POLL: Duration = Duration::from_millis(500);

pub struct Following {
    store: Store,
    quotas: Arc<Quotas>,
    latest: Mutex<HashMap<TournamentId, watch::Sender<Tournament>>>,
}

impl Following {
    pub(super) fn start(store: &Store, quotas: &Arc<Quotas>, tasks: &Tasks) -> Arc<Following> {
        let following = Arc::new(Following {
            store: store.clone(),
            quotas: quotas.clone(),
            latest: Mutex::default(),
        });
        let (poller, stop) = (following.clone(), tasks.clone());
        tasks.spawn(async move {
            while stop.until_stopped(tokio::time::sleep(POLL)).await.is_some() {
                // A failure is logged where it arises, and the next round tries again.
                let _ = stop.until_stopped(poller.poll()).await;
            }
        });
        following
    }

    /// The tournament whenever it has passed the `seq` last given, at first `after`, until it has finished.
    pub fn changes(
        &self,
        payer: Payer,
        current: Tournament,
        after: u32,
    ) -> Result<impl Stream<Item = Result<Tournament>> + use<>> {
        if after > current.seq {
            return Err(Error::invalid(
                "after_seq",
                format!("this tournament's `seq` is only {}", current.seq),
            ));
        }
        let place = self.quotas.open_stream(payer)?;
        let next = (current.stage != Stage::Finished || after < current.seq).then_some(after);
        let mut latest = self.latest.lock();
        let sender = latest
            .entry(current.id)
            .or_insert_with(|| watch::Sender::new(current.clone()));
        offer(sender, current);
        Ok(stream::try_unfold(
            (sender.subscribe(), next, place),
            async |(mut receiver, next, place)| {
                let Some(seq) = next else { return Ok(None) };
                let newer = receiver
                    .wait_for(|latest: &Tournament| latest.seq > seq)
                    .await;
                let newer = newer.map_err(|_| Error::not_found("tournament"))?.clone();
                let next = (newer.stage != Stage::Finished).then_some(newer.seq);
                Ok(Some((newer, (receiver, next, place))))
            },
        ))
    }

    async fn poll(&self) -> Result<()> {
        let known: Vec<(TournamentId, u32)> = {
            let mut latest = self.latest.lock();
            latest.retain(|_, sender| !sender.is_closed());
            latest
                .iter()
                .map(|(&id, sender)| (id, sender.borrow().seq))
                .collect()
        };
        if known.is_empty() {
            return Ok(());
        }
        let ids: Vec<_> = known.iter().map(|&(id, _)| id).collect();
        let mut db = self.store.db().await?;
        let seqs: HashMap<_, _> = db.tournament_seqs(&ids).await?.into_iter().collect();
        for (id, seq) in known {
            match seqs.get(&id) {
                None => drop(self.latest.lock().remove(&id)),
                Some(&stored) if stored > seq => {
                    let changed = db.tournament(id).await?;
                    self.latest
                        .lock()
                        .get(&id)
                        .inspect(|sender| offer(sender, changed));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

fn offer(sender: &watch::Sender<Tournament>, read: Tournament) {
    sender.send_if_modified(|known| {
        let is_newer = read.seq > known.seq;
        if is_newer {
            *known = read;
        }
        is_newer
    });
}
