//! Writes an opening: private properties for programs, and comments and marks for people.
//!
//! The choices are one value of the root, because an editor may reorder both a node's properties
//! and a property's values.

use tengen_rules::Notation;
use tengen_rules::gomoku::Action;

use super::syntax::letters;
use crate::opening::{protocol_name, write_choice};
use crate::record::Record;

/// `XO`, `XG` and `XC`, on a line of their own. A free opening has none.
pub fn properties(record: &Record) -> String {
    let Some(protocol) = record.rules.protocol() else {
        return String::new();
    };
    let mut sgf = format!("\nXO[{}]", protocol_name(protocol));
    if record.given > 0 {
        sgf += &format!("XG[{}]", record.given);
    }
    let choices = record.choices.iter();
    let choices: Vec<_> = choices
        .filter_map(|(_, choice)| write_choice(choice, letters))
        .collect();
    if !choices.is_empty() {
        sgf += &format!("XC[{}]", choices.join(", "));
    }
    sgf
}

/// Triangles on the fifth moves that are offered after `ply` moves.
pub fn marks(record: &Record, ply: usize) -> String {
    let mark = |choice: &Action| match choice {
        Action::OfferFifths(points) => {
            let points: Vec<_> = points.iter().copied().map(letters).collect();
            Some(format!("TR[{}]", points.join("][")))
        }
        _ => None,
    };
    record.choices_at(ply).find_map(mark).unwrap_or_default()
}

/// A sentence for a comment.
pub fn describe(choice: &Action, notation: Notation) -> Option<String> {
    Some(match choice {
        Action::ChooseColor(color) => format!("The other player chooses {color}."),
        Action::AddStones => "The other player chooses to add two stones.".to_owned(),
        Action::DeclareOffers(count) => format!("Fifth moves declared: {count}."),
        Action::OfferFifths(points) => {
            let names: Vec<_> = points.iter().map(|&point| notation.name(point)).collect();
            format!("Fifth moves offered: {}.", names.join(", "))
        }
        Action::Play(_) | Action::KeepFifth(_) => return None,
    })
}
