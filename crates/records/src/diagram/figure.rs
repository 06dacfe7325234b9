//! What a diagram of Gomoku or Go shows, whatever it is drawn with.

use std::collections::HashMap;

use tengen_rules::gomoku::Outcome;
use tengen_rules::{Board, Color, Move, Notation, Point, go, gomoku};

/// A crowded board can have dozens of forbidden points; a note names only the first.
const MOST_NAMED_FOULS: usize = 3;

#[derive(Clone, Debug)]
pub struct Figure {
    pub game: &'static str,
    pub board: Board,
    pub notation: Notation,
    pub moves: Vec<Move>,
    pub stars: Vec<Point>,
    pub winning_line: Vec<Point>,
    pub forbidden: Vec<Point>,
    /// Where the ko rule forbids the next move.
    pub ko: Vec<Point>,
    pub dead: Vec<Point>,
    /// Sentences for under the board.
    pub notes: Vec<String>,
}

impl Figure {
    fn new(
        game: &'static str,
        board: &Board,
        notation: Notation,
        moves: &[Move],
        to_move: Color,
    ) -> Figure {
        let state = match moves.last() {
            Some(Move::Place(point)) => {
                format!(
                    "Move {}: {} {}",
                    moves.len(),
                    to_move.other(),
                    notation.name(*point)
                )
            }
            Some(Move::Pass) => format!("Move {}: {} passes", moves.len(), to_move.other()),
            None => format!("{to_move} to move"),
        };
        Figure {
            game,
            board: board.clone(),
            notation,
            moves: moves.to_vec(),
            stars: stars(board.size()),
            winning_line: Vec::new(),
            forbidden: Vec::new(),
            ko: Vec::new(),
            dead: Vec::new(),
            notes: vec![state],
        }
    }

    pub fn gomoku(position: &gomoku::Position, show_fouls: bool) -> Figure {
        let notation = position.rules().notation();
        let mut figure = Figure::new(
            "Gomoku",
            position.board(),
            notation,
            position.moves(),
            position.to_move(),
        );
        let note = match position.outcome() {
            Some(Outcome::Five { color, mut line }) => {
                line.sort_unstable();
                let names: Vec<_> = line.iter().map(|&point| notation.name(point)).collect();
                figure.winning_line = line;
                Some(format!("{color} wins: {}", names.join(" ")))
            }
            Some(Outcome::Foul(foul)) => Some(format!("White wins: Black has played {foul}")),
            Some(Outcome::BoardFull) => Some("Drawn: the board is full".to_owned()),
            Some(Outcome::Passes) => Some("Drawn: both have passed".to_owned()),
            None if show_fouls => {
                let fouls = position.forbidden();
                figure.forbidden = fouls.iter().map(|&(point, _)| point).collect();
                fouls_note(&fouls, notation)
            }
            None => None,
        };
        figure.notes.extend(note);
        figure
    }

    pub fn go(position: &go::Position, dead: &[Point]) -> Figure {
        let (board, rules) = (position.board(), position.rules());
        let mut figure = Figure::new(
            "Go",
            board,
            rules.notation(),
            position.moves(),
            position.to_move(),
        );
        let stones = board.stones().map(|(point, _)| point);
        figure.dead = stones.filter(|point| dead.contains(point)).collect();
        figure.ko = position.ko_points();
        let [black, white] = Color::BOTH.map(|color| position.captured_by(color));
        let komi = rules.komi.points();
        figure.notes.push(format!(
            "Captures: Black {black}, White {white}. Komi {komi}"
        ));
        figure
    }

    pub fn last(&self) -> Option<Point> {
        self.moves.last()?.point()
    }

    /// The number of the latest move on each point.
    pub fn numbers(&self) -> HashMap<Point, usize> {
        let numbered = self.moves.iter().zip(1..);
        numbered
            .filter_map(|(played, number)| Some((played.point()?, number)))
            .collect()
    }
}

fn fouls_note(fouls: &[(Point, gomoku::Foul)], notation: Notation) -> Option<String> {
    let named = fouls.iter().take(MOST_NAMED_FOULS);
    let mut names: Vec<_> = named
        .map(|&(point, foul)| format!("{} ({foul})", notation.name(point)))
        .collect();
    if fouls.len() > MOST_NAMED_FOULS {
        names.push(format!("and {} more", fouls.len() - MOST_NAMED_FOULS));
    }
    (!fouls.is_empty()).then(|| format!("Forbidden: {}", names.join(", ")))
}

/// The dots that help the eye: the corners' and the centre's, and on large boards the sides'.
fn stars(size: u8) -> Vec<Point> {
    let near = if size >= 13 { 3 } else { 2 };
    let (middle, far) = (size / 2, size - 1 - near);
    let mut stars = Vec::new();
    if size >= 8 {
        stars.extend([[near, near], [near, far], [far, near], [far, far]]);
    }
    if size % 2 == 1 {
        stars.push([middle, middle]);
    }
    if size % 2 == 1 && size >= 17 {
        stars.extend([[near, middle], [middle, near], [far, middle], [middle, far]]);
    }
    stars.into_iter().map(Point::from).collect()
}
