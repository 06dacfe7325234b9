//! Coming and going: joining a game, deleting one, and leaving all of them.

use std::sync::Arc;

use super::change::decide;
use super::commit::Occasion;
use super::read::check_visible;
use super::{Play, Request, Update};
use crate::caller::Role;
use crate::error::{Error, Reason, Result};
use crate::game::{Command, GameId, Pairing, Stage, UserId};
use crate::store::{Receipt, StoredGame};

impl Play {
    pub async fn join(
        self: &Arc<Play>,
        request: Request,
        id: GameId,
        code: String,
    ) -> Result<Update> {
        let mut db = self.store.db().await?;
        let has_room = self
            .quotas
            .admit_unfinished(&mut db, request.caller.quota_holder)
            .await;
        drop(db);
        self.change(request, id, move |caller, stored| {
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
                        "this seat is kept for whoever was challenged, or has the `invite_code`";
                    return Err(Error::new(Reason::PermissionDenied, detail));
                }
            }
            let change = decide(caller.user, stored, Command::Join)?;
            if terms.rated && caller.role == Role::Guest {
                return Err(Error::new(
                    Reason::NotAllowed,
                    "a guest cannot play a rated game: register first",
                ));
            }
            has_room.clone().map(|()| change)
        })
        .await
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

    pub async fn delete(&self, request: Request, id: GameId) -> Result<()> {
        let mut db = self.store.begin().await?;
        let receipt = Receipt {
            games: vec![id],
            first_seq: 1,
            last_seq: 0,
        };
        if let Some(key) = &request.key
            && !db.keep_receipt(key, &receipt).await?
        {
            return db.receipt(Some(key)).await.map(drop);
        }
        db.lock_game(id).await?;
        let (stored, _) = db.game(id, None).await?;
        check_visible(&request.caller, &stored)?;
        let user = request.caller.user;
        if stored.game.terms().creator != user && stored.game.seat_of(user).is_none() {
            return Err(Error::new(
                Reason::PermissionDenied,
                "only its creator may delete a game",
            ));
        }
        if stored.game.is_shared() {
            return Err(Error::new(
                Reason::NotAllowed,
                "another person is in this game, so it stays",
            ));
        }
        db.delete_game(id).await?;
        db.commit().await?;
        self.hub.announce(stored.summary().of_deletion());
        Ok(())
    }

    /// Takes a deleted user out of its unfinished games. Any that this misses ends by its deadline.
    pub async fn withdraw(&self, user: UserId) -> Result<()> {
        let games = self.store.db().await?.unfinished_games(user, false).await?;
        for id in games {
            let leave = |stored: &StoredGame| {
                let ways_out = [Command::Decline, Command::Abort, Command::Resign];
                Ok(ways_out
                    .into_iter()
                    .find_map(|command| decide(user, stored, command).ok()))
            };
            self.commit(id, Occasion::Unasked, leave).await?;
        }
        // Only now, since the opponents' ratings have just been worked out against them.
        self.store.db().await?.forget_ratings(user).await
    }
}
