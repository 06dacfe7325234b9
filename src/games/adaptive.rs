//! The engine for a new game, at a level that may follow its opponent's results.

use super::Games;
use crate::error::{Error, Result};
use crate::lifecycle::{BUILT_IN_ENGINE, EnginePlayer, Start, UserId, fitting_level};
use crate::search::{USUAL_LEVEL, WantedEngine};

impl Games {
    /// The player, and its name if it is an outside engine. `opponent` is the one person that it will play.
    pub async fn engine_for(
        &self,
        opponent: Option<UserId>,
        mut wanted: WantedEngine,
        start: &Start,
    ) -> Result<(EnginePlayer, Option<String>)> {
        if wanted.is_adaptive {
            let refused = |cause| Error::invalid(&format!("{}.adaptive", wanted.field), cause);
            let user = opponent.ok_or_else(|| {
                refused("it needs one person to adapt to: give a `level` instead")
            })?;
            if !["", BUILT_IN_ENGINE].contains(&&*wanted.name) {
                return Err(refused("only the built-in engine adapts: leave `name` out"));
            }
            let pool = start.rules.pool();
            let results = self.store.db().await?.engine_results(user, &pool).await?;
            wanted.level = Some(fitting_level(wanted.level.unwrap_or(USUAL_LEVEL), &results));
            wanted.name = BUILT_IN_ENGINE.to_owned();
        }
        self.search.opponent(wanted, start).await
    }
}
