//! What outside engines do of the work that a game is owed.

use std::sync::Arc;
use std::time::Duration;

use tengen_engine::Level;
use tengen_engine::go::Choice;
use tengen_rules::{Move, Seat};

use super::pool::Priority as ThreadPriority;
use super::thinking::{DRAW_THOUGHT, answer_draw};
use super::{Chosen, Engines, Search};
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{Act, Command, Game, Position, Work};
use crate::outside::{Engine, GoGame, Priority, Timed, Use};

/// The longest that a count or a draw offer waits for an outside engine.
const LONGEST_ADVICE: Duration = Duration::from_secs(8);

impl Search {
    /// Whether `work` is a move of an engine that this replica's file does not have for the game.
    pub fn lacks_engine(&self, game: &Game, work: Work) -> bool {
        matches!(work, Work::Reply(_))
            && game.outside_engine().is_some()
            && self.opponent_in(game).is_none()
    }

    /// The commands that do `work`. `None` if it is for the built-in engine.
    pub(super) async fn delegate(
        &self,
        game: &Arc<Game>,
        work: Work,
    ) -> Result<Option<Timed<Vec<Command>>>> {
        let advice = match (work, self.opponent_in(game)) {
            _ if self.lacks_engine(game, work) => {
                let name = game.outside_engine();
                tracing::error!(name, "a game's engine is not in TENGEN_ENGINES");
                return Err(Error::new(Reason::EngineFailed, "the engine is gone"));
            }
            (Work::Reply(seat), Some(engine)) if !game.has_foul_to_claim(seat) => {
                return self.reply(engine, game).await;
            }
            // Neither is worth aborting a game for, so the built-in engine stands in after a failure.
            (Work::DrawAnswer { seat, offer }, Some(engine)) => {
                let answer = draw_answer(engine, game, seat, offer);
                tokio::time::timeout(LONGEST_ADVICE, answer).await
            }
            (Work::DeadStones, _) => tokio::time::timeout(LONGEST_ADVICE, self.count(game)).await,
            _ => return Ok(None),
        };
        let advice = advice.ok().flatten();
        Ok(advice.map(|(command, spent)| (vec![command], spent)))
    }

    fn opponent_in(&self, game: &Game) -> Option<&Arc<Engine>> {
        let engine = self.outside.named(game.outside_engine()?)?;
        engine.check(game.history().start()).ok().map(|()| engine)
    }

    async fn reply(
        &self,
        engine: &Engine,
        game: &Arc<Game>,
    ) -> Result<Option<Timed<Vec<Command>>>> {
        let level = game.engine().and_then(|(_, own)| Level::new(own.level));
        let (Some(level), Some(time)) = (level, game.thinking_time()) else {
            return Ok(None);
        };
        if let Position::Gomoku(gomoku) = game.position() {
            let turn = engine.gomoku_turn(gomoku, time.into()).await?;
            return Ok(turn.map(|(actions, spent)| {
                let commands = actions.into_iter().map(|action| Act::from(action).into());
                (commands.collect(), spent)
            }));
        }
        let (Some(go), disputed) = (GoGame::of(game.history()), game.disputed_stones()) else {
            return Ok(None);
        };
        let (position, is_disputed) = (go.position.clone(), !disputed.is_empty());
        let (choice, spent) = engine.go_move(go, level, time.into(), is_disputed).await?;
        let (command, more) = match choice {
            Choice::Resign => (Command::Resign, Duration::ZERO),
            // Or the person could keep dead stones alive by saying so.
            Choice::Play(Move::Pass) if is_disputed => {
                let capture = move |engines: &mut Engines, stop: &_| {
                    Act::Play(engines.capture_or_pass(&position, &disputed, stop)).into()
                };
                (self.pool.submit(ThreadPriority::Reply, capture)?.answer()).await?
            }
            Choice::Play(played) => (Act::Play(played).into(), Duration::ZERO),
        };
        Ok(Some((vec![command], spent + more)))
    }

    /// An opponent that can count has passed on its own reading, so that one is proposed. A dispute
    /// needs a proof, which only the built-in engine gives.
    async fn count(&self, game: &Game) -> Option<Timed<Command>> {
        let history = game.history();
        let engine = match self.opponent_in(game) {
            _ if !game.disputed_stones().is_empty() => return None,
            Some(engine) if engine.uses().contains(&Use::Scoring) => engine.clone(),
            _ => match self.default_for(Use::Scoring, history.start()) {
                Chosen::Outside(engine) => engine,
                Chosen::BuiltIn => return None,
            },
        };
        let go = GoGame::before_passes(history)?;
        let dead = self.dead_stones_by(&engine, Priority::Reply, go);
        let (dead, spent) = dead.await.ok()?;
        Some((Act::ProposeDead(dead).into(), spent))
    }
}

async fn draw_answer(
    engine: &Engine,
    game: &Game,
    seat: Seat,
    offer: u32,
) -> Option<Timed<Command>> {
    let go = GoGame::of(game.history()).filter(|_| engine.uses().contains(&Use::Analysis))?;
    let analysis = engine.analyse(Priority::Reply, go, 1, (DRAW_THOUGHT, None));
    let (analysis, spent) = analysis.await.ok()?;
    let chance = analysis.candidates.first().map(|best| best.win_probability);
    Some((answer_draw(game, seat, offer, chance), spent))
}
