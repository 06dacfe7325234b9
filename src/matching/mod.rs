//! Finding an opponent by terms and rating.
//!
//! A seek is a game that waits, and a row of `seeks`. Every match of a realm is made under one lock
//! in the database, and ends all seeks of both people, so that nobody is matched twice.

mod presence;
mod upkeep;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tengen_rules::{BySeat, Seat};

pub use self::presence::{Presence, Stay};
use crate::error::{Error, Result};
use crate::games::{Committed, Games, Lineup, Options, Outcome, Request, hold_active, repeated};
use crate::lifecycle::{Actor, Command, Pairing, Player, Rating, Timestamp, UndoRule, UserId};
use crate::quotas::Quotas;
use crate::store::{Seek, Store, StoredGame, Transaction, User};
use crate::tasks::{Tasks, detached};

const USUAL_RANGE: u32 = 200;

/// A game that suits may be aborted, or its creator may block, just before it is taken.
const MOST_TRIES: usize = 3;

pub struct Matching {
    store: Store,
    games: Arc<Games>,
    quotas: Arc<Quotas>,
    pub presence: Presence,
    /// How long a seek outlasts the last sign of its seeker.
    lifetime: Duration,
}

impl Matching {
    pub fn start(
        store: &Store,
        games: &Arc<Games>,
        quotas: &Arc<Quotas>,
        tasks: &Tasks,
        lifetime: Duration,
    ) -> Arc<Matching> {
        let matching = Arc::new(Matching {
            store: store.clone(),
            games: games.clone(),
            quotas: quotas.clone(),
            presence: Presence::default(),
            lifetime,
        });
        let (keeper, stop) = (matching.clone(), tasks.clone());
        tasks.spawn(async move { stop.until_stopped(keeper.keep_up()).await });
        matching
    }

    /// Seats the caller in a game that suits, or gives the caller's own that waits on these terms.
    pub async fn seek(
        self: &Arc<Self>,
        request: Request,
        options: Options,
        range: Option<u32>,
    ) -> Result<StoredGame> {
        let (matching, range) = (self.clone(), range.unwrap_or(USUAL_RANGE));
        let turn = self.quotas.seek_turn(request.caller.realm).await?;
        detached(async move {
            let committed = matching.match_or_wait(&request, options, range).await;
            drop(turn);
            Ok(matching.games.answer(&request, committed?).await?.stored)
        })
        .await
    }

    async fn match_or_wait(
        &self,
        request: &Request,
        options: Options,
        range: u32,
    ) -> Result<Committed> {
        let caller = &request.caller;
        let mut tx = self.store.begin().await?;
        let (now, earlier) = tx.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            return repeated(tx, receipt).await;
        }
        let user = hold_active(&mut tx, caller).await?;
        options.admit(&user)?;
        let (pool, ratings) = (options.start.rules.pool(), tx.ratings_of(&[user.id]).await?);
        let rating = ratings.iter().find(|(_, rating)| rating.pool == pool);
        let seek = Seek {
            realm: user.realm,
            user: user.id,
            terms: terms_hash(&options)?,
            rating: rating.map_or(Rating::NEW, |(_, found)| found.rating).rating,
            range: range.into(),
        };

        tx.lock_seeks(seek.realm).await?;
        let mut others = Vec::new();
        let outcome = match self.take_seat(&mut tx, &seek, &mut others).await? {
            Some(matched) => matched,
            None => self.wait(&mut tx, &seek, user, options, now).await?,
        };
        if let Some(receipt) = request.claim_key(&mut tx, &outcome).await? {
            return repeated(tx, receipt).await;
        }
        if !outcome.stored.game.is_seeking() {
            self.quotas
                .check_unfinished(&mut tx, caller.payer())
                .await?;
        } else if outcome.events.first().is_some_and(|event| event.seq == 1) {
            self.games
                .admit_creation(&mut tx, caller, &outcome.stored)
                .await?;
        }
        tx.commit().await?;
        others
            .into_iter()
            .for_each(|other| self.games.launch(other));
        Ok(self.games.release(outcome))
    }

    /// Seats the seeker in the game that has waited longest of those that suit. The other games that
    /// this changes are added to `others`.
    async fn take_seat(
        &self,
        tx: &mut Transaction,
        seek: &Seek,
        others: &mut Vec<Outcome>,
    ) -> Result<Option<Outcome>> {
        for _ in 0..MOST_TRIES {
            let Some(id) = tx.find_match(seek).await? else {
                break;
            };
            let mut held = self.games.hold(tx, id).await?;
            let host = held.stored.game.terms().creator;
            // Both users are held by now, so no block can slip past this.
            if !held.stored.game.is_seeking() || tx.are_blocked(host, seek.user).await? {
                others.push(held);
                continue;
            }
            self.games.seat(tx, &mut held, seek.user).await?;
            for other in tx.take_seeks([host, seek.user]).await? {
                if other != id {
                    let other = self.games.hold(tx, other).await?;
                    others.push(self.give_way(tx, other, &held.stored).await?);
                }
            }
            return Ok(Some(held));
        }
        Ok(None)
    }

    /// Calls off a seek whose creator has been matched in another game, and points it there.
    async fn give_way(
        &self,
        tx: &mut Transaction,
        mut held: Outcome,
        matched: &StoredGame,
    ) -> Result<Outcome> {
        let StoredGame { id, game, now, .. } = held.stored.clone();
        if game.is_seeking() {
            let change = game.decide(Actor::Service, Command::Abort, now, 0)?;
            self.games.amend(tx, &mut held, change).await?;
            tx.set_next_game(id, matched.id).await?;
            tx.hide_game(id, game.terms().creator).await?;
        }
        Ok(held)
    }

    /// The seeker's game on these terms, which is opened unless there is one.
    async fn wait(
        &self,
        tx: &mut Transaction,
        seek: &Seek,
        user: User,
        mut options: Options,
        now: Timestamp,
    ) -> Result<Outcome> {
        let own = tx.seeks_of(user.id).await?;
        let same = match own.iter().find(|(_, terms)| *terms == seek.terms) {
            Some(&(id, _)) => Some(self.games.hold(tx, id).await?),
            None => None,
        };
        let waiting = match same.filter(|held| held.stored.game.is_seeking()) {
            Some(held) => held,
            None => {
                self.quotas.check_seeks(own.len())?;
                let mut players = BySeat([Player::Open, Player::Open]);
                players[seat_due(user.id, tx.last_seat(user.id).await?)] = Player::Person(user.id);
                let lineup = Lineup {
                    realm: user.realm,
                    players,
                    outside_engines: Default::default(),
                    // To 0.1.0 it is then a challenge that nobody can accept.
                    pairing: Pairing::Challenge,
                    asker: user.id,
                };
                options.arrangement.is_matched = true;
                let names = HashMap::from([(user.id, user.display_name)]);
                self.games
                    .open_held(tx, options, lineup, &names, now)
                    .await?
            }
        };
        tx.put_seek(waiting.stored.id, seek, self.lifetime).await?;
        Ok(waiting)
    }
}

/// Whoever waits can see their seat, so it is not drawn anew: they could abort until they liked it.
/// A user's id is random, and serves as the first lot.
fn seat_due(user: UserId, last: Option<Seat>) -> Seat {
    last.map_or(Seat::BOTH[user.0.as_u128() as usize % 2], Seat::other)
}

fn terms_hash(options: &Options) -> Result<Vec<u8>> {
    let has_undo = !options.rated && options.start.rules.tiles().is_none();
    let undo = if has_undo {
        options.undo
    } else {
        UndoRule::Off
    };
    let terms = (
        &options.start,
        options.time_control,
        undo,
        options.rated,
        options.public,
    );
    let terms = serde_json::to_vec(&terms).map_err(Error::internal)?;
    Ok(Sha256::digest(terms).to_vec())
}
