//! From whom a request names to who plays: in an app's game, or in a tournament.

use tengen_rules::{BySeat, Seat};

use super::Api;
use super::from_wire::Entrant;
use crate::caller::Viewer;
use crate::crosstable::{Contender, EnteredEngine};
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::{OutsideEngines, Player, RealmId, Start, UserId};

impl Api {
    pub(super) async fn app_players(
        &self,
        realm: RealmId,
        entrants: [Entrant; 2],
        start: &Start,
    ) -> Result<(BySeat<Player>, OutsideEngines)> {
        let mut seated: Vec<_> = Seat::BOTH.into_iter().zip(entrants).collect();
        // The person comes first, since the engine may adapt to them.
        seated.sort_by_key(|(_, entrant)| matches!(entrant, Entrant::Engine(_)));
        let (mut players, mut names) = (
            BySeat([Player::Open, Player::Open]),
            OutsideEngines::default(),
        );
        for (seat, entrant) in seated {
            let opponent = players[seat.other()].user();
            match self
                .contender(&Viewer::App(realm), (entrant, "players"), start, opponent)
                .await?
            {
                Contender::Person(user) => players[seat] = Player::Person(user),
                Contender::Engine(engine) => {
                    (players[seat], names[seat]) = (Player::Engine(engine.player), engine.name)
                }
            }
        }
        Ok((players, names))
    }

    /// `field` is where the request has the entrant. `opponent` is the one person whom an engine will play, if there is just one.
    pub(super) async fn contender(
        &self,
        viewer: &Viewer,
        (entrant, field): (Entrant, &str),
        start: &Start,
        opponent: Option<UserId>,
    ) -> Result<Contender> {
        let user = match entrant {
            Entrant::Engine(wanted) => {
                let (player, name) = self.games.engine_for(opponent, wanted, start).await?;
                return Ok(Contender::Engine(EnteredEngine { player, name }));
            }
            Entrant::User(id) => {
                self.accounts
                    .user(viewer, id)
                    .await
                    .map_err(|error| match error.reason {
                        Reason::NotFound => error.in_field(field),
                        _ => error,
                    })?
            }
            Entrant::Person(person) => self.accounts.user_for(own_realm(viewer)?, &person).await?,
        };
        if user.disabled {
            let error = Error::denied(Cause::Banned, "this names a banned user");
            return Err(error.in_field(field).with("user_id", user.id));
        }
        Ok(Contender::Person(user.id))
    }
}

/// The realm in which the viewer may name people by `external_id`.
pub fn own_realm(viewer: &Viewer) -> Result<RealmId> {
    match *viewer {
        Viewer::App(realm) => Ok(realm),
        _ => Err(Error::invalid(
            "external_id",
            "only an app may give it, in its own name: give `user_id`",
        )),
    }
}
