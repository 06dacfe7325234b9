//! Moves: as a request would make them, and as they stand in a game.

use tengen_rules::gomoku::Action as Choice;
use tengen_rules::lianliankan::Pair;
use tengen_rules::{Move, Point};

use super::{color, names, seat, time};
use crate::api::pb;
use crate::lifecycle::{Act, Event, Fact, Game, Rules};

pub fn act(act: &Act, rules: &Rules) -> pb::Move {
    use pb::r#move::Action;
    let points = |points: &[Point]| pb::Points {
        points: point_names(points, rules),
    };
    let action = match act {
        Act::Play(played) | Act::Choose(Choice::Play(played)) => {
            Action::Point(move_name(*played, rules))
        }
        Act::Choose(Choice::ChooseColor(chosen)) => Action::ChooseColor(color(*chosen)),
        Act::Choose(Choice::AddStones) => Action::AddStones(pb::AddStones {}),
        Act::Choose(Choice::DeclareOffers(count)) => Action::DeclareOffers((*count).into()),
        Act::Choose(Choice::OfferFifths(offer)) => Action::OfferFifths(points(offer)),
        Act::Choose(Choice::KeepFifth(point)) => {
            Action::KeepFifth(move_name(Move::Place(*point), rules))
        }
        Act::Match(matched) => Action::Pair(pair(*matched)),
        Act::Shuffle => Action::Shuffle(pb::Shuffle {}),
        Act::ProposeDead(dead) => Action::ProposeDead(points(dead)),
        Act::AcceptDead(dead) => Action::AcceptDead(points(dead)),
        Act::Resume => Action::Resume(pb::Resume {}),
    };
    pb::Move {
        action: Some(action),
    }
}

/// The moves that the game was created with, then those of `standing`.
pub fn played_moves(
    game: &Game,
    standing: &[&Event],
) -> impl Iterator<Item = pb::PlayedMove> + use<> {
    use pb::played_move::Action;
    let start = game.history().start();
    let first_color = game
        .history()
        .at_ply(0)
        .and_then(|position| position.color_to_move());
    let colors = std::iter::successors(first_color, |color| Some(color.other()));
    let given = start.moves.iter().zip(colors).map(|(&played, mover)| {
        (
            None,
            game.create_time(),
            Some(mover),
            Action::Point(move_name(played, &start.rules)),
        )
    });
    let made = standing.iter().map(|event| {
        let (mover, action) = match event.fact {
            Fact::Moved { point, color, .. } => {
                (Some(color), Action::Point(move_name(point, &start.rules)))
            }
            Fact::Matched { pair: matched, .. } => (None, Action::Pair(pair(matched))),
            _ => (None, Action::Shuffle(pb::Shuffle {})),
        };
        (event.seat, event.time, mover, action)
    });
    let all: Vec<_> = given.chain(made).collect();
    (1..)
        .zip(all)
        .map(|(ply, (by, at, mover, action))| pb::PlayedMove {
            ply,
            seat: seat(by),
            time: Some(time(at)),
            color: color(mover),
            action: Some(action),
        })
}

pub(super) fn pair(pair: Pair) -> pb::Pair {
    let cell = |point: Point| {
        Some(pb::Cell {
            x: Some(point.x.into()),
            y: Some(point.y.into()),
        })
    };
    pb::Pair {
        first: cell(pair.first),
        second: cell(pair.second),
    }
}

pub(super) fn move_name(played: Move, rules: &Rules) -> String {
    rules
        .notation()
        .map(|notation| notation.move_name(played))
        .unwrap_or_default()
}

pub(super) fn point_names(points: &[Point], rules: &Rules) -> Vec<String> {
    rules
        .notation()
        .map(|notation| names(points, notation))
        .unwrap_or_default()
}
