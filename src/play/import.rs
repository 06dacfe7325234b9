//! Storing records as finished games.

use uuid::Uuid;

use super::create::{claim_key, unsaved};
use super::{Play, Request};
use crate::caller::Caller;
use crate::error::Result;
use crate::game::{Game, GameId, Pairing, Recorded};
use crate::quotas::Heavy;
use crate::store::{NewRow, Receipt, Storage, StoredGame};

impl Play {
    /// Stores all of the records or none, and gives what `show` makes of each game.
    ///
    /// One game is in memory at a time, and dropping the future stops the work after that one.
    pub async fn import<T: Send + 'static>(
        &self,
        request: &Request,
        heavy: &Heavy,
        records: Vec<Recorded>,
        show: impl Fn(&StoredGame) -> T + Copy + Send + 'static,
    ) -> Result<Vec<T>> {
        let (caller, payer) = (&request.caller, request.caller.payer());
        let mut db = self.store.db().await?;
        let (now, earlier) = db.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            drop(db);
            return self.imported_before(receipt, heavy, show).await;
        }
        let events = records.iter().map(|record| record.moves.len()).sum();
        let coming = Storage::of(records.len(), events);
        self.quotas.check_storage(&mut db, payer, coming).await?;
        drop(db);

        let mut db = self.store.begin().await?;
        let (mut summaries, mut shown) = (Vec::new(), Vec::new());
        for record in records {
            let (caller, terms) = (Caller::clone(caller), self.terms(caller, Pairing::Imported));
            let replay = heavy.run(move || {
                let change = Game::import(terms, record, now)?;
                let (stored, events) = unsaved(GameId(Uuid::now_v7()), &caller, change, now);
                let row = NewRow::new(&stored, &events)?;
                Ok((row, stored.summary(), show(&stored)))
            });
            let (row, summary, game) = replay.await?;
            db.insert_game(row).await?;
            summaries.push(summary);
            shown.push(game);
        }

        // The key and the quota come last, as other calls wait for whoever holds them.
        let ids = summaries.iter().map(|summary| summary.game).collect();
        if let Some(receipt) = claim_key(&mut db, request, ids, 0).await? {
            drop(db);
            return self.imported_before(receipt, heavy, show).await;
        }
        self.admit_creation(&mut db, caller).await?;
        db.commit().await?;
        summaries
            .into_iter()
            .for_each(|each| self.hub.announce(each));
        Ok(shown)
    }

    async fn imported_before<T: Send + 'static>(
        &self,
        receipt: Receipt,
        heavy: &Heavy,
        show: impl Fn(&StoredGame) -> T + Copy + Send + 'static,
    ) -> Result<Vec<T>> {
        let mut shown = Vec::new();
        for id in receipt.games {
            let stored = self.settled(id).await?;
            shown.push(heavy.run(move || Ok(show(&stored))).await?);
        }
        Ok(shown)
    }
}
