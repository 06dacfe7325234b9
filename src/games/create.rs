//! A person's call to create a game: their seat, their quotas and their idempotency key.

use std::sync::Arc;

use tengen_rules::{BySeat, Seat};

use super::commit::Committed;
use super::open::{Lineup, Options};
use super::{Games, Request};
use crate::caller::Caller;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{GameId, OutsideEngines, Pairing, Player, UserId};
use crate::search::WantedEngine;
use crate::store::{Lookup, Receipt, Storage, StoredGame, Transaction};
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
        let opened = match self.open(&mut tx, new.options, lineup?, now).await {
            // The user who was not found may be the caller.
            Err(error) if error.reason == Reason::NotFound => {
                hold_active(&mut tx, caller).await?;
                return Err(error);
            }
            opened => opened?,
        };
        let ids = vec![opened.stored.id];
        if let Some(receipt) = claim_key(&mut tx, request, ids, opened.own_seq).await? {
            return repeated(tx, receipt).await;
        }
        let (quotas, payer) = (&self.quotas, caller.payer());
        quotas
            .check_storage(&mut tx, payer, Storage::default())
            .await?;
        quotas.check_unfinished(&mut tx, payer).await?;
        if let Opponent::User(other) = new.opponent {
            refuse_blocked(&mut tx, caller.user, other).await?;
            quotas.check_challenges(&mut tx, caller.user, other).await?;
        }
        tx.commit().await?;
        Ok(self.publish(opened, false))
    }

    async fn lineup(&self, caller: &Caller, new: &NewGame) -> Result<Lineup> {
        let mut outside_engines = OutsideEngines::default();
        let (pairing, other) = match new.opponent.clone() {
            Opponent::User(user) if user == caller.user => {
                let cause = "to play against yourself, use `solo`";
                return Err(Error::invalid("opponent.user", cause));
            }
            Opponent::User(user) => (Pairing::Challenge, Player::Challenged(user)),
            Opponent::Engine(wanted) => {
                let (engine, name) = self.search.opponent(wanted, &new.options.start).await?;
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
pub(super) async fn hold_active(tx: &mut Transaction, caller: &Caller) -> Result<()> {
    if tx.hold_active(caller.user).await?.is_none() {
        let detail = "this account has been disabled or deleted";
        return Err(Error::new(Reason::Unauthenticated, detail));
    }
    Ok(())
}

/// The answer holds for as long as `tx` holds both users.
pub(super) async fn refuse_blocked(tx: &mut Transaction, one: UserId, other: UserId) -> Result<()> {
    if tx.are_blocked(one, other).await? {
        let detail = "one of you has blocked the other, so you cannot play each other";
        return Err(Error::new(Reason::PermissionDenied, detail));
    }
    Ok(())
}

/// Keeps the request's key for these games, or gives the receipt of whoever has used it.
pub(super) async fn claim_key<Who>(
    tx: &mut Transaction,
    request: &Request<Who>,
    games: Vec<GameId>,
    last_seq: u32,
) -> Result<Option<Receipt>> {
    let receipt = Receipt {
        games,
        first_seq: 1,
        last_seq,
    };
    match &request.key {
        Some(key) if !tx.keep_receipt(key, &receipt).await? => {
            let (_, earlier) = tx.receipt(Some(key)).await?;
            let expired = || Error::unavailable("the `request_id` expired just now");
            earlier.map(Some).ok_or_else(expired)
        }
        _ => Ok(None),
    }
}

/// Drops `tx`, with any game that it has added.
pub(super) async fn repeated(mut tx: Transaction, receipt: Receipt) -> Result<Committed> {
    let id = receipt.games.first();
    let lookup = Lookup::of(*id.ok_or_else(|| Error::not_found("game"))?);
    Ok(Committed::Earlier(tx.game(lookup).await?.0, receipt))
}
