//! The one way that a game changes: decide on what it is believed to be, and write if it still is.
//!
//! The first try takes the game from the cache, and so needs one round trip. The next reads it, and
//! the later ones lock it. Only a write is tried from the cache: a refusal, a repeated request and
//! a fallen flag all rest on a read.

use std::sync::Arc;
use std::time::Duration;

use super::cache::Entry;
use super::{Games, ratings};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::lifecycle::{Change, Event, GameId};
use crate::store::{
    AuditAction, Base, Cause, LEASE, Lookup, Names, Receipt, RequestKey, Save, StoredGame,
    Transaction,
};

/// Once the row is locked a write cannot lose, so only a few tries are ever needed.
const MOST_TRIES: usize = 8;

pub enum Committed {
    /// With no events, if there was nothing to do.
    Now(Outcome),
    /// The request's key was used before, to this effect.
    Earlier(StoredGame, Receipt),
}

/// A game, and the events that a change has added to it.
pub struct Outcome {
    pub stored: StoredGame,
    pub events: Vec<Event>,
    /// The last event of the change itself. Any later ones are the engine's quick reply.
    pub own_seq: u32,
}

/// Who asks for a change, and how. The default is the service itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin<'a> {
    pub caller: Option<&'a Caller>,
    pub key: Option<&'a RequestKey>,
    pub extra: Option<ExtraStep>,
    /// For owed work, the event that it answers.
    pub reply_to: Option<u32>,
    /// How long the caller would wait for a reply, which is then committed with the change if quick.
    pub wait: Duration,
}

/// What must happen in the same transaction as a caller's change.
#[derive(Clone, Copy)]
pub(super) enum ExtraStep {
    /// The checks on a caller who takes a seat.
    AdmitJoin,
    /// The audit event of an administrator's abort, unless the game is their own.
    AuditAbort,
}

impl Games {
    /// Commits what `decide` makes of the game, after whatever the passing of time has done to it.
    ///
    /// `decide` may run more than once, and its first game may be out of date.
    pub(super) async fn commit(
        &self,
        id: GameId,
        origin: Origin<'_>,
        decide: impl Fn(&StoredGame) -> Result<Option<Change>>,
    ) -> Result<Committed> {
        let mut cached = self.cache.get(id).map(Box::new);
        if let Some(entry) = cached.as_mut()
            && !entry.is_contended
            && origin.extra.is_none()
            && let Some(now) = self.store.now_if_served_since(entry.stored.now)
        {
            entry.stored.now = now;
            let stored = &entry.stored;
            if let Some(change) = guess(stored, &decide) {
                if let Some(outcome) = self.write(None, stored.clone(), change, origin).await? {
                    return Ok(self.publish(outcome, false));
                }
                // Boxed, here and below, to keep the rare way's futures out of every move's task.
                return Box::pin(self.commit_after_read(id, cached, true, origin, decide)).await;
            }
        }
        Box::pin(self.commit_after_read(id, cached, false, origin, decide)).await
    }

    async fn commit_after_read(
        &self,
        id: GameId,
        cached: Option<Box<Entry>>,
        mut is_contended: bool,
        origin: Origin<'_>,
        decide: impl Fn(&StoredGame) -> Result<Option<Change>>,
    ) -> Result<Committed> {
        let was_contended = cached.as_ref().is_some_and(|entry| entry.is_contended);
        let mut known = cached.map(|entry| entry.stored);
        // A game is locked only for a change that `decide` has accepted, so no stranger can hold it.
        let mut locks = false;
        for _ in 0..MOST_TRIES {
            let (tx, stored, receipt) = self.fetch(id, known.as_ref(), origin, locks).await?;
            is_contended |= known.is_some_and(|known| known.game.seq() != stored.game.seq());
            self.cache.keep(&stored, is_contended || was_contended);
            known = Some(stored.clone());

            let lapsed = stored
                .game
                .catch_up(stored.now, stored.outage, rand::random());
            let is_catching_up = lapsed.is_some();
            let (change, origin) = match (lapsed, receipt) {
                (Some(change), _) => (change, Origin::default()),
                (None, Some(receipt)) => return Ok(Committed::Earlier(stored, receipt)),
                (None, None) => match decide(&stored)? {
                    Some(change) if !change.events.is_empty() => (change, origin),
                    _ => return Ok(Committed::Now(Outcome::unchanged(stored))),
                },
            };
            match self.write(tx, stored, change.into(), origin).await? {
                Some(outcome) if is_catching_up => {
                    known = Some(outcome.stored.clone());
                    self.publish(outcome, is_contended);
                }
                Some(outcome) => return Ok(self.publish(outcome, is_contended)),
                None => locks = true,
            }
        }
        Err(Error::unavailable("the game is changing too fast"))
    }

    /// Reads a game, of which `known` is an earlier state. With `locks`, a transaction holds it.
    async fn fetch(
        &self,
        id: GameId,
        known: Option<&StoredGame>,
        origin: Origin<'_>,
        locks: bool,
    ) -> Result<(Option<Transaction>, StoredGame, Option<Receipt>)> {
        let lookup = Lookup {
            id,
            session: origin.caller.and_then(|caller| caller.session),
            key: origin.key.cloned(),
            base: known.map_or(Base::Snapshot, |known| Base::Remembered(known.game.clone())),
        };
        let read_locked = async |lookup| {
            let mut tx = self.store.begin().await?;
            tx.lock_game(id).await?;
            let read = tx.game(lookup).await?;
            Ok::<_, Error>((Some(tx), read))
        };
        let (tx, (mut stored, receipt)) = match locks {
            true => Box::pin(read_locked(lookup)).await?,
            false => (None, self.store.game(lookup).await?),
        };
        stored.needs_snapshot |= known.is_some_and(|known| known.needs_snapshot);
        Ok((tx, stored, receipt))
    }

    /// Commits `change` if the game is still `stored`. `None` if it is not, or if the change needs
    /// a transaction and there is none.
    async fn write(
        &self,
        tx: Option<Transaction>,
        stored: StoredGame,
        change: Box<Change>,
        origin: Origin<'_>,
    ) -> Result<Option<Outcome>> {
        if tx.is_none() && (origin.extra.is_some() || ratings::are_changed_by(&change.game)) {
            return Ok(None);
        }
        let before = stored.game.clone();
        let mut outcome = Outcome::unchanged(stored);
        outcome.advance(*change, origin.reply_to.is_some());
        outcome.own_seq = outcome.stored.game.seq();
        if before.awaited_start().is_some() {
            // No call waits for this opening move, so its lease lapses at once and a sweep takes it.
            outcome.stored.lease = outcome.stored.lease.and(Some(outcome.stored.now));
        }
        if tx.is_none() && !origin.wait.is_zero() && outcome.causes_search() {
            Box::pin(self.add_quick_replies(&before, &mut outcome, origin.wait)).await;
        }
        let cause = Cause {
            session: origin.caller.and_then(|caller| caller.session),
            key: origin.key,
            reply_to: origin.reply_to.or(Some(outcome.own_seq)),
        };
        let Outcome { stored, events, .. } = &mut outcome;
        let save = self.store.encode_change(&before, stored, events, cause)?;
        let names = match tx {
            Some(tx) => Box::pin(self.write_locked(tx, save, stored, origin)).await?,
            None => self.store.save_game(save).await?,
        };
        Ok(names.map(|names| {
            outcome.stored.names = names;
            outcome.stored.needs_snapshot = false;
            outcome
        }))
    }

    /// Commits `save`, and with it the extra step and the ratings of a game that it ends.
    async fn write_locked(
        &self,
        mut tx: Transaction,
        save: Save,
        stored: &mut StoredGame,
        origin: Origin<'_>,
    ) -> Result<Option<Names>> {
        if ratings::are_changed_by(&stored.game) {
            ratings::update(&mut tx, stored).await?;
        }
        let Some(names) = tx.save_game(save).await? else {
            return Ok(None);
        };
        match origin.extra.zip(origin.caller) {
            Some((ExtraStep::AdmitJoin, caller)) => {
                self.admit_join(&mut tx, caller, stored).await?;
                ratings::note_seated(&mut tx, stored).await?;
            }
            Some((ExtraStep::AuditAbort, admin)) if !stored.game.involves(admin.user) => {
                tx.audit(Some(admin.user), AuditAction::AbortGame, Some(stored.id.0))
                    .await?;
            }
            _ => {}
        }
        tx.commit().await?;
        Ok(Some(names))
    }

    /// Makes a committed change known to the cache and to watchers.
    pub(super) fn publish(&self, outcome: Outcome, is_contended: bool) -> Committed {
        self.cache.keep(&outcome.stored, is_contended);
        self.watch
            .announce(outcome.stored.summary(), &outcome.events);
        Committed::Now(outcome)
    }
}

/// The change that `decide` makes of a cached game, unless the matter needs a read. It is boxed to
/// keep every move's future small.
fn guess(
    stored: &StoredGame,
    decide: impl Fn(&StoredGame) -> Result<Option<Change>>,
) -> Option<Box<Change>> {
    if !stored.game.is_up_to_date(stored.now, stored.outage) {
        return None;
    }
    let change = decide(stored).ok()??;
    (!change.events.is_empty()).then(|| Box::new(change))
}

impl Committed {
    pub fn into_game(self) -> StoredGame {
        match self {
            Committed::Now(Outcome { stored, .. }) | Committed::Earlier(stored, _) => stored,
        }
    }
}

impl Outcome {
    pub fn unchanged(stored: StoredGame) -> Outcome {
        Outcome {
            own_seq: stored.game.seq(),
            stored,
            events: Vec::new(),
        }
    }

    /// Whether the game is owed a search in answer to this change.
    pub fn causes_search(&self) -> bool {
        !self.events.is_empty() && self.stored.work_cause == Some(self.own_seq)
    }

    /// Moves the game on by `change`. A search that is now owed is leased to this replica.
    pub fn advance(&mut self, change: Change, is_reply: bool) {
        let stored = &mut self.stored;
        let goes_on = is_reply || change.game.owed() == stored.game.owed();
        let earlier_cause = stored.work_cause.filter(|_| goes_on);
        stored.game = Arc::new(change.game);
        stored.outage = Duration::ZERO;
        lease_owed_search(stored, earlier_cause);
        self.events.extend(change.events);
    }
}

pub(super) fn lease_owed_search(stored: &mut StoredGame, earlier_cause: Option<u32>) {
    let search = stored.game.owed().filter(|owed| owed.due().is_none());
    stored.work_cause = search.map(|_| earlier_cause.unwrap_or(stored.game.seq()));
    stored.lease = search.map(|_| stored.now + LEASE);
}
