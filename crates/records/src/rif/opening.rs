//! A game's `rule`, `swap` and `alt` attributes, as an opening's protocol and choices.
//!
//! `swap` has a mark for each choice of colour in turn: `R` if the players changed colours, and `-`
//! if not. `alt` lists the fifth moves that were offered besides the one that was played.

use tengen_rules::gomoku::{self, Action, Alternative, Game, Opening, Position, Prompt, Variant};
use tengen_rules::{Color, Move, Point};

use crate::draft::Draft;
use crate::move_list::{Token, tokens};
use crate::opening::protocol_named;
use crate::record::Rules;
use crate::text::quoted;
use crate::warning::WarningKind;

/// States the opening in a draft that has its variant and its moves.
pub fn read(draft: &mut Draft, rule: Option<&str>, swap: &str, alt: Option<&str>) {
    // Renju's old Swap rule has fifth moves, and is not the Swap of Gomoku.
    let is_ours =
        |&named: &Opening| named != Opening::Swap || draft.variant != Some(Variant::Renju);
    let Some(protocol) = rule.and_then(protocol_named).filter(is_ours) else {
        if swap
            .chars()
            .chain(alt.unwrap_or_default().chars())
            .any(|c| c != '-')
        {
            draft.opening.fail(match rule {
                Some(rule) => format!("Tengen has no protocol for the rule {}", quoted(rule)),
                None => "the file has `swap` or `alt`, but does not name its rule".to_owned(),
            });
        }
        return;
    };
    draft.opening.set_protocol(protocol);
    let rules = gomoku::Rules {
        opening: protocol,
        ..gomoku::Rules::new(Variant::Renju, gomoku::Rules::USUAL_SIZE)
    };
    let moves: Vec<Move> = draft
        .moves
        .iter()
        .map_while(|written| written.location.resolve(Rules::Gomoku(rules)).ok())
        .collect();
    let offer = offer(rules, alt, moves.get(4).and_then(|fifth| fifth.point()));
    match choices(rules, &moves, swap, &offer) {
        Ok(choices) => {
            let is_lone = choices.contains(&Action::DeclareOffers(1));
            if is_lone && alt.is_some_and(str::is_empty) {
                draft.note(
                    WarningKind::OpeningAssumed
                        .saying("`alt` is empty, so a single fifth move was assumed"),
                );
            }
            draft.opening.choices = choices;
        }
        Err(cause) => draft.opening.fail(cause),
    }
}

/// Every fifth move that was offered. The error matters only if the protocol asks for an offer.
type Offer = Result<Vec<Point>, String>;

fn offer(rules: gomoku::Rules, alt: Option<&str>, fifth: Option<Point>) -> Offer {
    let alt = alt.ok_or("the game has no `alt`")?;
    let point = |token: &Token| match token {
        Token::Move(location) => location.resolve(Rules::Gomoku(rules)).ok()?.point(),
        Token::Number(_) => None,
    };
    let points: Option<Vec<Point>> = match alt {
        "-" => Some(Vec::new()),
        _ => tokens(alt)
            .ok()
            .and_then(|tokens| tokens.iter().map(point).collect()),
    };
    let mut points = points.ok_or(format!("`alt` is {}, not a list of points", quoted(alt)))?;
    points.extend(fifth.filter(|fifth| !points.contains(fifth)));
    Ok(points)
}

/// Follows the protocol to learn what each mark answers. It stops after an illegal step, which the
/// importer then names.
fn choices(
    rules: gomoku::Rules,
    moves: &[Move],
    swap: &str,
    offer: &Offer,
) -> Result<Vec<Action>, String> {
    let mut game = Game::new(Position::empty(rules));
    if game.choice_is_ahead() && swap.is_empty() {
        return Err("the game has no `swap`".to_owned());
    }
    let has_others = offer.as_ref().is_ok_and(|points| points.len() > 1);
    let mut marks = swap.chars().filter(|c| !c.is_whitespace());
    let mut choices = Vec::new();
    while game.in_opening() {
        let next = moves.get(game.position().moves().len()).copied();
        let action = match game.prompt() {
            Prompt::Play(_) => next.map(Action::Play),
            Prompt::KeepFifth => next.and_then(Move::point).map(Action::KeepFifth),
            Prompt::ChooseColor(Some(Alternative::OfferFifths(_))) if has_others => {
                Some(Action::OfferFifths(offer.clone()?))
            }
            Prompt::ChooseColor(_) => marks.next().map(|mark| color(&game, mark)).transpose()?,
            // Without a fifth move, `alt` cannot tell the whole offer.
            _ if moves.len() < 5 => None,
            Prompt::DeclareOffers { .. } => {
                let count = u8::try_from(offer.clone()?.len());
                Some(Action::DeclareOffers(count.unwrap_or(u8::MAX)))
            }
            Prompt::OfferFifths { .. } => Some(Action::OfferFifths(offer.clone()?)),
        };
        let Some(action) = action else {
            break;
        };
        if action.played().is_none() {
            choices.push(action.clone());
        }
        if game.check(&action).is_err() {
            return Ok(choices);
        }
        game.apply(&action);
    }

    let is_offer = |choice: &Action| matches!(choice, Action::OfferFifths(_));
    let lacks_choice = game.in_opening() && game.position().moves().len() < moves.len();
    if lacks_choice {
        Ok(choices)
    } else if marks.any(|mark| mark != '-') {
        Err(format!(
            "`swap` is {}, which has too many marks",
            quoted(swap)
        ))
    } else if has_others && !choices.iter().any(is_offer) {
        Err("`alt` has fifth moves, but the game comes to no offer".to_owned())
    } else {
        Ok(choices)
    }
}

/// The colour that the awaited seat takes.
fn color(game: &Game, mark: char) -> Result<Action, String> {
    let held = if game.holder(Color::Black) == game.awaited() {
        Color::Black
    } else {
        Color::White
    };
    match mark {
        '-' => Ok(Action::ChooseColor(held)),
        'R' | 'r' => Ok(Action::ChooseColor(held.other())),
        _ => Err(format!("`swap` has the mark {mark:?}, not R or -")),
    }
}
