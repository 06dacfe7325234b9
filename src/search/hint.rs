//! The move that the engine would suggest to a player.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_engine::{Level, Limits};
use tengen_rules::Seat;

use super::{Chosen, Engines, Search};
use crate::error::{Error, Result};
use crate::lifecycle::{Act, Game, Position};
use crate::quotas::Call;

pub struct Hint {
    pub game: Arc<Game>,
    pub act: Act,
    pub keeps_clearable: bool,
}

impl Search {
    pub async fn hint(
        &self,
        caller: &Call,
        engine: &Chosen,
        game: Arc<Game>,
        seat: Seat,
        think: Duration,
    ) -> Result<Hint> {
        let hint = if game.rules().tiles().is_some() {
            tokio::task::spawn_blocking(move || tile_hint(game, seat)).await?
        } else if matches!(engine, Chosen::Outside(_)) && game.position().scoring().is_none() {
            let analysis = self.analyse_go(caller, engine, game.history(), 1, (think, None));
            let best = analysis.await?.candidates.into_iter().next();
            best.map(|best| Hint {
                game,
                act: Act::Play(best.played),
                keeps_clearable: false,
            })
        } else {
            let search = move |engines: &mut _, stop: &_| stone_hint(engines, game, think, stop);
            self.analyse(caller, think, search).await?
        };
        hint.ok_or_else(|| Error::internal("the game has no move to hint at"))
    }
}

fn tile_hint(game: Arc<Game>, seat: Seat) -> Option<Hint> {
    let Position::Lianliankan(state) = game.position() else {
        return None;
    };
    let hint = state.board(seat)?.hint()?;
    Some(Hint {
        game,
        act: Act::Match(hint.pair),
        keeps_clearable: hint.keeps_clearable,
    })
}

fn stone_hint(
    engines: &mut Engines,
    game: Arc<Game>,
    think: Duration,
    stop: &AtomicBool,
) -> Option<Hint> {
    let limits = Limits {
        time: Some(think),
        nodes: None,
        stop,
        seed: rand::random(),
    };
    let act = match (game.position(), game.position().scoring()) {
        (_, Some(scoring)) => match scoring.service_dead.clone()? {
            dead if dead == scoring.dead => Act::AcceptDead(dead),
            dead => Act::ProposeDead(dead),
        },
        (Position::Gomoku(gomoku), _) => {
            engines.gomoku.act(gomoku, Level::STRONGEST, limits).into()
        }
        (Position::Go(state), _) => Act::Play(engines.go.choose_move(
            state.position(),
            Level::STRONGEST,
            limits,
        )),
        (Position::Lianliankan(_), _) => return None,
    };
    Some(Hint {
        game,
        act,
        keeps_clearable: false,
    })
}
