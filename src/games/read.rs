//! Reading games. No read shows a game whose flag has fallen as still being played.

use std::sync::Arc;

use super::Games;
use super::commit::Origin;
use crate::caller::{Caller, Role, Viewer};
use crate::error::{Cause, Error, Result};
use crate::lifecycle::{Event, GameId, Pairing, Stage};
use crate::quotas::Heavy;
use crate::store::StoredGame;

impl Games {
    /// The game as it stands, with any flag that has fallen committed first.
    pub async fn current(&self, id: GameId) -> Result<StoredGame> {
        let committed = self.commit(id, Origin::default(), |_| Ok(None));
        Ok(committed.await?.into_game())
    }

    /// The same, if the viewer may see it.
    pub async fn read(&self, viewer: &Viewer, id: GameId) -> Result<StoredGame> {
        let origin = Origin {
            caller: viewer.caller(),
            ..Origin::default()
        };
        let stored = self.commit(id, origin, |_| Ok(None)).await?.into_game();
        match *viewer {
            Viewer::User(ref caller) => check_visible(caller, &stored)?,
            Viewer::App(realm) if realm == stored.realm => {}
            Viewer::Link(shared, _) if shared == id => {}
            _ => return Err(Error::not_found("game")),
        }
        Ok(stored)
    }

    /// Refuses unless the viewer may give out a link to the game, and revoke it.
    pub async fn check_may_share(&self, viewer: &Viewer, id: GameId) -> Result<()> {
        let game = self.read(viewer, id).await?.game;
        let is_a_player = |user| game.terms().creator == user || game.seat_of(user).is_some();
        match viewer {
            Viewer::App(_) => Ok(()),
            Viewer::User(caller) if is_a_player(caller.user) => Ok(()),
            _ => {
                let detail = "only a game's players and their app may share it";
                Err(Error::denied(Cause::NotAuthorized, detail))
            }
        }
    }

    /// A game, and up to `most` of its events after `after`.
    pub async fn events(
        &self,
        viewer: &Viewer,
        id: GameId,
        after: u32,
        most: u32,
    ) -> Result<(StoredGame, Vec<Event>)> {
        let stored = self.read(viewer, id).await?;
        let most = most.min(stored.game.seq().saturating_sub(after));
        let events = self.store.db().await?.events(id, after, most).await?;
        Ok((stored, events))
    }

    /// The game and all its events.
    pub async fn log(
        self: &Arc<Games>,
        viewer: &Viewer,
        heavy: &Heavy,
        id: GameId,
    ) -> Result<(StoredGame, Vec<Event>)> {
        let (games, viewer) = (self.clone(), viewer.clone());
        let log = async move { games.events(&viewer, id, 0, u32::MAX).await };
        heavy.read(log).await
    }
}

/// To a caller who may not see a game, it does not exist.
pub(super) fn check_visible(caller: &Caller, stored: &StoredGame) -> Result<()> {
    let game = &stored.game;
    let is_in_lobby = game.terms().pairing == Pairing::Lobby && game.stage() == Stage::Waiting;
    let is_open_to_realm = (game.terms().public || is_in_lobby) && stored.realm == caller.realm;
    if game.involves(caller.user) || is_open_to_realm || caller.role == Role::Admin {
        return Ok(());
    }
    Err(Error::not_found("game"))
}
