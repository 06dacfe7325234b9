//! Makes the colours take turns, in a file in which one moves twice.

use std::collections::BTreeSet;

use tengen_rules::gomoku::{self, Variant};
use tengen_rules::{Color, Point};

use crate::draft::{Draft, Location, WrittenMove};
use crate::import_error::ImportError;
use crate::record::Game;
use crate::warning::WarningKind;

/// Renju allows a pass once this many stones stand.
const STONES_BEFORE_A_PASS: usize = 3;

/// `written` as a game of that kind, with every stone kept. `None` if its colours do take turns.
pub fn alternate(written: &Draft, game: Game) -> Result<Option<Draft>, ImportError> {
    let repeated = repeats(&written.moves);
    let (Some(&first), Some(&last)) = (repeated.first(), repeated.last()) else {
        return Ok(None);
    };
    let mut draft = written.clone();
    let is_renju = draft.variant.unwrap_or(draft.usual_variant) == Variant::Renju;
    match game {
        Game::Go => {
            read_free_handicap(&mut draft);
            put_passes_in(&mut draft)?;
        }
        Game::Gomoku if is_renju && draft.stones.len() + first >= STONES_BEFORE_A_PASS => {
            put_passes_in(&mut draft)?;
        }
        // Nothing is captured, so the order of the earlier stones makes no difference.
        Game::Gomoku => {
            let twice = twice(&draft.moves[last]);
            if set_up(&mut draft, last) {
                draft.note(WarningKind::TurnsRepaired.saying(format!(
                    "{twice}, so the stones before that were read as a setup"
                )));
            }
        }
    }
    Ok(Some(draft))
}

/// The indices of the moves that have the colour of the one before.
fn repeats(moves: &[WrittenMove]) -> Vec<usize> {
    let is_repeat = |&index: &usize| {
        moves[index].color.is_some() && moves[index].color == moves[index - 1].color
    };
    (1..moves.len()).filter(is_repeat).collect()
}

fn twice(written: &WrittenMove) -> String {
    let color = written.color.unwrap_or(Color::Black);
    format!("{color} moves twice on line {}", written.line)
}

fn read_free_handicap(draft: &mut Draft) {
    let is_black_stone = |written: &&WrittenMove| matches!(stone(written), Some((_, Color::Black)));
    let count = draft.moves.iter().take_while(is_black_stone).count();
    if count >= 2 && draft.stones.is_empty() && set_up(draft, count) {
        draft.go.handicap = count.try_into().unwrap_or(0);
        draft.to_move = Some(Color::White);
        draft.note(WarningKind::HandicapAssumed.saying(format!(
            "Black's first {count} moves were read as a free handicap"
        )));
    }
}

fn put_passes_in(draft: &mut Draft) -> Result<(), ImportError> {
    let repeated = repeats(&draft.moves);
    let Some(&first) = repeated.first() else {
        return Ok(());
    };
    let twice = twice(&draft.moves[first]);
    draft.note(WarningKind::TurnsRepaired.saying(match repeated.len() {
        1 => format!("{twice}, so a pass was put in"),
        count => format!("{twice}, so a pass was put in: {count} in all"),
    }));
    for (index, written) in std::mem::take(&mut draft.moves).into_iter().enumerate() {
        if repeated.binary_search(&index).is_ok() {
            draft.play(WrittenMove {
                color: written.color.map(Color::other),
                location: Location::Pass,
                ..written
            })?;
        }
        draft.play(written)?;
    }
    Ok(())
}

/// Makes setup stones of the first `count` moves, unless one is no stone on a free point.
fn set_up(draft: &mut Draft, count: usize) -> bool {
    let size = draft.size.unwrap_or(*gomoku::Rules::SIZES.end());
    let mut taken: BTreeSet<Point> = draft.stones.iter().map(|&(point, _)| point).collect();
    let is_free = |&(point, _): &(Point, Color)| point.x.max(point.y) < size && taken.insert(point);
    let stones: Vec<_> = draft.moves[..count]
        .iter()
        .filter_map(stone)
        .filter(is_free)
        .collect();
    let fits = stones.len() == count;
    if fits {
        draft.stones.extend(stones);
        draft.moves.drain(..count);
    }
    fits
}

fn stone(written: &WrittenMove) -> Option<(Point, Color)> {
    match written.location {
        Location::At(point) => Some((point, written.color?)),
        _ => None,
    }
}
