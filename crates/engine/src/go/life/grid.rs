//! Sets of points as the bits of an integer, row after row.

use num_traits::PrimInt;

/// The points that sets are drawn from. Each row ends in an unused bit, so that no step wraps.
#[derive(Clone, Copy, Debug)]
pub struct Grid<Set> {
    pub points: Set,
    pub stride: usize,
}

impl<Set: PrimInt> Grid<Set> {
    /// The points of `set` and their neighbours.
    pub fn grow(self, set: Set) -> Set {
        (set | set << 1 | set >> 1 | set << self.stride | set >> self.stride) & self.points
    }

    /// All of `within` that is connected to `seed`.
    pub fn flood(self, seed: Set, within: Set) -> Set {
        let mut reached = seed & within;
        loop {
            let further = self.grow(reached) & within;
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }

    /// The connected parts of `set`.
    pub fn parts(self, mut set: Set) -> impl Iterator<Item = Set> {
        std::iter::from_fn(move || {
            let part = self.flood(only(indices(set).next()?), set);
            set = set ^ part;
            Some(part)
        })
    }
}

pub fn only<Set: PrimInt>(index: usize) -> Set {
    Set::one() << index
}

pub fn meet<Set: PrimInt>(one: Set, other: Set) -> bool {
    !(one & other).is_zero()
}

pub fn indices<Set: PrimInt>(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (!set.is_zero()).then(|| set.trailing_zeros() as usize)?;
        set = set ^ only(index);
        Some(index)
    })
}

pub fn set_of<Set: PrimInt>(indices: impl IntoIterator<Item = usize>) -> Set {
    let add = |set, index| set | only(index);
    indices.into_iter().fold(Set::zero(), add)
}
