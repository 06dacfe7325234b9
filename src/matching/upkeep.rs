//! What time does to seeks: their ranges widen until two suit each other, and their seekers go away.
//!
//! Every replica does this. It needs no job, since any of them finds the work that another left.

use std::time::Duration;

use super::Matching;
use crate::error::Result;
use crate::lifecycle::{GameId, RealmId};

const PAUSE: Duration = Duration::from_secs(1);
const BATCH: u32 = 200;

impl Matching {
    pub(super) async fn keep_up(&self) {
        loop {
            tokio::time::sleep(PAUSE.min(self.lifetime / 4)).await;
            // A failure is logged where it arises, and the next round tries again.
            let _ = self.look_over_seeks().await;
        }
    }

    async fn look_over_seeks(&self) -> Result<()> {
        let present = self.presence.take();
        let mut db = self.store.db().await?;
        let mut seekers = db.seekers().await?;
        if seekers.is_empty() {
            return Ok(());
        }
        seekers.retain(|user| present.contains(user));
        db.renew_seeks(&seekers, self.lifetime).await?;
        let unsettled = db.unsettled_seeks(BATCH).await?;
        drop(db);
        for (realm, game) in unsettled {
            let _ = self.settle(realm, game).await;
        }
        Ok(())
    }

    /// Matches a seek if it is live and one suits it, and ends it if it is not live.
    async fn settle(&self, realm: RealmId, id: GameId) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.lock_seeks(realm).await?;
        let mut own = self.games.hold(&mut tx, id).await?;
        let (game, now) = (own.stored.game.clone(), own.stored.now);
        let is_active = tx.hold_active(game.terms().creator).await?.is_some();
        let mut others = Vec::new();
        match tx.live_seek(id).await?.filter(|_| is_active) {
            Some(seek) => {
                let matched = self.take_seat(&mut tx, &seek, &mut others).await?;
                others.extend(matched);
            }
            None if tx.delete_seek(id).await? && game.is_seeking() => {
                self.games
                    .amend(&mut tx, &mut own, game.expire(now))
                    .await?;
            }
            None => {}
        }
        tx.commit().await?;
        [own]
            .into_iter()
            .chain(others)
            .for_each(|changed| self.games.launch(changed));
        Ok(())
    }
}
