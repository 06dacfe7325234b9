//! Diagrams as text, SVG and PNG, and the review's graph.

use std::io::Cursor;

use quick_xml::Reader;
use quick_xml::events::Event;
use tengen_records::{Diagram, win_graph};
use tengen_rules::gomoku::Variant;
use tengen_rules::lianliankan::{Corner, Shape, Tiles};
use tengen_rules::{Point, Setup, go, gomoku};

fn gomoku(variant: Variant, size: u8, moves: &str) -> gomoku::Position {
    let rules = gomoku::Rules::new(variant, size);
    let mut position = gomoku::Position::empty(rules);
    for name in moves.split_whitespace() {
        position
            .play(rules.notation().parse_move(name).unwrap())
            .unwrap();
    }
    position
}

fn tiles(cells: [u8; 8]) -> Tiles {
    let shape = Shape {
        width: 4,
        height: 2,
        kinds: 4,
        gravity: false,
        border_paths: true,
    };
    Tiles::new(shape, cells.to_vec())
}

#[track_caller]
fn assert_text(diagram: Diagram, expected: &[&str]) {
    assert_eq!(diagram.text(), expected.join("\n") + "\n");
}

/// The names of an SVG's elements. Panics unless it is well formed.
fn elements(svg: &str) -> Vec<String> {
    let mut reader = Reader::from_str(svg);
    let mut names = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => names.push(tag.name().as_ref().to_owned()),
            Event::Eof => return names,
            _ => {}
        }
    }
}

/// How many pixels of a PNG are near black, and how many are a strong red.
fn dark_and_red(file: &[u8]) -> (usize, usize) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    let count = |wanted: fn(&&[u8]) -> bool| bytes.chunks(4).filter(wanted).count();
    (
        count(|pixel| pixel[0] < 40),
        count(|pixel| pixel[0] > 180 && pixel[1] < 70),
    )
}

#[test]
fn text_brackets_the_winning_line_and_numbers_the_moves() {
    let position = gomoku(Variant::Freestyle, 5, "a1 a2 b1 b2 c1 c2 d1 d2 e1");
    assert_text(
        Diagram::gomoku(&position, true).with_caption("Ann\n v Bo"),
        &[
            "Ann v Bo",
            "",
            "    a b c d e",
            " 5  . . . . .  5",
            " 4  . . . . .  4",
            " 3  . . + . .  3",
            " 2  O O O O .  2",
            " 1 [X X X X X] 1",
            "    a b c d e",
            "",
            "Move 9: Black e1",
            "Black wins: a1 b1 c1 d1 e1",
            "",
            "  1. a1    2. a2    3. b1    4. b2    5. c1    6. c2    7. d1    8. d2",
            "  9. e1",
        ],
    );
}

#[test]
fn fouls_are_shown_only_on_request() {
    let position = gomoku(Variant::Renju, 9, "c5 a1 d5 a3 e6 i1 e7 i3");
    let [shown, hidden] = [true, false].map(|show| Diagram::gomoku(&position, show));
    assert!(shown.text().contains(" 5  . . X X ! . . . .  5"));
    assert!(shown.text().contains("Forbidden: e5 (a double three)"));
    assert!(!hidden.text().contains(['!', 'F']));
    assert!(dark_and_red(&shown.png()).1 > dark_and_red(&hidden.png()).1 + 50);
}

#[test]
fn go_shows_captures_ko_and_dead_stones() {
    let rules = go::Rules::new(5);
    let mut position = go::Position::new(rules, &Setup::default()).unwrap();
    for name in "B2 C2 A1 D1 E5 B1 C1".split(' ') {
        position
            .play(rules.notation().parse_move(name).unwrap())
            .unwrap();
    }
    let dead = [Point::new(4, 0), Point::new(0, 0), Point::new(99, 0)];
    assert_text(
        Diagram::go(&position, &dead),
        &[
            "    A B C D E",
            " 5  . . . . x  5",
            " 4  . . . . .  4",
            " 3  . . + . .  3",
            " 2  . X O . .  2",
            " 1  X !(X)O .  1",
            "    A B C D E",
            "",
            "Move 7: Black C1",
            "Captures: Black 1, White 0. Komi 7.5",
            "",
            "  1. B2    2. C2    3. A1    4. D1    5. E5    6. B1    7. C1",
        ],
    );
}

#[test]
fn lianliankan_shows_each_board_and_its_last_path() {
    let (first, second) = (tiles([0, 2, 0, 3, 4, 3, 2, 4]), tiles([0; 8]));
    let path = [[0, 0], [0, -1], [2, -1], [2, 0]].map(Corner::from);
    let diagram = Diagram::lianliankan(&[(&first, Some(&path)), (&second, None)]);
    assert!(diagram.svg().contains("#ffd23f"), "the path's yellow");
    assert_text(
        diagram,
        &[
            "       0  1  2  3",
            "       +  -  +",
            " 0     *  2  *  3",
            " 1     4  3  2  4",
            "",
            "Seat 1: 6 tiles left. Last match: 0,0 and 2,0",
            "",
            "       0  1  2  3",
            "",
            " 0     .  .  .  .",
            " 1     .  .  .  .",
            "",
            "Seat 2: Cleared",
        ],
    );
}

#[test]
fn a_png_shows_the_stones_and_the_last_move() {
    let png = |moves| Diagram::gomoku(&gomoku(Variant::Freestyle, 5, moves), false).png();
    assert_eq!(dark_and_red(&png("")), (0, 0));
    let (dark, red) = dark_and_red(&png("a1 b2"));
    assert!(
        (1_000..1_500).contains(&dark),
        "one black stone, but {dark} pixels"
    );
    assert!(red > 100, "a ring, but {red} pixels");
}

#[test]
fn a_caption_stays_text_and_only_foreign_letters_need_a_font() {
    let diagram = Diagram::gomoku(&gomoku(Variant::Freestyle, 5, "c3"), false);
    for (caption, needs_font) in [
        ("</title><script>Zoë & \"Bo\"", false),
        ("</text><script>张三\0\u{ffff}", true),
    ] {
        let diagram = diagram.clone().with_caption(caption);
        let svg = diagram.svg();
        let has = |name: &str| elements(&svg).iter().any(|element| element == name);
        assert!(!has("script") && svg.contains("&lt;script&gt;"));
        assert!(!svg.contains(['\0', '\u{ffff}']));
        assert_eq!(has("text"), needs_font);
    }
}

#[test]
fn a_png_tells_letters_of_other_scripts_apart() {
    let diagram = Diagram::gomoku(&gomoku(Variant::Freestyle, 5, "c3"), false);
    let pixels = |caption: &str| {
        let file = diagram.clone().with_caption(caption).png();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    };
    for (one, other) in [
        ("张三", "李四"),
        ("Иван", "Пётр"),
        ("이", "김"),
        ("e", "e\u{301}"),
    ] {
        assert!(pixels(one) != pixels(other), "{one} looks like {other}");
    }
}

#[test]
fn odd_subjects_still_make_a_picture() {
    let board = tiles([255, 1, 0, 0, 0, 0, 1, 255]);
    let wild_path = [[-128, 127], [127, -128]].map(Corner::from);
    for diagram in [
        Diagram::lianliankan(&[]).with_caption("\u{301}"),
        Diagram::lianliankan(&[(&board, Some(&wild_path))]).with_caption(&"棋".repeat(999)),
    ] {
        assert!(diagram.text().ends_with('\n'));
        assert_eq!(elements(&diagram.svg())[0], "svg");
        assert!(diagram.png().starts_with(b"\x89PNG"));
    }
}

#[test]
fn the_graph_plots_each_ply_and_marks_those_that_it_has() {
    let svg = win_graph(&[0.5, 1.0, 0.0], &[1, 7]);
    assert!(svg.contains(r#"d="M58 162L417 62L776 262""#), "{svg}");
    assert!(svg.contains(r#"<circle cx="417" cy="62""#));
    assert_eq!(
        elements(&svg)
            .iter()
            .filter(|name| *name == "circle")
            .count(),
        2
    );

    for odd in [&[][..], &[0.3], &[f32::NAN, f32::INFINITY, -2.0]] {
        let svg = win_graph(odd, &[0]);
        assert_eq!(elements(&svg)[0], "svg");
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
}
