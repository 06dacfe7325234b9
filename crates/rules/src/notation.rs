//! Points as people write them: `h8` in Gomoku, `Q16` in Go, and `7,7` in either.

use crate::{Move, Point};

/// The names of the points of one board. Row 1 is at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    columns: &'static [u8],
}

/// Why a text names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("{text:?} is not a point: write a column and a row, as in {example}, or x,y from zero")]
    Unreadable { text: String, example: String },
    #[error("{text} is off the board, which runs from {first} to {last}")]
    OffBoard {
        text: String,
        first: String,
        last: String,
    },
}

impl Notation {
    /// Lower-case columns, with `i`. Panics on a size over 26.
    pub fn gomoku(size: u8) -> Notation {
        let columns = &b"abcdefghijklmnopqrstuvwxyz"[..usize::from(size)];
        Notation { columns }
    }

    /// Upper-case columns, without `I`. Panics on a size over 25.
    pub fn go(size: u8) -> Notation {
        let columns = &b"ABCDEFGHJKLMNOPQRSTUVWXYZ"[..usize::from(size)];
        Notation { columns }
    }

    pub fn size(self) -> u8 {
        self.columns.len() as u8
    }

    pub fn column(self, x: u8) -> char {
        char::from(self.columns[usize::from(x)])
    }

    /// The name of a point on the board.
    pub fn name(self, point: Point) -> String {
        // Every move in every answer is named, and this is quicker than `format!`.
        let row = self.size() - point.y;
        let mut name = String::with_capacity(3);
        name.push(self.column(point.x));
        if row >= 10 {
            name.push(char::from(b'0' + row / 10));
        }
        name.push(char::from(b'0' + row % 10));
        name
    }

    pub fn move_name(self, played: Move) -> String {
        match played {
            Move::Place(point) => self.name(point),
            Move::Pass => "pass".to_owned(),
        }
    }

    /// Reads a point in either case, with or without blanks around it.
    ///
    /// ```
    /// use tengen_rules::{Notation, Point};
    ///
    /// assert_eq!(Notation::gomoku(15).point(" H8 "), Ok(Point::new(7, 7)));
    /// assert_eq!(Notation::go(19).point("j19"), Ok(Point::new(8, 0)));
    /// assert_eq!(Notation::go(19).point("3, 15"), Ok(Point::new(3, 15)));
    /// ```
    pub fn point(self, text: &str) -> Result<Point, NotationError> {
        let text = text.trim();
        let size = self.size();
        let Some((x, y)) = self.coordinates(text) else {
            return Err(NotationError::Unreadable {
                text: excerpt(text),
                example: self.name(Point::new(size / 2, size / 2)),
            });
        };
        let on_board = |value: i64| u8::try_from(value).ok().filter(|&value| value < size);
        match (on_board(x), on_board(y)) {
            (Some(x), Some(y)) => Ok(Point::new(x, y)),
            _ => Err(NotationError::OffBoard {
                text: excerpt(text),
                first: self.name(Point::new(0, size - 1)),
                last: self.name(Point::new(size - 1, 0)),
            }),
        }
    }

    /// Reads a point, or the word `pass`.
    pub fn parse_move(self, text: &str) -> Result<Move, NotationError> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        self.point(text).map(Move::Place)
    }

    fn coordinates(self, text: &str) -> Option<(i64, i64)> {
        if let Some((x, y)) = text.split_once(',') {
            return Some((x.trim().parse().ok()?, y.trim().parse().ok()?));
        }
        let (letter, row) = text.split_at_checked(1)?;
        let letter = letter.as_bytes()[0];
        if !letter.is_ascii_alphabetic() || !row.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let size = i64::from(self.size());
        let mut columns = self.columns.iter();
        let x = columns.position(|column| column.eq_ignore_ascii_case(&letter));
        let is_skipped_i = letter.eq_ignore_ascii_case(&b'i') && self.columns[0] == b'A';
        if is_skipped_i {
            return None;
        }
        Some((
            x.map_or(size, |x| x as i64),
            size - row.parse::<i64>().ok()?,
        ))
    }
}

/// Enough of a text to recognise it in a message.
fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
