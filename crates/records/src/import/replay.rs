//! Plays a file's moves under one set of rules, as far as they are legal.

use tengen_rules::gomoku::Outcome;
use tengen_rules::{Color, Move, Setup, go, gomoku};

use crate::draft::WrittenMove;
use crate::record::{Ending, Reason, Rules};
use crate::warning::{Warning, WarningKind};

pub struct Replay {
    pub setup: Setup,
    pub moves: Vec<Move>,
    /// A warning about the first illegal move.
    pub cut_short: Option<Warning>,
    /// How the board ends the game.
    pub ending: Option<Ending>,
}

/// Fails, with the cause, if the rules or the setup give no position to start from.
pub fn replay(rules: Rules, setup: Setup, written: &[WrittenMove]) -> Result<Replay, String> {
    let mut position = Position::new(rules, &setup)?;
    let mut moves = Vec::new();
    let mut cut_short = None;
    for (number, written) in (1..).zip(written) {
        match position.play(rules, written) {
            Ok(played) => moves.push(played),
            Err(cause) => {
                let line = written.line;
                let text = format!(
                    "move {number}, on line {line}, is illegal ({cause}), so the game stops before it"
                );
                let warning = WarningKind::IllegalMove.saying(text);
                cut_short = Some(warning.on_line(line).with_value(number));
                break;
            }
        }
    }
    Ok(Replay {
        setup,
        moves,
        cut_short,
        ending: position.ending(),
    })
}

enum Position {
    Gomoku(gomoku::Position),
    Go(go::Position),
}

impl Position {
    fn new(rules: Rules, setup: &Setup) -> Result<Position, String> {
        if let Some(fault) = rules.fault() {
            return Err(format!(
                "a board of size {} is refused: {fault}",
                rules.size()
            ));
        }
        match rules {
            Rules::Gomoku(rules) => gomoku::Position::new(rules, setup)
                .map(Position::Gomoku)
                .map_err(|why| why.to_string()),
            Rules::Go(rules) => go::Position::new(rules, setup)
                .map(Position::Go)
                .map_err(|why| why.to_string()),
        }
    }

    fn to_move(&self) -> Color {
        match self {
            Position::Gomoku(position) => position.to_move(),
            Position::Go(position) => position.to_move(),
        }
    }

    fn play(&mut self, rules: Rules, written: &WrittenMove) -> Result<Move, String> {
        let played = written.location.resolve(rules)?;
        let to_move = self.to_move();
        let refusal = match self {
            _ if written.color == Some(to_move.other()) => Some(format!("it is {to_move}'s turn")),
            Position::Gomoku(position) => position.play(played).err().map(|why| why.to_string()),
            Position::Go(position) => position.play(played).err().map(|why| why.to_string()),
        };
        match refusal {
            Some(why) => Err(format!("{}: {why}", rules.notation().move_name(played))),
            None => Ok(played),
        }
    }

    fn ending(&self) -> Option<Ending> {
        let Position::Gomoku(position) = self else {
            return None;
        };
        let outcome = position.outcome()?;
        let reason = match outcome {
            Outcome::Five { .. } => Reason::Five,
            Outcome::Foul(_) => Reason::Foul,
            Outcome::BoardFull => Reason::BoardFull,
            Outcome::Passes => Reason::Passes,
        };
        Some(Ending::new(outcome.winner(), Some(reason)))
    }
}
