//! The engine's look at one move of a finished game. Budgets are of work, so load changes nothing.

use std::sync::atomic::AtomicBool;

use tengen_engine::Limits;
use tengen_engine::gomoku::Forced;
use tengen_rules::Move;

use super::Engines;
use crate::lifecycle::{Assessment, History, Position};

const GOMOKU_NODES: u64 = 60_000;
const GO_PLAYOUTS: u64 = 1500;

/// A move that makes or stops a win this near is there for anybody to see.
const PLAIN_PLIES: u32 = 4;

/// A move as an engine sees it, from the side of its player.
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
    /// Looks at the move that follows `ply` moves. `was_winning`: its player's last move won by force.
    pub(super) fn assess(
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
        })
    }

    fn opinions(&mut self, position: &Position, lines: usize, stop: &AtomicBool) -> Vec<Opinion> {
        let limits = |nodes| Limits {
            time: None,
            nodes: Some(nodes),
            stop,
            seed: 0,
        };
        match position {
            Position::Gomoku(game) => {
                let analysis = self.gomoku.analyze(
                    game.position(),
                    lines,
                    limits(GOMOKU_NODES * lines as u64),
                );
                let candidates = analysis.candidates.into_iter();
                candidates
                    .map(|each| Opinion {
                        line: each.line,
                        chance: each.win_probability,
                        forced: each.forced,
                    })
                    .collect()
            }
            Position::Go(state) => {
                let candidates = self
                    .go
                    .analyze(state.position(), lines, limits(GO_PLAYOUTS))
                    .candidates
                    .into_iter();
                candidates
                    .map(|each| Opinion {
                        line: each.line,
                        chance: each.win_probability,
                        forced: None,
                    })
                    .collect()
            }
            Position::Lianliankan(_) => Vec::new(),
        }
    }
}
