//! A person's call to change a game: its effect, the engine's reply, and what a repeat answers.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use tracing::Instrument;

use super::Play;
use super::commit::{Committed, Occasion, Rider};
use super::read::check_visible;
use crate::caller::Caller;
use crate::error::Result;
use crate::game::{Actor, Change, Command, Event, Game, GameId, UserId};
use crate::quotas::Call;
use crate::store::{Receipt, RequestKey, StoredGame};

/// The longest that a call waits for the engine: under the 15 s at which some proxies cut it.
pub const LONGEST_WAIT: Duration = Duration::from_secs(12);

/// What every call that changes a game brings.
pub struct Request {
    pub caller: Call,
    pub key: Option<RequestKey>,
    pub wait: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyState {
    None,
    Played,
    Pending,
}

pub struct Update {
    pub stored: StoredGame,
    pub events: Vec<Event>,
    pub reply: ReplyState,
}

impl Play {
    /// Carries out the command that `command` reads from the request, given the game's rules.
    pub async fn command(
        self: &Arc<Play>,
        request: Request,
        id: GameId,
        command: impl Fn(&Game) -> Result<Command> + Send + Sync + 'static,
    ) -> Result<Update> {
        self.change(request, id, None, move |caller, stored| {
            check_visible(caller, stored)?;
            decide(caller.user, stored, command(&stored.game)?)
        })
        .await
    }

    pub(super) async fn change(
        self: &Arc<Play>,
        request: Request,
        id: GameId,
        rider: Option<Rider>,
        decide: impl Fn(&Caller, &StoredGame) -> Result<Change> + Send + Sync + 'static,
    ) -> Result<Update> {
        self.detached(|play| async move {
            let Request { caller, key, .. } = &request;
            let decide = |stored: &StoredGame| decide(caller, stored).map(Some);
            let rider = rider.map(|rider| (rider, &**caller));
            let occasion = Occasion::of(key.as_ref());
            match play.commit_with(id, occasion, rider, decide).await? {
                Committed::Now(mut stored, events) => {
                    if stored.game.opponent() == Some(caller.user) {
                        stored.opponent_name = Some(caller.display_name.clone());
                    }
                    Ok(play.answer(&request, stored, events).await)
                }
                Committed::Earlier(_, receipt) => play.answer_again(&request, id, &receipt).await,
            }
        })
        .await
    }

    /// Runs `call` to its end even if the client hangs up, so that a commit is always followed by
    /// its notice and its reply.
    pub(super) async fn detached<T, F>(
        self: &Arc<Play>,
        call: impl FnOnce(Arc<Play>) -> F,
    ) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        tokio::spawn(call(self.clone()).in_current_span()).await?
    }

    /// Starts the search that `events` have made owed, and waits for it as long as was asked.
    pub(super) async fn answer(
        self: &Arc<Play>,
        request: &Request,
        stored: StoredGame,
        mut events: Vec<Event>,
    ) -> Update {
        let last_seq = stored.game.seq();
        if events.is_empty() || stored.work_cause != Some(last_seq) {
            return Update {
                stored,
                events,
                reply: ReplyState::None,
            };
        }
        let work = self
            .clone()
            .do_owed_work(stored.clone(), Some(request.caller.payer()));
        let work = self.workers.spawn(work.in_current_span());
        request.caller.yield_turn();
        let waited = match request.wait {
            Duration::ZERO => None,
            wait => tokio::time::timeout(wait, work).await.ok(),
        };
        match waited {
            Some(Ok(Some((stored, replies)))) => {
                events.extend(replies);
                Update {
                    stored,
                    events,
                    reply: ReplyState::Played,
                }
            }
            Some(_) => {
                // The move stands even if the database fails now, and so must the answer.
                let receipt = Receipt {
                    games: Vec::new(),
                    first_seq: events[0].seq,
                    last_seq,
                };
                let recalled = self.recall(stored.id, &receipt).await;
                recalled.unwrap_or(Update {
                    stored,
                    events,
                    reply: ReplyState::Pending,
                })
            }
            None => Update {
                stored,
                events,
                reply: ReplyState::Pending,
            },
        }
    }

    /// Answers a repeated request, waiting for a reply that any replica may be working on.
    pub(super) async fn answer_again(
        &self,
        request: &Request,
        id: GameId,
        receipt: &Receipt,
    ) -> Result<Update> {
        let deadline = Instant::now() + request.wait;
        let mut changes = self.hub.subscribe(id);
        loop {
            let update = self.recall(id, receipt).await?;
            let seq = update.stored.game.seq();
            request.caller.yield_turn();
            if update.reply != ReplyState::Pending
                || timeout_at(deadline, changes.passes(seq)).await.is_err()
            {
                return Ok(update);
            }
        }
    }

    async fn recall(&self, id: GameId, receipt: &Receipt) -> Result<Update> {
        let stored = self.settled(id).await?;
        let mut events = self.store.db().await?.events_of(id, receipt).await?;
        events.retain(|event| event.seq <= stored.game.seq());
        let reply = if stored.work_cause == Some(receipt.last_seq) {
            ReplyState::Pending
        } else if events
            .last()
            .is_some_and(|event| event.seq > receipt.last_seq)
        {
            ReplyState::Played
        } else {
            ReplyState::None
        };
        Ok(Update {
            stored,
            events,
            reply,
        })
    }
}

pub(super) fn decide(user: UserId, stored: &StoredGame, command: Command) -> Result<Change> {
    Ok(stored
        .game
        .decide(Actor::Person(user), command, stored.now, rand::random())?)
}
