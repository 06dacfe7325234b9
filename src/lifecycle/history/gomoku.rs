//! A game of Gomoku: its acts as facts, and its outcomes as results.

use tengen_rules::gomoku::{Action, Game, Outcome};

use crate::lifecycle::{Act, Ending, Fact, GameResult, Refusal};

pub fn outcome(game: &Game) -> Option<GameResult> {
    let outcome = game.position().outcome()?;
    let ending = match outcome {
        Outcome::Five { .. } => Ending::Five,
        Outcome::Foul(_) => Ending::Foul,
        Outcome::BoardFull => Ending::BoardFull,
        Outcome::Passes => Ending::Passes,
    };
    let winner = outcome.winner().map(|color| game.holder(color));
    Some(GameResult::new(winner, ending))
}

pub fn judge(game: &Game, act: Act) -> Result<Vec<Fact>, Refusal> {
    let action = match act {
        Act::Play(played) => Action::Play(played),
        Act::Choose(choice) => choice,
        _ => return Err(Refusal::WrongKind("a `point`, or a choice in its opening")),
    };
    game.check(&action)?;
    let moved = action.played().map(|point| Fact::Moved {
        point,
        color: game.position().to_move(),
        captures: Vec::new(),
    });
    let chosen = match action {
        Action::Play(_) => None,
        choice => Some(Fact::OpeningChosen { choice }),
    };
    Ok(chosen.into_iter().chain(moved).collect())
}

pub fn record(game: &mut Game, fact: &Fact) {
    match fact {
        Fact::Moved { point, .. } => game.apply(&Action::Play(*point)),
        Fact::OpeningChosen { choice } => game.apply(choice),
        _ => {}
    }
}
