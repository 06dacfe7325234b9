//! Points, moves and setups, read in the notation of their game.

use tengen_rules::gomoku::Action as Choice;
use tengen_rules::lianliankan::{Mismatch, Pair};
use tengen_rules::{Color, Notation, Point, Setup};

use super::{choice, small};
use crate::api::pb;
use crate::api::pb::play_move_request::Action;
use crate::error::{Error, Result};
use crate::lifecycle::{Act, MOST_MOVES, Refusal, Rules, Start};

pub fn act(action: &Action, rules: &Rules) -> Result<Act> {
    let notation = || {
        rules
            .notation()
            .ok_or(Refusal::WrongKind("a `pair` or a `shuffle`"))
    };
    Ok(match action {
        Action::Point(text) => Act::Play(notation()?.parse_move(text)?),
        Action::Pair(pair) => Act::Match(Pair {
            first: cell("pair.first", pair.first)?,
            second: cell("pair.second", pair.second)?,
        }),
        Action::Shuffle(_) => Act::Shuffle,
        Action::ChooseColor(number) => {
            let color = color("choose_color", *number)?;
            Act::Choose(Choice::ChooseColor(color.ok_or_else(|| {
                Error::invalid("choose_color", "give BLACK or WHITE")
            })?))
        }
        Action::AddStones(_) => Act::Choose(Choice::AddStones),
        Action::DeclareOffers(count) => Act::Choose(Choice::DeclareOffers(small(*count))),
        Action::OfferFifths(offer) => Act::Choose(Choice::OfferFifths(points(
            "offer_fifths",
            &offer.points,
            notation()?,
        )?)),
        Action::KeepFifth(text) => Act::Choose(Choice::KeepFifth(notation()?.point(text)?)),
        Action::ProposeDead(dead) => {
            Act::ProposeDead(points("propose_dead", &dead.points, notation()?)?)
        }
        Action::AcceptDead(dead) => {
            Act::AcceptDead(points("accept_dead", &dead.points, notation()?)?)
        }
        Action::Resume(_) => Act::Resume,
    })
}

pub fn points(field: &str, texts: &[String], notation: Notation) -> Result<Vec<Point>> {
    let point = |text: &String| {
        notation
            .point(text)
            .map_err(|cause| Error::from(cause).in_field(field))
    };
    texts.iter().map(point).collect()
}

pub fn start(rules: Rules, setup: Option<pb::Setup>, moves: &[String]) -> Result<Start> {
    let setup = setup.unwrap_or_default();
    let Some(notation) = rules.notation() else {
        if setup != pb::Setup::default() || !moves.is_empty() {
            return Err(Error::invalid(
                "rules",
                "Lianliankan takes no `setup` or `moves`",
            ));
        }
        return Ok(Start {
            rules,
            setup: Setup::default(),
            moves: Vec::new(),
        });
    };
    if moves.len() > MOST_MOVES as usize {
        return Err(Error::too_large("moves", MOST_MOVES));
    }

    let setup = Setup {
        black: points("setup.black", &setup.black, notation)?,
        white: points("setup.white", &setup.white, notation)?,
        to_move: color("setup.to_move", setup.to_move)?.unwrap_or(rules.usual_first_color()),
    };
    let played = |(index, text): (usize, &String)| {
        notation
            .parse_move(text)
            .map_err(|cause| Error::from(cause).at_move(index))
    };
    Ok(Start {
        rules,
        setup,
        moves: moves
            .iter()
            .enumerate()
            .map(played)
            .collect::<Result<_>>()?,
    })
}

pub(super) fn color(field: &str, number: i32) -> Result<Option<Color>> {
    Ok(match choice(field, number)? {
        pb::Color::Unspecified => None,
        pb::Color::Black => Some(Color::Black),
        pb::Color::White => Some(Color::White),
    })
}

fn cell(field: &str, cell: Option<pb::Cell>) -> Result<Point> {
    let Some(pb::Cell {
        x: Some(x),
        y: Some(y),
    }) = cell
    else {
        return Err(Error::invalid(field, "give both `x` and `y`"));
    };
    match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point::new(x, y)),
        _ => Err(Refusal::Tiles(Mismatch::OffBoard).into()),
    }
}
