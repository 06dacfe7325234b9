//! A player's call for a hint, which some games count.

use std::sync::Arc;
use std::time::Duration;

use super::change::decide;
use super::commit::{Committed, Origin};
use super::read::check_visible;
use super::{Games, Request};
use crate::error::{Error, Result};
use crate::lifecycle::{Command, Game, GameId, Refusal};
use crate::outside::Use;
use crate::search::{Chosen, Hint};
use crate::store::StoredGame;

impl Games {
    /// `engine` is a name, or empty for the default.
    pub async fn hint(
        &self,
        request: Request,
        id: GameId,
        engine: &str,
        think: Duration,
    ) -> Result<(Hint, Chosen)> {
        let caller = &request.caller;
        let choose =
            |game: &Game| (self.search).choose(engine, Use::Analysis, game.history().start());
        let take = |stored: &StoredGame| {
            check_visible(caller, stored)?;
            choose(&stored.game)?;
            decide(caller.user, stored, Command::TakeHint).map(Some)
        };
        let origin = Origin {
            wait: Duration::ZERO,
            ..request.origin()
        };
        let game = match self.commit(id, origin, take).await? {
            Committed::Now(outcome) => outcome.stored.game,
            // A repeat gets the hint that was paid for, not a free one for the board as it is now.
            Committed::Earlier(_, receipt) => {
                let mut db = self.store.db().await?;
                let log = db.events(id, 0, receipt.last_seq).await?;
                Arc::new(Game::from_log(&log).map_err(Error::internal)?)
            }
        };
        let seat = game.seat_of(caller.user).ok_or(Refusal::NotAPlayer)?;
        let engine = choose(&game)?;
        let hint = self.search.hint(caller, &engine, game, seat, think).await?;
        Ok((hint, engine))
    }
}
