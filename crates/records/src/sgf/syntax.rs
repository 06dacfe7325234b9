//! Splits SGF into games, and each game's main line into properties.
//!
//! Nodes are ignored, since files leave out their `;`, and no tree is built: the main line is
//! everything before a game's first `)`. So nesting costs neither stack nor memory.

use tengen_rules::Point;

use crate::import_error::ImportError;
use crate::limits::check_depth;
use crate::text::quoted;

/// One value of a property. A property with several values comes once for each.
pub struct Property<'a> {
    /// In its short, upper-case form.
    pub name: &'a str,
    /// With its escapes resolved.
    pub value: &'a str,
    pub line: usize,
}

/// Where the first game begins: a `(` before a node or a property.
pub fn find(text: &str) -> Option<usize> {
    let (open, _) = text.match_indices('(').find(|&(open, _)| {
        let inside = text[open + 1..].trim_start();
        let node = inside.strip_prefix(';').map(str::trim_start);
        let (name, rest) = split_name(node.unwrap_or(inside));
        let has_property = !name.is_empty() && rest.trim_start().starts_with('[');
        has_property || node.is_some_and(|node| node.starts_with([';', '(', ')']))
    })?;
    let before = text[..open].trim_end_matches(|c: char| c == '(' || c.is_whitespace());
    text[before.len()..]
        .find('(')
        .map(|offset| before.len() + offset)
}

fn split_name(text: &str) -> (&str, &str) {
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return ("", text);
    }
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    text.split_at(end.unwrap_or(text.len()))
}

/// FF\[1\] pads names with lower case: `PlayerBlack` is `PB`.
fn short_name(name: &str) -> String {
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

pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner {
            rest: text,
            line: 1,
        }
    }

    /// Skips `length` bytes of text between games, or all that is left, and gives the line reached.
    /// Moves there mean that a parenthesis is misplaced, and part of a game would be lost.
    pub fn skip_outside(&mut self, length: Option<usize>) -> Result<usize, ImportError> {
        let outside = &self.rest[..length.unwrap_or(self.rest.len())];
        if let Some(stray) = [";B[", ";W["]
            .iter()
            .filter_map(|mark| outside.find(mark))
            .min()
        {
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

    /// Reads the game that begins here, giving each property of its main line to `visit`.
    pub fn game(
        &mut self,
        mut visit: impl FnMut(Property) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let first_line = self.line;
        let mut depth = 0;
        let mut is_main_line = true;
        loop {
            self.skip_blanks();
            match self.rest.chars().next() {
                Some('(') => {
                    depth += 1;
                    check_depth(depth)?;
                }
                Some(')') if depth == 1 => {
                    self.advance(1);
                    return Ok(());
                }
                Some(')') => {
                    depth -= 1;
                    is_main_line = false;
                }
                Some(';') => {}
                Some(_) => {
                    self.property(|property| {
                        if is_main_line {
                            visit(property)
                        } else {
                            Ok(())
                        }
                    })?;
                    continue;
                }
                None => {
                    return Err(self.error(format!(
                        "the file ends before the `)` of the game that begins on line {first_line}"
                    )));
                }
            }
            self.advance(1);
        }
    }

    fn property(
        &mut self,
        mut visit: impl FnMut(Property) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let (name, after) = split_name(self.rest);
        if name.is_empty() || !after.trim_start().starts_with('[') {
            let found = quoted(self.rest.lines().next().unwrap_or_default());
            return Err(self.error(format!(
                "expected a property such as B[hh], but found {found}; inside a value, write `]` as `\\]`"
            )));
        }
        self.advance(name.len());
        self.skip_blanks();
        let name = &short_name(name);
        while self.rest.starts_with('[') {
            let line = self.line;
            let value = &self.value()?;
            visit(Property { name, value, line })?;
            self.skip_blanks();
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String, ImportError> {
        let mut value = String::new();
        let mut chars = self.rest.char_indices().skip(1);
        while let Some((offset, c)) = chars.next() {
            match c {
                ']' => {
                    self.advance(offset + 1);
                    return Ok(value);
                }
                // An escaped line end only wraps the text.
                '\\' => value.extend(chars.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        Err(self.error("the file ends before the `]` of a value that begins here"))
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
