//! PSQ, the format of Piskvork and Gomocup.
//!
//! A header, `x,y,ms` for each move, and then perhaps the players' names, an error code, and a
//! line such as `1,Renju`, whose number is not the winner.

use tengen_rules::Point;
use tengen_rules::gomoku::Variant;

use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::{Fault, ImportError};
use crate::record::{Game, Record, Rules, variant_name};
use crate::text::{after, find_line, lines_from, one_line, quoted};

const MARK: &str = "Piskvorky";
/// Marks a person. Piskvork takes any other name for the path of an engine to run.
const PERSON: &str = "homo-";
/// The names that are none: Piskvork's for its two people, and that of Tengen 0.1.0.
const NO_NAMES: [&str; 3] = ["homo-1", "homo-2", "?"];

/// Where the first header begins.
pub fn find(text: &str) -> Option<usize> {
    find_line(text, |line| after_mark(line).is_some())
}

/// What follows the mark on a header line.
fn after_mark(line: &str) -> Option<&str> {
    let rest = after(line, MARK)?.trim_start();
    rest.starts_with(|c: char| c.is_ascii_digit())
        .then_some(rest)
}

/// Reads the games from the header at `start`; files joined end to end give several.
pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let mut lines = lines_from(text, start).peekable();
    let mut drafts = Drafts::default();
    while let Some((number, header)) = lines.next() {
        let mut game = Reader::new(number, header)?;
        while let Some((number, line)) = lines.next_if(|(_, line)| after_mark(line).is_none()) {
            game.take(number, line)?;
        }
        drafts.push(game.finish())?;
    }
    Ok(drafts)
}

struct Reader {
    draft: Draft,
    names: Vec<Option<String>>,
    /// The player named second made the first move.
    is_reversed: bool,
    is_past_moves: bool,
}

impl Reader {
    fn new(number: usize, header: &str) -> Result<Reader, ImportError> {
        let fields: Vec<_> = fields(after_mark(header).unwrap_or_default()).collect();
        let sides = fields
            .first()
            .and_then(|size| size.split_once(['x', 'X', '×']));
        let sides = sides.map(|(width, height)| [width, height].map(|side| side.trim().parse()));
        let size = match sides {
            Some([Ok(width), Ok(height)]) if width == height => Ok(width),
            Some([Ok(_), Ok(_)]) => Err("is not a square board"),
            _ => Err("gives no size, as in Piskvorky 15x15"),
        };
        let size = size.map_err(|fault| {
            Fault::ImpossibleBoard.on_line(number, format!("{} {fault}", quoted(header)))
        })?;
        Ok(Reader {
            draft: Draft {
                game: Some(Game::Gomoku),
                size: Some(size),
                ..Draft::new(number)
            },
            names: Vec::new(),
            is_reversed: fields.get(2) == Some(&"1"),
            is_past_moves: false,
        })
    }

    fn take(&mut self, number: usize, line: &str) -> Result<(), ImportError> {
        let error = |fault| Err(ImportError::at(number, format!("{} {fault}", quoted(line))));
        let is_number = |field: &str| field.parse::<i64>().is_ok();
        match fields(line).take(4).collect::<Vec<_>>()[..] {
            [x, y] | [x, y, _] if is_number(x) && is_number(y) => {
                if self.is_past_moves {
                    return error("is a move, but a line above it ended the moves");
                }
                let index = |field: &str| field.parse::<u8>().ok()?.checked_sub(1);
                // Piskvork records whatever a failing engine answers, so a point off the board is
                // an illegal move and not an unreadable file.
                let [x, y] = [x, y].map(|field| index(field).unwrap_or(u8::MAX));
                return self.draft.play(WrittenMove {
                    color: None,
                    location: Location::At(Point::new(x, y)),
                    line: number,
                });
            }
            [] => return Ok(()),
            [code] if is_number(code) => {}
            [code, league] if is_number(code) && league.starts_with(char::is_alphabetic) => {
                self.draft.variant = variant(league);
            }
            _ if is_garbled_move(line) => return error("is not a move: write x,y,milliseconds"),
            _ if self.names.len() == 2 => return error("follows the players' names"),
            _ => self.names.push(name(line)),
        }
        self.is_past_moves = true;
        Ok(())
    }

    fn finish(mut self) -> Draft {
        self.names.resize(2, None);
        if self.is_reversed {
            self.names.reverse();
        }
        self.draft.white_name = self.names.pop().flatten();
        self.draft.black_name = self.names.pop().flatten();
        self.draft
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split([',', ';', '\t']).map(str::trim);
    fields.filter(|field| !field.is_empty())
}

/// Whether a line has a number for one of its fields, or is nothing but numbers.
fn is_garbled_move(line: &str) -> bool {
    let is_numeric =
        |field: &str| !field.contains(char::is_alphabetic) && field.contains(char::is_numeric);
    !line.starts_with('"') && after(line, PERSON).is_none() && fields(line).any(is_numeric)
}

/// Gomocup's leagues are named for their rule: `Standard1`, `Renju`, `Fastgame`.
fn variant(league: &str) -> Option<Variant> {
    let league = league.to_lowercase();
    let is_named = |&variant: &Variant| league.starts_with(&variant_name(variant).to_lowercase());
    let fast = league.starts_with("fast").then_some(Variant::Freestyle);
    Variant::ALL.into_iter().find(is_named).or(fast)
}

fn name(line: &str) -> Option<String> {
    let name = after(line, PERSON).unwrap_or(line);
    let unquoted = name
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    one_line(unquoted.unwrap_or(name)).filter(|_| !NO_NAMES.contains(&line))
}

/// The record must be of Gomoku, with no setup and no pass.
pub fn write(record: &Record) -> String {
    let size = record.rules.size();
    let mut lines = vec![format!("{MARK} {size}x{size}, 0:0, 0")];
    let points = record.moves.iter().filter_map(|played| played.point());
    lines.extend(points.map(|point| format!("{},{},0", point.x + 1, point.y + 1)));

    for (name, nobody) in [&record.black_name, &record.white_name]
        .into_iter()
        .zip(NO_NAMES)
    {
        let name = name.as_deref().and_then(one_line);
        lines.push(name.map_or(nobody.to_owned(), name_line));
    }
    lines.push("-1".to_owned());
    if let Rules::Gomoku(rules) = record.rules {
        lines.push(format!("0,{}", variant_name(rules.variant)));
    }
    lines.join("\r\n") + "\r\n"
}

/// The format has no escapes, so a name that would be read back as another goes in quotes.
fn name_line(written: String) -> String {
    let line = format!("{PERSON}{written}");
    match name(&line) == Some(written.clone()) {
        true => line,
        false => format!("{PERSON}\"{written}\""),
    }
}
