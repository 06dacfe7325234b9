//! An engine's look at the moves of a finished game. The built-in engine's budgets are of work, so
//! load changes nothing.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tengen_engine::Limits;
use tengen_engine::go::Analysis;
use tengen_engine::gomoku::Forced;
use tengen_rules::{Color, Move};

use super::pool::Priority;
use super::{Chosen, Engines, Search};
use crate::error::{Error, Result};
use crate::lifecycle::{Assessment, Game, GoFigures, History, Position};
use crate::outside::GoGame;

const GOMOKU_NODES: u64 = 60_000;

/// A node of Go costs in proportion to the board's points, so a larger board gets fewer.
const GO_NODES_BY_POINTS: u64 = 100 * 19 * 19;
const MOST_GO_NODES: u64 = 400;

/// A move that makes or stops a win this near is there for anybody to see.
const PLAIN_PLIES: u32 = 4;

/// Looks at one game's moves for a review, which was paid for in advance.
pub struct Assessor<'a> {
    search: &'a Search,
    engine: Chosen,
    game: Arc<Game>,
    /// In Go, the search after one move is the search before the next.
    ahead: Option<(u32, Analysis)>,
}

impl<'a> Assessor<'a> {
    pub fn new(search: &'a Search, engine: Chosen, game: Arc<Game>) -> Assessor<'a> {
        Assessor {
            search,
            engine,
            game,
            ahead: None,
        }
    }

    /// Looks at the move that follows `ply` moves. `was_winning`: its player's last move won by force.
    pub async fn assess(&mut self, ply: u32, was_winning: bool) -> Result<Assessment> {
        let game = self.game.clone();
        let assessment = if let Position::Go(_) = game.position() {
            self.assess_go(ply).await?
        } else {
            let assess = move |engines: &mut Engines, stop: &_| {
                engines.assess_gomoku(game.history(), ply, was_winning, stop)
            };
            let mut ticket = self.search.pool.submit(Priority::Review, assess)?;
            ticket.answer().await?.0
        };
        assessment.ok_or_else(|| Error::internal(format!("the game has no move {ply}")))
    }

    async fn assess_go(&mut self, ply: u32) -> Result<Option<Assessment>> {
        let at = |ply| GoGame::at_ply(self.game.history(), ply);
        let played = self.game.position().stone_moves().get(ply as usize);
        let (Some(&played), Some(before), Some(after)) = (played, at(ply), at(ply + 1)) else {
            return Ok(None);
        };
        let color = before.position.to_move();
        let own_lead = |analysis: &Analysis| match color {
            Color::Black => analysis.score_lead,
            Color::White => -analysis.score_lead,
        };
        let analysis = match self.ahead.take() {
            Some((at, analysis)) if at == ply => analysis,
            _ => self.analyse_go(before).await?,
        };
        let Some(best) = analysis.candidates.first() else {
            return Ok(None);
        };
        let (played_chance, played_lead) = if best.played == played {
            (best.win_probability, own_lead(&analysis))
        } else {
            let next = self.analyse_go(after).await?;
            let (_, next) = self.ahead.insert((ply + 1, next));
            let Some(answer) = next.candidates.first() else {
                return Ok(None);
            };
            (1.0 - answer.win_probability, own_lead(next))
        };
        Ok(Some(Assessment {
            color,
            played,
            played_chance,
            played_wins: false,
            best_line: best.line.clone(),
            best_chance: best.win_probability,
            best_wins_in: None,
            runner_up_chance: analysis.candidates.get(1).map(|each| each.win_probability),
            go: Some(GoFigures {
                played_lead,
                best_lead: own_lead(&analysis),
                nodes: analysis.nodes,
            }),
        }))
    }

    async fn analyse_go(&self, game: GoGame) -> Result<Analysis> {
        if let Chosen::Outside(engine) = &self.engine {
            return engine.review(game).await;
        }
        let points = u64::from(game.position.rules().size).pow(2);
        let nodes = MOST_GO_NODES.min(GO_NODES_BY_POINTS / points);
        let search = move |engines: &mut Engines, stop: &_| {
            (engines.go).analyze(&game.position, 2, limits(nodes, stop))
        };
        let mut ticket = self.search.pool.submit(Priority::Review, search)?;
        Ok(ticket.answer().await?.0)
    }
}

fn limits(nodes: u64, stop: &AtomicBool) -> Limits<'_> {
    Limits {
        time: None,
        nodes: Some(nodes),
        stop,
        seed: 0,
    }
}

/// A move of Gomoku as the engine sees it, from the side of its player.
struct Opinion {
    line: Vec<Move>,
    chance: f32,
    forced: Option<Forced>,
}

impl Opinion {
    fn wins_in(&self) -> Option<u32> {
        match self.forced {
            Some(Forced::WinIn(plies)) => Some(plies),
            _ => None,
        }
    }
}

impl Engines {
    fn assess_gomoku(
        &mut self,
        state: &History,
        ply: u32,
        was_winning: bool,
        stop: &AtomicBool,
    ) -> Option<Assessment> {
        let played = *state.position().stone_moves().get(ply as usize)?;
        let (before, after) = (state.at_ply(ply)?, state.at_ply(ply + 1)?);
        let color = before.color_to_move()?;
        // The search knows no protocol, under which a stone may be confined or meant to be even.
        if matches!(&before, Position::Gomoku(game) if game.in_opening()) {
            let answer = self.opinions(&after, 1, stop).into_iter().next();
            let chance = answer.map_or(0.5, |answer| 1.0 - answer.chance);
            return Some(Assessment::of_opening(color, played, chance));
        }
        let opinions = self.opinions(&before, 2, stop);
        let best = opinions.first()?;
        let (played_chance, played_wins) = if best.line.first() == Some(&played) {
            (best.chance, best.wins_in().is_some())
        } else if let Position::Gomoku(game) = &after
            && let Some(outcome) = game.position().outcome()
        {
            let won = outcome.winner().map(|winner| winner == color);
            (won.map_or(0.5, f32::from), won == Some(true))
        } else if matches!(&after, Position::Gomoku(game) if game.position().last_foul().is_some())
        {
            // White wins by claiming it.
            (0.0, false)
        } else {
            let answer = self.opinions(&after, 1, stop).into_iter().next()?;
            (
                1.0 - answer.chance,
                matches!(answer.forced, Some(Forced::LossIn(_))),
            )
        };

        let is_plain = |runner_up: &&Opinion| match (best.forced, runner_up.forced) {
            (Some(Forced::WinIn(plies)), _) => was_winning || plies <= PLAIN_PLIES,
            (_, Some(Forced::LossIn(plies))) => plies <= PLAIN_PLIES,
            _ => false,
        };
        Some(Assessment {
            color,
            played,
            played_chance,
            played_wins,
            best_line: best.line.clone(),
            best_chance: best.chance,
            best_wins_in: best.wins_in(),
            runner_up_chance: opinions
                .get(1)
                .filter(|second| !is_plain(second))
                .map(|second| second.chance),
            go: None,
        })
    }

    fn opinions(&mut self, position: &Position, lines: usize, stop: &AtomicBool) -> Vec<Opinion> {
        let Position::Gomoku(game) = position else {
            return Vec::new();
        };
        let limits = limits(GOMOKU_NODES * lines as u64, stop);
        let analysis = self.gomoku.analyze(game.position(), lines, limits);
        let candidates = analysis.candidates.into_iter();
        candidates
            .map(|each| Opinion {
                line: each.line,
                chance: each.win_probability,
                forced: each.forced,
            })
            .collect()
    }
}
