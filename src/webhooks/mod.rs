//! An app's webhooks: managing them, and sending them the events of its feed.

mod address;
mod job;
mod lookups;
mod sender;
mod signature;

use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use self::address::AddressGuard;
use self::job::DeliverWebhook;
use self::sender::Sender;
pub use self::signature::reveal;
use crate::caller::Payer;
use crate::error::{Error, Reason, Result};
use crate::feed::Feed;
use crate::jobs::Worker;
use crate::lifecycle::{RealmId, Timestamp};
use crate::store::{
    AppEvent, Cursor, Delivery, DeliveryState, EVENT_TYPES, JobKind, Page, Paged, RequestKey,
    Store, Webhook,
};
use crate::tasks::Tasks;
use crate::watch::Watch;

const MOST_WEBHOOKS: u32 = 32;

/// How often a replica looks for events that nothing told it of, such as a dead replica's last.
const POLL: Duration = Duration::from_secs(1);

/// Changes gather for this long between two looks.
const GATHERING: Duration = Duration::from_millis(100);

/// Writes an event as a request's body.
pub type Encoder = Box<dyn Fn(AppEvent) -> Result<Vec<u8>> + Send + Sync>;

pub struct Webhooks {
    store: Store,
    feed: Feed,
    guard: AddressGuard,
    worker: Arc<Worker<DeliverWebhook>>,
}

impl Webhooks {
    /// `networks` are the private ones that webhooks may reach.
    pub fn start(
        store: &Store,
        feed: &Feed,
        watch: &Arc<Watch>,
        tasks: &Tasks,
        networks: &[IpNet],
        encode: Encoder,
    ) -> Webhooks {
        let guard = AddressGuard::new(networks);
        let job = DeliverWebhook {
            store: store.clone(),
            sender: Sender::new(guard.clone()),
            encode,
        };
        let worker = Worker::start(job, store, tasks);
        let dispatch = dispatch(store.clone(), watch.clone(), worker.clone());
        let stop = tasks.clone();
        tasks.spawn(async move { stop.until_stopped(dispatch).await });
        Webhooks {
            store: store.clone(),
            feed: feed.clone(),
            guard,
            worker,
        }
    }

    pub async fn create(
        &self,
        realm: RealmId,
        app_key_hash: &[u8],
        key: Option<&RequestKey>,
        url: &str,
        types: Vec<String>,
    ) -> Result<Webhook> {
        let new = Webhook {
            id: Uuid::new_v4(),
            realm,
            types: known_types(types)?,
            url: self.guard.vet(url).await?.into(),
            secret: signature::new_secret(),
            old_secret: None,
            disabled: false,
            create_time: Timestamp(0),
        };
        let after = self.feed.end(realm).await?;
        let mut tx = self.store.begin().await?;
        // Asked again under a lock, so that no webhook slips past a revocation.
        if tx.app_with_key(app_key_hash).await?.is_none() {
            return Err(Error::new(
                Reason::Unauthenticated,
                "this key has been revoked",
            ));
        }
        let id = match key {
            Some(key) => tx.claim_key_for(key, new.id).await?,
            None => new.id,
        };
        tx.lock_quotas(Payer::app(realm).own).await?;
        if id == new.id && tx.insert_webhook(&new, after).await? > MOST_WEBHOOKS {
            return Err(Error::too_large("webhooks", MOST_WEBHOOKS));
        }
        tx.commit().await?;
        self.get(realm, id).await
    }

    pub async fn list(&self, realm: RealmId, page: Page) -> Result<Paged<Webhook>> {
        self.store.db().await?.webhooks(realm, page).await
    }

    pub async fn delete(&self, realm: RealmId, id: Uuid) -> Result<()> {
        match self
            .store
            .db()
            .await?
            .delete_webhooks(realm, Some(id))
            .await?
        {
            0 => Err(Error::not_found("webhook")),
            _ => Ok(()),
        }
    }

    pub async fn rotate_secret(
        &self,
        realm: RealmId,
        id: Uuid,
        grace: Duration,
    ) -> Result<Webhook> {
        let webhook = self.get(realm, id).await?;
        let secret = signature::new_secret();
        self.store
            .db()
            .await?
            .set_webhook_secret(id, &secret, grace)
            .await?;
        Ok(Webhook { secret, ..webhook })
    }

    pub async fn deliveries(
        &self,
        realm: RealmId,
        id: Uuid,
        state: Option<DeliveryState>,
        page: Page,
    ) -> Result<Paged<Delivery>> {
        let webhook = self.get(realm, id).await?;
        self.store
            .db()
            .await?
            .deliveries(&webhook, state, page)
            .await
    }

    /// Sends any event that the feed still has, whether or not the webhook was owed it.
    pub async fn resend(&self, realm: RealmId, id: Uuid, event: Cursor) -> Result<Delivery> {
        let webhook = self.get(realm, id).await?;
        let mut tx = self.store.begin().await?;
        tx.set_webhook_disabled(id, false).await?;
        tx.renew_delivery(id, event.number).await?;
        let page = Page {
            before: event.number.saturating_add(1),
            size: 1,
        };
        let delivery = tx.deliveries(&webhook, None, page).await?.items.pop();
        let delivery = delivery.filter(|delivery| delivery.event == event);
        let delivery = delivery.ok_or_else(|| Error::not_found("event"))?;
        tx.enqueue(JobKind::DeliverWebhook, id, None).await?;
        tx.commit().await?;
        self.worker.wake();
        Ok(delivery)
    }

    async fn get(&self, realm: RealmId, id: Uuid) -> Result<Webhook> {
        let webhook = self.store.db().await?.webhook(id).await?;
        let webhook = webhook.filter(|webhook| webhook.realm == realm);
        webhook.ok_or_else(|| Error::not_found("webhook"))
    }
}

/// Gives a job to each webhook that has events to catch up with. A move adds none itself, so that
/// an app's moves do not queue for one row.
async fn dispatch(store: Store, watch: Arc<Watch>, worker: Arc<Worker<DeliverWebhook>>) {
    // Until there is a webhook, an app's moves need cause no query.
    while !matches!(
        async { store.db().await?.has_webhooks().await }.await,
        Ok(true)
    ) {
        sleep(POLL).await;
    }
    loop {
        let _ = timeout(POLL, watch.app_change()).await;
        // A failure is logged where it arises, and the next round tries again.
        if let Ok(mut db) = store.db().await
            && let Ok(true) = db.enqueue_webhooks().await
        {
            worker.wake();
        }
        sleep(GATHERING).await;
    }
}

fn known_types(mut types: Vec<String>) -> Result<Vec<String>> {
    if let Some(index) = types
        .iter()
        .position(|kind| !EVENT_TYPES.contains(&kind.as_str()))
    {
        let cause = format!("entry {index} is none of {}", EVENT_TYPES.join(", "));
        return Err(Error::invalid("types", cause));
    }
    let mut seen = std::collections::HashSet::new();
    types.retain(|kind| seen.insert(kind.clone()));
    Ok(types)
}
