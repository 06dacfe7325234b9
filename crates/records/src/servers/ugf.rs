//! UGF and UGI, the formats of Pandanet.
//!
//! `[Header]` has lines such as `Hdcp=0,6.50`, and `[Data]` has the moves. The other sections hold
//! comments and variations.

use tengen_rules::{Color, Point};

use super::{day, go_game, not_a_move};
use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::{ImportError, Limit};
use crate::limits::{MOST_MOVES, within};
use crate::text::{find_line, lines_from, one_line};
use crate::{result, sgf};

/// Where the first header begins, if moves follow it.
pub fn find(text: &str) -> Option<usize> {
    let start = find_line(text, begins_game)?;
    find_line(&text[start..], |line| line.eq_ignore_ascii_case("[Data]")).and(Some(start))
}

fn begins_game(line: &str) -> bool {
    line.eq_ignore_ascii_case("[Header]")
}

/// Reads the games from the one at `start`; files joined end to end give several.
pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let mut lines = lines_from(text, start).peekable();
    let mut drafts = Drafts::default();
    while let Some((number, mut section)) = lines.next() {
        let mut game = Reader {
            draft: go_game(number),
            counts_upwards: false,
            result: String::new(),
        };
        while let Some((number, line)) = lines.next_if(|(_, line)| !begins_game(line)) {
            if line.starts_with('[') {
                section = line;
            } else if begins_game(section) {
                game.take_field(line);
            } else if section.eq_ignore_ascii_case("[Data]") && !line.starts_with(['.', '#']) {
                game.take_stone(number, line)?;
            }
        }
        result::read(&game.result, &mut game.draft);
        drafts.push(game.draft)?;
    }
    Ok(drafts)
}

struct Reader {
    draft: Draft,
    /// Row `A` is at the bottom, as in the games of the server itself.
    counts_upwards: bool,
    /// As SGF would write it.
    result: String,
}

impl Reader {
    fn take_field(&mut self, line: &str) {
        let Some((name, value)) = line.split_once('=').filter(|(_, value)| !value.is_empty())
        else {
            return;
        };
        let (first, rest) = value.split_once(',').unwrap_or((value, ""));
        let draft = &mut self.draft;
        match name.trim().to_ascii_lowercase().as_str() {
            "size" => draft.size = value.trim().parse().ok(),
            "rule" => sgf::read_ruleset(value, draft),
            "hdcp" => {
                draft.read_handicap(first.trim());
                draft.read_komi(rest.trim());
            }
            "playerb" | "bmemb1" => draft.black_name = one_line(first),
            "playerw" | "wmemb1" => draft.white_name = one_line(first),
            "date" => draft.date = day(first),
            "coordinatetype" => self.counts_upwards = value.trim().eq_ignore_ascii_case("IGS"),
            "winner" => {
                self.result = match (first.to_ascii_uppercase().as_str(), rest.trim()) {
                    (side @ ("B" | "W"), "C" | "c") => format!("{side}+R"),
                    (side @ ("B" | "W"), how) => format!("{side}+{how}"),
                    _ => first.to_owned(),
                };
            }
            _ => {}
        }
    }

    /// `PD,B1,1,0` is a point, its colour and player, the move's number and the seconds taken. A
    /// column of `Y` or `Z` is a pass, and move 0 a setup stone.
    fn take_stone(&mut self, line: usize, text: &str) -> Result<(), ImportError> {
        let upper = text.to_ascii_uppercase();
        let fields: Vec<&str> = upper.split(',').map(str::trim).take(3).collect();
        let garbled = || not_a_move(line, text, "PD,B1,1,0");
        let [point, player, number] = fields[..] else {
            return Err(garbled());
        };
        let color = match player.as_bytes() {
            [b'B', ..] => Color::Black,
            [b'W', ..] => Color::White,
            b"MK" => return Ok(()),
            _ => return Err(garbled()),
        };
        let last_row = self.draft.size.unwrap_or(19).saturating_sub(1);
        let location = match *point.as_bytes() {
            [b'Y' | b'Z', _] => Location::Pass,
            [x @ b'A'..=b'X', y @ b'A'..=b'Z'] => Location::At(match self.counts_upwards {
                true => Point::new(x - b'A', last_row.wrapping_sub(y - b'A')),
                false => Point::new(x - b'A', y - b'A'),
            }),
            _ => return Err(garbled()),
        };
        match location {
            Location::At(point) if number == "0" && self.draft.moves.is_empty() => {
                self.draft.stones.push((point, color));
                within(Limit::SetupStones, MOST_MOVES, self.draft.stones.len())
            }
            _ => self.draft.play(WrittenMove {
                color: Some(color),
                location,
                line,
            }),
        }
    }
}
