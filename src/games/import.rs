//! Storing records as finished games.

use super::commit::Outcome;
use super::create::hold_active;
use super::open::unsaved;
use super::{Games, Request};
use crate::error::Result;
use crate::lifecycle::{Game, Pairing, Recorded};
use crate::quotas::Heavy;
use crate::store::{Names, Receipt, Storage, StoredGame};

impl Games {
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
        let mut tx = self.store.begin().await?;
        let (now, earlier) = tx.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            drop(tx);
            return self.imported_before(receipt, heavy, show).await;
        }
        // A first look at the quota, which lets go of its lock, so that a hopeless import ends here.
        let events = records.iter().map(|record| record.moves.len()).sum();
        let coming = Storage::of(records.len(), events);
        self.quotas.check_storage(&mut tx, payer, coming).await?;
        tx.commit().await?;

        let mut tx = self.store.begin().await?;
        let (mut summaries, mut shown) = (Vec::new(), Vec::new());
        for record in records {
            let terms = self.plain_terms(caller.user, Pairing::Imported);
            let (store, realm) = (self.store.clone(), caller.realm);
            let replay = heavy.run(move || {
                let change = Game::import(terms, record, now)?;
                let Outcome { stored, events, .. } = unsaved(realm, Names::default(), change);
                let row = store.encode_new_game(&stored, &events)?;
                Ok((row, stored.summary(), show(&stored)))
            });
            let (row, summary, game) = replay.await?;
            tx.insert_game(row).await?;
            summaries.push(summary);
            shown.push(game);
        }

        // The key and the quota come last, as other calls wait for whoever holds them.
        let own = Receipt {
            games: summaries.iter().map(|summary| summary.game).collect(),
            first_seq: 1,
            last_seq: 0,
        };
        if let Some(receipt) = request.keep_receipt(&mut tx, &own).await? {
            drop(tx);
            return self.imported_before(receipt, heavy, show).await;
        }
        hold_active(&mut tx, caller).await?;
        self.quotas
            .check_storage(&mut tx, payer, Storage::default())
            .await?;
        tx.commit().await?;
        for summary in summaries {
            self.watch.announce(summary, &[]);
        }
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
            let stored = self.current(id).await?;
            shown.push(heavy.run(move || Ok(show(&stored))).await?);
        }
        Ok(shown)
    }
}
