//! What an app does with the games of its realm: pairing two players, calling a game off, and
//! counting results.

use std::collections::HashMap;
use std::sync::Arc;

use tengen_rules::BySeat;

use super::commit::{Committed, Origin};
use super::create::repeated;
use super::open::{Lineup, Options};
use super::{Games, Request};
use crate::error::{Error, Result};
use crate::lifecycle::{
    Actor, Command, GameId, Millis, OutsideEngines, Pairing, Player, RealmId, Timestamp, UserId,
};
use crate::quotas::Heavy;
use crate::store::{AppView, LabelFilter, Standing, Storage, StoredGame};
use crate::tasks::detached;

const FURTHEST_START_DAYS: u32 = 45;

/// How far ahead a game or a tournament may start.
pub const FURTHEST_START: Millis = Millis(86_400_000 * FURTHEST_START_DAYS);

pub fn check_start_time(start_time: Option<Timestamp>, now: Timestamp) -> Result<()> {
    if start_time > Some(now + FURTHEST_START) {
        return Err(Error::too_large("start_time_days", FURTHEST_START_DAYS).in_field("start_time"));
    }
    Ok(())
}

impl Games {
    /// Creates a game for two players, and waits for the engine if it opens. A repeated request does
    /// not await `players`, which may create or rename people.
    pub async fn pair(
        self: &Arc<Games>,
        request: Request<RealmId>,
        options: Options,
        players: impl Future<Output = Result<(BySeat<Player>, OutsideEngines)>>,
    ) -> Result<StoredGame> {
        let (_, earlier) = self.store.db().await?.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            let committed = repeated(self.store.begin().await?, receipt).await?;
            return Ok(self.answer(&request, committed).await?.stored);
        }
        let (games, players) = (self.clone(), players.await?);
        detached(async move {
            let committed = games.insert_paired(&request, options, players).await?;
            Ok(games.answer(&request, committed).await?.stored)
        })
        .await
    }

    async fn insert_paired(
        &self,
        request: &Request<RealmId>,
        mut options: Options,
        (players, outside_engines): (BySeat<Player>, OutsideEngines),
    ) -> Result<Committed> {
        let mut people: Vec<UserId> = players.0.iter().filter_map(Player::user).collect();
        let (asker, pairing) = match people[..] {
            [person] => (person, Pairing::Engine),
            [first, second] if first != second => (first, Pairing::Challenge),
            [] => return Err(Error::invalid("players", "at least one must be a person")),
            _ => return Err(Error::invalid("players", "give two different people")),
        };
        let mut tx = self.store.begin().await?;
        let (now, _) = tx.receipt(None).await?;
        let start_time = &mut options.arrangement.start_time;
        start_time.take_if(|time| *time <= now);
        check_start_time(*start_time, now)?;

        let labels = std::mem::take(&mut options.labels);
        let lineup = Lineup {
            realm: *request.caller,
            players,
            outside_engines,
            pairing,
            asker,
        };
        let opened = self.open(&mut tx, options, lineup, now).await?;
        tx.set_app_labels(&[opened.stored.id], &labels).await?;
        if let Some(receipt) = request.claim_key(&mut tx, &opened).await? {
            return repeated(tx, receipt).await;
        }
        // Every transaction locks two people's quotas in this order.
        people.sort();
        for user in people {
            let payer = tx.payer(user).await?;
            let check = async {
                if pairing == Pairing::Engine {
                    self.quotas
                        .check_storage(&mut tx, payer, Storage::default())
                        .await?;
                }
                self.quotas.check_unfinished(&mut tx, payer).await
            };
            check.await.map_err(|error| error.with("user_id", user))?;
        }
        tx.commit().await?;
        Ok(self.publish(opened, false))
    }

    /// Calls off any unfinished game of the app's realm, but a tournament's.
    pub async fn abort_for_app(
        self: &Arc<Games>,
        request: Request<RealmId>,
        id: GameId,
    ) -> Result<StoredGame> {
        let (games, realm) = (self.clone(), *request.caller);
        let abort = move |stored: &StoredGame| {
            if stored.realm != realm {
                return Err(Error::not_found("game"));
            }
            stored.game.may_be_called_off()?;
            Ok(Some(stored.game.decide(
                Actor::Service,
                Command::Abort,
                stored.now,
                0,
            )?))
        };
        detached(async move {
            let origin = Origin {
                key: request.key.as_ref(),
                ..Origin::default()
            };
            Ok(games.commit(id, origin, abort).await?.into_game())
        })
        .await
    }

    /// What only their app sees of these games.
    pub async fn app_views(&self, games: &[GameId]) -> Result<HashMap<GameId, AppView>> {
        self.store.db().await?.app_views(games).await
    }

    /// Up to `most` lines of the table of the games with these labels, after the first `skipped`.
    pub async fn standings(
        &self,
        realm: RealmId,
        heavy: &Heavy,
        labels: LabelFilter,
        (skipped, most): (u32, u32),
    ) -> Result<Vec<Standing>> {
        let store = self.store.clone();
        let table = async move {
            store
                .db()
                .await?
                .standings(realm, &labels, skipped, most)
                .await
        };
        heavy.read(table).await
    }
}
