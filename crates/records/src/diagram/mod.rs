//! Pictures of a position, as text, SVG and PNG.

mod figure;
mod goban;
mod graph;
mod plain;
mod tile_board;
mod tile_faces;

use figure::Figure;
pub use graph::win_graph;
use tengen_rules::lianliankan::{Corner, Tiles};
use tengen_rules::{Point, go, gomoku};
use tile_board::TileBoard;

use crate::drawing::{Drawing, Ink, Label};
use crate::text::one_line;

const MARGIN: f32 = 14.0;
const CAPTION_ROW: f32 = 36.0;
const NOTE_ROW: f32 = 22.0;
/// Leaves room for a caption and notes beside the smallest board.
const LEAST_WIDTH: f32 = 380.0;

/// A position, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Diagram {
    subject: Subject,
    caption: Option<String>,
}

#[derive(Clone, Debug)]
enum Subject {
    Stones(Box<Figure>),
    Tiles(Vec<TileBoard>),
}

impl Diagram {
    /// With `show_fouls`, the points forbidden to the side to move are marked.
    pub fn gomoku(position: &gomoku::Position, show_fouls: bool) -> Diagram {
        Diagram::of(Subject::Stones(Box::new(Figure::gomoku(
            position, show_fouls,
        ))))
    }

    /// Points of `dead` that hold no stone are ignored.
    pub fn go(position: &go::Position, dead: &[Point]) -> Diagram {
        Diagram::of(Subject::Stones(Box::new(Figure::go(position, dead))))
    }

    /// Each seat's board in order, with the path of its last match.
    pub fn lianliankan(boards: &[(&Tiles, Option<&[Corner]>)]) -> Diagram {
        let board = |(seat, &(tiles, path)): (u32, &(&Tiles, Option<&[Corner]>))| {
            let left = match tiles.left() {
                0 => "Cleared".to_owned(),
                left => format!("{left} tiles left"),
            };
            TileBoard {
                tiles: tiles.clone(),
                last_path: path.unwrap_or_default().to_vec(),
                heading: if boards.len() > 1 {
                    format!("Seat {seat}: {left}")
                } else {
                    left
                },
            }
        };
        Diagram::of(Subject::Tiles((1..).zip(boards).map(board).collect()))
    }

    fn of(subject: Subject) -> Diagram {
        Diagram {
            subject,
            caption: None,
        }
    }

    /// A heading, of any user's text. It is cut to one line of 100 characters.
    pub fn with_caption(self, caption: &str) -> Diagram {
        let caption = one_line(caption);
        Diagram { caption, ..self }
    }

    /// ASCII, apart from the caption, for a font of fixed width.
    pub fn text(&self) -> String {
        let mut blocks = Vec::from_iter(self.caption.clone());
        match &self.subject {
            Subject::Stones(figure) => blocks.extend(plain::stones(figure)),
            Subject::Tiles(boards) => blocks.extend(boards.iter().map(plain::tiles)),
        }
        blocks.join("\n\n") + "\n"
    }

    pub fn svg(&self) -> String {
        self.draw().svg()
    }

    /// A caption is drawn letter by letter from the left, whatever its script.
    pub fn png(&self) -> Vec<u8> {
        self.draw().png()
    }

    fn draw(&self) -> Drawing {
        let (name, (inner_width, inner_height), notes) = match &self.subject {
            Subject::Stones(figure) => (figure.game, goban::size(figure), &figure.notes[..]),
            Subject::Tiles(boards) => ("Lianliankan", tile_board::size(boards), &[][..]),
        };
        let width = (inner_width + 2.0 * MARGIN).max(LEAST_WIDTH);
        let top = MARGIN + self.caption.as_ref().map_or(0.0, |_| CAPTION_ROW);
        let notes_top = top + inner_height + if notes.is_empty() { 0.0 } else { MARGIN / 2.0 };
        let height = notes_top + NOTE_ROW * notes.len() as f32 + MARGIN;

        let mut drawing = Drawing::new(width, height, self.caption.as_deref().unwrap_or(name));
        let origin = (((width - inner_width) / 2.0).floor(), top);
        match &self.subject {
            Subject::Stones(figure) => goban::draw(&mut drawing, figure, origin),
            Subject::Tiles(boards) => tile_board::draw(&mut drawing, boards, origin),
        }

        let mut write = |text, y, height, ink| {
            let at = (width / 2.0, y);
            drawing.label_within(
                Label {
                    text,
                    at,
                    height,
                    ink,
                },
                width - 2.0 * MARGIN,
            );
        };
        if let Some(caption) = &self.caption {
            write(caption, MARGIN + CAPTION_ROW * 0.4, 15.0, Ink::BLACK);
        }
        for (row, note) in notes.iter().enumerate() {
            write(
                note,
                notes_top + NOTE_ROW * (row as f32 + 0.5),
                11.0,
                Ink::GREY,
            );
        }
        drawing
    }
}
