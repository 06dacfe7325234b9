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
    defence_cost = 0.34, by 0.2;
    /// The depth that a four and its block use up.
    four_cost = 0.79, by 0.25;
    /// Reverse futility pruning: a node is cut off when its value beats beta by this margin.
    futility_margin = 8.0, by 30.0;
    /// What each ply of depth adds to the futility margin.
    futility_per_ply = 38.0, by 20.0;
    /// What is added to the futility margin of a node that must answer a threat.
    futility_in_danger = 104.0, by 50.0;
    /// Razoring: only fours are searched at a node whose value is this far below alpha.
    razor_margin = 128.0, by 50.0;
    /// What each ply of depth adds to the razoring margin.
    razor_per_ply = 84.0, by 30.0;
    /// Late move reductions: the plies that a move loses for each halving of its probability.
    reduction_per_bit = 0.44, by 0.08;
    /// The reduction grows by this times the product of the logarithms of depth and move rank.
    reduction_by_rank = 0.16, by 0.06;
    /// The extra reduction at a node where a cut-off is expected.
    reduction_at_cut = 0.72, by 0.35;
    /// What is taken off the reduction on the principal variation.
    reduction_relief_on_pv = 0.65, by 0.35;
    /// What is taken off every reduction.
    reduction_relief = 0.57, by 0.3;
    /// A move is pruned when its reduced depth is this far below zero.
    prune_below = 1.0, by 0.35;
    /// Late move pruning: the remaining moves are pruned once this many have been tried.
    move_count = 2.21, by 1.0;
    /// What each ply of depth adds to `move_count`.
    move_count_per_ply = 1.52, by 0.6;
    /// The depth that a node loses when the transposition table has no move for it.
    unknown_node_cost = 0.51, by 0.3;
    /// The table's move is singular when all others fall short of it by this much a ply of depth.
    singular_per_ply = 13.0, by 5.0;
    /// The plies by which a singular move is extended.
    singular_extension = 0.56, by 0.3;
    /// The most that the history of cut-offs elsewhere adds to a move's logit.
    history_weight = 1.91, by 0.5;
    /// How fast a cell's history moves towards that limit.
    history_rate = 0.069, by 0.025;
    /// The first window at the root, either side of the last score.
    aspiration = 20.0, by 12.0;
}
