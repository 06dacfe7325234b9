//! Conversations in the Gomocup protocol.

use tengen_engine::gomoku::gomocup;

use crate::level;

/// The replies to commands that are separated by semicolons.
fn replies(commands: &str) -> Vec<String> {
    let input = format!(
        "INFO max_node 3000\r\n{}\r\n",
        commands.replace("; ", "\r\n")
    );
    let mut output = Vec::new();
    gomocup::serve(input.as_bytes(), &mut output, level(8)).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.lines().map(str::to_owned).collect()
}

/// The first word of each reply.
fn kinds(commands: &str) -> String {
    let replies = replies(commands);
    let words = replies.iter().filter_map(|reply| reply.split(' ').next());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_begins_on_the_centre_and_nothing_follows_end() {
    let commands = "START 20; BEGIN; RESTART; begin; END; ABOUT";
    assert_eq!(replies(commands), ["OK", "10,10", "OK", "10,10"]);
}

#[test]
fn a_board_replaces_the_position() {
    let board = "BOARD; 0,0,2; 0,5,1; 1,0,2; 9,9,1; 2,0,2; 9,3,1; 3,0,2; DONE";
    assert_eq!(replies(&format!("START 15; BEGIN; {board}"))[2], "4,0");
}

#[test]
fn the_rule_may_come_before_start() {
    let own = "0,0,1; 1,0,1; 2,0,1; 4,0,1; 5,0,1";
    let board = format!("START 15; BOARD; {own}; 0,2,2; 1,2,2; 2,2,2; 3,2,2; 9,9,2; DONE");
    assert_eq!(replies(&format!("INFO rule 0; {board}"))[1], "3,0");
    assert_eq!(replies(&format!("INFO rule 1; {board}"))[1], "4,2");
    assert_eq!(replies(&format!("INFO rule 4; {board}"))[1], "4,2");
}

#[test]
fn rule_nine_is_caro_in_which_only_five_win() {
    let six = "0,0,1; 1,0,1; 2,0,1; 4,0,1; 5,0,1; 9,9,2";
    let blocked_five = "0,0,2; 1,0,1; 2,0,1; 4,0,1; 5,0,1; 6,0,2; 9,9,1; 12,3,1";
    let threat = "0,2,2; 1,2,2; 2,2,2; 3,2,2";
    for (rule, stones, winning) in [
        (8, six, true),
        (9, six, false),
        (1, blocked_five, true),
        (9, blocked_five, false),
    ] {
        let reply = &replies(&format!(
            "START 15; INFO rule {rule}; BOARD; {stones}; {threat}; DONE"
        ))[1];
        let blocks = ["4,2", "5,2"].contains(&reply.as_str());
        assert_eq!(
            (reply == "3,0", blocks),
            (winning, !winning),
            "{rule}: {reply}"
        );
    }
}

#[test]
fn yixin_board_names_both_sides_sets_up_in_silence_and_numbers_renju_two() {
    let own = "0,0,1; 1,0,1; 2,0,1; 4,0,1; 5,0,1";
    let board = format!("yxboard; {own}; 0,2,2; 1,2,2; 2,2,2; 9,9,2; done; turn 3,2");
    assert_eq!(
        replies(&format!("info rule 2; start 15 15; {board}")),
        ["OK", "4,2"]
    );
    assert_eq!(
        kinds("RECTSTART 20,20; BEGIN; START 15 20"),
        "OK 10,10 ERROR"
    );
}

#[test]
fn a_point_that_is_taken_back_is_free_again() {
    let commands = "START 15; BEGIN; TURN 7,7; TAKEBACK 7,7; TAKEBACK 7,7; BEGIN";
    assert_eq!(kinds(commands), "OK 7,7 ERROR OK ERROR 7,7");
}

#[test]
fn bad_commands_are_answered_and_survived() {
    let commands = "BEGIN; START 4; START x; START 15; TURN 15,0; TURN; BOARD; 1,1,7; DONE; \
                    DANCE; INFO folder C:\\x; INFO time_left -5; INFO timeout_turn 0; BEGIN";
    assert_eq!(
        kinds(commands),
        "ERROR ERROR ERROR OK ERROR ERROR ERROR UNKNOWN 7,7"
    );
}

#[test]
fn a_search_is_described_on_request() {
    let commands = "INFO show_detail 1; START 15; BOARD; 5,5,1; 6,5,1; 7,5,1; DONE";
    assert!(replies(commands)[1].starts_with("MESSAGE Depth 1 | Eval +M3 | Node "));
}

#[test]
fn swap2_is_played_from_either_seat() {
    let points = |reply: &String| reply.split(' ').filter(|word| word.contains(',')).count();
    let opened = replies("START 15; SWAP2BOARD; DONE; TURN 7,7");
    assert_eq!(points(&opened[1]), 3);
    assert_eq!(opened[2], "ERROR 7,7 is occupied");

    assert_eq!(
        replies("START 15; SWAP2BOARD; 7,7; 0,0; 8,8; DONE")[1],
        "SWAP"
    );
    let white_leads = "START 15; SWAP2BOARD; 0,0; 7,7; 14,14; 8,8; 0,14; DONE";
    assert_eq!(points(&replies(white_leads)[1]), 1);
}
