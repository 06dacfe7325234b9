//! The text in which PlayOK gives a game of Gomoku.
//!
//! Tags such as `[Black "ann"]` come before a numbered move list. In it, `black` or `white` is the
//! colour that is picked in Swap2, and `--` a turn that is left out. The tags and the result name
//! the seats, so they call the opener Black whichever colour that seat ends with.

use tengen_rules::Color;
use tengen_rules::gomoku::{Action, Opening, Variant};

use super::day;
use crate::draft::{Draft, Drafts};
use crate::import_error::{Fault, ImportError};
use crate::move_list::List;
use crate::record::Game;
use crate::result;
use crate::text::{after, find_line, lines_from, one_line, quoted};

/// PlayOK's number for Gomoku.
const GOMOKU: &str = "61";

/// Where the first tag is, or a list of moves that was copied without its tags.
pub fn find(text: &str) -> Option<usize> {
    find_line(text, |line| {
        after(line, "[GameType ").is_some() || has_choice(line)
    })?;
    find_line(text, |line| tag(line).is_some() || line.starts_with("1."))
}

/// Reads the games from the one at `start`.
pub fn read(text: &str, start: usize) -> Result<Drafts, ImportError> {
    let mut lines = lines_from(text, start).peekable();
    let mut drafts = Drafts::default();
    while let Some(&(number, _)) = lines.peek() {
        let mut list = List::new(number);
        list.draft.game = Some(Game::Gomoku);
        list.draft.usual_variant = Variant::Standard;
        while let Some((number, line)) = lines.next_if(|(_, line)| tag(line).is_some()) {
            take_tag(number, line, &mut list.draft);
        }
        let mut has_swapped = false;
        while let Some((number, line)) = lines.next_if(|(_, line)| tag(line).is_none()) {
            for word in line.split_whitespace().filter(|&word| word != "--") {
                match choice(word) {
                    Some(color) => has_swapped = choose(color, &mut list.draft),
                    None => list
                        .take(number, word)
                        .map_err(|error| list.draft.refusal.take().unwrap_or(error))?,
                }
            }
        }
        let mut draft = list.draft;
        if has_swapped {
            std::mem::swap(&mut draft.black_name, &mut draft.white_name);
            if let Some(ending) = &mut draft.result {
                ending.winner = ending.winner.map(Color::other);
            }
        }
        drafts.push(draft)?;
    }
    Ok(drafts)
}

/// Whether a list has a colour after its third or fifth stone, and not as in `Black wins`.
fn has_choice(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().take(10).collect();
    match words[..] {
        ["1.", _, _, "2.", _, _, "3.", _, word, ref rest @ ..]
        | ["1.", _, _, "2.", _, word, ref rest @ ..]
            if choice(word).is_some() =>
        {
            rest.first()
                .is_none_or(|next| !next.starts_with(char::is_alphabetic))
        }
        _ => false,
    }
}

fn tag(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('[')?
        .strip_suffix("\"]")?
        .split_once(" \"")
}

fn take_tag(number: usize, line: &str, draft: &mut Draft) {
    let (name, value) = tag(line).unwrap_or_default();
    match name.to_ascii_lowercase().as_str() {
        "black" => draft.black_name = one_line(value),
        "white" => draft.white_name = one_line(value),
        "date" => draft.date = day(value),
        "result" => result::read(value, draft),
        "gametype" => {
            let mut fields = value.split(',').map(str::trim);
            if fields.next() != Some(GOMOKU) {
                draft.game = None;
                let cause = format!("{} is another game: Gomoku is {GOMOKU}", quoted(line));
                draft.refusal = Some(Fault::OtherGame.on_line(number, cause));
            }
            draft.size = fields.next().and_then(|size| size.parse().ok());
        }
        _ => {}
    }
}

fn choice(word: &str) -> Option<Color> {
    let is_named = |color: &Color| word.eq_ignore_ascii_case(&color.to_string());
    Color::BOTH.into_iter().find(is_named)
}

/// Records the choice, and tells whether it leaves the opener with White. The opener chooses if the
/// other seat has added two stones.
fn choose(color: Color, draft: &mut Draft) -> bool {
    let opener_chooses = draft.moves.len() > 3;
    draft.opening.set_protocol(Opening::Swap2);
    draft.opening.choices = opener_chooses
        .then_some(Action::AddStones)
        .into_iter()
        .collect();
    draft.opening.choices.push(Action::ChooseColor(color));
    opener_chooses == (color == Color::White)
}
