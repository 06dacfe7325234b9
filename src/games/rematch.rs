//! Playing again: a new game on the terms of a finished one, with the seats changed round.

use std::sync::Arc;

use tengen_rules::Seat;

use super::commit::{Committed, Outcome};
use super::create::repeated;
use super::{Games, NewGame, Opponent, Options, Request, Update};
use crate::error::{Cause, Error, Result};
use crate::lifecycle::{Arrangement, GameId, Pairing, Player, Refusal, Stage, UserId};
use crate::search::WantedEngine;
use crate::store::{Labels, Lookup, StoredGame, Transaction};
use crate::tasks::detached;

impl Games {
    /// Gives the game's rematch: a new one, or the one that either player has asked for. Waits for the
    /// engine if it opens.
    pub async fn rematch(
        self: &Arc<Games>,
        request: Request,
        id: GameId,
        labels: Labels,
    ) -> Result<Update> {
        let games = self.clone();
        detached(async move {
            let committed = games.commit_rematch(&request, id, labels).await?;
            games.answer(&request, committed).await
        })
        .await
    }

    async fn commit_rematch(
        &self,
        request: &Request,
        id: GameId,
        labels: Labels,
    ) -> Result<Committed> {
        let caller = &request.caller;
        let (_, earlier) = self.store.db().await?.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            return repeated(self.store.begin().await?, receipt).await;
        }
        let finished = self.read(&caller.viewer(), id).await?;
        let new = changed_round(&finished, caller.user, labels)?;
        if let Some(next) = finished.next {
            // Any flag in it falls now, since a held game in play is left as it is.
            self.current(next).await?;
        }
        let lineup = self.lineup(caller, &new).await;

        let mut tx = self.store.begin().await?;
        // Two requests that cross take turns here.
        tx.lock_game(id).await?;
        let (StoredGame { next, now, .. }, _) = tx.game(Lookup::of(id)).await?;
        let standing = self.hold_standing(&mut tx, next).await?;
        let is_new = standing.is_none();
        let mut rematch = match standing {
            Some(held) => held,
            None => {
                self.open_for(&mut tx, caller, new.options, lineup?, now)
                    .await?
            }
        };
        let game = &rematch.stored.game;
        let accepts = game.players().0.contains(&Player::Challenged(caller.user));
        if accepts {
            self.seat(&mut tx, &mut rematch, caller.user).await?;
        }
        if let Some(receipt) = request.claim_key(&mut tx, &rematch).await? {
            return repeated(tx, receipt).await;
        }
        if accepts {
            self.admit_join(&mut tx, caller, &rematch.stored).await?;
        } else if is_new {
            tx.set_next_game(id, rematch.stored.id).await?;
            self.admit_creation(&mut tx, caller, &rematch.stored)
                .await?;
        }
        tx.commit().await?;
        Ok(self.release(rematch))
    }

    /// The rematch that has been asked for, unless it was called off.
    async fn hold_standing(
        &self,
        tx: &mut Transaction,
        next: Option<GameId>,
    ) -> Result<Option<Outcome>> {
        let Some(next) = next else { return Ok(None) };
        let held = self.hold(tx, next).await?;
        let stands = held
            .stored
            .game
            .result()
            .is_none_or(|result| result.counts());
        Ok(stands.then_some(held))
    }
}

/// The game that `user` would create to play `stored` again.
fn changed_round(stored: &StoredGame, user: UserId, labels: Labels) -> Result<NewGame> {
    let refused = |cause, detail| Err(Error::not_allowed(cause, detail));
    let (game, terms) = (&stored.game, stored.game.terms());
    if game.is_imported() {
        return refused(
            Cause::WrongGameKind,
            "an imported game has no players to meet again",
        );
    }
    let is_own = |&seat: &Seat| game.players()[seat].user() == Some(user);
    let seat = Seat::BOTH
        .into_iter()
        .find(is_own)
        .ok_or(Refusal::NotAPlayer)?;
    if game.stage() != Stage::Finished {
        return refused(Cause::WrongState, "only a finished game can have a rematch");
    }
    let is_adaptive = terms.arrangement.is_adaptive;
    let opponent = match game.players()[seat.other()] {
        _ if terms.pairing == Pairing::Solo => Opponent::Solo,
        Player::Person(other) | Player::Challenged(other) => Opponent::User(other),
        Player::Engine(engine) => {
            let name = terms.outside_engines[seat.other()].as_deref();
            Opponent::Engine(WantedEngine::as_before(engine, name, is_adaptive))
        }
        Player::Open | Player::Named(_) => {
            return refused(
                Cause::WrongGameKind,
                "nobody joined this game: create another",
            );
        }
    };
    Ok(NewGame {
        options: Options {
            start: game.history().start().clone(),
            time_control: terms.time_control,
            undo: terms.undo,
            rated: terms.rated,
            public: terms.public,
            labels,
            arrangement: Arrangement {
                rematch_of: Some(stored.id),
                is_adaptive,
                ..Arrangement::default()
            },
        },
        opponent,
        own_seat: seat.other(),
    })
}
