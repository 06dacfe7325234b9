//! Entering a tournament, and leaving it.

use super::{Tournaments, check_in_charge, check_unfinished, is_trusted};
use crate::caller::{Role, Viewer};
use crate::crosstable::{Contender, EntrantNumber, Format, Status};
use crate::error::{Cause, Error, Result};
use crate::games::Request;
use crate::lifecycle::{Stage, TournamentId, UserId};
use crate::store::{Storage, Tournament, Transaction};

const MOST_ENGINES: u32 = 16;

/// Those who have left included.
const MOST_ENTRANTS: u32 = 10_000;

#[derive(Clone, Copy)]
pub enum Leaver {
    User(UserId),
    Entrant(EntrantNumber),
}

impl Tournaments {
    /// The tournament must be one that the caller may [`read`](Self::read).
    pub async fn join(
        &self,
        request: &Request<Viewer>,
        id: TournamentId,
        who: &Contender,
    ) -> Result<Tournament> {
        let Some(mut held) = self.hold(request, id).await? else {
            return self.current(id).await;
        };
        let (tx, tournament) = (&mut held.tx, &mut held.tournament);
        if self.enter(tx, tournament, &request.caller, who).await? {
            tx.save_tournament(tournament).await?;
        }
        held.tx.commit().await?;
        Ok(held.tournament)
    }

    /// The same holds here.
    pub async fn withdraw(
        &self,
        request: &Request<Viewer>,
        id: TournamentId,
        who: Leaver,
    ) -> Result<Tournament> {
        let Some(mut held) = self.hold(request, id).await? else {
            return self.current(id).await;
        };
        let (tx, tournament) = (&mut held.tx, &mut held.tournament);
        let entrant = match who {
            Leaver::User(user) => tx.entrant(id, Some(user), None).await?,
            Leaver::Entrant(number) => tx.entrant(id, None, Some(number)).await?,
        };
        let entrant = entrant.ok_or_else(|| {
            Error::not_allowed(
                Cause::NotEntered,
                "that player has not entered this tournament",
            )
        })?;
        let status = match is_own(&request.caller, &entrant.contender) {
            true => Status::Withdrawn,
            false => check_in_charge(&request.caller, tournament).map(|()| Status::Removed)?,
        };
        check_unfinished(tournament)?;
        let was_playing = entrant.status == Status::Playing;
        // A removal also keeps out one who has withdrawn.
        if was_playing || (entrant.status, status) == (Status::Withdrawn, Status::Removed) {
            tx.set_status(id, &[entrant.number], status).await?;
            tournament.players -= u32::from(was_playing);
            tx.save_tournament(tournament).await?;
        }
        held.tx.commit().await?;
        Ok(held.tournament)
    }

    /// False if the person is playing already.
    pub(super) async fn enter(
        &self,
        tx: &mut Transaction,
        tournament: &mut Tournament,
        by: &Viewer,
        who: &Contender,
    ) -> Result<bool> {
        let (id, joins) = (tournament.id, is_own(by, who));
        if !joins {
            check_in_charge(by, tournament)?;
        }
        check_unfinished(tournament)?;
        let earlier = tx
            .entrant(id, who.user(), None)
            .await?
            .map(|entrant| entrant.status);
        if earlier == Some(Status::Playing) {
            return Ok(false);
        }
        check_room(tournament, earlier.is_some())?;
        match *who {
            Contender::Person(user) => admit_person(tx, tournament, by, user, earlier).await?,
            Contender::Engine(_) if tx.count_engines(id).await? >= MOST_ENGINES => {
                return Err(Error::too_large("tournament_engines", MOST_ENGINES));
            }
            // Its games against other engines are stored as the organiser's.
            Contender::Engine(_) => {
                self.quotas
                    .check_storage(tx, by.payer(), Storage::default())
                    .await?
            }
        }
        let pool = tournament.conditions.rules.pool();
        if tx.enter(id, who, &pool, joins).await? > EntrantNumber(MOST_ENTRANTS) {
            return Err(Error::too_large("tournament_entrants", MOST_ENTRANTS));
        }
        if let Some(user) = who.user() {
            self.quotas.check_entries(tx, user, joins).await?;
        }
        tournament.players += 1;
        Ok(true)
    }
}

fn is_own(viewer: &Viewer, contender: &Contender) -> bool {
    viewer
        .caller()
        .is_some_and(|caller| contender.user() == Some(caller.user))
}

fn check_room(tournament: &Tournament, is_returning: bool) -> Result<()> {
    let format = tournament.conditions.format;
    if tournament.rounds == Some(tournament.round) {
        Err(Error::not_allowed(
            Cause::EntriesClosed,
            "the last round has been paired",
        ))
    } else if format == Format::RoundRobin && tournament.stage == Stage::Active && !is_returning {
        Err(Error::not_allowed(
            Cause::EntriesClosed,
            "a round robin takes nobody new once it has started",
        ))
    } else if tournament.players >= format.most_players() {
        Err(Error::too_large(
            "tournament_players",
            format.most_players(),
        ))
    } else {
        Ok(())
    }
}

/// Nobody can abort a tournament's games, so a user who organises cannot stake another's rating, nor
/// bring back one who has withdrawn.
async fn admit_person(
    tx: &mut Transaction,
    tournament: &Tournament,
    by: &Viewer,
    id: UserId,
    earlier: Option<Status>,
) -> Result<()> {
    let user = tx.hold_active(id).await?;
    let user = user.filter(|user| user.realm == tournament.realm);
    let user = user.ok_or_else(|| Error::not_found("user"))?;
    let is_rated = tournament.conditions.rated;
    if is_rated && user.role == Role::Guest {
        return Err(Error::not_allowed(
            Cause::AccountNeeded,
            "a guest cannot play in a rated tournament: register first",
        ));
    }
    if is_trusted(by) {
        return Ok(());
    }
    if let Some(organiser) = tournament.organiser_id()
        && tx.are_blocked(organiser, id).await?
    {
        return Err(Error::denied(
            Cause::Blocked,
            "one of the player and the organiser has blocked the other",
        ));
    }
    let joins = is_own(by, &Contender::Person(id));
    let (cause, detail) = match earlier {
        Some(Status::Removed | Status::Dropped) if check_in_charge(by, tournament).is_err() => (
            Cause::Removed,
            "you were removed or dropped: only the organiser can enter you again",
        ),
        Some(Status::Withdrawn) if !joins => (
            Cause::ConsentNeeded,
            "this player has withdrawn, and must join again in person",
        ),
        None if is_rated && !joins => (
            Cause::ConsentNeeded,
            "players must join a rated tournament themselves",
        ),
        _ => return Ok(()),
    };
    Err(Error::denied(cause, detail))
}
