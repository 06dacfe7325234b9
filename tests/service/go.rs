//! Go through the lifecycle: captures, undo, and the scoring phase.

use crate::harness::*;

/// Two walls on 9×9, and a hopeless white stone at B5 behind Black's.
fn walled() -> Value {
    let wall = |columns: &str| {
        columns
            .chars()
            .flat_map(|column| (1..=9).map(move |row| format!("{column}{row}")))
            .collect::<Vec<_>>()
    };
    let black = [
        wall("DE"),
        [
            "A2", "B2", "C2", "B1", "A8", "B8", "C8", "B9", "A5", "B4", "B6",
        ]
        .map(String::from)
        .into(),
    ]
    .concat();
    let white = [
        wall("FG"),
        ["H3", "J3", "H7", "J7", "H5", "J5", "B5"]
            .map(String::from)
            .into(),
    ]
    .concat();
    json!({"rules": {"go": {"size": 9}}, "setup": {"black": black, "white": white}})
}

fn dead(verb: &str, points: &[&str]) -> Value {
    json!({verb: {"points": points}})
}

async fn pass_out(black: &Client, white: &Client, game: &str) -> Value {
    black.play(game, "pass").await.ok();
    white.play_all(game, "pass").await
}

#[tokio::test]
async fn an_undo_restores_captured_stones_prisoners_and_the_ko() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(solo(json!({"go": {"size": 9}}))).await;
    player.play_all(&game, "B1 C1 A2 D2 B3 C3 J9 B2").await;
    let taken = player.play(&game, "c2").await.ok();
    assert_eq!(taken["events"][0]["moved"]["captures"], json!(["B2"]));
    player.play(&game, "B2").await.refused(400, "KO");

    let retaken = player.play_all(&game, "H9 J8 B2").await;
    assert_eq!(position(&retaken)["captured_by_white"], 1);
    for _ in 0..3 {
        player.act(&game, "undo").await.ok();
    }
    assert_eq!(
        player.get(&game).await.ok()["position"],
        taken["game"]["position"]
    );
    player.play(&game, "B2").await.refused(400, "KO");
}

#[tokio::test]
async fn under_a_handicap_seat_one_is_white_and_the_engine_can_take_it() {
    let (_world, replica) = serve(&[]).await;
    let request = json!({"rules": {"go": {"size": 9, "handicap": 2}}, "opponent": {"engine": {"level": 1}}, "first_mover": "OPPONENT"});
    let game = replica.guest().await.post("/v1/games", request).await.ok();
    assert_eq!(
        (&game["seats"][0]["color"], &game["rules"]["go"]["komi"]),
        (&json!("WHITE"), &json!(0.5))
    );
    assert_eq!((moves(&game).len(), empty_points(&game).len()), (1, 78));
}

#[tokio::test]
async fn people_agree_on_an_exact_set_of_dead_stones() {
    let (_world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let game = black.invite(&white, walled()).await;
    let scoring = pass_out(&black, &white, &game).await;
    assert_eq!(
        (
            &position(&scoring)["scoring_phase"]["dead"],
            &scoring["to_act"]
        ),
        (&json!(["B5"]), &json!([1, 2]))
    );
    black.play(&game, "A1").await.refused(400, "NOT_ALLOWED");

    white.make(&game, dead("propose_dead", &[])).await.ok();
    black
        .make(&game, dead("accept_dead", &["B5"]))
        .await
        .refused(409, "VERSION_CONFLICT");
    black.make(&game, dead("propose_dead", &["B5"])).await.ok();
    let agreed = white.make(&game, dead("accept_dead", &["b5"])).await.ok();
    assert_eq!(
        agreed["game"]["result"],
        json!({"winner_seat": 1, "winner_color": "BLACK", "reason": "SCORE", "margin": 1.5})
    );
}

#[tokio::test]
async fn nobody_holds_a_game_hostage_by_resuming_or_by_silence() {
    let (world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let game = black.invite(&white, walled()).await;
    let resume = async |player: &Client| player.make(&game, json!({"resume": {}})).await;
    for (round, player) in [&white, &white, &black, &black, &white]
        .into_iter()
        .enumerate()
    {
        pass_out(&black, &white, &game).await;
        if round == 2 {
            resume(&white).await.refused(400, "NOT_ALLOWED");
        }
        assert_eq!(is_finished(&resume(player).await.ok()["game"]), round == 4);
    }
    assert_eq!(result(&black.get(&game).await.ok()), (1, "SCORE"));

    let hasty = world.replica(&[("TENGEN_SCORING_LIMIT_MS", "200")]).await;
    let game = black.at(&hasty.address).invite(&white, walled()).await;
    pass_out(&black, &white, &game).await;
    assert_eq!(result(&black.until(&game, is_finished).await), (1, "SCORE"));
}

#[tokio::test]
async fn the_engine_accepts_only_its_own_reading() {
    let (_world, replica) = serve(&[]).await;
    let cheat = replica.guest().await;
    let seating = json!({"opponent": {"engine": {"level": 3}}, "first_mover": "OPPONENT"});
    let path = cheat.create(plus(walled(), seating)).await;
    let mut game = cheat.get(&path).await.ok();
    while !is_finished(&game) {
        let action = if may(&game, 2, "PASS") {
            json!({"point": "pass"})
        } else {
            dead("propose_dead", &["E5"])
        };
        game = cheat.make(&path, action).await.ok()["game"].take();
    }
    assert_eq!(result(&game), (1, "SCORE"));
    assert_eq!(
        kinds(&cheat.events(&path).await)
            .iter()
            .filter(|&&kind| kind == "resumed")
            .count(),
        2
    );
}

/// The setup of a diagram, with White to move.
fn drawn(diagram: &str) -> Value {
    let rows: Vec<&str> = diagram.split_whitespace().collect();
    let stones = |mark: char| {
        let rows = (1..).zip(rows.iter().rev());
        let cells = rows.flat_map(|(row, cells)| {
            "ABCDEFGHJ"
                .chars()
                .zip(cells.chars())
                .map(move |cell| (cell, row))
        });
        let marked = cells.filter(|&((_, cell), _)| cell == mark);
        marked
            .map(|((column, _), row)| format!("{column}{row}"))
            .collect::<Vec<_>>()
    };
    json!({"black": stones('X'), "white": stones('O'), "to_move": "WHITE"})
}

/// White only passes, and says in every scoring phase that nothing is dead. Gives the game's end.
async fn dispute_to_the_end(white: &Client, scoring: &str, diagram: &str) -> Value {
    let size = diagram.split_whitespace().count();
    let request = json!({
        "rules": {"go": {"size": size, "scoring": scoring, "komi": 0.5}},
        "setup": drawn(diagram),
        "opponent": {"engine": {"level": 5}},
    });
    let path = white.create(request).await;
    let mut game = white.get(&path).await.ok();
    while !is_finished(&game) {
        let action = match &position(&game)["scoring_phase"]["dead"] {
            Value::Null => json!({"point": "pass"}),
            proposed if list(proposed).is_empty() => dead("accept_dead", &[]),
            _ => dead("propose_dead", &[]),
        };
        game = white.make(&path, action).await.ok()["game"].take();
    }
    game
}

#[tokio::test]
async fn the_engine_captures_a_disputed_stone_unless_it_can_show_that_it_dies() {
    let (_world, replica) = serve(&[]).await;
    let white = replica.guest().await;
    let wide = "
        .X...XO..
        ...X.XO..
        .X...XO.O
        ..X..XO..
        X.OX.XOOO
        ..X..XO..
        .X...XO.O
        ...X.XO..
        .X...XO..";
    let small = "
        O.X.XO.
        ..XXXOO
        XXX.XO.
        XXXXXOO
        OOOOOO.
        .O.O.OO
        OOOOOO.";
    for (scoring, diagram, captured, margin) in [
        ("AREA", wide, 1, 26.5),
        ("TERRITORY", wide, 0, 21.5),
        ("AREA", small, 0, 9.5),
    ] {
        let game = dispute_to_the_end(&white, scoring, diagram).await;
        assert_eq!(
            (
                &position(&game)["captured_by_black"],
                &game["result"]["margin"]
            ),
            (&json!(captured), &json!(margin)),
            "{scoring} {diagram}"
        );
    }
}

#[tokio::test]
async fn a_handicap_bonus_is_counted_whichever_snapshot_the_game_is_read_from() {
    let (world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    for (bonus, white_score) in [("NONE", 0.5), ("N_MINUS_ONE", 3.5), ("N", 4.5)] {
        let rules = json!({"go": {"size": 9, "handicap": 4, "handicap_bonus": bonus}});
        let score = player
            .post("/v1/positions/score", json!({"rules": rules}))
            .await
            .ok();
        assert_eq!(score["white_score"], white_score);
    }

    // While a replica of 0.1.0 beats, a game's row gets a snapshot that has no room for the bonus.
    let rules = json!({"go": {"size": 9, "handicap": 4, "handicap_bonus": "N"}});
    let game = player.create(solo(rules)).await;
    eventually("the row to hold a snapshot", async || {
        world.execute("UPDATE pulse SET time = now()").await;
        player.play(&game, "pass").await.ok();
        player.act(&game, "undo").await.ok();
        (world.ask("SELECT snapshot_version FROM games").await == "1").then_some(())
    })
    .await;
    world.execute("DELETE FROM snapshots").await;
    let second = world.replica(&[]).await;
    let player = player.at(&second.address);
    pass_out(&player, &player, &game).await;
    player.make(&game, dead("accept_dead", &[])).await.ok();

    let third = world.replica(&[]).await;
    let ended = player.at(&third.address).get(&game).await.ok();
    assert_eq!(ended["rules"]["go"]["handicap_bonus"], "N");
    assert_eq!(
        position(&ended)["scoring_phase"]["score"]["white_score"],
        4.5
    );
    assert_eq!(ended["result"]["margin"], 76.5);
}
