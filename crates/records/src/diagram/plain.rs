//! Diagrams as plain text.

use tengen_rules::lianliankan::Corner;
use tengen_rules::{Color, Point};

use super::figure::Figure;
use super::tile_board::TileBoard;

const MOVES_PER_LINE: usize = 8;

/// The board, the notes, and the numbered moves if there are any.
pub fn stones(figure: &Figure) -> Vec<String> {
    let size = figure.board.size();
    let letters = (0..size).map(|x| format!(" {}", figure.notation.column(x)));
    let columns = format!("   {}", letters.collect::<String>());
    let mut board = vec![columns.clone()];
    for y in 0..size {
        let mut row = format!("{:>2} ", size - y);
        for x in 0..size {
            row.extend([gap(figure, x, y), mark(figure, Point::new(x, y))]);
        }
        board.push(format!("{row}{} {}", gap(figure, size, y), size - y));
    }
    board.push(columns);

    let numbered = (1..)
        .zip(&figure.moves)
        .map(|(number, &played)| format!("{number:>3}. {:<4}", figure.notation.move_name(played)));
    let numbered: Vec<String> = numbered.collect();
    let moves = numbered
        .chunks(MOVES_PER_LINE)
        .map(|line| line.concat().trim_end().to_owned());
    let blocks = [board, figure.notes.clone(), moves.collect()];
    blocks
        .iter()
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect()
}

fn mark(figure: &Figure, point: Point) -> char {
    match (figure.board.get(point), figure.dead.contains(&point)) {
        (Some(Color::Black), false) => 'X',
        (Some(Color::White), false) => 'O',
        (Some(Color::Black), true) => 'x',
        (Some(Color::White), true) => 'o',
        _ if figure.forbidden.contains(&point) || figure.ko.contains(&point) => '!',
        _ if figure.stars.contains(&point) => '+',
        _ => '.',
    }
}

/// What stands left of column `x`: brackets around the winning line, or else the last move.
fn gap(figure: &Figure, x: u8, y: u8) -> char {
    let last = figure.last();
    let (marked, open, close) = match &figure.winning_line[..] {
        [] => (last.as_slice(), '(', ')'),
        line => (line, '[', ']'),
    };
    let is_marked = |x| marked.contains(&Point::new(x, y));
    match (x.checked_sub(1).is_some_and(is_marked), is_marked(x)) {
        (false, true) => open,
        (true, false) => close,
        _ => ' ',
    }
}

/// Each tile as its kind's number, inside the ring where border paths run.
pub fn tiles(board: &TileBoard) -> String {
    let shape = board.tiles.shape();
    let (width, height) = (shape.width as i8, shape.height as i8);
    let room = if shape.kinds > 99 { 4 } else { 3 };
    let mut kinds = board.tiles.cells().iter();

    let columns = (0..width).map(|x| format!("{x:>room$}"));
    let mut lines = vec![format!("{:room$}  {}", "", columns.collect::<String>())];
    for y in -1..=height {
        let is_row = (0..height).contains(&y);
        let mut line = if is_row {
            format!("{y:>2}")
        } else {
            "  ".to_owned()
        };
        for x in -1..=width {
            let kind = (is_row && (0..width).contains(&x))
                .then(|| kinds.next())
                .flatten();
            let cell = match (kind, path_mark(&board.last_path, Corner { x, y })) {
                (Some(kind @ 1..), _) => kind.to_string(),
                (_, Some(mark)) => mark.to_string(),
                (Some(_), None) => ".".to_owned(),
                (None, None) => String::new(),
            };
            line += &format!("{cell:>room$}");
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.push(match &board.last_path[..] {
        [from, .., to] => format!(
            "{}. Last match: {},{} and {},{}",
            board.heading, from.x, from.y, to.x, to.y
        ),
        _ => board.heading.clone(),
    });
    lines.join("\n")
}

fn path_mark(path: &[Corner], cell: Corner) -> Option<char> {
    if path.first() == Some(&cell) || path.last() == Some(&cell) {
        return Some('*');
    }
    if path.contains(&cell) {
        return Some('+');
    }
    let between = |value: i8, a: i8, b: i8| (a.min(b)..=a.max(b)).contains(&value);
    path.array_windows().find_map(|[a, b]| {
        let is_on = between(cell.x, a.x, b.x) && between(cell.y, a.y, b.y);
        is_on.then_some(if a.y == b.y { '-' } else { '|' })
    })
}
