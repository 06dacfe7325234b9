//! Unconditional life, by Benson's theorem: what a side keeps even if it passes for ever.

use num_traits::PrimInt;

use super::grid::{Grid, meet};

/// One side's part of a board, or of a fight on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side<Set> {
    pub stones: Set,
    /// The points beside its walls, which lie outside the grid and cannot be captured.
    pub anchors: Set,
}

/// The stones of `own` that cannot be captured, and the points behind them where `enemy` cannot
/// make two eyes.
pub fn secure_area<Set: PrimInt>(grid: Grid<Set>, own: Side<Set>, enemy: Side<Set>) -> Set {
    let mut regions: Vec<Set> = grid
        .parts(grid.points & !own.stones)
        .filter(|&region| !meet(region, enemy.anchors))
        .collect();
    let anchored = grid.flood(own.anchors, own.stones);
    let mut alive = own.stones;
    loop {
        // A region is vital to a chain if all its empty points are liberties of that chain.
        let has_two_vital_regions = |&chain: &Set| {
            let reach = grid.grow(chain);
            let is_vital =
                |&&region: &&Set| meet(region, reach) && !meet(region & !enemy.stones, !reach);
            regions.iter().filter(is_vital).nth(1).is_some()
        };
        let living = grid.parts(alive & !anchored).filter(has_two_vital_regions);
        let living = living.fold(anchored, |all, chain| all | chain);
        if living == alive {
            break;
        }
        let exposed = grid.grow(alive & !living);
        regions.retain(|&region| !meet(region, exposed));
        alive = living;
    }

    // The enemy can have an eye only on a point that touches none of these stones.
    let touched = grid.grow(alive) | own.anchors;
    let has_room = |region: Set| {
        let inner = region & !touched;
        inner.count_ones() > 2 || grid.parts(inner).nth(1).is_some()
    };
    let territory = regions.into_iter().filter(|&region| !has_room(region));
    territory.fold(alive, |all, region| all | region)
}
