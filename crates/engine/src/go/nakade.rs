//! Eye shapes that one stone kills, and the sacrifices that make them.

use super::board::Board;
use super::vertex::{Cell, STRIDE, SmallSet, Vertex, neighbours, neighbours_where};

/// One more than the largest shape that can be killed.
const TOO_LARGE: usize = 7;
/// The most adjacent pairs in such a shape.
const MOST_LINKS: u32 = 6;

/// The vital point of the eye space that holds the empty point `inside`, if only the opponent of
/// the side to move surrounds it.
pub fn vital_point_around(board: &Board, inside: Vertex) -> Option<Vertex> {
    // Patterns tell early that a space is too open, or not enclosed, which nearly all are.
    let mut ends = 0;
    let mut may_be_inside = |at: Vertex| {
        ends += board.patterns[at].count_neighbours(Cell::Empty);
        (ends <= 2 * MOST_LINKS) & (board.patterns[at].count_neighbours(board.own()) == 0)
    };
    if !may_be_inside(inside) {
        return None;
    }
    let mut space = SmallSet::<TOO_LARGE>::new();
    space.add(inside);
    let mut done = 0;
    while let Some(&at) = space.get(done) {
        done += 1;
        for next in neighbours_where(at, |next| board.cells[next] == Cell::Empty) {
            if space.add(next) && !may_be_inside(next) {
                return None;
            }
        }
    }
    vital_point(&space)
}

fn vital_point(shape: &[Vertex]) -> Option<Vertex> {
    let (centre, most, links) = connections(shape);
    // Three in a row or bent, the pyramid, the cross, the bulky five, the rabbity six.
    let kills = matches!(
        (shape.len(), most, links),
        (3, 2, _) | (4, 3, _) | (5, 4, _) | (5, 3, 5) | (6, 4, 6)
    );
    kills.then_some(centre)
}

/// The point of a shape with the most neighbours in it, their number, and all adjacent pairs.
fn connections(shape: &[Vertex]) -> (Vertex, usize, usize) {
    let (mut centre, mut most, mut ends) = (shape[0], 0, 0);
    for &at in shape {
        let touches = |other: &&Vertex| matches!(at.abs_diff(**other), 1 | STRIDE);
        let degree = shape.iter().filter(touches).count();
        ends += degree;
        if degree > most {
            (centre, most) = (at, degree);
        }
    }
    (centre, most, ends / 2)
}

/// What a move risks by leaving its own chain in atari.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelfAtari {
    /// A lone stone or a capture, as in a ko or a throw-in: the 3×3 pattern can judge these.
    Slight,
    /// Stones given up in a shape that leaves their captor one eye.
    Sacrifice,
    /// Stones lost for nothing. Never playing these is what keeps a seki standing.
    Blunder,
}

pub fn self_atari(board: &Board, at: Vertex) -> Option<SelfAtari> {
    if board.patterns[at].count_neighbours(Cell::Empty) >= 2 || board.gives_liberties::<2>(at) {
        return None;
    }
    let [liberty] = *board.liberties_after::<2>(at) else {
        return None;
    };
    let friends = board.chains_around(at, board.own());
    if friends.is_empty() || board.cells[liberty] != Cell::Empty {
        return Some(SelfAtari::Slight);
    }
    let mut shape = SmallSet::<TOO_LARGE>::new();
    shape.add(at);
    for &friend in friends.iter() {
        for stone in board.stones(friend).take(TOO_LARGE) {
            shape.add(stone);
        }
    }
    let is_square = || shape.len() == 4 && connections(&shape).2 == 4;
    let kills = shape.len() <= 3 || is_square() || vital_point(&shape).is_some();
    // Stones that could connect out, or that keep an eye of their own, are not inside an eye.
    let is_inside = neighbours(liberty).iter().all(|&next| {
        board.cells[next] != board.own() || shape.contains(&next) || board.liberty_count(next) <= 2
    });
    let touches_enemy = |point| !board.chains_around(point, board.own().other()).is_empty();
    let is_sacrifice = kills
        && is_inside
        && touches_enemy(at)
        && touches_enemy(liberty)
        && !leans_on_a_wall(board, &shape, [at, liberty]);
    Some(if is_sacrifice {
        SelfAtari::Sacrifice
    } else {
        SelfAtari::Blunder
    })
}

/// Whether `shape` touches an enemy chain whose liberties all lie elsewhere. Then it is one side of
/// a seki or a race, and capturing it would join its captor to that chain.
fn leans_on_a_wall(board: &Board, shape: &[Vertex], liberties: [Vertex; 2]) -> bool {
    let enemy = board.own().other();
    let rivals = liberties.map(|liberty| board.chains_around(liberty, enemy));
    let is_wall = |next: Vertex| {
        board.cells[next] == enemy
            && board.liberty_count(next) >= 2
            && rivals
                .iter()
                .all(|heads| !heads.contains(&board.head(next)))
    };
    shape
        .iter()
        .flat_map(|&stone| neighbours(stone))
        .any(is_wall)
}
