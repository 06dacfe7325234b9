//! Makes drafts of SGF's properties.

use tengen_rules::{Color, Point, gomoku};

use super::ruleset;
use super::scanner::{Property, Scanner};
use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::{Fault, ImportError, Limit};
use crate::limits::{MOST_MOVES, within};
use crate::record::Game;
use crate::result;
use crate::text::{one_line, quoted};
use crate::warning::{Warning, WarningKind};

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
        let flaws = scanned.map_err(|error| game.draft.refusal.take().unwrap_or(error))?;
        flaws.into_iter().for_each(|flaw| game.draft.note(flaw));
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
    result: String,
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
            result: String::new(),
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
            "PL" if draft.moves.is_empty() => match player(value) {
                Some(color) => draft.to_move = Some(color),
                None => draft.note(ignored(property, "is neither B nor W")),
            },
            "GM" => match value.parse::<u32>() {
                // 1 is Go's number, but renju programs write it too, and 5 as well.
                Ok(1) => {}
                Ok(4 | 5) => draft.game = Some(Game::Gomoku),
                Ok(_) => {
                    draft.refusal = Some(refusal(
                        Fault::OtherGame,
                        property,
                        "is another game: Go is GM[1] and Gomoku GM[4]",
                    ))
                }
                Err(_) => draft.note(ignored(property, "is not the number of a game")),
            },
            "SZ" | "SIZE" => match sides(value) {
                Some([width, height]) if width == height => draft.size = Some(width),
                Some(_) => {
                    return Err(refusal(
                        Fault::ImpossibleBoard,
                        property,
                        "is not a square board",
                    ));
                }
                None => draft.note(ignored(property, "is not a board's size")),
            },
            "HA" => draft.read_handicap(value),
            // The Nihon Ki-in writes komi under `KO` and the date under `RD`.
            "KM" | "KO" if property.name == "KM" || value.contains('目') => draft.read_komi(value),
            "DT" | "RD" => draft.date = draft.date.take().or(one_line(value)),
            "PB" => draft.black_name = one_line(value),
            "PW" => draft.white_name = one_line(value),
            "RU" => self.ruleset = one_line(value),
            "XO" => draft.opening.read_protocol(value),
            "XG" => draft.opening.set_given(value.parse().ok(), value),
            "XC" => draft.opening.read_choices(value, point),
            "RE" => self.result = value.to_owned(),
            name if !name.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                draft.note(ignored(property, "is not a property"));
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
        if opens_like_gomoku(&draft) {
            draft.usual_game = Game::Gomoku;
        }
        if draft.stones.is_empty() && draft.go.handicap > 0 {
            find_handicap_stones(&mut draft);
        }
        if let Some(line) = self.edited_on {
            let moves = draft.moves.len();
            draft.note(WarningKind::CutShort.saying(format!(
                "stones are added or removed on line {line}, so the game stops there, after move {moves}"
            )).on_line(line));
        }
        result::read(&self.result, &mut draft);
        draft
    }
}

/// Gomoku's board, its first stone, and none of Go's options.
fn opens_like_gomoku(draft: &Draft) -> bool {
    let size = gomoku::Rules::USUAL_SIZE;
    let centre = Point::new(size / 2, size / 2);
    let first = draft.moves.first().map(|written| written.location);
    draft.size == Some(size)
        && draft.go.handicap == 0
        && draft.go.komi.is_none_or(|komi| komi.points() == 0.0)
        && (first == Some(Location::At(centre)) || draft.stones.contains(&(centre, Color::Black)))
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
        draft.note(WarningKind::HandicapAssumed.saying(format!(
            "HA[{count}] was ignored: it has no stones, and Black moves first"
        )));
    } else {
        draft.note(WarningKind::HandicapAssumed.saying(format!(
            "HA[{count}] has no stones, so the fixed points were assumed"
        )));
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

fn player(value: &str) -> Option<Color> {
    match value.chars().next()? {
        'B' | 'b' | '1' => Some(Color::Black),
        'W' | 'w' | '2' => Some(Color::White),
        _ => None,
    }
}

fn sides(value: &str) -> Option<[u8; 2]> {
    let (width, height) = value
        .split_once([':', 'x', '*', '×'])
        .unwrap_or((value, value));
    let side = |text: &str| {
        text.trim()
            .trim_end_matches(".0")
            .parse()
            .ok()
            .filter(|&side| side > 0)
    };
    Some([side(width)?, side(height)?])
}

/// The refusal of a file whose moves this property leaves in doubt.
fn bad(property: &Property, why: &str) -> ImportError {
    refusal(Fault::Malformed, property, why)
}

fn refusal(fault: Fault, property: &Property, why: &str) -> ImportError {
    let written = quoted(&format!("{}[{}]", property.name, property.value));
    fault.on_line(property.line, format!("{written} {why}"))
}

/// The warning about a property that the game can do without.
fn ignored(property: &Property, why: &str) -> Warning {
    let text = format!("{}, and was ignored", bad(property, why));
    WarningKind::TextSkipped.saying(text).on_line(property.line)
}
