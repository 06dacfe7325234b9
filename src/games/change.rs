//! A person's call to change a game: its effect, the engine's reply, and what a repeat answers.

use std::sync::Arc;
use std::time::Duration;

use tengen_rules::gomoku::Illegal;
use tokio::time::{Instant, timeout_at};

use super::Games;
use super::commit::{Committed, ExtraStep, Origin, Outcome};
use super::read::check_visible;
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::lifecycle::{Actor, Change, Command, Event, Game, GameId, Refusal, Rules, UserId};
use crate::quotas::Call;
use crate::store::{Receipt, RequestKey, StoredGame};
use crate::tasks::detached;

/// The longest that a call waits for the engine: under the 15 s at which some proxies cut it.
pub const LONGEST_WAIT: Duration = Duration::from_secs(12);

/// What every call that changes a game brings.
pub struct Request<Who = Arc<Caller>> {
    pub caller: Call<Who>,
    pub key: Option<RequestKey>,
    pub wait: Duration,
}

impl Request {
    pub(super) fn origin(&self) -> Origin<'_> {
        Origin {
            caller: Some(&self.caller),
            key: self.key.as_ref(),
            wait: self.wait,
            ..Origin::default()
        }
    }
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

impl Games {
    /// Carries out the command that `command` reads from the request, given the game's rules.
    /// It succeeds only if the caller's session is still open.
    pub async fn command(
        self: &Arc<Games>,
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

    /// Runs to its end even if the client hangs up, so that a commit is always followed by its
    /// notice and its reply.
    pub(super) async fn change(
        self: &Arc<Games>,
        request: Request,
        id: GameId,
        extra: Option<ExtraStep>,
        decide: impl Fn(&Caller, &StoredGame) -> Result<Change> + Send + Sync + 'static,
    ) -> Result<Update> {
        let games = self.clone();
        detached(async move {
            let decide = |stored: &StoredGame| decide(&request.caller, stored).map(Some);
            let origin = Origin {
                extra,
                ..request.origin()
            };
            let committed = games.commit(id, origin, decide).await?;
            games.answer(&request, committed).await
        })
        .await
    }

    /// Waits for the reply to a change, as long as was asked.
    pub async fn answer<Who>(
        self: &Arc<Games>,
        request: &Request<Who>,
        committed: Committed,
    ) -> Result<Update> {
        // Boxed, to keep the rarer ways' futures out of every move's task.
        match committed {
            Committed::Now(outcome) if outcome.causes_search() => {
                Ok(Box::pin(self.search_and_wait(request, outcome)).await)
            }
            Committed::Now(outcome) if outcome.stored.game.seq() > outcome.own_seq => {
                Ok(outcome.into_update(ReplyState::Played))
            }
            Committed::Now(outcome)
                if outcome.stored.game.engine_owes_answer_to(outcome.own_seq) =>
            {
                Box::pin(self.answer_again(request, outcome.stored.id, &outcome.receipt())).await
            }
            Committed::Now(outcome) => Ok(outcome.into_update(ReplyState::None)),
            Committed::Earlier(stored, receipt) => {
                Box::pin(self.answer_again(request, stored.id, &receipt)).await
            }
        }
    }

    async fn search_and_wait<Who>(
        self: &Arc<Games>,
        request: &Request<Who>,
        mut outcome: Outcome,
    ) -> Update {
        let work = self.clone().do_owed_work(outcome.stored.clone());
        let work = self.tasks.spawn(work);
        request.caller.yield_turn();
        let waited = match request.wait {
            Duration::ZERO => None,
            wait => tokio::time::timeout(wait, work).await.ok(),
        };
        match waited {
            Some(Ok(Some((stored, replies)))) => {
                outcome.stored = stored;
                outcome.events.extend(replies);
                outcome.into_update(ReplyState::Played)
            }
            Some(_) => {
                // The move stands even if the database fails now, and so must the answer.
                let recalled = self.recall(outcome.stored.id, &outcome.receipt()).await;
                recalled.unwrap_or(outcome.into_update(ReplyState::Pending))
            }
            None => outcome.into_update(ReplyState::Pending),
        }
    }

    /// Answers a request whose change is stored, waiting for a reply that any replica may be working on.
    async fn answer_again<Who>(
        &self,
        request: &Request<Who>,
        id: GameId,
        receipt: &Receipt,
    ) -> Result<Update> {
        let deadline = Instant::now() + request.wait;
        let mut changes = self.watch.subscribe(id);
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
        let stored = self.current(id).await?;
        let mut events = self.store.db().await?.events_of(id, receipt).await?;
        events.retain(|event| event.seq <= stored.game.seq());
        let is_owed = stored.work_cause == Some(receipt.last_seq)
            || stored.game.engine_owes_answer_to(receipt.last_seq);
        let reply = if is_owed {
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

impl Outcome {
    /// Names the events of the change itself.
    pub(super) fn receipt(&self) -> Receipt {
        Receipt {
            games: vec![self.stored.id],
            first_seq: self
                .events
                .first()
                .map_or(self.own_seq + 1, |event| event.seq),
            last_seq: self.own_seq,
        }
    }

    fn into_update(self, reply: ReplyState) -> Update {
        Update {
            stored: self.stored,
            events: self.events,
            reply,
        }
    }
}

pub(super) fn decide(user: UserId, stored: &StoredGame, command: Command) -> Result<Change> {
    let game = &stored.game;
    let change = game.decide(Actor::Person(user), command, stored.now, rand::random());
    change.map_err(|refusal| match (refusal, game.rules()) {
        (Refusal::Gomoku(Illegal::EquivalentOffers(one, other)), Rules::Gomoku(rules)) => {
            let names = [one, other].map(|point| rules.notation().name(point));
            Error::from(refusal).with("points", names.join(" "))
        }
        _ => refusal.into(),
    })
}
