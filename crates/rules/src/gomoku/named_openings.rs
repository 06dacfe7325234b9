//! The 26 named openings of Renju.

use super::Position;
use crate::{Color, Move, Point};

/// A way right and up from the centre.
type Offset = (i8, i8);

/// One of the 26 ways to place the first three stones around the centre.
#[derive(Debug, PartialEq, Eq)]
pub struct NamedOpening {
    /// `D1` to `D13` for the direct openings, `I1` to `I13` for the indirect ones.
    pub code: &'static str,
    pub romaji: &'static str,
    pub chinese: &'static str,
    second: Offset,
    third: Offset,
}

const DIRECT: Offset = (0, 1);
const INDIRECT: Offset = (1, 1);

const fn named(
    code: &'static str,
    romaji: &'static str,
    chinese: &'static str,
    second: Offset,
    third: Offset,
) -> NamedOpening {
    NamedOpening {
        code,
        romaji,
        chinese,
        second,
        third,
    }
}

static ALL: [NamedOpening; 26] = [
    named("D1", "Kansei", "寒星", DIRECT, (0, 2)),
    named("D2", "Keigetsu", "溪月", DIRECT, (1, 2)),
    named("D3", "Sosei", "疏星", DIRECT, (2, 2)),
    named("D4", "Kagetsu", "花月", DIRECT, (1, 1)),
    named("D5", "Zangetsu", "残月", DIRECT, (2, 1)),
    named("D6", "Ugetsu", "雨月", DIRECT, (1, 0)),
    named("D7", "Kinsei", "金星", DIRECT, (2, 0)),
    named("D8", "Shogetsu", "松月", DIRECT, (0, -1)),
    named("D9", "Kyugetsu", "丘月", DIRECT, (1, -1)),
    named("D10", "Shingetsu", "新月", DIRECT, (2, -1)),
    named("D11", "Zuisei", "瑞星", DIRECT, (0, -2)),
    named("D12", "Sangetsu", "山月", DIRECT, (1, -2)),
    named("D13", "Yusei", "游星", DIRECT, (2, -2)),
    named("I1", "Chosei", "长星", INDIRECT, (2, 2)),
    named("I2", "Kyogetsu", "峡月", INDIRECT, (2, 1)),
    named("I3", "Kosei", "恒星", INDIRECT, (2, 0)),
    named("I4", "Suigetsu", "水月", INDIRECT, (2, -1)),
    named("I5", "Ryusei", "流星", INDIRECT, (2, -2)),
    named("I6", "Ungetsu", "云月", INDIRECT, (1, 0)),
    named("I7", "Hogetsu", "浦月", INDIRECT, (1, -1)),
    named("I8", "Rangetsu", "岚月", INDIRECT, (1, -2)),
    named("I9", "Gingetsu", "银月", INDIRECT, (0, -1)),
    named("I10", "Myojo", "明星", INDIRECT, (0, -2)),
    named("I11", "Shagetsu", "斜月", INDIRECT, (-1, -1)),
    named("I12", "Meigetsu", "名月", INDIRECT, (-1, -2)),
    named("I13", "Suisei", "彗星", INDIRECT, (-2, -2)),
];

impl NamedOpening {
    /// The opening that a game began with, in any rotation or reflection.
    pub fn of(position: &Position) -> Option<&'static NamedOpening> {
        let board = position.board();
        let &[
            Move::Place(first),
            Move::Place(second),
            Move::Place(third),
            ..,
        ] = position.moves()
        else {
            return None;
        };
        let placed = position.moves().iter().filter_map(|played| played.point());
        let began_empty = placed.count() == position.stone_count();
        let began_on_centre = first == board.centre() && !board.size().is_multiple_of(2);
        if !began_empty || !began_on_centre || board.get(first) != Some(Color::Black) {
            return None;
        }
        let is_at =
            |point: Point, (right, up): Offset| board.step(first, right, -up) == Some(point);
        let images = second
            .images(board.size())
            .into_iter()
            .zip(third.images(board.size()));
        ALL.iter().find(|opening| {
            let mut images = images.clone();
            images
                .any(|(second, third)| is_at(second, opening.second) && is_at(third, opening.third))
        })
    }
}
