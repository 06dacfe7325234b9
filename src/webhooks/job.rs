//! The job that sends one webhook what it is owed. Each webhook has its own, so none waits for another.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use metrics::counter;
use uuid::Uuid;

use super::Encoder;
use super::sender::Sender;
use crate::error::Result;
use crate::jobs::{Job, JobError, Next};
use crate::store::{AppEvent, Attempt, JobKind, OwedDelivery, Store, Webhook};

/// The seconds between one try and the next. Together they make a day.
const RETRIES: [u64; 11] = [
    5, 10, 30, 120, 600, 1800, 3600, 7200, 14_400, 25_200, 36_000,
];

const DELIVERIES_PER_TURN: usize = 64;

/// A turn begins no request after this, so that a deletion or a new secret soon takes effect.
const TURN: Duration = Duration::from_secs(1);

/// The requests that one receiver has at a time. Each is about another game.
const REQUESTS_AT_ONCE: usize = 8;

const GONE: u16 = 410;

pub struct DeliverWebhook {
    pub store: Store,
    pub sender: Sender,
    pub encode: Encoder,
}

impl Job for DeliverWebhook {
    const KIND: JobKind = JobKind::DeliverWebhook;
    const AT_ONCE: usize = 512;

    type Progress = ();

    async fn run(&self, id: Uuid, (): ()) -> Result<Next<()>, JobError> {
        let again = Next::Again(Duration::ZERO, ());
        let mut db = self.store.db().await?;
        let webhook = match db.webhook(id).await? {
            Some(webhook) if !webhook.disabled => webhook,
            None if db.delete_deliveries(id).await? => return Ok(again),
            _ => return Ok(Next::Done),
        };
        db.number_events(webhook.realm).await?;
        db.add_deliveries(&webhook).await?;
        let owed = db.owed_deliveries(id, DELIVERIES_PER_TURN).await?;
        let due = owed.iter().filter(|owed| owed.wait.is_zero());
        let mut due: HashMap<_, _> = due.map(|&owed| (owed.event, owed)).collect();
        if due.is_empty() {
            // Any events that are left over get this job enqueued again.
            return Ok(owed
                .first()
                .map_or(Next::Done, |next| Next::Again(next.wait, ())));
        }

        // Read again, so that no delivery is signed with a secret that was replaced before it fell due.
        let Some(webhook) = db.webhook(id).await? else {
            return Ok(again);
        };
        let numbers: Vec<_> = due.keys().copied().collect();
        let mut by_game: Vec<Vec<(AppEvent, OwedDelivery)>> = Vec::new();
        for event in db.app_events_numbered(webhook.realm, &numbers).await? {
            let Some(owed) = due.remove(&event.id.number) else {
                continue;
            };
            match by_game
                .iter_mut()
                .find(|events| events[0].0.subject.id() == event.subject.id())
            {
                Some(events) => events.push((event, owed)),
                None => by_game.push(vec![(event, owed)]),
            }
        }
        for owed in due.into_values() {
            let expired = Attempt {
                status: None,
                error: Some("the event has expired".to_owned()),
            };
            db.record_attempt(owed, &expired, None).await?;
        }
        drop(db);

        let end = Instant::now() + TURN;
        let games = stream::iter(by_game).map(|events| self.send_in_order(&webhook, events, end));
        let outcomes: Vec<_> = games.buffer_unordered(REQUESTS_AT_ONCE).collect().await;
        if !outcomes
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .contains(&true)
        {
            // A dead receiver costs at most one turn a second, however much it is owed.
            tokio::time::sleep_until(end.into()).await;
        }
        Ok(again)
    }
}

impl DeliverWebhook {
    /// Tries each of one game's events, until `end`. True if any was delivered.
    async fn send_in_order(
        &self,
        webhook: &Webhook,
        events: Vec<(AppEvent, OwedDelivery)>,
        end: Instant,
    ) -> Result<bool> {
        let mut has_delivered = false;
        for (event, owed) in events.into_iter().take_while(|_| Instant::now() < end) {
            let id = event.id;
            let attempt = self
                .sender
                .send(webhook, &id.to_string(), (self.encode)(event)?)
                .await?;
            let (is_delivered, is_gone) = (attempt.error.is_none(), attempt.status == Some(GONE));
            let outcome = if is_delivered { "delivered" } else { "failed" };
            counter!("tengen_webhook_attempts_total", "outcome" => outcome).increment(1);
            has_delivered |= is_delivered;

            let retry = RETRIES
                .get(owed.attempts as usize)
                .filter(|_| !is_delivered);
            // The spread keeps a receiver that comes back from getting all its events at once.
            let retry = retry.map(|&seconds| {
                Duration::from_secs(seconds).mul_f64(rand::random_range(0.95..1.05))
            });
            let mut db = self.store.db().await?;
            db.record_attempt(owed, &attempt, retry).await?;
            if is_gone {
                db.set_webhook_disabled(webhook.id, true).await?;
                break;
            }
        }
        Ok(has_delivered)
    }
}
