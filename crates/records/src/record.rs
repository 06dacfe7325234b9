//! A game of Gomoku or Go, as a file can hold it.

use tengen_rules::gomoku::{Action, Opening};
use tengen_rules::{Color, Move, Notation, Setup, go, gomoku};

/// The games that have records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Gomoku,
    Go,
}

/// A game and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Gomoku(gomoku::Rules),
    Go(go::Rules),
}

impl Rules {
    pub fn game(&self) -> Game {
        match self {
            Rules::Gomoku(_) => Game::Gomoku,
            Rules::Go(_) => Game::Go,
        }
    }

    pub fn size(&self) -> u8 {
        match self {
            Rules::Gomoku(rules) => rules.size,
            Rules::Go(rules) => rules.size,
        }
    }

    pub fn notation(&self) -> Notation {
        match self {
            Rules::Gomoku(rules) => rules.notation(),
            Rules::Go(rules) => rules.notation(),
        }
    }

    /// The opening protocol, unless the first moves are free.
    pub(crate) fn protocol(&self) -> Option<Opening> {
        match self {
            Rules::Gomoku(rules) if rules.opening != Opening::Free => Some(rules.opening),
            _ => None,
        }
    }

    /// Why no game can be played under these rules, if none can.
    pub(crate) fn fault(&self) -> Option<String> {
        match self {
            Rules::Gomoku(rules) => rules.check().err().map(|why| format!("in Gomoku, {why}")),
            Rules::Go(rules) => rules.check().err().map(|why| format!("in Go, {why}")),
        }
    }
}

/// The name that files give a variant.
pub(crate) fn variant_name(variant: gomoku::Variant) -> &'static str {
    match variant {
        gomoku::Variant::Freestyle => "Freestyle",
        gomoku::Variant::Standard => "Standard",
        gomoku::Variant::Renju => "Renju",
        gomoku::Variant::Caro | gomoku::Variant::ExactCaro => "Caro",
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Five,
    Foul,
    BoardFull,
    Passes,
    Resignation,
    Timeout,
    Score,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    /// `None` in a draw.
    pub winner: Option<Color>,
    pub reason: Option<Reason>,
    /// The winner's lead in points, in Go.
    pub margin: Option<f64>,
}

impl Ending {
    pub(crate) fn new(winner: Option<Color>, reason: Option<Reason>) -> Ending {
        Ending {
            winner,
            reason,
            margin: None,
        }
    }
}

/// One game. In an imported record, every move and choice is legal in its turn, and each text is
/// one line of at most 100 characters with no control characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub rules: Rules,
    /// Empty for a Go handicap on its fixed points, which the rules imply.
    pub setup: Setup,
    pub moves: Vec<Move>,
    /// Under an opening protocol, how many of the moves no seat made. They pass over its choices.
    pub given: usize,
    /// The opening's choices, each after that many moves. The kept fifth move is among the moves.
    pub choices: Vec<(usize, Action)>,
    /// Names and the winner go by the colours that are held where the record ends, even if the
    /// opening has not settled them.
    pub black_name: Option<String>,
    pub white_name: Option<String>,
    /// As the file wrote it.
    pub date: Option<String>,
    pub result: Option<Ending>,
    /// Each on the position after that many moves. Only the SGF export writes them.
    pub comments: Vec<(usize, String)>,
}

impl Record {
    /// A game from the usual start, with nothing else known about it.
    pub fn new(rules: Rules, moves: Vec<Move>) -> Record {
        Record {
            rules,
            setup: Setup::default(),
            moves,
            given: 0,
            choices: Vec::new(),
            black_name: None,
            white_name: None,
            date: None,
            result: None,
            comments: Vec::new(),
        }
    }

    /// What the seats did after the given moves, in order.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        for (ply, &played) in self.moves.iter().enumerate().skip(self.given) {
            actions.extend(self.choices_at(ply).cloned());
            actions.push(match (actions.last(), played) {
                (Some(Action::OfferFifths(_)), Move::Place(point)) => Action::KeepFifth(point),
                _ => Action::Play(played),
            });
        }
        actions.extend(self.choices_at(self.moves.len()).cloned());
        actions
    }

    /// The choices that are made after `ply` moves.
    pub(crate) fn choices_at(&self, ply: usize) -> impl Iterator<Item = &Action> {
        let here = self.choices.iter().filter(move |(at, _)| *at == ply);
        here.map(|(_, choice)| choice)
    }

    /// What stands before the first move, a fixed handicap included.
    pub(crate) fn start(&self) -> Setup {
        match self.rules {
            Rules::Go(rules) if rules.handicap > 0 && !self.setup.has_stones() => Setup {
                black: go::handicap_points(rules.size, rules.handicap),
                white: Vec::new(),
                to_move: Color::White,
            },
            _ => self.setup.clone(),
        }
    }

    /// Each move with its colour.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Color, Move)> {
        let first = self.start().to_move;
        let colors = [first, first.other()].into_iter().cycle();
        colors.zip(self.moves.iter().copied())
    }
}
