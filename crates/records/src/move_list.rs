//! Move lists: `h8i9j10`, or with blanks, commas or move numbers between; one game a line.

use crate::draft::{Draft, Drafts, Location, WrittenMove};
use crate::import_error::{Fault, ImportError};
use crate::limits::MOST_TITLE_LINES;
use crate::record::Record;
use crate::result;
use crate::text::quoted;
use crate::warning::WarningKind;

/// A list of fewer moves could be some other list of letters with numbers.
const SURELY_A_GAME: usize = 10;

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
            let formats = "SGF, PSQ, RIF XML, GIB, NGF, UGF, PlayOK's text, a move list such as h8 i9, or CSV such as 1,B,7,7";
            let cause = format!("{} does not begin {formats}", quoted(title));
            return Err(ImportError::at(number, cause));
        }
    }
    let has_title = !titles.is_empty();
    for (number, title) in titles {
        drafts.skip_title(number, title);
    }

    let with_moves = lines
        .clone()
        .map(|(_, line)| split_result(line).0)
        .filter(|moves| !is_blank(moves));
    let is_lone_move = |moves| matches!(tokens(moves).as_deref(), Ok([Token::Move(_)]));
    let is_column = with_moves.clone().count() > 1 && with_moves.clone().all(is_lone_move);
    if is_column {
        drafts.warn(
            WarningKind::LinesJoined
                .saying("each line holds one move, so all were read as one game"),
        );
    }

    let mut game: Option<List> = None;
    for (line, text) in lines {
        let moves = split_result(text).0;
        let goes_on = matches!(
            next_token(moves.trim_start_matches(is_separator)),
            Some((Token::Number(2..), _))
        );
        if let Some(finished) = game.take_if(|_| !is_column && !goes_on && !is_blank(moves)) {
            drafts.push(finished.draft)?;
        }
        let list = game.get_or_insert_with(|| List::new(line));
        list.take(line, text)?;
        if list.draft.moves.is_empty() {
            return Err(ImportError::at(line, "the line holds no move"));
        }
    }
    if let Some(List {
        mut draft,
        last_number,
    }) = game
    {
        let could_be_a_note =
            drafts.games.is_empty() && last_number == 0 && (is_column || has_title);
        if could_be_a_note && is_unlike_a_game(&draft.moves) {
            let cause = "these few points along the edge do not look like a game: give `game` if they are one";
            draft.refusal = Some(Fault::OtherGame.on_line(draft.line, cause));
        }
        drafts.push(draft)?;
    }
    Ok(drafts)
}

/// One game, read piece by piece.
pub struct List {
    pub draft: Draft,
    last_number: u16,
}

impl List {
    pub fn new(line: usize) -> List {
        List {
            draft: Draft::new(line),
            last_number: 0,
        }
    }

    /// Takes moves, their numbers, and a closing result.
    pub fn take(&mut self, line: usize, text: &str) -> Result<(), ImportError> {
        let (moves, closing) = split_result(text);
        for token in tokens(moves).map_err(|cause| ImportError::at(line, cause))? {
            match token {
                Token::Move(location) => self.draft.play(WrittenMove {
                    color: None,
                    location,
                    line,
                })?,
                Token::Number(number) if number.checked_sub(1) == Some(self.last_number) => {
                    self.last_number = number
                }
                Token::Number(number) => {
                    let cause =
                        format!("the numbering jumps from {} to {number}", self.last_number);
                    return Err(ImportError::at(line, cause));
                }
            }
        }
        result::read(closing, &mut self.draft);
        Ok(())
    }
}

/// The moves of a line, and what follows the last of them if that is a result.
fn split_result(line: &str) -> (&str, &str) {
    let (mut offset, mut end) = (0, 0);
    for word in line.split_inclusive(is_separator) {
        offset += word.len();
        if point_count(word) > 0 || word.to_ascii_lowercase().contains("pass") {
            end = offset;
        }
    }
    let closing = line[end..].trim_matches(is_separator);
    // A single letter is the start of a move.
    match (closing.len() > 1 || closing == "*") && result::is_understood(closing) {
        true => (&line[..end], closing),
        false => (line, ""),
    }
}

/// Gomoku begins towards the middle, and Go in every corner. Vitamins, paper sizes and seats have
/// early letters or low numbers.
fn is_unlike_a_game(moves: &[WrittenMove]) -> bool {
    let is_near_edge = |written: &&WrittenMove| match written.location {
        Location::Named(column, row) => column.to_ascii_lowercase() <= 'c' || row <= 3,
        _ => false,
    };
    let is_far_corner =
        |written: &WrittenMove| matches!(written.location, Location::Named(_, 16..=19));
    moves.len() < SURELY_A_GAME
        && 2 * moves.iter().filter(is_near_edge).count() > moves.len()
        && !moves.iter().any(is_far_corner)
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
    !starts_with_move && point_count(line) < 2
}

/// How often a letter stands before a digit.
fn point_count(text: &str) -> usize {
    let is_point = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    text.as_bytes().windows(2).filter(is_point).count()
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
