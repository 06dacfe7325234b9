//! Searches that a caller waits for, behind the games: hints, and questions about positions.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_engine::{Level, Limits};
use tengen_rules::Seat;

use super::change::decide;
use super::commit::{Committed, Occasion};
use super::pool::Priority;
use super::read::check_visible;
use super::{Engines, Play, Request};
use crate::error::{Error, Result};
use crate::game::{Act, Command, Game, GameId, Live, Refusal};
use crate::quotas::Call;
use crate::store::StoredGame;

/// A search that has not begun after this long is given up.
const LONGEST_QUEUING: Duration = Duration::from_secs(10);

pub struct Hint {
    pub game: Game,
    pub act: Act,
    pub keeps_clearable: bool,
}

impl Play {
    /// Runs a search of at most `budget` on the caller's quota. Dropping the future stops it.
    pub async fn analyse<T: Send + 'static>(
        &self,
        caller: &Call,
        budget: Duration,
        search: impl FnOnce(&mut Engines, &AtomicBool) -> T + Send + 'static,
    ) -> Result<T> {
        let _place = self.quotas.open_analysis(caller.payer())?;
        let mut reservation = self.quotas.reserve_search(caller.payer(), budget)?;
        caller.yield_turn();
        let mut ticket = self.pool.submit(Priority::Analysis, search)?;
        let answer = tokio::time::timeout(LONGEST_QUEUING + budget, ticket.answer()).await;
        let (found, spent) =
            answer.map_err(|_| Error::unavailable("every search thread is busy"))??;
        reservation.spent = Some(spent);
        Ok(found)
    }

    pub async fn hint(&self, request: Request, id: GameId, think: Duration) -> Result<Hint> {
        let caller = &request.caller;
        let take = |stored: &StoredGame| {
            check_visible(caller, stored)?;
            decide(caller.user, stored, Command::TakeHint).map(Some)
        };
        let game = match self
            .commit(id, Occasion::of(request.key.as_ref()), take)
            .await?
        {
            Committed::Now(stored, _) => stored.game,
            // A repeat gets the hint that was paid for, not a free one for the board as it is now.
            Committed::Earlier(_, receipt) => {
                let log = self
                    .store
                    .db()
                    .await?
                    .events(id, 0, receipt.last_seq)
                    .await?;
                Game::from_log(&log).map_err(Error::internal)?
            }
        };
        let seat = game.seat_of(caller.user).ok_or(Refusal::NotAPlayer)?;
        let hint = match game.live() {
            Live::Lianliankan(_) => {
                tokio::task::spawn_blocking(move || tile_hint(game, seat)).await?
            }
            _ => {
                self.analyse(caller, think, move |engines, stop| {
                    stone_hint(engines, game, think, stop)
                })
                .await?
            }
        };
        hint.ok_or_else(|| Error::internal(format!("game {id} has no move to hint at")))
    }
}

fn tile_hint(game: Game, seat: Seat) -> Option<Hint> {
    let Live::Lianliankan(table) = game.live() else {
        return None;
    };
    let hint = table.board(seat)?.hint()?;
    Some(Hint {
        game,
        act: Act::Match(hint.pair),
        keeps_clearable: hint.keeps_clearable,
    })
}

fn stone_hint(
    engines: &mut Engines,
    game: Game,
    think: Duration,
    stop: &AtomicBool,
) -> Option<Hint> {
    let limits = Limits {
        time: Some(think),
        nodes: None,
        stop,
        seed: rand::random(),
    };
    let act = match (game.live(), game.live().scoring()) {
        (_, Some(scoring)) => match scoring.service_dead.clone()? {
            dead if dead == scoring.dead => Act::AcceptDead(dead),
            dead => Act::ProposeDead(dead),
        },
        (Live::Gomoku(gomoku), _) => engines.gomoku.act(gomoku, Level::STRONGEST, limits).into(),
        (Live::Go(table), _) => Act::Play(engines.go.choose_move(
            table.position(),
            Level::STRONGEST,
            limits,
        )),
        (Live::Lianliankan(_), _) => return None,
    };
    Some(Hint {
        game,
        act,
        keeps_clearable: false,
    })
}
