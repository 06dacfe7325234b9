//! Results, in symbols and in words.

use tengen_records::Reason::{Foul, Resignation, Score, Timeout};
use tengen_records::{Ending, Reason};
use tengen_rules::Color::{self, Black, White};

use crate::{assert_refused, assert_warns, game, moves, read};

fn won(winner: Color, reason: Option<Reason>) -> Option<Ending> {
    Some(Ending {
        winner: Some(winner),
        reason,
        margin: None,
    })
}

const DRAW: Option<Ending> = Some(Ending {
    winner: None,
    reason: None,
    margin: None,
});

fn result(properties: &str) -> Option<Ending> {
    game(format!("(;{properties})")).result
}

#[test]
fn the_winner_and_the_reason_are_read_in_four_languages() {
    for (values, winner, reason) in [
        (
            "B+Resign|B+R.|b+r (after 120 moves)|White resigns|黑中盘胜|257手完, 黒中押し勝ち|흑 불계승|白认输",
            Black,
            Some(Resignation),
        ),
        (
            "White wins by  resign!|白中盘胜|白番中押し勝ち|212수 백불계승|黒投了|Ｗ＋Ｒ",
            White,
            Some(Resignation),
        ),
        (
            "White wins by time|B lost on time: white wins|白時間切れ勝ち|黑超时负|백 시간승|흑 시간패",
            White,
            Some(Timeout),
        ),
        (
            "白超时,黑胜|White ran out of time|白時間切れ",
            Black,
            Some(Timeout),
        ),
        ("W+F|黒反則負け|백 반칙승", White, Some(Foul)),
        (
            "B+|B+Withdrawal|1-0|1:0|1 – 0|黑胜|흑승|Black|黑185子胜",
            Black,
            None,
        ),
        ("0:1|0-1|白胜(共180手)|黑负", White, None),
    ] {
        for value in values.split('|') {
            let game = if reason == Some(Foul) {
                "RU[Renju]"
            } else {
                ""
            };
            assert_eq!(
                result(&format!("{game}RE[{value}]")),
                won(winner, reason),
                "{value}"
            );
        }
    }
}

#[test]
fn a_margin_is_given_in_points_however_it_is_written() {
    for (properties, margin) in [
        ("RE[b+3.5]", 3.5),
        ("RE[B+3,5]", 3.5),
        ("RE[black 4 points win]", 4.0),
        ("RE[Black wins by 0.5!]", 0.5),
        ("RE[黒3目半勝ち]", 3.5),
        ("RE[250手 黒二十一目半勝]", 21.5),
        ("RE[黑半目胜]", 0.5),
        ("RE[흑 2집반승]", 2.5),
        ("RE[흑 반집승]", 0.5),
        ("RE[흑 245수 3집반승]", 3.5),
        ("RE[黑胜两目半]", 2.5),
        ("RE[黑胜1又1/4子]", 2.5),
        ("RE[黑胜四分之三子]", 1.5),
        ("RE[黑胜2子]", 4.0),
        ("KM[375]RE[B+0.75]", 1.5),
        ("RE[B+2.25]KM[3.75]", 4.5),
        ("KM[375]RE[B+2]", 4.0),
        // With this komi, only a count in points ends in a half.
        ("KM[375]RE[B+2.5]", 2.5),
        ("KM[650]RE[B+2]", 2.0),
    ] {
        let ending = won(Black, Some(Score)).map(|ending| Ending {
            margin: Some(margin),
            ..ending
        });
        assert_eq!(result(properties), ending, "{properties}");
    }
    assert_warns(&read("(;KM[375]RE[B+0.75])"), "read as a win by 1.5 points");
}

#[test]
fn a_draw_is_a_draw_whichever_colour_stands_before_it() {
    for value in "0|Draw|1/2-1/2|½:½|0.5-0.5|和棋|持碁|引き分け|무승부|B+Draw|W+Draw|B+Jigo|W+Jigo"
        .split('|')
    {
        assert_eq!(result(&format!("RE[{value}]")), DRAW, "{value}");
    }
    assert_warns(&read("(;RE[B+Draw])"), "\"B+Draw\" was read as a draw");
}

#[test]
fn white_wins_a_jigo_under_a_komi_if_the_file_says_so() {
    assert_eq!(result("KM[5]RE[W+Jigo]"), won(White, None));
    assert_warns(&read("(;KM[5]RE[W+J])"), "a tie that White wins");
}

#[test]
fn what_is_no_result_is_left_out() {
    assert_eq!([result("RE[?]"), result("RE[黑白无胜负]")], [None; 2]);
    assert_warns(
        &read("(;RE[Both lost])"),
        "the result \"Both lost\" was not understood",
    );
}

#[test]
fn a_move_list_may_close_with_its_result() {
    for (list, ending) in [
        ("1. h8 i9 0-1", won(White, None)),
        ("1. h8 i9\n1:0", won(Black, None)),
        ("h8\ni9\n0.5-0.5", DRAW),
        ("h8,i9,W+R", won(White, Some(Resignation))),
        ("h8i9 Black wins", won(Black, None)),
        ("h8 i9 白胜", won(White, None)),
        ("h8 i9 *", None),
    ] {
        let record = game(list);
        assert_eq!(
            (moves(&record).as_str(), record.result),
            ("h8 i9", ending),
            "{list}"
        );
    }
    assert_eq!(game("1. h8 i9 2. j10 Black wins").result, won(Black, None));
    assert_refused("h8 i9 d", Some(1), "\"d\" is not a move");
}
