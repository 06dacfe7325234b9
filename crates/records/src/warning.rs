//! What an import assumed, skipped or cut short.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub kind: WarningKind,
    /// The games that it is about, from 1. Empty if that is all of them.
    pub games: Vec<usize>,
    pub line: Option<usize>,
    /// What was assumed or kept, for the kinds that say so.
    pub value: Option<String>,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningKind {
    GameAssumed,
    SizeAssumed,
    VariantAssumed,
    SizeKept,
    CharsetAssumed,
    KomiAssumed,
    HandicapAssumed,
    RulesAssumed,
    OpeningAssumed,
    ResultAssumed,
    TurnsRepaired,
    LinesJoined,
    TextSkipped,
    IllegalMove,
    CutShort,
}

impl WarningKind {
    pub(crate) fn saying(self, text: impl Into<String>) -> Warning {
        Warning {
            kind: self,
            games: Vec::new(),
            line: None,
            value: None,
            text: text.into(),
        }
    }
}

impl Warning {
    pub(crate) fn on_line(self, line: usize) -> Warning {
        let line = Some(line);
        Warning { line, ..self }
    }

    pub(crate) fn with_value(self, value: impl Display) -> Warning {
        let value = Some(value.to_string());
        Warning { value, ..self }
    }
}

impl Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let games: Vec<_> = self.games.iter().map(usize::to_string).collect();
        match &games[..] {
            [] => write!(formatter, "{}", self.text),
            [game] => write!(formatter, "game {game}: {}", self.text),
            _ => write!(formatter, "games {}: {}", games.join(", "), self.text),
        }
    }
}
