//! The games that an engine can be given.

use tengen_rules::{Color, go, gomoku};

use crate::lifecycle::{Rules, Start};

#[derive(Clone, Debug, PartialEq)]
pub enum Repertoire {
    Gomoku {
        sizes: Vec<u8>,
        variants: Vec<gomoku::Variant>,
    },
    Go {
        sizes: Vec<u8>,
        scorings: Vec<go::Scoring>,
        kos: Vec<go::Ko>,
        allows_suicide: bool,
        /// Either way, and with any handicap bonus.
        most_komi: f64,
    },
}

/// A board that an engine may itself refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub size: u8,
    /// `None` in Go.
    pub variant: Option<gomoku::Variant>,
}

impl Board {
    pub fn of(rules: &Rules) -> Option<Board> {
        let (size, variant) = match rules {
            Rules::Gomoku(rules) => (rules.size, Some(rules.variant)),
            Rules::Go(rules) => (rules.size, None),
            Rules::Lianliankan(_) => return None,
        };
        Some(Board { size, variant })
    }
}

pub const SCORINGS: [go::Scoring; 2] = [go::Scoring::Area, go::Scoring::Territory];
pub const KOS: [go::Ko; 3] = [go::Ko::Positional, go::Ko::Situational, go::Ko::Simple];

impl Repertoire {
    pub fn all_gomoku() -> Repertoire {
        Repertoire::Gomoku {
            sizes: gomoku::Rules::SIZES.collect(),
            variants: gomoku::Variant::ALL.into(),
        }
    }

    pub fn all_go() -> Repertoire {
        Repertoire::Go {
            sizes: go::Rules::SIZES.collect(),
            scorings: SCORINGS.into(),
            kos: KOS.into(),
            allows_suicide: true,
            most_komi: f64::INFINITY,
        }
    }

    /// The error ends the sentence "the engine does not play …".
    pub fn check(&self, start: &Start) -> Result<(), String> {
        let unless = |fits: bool, what: &str| fits.then_some(()).ok_or_else(|| what.to_owned());
        let check_size = |sizes: &[u8], size| {
            let what = format!("on a board of {size}, only on {sizes:?}");
            unless(sizes.contains(&size), &what)
        };
        match (self, &start.rules) {
            (Repertoire::Gomoku { sizes, variants }, Rules::Gomoku(rules)) => {
                check_size(sizes, rules.size)?;
                unless(variants.contains(&rules.variant), "this `variant`")?;
                let (black, white) = (start.setup.black.len(), start.setup.white.len());
                unless(
                    shows_colors(rules.variant, black, white, start.setup.to_move),
                    "Renju from a `setup` that turns in order could not have made",
                )
            }
            (
                Repertoire::Go {
                    sizes,
                    scorings,
                    kos,
                    allows_suicide,
                    most_komi,
                },
                Rules::Go(rules),
            ) => {
                check_size(sizes, rules.size)?;
                unless(scorings.contains(&rules.scoring), "by this `scoring`")?;
                unless(kos.contains(&rules.ko), "under this `ko` rule")?;
                unless(
                    *allows_suicide || !rules.allow_suicide,
                    "with `allow_suicide`",
                )?;
                let what = format!("with a `komi` beyond {most_komi}");
                unless(rules.compensation().abs() <= *most_komi, &what)
            }
            (Repertoire::Gomoku { .. }, _) => Err("this game, only Gomoku".to_owned()),
            (Repertoire::Go { .. }, _) => Err("this game, only Go".to_owned()),
        }
    }

    pub fn boards(&self) -> Vec<Board> {
        let (sizes, variants) = match self {
            Repertoire::Gomoku { sizes, variants } => {
                (sizes, variants.iter().copied().map(Some).collect())
            }
            Repertoire::Go { sizes, .. } => (sizes, vec![None]),
        };
        let of_variant = |variant| sizes.iter().map(move |&size| Board { size, variant });
        variants.into_iter().flat_map(of_variant).collect()
    }

    /// Without the sizes and variants that none of `boards` has.
    pub fn narrowed_to(mut self, boards: &[Board]) -> Repertoire {
        let (Repertoire::Gomoku { sizes, .. } | Repertoire::Go { sizes, .. }) = &mut self;
        sizes.retain(|&size| boards.iter().any(|board| board.size == size));
        if let Repertoire::Gomoku { variants, .. } = &mut self {
            variants.retain(|&variant| boards.iter().any(|board| board.variant == Some(variant)));
        }
        self
    }
}

/// The Gomocup protocol names no colours, so an engine finds its own by counting stones. Only in
/// Renju does a wrong count matter.
pub fn shows_colors(variant: gomoku::Variant, black: usize, white: usize, to_move: Color) -> bool {
    variant != gomoku::Variant::Renju || black == white + usize::from(to_move == Color::White)
}
