//! The one way that a game changes: read, decide, and write if nobody else has.

use tengen_rules::{BySeat, Seat};

use super::Play;
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::game::{Change, Event, GameId, Rating};
use crate::store::{AuditAction, Db, LEASE, Receipt, RequestKey, Save, StoredGame};

/// Once the row is locked a write cannot lose, so only a few tries are ever needed.
const MOST_TRIES: usize = 8;

pub(super) enum Committed {
    /// With no events, if there was nothing to do.
    Now(StoredGame, Vec<Event>),
    /// The request's key was used before, to this effect.
    Earlier(StoredGame, Receipt),
}

/// On whose behalf a change is made.
#[derive(Clone, Copy, Default)]
pub(super) enum Occasion<'a> {
    #[default]
    Unasked,
    Request(&'a RequestKey),
    /// Owed work that answers this event.
    Reply(u32),
}

/// What must happen in the same transaction as a caller's change.
#[derive(Clone, Copy)]
pub(super) enum Rider {
    /// The checks on a caller who takes a seat.
    Seating,
    /// The audit event of an administrator's abort, unless the game is their own.
    AbortAudit,
}

impl Play {
    /// Commits what `decide` makes of the game, after whatever the passing of time has done to it.
    ///
    /// `decide` may run more than once, each time on a newer game.
    pub(super) async fn commit(
        &self,
        id: GameId,
        occasion: Occasion<'_>,
        decide: impl Fn(&StoredGame) -> Result<Option<Change>>,
    ) -> Result<Committed> {
        self.commit_with(id, occasion, None, decide).await
    }

    pub(super) async fn commit_with(
        &self,
        id: GameId,
        occasion: Occasion<'_>,
        rider: Option<(Rider, &Caller)>,
        decide: impl Fn(&StoredGame) -> Result<Option<Change>>,
    ) -> Result<Committed> {
        let mut locked = false;
        for _ in 0..MOST_TRIES {
            // Boxed, here and below, to keep the rare way's futures out of every move's task.
            let (lock, (mut stored, receipt)) = if locked {
                Box::pin(self.read_locked(id, occasion.key())).await?
            } else {
                (None, self.store.game(id, occasion.key()).await?)
            };

            let lapsed = stored.game.catch_up(stored.now, stored.outage);
            let is_catching_up = lapsed.is_some();
            let (change, occasion) = match (lapsed, receipt) {
                (Some(change), _) => (change, Occasion::Unasked),
                (None, Some(receipt)) => return Ok(Committed::Earlier(stored, receipt)),
                (None, None) => match decide(&stored)? {
                    Some(change) if !change.events.is_empty() => (change, occasion),
                    _ => return Ok(Committed::Now(stored, Vec::new())),
                },
            };
            let rider = rider.filter(|_| !is_catching_up);
            let events = advance(&mut stored, change, occasion.reply_to().is_some());

            let save = Save::new(&stored, &events, occasion.reply_to(), occasion.key())?;
            let is_written = match lock {
                Some(db) => Box::pin(self.write_locked(db, save, &stored, rider)).await?,
                // These need a transaction.
                None if changes_ratings(&stored) || rider.is_some() => false,
                None => self.store.save_game(save).await?,
            };
            if !is_written {
                locked = true;
                continue;
            }
            self.hub.announce(stored.summary());
            if !is_catching_up {
                return Ok(Committed::Now(stored, events));
            }
        }
        Err(Error::unavailable("the game is changing too fast"))
    }

    /// The game as it stands, with any flag that has fallen committed first.
    pub(super) async fn settled(&self, id: GameId) -> Result<StoredGame> {
        match self.commit(id, Occasion::Unasked, |_| Ok(None)).await? {
            Committed::Now(stored, _) | Committed::Earlier(stored, _) => Ok(stored),
        }
    }

    async fn read_locked(
        &self,
        id: GameId,
        key: Option<&RequestKey>,
    ) -> Result<(Option<Db>, (StoredGame, Option<Receipt>))> {
        let mut db = self.store.begin().await?;
        db.lock_game(id).await?;
        let read = db.game(id, key).await?;
        Ok((Some(db), read))
    }

    /// Commits `save`, and with it the rider and the ratings of a game that it ends.
    async fn write_locked(
        &self,
        mut db: Db,
        save: Save,
        stored: &StoredGame,
        rider: Option<(Rider, &Caller)>,
    ) -> Result<bool> {
        if !db.save_game(save).await? {
            return Ok(false);
        }
        match rider {
            Some((Rider::Seating, caller)) => self.admit_seating(&mut db, caller, stored).await?,
            Some((Rider::AbortAudit, admin)) if !stored.game.involves(admin.user) => {
                db.audit(Some(admin.user), AuditAction::AbortGame, Some(stored.id.0))
                    .await?;
            }
            _ => {}
        }
        if changes_ratings(stored) {
            rate(&mut db, stored).await?;
        }
        db.commit().await?;
        Ok(true)
    }
}

fn changes_ratings(stored: &StoredGame) -> bool {
    stored.game.terms().rated && stored.game.result().is_some_and(|result| result.counts())
}

impl<'a> Occasion<'a> {
    pub fn of(key: Option<&'a RequestKey>) -> Occasion<'a> {
        key.map(Occasion::Request).unwrap_or_default()
    }

    fn key(self) -> Option<&'a RequestKey> {
        match self {
            Occasion::Request(key) => Some(key),
            _ => None,
        }
    }

    fn reply_to(self) -> Option<u32> {
        match self {
            Occasion::Reply(cause) => Some(cause),
            _ => None,
        }
    }
}

/// Moves `stored` on by `change`. A search that is now owed is leased to this replica.
fn advance(stored: &mut StoredGame, change: Change, is_reply: bool) -> Vec<Event> {
    let goes_on = is_reply || change.game.owed() == stored.game.owed();
    let earlier_cause = stored.work_cause.filter(|_| goes_on);
    stored.game = change.game;
    lease_owed_search(stored, earlier_cause);
    change.events
}

pub(super) fn lease_owed_search(stored: &mut StoredGame, earlier_cause: Option<u32>) {
    let search = stored.game.owed().filter(|owed| owed.due().is_none());
    stored.work_cause = search.map(|_| earlier_cause.unwrap_or(stored.game.seq()));
    stored.lease = search.map(|_| stored.now + LEASE);
}

async fn rate(db: &mut Db, stored: &StoredGame) -> Result<()> {
    let game = &stored.game;
    let [Some(first), Some(second)] = game.players().0.each_ref().map(|player| player.user())
    else {
        return Ok(());
    };
    let (users, pool) = (BySeat([first, second]), game.rules().pool());
    let mut order = Seat::BOTH;
    order.sort_by_key(|&seat| users[seat]);

    let mut ratings = BySeat([Rating::NEW; 2]);
    for seat in order {
        ratings[seat] = db.lock_rating(users[seat], stored.realm, &pool).await?;
    }
    let ratings = Rating::after_game(ratings, game.result().and_then(|result| result.winner));
    for seat in order {
        db.set_rating(users[seat], &pool, ratings[seat]).await?;
    }
    Ok(())
}
