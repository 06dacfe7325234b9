//! What must hold for any input: a refusal, or legal games that survive a trip through SGF.

use tengen_records::{Format, Game, Hints, MOST_MOVES, Record, Rules, export, import};
use tengen_rules::{go, gomoku};

/// The input's first byte chooses one of `openings`, which lead to one parser, and its second the
/// hints. The rest follows that opening.
pub fn check(openings: &[&str], input: &[u8]) {
    let [opening, choices, rest @ ..] = input else {
        return;
    };
    let opening = openings[usize::from(*opening) % openings.len()];
    let file = [opening.as_bytes(), rest].concat();
    match import(&file, hints(usize::from(*choices))) {
        Ok(imported) => {
            assert!(!imported.records.is_empty());
            for warning in &imported.warnings {
                check_text(&warning.to_string());
            }
            imported.records.iter().for_each(check_record);
        }
        Err(refusal) => check_text(refusal.to_string()),
    }
}

fn hints(choices: usize) -> Hints {
    Hints {
        game: [None, None, Some(Game::Gomoku), Some(Game::Go)][choices % 4],
        variant: gomoku::Variant::ALL.get(choices / 4 % 8).copied(),
        size: [0, 5, 20, 200].get(choices / 32).copied(),
        charset: None,
    }
}

fn check_text(text: impl AsRef<str>) {
    let text = text.as_ref();
    assert!(!text.is_empty() && text.len() < 2_000, "{text:?}");
    assert!(!text.contains(char::is_control), "{text:?}");
}

fn check_record(record: &Record) {
    assert!(record.moves.len() <= MOST_MOVES);
    let texts = [&record.black_name, &record.white_name, &record.date];
    texts.into_iter().flatten().for_each(check_text);
    let mut moves = record.moves.iter().copied();
    assert!(match record.rules {
        Rules::Gomoku(rules) => gomoku::Position::new(rules, &record.setup)
            .is_ok_and(|mut position| moves.all(|played| position.play(played).is_ok())),
        Rules::Go(rules) => go::Position::new(rules, &record.setup)
            .is_ok_and(|mut position| moves.all(|played| position.play(played).is_ok())),
    });

    let reread = |file: String| import(file.as_bytes(), Hints::default()).map(|back| back.records);
    let sgf = export(record, Format::Sgf).expect("SGF holds every game");
    assert_eq!(reread(sgf), Ok(vec![record.clone()]));
    if let Ok(psq) = export(record, Format::Psq) {
        let back = reread(psq).expect("our own PSQ is readable").remove(0);
        assert_eq!(back.moves, record.moves);
        assert_eq!([&back.black_name, &back.white_name], texts[..2]);
    }
}
