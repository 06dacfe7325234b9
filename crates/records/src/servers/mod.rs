//! The formats of game servers, which are only read. None has a published specification.

pub mod gib;
pub mod ngf;
pub mod playok;
pub mod ugf;

use tengen_rules::go::Scoring;

use crate::draft::Draft;
use crate::import_error::ImportError;
use crate::record::Game;
use crate::text::quoted;

/// The Korean and Japanese servers count by territory.
fn go_game(line: usize) -> Draft {
    let mut draft = Draft::new(line);
    draft.game = Some(Game::Go);
    draft.go.scoring = Some(Scoring::Territory);
    draft
}

/// The day of `2024-3-4-10-00`, `2024/03/04` or `20240304 [10:00]`, as `2024-03-04`.
fn day(text: &str) -> Option<String> {
    let mut numbers = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let [year, month, day] = match numbers.next()? {
        digits if digits.len() == 8 => [&digits[..4], &digits[4..6], &digits[6..]],
        year => [year, numbers.next()?, numbers.next()?],
    };
    (year.len() == 4 && month.len() <= 2 && day.len() <= 2)
        .then(|| format!("{year}-{month:0>2}-{day:0>2}"))
}

fn not_a_move(number: usize, line: &str, example: &str) -> ImportError {
    ImportError::at(
        number,
        format!("{} is not a move such as {example}", quoted(line)),
    )
}
