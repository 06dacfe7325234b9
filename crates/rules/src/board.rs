//! A square board of stones, with no rules.

use serde::{Deserialize, Serialize};

use crate::{Color, Point};

/// Which stone stands where. Reading or writing a point off the board panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    size: u8,
    cells: Vec<Option<Color>>,
}

impl Board {
    pub fn empty(size: u8) -> Board {
        let cells = vec![None; usize::from(size).pow(2)];
        Board { size, cells }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    /// The middle point; on a board of even size, the one below and right of the middle.
    pub fn centre(&self) -> Point {
        Point::new(self.size / 2, self.size / 2)
    }

    pub fn contains(&self, point: Point) -> bool {
        point.x < self.size && point.y < self.size
    }

    pub fn get(&self, point: Point) -> Option<Color> {
        self.cells[self.index(point)]
    }

    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        let index = self.index(point);
        self.cells[index] = stone;
    }

    /// The point `dx` to the right and `dy` below, if the board has one.
    pub fn step(&self, from: Point, dx: i8, dy: i8) -> Option<Point> {
        let x = from.x.checked_add_signed(dx)?;
        let y = from.y.checked_add_signed(dy)?;
        Some(Point::new(x, y)).filter(|&point| self.contains(point))
    }

    /// Every point, row by row from the top.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| Point::new(x, y)))
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        let cells = self.points().zip(&self.cells);
        cells.filter_map(|(point, &stone)| Some((point, stone?)))
    }

    /// The board as text, top row first: `X` for Black, `O` for White, `.` for neither.
    pub fn rows(&self) -> Vec<String> {
        let mark = |stone: &Option<Color>| match stone {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        };
        let rows = self.cells.chunks(usize::from(self.size));
        rows.map(|row| row.iter().map(mark).collect()).collect()
    }

    fn index(&self, point: Point) -> usize {
        assert!(self.contains(point), "{point:?} is off the board");
        usize::from(point.y) * usize::from(self.size) + usize::from(point.x)
    }
}
