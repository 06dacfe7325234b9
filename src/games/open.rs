//! The one way to open a game, for any two players and whoever asks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;
use tengen_rules::BySeat;
use uuid::Uuid;

use super::commit::{Outcome, lease_owed_search};
use super::{Games, ratings};
use crate::caller::Role;
use crate::error::{Error, Result};
use crate::lifecycle::{
    Arrangement, Change, Game, GameId, OutsideEngines, Pairing, Player, RealmId, Start, Terms,
    TimeControl, Timestamp, UndoRule, UserId,
};
use crate::store::{Labels, Names, SeatRatings, StoredGame, Transaction, User};

/// No two of these look alike, so a code can be read out. Sixteen of them hold 79 bits.
const CODE_LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const CODE_LENGTH: usize = 16;

/// What is played, and on which terms.
pub struct Options {
    pub start: Start,
    pub time_control: Option<TimeControl>,
    pub undo: UndoRule,
    pub rated: bool,
    pub public: bool,
    pub labels: Labels,
    pub arrangement: Arrangement,
}

/// Who plays. A game whose seats are both taken begins at once.
pub struct Lineup {
    pub realm: RealmId,
    pub players: BySeat<Player>,
    pub outside_engines: OutsideEngines,
    pub pairing: Pairing,
    /// Who asks for the game. It belongs to the first person seated instead, if the asker has no
    /// seat and somebody else has.
    pub asker: UserId,
}

impl Options {
    pub fn admit(&self, user: &User) -> Result<()> {
        if self.rated && user.role == Role::Guest {
            let cause = "a guest cannot play a rated game: register first";
            return Err(Error::invalid("rated", cause));
        }
        Ok(())
    }
}

impl Lineup {
    fn people(&self) -> impl Iterator<Item = UserId> {
        self.players.0.iter().filter_map(Player::user)
    }

    fn creator(&self) -> UserId {
        let seated_asker = self.people().find(|&user| user == self.asker);
        seated_asker.or(self.people().next()).unwrap_or(self.asker)
    }
}

impl Games {
    /// Adds a game in `tx`, if its people may play it. Quotas are the caller's to check.
    ///
    /// After the commit, [`publish`](Self::publish) the outcome. Even without that, watchers find
    /// the game by polling, and a sweep finds the engine's first move.
    pub(super) async fn open(
        &self,
        tx: &mut Transaction,
        options: Options,
        lineup: Lineup,
        now: Timestamp,
    ) -> Result<Outcome> {
        let mut names = HashMap::new();
        for id in lineup.people().chain([lineup.creator()]) {
            if let Entry::Vacant(name) = names.entry(id) {
                let user = tx.hold_active(id).await?;
                let user = user.filter(|user| user.realm == lineup.realm);
                let user = user.ok_or_else(|| Error::not_found("user"))?;
                options.admit(&user)?;
                name.insert(user.display_name);
            }
        }
        self.open_held(tx, options, lineup, &names, now).await
    }

    /// The same for people whom `tx` holds already, and who are known to be admitted.
    pub async fn open_held(
        &self,
        tx: &mut Transaction,
        options: Options,
        lineup: Lineup,
        names: &HashMap<UserId, String>,
        now: Timestamp,
    ) -> Result<Outcome> {
        let creator = lineup.creator();
        let name_of = |user| names.get(&user).cloned().unwrap_or_default();
        let names = Names {
            creator: name_of(creator),
            opponent: lineup.people().find(|&user| user != creator).map(name_of),
        };
        let mut terms = Terms {
            time_control: options.time_control,
            undo: options.undo,
            rated: options.rated,
            public: options.public,
            arrangement: options.arrangement,
            outside_engines: lineup.outside_engines,
            ..self.plain_terms(creator, lineup.pairing)
        };
        if let Some(start_time) = terms.arrangement.start_time {
            // 0.1.0 takes the game for one that nobody has joined, and must not expire it.
            terms.timeouts.join = terms.timeouts.join + start_time.since(now);
        }
        let change = Game::create(terms, options.start, lineup.players, now, rand::random())?;
        let mut opened = unsaved(lineup.realm, names, change);
        let stored = &mut opened.stored;
        stored.labels = options.labels;
        stored.invite_code = (lineup.pairing == Pairing::Invite).then(invite_code);
        lease_owed_search(stored, None);
        let row = self.store.encode_new_game(stored, &opened.events)?;
        tx.insert_game(row).await?;
        ratings::note_seated(tx, stored).await?;
        Ok(opened)
    }

    pub(super) fn plain_terms(&self, creator: UserId, pairing: Pairing) -> Terms {
        Terms {
            creator,
            pairing,
            time_control: None,
            undo: UndoRule::Off,
            rated: false,
            public: false,
            timeouts: self.timeouts,
            record_date: None,
            arrangement: Arrangement::default(),
            outside_engines: OutsideEngines::default(),
        }
    }
}

/// A game that has just come to be, under a new id.
pub(super) fn unsaved(realm: RealmId, names: Names, Change { game, events }: Change) -> Outcome {
    let stored = StoredGame {
        id: GameId(Uuid::now_v7()),
        realm,
        now: game.update_time(),
        game: Arc::new(game),
        labels: Labels::new(),
        invite_code: None,
        names,
        ratings: SeatRatings::default(),
        next: None,
        work_cause: None,
        lease: None,
        outage: Duration::ZERO,
        needs_snapshot: false,
    };
    Outcome {
        events,
        ..Outcome::unchanged(stored)
    }
}

fn invite_code() -> String {
    let letters = (0..CODE_LENGTH).filter_map(|_| CODE_LETTERS.choose(&mut rand::rng()));
    letters.map(|&letter| char::from(letter)).collect()
}

#[cfg(test)]
mod tests {
    use tengen_rules::{Seat, go, gomoku, lianliankan};

    use super::*;
    use crate::error::Reason;
    use crate::lifecycle::{EnginePlayer, Millis, Rules, Stage, TileRules};
    use crate::testing::Service;

    async fn open(
        service: &Service,
        rules: Rules,
        players: [Player; 2],
        asker: UserId,
    ) -> Result<StoredGame> {
        let options = Options {
            start: Start::usual(rules),
            time_control: None,
            undo: UndoRule::Off,
            rated: false,
            public: false,
            labels: Labels::new(),
            arrangement: Arrangement::default(),
        };
        let has_engine = players.iter().any(|player| player.engine().is_some());
        let lineup = Lineup {
            realm: RealmId::DEFAULT,
            players: BySeat(players),
            outside_engines: OutsideEngines::default(),
            pairing: if has_engine {
                Pairing::Engine
            } else {
                Pairing::Challenge
            },
            asker,
        };
        let mut tx = service.store.begin().await?;
        let (now, _) = tx.receipt(None).await?;
        let opened = service.games.open(&mut tx, options, lineup, now).await?;
        tx.commit().await?;
        service.games.current(opened.stored.id).await
    }

    fn gomoku() -> Rules {
        Rules::Gomoku(gomoku::Rules {
            variant: gomoku::Variant::Freestyle,
            size: 9,
            fouls: gomoku::FoulRule::Reject,
            opening: gomoku::Opening::Swap2,
        })
    }

    #[tokio::test]
    async fn a_third_party_seats_two_people_of_its_realm() {
        let service = Service::start().await;
        let organiser = service.user("organiser").await;
        let (ada, bob) = (service.user("ada").await, service.user("bob").await);
        let players = [ada, bob].map(Player::Person);
        let stored = open(&service, gomoku(), players, organiser).await.unwrap();
        assert_eq!(stored.game.to_act().first(), Some(Seat::One));
        assert_eq!((stored.name_of(ada), stored.name_of(bob)), ("ada", "bob"));
        assert!(stored.game.is_shared() && !stored.game.involves(organiser));

        let players = [ada, UserId(Uuid::new_v4())].map(Player::Person);
        let refused = open(&service, gomoku(), players, organiser).await;
        assert_eq!(refused.unwrap_err().reason, Reason::NotFound);
        service.stop().await;
    }

    #[tokio::test]
    async fn two_engines_play_each_game_to_its_end() {
        let service = Service::start().await;
        let organiser = service.user("organiser").await;
        let tiles = TileRules {
            shape: lianliankan::Shape {
                width: 4,
                height: 2,
                kinds: 2,
                gravity: false,
                border_paths: true,
            },
            idle_limit: None,
            hint_limit: None,
            shuffle_limit: None,
        };
        let all = [
            gomoku(),
            Rules::Go(go::Rules::new(5)),
            Rules::Lianliankan(tiles),
        ];
        let play = all.map(async |rules| {
            let think = Millis(10);
            let players = [7, 8].map(|level| Player::Engine(EnginePlayer { level, think }));
            let mut stored = open(&service, rules, players, organiser).await.unwrap();
            while stored.game.stage() != Stage::Finished {
                tokio::time::sleep(Duration::from_millis(100)).await;
                stored = service.games.current(stored.id).await.unwrap();
            }
            assert!(stored.game.result().unwrap().counts(), "{rules:?}");
        });
        let all_games = futures_util::future::join_all(play);
        let ended = tokio::time::timeout(Duration::from_secs(60), all_games).await;
        assert!(ended.is_ok());
        service.stop().await;
    }
}
