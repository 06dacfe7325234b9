//! A file's text: found line by line, and made safe to store, to export and to quote in a message.

use crate::import_error::line_at;

const MOST_NAME_CHARS: usize = 100;
const MOST_QUOTED_CHARS: usize = 32;

/// One line of bounded length, or `None` if nothing is left.
pub fn one_line(text: &str) -> Option<String> {
    let words = text.split(|c: char| is_unprintable(c) || c == ' ');
    let spaced = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| word.chars().chain([' ']));
    let line: String = spaced
        .skip_while(|c| c.is_whitespace())
        .take(MOST_NAME_CHARS)
        .collect();
    Some(line.trim_end().to_owned()).filter(|line| !line.is_empty())
}

/// Enough of a text to recognise it in a message, in quotes.
pub fn quoted(text: &str) -> String {
    let line = one_line(text).unwrap_or_default();
    match line.char_indices().nth(MOST_QUOTED_CHARS) {
        Some((end, _)) => format!("\"{}…\"", &line[..end]),
        None => format!("\"{line}\""),
    }
}

/// Controls, other breaks of the line, marks that reverse the text around them, and what XML bars.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Where the first line that `is_wanted`, without its outer blanks, begins.
pub fn find_line(text: &str, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let mut offset = 0;
    text.split_inclusive('\n').find_map(|line| {
        offset += line.len();
        is_wanted(line.trim()).then_some(offset - line.len())
    })
}

/// The lines from `start` that are not blank, each trimmed and with its number.
pub fn lines_from(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = (line_at(text, start)..).zip(text[start..].lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty())
}

/// What follows `prefix`, in either case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
