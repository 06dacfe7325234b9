//! What the engines make of a game: its next move, a draw offer, its dead stones.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_engine::go::{Choice, DeadChain};
use tengen_engine::{Level, Limits};
use tengen_rules::{Move, Point, Seat, go};

use super::Engines;
use super::pool::Priority;
use crate::lifecycle::{Act, Command, Game, Millis, OfferOutcome, Position, Work};

/// The engine takes a draw when its chance is below the first, or late in a game below the second.
const DRAWS_WHEN_BEHIND: f32 = 0.4;
const DRAWS_WHEN_LEVEL: f32 = 0.55;
const LATE_PLY: u32 = 40;
pub const DRAW_THOUGHT: Duration = Duration::from_millis(200);

pub fn priority(game: &Game, work: Work) -> Priority {
    let level = game.engine().map_or(u8::MAX, |(_, engine)| engine.level);
    let is_quick = match (work, game.position()) {
        (Work::Race { .. }, _) => true,
        _ if game.outside_engine().is_some() => false,
        (Work::Reply(_), Position::Gomoku(_)) if level <= 4 => true,
        (Work::Reply(_), _) => game.thinking_time() <= Some(Millis(25)),
        _ => false,
    };
    if is_quick {
        Priority::QuickReply
    } else {
        Priority::Reply
    }
}

impl Engines {
    /// The command that does `work`. `None` if the game cannot owe such work.
    pub(super) fn command_for(
        &mut self,
        game: &Game,
        work: Work,
        stop: &AtomicBool,
    ) -> Option<Command> {
        let limits = Limits {
            time: game.thinking_time().map(Duration::from),
            nodes: None,
            stop,
            seed: rand::random(),
        };
        let level = || Level::new(game.engine()?.1.level);
        let act = match (work, game.position()) {
            (Work::Reply(seat), _) if game.has_foul_to_claim(seat) => {
                return Some(Command::ClaimFoul);
            }
            (Work::Reply(_), Position::Gomoku(gomoku)) => {
                self.gomoku.act(gomoku, level()?, limits).into()
            }
            (Work::Reply(_), Position::Go(state)) => {
                match self.go.choose(state.position(), level()?, limits) {
                    Choice::Play(Move::Pass) => Act::Play(self.capture_or_pass(
                        state.position(),
                        &game.disputed_stones(),
                        stop,
                    )),
                    Choice::Play(played) => Act::Play(played),
                    Choice::Resign => return Some(Command::Resign),
                }
            }
            (Work::DeadStones, Position::Go(state)) => {
                Act::ProposeDead(self.dead_stones(state.position(), &game.disputed_stones(), stop))
            }
            (Work::Race { seat, .. }, Position::Lianliankan(state)) => {
                Act::Match(state.board(seat)?.hint()?.pair)
            }
            (Work::DrawAnswer { seat, offer }, _) => {
                let time = Some(DRAW_THOUGHT);
                let chance = self.chance(game.position(), Limits { time, ..limits });
                return Some(answer_draw(game, seat, offer, chance));
            }
            _ => return None,
        };
        Some(act.into())
    }

    /// A chain with a `disputed` stone is among them only if it is certain to die.
    pub fn dead_stones(
        &mut self,
        position: &go::Position,
        disputed: &[Point],
        stop: &AtomicBool,
    ) -> Vec<Point> {
        let mut chains = self.go.dead_chains(position, counting_limits(stop));
        chains.retain(|chain| !must_be_captured(chain, disputed));
        DeadChain::all_stones(chains)
    }

    pub(super) fn capture_or_pass(
        &mut self,
        position: &go::Position,
        disputed: &[Point],
        stop: &AtomicBool,
    ) -> Move {
        if disputed.is_empty() {
            return Move::Pass;
        }
        let is_prey = |chain: &DeadChain| must_be_captured(chain, disputed);
        let capture = self.go.capture(position, is_prey, counting_limits(stop));
        capture.unwrap_or(Move::Pass)
    }

    /// The chance of the side to move. `None` while the colours may still change hands.
    fn chance(&mut self, position: &Position, limits: Limits) -> Option<f32> {
        match position {
            Position::Gomoku(game) if !game.choice_is_ahead() => {
                let analysis = self.gomoku.analyze(game.position(), 1, limits);
                Some(analysis.candidates.first()?.win_probability)
            }
            Position::Go(state) => {
                let analysis = self.go.analyze(state.position(), 1, limits);
                Some(analysis.candidates.first()?.win_probability)
            }
            _ => None,
        }
    }
}

/// What the engine in `seat` says to a draw, given the chance of the side to move.
pub fn answer_draw(game: &Game, seat: Seat, offer: u32, movers_chance: Option<f32>) -> Command {
    let most = if game.history().ply() < LATE_PLY {
        DRAWS_WHEN_BEHIND
    } else {
        DRAWS_WHEN_LEVEL
    };
    let is_mover = game.position().color_of(seat) == game.position().color_to_move();
    let chance = movers_chance.map(|chance| if is_mover { chance } else { 1.0 - chance });
    let outcome = if chance.is_some_and(|chance| chance < most) {
        OfferOutcome::Accepted
    } else {
        OfferOutcome::Declined
    };
    Command::CloseOffer { id: offer, outcome }
}

/// No clock and a fixed seed, so that one board always gets the same reading.
fn counting_limits(stop: &AtomicBool) -> Limits<'_> {
    Limits {
        time: None,
        nodes: None,
        stop,
        seed: 0,
    }
}

fn must_be_captured(chain: &DeadChain, disputed: &[Point]) -> bool {
    !chain.is_certain && chain.stones.iter().any(|stone| disputed.contains(stone))
}
