//! Gomoku against the engine, and alone.

use crate::harness::*;

/// Black to move, with a double three at h8.
const BEFORE_A_FOUL: [&str; 8] = ["f8", "a1", "g8", "a3", "h9", "a5", "h10", "o15"];

fn renju(fouls: &str, opponent: Value) -> Value {
    json!({"rules": {"gomoku": {"variant": "RENJU", "fouls": fouls}}, "opponent": opponent, "moves": BEFORE_A_FOUL})
}

#[tokio::test]
async fn the_engine_answers_within_the_call_and_beats_aimless_play_in_every_variant() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    for (variant, size) in [
        ("FREESTYLE", 15),
        ("STANDARD", 20),
        ("RENJU", 17),
        ("CARO", 22),
    ] {
        let rules = json!({"rules": {"gomoku": {"variant": variant, "size": size}}});
        let path = player.create(plus(against_engine(3), rules)).await;
        let mut game = player.get(&path).await.ok();
        while !is_finished(&game) {
            let points = empty_points(&game);
            let mut update = player
                .play(&path, &points[moves(&game).len() * 37 % points.len()])
                .await
                .ok();
            assert_eq!(update["reply_state"], "PLAYED");
            assert_eq!(column(&list(&update["events"])[..2], "seat"), json!([1, 2]));
            game = update["game"].take();
        }
        assert_eq!(
            (result(&game), &game["result"]["winner_color"]),
            ((2, "FIVE"), &json!("WHITE"))
        );
        assert!(list(&position(&game)["winning_line"]).len() >= 5);
        assert_gapless(&player.events(&path).await);
        player.act(&path, "undo").await.refused(400, "GAME_OVER");
    }
}

#[tokio::test]
async fn the_engine_opens_on_the_centre_and_rules_come_back_filled_in() {
    let (_world, replica) = serve(&[]).await;
    let request = plus(against_engine(2), json!({"first_mover": "OPPONENT"}));
    let game = replica.guest().await.post("/v1/games", request).await.ok();
    assert_eq!((moves(&game), &game["to_act"]), (vec!["h8"], &json!([2])));
    assert_eq!(
        game["rules"]["gomoku"],
        json!({"variant": "FREESTYLE", "size": 15, "fouls": "REJECT", "opening": "FREE"})
    );
    assert_eq!(
        game["seats"][1]["actions"],
        json!(["POINT", "RESIGN", "ABORT", "OFFER_DRAW", "HINT"])
    );
}

#[tokio::test]
async fn undo_follows_the_games_rule() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    for (rule, undos) in [("ANY", 2), ("LAST_MOVE", 1), ("OFF", 0)] {
        let game = player
            .create(plus(against_engine(1), json!({"undo": rule})))
            .await;
        player.play_all(&game, "a1 o15").await;
        for done in 1..=undos {
            assert_eq!(
                moves(&player.act(&game, "undo").await.ok()["game"]).len(),
                4 - 2 * done
            );
        }
        player.act(&game, "undo").await.refused(
            400,
            if rule == "ANY" {
                "NOTHING_TO_UNDO"
            } else {
                "NOT_ALLOWED"
            },
        );
    }
}

#[tokio::test]
async fn replay_and_the_list_of_moves_show_only_what_stands() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player
        .create(plus(
            solo(json!({"gomoku": {"size": 5}})),
            json!({"moves": ["c3"]}),
        ))
        .await;
    player.play_all(&game, "a1 b2").await;
    player.act(&game, "undo").await.ok();
    player.play(&game, "e5").await.ok();

    let standing = player
        .all(&format!("{game}/moves?page_size=2"), "moves")
        .await;
    assert_eq!(column(&standing, "point"), json!(["c3", "a1", "e5"]));
    assert_eq!(column(&standing, "seat"), json!([0, 1, 2]));
    assert_eq!(
        column(&standing, "color"),
        json!(["BLACK", "WHITE", "BLACK"])
    );
    let replayed = player.get(&format!("{game}/positions/2")).await.ok();
    assert_eq!(
        replayed["gomoku"]["board"],
        json!([".....", ".....", "..X..", ".....", "O...."])
    );
    player
        .get(&format!("{game}/positions/4"))
        .await
        .refused(404, "NOT_FOUND");
    assert_eq!(
        kinds(&player.events(&game).await),
        ["created", "moved", "moved", "undone", "moved"]
    );
}

#[tokio::test]
async fn a_foul_is_refused_or_loses_or_is_claimed() {
    let (_world, replica) = serve(&[]).await;
    let (player, engine) = (replica.guest().await, json!({"engine": {"level": 1}}));
    let game = player.create(renju("REJECT", engine.clone())).await;
    assert_eq!(
        position(&player.get(&game).await.ok())["forbidden"],
        json!([{"point": "h8", "foul": "DOUBLE_THREE"}])
    );
    assert_eq!(
        player
            .play(&game, "h8")
            .await
            .refused(400, "FORBIDDEN_MOVE")["metadata"]["foul"],
        "DOUBLE_THREE"
    );

    for rule in ["LOSE", "CLAIM"] {
        let game = player.create(renju(rule, engine.clone())).await;
        assert_eq!(
            position(&player.get(&game).await.ok())["forbidden"] == json!([]),
            rule == "CLAIM"
        );
        assert_eq!(result(&player.play_all(&game, "h8").await), (2, "FOUL"));
    }

    let game = player.create(renju("CLAIM", json!({"solo": {}}))).await;
    player.play_all(&game, "h8 o1 m13").await;
    player
        .act(&game, "claim-foul")
        .await
        .refused(400, "NO_FOUL");
    assert_eq!(
        result(&player.play_all(&game, "pass pass").await),
        (0, "PASSES")
    );
}

#[tokio::test]
async fn the_engine_answers_a_draw_offer_from_its_evaluation() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    for (setup, outcome) in [
        (json!({"black": ["h8", "i8", "j8"]}), "ACCEPTED"),
        (json!({"white": ["g8", "h8", "i8", "j8"]}), "DECLINED"),
    ] {
        let game = player
            .create(plus(against_engine(3), json!({"setup": setup})))
            .await;
        let update = player
            .post(&format!("{game}/offers"), json!({"kind": "DRAW"}))
            .await
            .ok();
        assert_eq!(update["events"][1]["offer_closed"]["outcome"], outcome);
        assert_eq!(
            update["game"]["result"]["reason"] == "AGREEMENT",
            outcome == "ACCEPTED"
        );
    }
}

#[tokio::test]
async fn a_draw_offered_while_the_engine_thinks_is_answered_after_its_move() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let request =
        json!({"rules": {"go": {}}, "opponent": {"engine": {"level": 8, "think_ms": 2000}}});
    let game = player.create(request).await;
    player
        .make(&game, json!({"point": "Q16", "wait_ms": 0}))
        .await
        .ok();
    let offer = player
        .post(&format!("{game}/offers"), json!({"kind": "DRAW"}))
        .await
        .ok();
    assert_eq!(offer["reply_state"], "PLAYED");
    let outcome = text(&offer["events"][1]["offer_closed"]["outcome"]);
    assert!(["ACCEPTED", "DECLINED"].contains(&outcome), "{offer}");
    assert_eq!(moves(&offer["game"]).len(), 2);
}

#[tokio::test]
async fn my_games_come_newest_first_and_can_be_filtered_and_deleted() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let mut games = Vec::new();
    for room in ["a", "b", "a"] {
        games.push(
            player
                .post(
                    "/v1/games",
                    plus(against_engine(1), json!({"labels": {"room": room}})),
                )
                .await
                .ok(),
        );
        pause(3).await;
    }
    player.act(&path_of(&games[0]), "resign").await.ok();
    let check = async |filter: &str, wanted: &[usize]| {
        let found = player
            .all(&format!("/v1/games?page_size=1&{filter}"), "games")
            .await;
        assert_eq!(
            column(&found, "id"),
            wanted
                .iter()
                .map(|&index| games[index]["id"].clone())
                .collect::<Value>(),
            "{filter}"
        );
    };
    check("label=room", &[2, 1, 0]).await;
    check("label=room=a", &[2, 0]).await;
    check("state=finished", &[0]).await;
    check("my_turn=true&label=room=a", &[2]).await;
    check(
        &format!("created_from={}", text(&games[1]["create_time"])),
        &[2, 1],
    )
    .await;
    check(
        &format!("created_before={}", text(&games[1]["create_time"])),
        &[0],
    )
    .await;

    player.delete(&path_of(&games[1])).await.ok();
    player
        .get(&path_of(&games[1]))
        .await
        .refused(404, "NOT_FOUND");
    check("", &[2, 0]).await;
}

#[tokio::test]
async fn a_game_with_a_snapshot_of_another_release_is_folded_from_its_events() {
    let (world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    let before = player.play_all(&game, "a1 o15").await;
    drop(replica);
    world
        .execute("UPDATE games SET snapshot_version = 0, snapshot = ''; UPDATE snapshots SET version = 0")
        .await;
    let replica = world.replica(&[]).await;
    let player = player.at(&replica.address);
    assert_eq!(player.get(&game).await.ok()["position"], before["position"]);
    assert_eq!(
        moves(&player.act(&game, "undo").await.ok()["game"]),
        moves(&before)[..2]
    );
}

#[tokio::test]
async fn a_setup_that_only_lets_white_begin_is_given_back() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let request = plus(
        solo(json!({"gomoku": {}})),
        json!({"setup": {"to_move": "WHITE"}}),
    );
    let game = client.get(&client.create(request).await).await.ok();
    assert_eq!(game["setup"]["to_move"], "WHITE");
}
