//! Move lists: `h8i9j10`, or with blanks, commas or move numbers between; one game a line.

use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::ImportError;
use crate::limits::MOST_TITLE_LINES;
use crate::record::Record;
use crate::text::quoted;

const CELL_SEPARATORS: [char; 5] = [',', ';', '\t', '，', '、'];

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Move(Location),
    /// As in `1. h8 i9 2. j10`.
    Number(u16),
}

pub fn read(text: &str) -> Result<Drafts, ImportError> {
    let mut drafts = Drafts::default();
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !is_blank(line));

    let mut titles = Vec::new();
    while let Some((number, title)) = lines.clone().next().filter(|(_, line)| is_title(line)) {
        lines.next();
        titles.push((number, title));
        if titles.len() > MOST_TITLE_LINES || lines.clone().next().is_none() {
            let (number, title) = titles[0];
            let formats = "SGF, PSQ, RIF XML, a move list such as h8 i9, or CSV such as 1,B,7,7";
            let cause = format!("{} does not begin {formats}", quoted(title));
            return Err(ImportError::at(number, cause));
        }
    }
    for (number, title) in titles {
        drafts.skip_title(number, title);
    }

    let is_lone_move = |(_, line)| matches!(tokens(line).as_deref(), Ok([Token::Move(_)]));
    let is_column = lines.clone().count() > 1 && lines.clone().all(is_lone_move);
    if is_column {
        drafts.warn("each line holds one move, so all were read as one game");
    }

    let mut game: Option<Draft> = None;
    let mut last_number = 0;
    for (line, text) in lines {
        let tokens = tokens(text).map_err(|cause| ImportError::at(line, cause))?;
        let continues = is_column || matches!(tokens[..], [Token::Number(2..), ..]);
        if !continues && let Some(finished) = game.take() {
            drafts.push(finished)?;
            last_number = 0;
        }
        let draft = game.get_or_insert_with(|| Draft::new(line));
        for token in tokens {
            match token {
                Token::Move(location) => draft.play(WrittenMove {
                    color: None,
                    location,
                    line,
                })?,
                Token::Number(number) if number.checked_sub(1) == Some(last_number) => {
                    last_number = number
                }
                Token::Number(number) => {
                    let cause = format!("the numbering jumps from {last_number} to {number}");
                    return Err(ImportError::at(line, cause));
                }
            }
        }
        if draft.moves.is_empty() {
            return Err(ImportError::at(line, "the line holds no move"));
        }
    }
    if let Some(finished) = game {
        drafts.push(finished)?;
    }
    Ok(drafts)
}

/// Nothing but separators, a comment, or the line that tells Excel the separator.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim_start_matches(is_separator);
    line.is_empty()
        || line.starts_with('#')
        || line
            .get(..4)
            .is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

/// A line with moves in it is a game, however garbled, and never skipped.
fn is_title(line: &str) -> bool {
    let starts_with_move = next_token(line.trim_start_matches(is_separator)).is_some();
    let is_point = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    !starts_with_move
        && line
            .as_bytes()
            .windows(2)
            .filter(|pair| is_point(pair))
            .count()
            < 2
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || CELL_SEPARATORS.contains(&c) || "\"'".contains(c)
}

/// The moves and move numbers of a line, or why it is no list of them.
pub fn tokens(line: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let mut rest = line;
    loop {
        let start = rest.trim_start_matches(is_separator);
        if start.is_empty() {
            return Ok(tokens);
        }
        let Some((token, after)) = next_token(start) else {
            let word = quoted(start.split(is_separator).next().unwrap_or_default());
            return Err(format!(
                "{word} is not a move: write a column and a row, as in h8"
            ));
        };
        // Passing over an empty cell would give every later move to the other player.
        let gap = &rest[..rest.len() - start.len()];
        if !tokens.is_empty() && gap.matches([',', ';']).count() > 1 {
            return Err(format!("a move is missing before {}", quoted(start)));
        }
        tokens.push(token);
        rest = after;
    }
}

fn next_token(text: &str) -> Option<(Token, &str)> {
    if let Some((word, rest)) = text.split_at_checked(4)
        && word.eq_ignore_ascii_case("pass")
        && (!rest.starts_with(char::is_alphabetic) || starts_with_point_or_pass(rest))
    {
        return Some((Token::Move(Location::Pass), rest));
    }
    let column = text.chars().next().filter(char::is_ascii_alphabetic);
    let number = &text[usize::from(column.is_some())..];
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &number[..number.len() - rest.len()];
    match column {
        Some(column) if digits.len() <= 2 => Some((
            Token::Move(Location::Named(column, digits.parse().ok()?)),
            rest,
        )),
        Some(_) => None,
        None => Some((
            Token::Number(digits.parse().ok()?),
            rest.strip_prefix(['.', ')'])?,
        )),
    }
}

/// Tells `passh8` from `passage`.
fn starts_with_point_or_pass(text: &str) -> bool {
    text.as_bytes().get(1).is_some_and(u8::is_ascii_digit)
        || text
            .get(..4)
            .is_some_and(|word| word.eq_ignore_ascii_case("pass"))
}

/// The record must have no setup.
pub fn write(record: &Record) -> String {
    let notation = record.rules.notation();
    let names = record
        .moves
        .iter()
        .map(|&played| notation.move_name(played));
    names.collect::<Vec<_>>().join(" ") + "\n"
}
