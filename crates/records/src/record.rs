//! A game of Gomoku or Go, as a file can hold it.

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
        gomoku::Variant::Caro => "Caro",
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

/// One game. In an imported record, every move is legal in its turn, and each text is one line of
/// at most 100 characters with no control characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub rules: Rules,
    /// Empty for a Go handicap on its fixed points, which the rules imply.
    pub setup: Setup,
    pub moves: Vec<Move>,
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
            black_name: None,
            white_name: None,
            date: None,
            result: None,
            comments: Vec::new(),
        }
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
