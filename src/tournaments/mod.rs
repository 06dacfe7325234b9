//! Tournaments in motion: creating and reading one, who may do what, and the one way to change it.

mod entries;
mod following;
mod progress;
mod round;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

pub use self::entries::Leaver;
use self::following::Following;
use self::progress::AdvanceTournament;
use crate::caller::{Role, Viewer};
use crate::crosstable::{Conditions, Contender, Standing};
use crate::error::{Cause, Error, Result};
use crate::games::{Games, Request, check_start_time, hold_active};
use crate::jobs::Worker;
use crate::lifecycle::{RealmId, Stage, Timestamp, TournamentId, UserId};
use crate::quotas::{Heavy, Quotas, Turn};
use crate::store::{
    JobKind, Labels, Named, Page, Paged, Store, Tournament, TournamentFilter, Transaction,
};
use crate::tasks::{Tasks, detached};

/// After this a cancellation is answered, and its job goes on calling the games off.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Tournaments {
    store: Store,
    quotas: Arc<Quotas>,
    job: AdvanceTournament,
    worker: Arc<Worker<AdvanceTournament>>,
    pub following: Arc<Following>,
}

pub struct NewTournament {
    pub name: String,
    pub conditions: Conditions,
    pub rounds: Option<u32>,
    pub start_time: Option<Timestamp>,
    pub labels: Labels,
}

/// Some lines of a table, with the names of their people.
pub struct TablePage {
    pub lines: Vec<Standing>,
    pub names: HashMap<UserId, Named>,
    pub has_more: bool,
}

impl Tournaments {
    pub fn start(
        store: &Store,
        games: &Arc<Games>,
        quotas: &Arc<Quotas>,
        tasks: &Tasks,
    ) -> Tournaments {
        let job = AdvanceTournament {
            store: store.clone(),
            games: games.clone(),
        };
        Tournaments {
            store: store.clone(),
            quotas: quotas.clone(),
            worker: Worker::start(job.clone(), store, tasks),
            job,
            following: Following::start(store, quotas, tasks),
        }
    }

    pub async fn create(
        &self,
        request: &Request<Viewer>,
        new: NewTournament,
        players: &[Contender],
    ) -> Result<Tournament> {
        let (viewer, id) = (&*request.caller, TournamentId(Uuid::now_v7()));
        let mut tx = self.store.begin().await?;
        if let Some(key) = &request.key
            && let made = tx.claim_key_for(key, id.0).await?
            && made != id.0
        {
            return tx.tournament(TournamentId(made)).await;
        }
        let (now, _) = tx.receipt(None).await?;
        check_start_time(new.start_time, now)?;
        if new.start_time.is_some_and(|time| time <= now) && players.len() < 2 {
            let cause = "it has passed, so nobody could join: give a later one, or two `players`";
            return Err(Error::invalid("start_time", cause));
        }
        let organiser = match viewer.caller() {
            Some(caller) => Some(hold_active(&mut tx, caller).await?),
            None => None,
        };
        let mut tournament = Tournament {
            id,
            realm: viewer.realm().ok_or_else(|| Error::not_found("realm"))?,
            organiser: organiser.map(|user| Named {
                id: user.id,
                display_name: user.display_name,
                external_id: None,
            }),
            name: new.name,
            conditions: new.conditions,
            labels: new.labels,
            stage: Stage::Waiting,
            is_cancelled: false,
            rounds: new.rounds,
            round: 0,
            players: 0,
            games_in_play: 0,
            seq: 1,
            create_time: now,
            start_time: new.start_time,
            next_round_time: None,
            finish_time: None,
            now,
        };
        tx.insert_tournament(&tournament).await?;
        for (index, player) in players.iter().enumerate() {
            let entered = self.enter(&mut tx, &mut tournament, viewer, player).await;
            entered.map_err(|error| error.in_field(&format!("players[{index}]")))?;
        }
        tx.enqueue(JobKind::AdvanceTournament, id.0, None).await?;
        self.quotas.check_tournaments(&mut tx, viewer).await?;
        tx.commit().await?;
        Ok(tournament)
    }

    /// Something, if the request is a repeat: for a creation, its tournament. Ask before creating or renaming anybody for it.
    pub async fn made_by(&self, request: &Request<Viewer>) -> Result<Option<TournamentId>> {
        match &request.key {
            Some(key) => Ok(self.store.db().await?.made_by(key).await?.map(TournamentId)),
            None => Ok(None),
        }
    }

    /// To a viewer of another realm, a tournament does not exist.
    pub async fn read(&self, viewer: &Viewer, id: TournamentId) -> Result<Tournament> {
        let tournament = self.current(id).await?;
        if viewer.realm() != Some(tournament.realm) && !is_admin(viewer) {
            return Err(Error::not_found("tournament"));
        }
        Ok(tournament)
    }

    /// The same, for a viewer who must be in charge of it.
    pub async fn read_as_organiser(&self, viewer: &Viewer, id: TournamentId) -> Result<Tournament> {
        let tournament = self.read(viewer, id).await?;
        check_in_charge(viewer, &tournament)?;
        Ok(tournament)
    }

    /// It checks no right to the tournament.
    pub async fn current(&self, id: TournamentId) -> Result<Tournament> {
        self.store.db().await?.tournament(id).await
    }

    pub async fn list(
        &self,
        heavy: &Heavy,
        realm: RealmId,
        filter: TournamentFilter,
        page: Page,
    ) -> Result<Paged<Tournament>> {
        let store = self.store.clone();
        heavy
            .read(async move { store.db().await?.tournaments(realm, &filter, page).await })
            .await
    }

    /// Up to `most` lines of the table, after the first `skipped`.
    pub async fn standings(
        &self,
        heavy: &Heavy,
        id: TournamentId,
        (skipped, most): (usize, usize),
    ) -> Result<TablePage> {
        let store = self.store.clone();
        let table = heavy
            .read(async move { store.db().await?.crosstable(id).await })
            .await?;
        let page = move || {
            Ok(table
                .standings()
                .into_iter()
                .skip(skipped)
                .take(most + 1)
                .collect())
        };
        let mut lines: Vec<Standing> = heavy.run(page).await?;
        let has_more = lines.len() > most;
        lines.truncate(most);
        let people = lines
            .iter()
            .filter_map(|line| line.row.entrant.contender.user());
        let people: Vec<UserId> = people.collect();
        let names = self.store.db().await?.names_of(&people).await?;
        Ok(TablePage {
            lines,
            names,
            has_more,
        })
    }

    /// Starts a tournament, and opens its first round.
    pub async fn begin(&self, request: &Request<Viewer>, id: TournamentId) -> Result<Tournament> {
        self.read_as_organiser(&request.caller, id).await?;
        if let Some(mut held) = self.hold(request, id).await? {
            progress::begin(&mut held.tx, &mut held.tournament).await?;
            held.tx.commit().await?;
        }
        let job = self.job.clone();
        // The job is enqueued too, and takes over if this fails.
        let _ = detached(async move { job.advance(id).await }).await;
        self.current(id).await
    }

    pub async fn cancel(&self, request: &Request<Viewer>, id: TournamentId) -> Result<Tournament> {
        self.read_as_organiser(&request.caller, id).await?;
        if let Some(mut held) = self.hold(request, id).await?
            && !held.tournament.is_cancelled
        {
            check_unfinished(&held.tournament)?;
            progress::cancel(&mut held.tx, &mut held.tournament).await?;
            held.tx.commit().await?;
        }
        let _ = tokio::time::timeout(LONGEST_WAIT, self.worker.hurry(id.0)).await;
        self.current(id).await
    }

    pub async fn delete(&self, viewer: &Viewer, id: TournamentId) -> Result<()> {
        let tournament = self.read_as_organiser(viewer, id).await?;
        if tournament.stage != Stage::Finished {
            return Err(Error::not_allowed(
                Cause::WrongState,
                "only a finished tournament can be deleted: cancel it first",
            ));
        }
        let mut tx = self.store.begin().await?;
        if !tx.unfinished_tournament_games(id).await?.is_empty() {
            return Err(Error::unavailable("its games are still being called off"));
        }
        tx.delete_tournament(id).await?;
        tx.commit().await
    }

    /// Locks a tournament for a request, and keeps the request's key. `None` for a repeat.
    async fn hold(&self, request: &Request<Viewer>, id: TournamentId) -> Result<Option<Held>> {
        let turn = self.quotas.tournament_turn(id).await?;
        let mut tx = self.store.begin().await?;
        let own = Uuid::new_v4();
        if let Some(key) = &request.key
            && tx.claim_key_for(key, own).await? != own
        {
            return Ok(None);
        }
        Ok(Some(Held {
            tournament: tx.lock_tournament(id).await?,
            tx,
            _turn: turn,
        }))
    }
}

struct Held {
    tx: Transaction,
    tournament: Tournament,
    _turn: Turn,
}

fn is_admin(viewer: &Viewer) -> bool {
    viewer
        .caller()
        .is_some_and(|caller| caller.role == Role::Admin)
}

/// Whether a viewer who may read a tournament may act for anybody in it, as an app or an administrator may.
fn is_trusted(viewer: &Viewer) -> bool {
    matches!(viewer, Viewer::App(_)) || is_admin(viewer)
}

fn check_in_charge(viewer: &Viewer, tournament: &Tournament) -> Result<()> {
    let is_organiser = viewer
        .caller()
        .is_some_and(|caller| Some(caller.user) == tournament.organiser_id());
    if !is_organiser && !is_trusted(viewer) {
        return Err(Error::denied(
            Cause::NotAuthorized,
            "only the tournament's organiser may do that",
        ));
    }
    Ok(())
}

fn check_unfinished(tournament: &Tournament) -> Result<()> {
    match tournament.stage {
        Stage::Finished => Err(Error::not_allowed(
            Cause::WrongState,
            "this tournament has finished",
        )),
        _ => Ok(()),
    }
}
