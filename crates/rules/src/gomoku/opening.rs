//! The opening protocols, each written as a script of steps.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Opening;
use crate::Color::{self, Black, White};
use crate::{Board, Point};

/// Where a stone may go, by its distance from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Region {
    Anywhere,
    Within(u8),
    Beyond(u8),
}

impl Region {
    pub fn contains(self, board: &Board, point: Point) -> bool {
        let distance = point.distance(board.centre());
        match self {
            Region::Anywhere => true,
            Region::Within(reach) => distance <= reach,
            Region::Beyond(reach) => distance > reach,
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Region::Anywhere => f.write_str("anywhere"),
            Region::Within(0) => f.write_str("on the centre"),
            Region::Within(reach) => write!(f, "inside the central {0}×{0}", 2 * reach + 1),
            Region::Beyond(reach) => write!(f, "outside the central {0}×{0}", 2 * reach + 1),
        }
    }
}

/// What a player may do instead of choosing a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alternative {
    /// Swap2: place two more stones and leave the choice to the other player.
    AddStones,
    /// Taraguchi-10: stay Black and offer this many fifth moves.
    OfferFifths(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    Place(Region),
    Choose(Option<Alternative>),
    DeclareUpTo(u8),
    Offer,
    Keep,
}

/// A task for whoever holds a colour at that time. The opener starts out holding Black.
pub(super) type Step = (Color, Task);

const ANYWHERE: Task = Task::Place(Region::Anywhere);
const CENTRE: Task = Task::Place(Region::Within(0));
const IN_3X3: Task = Task::Place(Region::Within(1));
const IN_5X5: Task = Task::Place(Region::Within(2));
const CHOOSE: Task = Task::Choose(None);

/// The number of fifth moves where nobody declares one.
pub(super) const RIF_OFFERS: u8 = 2;

/// The rule sets no limit; this many are distinct on every board that the opening allows.
const MOST_YAMAGUCHI_OFFERS: u8 = 20;

pub(super) const AFTER_ADD_STONES: &[Step] =
    &[(White, ANYWHERE), (White, ANYWHERE), (Black, CHOOSE)];
pub(super) const AFTER_OFFER: &[Step] = &[(White, Task::Keep)];

pub(super) fn script(opening: Opening) -> &'static [Step] {
    match opening {
        Opening::Free => &[],
        Opening::Classic => &[(Black, CENTRE), (White, IN_3X3), (Black, IN_5X5)],
        Opening::Pro => &[
            (Black, CENTRE),
            (White, ANYWHERE),
            (Black, Task::Place(Region::Beyond(2))),
        ],
        Opening::LongPro => &[
            (Black, CENTRE),
            (White, ANYWHERE),
            (Black, Task::Place(Region::Beyond(3))),
        ],
        Opening::Swap => &[
            (Black, ANYWHERE),
            (Black, ANYWHERE),
            (Black, ANYWHERE),
            (White, CHOOSE),
        ],
        Opening::Swap2 => &[
            (Black, ANYWHERE),
            (Black, ANYWHERE),
            (Black, ANYWHERE),
            (White, Task::Choose(Some(Alternative::AddStones))),
        ],
        Opening::Rif => &[
            (Black, CENTRE),
            (Black, IN_3X3),
            (Black, IN_5X5),
            (White, CHOOSE),
            (White, ANYWHERE),
            (Black, Task::Offer),
            (White, Task::Keep),
        ],
        Opening::Yamaguchi => &[
            (Black, CENTRE),
            (Black, IN_3X3),
            (Black, IN_5X5),
            (Black, Task::DeclareUpTo(MOST_YAMAGUCHI_OFFERS)),
            (White, CHOOSE),
            (White, ANYWHERE),
            (Black, Task::Offer),
            (White, Task::Keep),
        ],
        Opening::Soosyrv8 => &[
            (Black, CENTRE),
            (Black, IN_3X3),
            (Black, IN_5X5),
            (White, CHOOSE),
            (White, ANYWHERE),
            (White, Task::DeclareUpTo(8)),
            (Black, CHOOSE),
            (Black, Task::Offer),
            (White, Task::Keep),
        ],
        Opening::Taraguchi10 => &[
            (Black, CENTRE),
            (White, CHOOSE),
            (White, IN_3X3),
            (Black, CHOOSE),
            (Black, IN_5X5),
            (White, CHOOSE),
            (White, Task::Place(Region::Within(3))),
            (Black, Task::Choose(Some(Alternative::OfferFifths(10)))),
            (Black, Task::Place(Region::Within(4))),
            (White, CHOOSE),
        ],
    }
}
