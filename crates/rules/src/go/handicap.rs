//! Where handicap stones go: the fixed points of GTP 2, section 4.1.1.

use crate::Point;

/// The largest fixed handicap. Boards with no middle line, and 7×7, have only the corners.
pub fn most_handicap(size: u8) -> u8 {
    match size {
        ..7 => 0,
        7 => 4,
        _ if size.is_multiple_of(2) => 4,
        _ => 9,
    }
}

/// The points of a handicap of `stones`; none unless that is from 2 to [`most_handicap`].
pub fn handicap_points(size: u8, stones: u8) -> Vec<Point> {
    if !(2..=most_handicap(size)).contains(&stones) {
        return Vec::new();
    }
    let near = if size < 13 { 2 } else { 3 };
    let (middle, far) = (size / 2, size - 1 - near);
    let corners = [[near, far], [far, near], [near, near], [far, far]];
    let sides = [[near, middle], [far, middle], [middle, far], [middle, near]];
    let centre = (stones >= 5 && stones % 2 == 1).then_some([middle, middle]);
    let around = usize::from(stones) - usize::from(centre.is_some());
    let points = corners.into_iter().chain(sides).take(around).chain(centre);
    points.map(Point::from).collect()
}
