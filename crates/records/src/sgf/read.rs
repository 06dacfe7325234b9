//! Makes drafts of SGF's properties.

use tengen_rules::go::Komi;
use tengen_rules::{Color, Point, gomoku};

use super::syntax::{Property, Scanner};
use super::{result, ruleset};
use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::{ImportError, Limit};
use crate::limits::{MOST_MOVES, within};
use crate::record::Game;
use crate::text::{one_line, quoted};

const OLD_PASS: Point = Point::new(19, 19);

/// Reads the games from the one at `start`.
pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let mut drafts = Drafts::default();
    let mut scanner = Scanner::new(text);
    let mut next = Some(start);
    loop {
        let line = scanner.skip_outside(next)?;
        if next.is_none() {
            return Ok(drafts);
        }
        let mut game = MainLine::new(line);
        let scanned = scanner.game(|property| game.take(&property));
        // Another game's moves are bound to be unreadable, but that is not the cause.
        scanned.map_err(|error| game.draft.other_game.take().unwrap_or(error))?;
        drafts.push(game.finish())?;
        next = scanner.find_game();
    }
}

struct MainLine {
    draft: Draft,
    ruleset: Option<String>,
    /// Points named by setup properties, of which one value can name hundreds.
    setup_points: usize,
    /// The line on which stones were added or removed after the first move.
    edited_on: Option<usize>,
    result_note: Option<String>,
    komi_note: Option<String>,
}

impl MainLine {
    fn new(line: usize) -> MainLine {
        MainLine {
            draft: Draft {
                usual_game: Game::Go,
                ..Draft::new(line)
            },
            ruleset: None,
            setup_points: 0,
            edited_on: None,
            result_note: None,
            komi_note: None,
        }
    }

    fn take(&mut self, property: &Property) -> Result<(), ImportError> {
        let value = property.value.trim();
        let draft = &mut self.draft;
        match property.name {
            "B" | "BLACK" => return self.play(Color::Black, property),
            "W" | "WHITE" => return self.play(Color::White, property),
            _ if value.is_empty() => {}
            "AB" => return self.place(Some(Color::Black), property),
            "AW" => return self.place(Some(Color::White), property),
            "AE" => return self.place(None, property),
            "PL" if draft.moves.is_empty() => draft.to_move = Some(player(property)?),
            // 1 is Go's number, but renju programs write it too, and 5 as well.
            "GM" if value == "1" => {}
            "GM" if value == "4" || value == "5" => draft.game = Some(Game::Gomoku),
            "GM" => {
                draft.other_game = Some(bad(
                    property,
                    "is another game: Go is GM[1] and Gomoku GM[4]",
                ))
            }
            "SZ" | "SIZE" => draft.size = Some(size(property)?),
            "HA" => {
                let stones = value
                    .parse()
                    .map_err(|_| bad(property, "is not a number of stones"))?;
                draft.go.handicap = if stones < 2 { 0 } else { stones };
            }
            // The Nihon Ki-in writes komi under `KO` and the date under `RD`.
            "KM" | "KO" if property.name == "KM" || value.contains('目') => {
                draft.go.komi = ruleset::komi(value);
                let written = quoted(value);
                self.komi_note = match draft.go.komi.map(Komi::points) {
                    Some(points) if value.parse() == Ok(points) => None,
                    Some(points) => Some(format!("the komi {written} was read as {points}")),
                    None => Some(format!("the komi {written} was not understood")),
                };
            }
            "DT" | "RD" => draft.date = draft.date.take().or(one_line(value)),
            "PB" => draft.black_name = one_line(value),
            "PW" => draft.white_name = one_line(value),
            "RU" => self.ruleset = one_line(value),
            "XO" => draft.opening.read_protocol(value),
            "XG" => draft.opening.set_given(value.parse().ok(), value),
            "XC" => draft.opening.read_choices(value, point),
            "RE" => {
                draft.result = result::read(value);
                let is_unknown = draft.result.is_none() && !result::is_none(value);
                self.result_note =
                    is_unknown.then(|| format!("the result {} was not understood", quoted(value)));
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, color: Color, property: &Property) -> Result<(), ImportError> {
        let value = property.value.trim();
        let location = match point(value) {
            Some(OLD_PASS) => Location::PassOr(OLD_PASS),
            Some(point) => Location::At(point),
            None if value.is_empty() || value.eq_ignore_ascii_case("pass") => Location::Pass,
            None => return Err(bad(property, "is not a point: write two letters, as in hh")),
        };
        if self.edited_on.is_some() {
            return Ok(());
        }
        let (color, line) = (Some(color), property.line);
        self.draft.play(WrittenMove {
            color,
            location,
            line,
        })
    }

    fn place(&mut self, stone: Option<Color>, property: &Property) -> Result<(), ImportError> {
        if !self.draft.moves.is_empty() {
            self.edited_on.get_or_insert(property.line);
            return Ok(());
        }
        let value = property.value.trim();
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (Some(from), Some(to)) = (point(from), point(to)) else {
            return Err(bad(
                property,
                "is not a point or a rectangle, as in hh or aa:cc",
            ));
        };
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            for x in from.x.min(to.x)..=from.x.max(to.x) {
                self.setup_points += 1;
                within(Limit::SetupStones, MOST_MOVES, self.setup_points)?;
                let point = Point::new(x, y);
                self.draft.stones.retain(|&(held, _)| held != point);
                self.draft.stones.extend(stone.map(|color| (point, color)));
            }
        }
        Ok(())
    }

    fn finish(self) -> Draft {
        let mut draft = self.draft;
        if let Some(name) = self.ruleset {
            ruleset::read(&name, &mut draft);
        }
        // Renju players keep records with Go's editors too, which write a komi regardless.
        let has_go_options = draft.go.komi.is_some() || draft.go.handicap > 0;
        if has_go_options
            && draft
                .size
                .is_none_or(|size| size != gomoku::Rules::USUAL_SIZE)
        {
            draft.game.get_or_insert(Game::Go);
        }
        if draft.stones.is_empty() && draft.go.handicap > 0 {
            find_handicap_stones(&mut draft);
        }
        if let Some(line) = self.edited_on {
            let moves = draft.moves.len();
            draft.note(format!(
                "stones are added or removed on line {line}, so the game stops there, after move {moves}"
            ));
        }
        draft
            .notes
            .extend(self.result_note.into_iter().chain(self.komi_note));
        draft
    }
}

/// A handicap without setup stones is Black's first moves, or lies on the fixed points.
fn find_handicap_stones(draft: &mut Draft) {
    let count = usize::from(draft.go.handicap);
    let black_stone = |written: &WrittenMove| match (written.color, written.location) {
        (Some(Color::Black), Location::At(point)) => Some((point, Color::Black)),
        _ => None,
    };
    let played: Vec<_> = draft
        .moves
        .iter()
        .map_while(black_stone)
        .take(count)
        .collect();
    let first_mover = draft.moves.first().and_then(|written| written.color);
    if played.len() == count {
        draft.moves.drain(..count);
        draft.stones = played;
    } else if first_mover == Some(Color::Black) {
        draft.go.handicap = 0;
        draft.note(format!(
            "HA[{count}] was ignored: it has no stones, and Black moves first"
        ));
    } else {
        draft.note(format!(
            "HA[{count}] has no stones, so the fixed points were assumed"
        ));
    }
}

/// Upper case means the 27th line and beyond, but no board here has one.
fn point(text: &str) -> Option<Point> {
    let index = |letter: u8| {
        letter
            .is_ascii_alphabetic()
            .then(|| letter.to_ascii_lowercase() - b'a')
    };
    match *text.as_bytes() {
        [x, y] => Some(Point::new(index(x)?, index(y)?)),
        _ => None,
    }
}

fn player(property: &Property) -> Result<Color, ImportError> {
    match property.value.trim().chars().next() {
        Some('B' | 'b' | '1') => Ok(Color::Black),
        Some('W' | 'w' | '2') => Ok(Color::White),
        _ => Err(bad(property, "is neither B nor W")),
    }
}

fn size(property: &Property) -> Result<u8, ImportError> {
    let value = property.value;
    let (width, height) = value.split_once([':', 'x']).unwrap_or((value, value));
    match (width.trim().parse::<u8>(), height.trim().parse::<u8>()) {
        (Ok(width), Ok(height)) if width == height => Ok(width),
        (Ok(_), Ok(_)) => Err(bad(property, "is not a square board")),
        _ => Err(bad(property, "is not a board's size")),
    }
}

fn bad(property: &Property, fault: &str) -> ImportError {
    let written = quoted(&format!("{}[{}]", property.name, property.value));
    ImportError::at(property.line, format!("{written} {fault}"))
}
