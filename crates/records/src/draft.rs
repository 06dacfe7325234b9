//! A game as its file gives it: perhaps without its rules, and with moves not yet judged.

use tengen_rules::go::{HandicapBonus, Ko, Komi, Scoring};
use tengen_rules::gomoku::{FoulRule, Variant};
use tengen_rules::{Color, Move, Point};

use crate::import_error::{ImportError, Limit};
use crate::limits::{MOST_GAMES, MOST_MOVES, MOST_NOTES, within};
use crate::opening::StatedOpening;
use crate::record::{Ending, Game, Rules};
use crate::text::quoted;
use crate::warning::{Warning, WarningKind};

/// Where a move is played. What that means may depend on the game and the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Pass,
    At(Point),
    /// A column's letter, and a row counted from 1 at the bottom.
    Named(char, u8),
    /// SGF's `tt`: a pass, unless the board is large enough to have that point.
    PassOr(Point),
}

impl Location {
    /// The move under `rules`, or why there is none.
    pub fn resolve(self, rules: Rules) -> Result<Move, String> {
        let is_on_board = |point: Point| point.x.max(point.y) < rules.size();
        match self {
            Location::At(point) | Location::PassOr(point) if is_on_board(point) => {
                Ok(Move::Place(point))
            }
            Location::Pass | Location::PassOr(_) => Ok(Move::Pass),
            Location::At(Point { x, y }) => {
                Err(format!("{x},{y}, counted from zero, is off the board"))
            }
            Location::Named(column, row) => {
                let point = rules.notation().point(&format!("{column}{row}"));
                point.map(Move::Place).map_err(|why| why.to_string())
            }
        }
    }
}

/// A move as a file writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub color: Option<Color>,
    pub location: Location,
    pub line: usize,
}

/// What a file says of the rules of Go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GoOptions {
    pub scoring: Option<Scoring>,
    pub ko: Option<Ko>,
    pub komi: Option<Komi>,
    /// The file wrote it in the stones that Chinese rules count, each worth two points.
    pub komi_is_in_stones: bool,
    pub handicap: u8,
    pub handicap_bonus: HandicapBonus,
    pub allow_suicide: bool,
}

/// `None` is what the file does not say.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Where the game begins.
    pub line: usize,
    pub game: Option<Game>,
    /// What this format holds, if the file does not say.
    pub usual_game: Game,
    /// Why this seems to be neither game. It refuses the file, unless the caller names the game.
    pub refusal: Option<ImportError>,
    pub variant: Option<Variant>,
    pub usual_variant: Variant,
    pub fouls: Option<FoulRule>,
    pub opening: StatedOpening,
    pub size: Option<u8>,
    pub go: GoOptions,
    pub stones: Vec<(Point, Color)>,
    pub to_move: Option<Color>,
    pub moves: Vec<WrittenMove>,
    pub black_name: Option<String>,
    pub white_name: Option<String>,
    pub date: Option<String>,
    pub result: Option<Ending>,
    pub notes: Vec<Warning>,
}

impl Draft {
    pub fn new(line: usize) -> Draft {
        Draft {
            line,
            game: None,
            usual_game: Game::Gomoku,
            refusal: None,
            variant: None,
            usual_variant: Variant::Freestyle,
            fouls: None,
            opening: StatedOpening::default(),
            size: None,
            go: GoOptions::default(),
            stones: Vec::new(),
            to_move: None,
            moves: Vec::new(),
            black_name: None,
            white_name: None,
            date: None,
            result: None,
            notes: Vec::new(),
        }
    }

    pub fn play(&mut self, written: WrittenMove) -> Result<(), ImportError> {
        self.moves.push(written);
        within(Limit::Moves, MOST_MOVES, self.moves.len())
    }

    /// Takes the komi from the text of a number, or of `6目半`. `650` is in hundredths, and `3.25` or
    /// `325` in stones.
    pub fn read_komi(&mut self, written: &str) {
        let number = match written.split_once('目') {
            Some((points, rest)) => {
                let points = points.trim_start_matches(['黒', '黑']).parse::<u8>().ok();
                points.map(|points| {
                    f64::from(points) + if rest.starts_with('半') { 0.5 } else { 0.0 }
                })
            }
            None => match written.parse::<i32>() {
                Ok(hundredths @ (..=-100 | 50 | 100..)) => Some(f64::from(hundredths) / 100.0),
                _ => written.replace(',', ".").parse().ok(),
            },
        };
        let in_points = number.and_then(Komi::from_points);
        self.go.komi = in_points.or(number.and_then(|stones| Komi::from_points(2.0 * stones)));
        self.go.komi_is_in_stones = self.go.komi != in_points;
        let shown = quoted(written);
        match self.go.komi.map(Komi::points) {
            Some(points) if written.parse() == Ok(points) => {}
            Some(points) => self.note(
                WarningKind::KomiAssumed.saying(format!("the komi {shown} was read as {points}")),
            ),
            None => self.note(
                WarningKind::KomiAssumed.saying(format!("the komi {shown} was not understood")),
            ),
        }
    }

    /// Takes the number of handicap stones from its text. One stone is no handicap.
    pub fn read_handicap(&mut self, written: &str) {
        match written.trim_end_matches(".0").parse() {
            Ok(stones) => self.go.handicap = if stones < 2 { 0 } else { stones },
            Err(_) => self.note(WarningKind::HandicapAssumed.saying(format!(
                "the handicap {} is no number of stones, and was ignored",
                quoted(written)
            ))),
        }
    }

    /// Adds a warning about this game, once.
    pub fn note(&mut self, note: Warning) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// What a format's reader has found.
#[derive(Default)]
pub struct Drafts {
    pub games: Vec<Draft>,
    pub warnings: Vec<Warning>,
}

impl Drafts {
    pub fn push(&mut self, draft: Draft) -> Result<(), ImportError> {
        self.games.push(draft);
        within(Limit::Games, MOST_GAMES, self.games.len())
    }

    pub fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    pub fn skip_title(&mut self, line: usize, title: &str) {
        let title = quoted(title);
        self.warn(
            WarningKind::TextSkipped
                .saying(format!("line {line}: {title} was skipped as a title"))
                .on_line(line),
        );
    }
}
