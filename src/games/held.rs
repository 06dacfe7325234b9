//! Changing a game that still waits, in a transaction that does more than that.

use std::sync::Arc;

use super::change::decide;
use super::commit::{Committed, Outcome};
use super::{Games, ratings};
use crate::error::{Error, Result};
use crate::lifecycle::{Change, Command, GameId, Stage, UserId};
use crate::store::{Cause, Lookup, Transaction};

impl Games {
    /// Locks a game until `tx` ends. If it waits, the passing of time is applied to it.
    pub async fn hold(&self, tx: &mut Transaction, id: GameId) -> Result<Outcome> {
        tx.lock_game(id).await?;
        let (stored, _) = tx.game(Lookup::of(id)).await?;
        let lapsed = stored
            .game
            .catch_up(stored.now, stored.outage, rand::random());
        let lapsed = lapsed.filter(|_| stored.game.stage() == Stage::Waiting);
        let mut held = Outcome::unchanged(stored);
        if let Some(change) = lapsed {
            self.amend(tx, &mut held, change).await?;
        }
        Ok(held)
    }

    /// Writes a change to a held game that waits.
    pub async fn amend(
        &self,
        tx: &mut Transaction,
        held: &mut Outcome,
        change: Change,
    ) -> Result<()> {
        let (before, known) = (held.stored.game.clone(), held.events.len());
        held.advance(change, false);
        held.own_seq = held.stored.game.seq();
        let save = self.store.encode_change(
            &before,
            &held.stored,
            &held.events[known..],
            Cause::default(),
        )?;
        let unsaved = || Error::internal(format!("game {} changed under a lock", held.stored.id));
        held.stored.names = tx.save_game(save).await?.ok_or_else(unsaved)?;
        held.stored.needs_snapshot = false;
        Ok(())
    }

    /// Gives a held game's empty seat to `user`, whom its caller has admitted.
    pub async fn seat(&self, tx: &mut Transaction, held: &mut Outcome, user: UserId) -> Result<()> {
        let change = decide(user, &held.stored, Command::Join)?;
        self.amend(tx, held, change).await?;
        ratings::note_seated(tx, &mut held.stored).await
    }

    /// Makes known what a transaction has committed.
    pub fn release(&self, outcome: Outcome) -> Committed {
        match outcome.events.is_empty() {
            true => Committed::Now(outcome),
            false => self.publish(outcome, false),
        }
    }

    /// The same for a game that no call waits for. An engine that opens it begins to search.
    pub fn launch(self: &Arc<Games>, outcome: Outcome) {
        let searches = outcome.causes_search();
        let stored = self.release(outcome).into_game();
        if searches {
            self.tasks.spawn(self.clone().do_owed_work(stored));
        }
    }
}
