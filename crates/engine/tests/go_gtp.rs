//! The Go Text Protocol, as dialogues.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_engine::Level;
use tengen_engine::go::gtp::{Settings, serve};

fn answers(input: &[u8]) -> Vec<String> {
    answers_when(false, input)
}

fn answers_when(captures_dead: bool, input: &[u8]) -> Vec<String> {
    let settings = Settings {
        captures_dead,
        move_time: None,
        nodes: Some(100),
        seed: 1,
        ..Settings::new(Level::STRONGEST)
    };
    let mut output = Vec::new();
    serve(input, &mut output, settings).unwrap();
    let output = String::from_utf8(output).unwrap();
    let answers = output.split_terminator("\n\n");
    answers.map(|answer| answer.trim_end().to_owned()).collect()
}

/// Each line is a command, and after `->` its answer; without one, it is a plain success.
fn check(dialogue: &str) {
    let lines = dialogue.lines().map(str::trim);
    let turns = lines.map(|line| line.split_once(" -> ").unwrap_or((line, "=")));
    let (commands, expected): (Vec<&str>, Vec<&str>) = turns.unzip();
    assert_eq!(answers(commands.join("\n").as_bytes()), expected);
}

#[test]
fn ids_are_echoed_and_noise_is_ignored_until_quit() {
    let input = b"# hello\n\n 7\tprotocol_version # why\r\n8 \xff\nquit\nname\n";
    assert_eq!(answers(input), ["=7 2", "?8 unknown command", "="]);
}

#[test]
fn every_listed_command_is_known_and_answered() {
    let listed = answers(b"list_commands").concat();
    for command in listed[2..].lines() {
        let answers = answers(format!("known_command {command}\n{command} ? ? ? ?").as_bytes());
        assert_eq!(answers[0], "= true");
        assert_ne!(answers[1], "? unknown command");
    }
}

#[test]
fn bad_commands_fail_in_the_words_of_the_protocol() {
    check(
        "boardsize 25 -> ? unacceptable size
         boardsize 9
         undo -> ? cannot undo
         komi NaN -> ? syntax error
         play red C3 -> ? syntax error
         play b T19 -> ? illegal move
         play b C3
         play w c3 -> ? illegal move
         fixed_handicap 2 -> ? board not empty
         clear_board
         fixed_handicap 10 -> ? invalid number of stones
         set_free_handicap A1 A1 -> ? bad vertex list
         fixed_handicap 2 -> = C3 G7",
    );
}

#[test]
fn one_colour_may_move_twice_and_undo_brings_captured_stones_back() {
    check(
        "boardsize 5
         play w A1
         play b A2
         play b B1
         undo
         play b A1 -> ? illegal move
         play w B1",
    );
}

#[test]
fn genmove_plays_its_move_and_reg_genmove_does_not() {
    let input = b"boardsize 9\ntime_settings 300 30 5\ntime_left b 10 0
        reg_genmove b\nundo\ngenmove b\nshowboard";
    let answers = answers(input);
    assert_eq!(answers[4], "? cannot undo");
    assert_eq!(answers[6].matches('X').count(), 1, "{answers:?}");
}

#[test]
fn the_final_score_counts_dead_stones_and_komi() {
    check(
        "boardsize 5
         komi 2.75
         set_free_handicap C1 C2 C3 C4 C5 A2 B2 A4 B4 D2 E2 D4 E4
         play w A1
         final_status_list dead -> = A1
         final_score -> = B+22.5",
    );
}

#[test]
fn dead_stones_are_captured_before_a_pass_only_on_request() {
    let board = "boardsize 5\nset_free_handicap C1 C2 C3 C4 C5 A3 B3 D2 E2 D4 E4\nplay w A1";
    for (command, flag, stones_left) in [
        ("genmove", false, 1),
        ("genmove", true, 0),
        ("kgs-genmove_cleanup", false, 0),
    ] {
        let play = format!("play w pass\n{command} b\n").repeat(3);
        let answers = answers_when(flag, format!("{board}\n{play}showboard").as_bytes());
        assert_eq!(answers[8], "= pass", "{answers:?}");
        assert_eq!(answers[9].matches('O').count(), stones_left, "{answers:?}");
    }
}

#[test]
fn every_line_of_nonsense_gets_one_answer() {
    let listed = answers(b"list_commands").concat();
    let commands: Vec<&str> = listed[2..].lines().filter(|&name| name != "quit").collect();
    let words = "b w 0 1 2 5 7 -1 4294967295 1e99 A1 B1 A2 E5 Z99 pass dead é";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = SmallRng::seed_from_u64(5);
    let mut input = String::from("boardsize 5\n");
    for count in (0..4).cycle().take(3_000) {
        input += commands.choose(&mut rng).unwrap();
        for word in words.sample(&mut rng, count) {
            input = input + " " + word;
        }
        input += "\n";
    }
    assert_eq!(answers(input.as_bytes()).len(), 3_001);
}
