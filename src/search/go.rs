//! Questions about a position of Go, which any engine that analyses can answer.

use std::time::Duration;

use tengen_engine::Limits;
use tengen_engine::go::Analysis;
use tengen_rules::Point;

use super::pool::Priority as ThreadPriority;
use super::{Chosen, DEAD_STONES_BUDGET, Engines, Search};
use crate::error::{Error, Result};
use crate::lifecycle::History;
use crate::outside::{Engine, GoGame, Priority, Timed};
use crate::quotas::Call;

impl Search {
    /// The search ends at `time`, or at `nodes` positions judged.
    pub async fn analyse_go(
        &self,
        caller: &Call,
        engine: &Chosen,
        history: &History,
        lines: usize,
        (time, nodes): (Duration, Option<u32>),
    ) -> Result<Analysis> {
        let game = GoGame::of(history).ok_or_else(not_go)?;
        if let Chosen::Outside(engine) = engine {
            let question = engine.analyse(Priority::Analysis, game, lines, (time, nodes));
            return self.ask_outside(caller, time, question).await;
        }
        let search = move |engines: &mut Engines, stop: &_| {
            let limits = Limits {
                time: Some(time),
                nodes: nodes.map(u64::from),
                stop,
                seed: 0,
            };
            engines.go.analyze(&game.position, lines, limits)
        };
        self.analyse(caller, time, search).await
    }

    pub async fn estimate_dead(
        &self,
        caller: &Call,
        engine: &Chosen,
        history: &History,
    ) -> Result<Vec<Point>> {
        let game = GoGame::before_passes(history).ok_or_else(not_go)?;
        if let Chosen::Outside(engine) = engine {
            let question = self.dead_stones_by(engine, Priority::Analysis, game);
            return self.ask_outside(caller, DEAD_STONES_BUDGET, question).await;
        }
        let search =
            move |engines: &mut Engines, stop: &_| engines.dead_stones(&game.position, &[], stop);
        self.analyse(caller, DEAD_STONES_BUDGET, search).await
    }

    /// Where it matters to the outside engine who moves first, the built-in one decides. Otherwise
    /// the fight would go to the player who happened to pass first.
    pub(super) async fn dead_stones_by(
        &self,
        engine: &Engine,
        priority: Priority,
        game: GoGame,
    ) -> Result<Timed<Vec<Point>>> {
        let position = game.position.clone();
        let readings = engine.lost_stones(priority, game, DEAD_STONES_BUDGET);
        let ([first, second], mut spent) = readings.await?;
        let mut votes = [&first[..], &second].concat();
        if first != second {
            let priority = match priority {
                Priority::Reply => ThreadPriority::Reply,
                _ => ThreadPriority::Analysis,
            };
            let search =
                move |engines: &mut Engines, stop: &_| engines.dead_stones(&position, &[], stop);
            let (own, took) = self.pool.submit(priority, search)?.answer().await?;
            votes.extend(own);
            spent += took;
        }
        votes.sort_unstable();
        let majorities = votes.chunk_by(Point::eq).filter(|same| same.len() > 1);
        Ok((majorities.map(|same| same[0]).collect(), spent))
    }
}

fn not_go() -> Error {
    Error::internal("the position is not one of Go")
}
