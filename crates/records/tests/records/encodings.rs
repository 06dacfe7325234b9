//! Text encodings and line ends.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use tengen_records::{Charset, Hints, import};

use crate::{assert_refused, assert_warns, game, moves, names, read};

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    for clean in [
        "(;GM[4]PB[Zoë]\n;B[hh]\n;W[ig])\n",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\nZoë\nAl\n-1\n",
        "<game bresult=\"1\">\n<move>h8\ni9</move>\n</game>\n",
        "h8 i9\n",
        "move,color,x,y\n1,B,7,7\n2,W,8,6\n",
    ] {
        let expected = game(clean);
        assert_eq!(moves(&expected), "h8 i9");
        let marked = format!("\u{feff}{clean}");
        for text in [
            marked.clone(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \n \n\n"),
            format!("Club night\n\n{clean}"),
            format!("```text\n{clean}```\n"),
            format!("{clean}\x1a"),
        ] {
            assert_eq!(game(&text), expected, "{text:?}");
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let in_utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
            assert_eq!(game(in_utf16(&marked)), expected);
            assert_eq!(game(in_utf16(clean)), expected);
            assert_warns(&read(in_utf16(clean)), "give `charset`");
        }
        assert_eq!(moves(&game(clean.to_uppercase())), "h8 i9");
    }
}

#[test]
fn names_follow_the_named_encoding_and_moves_survive_any() {
    for (encoding, black, white) in [
        (GBK, "张三", "李四"),
        (GBK, "曹冬", "Bob"),
        (BIG5, "陳大文", "林小華"),
        // The second byte of the last character is a backslash.
        (SHIFT_JIS, "山田太郎", "鈴木ミソ"),
        (SHIFT_JIS, "たろう", "はなこ"),
        (EUC_KR, "김철수", "이영희"),
        (WINDOWS_1251, "Иван Петров", "Олег"),
        (WINDOWS_1252, "Jörg Müller", "René"),
    ] {
        let file =
            |declared: &str| format!("(;GM[4]CA[{declared}]PB[{black}]PW[{white}];B[hh];W[aa])");
        let saved = |declared: &str| encoding.encode(&file(declared)).0.into_owned();
        let hints = Hints {
            charset: Charset::named(encoding.name()),
            ..Hints::default()
        };
        let told = import(&saved("UTF-8"), hints).unwrap();
        assert!(
            !told
                .warnings
                .iter()
                .any(|warning| warning.kind == tengen_records::WarningKind::CharsetAssumed)
        );
        for record in [
            &told.records[0],
            &game(saved(encoding.name())),
            &game(file(encoding.name())),
        ] {
            assert_eq!(names(record), [Some(black), Some(white)]);
        }
        for declared in ["", "UTF-8", "UTF-16", "ISO-8859-2"] {
            let imported = read(saved(declared));
            assert_eq!(moves(&imported.records[0]), "h8 a15");
            assert_warns(&imported, "give `charset`");
        }
    }
}

#[test]
fn an_encoding_that_nobody_names_is_guessed() {
    let imported = read(
        SHIFT_JIS
            .encode("(;PB[山田太郎]C[これは練習の対局です];B[hh])")
            .0,
    );
    assert_eq!(names(&imported.records[0])[0], Some("山田太郎"));
    assert_warns(&imported, "Shift_JIS, which is a guess");
}

#[test]
fn a_character_that_was_cut_in_two_is_replaced() {
    let text = "(;CA[UTF-8]PB[张三丰]PW[李四]C[";
    let imported = read([text.as_bytes(), &"好".as_bytes()[..2], b"];B[hh])"].concat());
    assert_eq!(names(&imported.records[0]), [Some("张三丰"), Some("李四")]);
    assert_warns(&imported, "were replaced");
}

#[test]
fn what_is_not_text_is_refused_for_what_it_is() {
    assert_refused(" \n", None, "empty");
    assert_refused(b"PK\x03\x04rest", None, "ZIP");
    assert_refused(b"\xff\xfe\0\0h\0\0\0", None, "UTF-32");
    assert_refused("(;B[aa]\nC[\0])", Some(2), "binary");
}

#[test]
fn a_name_is_one_short_printable_line() {
    let long = "x".repeat(500);
    let record = game(format!("(;PB[ a\x1b[1m\n\tb\u{202e} ]PW[{long}];B[aa])"));
    assert_eq!(names(&record), [Some("a [1m b"), Some(&long[..100])]);
}
