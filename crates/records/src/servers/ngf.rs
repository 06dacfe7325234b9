//! NGF, the format of WBaduk and Cyberoro.
//!
//! The header has one value on each line and no names for them. Its numbers are the size, the
//! handicap, one that is unused, and the komi; the last is the count of moves. An older form begins
//! each of its lines with `GI`, and puts the result on an `IDB` line after the moves.

use tengen_rules::{Color, Point};

use super::{day, go_game, not_a_move};
use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::ImportError;
use crate::result;
use crate::text::{after, find_line, lines_from, one_line};
use crate::warning::WarningKind;

/// Where the first move is.
pub fn find(text: &str) -> Option<usize> {
    find_line(text, |line| {
        parse_move(line).is_some_and(|(number, ..)| number == 1) && line.len() == 9
    })
}

/// Reads the game whose first move is at `start`.
pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let mut draft = go_game(1);
    let header: Vec<&str> = lines_from(&text[..start], 0)
        .map(|(_, line)| line)
        .collect();
    let count = read_header(&header, &mut draft)?;
    for (line, text) in lines_from(text, start) {
        if let Some((_, remark)) = after(text, "IDB[").and_then(|rest| rest.split_once(']')) {
            let remark = remark.trim_end_matches("[EndTxt]");
            if result::is_understood(remark) {
                result::read(remark, &mut draft);
            }
        } else if after(text, "PM").is_some() {
            let (number, color, location) =
                parse_move(text).ok_or_else(|| not_a_move(line, text, "PMABBQEEQ"))?;
            let expected = draft.moves.len() + 1;
            if number != expected {
                return Err(ImportError::at(
                    line,
                    format!("expected move {expected}, but found move {number}"),
                ));
            }
            draft.play(WrittenMove {
                color: Some(color),
                location,
                line,
            })?;
        }
    }
    if let Some(count) = count.filter(|&count| count > draft.moves.len()) {
        draft.note(WarningKind::CutShort.saying(format!(
            "the header counts {count} moves, so the game may be cut short"
        )));
    }
    let mut drafts = Drafts::default();
    drafts.push(draft)?;
    Ok(drafts)
}

/// Gives the count of moves.
fn read_header(header: &[&str], draft: &mut Draft) -> Result<Option<usize>, ImportError> {
    let is_old = header
        .last()
        .is_some_and(|line| after(line, "GI").is_some());
    let values: Vec<&str> = match is_old {
        true => header.iter().filter_map(|line| after(line, "GI")).collect(),
        false => header.to_vec(),
    };
    let is_number = |value: &&str| {
        value.starts_with(|c: char| c.is_ascii_digit() || c == '-') && value.parse::<f64>().is_ok()
    };
    let numbers: Vec<&str> = values.iter().copied().filter(is_number).collect();
    let [size, handicap, _, komi, .., count] = numbers[..] else {
        return Err(ImportError::at(
            1,
            "the moves are those of NGF, but its header is missing or cut short",
        ));
    };
    draft.size = size.parse().ok();
    draft.read_handicap(handicap);
    // An even game's komi is written without its half.
    let lacks_half = draft.go.handicap == 0 && !komi.contains('.');
    draft.read_komi(&format!("{komi}{}", if lacks_half { ".5" } else { "" }));

    let before_names = if is_old {
        0
    } else {
        values.iter().position(is_number).unwrap_or(0)
    };
    let mut rest = values[before_names..].iter().skip(1).copied();
    draft.white_name = rest.next().and_then(without_rank);
    draft.black_name = rest.next().and_then(without_rank);
    draft.date = rest.clone().find_map(day);
    if let Some(result) = rest
        .nth_back(1)
        .filter(|value| !is_old && !is_number(value))
    {
        result::read(result, draft);
    }
    Ok(count.parse().ok())
}

/// `PMABBQEEQ` is move `AB`, which is 1, by Black, at column `Q` and row `E`. Those count from `B`
/// at the top left, and a point before that is a pass.
fn parse_move(line: &str) -> Option<(usize, Color, Location)> {
    let index = |letter: u8| {
        letter
            .is_ascii_alphabetic()
            .then(|| letter.to_ascii_uppercase() - b'A')
    };
    let &[high, low, color, x, y, ..] = after(line, "PM")?.as_bytes() else {
        return None;
    };
    let color = match color.to_ascii_uppercase() {
        b'B' => Color::Black,
        b'W' => Color::White,
        _ => return None,
    };
    let location = match (index(x)?.checked_sub(1), index(y)?.checked_sub(1)) {
        (Some(x), Some(y)) => Location::At(Point::new(x, y)),
        _ => Location::Pass,
    };
    Some((
        26 * usize::from(index(high)?) + usize::from(index(low)?),
        color,
        location,
    ))
}

/// The name in `Ann     2D*`.
fn without_rank(player: &str) -> Option<String> {
    let is_rank = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.ends_with(['段', '级', '級', '단', '급'])
    };
    let ranked = player
        .rsplit_once(char::is_whitespace)
        .filter(|&(_, rank)| is_rank(rank));
    one_line(ranked.map_or(player, |(name, _)| name))
}
