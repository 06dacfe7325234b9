//! The numbers that shape the search. Depths are in plies, margins in steps of a score.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal, by $step:literal;)*) => {
        /// The search's parameters. The defaults are what ships.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// Each parameter's name, its value, and a change large enough to matter.
            pub fn parameters(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// The depth that a reply to an open three or a four-three uses up; a quiet move uses one.
    defence_cost = 0.6, by 0.2;
    /// The depth that a four and its block use up.
    four_cost = 0.62, by 0.25;
    /// The same for a four that puts off the reply to a threat.
    counter_four_cost = 0.56, by 0.3;
    /// What each bit of surprise adds to the depth that a move uses up, beyond the first bit.
    cost_per_bit = 0.11, by 0.1;
    /// The depth that a node loses for each hundred by which its value is above the window.
    lead_cost = 0.13, by 0.25;
    /// The same below the window.
    deficit_cost = 0.08, by 0.15;
    /// How far the margins follow the network's guess of how unsettled a position is.
    margin_per_unrest = 0.72, by 0.3;
    /// The depth that an unsettled position gains before it counts as a leaf.
    leaf_per_unrest = 0.09, by 0.3;
    /// Reverse futility pruning: a node is cut off when its value beats beta by this margin.
    futility_margin = 26.0, by 30.0;
    /// What each ply of depth adds to the futility margin.
    futility_per_ply = 47.0, by 20.0;
    /// What is added to the futility margin of a node that must answer a threat.
    futility_in_danger = 112.0, by 50.0;
    /// Razoring: only fours are searched at a node whose value is this far below alpha.
    razor_margin = 160.0, by 50.0;
    /// What each ply of depth adds to the razoring margin.
    razor_per_ply = 94.0, by 30.0;
    /// Late move reductions: the plies that a move loses for each halving of its probability.
    reduction_per_bit = 0.38, by 0.12;
    /// The same for a reply to a threat.
    defence_reduction_per_bit = 0.44, by 0.15;
    /// What each doubling of the depth adds to those.
    reduction_by_depth = 0.026, by 0.05;
    /// The reduction grows by this times the product of the logarithms of depth and move rank.
    reduction_by_rank = 0.2, by 0.06;
    /// The extra reduction at a node where a cut-off is expected.
    reduction_at_cut = 0.59, by 0.35;
    /// What is taken off the reduction on the principal variation.
    reduction_relief_on_pv = 1.02, by 0.35;
    /// What is taken off every reduction.
    reduction_relief = 0.54, by 0.3;
    /// A move that does well although reduced by more than this is tried half way before in full.
    stepwise_from = 3.92, by 1.2;
    /// A move is pruned when its reduced depth is this far below zero.
    prune_below = 0.72, by 0.35;
    /// Late move pruning: the remaining moves are pruned once this many have been tried.
    move_count = 1.15, by 1.0;
    /// What each ply of depth adds to `move_count`.
    move_count_per_ply = 1.46, by 0.6;
    /// The depth that a node loses when the transposition table has no move for it.
    unknown_node_cost = 0.24, by 0.3;
    /// The table's move is singular when all others fall short of it by this much a ply of depth.
    singular_per_ply = 19.0, by 5.0;
    /// The plies by which a singular move is extended.
    singular_extension = 0.97, by 0.3;
    /// The most that the history of cut-offs elsewhere adds to a move's logit.
    history_weight = 1.6, by 0.5;
    /// How fast a cell's history moves towards that limit.
    history_rate = 0.078, by 0.025;
    /// The first window at the root, either side of the last score.
    aspiration = 15.0, by 12.0;
}
