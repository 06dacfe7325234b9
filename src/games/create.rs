//! A person's call to create a game: their seat, their quotas and their idempotency key.

use std::sync::Arc;

use tengen_rules::{BySeat, Seat};

use super::commit::{Committed, Outcome};
use super::open::{Lineup, Options};
use super::{Games, Request};
use crate::caller::Caller;
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::{OutsideEngines, Pairing, Player, Timestamp, UserId};
use crate::search::WantedEngine;
use crate::store::{Lookup, Receipt, Storage, StoredGame, Transaction, User};
use crate::tasks::detached;

#[derive(Clone, Debug)]
pub enum Opponent {
    Engine(WantedEngine),
    User(UserId),
    Invite,
    Anyone,
    Solo,
}

pub struct NewGame {
    pub options: Options,
    pub opponent: Opponent,
    pub own_seat: Seat,
}

impl Games {
    /// Creates a game, and waits for the engine if it opens.
    pub async fn create(self: &Arc<Games>, request: Request, new: NewGame) -> Result<StoredGame> {
        let games = self.clone();
        detached(async move {
            let committed = games.insert(&request, new).await?;
            Ok(games.answer(&request, committed).await?.stored)
        })
        .await
    }

    async fn insert(&self, request: &Request, new: NewGame) -> Result<Committed> {
        let caller = &request.caller;
        // This may wait for an engine, so it holds no connection. Its refusal is not for a repeat.
        let lineup = self.lineup(caller, &new).await;
        let mut tx = self.store.begin().await?;
        let (now, earlier) = tx.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            return repeated(tx, receipt).await;
        }
        let opened = self
            .open_for(&mut tx, caller, new.options, lineup?, now)
            .await?;
        if let Some(receipt) = request.claim_key(&mut tx, &opened).await? {
            return repeated(tx, receipt).await;
        }
        self.admit_creation(&mut tx, caller, &opened.stored).await?;
        tx.commit().await?;
        Ok(self.publish(opened, false))
    }

    pub(super) async fn open_for(
        &self,
        tx: &mut Transaction,
        caller: &Caller,
        options: Options,
        lineup: Lineup,
        now: Timestamp,
    ) -> Result<Outcome> {
        let opened = self.open(tx, options, lineup, now).await;
        // The user who was not found may be the caller.
        if opened
            .as_ref()
            .is_err_and(|error| error.reason == Reason::NotFound)
        {
            hold_active(tx, caller).await?;
        }
        opened
    }

    /// Checks the quotas and the blocks for a game that the caller has added in `tx`.
    pub async fn admit_creation(
        &self,
        tx: &mut Transaction,
        caller: &Caller,
        stored: &StoredGame,
    ) -> Result<()> {
        let (quotas, payer) = (&self.quotas, caller.payer());
        quotas.check_storage(tx, payer, Storage::default()).await?;
        quotas.check_unfinished(tx, payer).await?;
        if let Some(other) = stored.game.opponent() {
            refuse_blocked(tx, caller.user, other).await?;
            quotas.check_challenges(tx, caller.user, other).await?;
        }
        Ok(())
    }

    pub(super) async fn lineup(&self, caller: &Caller, new: &NewGame) -> Result<Lineup> {
        let mut outside_engines = OutsideEngines::default();
        let (pairing, other) = match new.opponent.clone() {
            Opponent::User(user) if user == caller.user => {
                let cause = "to play against yourself, use `solo`";
                return Err(Error::invalid("opponent.user", cause));
            }
            Opponent::User(user) => (Pairing::Challenge, Player::Challenged(user)),
            Opponent::Engine(wanted) => {
                let (engine, name) = self
                    .engine_for(Some(caller.user), wanted, &new.options.start)
                    .await?;
                outside_engines[new.own_seat.other()] = name;
                (Pairing::Engine, Player::Engine(engine))
            }
            Opponent::Invite => (Pairing::Invite, Player::Open),
            Opponent::Anyone => (Pairing::Lobby, Player::Open),
            Opponent::Solo => (Pairing::Solo, Player::Person(caller.user)),
        };
        let mut players = BySeat([other.clone(), other]);
        players[new.own_seat] = Player::Person(caller.user);
        Ok(Lineup {
            realm: caller.realm,
            players,
            outside_engines,
            pairing,
            asker: caller.user,
        })
    }
}

/// A replica trusts a token for a moment after a ban or a deletion. A game made in that moment
/// would be missed when the user's games are cleared away.
pub async fn hold_active(tx: &mut Transaction, caller: &Caller) -> Result<User> {
    let detail = "this account has been disabled or deleted";
    let user = tx.hold_active(caller.user).await?;
    user.ok_or_else(|| Error::new(Reason::Unauthenticated, detail))
}

/// The answer holds for as long as `tx` holds both users.
pub(super) async fn refuse_blocked(tx: &mut Transaction, one: UserId, other: UserId) -> Result<()> {
    if tx.are_blocked(one, other).await? {
        let detail = "one of you has blocked the other, so you cannot play each other";
        return Err(Error::denied(Cause::Blocked, detail));
    }
    Ok(())
}

impl<Who> Request<Who> {
    /// Keeps the request's key for what it has done, or gives the receipt of whoever has used the key.
    pub async fn claim_key(&self, tx: &mut Transaction, done: &Outcome) -> Result<Option<Receipt>> {
        self.keep_receipt(tx, &done.receipt()).await
    }

    pub(super) async fn keep_receipt(
        &self,
        tx: &mut Transaction,
        receipt: &Receipt,
    ) -> Result<Option<Receipt>> {
        match &self.key {
            Some(key) if !tx.keep_receipt(key, receipt).await? => {
                let (_, earlier) = tx.receipt(Some(key)).await?;
                let expired = || Error::unavailable("the `request_id` expired just now");
                earlier.map(Some).ok_or_else(expired)
            }
            _ => Ok(None),
        }
    }
}

/// Drops `tx`, with any game that it has added.
pub async fn repeated(mut tx: Transaction, receipt: Receipt) -> Result<Committed> {
    let id = receipt.games.first();
    let lookup = Lookup::of(*id.ok_or_else(|| Error::not_found("game"))?);
    Ok(Committed::Earlier(tx.game(lookup).await?.0, receipt))
}
