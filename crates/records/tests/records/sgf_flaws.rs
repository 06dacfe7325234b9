//! Flawed SGF: kept with a warning, or refused where its moves are in doubt.

use tengen_records::{Format, Record, export};

use crate::{assert_refused, assert_warns, game, moves, names, read};

#[test]
fn a_flaw_beside_the_moves_is_a_warning() {
    for (file, words) in [
        ("(;HA[7.5];B[aa];W[bb])", "the handicap \"7.5\""),
        (
            "(;PL[X];B[aa];W[bb])",
            "line 1: \"PL[X]\" is neither B nor W",
        ),
        ("(;5A[gg];B[aa];W[bb])", "\"5A[gg]\" is not a property"),
        ("(;黑方[张三];B[aa];W[bb])", "is not a property"),
        ("(;GM[Go];B[aa];W[bb])", "is not the number of a game"),
        ("(;SZ[large];B[aa];W[bb])", "is not a board's size"),
        (
            "(;KM[6.5], PB[Ann];B[aa]];W[bb])",
            "\",\" is not a property",
        ),
        (
            "(;B[aa]C[a [1d]: hi :)\nb [2k]: bye];W[bb])",
            "is not escaped",
        ),
        ("(;B[aa]C[C:\\];W[bb])", "lacks its `]`"),
        ("(;PB[Ann [3d] (JP)];B[aa];W[bb])", "is not escaped"),
        (
            "(;B[aa] (a remark) ;W[bb])",
            "\"(a remark)\" is not a property",
        ),
        ("(;B[aa]C[a] oops ; W[bb])", "\"oops\" is not a property"),
        ("(;B[aa;W[bb])", "lacks its `]`"),
        ("(;B[aa]\n;W[bb]", "line 2: the game lacks its closing `)`"),
        ("(;B[aa](;W[bb])(;W[cc])", "lacks its closing `)`"),
        ("(;B[aa];W[bb)", "ends before the `]`"),
        ("(;B[aa];W[bb];B[c", "ends before the `]`"),
        ("(;B[aa];W[bb];B[", "ends before the `]`"),
        ("(;B[aa];W[bb];B", "may be cut short"),
        ("(;B[aa];W[bb]C[oops)", "ends before the `]`"),
        ("(;B[aa](;W[bb])(;W cc))", "is not a property"),
    ] {
        let imported = read(file);
        assert_eq!(moves(&imported.records[0]), "A19 B18", "{file}");
        assert_warns(&imported, words);
    }
}

#[test]
fn a_bracket_that_is_not_escaped_stays_in_its_name() {
    assert_eq!(
        names(&game("(;PB[Ann [2d]]PW[Bo];B[aa])")),
        [Some("Ann [2d]"), Some("Bo")]
    );
}

#[test]
fn no_repair_swallows_a_property() {
    for flawed in [
        "GN[x],SZ[9]",
        "PB[Ann] 3d SZ[9]",
        "GN[x\\]SZ[9]",
        "GN[名SZ[9]",
    ] {
        assert_eq!(moves(&game(format!("(;{flawed};B[aa])"))), "A9", "{flawed}");
    }
    assert_eq!(
        moves(&game("(;B[aa](;FF[4]W[bb])(;FF[4]W[cc]))")),
        "A19 B18"
    );
}

#[test]
fn a_name_that_ends_like_a_move_stays_a_name() {
    let record = Record {
        black_name: Some("Ann;B[aa".to_owned()),
        ..game("h8 i9")
    };
    assert_eq!(game(export(&record, Format::Sgf).unwrap()), record);
}

#[test]
fn a_game_without_its_last_bracket_does_not_swallow_the_next() {
    let imported = read("(;GM[1];B[aa]\n(;GM[1];B[bb])");
    assert_eq!(
        imported.records.iter().map(moves).collect::<Vec<_>>(),
        ["A19", "B18"]
    );
    assert_warns(&imported, "game 1: line 2: another game begins");
}

#[test]
fn a_flaw_that_leaves_the_moves_in_doubt_is_refused_on_its_line() {
    for (rest, words) in [
        (";W bb;B[cc])", "expected a property"),
        ("C[a [1]: try W[bb] here])", "expected a property"),
        ("(;W[bb] good :) ;B[cc]))", "expected a property"),
        ("); W[bb])", "outside the parentheses"),
        (";[bb])", "expected a property"),
        (";W[b2])", "\"W[b2]\" is not a point"),
        (");W[bb])", "outside the parentheses"),
        ("GM[3])", "another game"),
        ("GM[3];W[e2e4])", "another game"),
        ("SZ[9:13])", "not a square"),
        (&"KM[1]!".repeat(3_000), "over 2000 flaws"),
    ] {
        assert_refused(format!("(;B[aa]\n{rest}"), Some(2), words);
    }
    assert_refused("\n(;KM[6.5]SZ[21])", Some(2), "size must be from 5 to 19");
    assert_refused("(;GM[4]SZ[9]AB[pp])", Some(1), "off the board");
}
