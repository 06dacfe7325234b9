//! The pieces that SGF is written in: names, values, nodes and points.

use tengen_rules::Point;

/// Where the first game begins: a `(` before a node or a property.
pub fn find(text: &str) -> Option<usize> {
    let (open, _) = text.match_indices('(').find(|&(open, _)| {
        let inside = text[open + 1..].trim_start();
        let node = inside.strip_prefix(';').map(str::trim_start);
        let first = node.unwrap_or(inside);
        let may_be_name = node.is_some() || first.starts_with(|c: char| c.is_ascii_alphabetic());
        let has_property = may_be_name && begins_property(first);
        has_property || node.is_some_and(|node| node.starts_with([';', '(', ')']))
    })?;
    let before = text[..open].trim_end_matches(|c: char| c == '(' || c.is_whitespace());
    text[before.len()..]
        .find('(')
        .map(|offset| before.len() + offset)
}

pub fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    text.split_at(end.unwrap_or(text.len()))
}

pub fn begins_property(text: &str) -> bool {
    let (name, rest) = split_name(text);
    !name.is_empty() && rest.trim_start().starts_with('[')
}

/// Whether `text` can follow the `]` that closes a value.
pub fn follows_value(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty()
        || text.starts_with(['[', ';', ')'])
        || begins_variation(text)
        || begins_property(text)
}

/// Whether the `(` at the start of `text` opens another game.
pub fn begins_game(text: &str) -> bool {
    let node = text[1..]
        .trim_start()
        .strip_prefix(';')
        .map(str::trim_start);
    node.is_some_and(|node| node.starts_with("GM[") || node.starts_with("FF["))
}

/// Whether `text` begins with a `(` that is SGF's own, and not part of a remark.
pub fn begins_variation(text: &str) -> bool {
    let inside = text.strip_prefix('(').map(str::trim_start);
    inside.is_some_and(|inside| {
        inside.is_empty() || inside.starts_with([';', '(', ')']) || begins_property(inside)
    })
}

pub fn begins_move(text: &str) -> bool {
    text.starts_with("B[") || text.starts_with("W[")
}

/// Where the first move's node begins.
pub fn find_move(text: &str) -> Option<usize> {
    let mut nodes = text.match_indices(';').map(|(offset, _)| offset);
    nodes.find(|&node| begins_move(text[node + 1..].trim_start()))
}

/// The text before the `[` at `open`, without the upper-case name that it ends in, and that name.
pub fn name_before(text: &str, open: usize) -> (&str, &str) {
    let before = text[..open].trim_end_matches(|c: char| c.is_ascii_uppercase());
    (before, &text[before.len()..open])
}

/// The offsets of the brackets `]` that are not escaped.
pub fn closing_brackets(text: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    text.bytes().enumerate().filter_map(move |(offset, byte)| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes.then_some(offset)
    })
}

pub fn unescaped(text: &str) -> String {
    let mut value = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            // An escaped line end only wraps the text.
            '\\' => value.extend(chars.next().filter(|&c| c != '\n')),
            _ => value.push(c),
        }
    }
    value
}

/// FF\[1\] pads names with lower case: `PlayerBlack` is `PB`.
pub fn short_name(name: &str) -> String {
    let short: String = name.chars().filter(|c| !c.is_ascii_lowercase()).collect();
    if short.is_empty() {
        name.to_ascii_uppercase()
    } else {
        short
    }
}

/// A point as a value: `aa` is the top left.
pub fn letters(point: Point) -> String {
    [point.x, point.y]
        .map(|index| char::from(b'a' + index))
        .iter()
        .collect()
}
