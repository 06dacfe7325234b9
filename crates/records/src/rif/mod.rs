//! RIF XML, the format of RenjuNet's database.
//!
//! A `<game>` refers by number to its players, its tournament and its rule, which a whole
//! `<database>` lists and a fragment does not.

mod opening;

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use tengen_rules::Color;
use tengen_rules::gomoku::{self, Variant};

use crate::draft::{Draft, Drafts, WrittenMove};
use crate::import_error::{ImportError, line_at};
use crate::limits::check_depth;
use crate::move_list::{Token, tokens};
use crate::record::{Ending, Game};
use crate::text::{one_line, quoted};
use crate::warning::WarningKind;

/// An element's attributes, by their names in lower case.
type Attributes = HashMap<String, String>;

/// Where the XML begins.
pub fn find(text: &str) -> Option<usize> {
    let mut opens = text.match_indices('<').map(|(open, _)| open);
    opens.find(|&open| {
        ["?xml", "!--", "database", "game"].iter().any(|mark| {
            let name = text[open + 1..].get(..mark.len());
            name.is_some_and(|name| name.eq_ignore_ascii_case(mark))
        })
    })
}

pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let xml = &text[start..];
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut database = Database::default();
    let (mut line, mut offset) = (line_at(text, start), 0);
    loop {
        let event = reader.read_event();
        let malformed = |why| ImportError::at(line, format!("the XML is malformed: {why}"));
        match event.map_err(|why| malformed(one_line(&why.to_string()).unwrap_or_default()))? {
            Event::Start(element) => database.open(&element, line)?,
            Event::End(_) => database.close()?,
            Event::Text(text) => database.text(&text.xml10_content()),
            Event::CData(text) => database.text(&text.xml10_content()),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(c)) => database.text(&c.to_string()),
                _ => database.text(&format!("&{};", name.xml10_content())),
            },
            Event::Eof => return database.finish(line),
            _ => {}
        }
        let end = reader.buffer_position() as usize;
        let passed = xml.as_bytes().get(offset..end).unwrap_or_default();
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        offset = end;
    }
}

#[derive(Default)]
struct Database {
    drafts: Drafts,
    /// Each draft's attributes, kept until the lists that they refer to have been read.
    references: Vec<Attributes>,
    players: HashMap<String, String>,
    dates: HashMap<String, String>,
    rules: HashMap<String, String>,
    /// The names of the open elements.
    path: Vec<String>,
    /// The open `<move>`: its line and its text so far.
    moves: Option<(usize, String)>,
}

impl Database {
    fn open(&mut self, element: &BytesStart, line: usize) -> Result<(), ImportError> {
        let name = element.local_name().as_ref().to_lowercase();
        let attributes = attributes(element).map_err(|cause| ImportError::at(line, cause))?;
        let get = |key| attributes.get(key).map_or("", String::as_str);
        let entry = |text: &str| Some((get("id").to_owned(), one_line(text)?));
        match (self.path.last().map(String::as_str), name.as_str()) {
            (_, "player") => {
                self.players
                    .extend(entry(&format!("{} {}", get("name"), get("surname"))))
            }
            (_, "tournament") => self.dates.extend(entry(get("start"))),
            (_, "rule") => self.rules.extend(entry(get("name"))),
            (_, "game") => {
                self.drafts.push(draft(line, get("bresult"))?)?;
                self.references.push(attributes);
            }
            (Some("game"), "move" | "moves") => self.moves = Some((line, String::new())),
            (Some("move" | "moves"), _) => {
                return Err(ImportError::at(
                    line,
                    "<move> holds an element: it takes text, as in h8 h9",
                ));
            }
            _ => {}
        }
        self.path.push(name);
        check_depth(self.path.len())
    }

    fn text(&mut self, text: &str) {
        if let Some((_, moves)) = &mut self.moves {
            moves.push_str(text);
        }
    }

    fn close(&mut self) -> Result<(), ImportError> {
        self.path.pop();
        let (Some((first, moves)), Some(draft)) = (self.moves.take(), self.drafts.games.last_mut())
        else {
            return Ok(());
        };
        for (line, text) in (first..).zip(moves.lines()) {
            for token in tokens(text).map_err(|cause| ImportError::at(line, cause))? {
                if let Token::Move(location) = token {
                    draft.play(WrittenMove {
                        color: None,
                        location,
                        line,
                    })?;
                }
            }
        }
        Ok(())
    }

    fn finish(mut self, line: usize) -> Result<Drafts, ImportError> {
        if let Some(open) = self.path.last() {
            let cause = format!("the file ends inside the element {}", quoted(open));
            return Err(ImportError::at(line, cause));
        }
        for (draft, game) in self.drafts.games.iter_mut().zip(&self.references) {
            // A fragment may give a name where the database has a number.
            let look_up = |list: &HashMap<String, String>, key| {
                let id = game.get(key)?;
                let inline = one_line(id).filter(|_| id.contains(char::is_alphabetic));
                list.get(id).cloned().or(inline)
            };
            draft.black_name = look_up(&self.players, "black");
            draft.white_name = look_up(&self.players, "white");
            draft.date = game
                .get("tournament")
                .and_then(|id| self.dates.get(id).cloned());
            let rule = look_up(&self.rules, "rule");
            draft.variant = rule.as_deref().map(variant);
            let [swap, alt] = ["swap", "alt"].map(|key| game.get(key).map(String::as_str));
            opening::read(draft, rule.as_deref(), swap.unwrap_or_default(), alt);
            if draft.moves.is_empty() {
                draft.note(WarningKind::CutShort.saying("the game has no moves"));
            }
        }
        Ok(self.drafts)
    }
}

fn attributes(element: &BytesStart) -> Result<Attributes, String> {
    let malformed = |why: String| {
        format!(
            "an attribute is malformed: {}",
            one_line(&why).unwrap_or_default()
        )
    };
    let mut found = Attributes::new();
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|why| malformed(why.to_string()))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|why| malformed(why.to_string()))?;
        let name = attribute.key.as_ref();
        if found
            .insert(name.to_lowercase(), value.trim().to_owned())
            .is_some()
        {
            return Err(format!("the attribute {} is given twice", quoted(name)));
        }
    }
    Ok(found)
}

fn draft(line: usize, black_result: &str) -> Result<Draft, ImportError> {
    let winner = match black_result.replace(',', ".").parse::<f64>() {
        Ok(1.0) => Some(Some(Color::Black)),
        Ok(0.0) => Some(Some(Color::White)),
        Ok(0.5) => Some(None),
        _ if black_result.is_empty() => None,
        _ => {
            let cause = format!("bresult is {}, not 1, 0 or 0.5", quoted(black_result));
            return Err(ImportError::at(line, cause));
        }
    };
    Ok(Draft {
        game: Some(Game::Gomoku),
        usual_variant: Variant::Renju,
        size: Some(gomoku::Rules::USUAL_SIZE),
        result: winner.map(|winner| Ending::new(winner, None)),
        ..Draft::new(line)
    })
}

/// Renju's rules are named for their openings. Tournament Gomoku wants exactly five.
fn variant(rule: &str) -> Variant {
    if rule.to_lowercase().contains("gomoku") {
        Variant::Standard
    } else {
        Variant::Renju
    }
}
