//! The schedule in which everybody meets everybody, by the circle method.

use tengen_rules::BySeat;

use super::{Round, Row};

/// An odd number of players stand in a circle, and meet their mirror image about the player whose
/// turn it is. That one rests, or meets the last of an even number. Seats alternate with the
/// distance, so nobody has more than one seat 1 too many or too few in the end.
pub fn pair(rows: &[Row], round: u32) -> Option<Round> {
    let circle = rows.len().checked_sub(1)? | 1;
    let pivot = (round as usize).checked_sub(1)?;
    if pivot >= circle || rows.len() < 2 {
        return None;
    }
    let seated = |one: usize, other: usize, parity: usize| {
        let pair = [rows.get(one)?, rows.get(other)?].map(|row| row.entrant.number);
        Some(BySeat([pair[parity % 2], pair[1 - parity % 2]]))
    };
    let mirrored = (1..=circle / 2).filter_map(|distance| {
        let (ahead, behind) = (pivot + distance, pivot + circle - distance);
        seated(ahead % circle, behind % circle, distance)
    });
    let with_the_last = seated(pivot, circle, pivot);
    Some(Round {
        pairs: with_the_last.into_iter().chain(mirrored).collect(),
        bye: None,
    })
}
