//! Coming and going: joining a game, aborting one, hiding one and deleting one.

use std::sync::Arc;

use super::change::decide;
use super::commit::{ExtraStep, Origin};
use super::create::{hold_active, refuse_blocked};
use super::read::check_visible;
use super::{Games, Request, Update};
use crate::caller::{Caller, Role};
use crate::error::{Cause, Error, Result};
use crate::lifecycle::{Actor, Command, GameId, Pairing, RealmId, Stage};
use crate::quotas::Call;
use crate::store::{Lookup, Receipt, StoredGame, Transaction};

impl Games {
    pub async fn join(
        self: &Arc<Games>,
        request: Request,
        id: GameId,
        code: String,
    ) -> Result<Update> {
        self.change(request, id, Some(ExtraStep::AdmitJoin), move |caller, stored| {
            let terms = stored.game.terms();
            let is_invited =
                stored.invite_code.as_ref() == Some(&code) || terms.pairing == Pairing::Lobby;
            if caller.realm != stored.realm {
                return Err(Error::not_found("game"));
            }
            if !is_invited {
                check_visible(caller, stored)?;
                if stored.game.stage() == Stage::Waiting && !stored.game.involves(caller.user) {
                    let detail =
                        "this seat is kept for whoever was challenged, is matched, or has the `invite_code`";
                    return Err(Error::denied(Cause::NotAuthorized, detail));
                }
            }
            let change = decide(caller.user, stored, Command::Join)?;
            if terms.rated && caller.role == Role::Guest {
                return Err(Error::not_allowed(Cause::AccountNeeded,
                    "a guest cannot play a rated game: register first"));
            }
            Ok(change)
        })
        .await
    }

    /// Checks a join in its own transaction, so that no ban and no other join can slip between.
    pub(super) async fn admit_join(
        &self,
        tx: &mut Transaction,
        caller: &Caller,
        stored: &StoredGame,
    ) -> Result<()> {
        if tx.hold_active(stored.game.terms().creator).await?.is_none() {
            return Err(Error::not_found("game"));
        }
        hold_active(tx, caller).await?;
        refuse_blocked(tx, caller.user, stored.game.terms().creator).await?;
        self.quotas.check_unfinished(tx, caller.payer()).await
    }

    /// An administrator may abort other people's games at any point, and their own as anybody may.
    pub async fn abort(self: &Arc<Games>, request: Request, id: GameId) -> Result<Update> {
        let audit = (request.caller.role == Role::Admin).then_some(ExtraStep::AuditAbort);
        self.change(request, id, audit, |caller, stored| {
            check_visible(caller, stored)?;
            if caller.role == Role::Admin && !stored.game.involves(caller.user) {
                let (game, seed) = (&stored.game, rand::random());
                game.may_be_called_off()?;
                return Ok(game.decide(Actor::Service, Command::Abort, stored.now, seed)?);
            }
            decide(caller.user, stored, Command::Abort)
        })
        .await
    }

    /// Aborts a game on the service's own account, unless it is over.
    pub async fn call_off(&self, id: GameId) -> Result<()> {
        let abort = |stored: &StoredGame| {
            Ok(stored
                .game
                .decide(Actor::Service, Command::Abort, stored.now, 0)
                .ok())
        };
        self.commit(id, Origin::default(), abort).await.map(drop)
    }

    pub async fn game_with_invite(&self, code: &str) -> Result<GameId> {
        let is_a_code = code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let id = if is_a_code {
            self.store.db().await?.game_with_invite(code).await?
        } else {
            None
        };
        id.ok_or_else(|| Error::not_found("invitation"))
    }

    /// The game that an invite code leads to, and whether the caller could join it. Somebody who
    /// has not signed in sees only the default realm's.
    pub async fn invitation(
        &self,
        caller: Option<&Caller>,
        code: &str,
    ) -> Result<(StoredGame, bool)> {
        let stored = self.current(self.game_with_invite(code).await?).await?;
        if stored.realm != caller.map_or(RealmId::DEFAULT, |caller| caller.realm) {
            return Err(Error::not_found("invitation"));
        }
        let inviter = stored.game.terms().creator;
        let is_blocked = match caller {
            Some(caller) => {
                self.store
                    .db()
                    .await?
                    .are_blocked(caller.user, inviter)
                    .await?
            }
            None => false,
        };
        let is_open = stored.game.stage() == Stage::Waiting && !is_blocked;
        Ok((stored, is_open))
    }

    /// Takes a finished game off the caller's own list.
    pub async fn hide(&self, caller: &Call, id: GameId) -> Result<()> {
        let game = self.read(&caller.viewer(), id).await?.game;
        if !game.involves(caller.user) {
            return Err(Error::denied(
                Cause::NotAuthorized,
                "this game is not on your list",
            ));
        }
        if game.stage() != Stage::Finished {
            return Err(Error::not_allowed(
                Cause::WrongState,
                "only a finished game can be hidden",
            ));
        }
        self.store.db().await?.hide_game(id, caller.user).await
    }

    pub async fn delete(&self, request: Request, id: GameId) -> Result<()> {
        let mut tx = self.store.begin().await?;
        let receipt = Receipt {
            games: vec![id],
            first_seq: 1,
            last_seq: 0,
        };
        if let Some(key) = &request.key
            && !tx.keep_receipt(key, &receipt).await?
        {
            return tx.receipt(Some(key)).await.map(drop);
        }
        tx.lock_game(id).await?;
        let (stored, _) = tx.game(Lookup::of(id)).await?;
        check_visible(&request.caller, &stored)?;
        let user = request.caller.user;
        if stored.game.terms().creator != user && stored.game.seat_of(user).is_none() {
            return Err(Error::denied(
                Cause::NotAuthorized,
                "only its creator may delete a game",
            ));
        }
        if stored.game.is_shared() {
            return Err(Error::not_allowed(
                Cause::NotDeletable,
                "another person is in this game, so it stays",
            ));
        }
        if stored.game.terms().arrangement.is_binding {
            let detail =
                "this game is a tournament's, or was created with `abortable` off, so it stays";
            return Err(Error::not_allowed(Cause::NotDeletable, detail));
        }
        tx.delete_game(id).await?;
        tx.commit().await?;
        self.cache.forget(id);
        self.watch.announce(stored.summary().of_deletion(), &[]);
        Ok(())
    }
}
