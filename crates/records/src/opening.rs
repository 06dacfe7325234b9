//! An opening protocol and its choices, in the words that SGF and CSV share.
//!
//! Choices are a list, as in `white declare 2 black offer gh ig`. The protocol says when each is
//! due, and the fifth move that was kept is the one that was played.

use tengen_rules::gomoku::{Action, Opening};
use tengen_rules::{Color, Point};

use crate::text::quoted;

/// Words that may stand around a protocol's name in the name of a set of rules.
const OTHER_WORDS: [&str; 12] = [
    "gomoku",
    "renju",
    "freestyle",
    "standard",
    "caro",
    "opening",
    "rule",
    "rules",
    "fouls",
    "lose",
    "are",
    "claimed",
];

/// The name that files give a protocol.
pub fn protocol_name(protocol: Opening) -> &'static str {
    match protocol {
        Opening::Free => "Free",
        Opening::Classic => "Classic",
        Opening::Pro => "Pro",
        Opening::LongPro => "Long Pro",
        Opening::Swap => "Swap",
        Opening::Swap2 => "Swap2",
        Opening::Rif => "RIF",
        Opening::Yamaguchi => "Yamaguchi",
        Opening::Soosyrv8 => "Soosyrv-8",
        Opening::Taraguchi10 => "Taraguchi-10",
    }
}

/// The protocol in `Swap2`, `SOOSYRV_8` or `Gomoku - Long Pro`. The whole name must match, since
/// `Soosyrv-5` and `Super Swap` are other protocols.
pub fn protocol_named(text: &str) -> Option<Opening> {
    let plain = |text: &str| {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric());
        let name: String = words.filter(|word| !OTHER_WORDS.contains(word)).collect();
        name.replace("soosõrv", "soosyrv")
            .replace("soosorv", "soosyrv")
    };
    let name = plain(text);
    Opening::ALL
        .into_iter()
        .find(|&protocol| plain(protocol_name(protocol)) == name)
}

/// What a file says of an opening, not yet judged. No fault in it refuses the file.
#[derive(Clone, Debug, Default)]
pub struct StatedOpening {
    pub protocol: Option<Opening>,
    pub given: usize,
    pub choices: Vec<Action>,
    /// The first thing that could not be read.
    pub fault: Option<String>,
}

impl StatedOpening {
    pub fn fail(&mut self, cause: String) {
        self.fault.get_or_insert(cause);
    }

    pub fn set_protocol(&mut self, protocol: Opening) {
        let earlier = self.protocol.replace(protocol);
        if let Some(earlier) = earlier.filter(|&earlier| earlier != protocol) {
            let [first, second] = [earlier, protocol].map(protocol_name);
            self.fail(format!("the file names both {first} and {second}"));
        }
    }

    pub fn read_protocol(&mut self, name: &str) {
        match protocol_named(name) {
            Some(protocol) => self.set_protocol(protocol),
            None => self.fail(format!("the protocol {} is unknown", quoted(name))),
        }
    }

    /// Adds the choices in `text`, whose points are written as `point` reads them.
    pub fn read_choices(&mut self, text: &str, point: fn(&str) -> Option<Point>) {
        match choices(text, point) {
            Ok(choices) => self.choices.extend(choices),
            Err(cause) => self.fail(cause),
        }
    }

    /// Sets the number of given moves, which `text` should have held.
    pub fn set_given(&mut self, count: Option<usize>, text: &str) {
        match count {
            Some(count) => self.given = count,
            None => self.fail(format!("{} is not a number of given moves", quoted(text))),
        }
    }
}

fn choices(text: &str, point: fn(&str) -> Option<Point>) -> Result<Vec<Action>, String> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut choices = Vec::new();
    while let Some(word) = words.next() {
        choices.push(match word {
            "black" => Action::ChooseColor(Color::Black),
            "white" => Action::ChooseColor(Color::White),
            "add" => Action::AddStones,
            "declare" => {
                let count = words.next().and_then(|count| count.parse().ok());
                Action::DeclareOffers(count.ok_or("`declare` needs a number of fifth moves")?)
            }
            "offer" => {
                let next = || words.next_if(|word| point(word).is_some()).and_then(point);
                Action::OfferFifths(std::iter::from_fn(next).collect())
            }
            _ => return Err(format!("{} is no choice and no point", quoted(word))),
        });
    }
    Ok(choices)
}

/// A choice in words, with its points as `point` writes them. A move has none.
pub fn write_choice(choice: &Action, point: fn(Point) -> String) -> Option<String> {
    Some(match choice {
        Action::ChooseColor(Color::Black) => "black".to_owned(),
        Action::ChooseColor(Color::White) => "white".to_owned(),
        Action::AddStones => "add".to_owned(),
        Action::DeclareOffers(count) => format!("declare {count}"),
        Action::OfferFifths(points) => {
            let points: Vec<_> = points.iter().copied().map(point).collect();
            format!("offer {}", points.join(" "))
        }
        Action::Play(_) | Action::KeepFifth(_) => return None,
    })
}
