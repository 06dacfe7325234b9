//! Splits SGF into games, and each game's main line into properties.
//!
//! Nodes are ignored, since files leave out their `;`, and no tree is built: the main line is
//! everything before a game's first `)`. So nesting costs neither stack nor memory.
//!
//! A flaw is passed over with a warning, unless it could hide a move.

use super::syntax::{
    begins_game, begins_move, begins_property, begins_variation, closing_brackets, find, find_move,
    follows_value, name_before, short_name, split_name, unescaped,
};
use crate::import_error::ImportError;
use crate::limits::{MOST_FLAWS, check_depth};
use crate::text::quoted;
use crate::warning::{Warning, WarningKind};

/// The properties whose values are never free text.
const STRUCTURAL: [&str; 10] = ["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "HA", "KM"];
/// How far the true end of a text with an unescaped `]` is looked for.
const MOST_LOOKAHEAD: usize = 16 << 10;

/// One value of a property. A property with several values comes once for each.
pub struct Property<'a> {
    /// In its short, upper-case form.
    pub name: &'a str,
    /// With its escapes resolved.
    pub value: &'a str,
    pub line: usize,
}

pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// The warnings about the game that is being read.
    flaws: Vec<Warning>,
    flaws_in_file: usize,
    lacks_parenthesis: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner {
            rest: text,
            line: 1,
            flaws: Vec::new(),
            flaws_in_file: 0,
            lacks_parenthesis: text.matches('(').count() > text.matches(')').count(),
        }
    }

    /// Skips `length` bytes of text between games, or all that is left, and gives the line reached.
    /// Moves there mean that a parenthesis is misplaced, and part of a game would be lost.
    pub fn skip_outside(&mut self, length: Option<usize>) -> Result<usize, ImportError> {
        let outside = &self.rest[..length.unwrap_or(self.rest.len())];
        if let Some(stray) = find_move(outside) {
            self.advance(stray);
            return Err(self.error("a move stands outside the parentheses of its game"));
        }
        self.advance(outside.len());
        Ok(self.line)
    }

    /// How far off the next game is.
    pub fn find_game(&self) -> Option<usize> {
        find(self.rest)
    }

    /// Reads the game that begins here, giving each property of its main line to `visit`. It gives
    /// the warnings about the flaws that it has passed over.
    pub fn game(
        &mut self,
        mut visit: impl FnMut(Property) -> Result<(), ImportError>,
    ) -> Result<Vec<Warning>, ImportError> {
        let (mut depth, mut is_main_line, mut has_moves) = (0, true, false);
        loop {
            self.skip_blanks();
            match self.rest.chars().next() {
                None => {
                    self.flaw(
                        WarningKind::CutShort,
                        "the game lacks its closing `)`, and may be cut short",
                    )?;
                    break;
                }
                Some('(') if has_moves && self.lacks_parenthesis && begins_game(self.rest) => {
                    self.flaw(
                        WarningKind::CutShort,
                        "another game begins before the closing `)` of this one",
                    )?;
                    break;
                }
                Some('(') if depth == 0 || begins_variation(self.rest) => {
                    depth += 1;
                    check_depth(depth)?;
                }
                Some(')') if depth == 1 => {
                    self.advance(1);
                    break;
                }
                Some(')') => {
                    depth -= 1;
                    is_main_line = false;
                }
                Some(';') => {}
                Some(_) if begins_property(self.rest) => {
                    self.property(|property| {
                        has_moves |= matches!(property.name, "B" | "W");
                        if is_main_line {
                            visit(property)
                        } else {
                            Ok(())
                        }
                    })?;
                    continue;
                }
                Some(_) => {
                    self.skip_stray_text(is_main_line, depth)?;
                    continue;
                }
            }
            self.advance(1);
        }
        Ok(std::mem::take(&mut self.flaws))
    }

    fn property(
        &mut self,
        mut visit: impl FnMut(Property) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let (name, _) = split_name(self.rest);
        self.advance(name.len());
        self.skip_blanks();
        let name = &short_name(name);
        while self.rest.starts_with('[') {
            let line = self.line;
            self.advance(1);
            if let Some(value) = &self.value(name)? {
                visit(Property { name, value, line })?;
            }
            self.skip_blanks();
        }
        Ok(())
    }

    /// The value whose `[` has been passed. `None` if the file's end has cut it short.
    fn value(&mut self, name: &str) -> Result<Option<String>, ImportError> {
        let rest = self.rest;
        let Some(mut end) = closing_brackets(rest).next() else {
            self.flaw(
                WarningKind::CutShort,
                "the file ends before the `]` of a value",
            )?;
            self.advance(rest.len());
            let value = rest.trim_end().trim_end_matches(')');
            return Ok((matches!(name, "B" | "W") && value.len() == 2).then(|| value.to_owned()));
        };
        if !follows_value(&rest[end + 1..]) && !STRUCTURAL.contains(&name) {
            let ahead = &rest[..rest.floor_char_boundary(end + MOST_LOOKAHEAD)];
            let mut opens = ahead[end..].match_indices('[').map(|(open, _)| end + open);
            let next_property =
                opens.find(|&open| matches!(name_before(ahead, open).1.len(), 1 | 2));
            let ahead = &ahead[..next_property.unwrap_or(ahead.len())];
            if let Some(later) = closing_brackets(ahead).find(|&at| follows_value(&rest[at + 1..]))
            {
                self.flaw(
                    WarningKind::TextSkipped,
                    "a `]` inside a value is not escaped, and was read as text",
                )?;
                end = later;
            }
        }

        if let Some(value) = before_swallowed_property(&rest[..end]) {
            self.flaw(
                WarningKind::TextSkipped,
                "a value lacks its `]`, and was taken to end before the next property",
            )?;
            self.advance(value.len());
            return Ok(Some(unescaped(value)));
        }
        self.advance(end + 1);
        Ok(Some(unescaped(&rest[..end])))
    }

    /// Skips to the next property, node or variation, unless that could lose a move or invent one.
    fn skip_stray_text(&mut self, is_main_line: bool, depth: usize) -> Result<(), ImportError> {
        let (mut after, mut is_in_remark) = (self.rest, false);
        while let Some(c) = after.chars().next() {
            if c == ';'
                || c == ')' && !is_in_remark
                || begins_variation(after)
                || begins_property(after)
            {
                break;
            }
            is_in_remark = c == '(' || is_in_remark && c != ')';
            after = &after[split_name(after).0.len().max(c.len_utf8())..];
        }
        let stray = &self.rest[..self.rest.len() - after.len()];
        let is_like_move =
            stray.contains('[') || stray.starts_with(['B', 'W']) && !after.is_empty();
        // What follows may be more of the same remark.
        let may_go_on = is_in_remark || begins_move(after) || after.starts_with(')') && depth > 1;
        if is_main_line && (is_like_move || may_go_on) {
            let found = quoted(stray);
            return Err(self.error(format!(
                "expected a property such as B[hh], but found {found}; inside a value, write `]` as `\\]`"
            )));
        }
        self.flaw(
            WarningKind::TextSkipped,
            &format!("{} is not a property, and was ignored", quoted(stray)),
        )?;
        self.advance(stray.len());
        Ok(())
    }

    fn flaw(&mut self, kind: WarningKind, what: &str) -> Result<(), ImportError> {
        self.flaws_in_file += 1;
        if self.flaws_in_file > MOST_FLAWS {
            return Err(self.error(format!(
                "the file has over {MOST_FLAWS} flaws, such as: {what}"
            )));
        }
        let text = format!("line {}: {what}", self.line);
        self.flaws.push(kind.saying(text).on_line(self.line));
        Ok(())
    }

    fn skip_blanks(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_start().len());
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    fn error(&self, cause: impl Into<String>) -> ImportError {
        ImportError::at(self.line, cause)
    }
}

/// The true value, if `value` has lost its `]` and run on into a move or a setup, as in
/// `C[C:\];B[hh]`. A wrong text encoding can make a `\` of a character's last byte, or swallow the `]`.
fn before_swallowed_property(value: &str) -> Option<&str> {
    let open = value
        .rfind('[')
        .filter(|&open| value.len() - open <= "[aa:bb".len())?;
    let (before, name) = name_before(value, open);
    let before = before.trim_end();
    match before.strip_suffix(';') {
        _ if !STRUCTURAL.contains(&name) => None,
        Some(before) => Some(before.trim_end().trim_end_matches(['(', ')'])),
        None => (name.len() == 2 && before.ends_with(|c: char| c == ']' || !c.is_ascii()))
            .then_some(before),
    }
}
