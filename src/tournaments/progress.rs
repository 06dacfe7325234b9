//! A tournament's course: its start, the end of each round, and its own end.
//!
//! Each step is one transaction that locks the tournament and goes by what it then finds. So the job
//! may run twice, or on two replicas at once, and each step still happens once.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::check_unfinished;
use crate::crosstable::{Format, Status};
use crate::error::{Cause, Error, Reason, Result};
use crate::games::{FURTHEST_START, Games};
use crate::jobs::{Job, JobError, Next};
use crate::lifecycle::{Millis, Stage, TournamentId};
use crate::store::{JobKind, Store, Tournament, Transaction};

/// It is there while a tournament waits for a time, and a trigger enqueues it after a round's last game.
#[derive(Clone)]
pub struct AdvanceTournament {
    pub store: Store,
    pub games: Arc<Games>,
}

impl Job for AdvanceTournament {
    const KIND: JobKind = JobKind::AdvanceTournament;
    const POLL: Duration = Duration::from_millis(500);
    const AT_ONCE: usize = 2;

    type Progress = ();

    async fn run(&self, id: Uuid, (): ()) -> Result<Next<()>, JobError> {
        match self.advance(TournamentId(id)).await {
            Ok(Some(wait)) => Ok(Next::Again(wait.into(), ())),
            Ok(None) => Ok(Next::Done),
            Err(error) => Err(error.into()),
        }
    }
}

impl AdvanceTournament {
    /// Takes every step that is due. Gives the time until the next, if only time stands in its way.
    pub async fn advance(&self, id: TournamentId) -> Result<Option<Millis>> {
        loop {
            let mut tx = self.store.begin().await?;
            let mut held = match tx.lock_tournament(id).await {
                Err(error) if error.reason == Reason::NotFound => return Ok(None),
                held => held?,
            };
            if held.stage != Stage::Finished && tx.remove_inactive(id).await? > 0 {
                tx.save_tournament(&mut held).await?;
                tx.commit().await?;
                continue;
            }
            let due = match held.stage {
                Stage::Waiting if held.start_time.is_some() => held.start_time,
                Stage::Waiting if is_orphan(&mut tx, &held).await? => Some(held.now),
                Stage::Waiting => Some(held.create_time + FURTHEST_START),
                Stage::Active if held.games_in_play > 0 => return Ok(None),
                Stage::Active => held.next_round_time,
                Stage::Finished => {
                    let left = tx.unfinished_tournament_games(id).await?;
                    drop(tx);
                    for game in left {
                        self.games.call_off(game).await?;
                    }
                    return Ok(None);
                }
            };
            match due {
                Some(due) if due > held.now => return Ok(Some(due.since(held.now))),
                Some(_) if held.stage == Stage::Active => {
                    self.pair_round(tx, held).await?;
                    continue;
                }
                Some(_) => begin_on_time(&mut tx, &mut held).await?,
                None => close_round(&mut tx, &mut held).await?,
            }
            tx.commit().await?;
        }
    }
}

/// Whether the user who would start it is gone.
async fn is_orphan(tx: &mut Transaction, held: &Tournament) -> Result<bool> {
    match held.organiser_id() {
        Some(organiser) => Ok(!tx.is_active(organiser).await?),
        None => Ok(false),
    }
}

/// Starts a locked tournament, or says why it cannot start.
pub async fn begin(tx: &mut Transaction, held: &mut Tournament) -> Result<()> {
    check_unfinished(held)?;
    if held.stage == Stage::Active {
        return Err(Error::not_allowed(
            Cause::WrongState,
            "this tournament has started already",
        ));
    }
    held.players -= tx.remove_inactive(held.id).await?;
    let (format, players) = (held.conditions.format, held.players);
    if players < 2 {
        return Err(Error::not_allowed(
            Cause::TooFewPlayers,
            format!("a tournament needs two players, and this has {players}"),
        ));
    }
    let rounds = *held.rounds.get_or_insert(format.usual_rounds(players));
    let most = format.possible_rounds(players);
    if rounds > most {
        let detail = format!(
            "`rounds` is {rounds}, but {players} players have opponents for only {most}: enter more players"
        );
        return Err(Error::not_allowed(Cause::TooFewPlayers, detail)
            .with("field", "rounds")
            .with("max", most));
    }
    if format == Format::RoundRobin {
        // Its schedule has a place for every entrant.
        tx.delete_leavers(held.id).await?;
    }
    held.stage = Stage::Active;
    (held.start_time, held.next_round_time) = (Some(held.now), Some(held.now));
    tx.save_tournament(held).await?;
    tx.enqueue(JobKind::AdvanceTournament, held.id.0, None)
        .await
}

/// With nobody to refuse, the tournament makes do with fewer rounds, or is cancelled.
async fn begin_on_time(tx: &mut Transaction, held: &mut Tournament) -> Result<()> {
    if held.start_time.is_none() || held.players < 2 {
        return cancel(tx, held).await;
    }
    let most = held.conditions.format.possible_rounds(held.players);
    held.rounds = held.rounds.map(|rounds| rounds.min(most));
    begin(tx, held).await
}

async fn close_round(tx: &mut Transaction, held: &mut Tournament) -> Result<()> {
    let table = tx.crosstable(held.id).await?;
    tx.set_status(held.id, &table.absentees(held.round), Status::Dropped)
        .await?;
    if held.rounds <= Some(held.round) {
        return finish(tx, held).await;
    }
    held.next_round_time = Some(held.now + held.conditions.pause);
    tx.save_tournament(held).await
}

pub async fn finish(tx: &mut Transaction, held: &mut Tournament) -> Result<()> {
    held.stage = Stage::Finished;
    (held.next_round_time, held.finish_time) = (None, Some(held.now));
    held.games_in_play = 0;
    tx.save_tournament(held).await
}

/// The job then calls off the games in play, which no longer count.
pub async fn cancel(tx: &mut Transaction, held: &mut Tournament) -> Result<()> {
    held.is_cancelled = true;
    finish(tx, held).await?;
    tx.enqueue(JobKind::AdvanceTournament, held.id.0, None)
        .await
}
