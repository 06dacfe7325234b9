//! Writes a record as SGF FF\[4\].

use tengen_rules::Color;

use super::syntax::letters;
use super::{opening, ruleset};
use crate::record::{Ending, Reason, Record, Rules};
use crate::text::{is_unprintable, one_line};

const MOVES_PER_LINE: usize = 12;

pub fn write(record: &Record) -> String {
    let mut sgf = root(record);
    sgf += &comment(record, 0);
    for (index, (color, played)) in record.turns().enumerate() {
        if index % MOVES_PER_LINE == 0 {
            sgf.push('\n');
        }
        let point = played.point().map(letters).unwrap_or_default();
        sgf += &format!(";{}[{point}]", letter(color));
        sgf += &opening::marks(record, index + 1);
        sgf += &comment(record, index + 1);
    }
    sgf + ")\n"
}

fn root(record: &Record) -> String {
    let game = match record.rules {
        Rules::Gomoku(_) => 4,
        Rules::Go(_) => 1,
    };
    let mut sgf = format!(
        "(;GM[{game}]FF[4]CA[UTF-8]AP[Tengen:{}]SZ[{}]RU[{}]",
        env!("CARGO_PKG_VERSION"),
        record.rules.size(),
        ruleset::write(record.rules)
    );
    if let Rules::Go(rules) = record.rules {
        // With its decimal point, a large komi is not taken for hundredths.
        sgf += &format!("KM[{:.1}]", rules.komi.points());
        if rules.handicap > 0 {
            sgf += &format!("HA[{}]", rules.handicap);
        }
    }

    let result = record.result.map(result);
    let texts = [
        ("PB", &record.black_name),
        ("PW", &record.white_name),
        ("DT", &record.date),
        ("RE", &result),
    ];
    for (name, text) in texts {
        if let Some(text) = text.as_deref().and_then(one_line) {
            sgf += &format!("\n{name}[{}]", escaped(&text));
        }
    }

    sgf += &opening::properties(record);

    let start = record.start();
    for (name, points) in [("AB", &start.black), ("AW", &start.white)] {
        if !points.is_empty() {
            let points: Vec<_> = points.iter().copied().map(letters).collect();
            sgf += &format!("\n{name}[{}]", points.join("]["));
        }
    }
    if start.has_stones() || start.to_move == Color::White {
        sgf += &format!("PL[{}]", letter(start.to_move));
    }
    sgf
}

fn result(ending: Ending) -> String {
    let Some(side) = ending.winner.map(letter) else {
        return "0".to_owned();
    };
    match (ending.reason, ending.margin) {
        (Some(Reason::Resignation), _) => format!("{side}+R"),
        (Some(Reason::Timeout), _) => format!("{side}+T"),
        (Some(Reason::Foul), _) => format!("{side}+F"),
        (_, Some(margin)) if margin.is_finite() => format!("{side}+{}", margin.abs()),
        _ => format!("{side}+"),
    }
}

/// A node may have only one `C`, so the comments on one ply are joined.
fn comment(record: &Record, ply: usize) -> String {
    let here = record.comments.iter().filter(|(at, _)| *at == ply);
    let choices = record.choices_at(ply);
    let chosen = choices.filter_map(|choice| opening::describe(choice, record.rules.notation()));
    let texts: Vec<_> = here.map(|(_, text)| escaped(text)).chain(chosen).collect();
    if texts.is_empty() {
        return String::new();
    }
    format!("C[{}]", texts.join("\n"))
}

/// SGF lets a `[` stand bare, but then a text could look like a move whose value lost its `]`.
fn escaped(text: &str) -> String {
    let text = text.replace(|c| c != '\n' && is_unprintable(c), " ");
    text.replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
}

fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}
