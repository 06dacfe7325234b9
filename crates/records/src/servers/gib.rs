//! GIB, the format of Tygem.
//!
//! Fields such as `\[GAMEGONGJE=65\]` stand between `\HS` and `\HE`, and the moves between `\GS`
//! and `\GE`. Komi and margins are in tenths of a point.

use std::collections::HashMap;

use tengen_rules::{Color, Point};

use super::{day, go_game, not_a_move};
use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::ImportError;
use crate::result;
use crate::text::{after, find_line, lines_from, one_line, quoted};
use crate::warning::WarningKind;

/// Where the first header begins.
pub fn find(text: &str) -> Option<usize> {
    find_line(text, |line| {
        begins_game(line) || after(line, "\\[GAME").is_some()
    })
}

fn begins_game(line: &str) -> bool {
    line.eq_ignore_ascii_case("\\HS")
}

/// Reads the games from the one at `start`; files joined end to end give several.
pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let mut lines = lines_from(text, start).peekable();
    let mut drafts = Drafts::default();
    while let Some((number, first)) = lines.next() {
        let mut game = Reader {
            draft: go_game(number),
            fields: HashMap::new(),
            is_closed: false,
        };
        game.take(number, first)?;
        while let Some((number, line)) = lines.next_if(|(_, line)| !begins_game(line)) {
            game.take(number, line)?;
        }
        drafts.push(game.finish())?;
    }
    Ok(drafts)
}

struct Reader<'a> {
    draft: Draft,
    /// By their names in upper case and without `GAME`, with those that are listed inside another.
    fields: HashMap<String, &'a str>,
    is_closed: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self, number: usize, line: &'a str) -> Result<(), ImportError> {
        if let Some((name, value)) = after(line, "\\[GAME").and_then(|field| field.split_once('='))
        {
            let (name, value) = (name.to_ascii_uppercase(), value.trim_end_matches("\\]"));
            if name.starts_with("INFO") {
                let listed = value.split(',').filter_map(|field| field.split_once(':'));
                self.fields
                    .extend(listed.map(|(name, value)| (name.to_ascii_uppercase(), value)));
            }
            self.fields.entry(name).or_insert(value);
            return Ok(());
        }
        let upper = line.to_ascii_uppercase();
        let words: Vec<&str> = upper.split_whitespace().take(6).collect();
        let (color, location) = match words[..] {
            ["INI", _, _, handicap, ..] => {
                self.draft.read_handicap(handicap);
                return Ok(());
            }
            ["STO", _, _, color @ ("1" | "2"), x, y]
                if let (Ok(x), Ok(y)) = (x.parse(), y.parse()) =>
            {
                let color = if color == "1" {
                    Color::Black
                } else {
                    Color::White
                };
                (Some(color), Location::At(Point::new(x, y)))
            }
            ["STO", ..] => return Err(not_a_move(number, line, "STO 0 2 1 15 3")),
            ["SKI", ..] => {
                let last = self.draft.moves.last().and_then(|written| written.color);
                (last.map(Color::other), Location::Pass)
            }
            _ => {
                self.is_closed |= words == ["\\GE"];
                return Ok(());
            }
        };
        self.draft.play(WrittenMove {
            color,
            location,
            line: number,
        })
    }

    fn finish(self) -> Draft {
        let Reader {
            mut draft,
            fields,
            is_closed,
        } = self;
        let field = |name: &str| fields.get(name).map(|value| value.trim());
        let tenths = |name| Some(f64::from(field(name)?.parse::<i32>().ok()?) / 10.0);
        draft.size = field("LINE")
            .and_then(|size| size.parse().ok())
            .or(Some(19));
        draft.black_name = field("BLACKNAME").and_then(without_rank);
        draft.white_name = field("WHITENAME").and_then(without_rank);
        draft.date = field("GDATE").or(field("DATE")).and_then(day);
        if let Some(komi) = tenths("GONGJE") {
            draft.read_komi(&format!("{komi:.1}"));
        }
        if let Some(bonus) = field("DUM").filter(|&bonus| bonus != "0") {
            draft.note(WarningKind::KomiAssumed.saying(format!(
                "the reverse komi {} was left out of the komi",
                quoted(bonus)
            )));
        }

        let margin = tenths("ZIPSU")
            .map(|margin| margin.to_string())
            .unwrap_or_default();
        let result = match field("GRLT") {
            Some("0") => format!("B+{margin}"),
            Some("1") => format!("W+{margin}"),
            Some("3") => "B+R".to_owned(),
            Some("4") => "W+R".to_owned(),
            Some("7") => "B+T".to_owned(),
            Some("8") => "W+T".to_owned(),
            _ => field("RESULT").unwrap_or_default().to_owned(),
        };
        result::read(&result, &mut draft);
        if !is_closed {
            draft.note(
                WarningKind::CutShort
                    .saying("the game lacks its closing `\\GE`, and may be cut short"),
            );
        }
        draft
    }
}

/// The name in `Ann (2D)`.
fn without_rank(player: &str) -> Option<String> {
    let ranked = player
        .strip_suffix(')')
        .and_then(|player| player.rsplit_once('('));
    one_line(ranked.map_or(player, |(name, _)| name))
}
