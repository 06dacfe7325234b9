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
            pub fn knobs(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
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
    /// A node is won when its value beats beta by this, and by so much for each ply of depth.
    futility_margin = 8.0, by 30.0;
    futility_per_ply = 38.0, by 20.0;
    /// The same, for a node that must answer a threat.
    futility_in_danger = 104.0, by 50.0;
    /// A node is left to the fours when its value is this far below alpha, and so much a ply.
    razor_margin = 128.0, by 50.0;
    razor_per_ply = 84.0, by 30.0;
    /// Later moves are reduced by so much for each bit of surprise,
    reduction_per_bit = 0.44, by 0.08;
    /// by so much for each doubling of both the depth and the move's rank,
    reduction_by_rank = 0.16, by 0.06;
    /// by this where a cut-off is expected,
    reduction_at_cut = 0.72, by 0.35;
    /// by this much less on the principal variation,
    reduction_relief_on_pv = 0.65, by 0.35;
    /// and by this much less everywhere.
    reduction_relief = 0.57, by 0.3;
    /// A move is dropped when its reduced depth is this far below zero,
    prune_below = 1.0, by 0.35;
    /// or when this many moves have been tried, and so many for each ply.
    move_count = 2.21, by 1.0;
    move_count_per_ply = 1.52, by 0.6;
    /// The depth that a node loses when the table has no move for it.
    unknown_node_cost = 0.51, by 0.3;
    /// The table's move is extended when all others fall short of it by so much for each ply,
    singular_per_ply = 13.0, by 5.0;
    /// by this much.
    singular_extension = 0.56, by 0.3;
    /// The most that cut-offs elsewhere add to a move's logit.
    history_weight = 1.91, by 0.5;
    /// How fast they do.
    history_rate = 0.069, by 0.025;
    /// The first window at the root, either side of the last score.
    aspiration = 20.0, by 12.0;
}
