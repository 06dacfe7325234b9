//! Judges the opening that a file states, against moves that are legal on the board.

use tengen_rules::Setup;
use tengen_rules::gomoku::{self, Action, Game, Illegal, Opening, Position, Prompt};

use crate::opening::{StatedOpening, protocol_name};
use crate::record::{Record, Rules};
use crate::warning::{Warning, WarningKind};

/// Gives `record` the stated opening. If that does not hold, it leaves `record` as it is, and the
/// error is the warning.
pub fn adopt(stated: StatedOpening, record: &mut Record) -> Result<(), Warning> {
    let Rules::Gomoku(free) = record.rules else {
        return Ok(());
    };
    let warning = |cause: String| {
        let name = stated.protocol.map(protocol_name);
        let name = name.map(|name| format!("{name} ")).unwrap_or_default();
        WarningKind::OpeningAssumed.saying(format!("the {name}opening was read as FREE: {cause}"))
    };
    if let Some(fault) = stated.fault {
        return Err(warning(fault));
    }
    let Some(opening) = stated.protocol.filter(|&named| named != Opening::Free) else {
        if stated.choices.is_empty() {
            return Ok(());
        }
        return Err(warning("the file has choices, but no protocol".to_owned()));
    };
    let rules = gomoku::Rules { opening, ..free };
    record.choices = replay(rules, record, stated.given, stated.choices).map_err(warning)?;
    record.rules = Rules::Gomoku(rules);
    record.given = stated.given;
    Ok(())
}

/// Each choice with the number of moves before it. The record may stop at any step.
fn replay(
    rules: gomoku::Rules,
    record: &Record,
    given: usize,
    choices: Vec<Action>,
) -> Result<Vec<(usize, Action)>, String> {
    rules.check().map_err(|why| why.to_string())?;
    if record.setup != Setup::default() {
        return Err("it needs an empty board, with Black to move".to_owned());
    }
    if given > record.moves.len() {
        let count = record.moves.len();
        return Err(format!("{given} moves are given, but the game has {count}"));
    }

    let mut game = Game::new(Position::empty(rules));
    let mut choices = choices.into_iter();
    let mut made = Vec::new();
    while game.in_opening() {
        let ply = game.position().moves().len();
        let wants_move = matches!(game.prompt(), Prompt::Play(_) | Prompt::KeepFifth);
        if ply >= given
            && !wants_move
            && let Some(choice) = choices.next()
        {
            let refused = |why| format!("a choice after move {ply} does not fit ({why})");
            game.check(&choice).map_err(refused)?;
            game.apply(&choice);
            made.push((ply, choice));
            continue;
        }

        let Some(&played) = record.moves.get(ply) else {
            break;
        };
        let refused = |why| match why {
            Illegal::OutOfStep(wanted) => format!("the file lacks {wanted} after move {ply}"),
            _ => {
                let name = rules.notation().move_name(played);
                format!("move {} does not fit ({name}: {why})", ply + 1)
            }
        };
        if ply < given {
            game.check_given(played).map_err(refused)?;
            game.apply_given(played);
        } else {
            let action = match (game.prompt(), played.point()) {
                (Prompt::KeepFifth, Some(point)) => Action::KeepFifth(point),
                _ => Action::Play(played),
            };
            game.check(&action).map_err(refused)?;
            game.apply(&action);
        }
    }
    match choices.next() {
        Some(_) => Err("the file has more choices than its moves call for".to_owned()),
        None => Ok(made),
    }
}
