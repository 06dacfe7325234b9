//! Creating a game.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use tengen_rules::{BySeat, Seat};
use uuid::Uuid;

use super::commit::{Committed, lease_owed_search};
use super::{Play, Request};
use crate::caller::{Caller, Role};
use crate::error::{Error, Reason, Result};
use crate::game::{
    Change, EnginePlayer, Event, Game, GameId, Pairing, Player, Start, Terms, TimeControl,
    Timestamp, UndoRule, UserId,
};
use crate::store::{Db, Labels, NewRow, Receipt, Storage, StoredGame};

/// No two of these look alike, so a code can be read out. Sixteen of them hold 79 bits.
const CODE_LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const CODE_LENGTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Engine(EnginePlayer),
    User(UserId),
    Invite,
    Anyone,
    Solo,
}

pub struct NewGame {
    pub start: Start,
    pub opponent: Opponent,
    pub own_seat: Seat,
    pub time_control: Option<TimeControl>,
    pub undo: UndoRule,
    pub rated: bool,
    pub public: bool,
    pub labels: Labels,
}

impl Play {
    /// Creates a game, and waits for the engine if it opens.
    pub async fn create(self: &Arc<Play>, request: Request, new: NewGame) -> Result<StoredGame> {
        self.detached(|play| async move {
            let update = match play.insert(&request, new).await? {
                Committed::Now(stored, events) => play.answer(&request, stored, events).await,
                Committed::Earlier(stored, receipt) => {
                    play.answer_again(&request, stored.id, &receipt).await?
                }
            };
            Ok(update.stored)
        })
        .await
    }

    async fn insert(&self, request: &Request, new: NewGame) -> Result<Committed> {
        let caller = &request.caller;
        let mut db = self.store.begin().await?;
        let (now, earlier) = db.receipt(request.key.as_ref()).await?;
        if let Some(receipt) = earlier {
            return repeated(db, receipt).await;
        }
        let (pairing, other) = match new.opponent {
            Opponent::Engine(engine) => (Pairing::Engine, Player::Engine(engine)),
            Opponent::User(user) => (Pairing::Challenge, Player::Challenged(user)),
            Opponent::Invite => (Pairing::Invite, Player::Open),
            Opponent::Anyone => (Pairing::Lobby, Player::Open),
            Opponent::Solo => (Pairing::Solo, Player::Person(caller.user)),
        };
        let opponent_name = check_players(&mut db, caller, &new).await?;
        let players = BySeat::from_fn(|seat| {
            if seat == new.own_seat {
                Player::Person(caller.user)
            } else {
                other.clone()
            }
        });
        let NewGame {
            time_control,
            undo,
            rated,
            public,
            ..
        } = new;
        let terms = Terms {
            time_control,
            undo,
            rated,
            public,
            ..self.terms(caller, pairing)
        };
        let change = Game::create(terms, new.start, players, now, rand::random())?;

        let (mut stored, events) = unsaved(GameId(Uuid::now_v7()), caller, change, now);
        stored.labels = new.labels;
        stored.opponent_name = opponent_name;
        stored.invite_code = (pairing == Pairing::Invite).then(invite_code);
        lease_owed_search(&mut stored, None);

        if let Some(receipt) =
            claim_key(&mut db, request, vec![stored.id], stored.game.seq()).await?
        {
            return repeated(db, receipt).await;
        }
        db.insert_game(NewRow::new(&stored, &events)?).await?;
        self.admit_creation(&mut db, caller).await?;
        self.quotas
            .check_unfinished(&mut db, caller.payer())
            .await?;
        db.commit().await?;
        self.hub.announce(stored.summary());
        Ok(Committed::Now(stored, events))
    }

    /// Call this last in a transaction that has added games.
    pub(super) async fn admit_creation(&self, db: &mut Db, caller: &Caller) -> Result<()> {
        hold_active(db, caller).await?;
        let nothing_more = Storage::default();
        self.quotas
            .check_storage(db, caller.payer(), nothing_more)
            .await
    }

    pub(super) fn terms(&self, caller: &Caller, pairing: Pairing) -> Terms {
        Terms {
            creator: caller.user,
            pairing,
            time_control: None,
            undo: UndoRule::Off,
            rated: false,
            public: false,
            patience: self.patience,
            record_date: None,
        }
    }
}

/// A replica trusts a token for a moment after a ban or a deletion. A game made in that moment
/// would be missed when the user's games are cleared away.
pub(super) async fn hold_active(db: &mut Db, caller: &Caller) -> Result<()> {
    if !db.hold_active(caller.user).await? {
        let detail = "this account has been disabled or deleted";
        return Err(Error::new(Reason::Unauthenticated, detail));
    }
    Ok(())
}

/// Keeps the request's key for these games, or gives the receipt of whoever has used it.
pub(super) async fn claim_key(
    db: &mut Db,
    request: &Request,
    games: Vec<GameId>,
    last_seq: u32,
) -> Result<Option<Receipt>> {
    match &request.key {
        Some(key)
            if !db
                .keep_receipt(
                    key,
                    &Receipt {
                        games,
                        first_seq: 1,
                        last_seq,
                    },
                )
                .await? =>
        {
            let (_, receipt) = db.receipt(Some(key)).await?;
            receipt
                .map(Some)
                .ok_or_else(|| Error::unavailable("the `request_id` expired just now"))
        }
        _ => Ok(None),
    }
}

async fn repeated(mut db: Db, receipt: Receipt) -> Result<Committed> {
    let id = *receipt
        .games
        .first()
        .ok_or_else(|| Error::not_found("game"))?;
    Ok(Committed::Earlier(db.game(id, None).await?.0, receipt))
}

/// Checks that the people named may play this game, and gives the name of one who is challenged.
async fn check_players(db: &mut Db, caller: &Caller, new: &NewGame) -> Result<Option<String>> {
    let challenged = match new.opponent {
        Opponent::User(user) if user == caller.user => {
            return Err(Error::invalid(
                "opponent.user",
                "to play against yourself, use `solo`",
            ));
        }
        Opponent::User(user) => Some(db.user(user).await?),
        _ => None,
    };
    if challenged
        .as_ref()
        .is_some_and(|user| user.realm != caller.realm || user.disabled)
    {
        return Err(Error::not_found("user"));
    }
    let roles = [Some(caller.role), challenged.as_ref().map(|user| user.role)];
    if new.rated && roles.contains(&Some(Role::Guest)) {
        return Err(Error::invalid(
            "rated",
            "a guest cannot play a rated game: register first",
        ));
    }
    Ok(challenged.map(|user| user.display_name))
}

pub(super) fn unsaved(
    id: GameId,
    caller: &Caller,
    change: Change,
    now: Timestamp,
) -> (StoredGame, Vec<Event>) {
    let stored = StoredGame {
        id,
        realm: caller.realm,
        game: change.game,
        labels: Labels::new(),
        invite_code: None,
        creator_name: caller.display_name.clone(),
        opponent_name: None,
        work_cause: None,
        lease: None,
        now,
        outage: std::time::Duration::ZERO,
    };
    (stored, change.events)
}

fn invite_code() -> String {
    let letters = (0..CODE_LENGTH).filter_map(|_| CODE_LETTERS.choose(&mut rand::rng()));
    letters.map(|&letter| char::from(letter)).collect()
}
