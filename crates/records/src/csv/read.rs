//! Makes drafts of a table's rows.
//!
//! A header may put the columns in any order, and name others, which are ignored.

use ::csv::{ReaderBuilder, StringRecord};
use tengen_rules::{Color, Point};

use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::{Fault, ImportError};
use crate::limits::MOST_TITLE_LINES;
use crate::move_list::{Token, is_blank, tokens};
use crate::opening::StatedOpening;
use crate::text::quoted;

const NUMBER_NAMES: [&str; 13] = [
    "movenumber",
    "moveno",
    "number",
    "no",
    "n",
    "#",
    "move",
    "ply",
    "step",
    "turn",
    "手数",
    "步数",
    "序号",
];
const COLOR_NAMES: [&str; 7] = ["color", "colour", "side", "stone", "player", "颜色", "棋子"];
const X_NAMES: [&str; 5] = ["x", "col", "column", "列", "横坐标"];
const Y_NAMES: [&str; 4] = ["y", "row", "行", "纵坐标"];

/// The separator with which the text is a table of moves, if it is one.
pub fn find_separator(text: &str) -> Option<u8> {
    b",;\t|".iter().copied().find(|&separator| {
        let mut top = rows(text, separator).take(MOST_TITLE_LINES + 1);
        top.any(|row| row.header().or(row.usual_columns()).is_some())
    })
}

pub fn read(text: &str, separator: u8) -> Result<Drafts, ImportError> {
    let mut drafts = Drafts::default();
    let mut columns = None;
    let mut game: Option<Draft> = None;
    let mut first_number = 1;
    for row in rows(text, separator) {
        if row.is_unclosed {
            return Err(ImportError::at(
                row.line,
                "a quotation mark is never closed",
            ));
        }
        if let Some(header) = row.header() {
            columns = Some(header);
            continue;
        }
        if row.is_comment() {
            continue;
        }
        columns = columns.or(row.usual_columns());
        let Some(columns) = columns else {
            drafts.skip_title(row.line, &row.cells().collect::<Vec<_>>().join(" "));
            continue;
        };

        let written = row.written(columns)?;
        if let Some(column) = columns.number {
            let number = row.number(column, "the move's number")?;
            let expected = game.as_ref().map(|game| first_number + game.moves.len());
            // Counting from the start again begins another game.
            if expected.is_none_or(|_| number == first_number) && number <= 1 {
                game.take()
                    .map(|finished| drafts.push(finished))
                    .transpose()?;
                first_number = number;
            } else if expected != Some(number) {
                let expected = expected.unwrap_or(1);
                let cause = format!("expected move {expected}, but found move {number}");
                return Err(ImportError::at(row.line, cause));
            }
        }
        let draft = game.get_or_insert_with(|| Draft::new(row.line));
        draft.play(written)?;
        row.state_opening(columns.opening, &mut draft.opening);
    }
    drafts.push(game.ok_or(Fault::NoGame.in_file("the table has a header but no moves"))?)?;
    Ok(drafts)
}

#[derive(Clone, Copy)]
struct Columns {
    number: Option<usize>,
    color: Option<usize>,
    x: usize,
    y: usize,
    opening: OpeningColumns,
}

#[derive(Clone, Copy, Default)]
struct OpeningColumns {
    protocol: Option<usize>,
    given: Option<usize>,
    choices: Option<usize>,
}

struct Row {
    line: usize,
    record: StringRecord,
    /// A stray quotation mark has swallowed the rest of the file.
    is_unclosed: bool,
}

/// The rows that hold anything.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let from = reader.position().clone();
        let mut record = StringRecord::new();
        // Text in memory, with rows of any length, leaves the reader nothing to fail on.
        reader
            .read_record(&mut record)
            .ok()
            .filter(|&found| found)?;
        let source = text.get(from.byte() as usize..reader.position().byte() as usize)?;
        let empty_lines = source.len() - source.trim_start_matches('\n').len();
        Some(Row {
            line: from.line() as usize + empty_lines,
            record,
            is_unclosed: source.trim().contains('\n') && source.matches('"').count() % 2 == 1,
        })
    });
    rows.filter(|row| row.cells().any(|cell| !cell.is_empty()))
}

impl Row {
    /// Quotation marks after a blank are not CSV's, but are meant to be.
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.record
            .iter()
            .map(|cell| cell.trim().trim_matches('"').trim())
    }

    fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).unwrap_or_default()
    }

    /// A spreadsheet's errors begin with `#` too, but the rest of their row is a move's.
    fn is_comment(&self) -> bool {
        let first = self.cell(0);
        let has_number = self
            .cells()
            .skip(1)
            .any(|cell| whole_number(cell).is_some());
        !first.is_empty() && is_blank(first) && !has_number
    }

    fn header(&self) -> Option<Columns> {
        let plain = |cell: &str| cell.to_lowercase().replace([' ', '_', '-', '.'], "");
        let cells: Vec<String> = self.cells().map(plain).collect();
        let column = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| cells.iter().position(|cell| cell == name))
        };
        Some(Columns {
            number: column(&NUMBER_NAMES),
            color: column(&COLOR_NAMES),
            x: column(&X_NAMES)?,
            y: column(&Y_NAMES)?,
            opening: OpeningColumns {
                protocol: column(&["protocol"]),
                given: column(&["given"]),
                choices: column(&["choices"]),
            },
        })
    }

    /// The usual columns, if the row has a colour with numbers on either side of it.
    fn usual_columns(&self) -> Option<Columns> {
        let at = self.cells().position(|cell| color(cell).is_some())?;
        let columns = Columns {
            number: at.checked_sub(1),
            color: Some(at),
            x: at + 1,
            y: at + 2,
            opening: OpeningColumns::default(),
        };
        let is_number = |column| whole_number(self.cell(column)).is_some();
        let has_point = is_number(columns.x) && is_number(columns.y);
        (has_point || columns.number.is_some_and(is_number)).then_some(columns)
    }

    fn written(&self, columns: Columns) -> Result<WrittenMove, ImportError> {
        let color = columns.color.map(|column| {
            color(self.cell(column)).ok_or_else(|| self.bad(column, "the colour", "B or W"))
        });
        let color = color.transpose()?;
        let location = if let Ok([Token::Move(location)]) = tokens(self.cell(columns.x)).as_deref()
            && (*location == Location::Pass || self.cell(columns.y).is_empty())
        {
            *location
        } else {
            let index = |column, what| {
                let index = u8::try_from(self.number(column, what)?);
                index.map_err(|_| self.bad(column, what, "a line of a board"))
            };
            Location::At(Point::new(index(columns.x, "x")?, index(columns.y, "y")?))
        };
        let line = self.line;
        Ok(WrittenMove {
            color,
            location,
            line,
        })
    }

    fn state_opening(&self, columns: OpeningColumns, opening: &mut StatedOpening) {
        let filled = |column: Option<usize>| Some(self.cell(column?)).filter(|c| !c.is_empty());
        if let Some(name) = filled(columns.protocol) {
            opening.read_protocol(name);
        }
        if let Some(count) = filled(columns.given) {
            opening.set_given(whole_number(count), count);
        }
        if let Some(choices) = filled(columns.choices) {
            opening.read_choices(choices, offered_point);
        }
    }

    fn number(&self, column: usize, what: &str) -> Result<usize, ImportError> {
        whole_number(self.cell(column))
            .ok_or_else(|| self.bad(column, what, "a whole number from zero"))
    }

    fn bad(&self, column: usize, what: &str, expected: &str) -> ImportError {
        let found = match self.cell(column) {
            "" => "empty".to_owned(),
            cell => quoted(cell),
        };
        let cause = format!(
            "{what}, in column {}, is {found}: expected {expected}",
            column + 1
        );
        ImportError::at(self.line, cause)
    }
}

/// Spreadsheets also write 7 as `7.0`, `7,0` or `7E+00`.
fn whole_number(cell: &str) -> Option<usize> {
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    ((0.0..1e9).contains(&number) && number.fract() == 0.0).then_some(number as usize)
}

/// `6/7` is x and y.
fn offered_point(word: &str) -> Option<Point> {
    let (x, y) = word.split_once('/')?;
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
}

fn color(cell: &str) -> Option<Color> {
    match cell.to_lowercase().as_str() {
        "b" | "black" | "黑" | "黒" | "黑棋" | "黑方" => Some(Color::Black),
        "w" | "white" | "白" | "白棋" | "白方" => Some(Color::White),
        _ => None,
    }
}
