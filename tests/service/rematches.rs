//! Playing again, and the engine that adapts from game to game.

use crate::harness::*;

fn users(game: &Value) -> Value {
    column(
        &column(list(&game["seats"]), "user").as_array().unwrap()[..],
        "id",
    )
}

#[tokio::test]
async fn two_people_get_one_rematch_with_the_seats_changed_round() {
    let (world, replica) = serve(&[]).await;
    let other = world.replica(&[]).await;
    let (ada, bob, eve) = tokio::join!(replica.user("ada"), other.user("bob"), replica.guest());
    let terms = json!({"rules": {"gomoku": {"opening": "SWAP2"}}, "rated": true, "visibility": "PUBLIC",
                       "time_control": {"fischer": {"initial_ms": 600000}}});
    let mut game = ada.invite(&bob, terms).await;
    ada.act(&game, "rematch").await.refused(400, "NOT_ALLOWED");
    let before = ada.act(&game, "resign").await.ok()["game"].take();
    eve.act(&game, "rematch")
        .await
        .refused(403, "PERMISSION_DENIED");

    let asked = ada.act(&game, "rematch").await.ok()["game"].take();
    assert_eq!(
        (&asked["state"], &asked["rematch_of"]),
        (&json!("WAITING"), &before["id"])
    );
    assert_eq!(
        ada.act(&game, "rematch").await.ok()["game"]["id"],
        asked["id"]
    );
    assert_eq!(bob.get(&game).await.ok()["next_game_id"], asked["id"]);
    bob.act(&path_of(&asked), "decline").await.ok();

    for round in 0..6 {
        let (one, two) = tokio::join!(ada.act(&game, "rematch"), bob.act(&game, "rematch"));
        let next = path_of(&one.ok()["game"]);
        assert_eq!(path_of(&two.ok()["game"]), next);
        let again = bob.get(&next).await.ok();
        assert_eq!(again["state"], "ACTIVE");
        let seated = if round % 2 == 0 {
            [bob.id(), ada.id()]
        } else {
            [ada.id(), bob.id()]
        };
        assert_eq!(users(&again), json!(seated));
        assert!(again["seats"][0]["rating"].is_number() && again["seats"][1]["rating"].is_number());
        for field in ["rules", "time_control", "rated", "visibility", "undo"] {
            assert_eq!(again[field], before[field], "{field}");
        }
        ada.act(&next, "resign").await.ok();
        game = next;
    }
    assert_eq!(ada.paths("/v1/games").await.len(), 8);

    bob.post(&format!("/v1/users/me/blocks/{}", ada.id()), json!({}))
        .await
        .ok();
    ada.act(&game, "rematch")
        .await
        .refused(403, "PERMISSION_DENIED");
    let unjoined = ada
        .create(plus(gomoku(), json!({"opponent": {"invite": {}}})))
        .await;
    ada.act(&unjoined, "abort").await.ok();
    ada.act(&unjoined, "rematch")
        .await
        .refused(400, "NOT_ALLOWED");
}

#[tokio::test]
async fn the_engine_plays_again_at_once_and_adapts_in_each_pool() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "root").await;
    let ada = app.acting_for("ada");
    for request in [
        solo(json!({"lianliankan": {}})),
        solo(json!({"go": {"size": 9, "handicap": 2}})),
    ] {
        let game = ada.create(request).await;
        let before = ada.act(&game, "resign").await.ok()["game"].take();
        let again = ada.act(&game, "rematch").await.ok()["game"].take();
        assert_eq!(
            (&again["state"], &again["rules"]),
            (&json!("ACTIVE"), &before["rules"])
        );
    }

    let adaptive = |size: u8, engine: Value| json!({"rules": {"gomoku": {"size": size}}, "opponent": {"engine": plus(json!({"adaptive": true}), engine)}});
    let first = ada.post("/v1/games", adaptive(15, json!({}))).await.ok();
    assert_eq!(
        first["seats"][1]["engine"],
        json!({"level": 3, "think_ms": 10000, "name": "tengen", "adaptive": true})
    );
    let first = path_of(&first);
    ada.act(&first, "resign").await.ok();
    let update = ada.keyed("k").act(&first, "rematch").await.ok();
    assert_eq!(
        (&update["reply_state"], kinds(list(&update["events"]))),
        (&json!("PLAYED"), vec!["created", "moved"])
    );
    let engine = &update["game"]["seats"][0]["engine"];
    assert_eq!(
        (&engine["level"], &engine["adaptive"]),
        (&json!(1), &json!(true))
    );
    assert_eq!(
        ada.keyed("k").act(&first, "rematch").await.ok()["events"],
        update["events"]
    );
    assert_eq!(
        ada.act(&first, "rematch").await.ok()["game"]["id"],
        update["game"]["id"]
    );

    // Games that are won from the start count too, and deleting them forgets nothing.
    let won = json!({"moves": ["a1", "o15", "b1", "o13", "c1", "o11", "d1", "o9"]});
    let mut levels = Vec::new();
    for _ in 0..6 {
        let game = ada.create(plus(adaptive(15, json!({})), won.clone())).await;
        levels.push(number(
            &ada.play_all(&game, "e1").await["seats"][1]["engine"]["level"],
        ));
        ada.delete(&game).await.ok();
    }
    assert!(
        levels.is_sorted() && levels[0] == 1 && levels[5] >= 4,
        "{levels:?}"
    );
    let players = json!([{"engine": {"adaptive": true}}, {"external_id": "ada"}]);
    let paired = app
        .post(
            "/v1/app/games",
            plus(gomoku(), json!({"players": players, "wait_ms": 0})),
        )
        .await
        .ok();
    assert!(number(&paired["seats"][0]["engine"]["level"]) >= levels[5]);
    let other_pool = ada
        .post("/v1/games", adaptive(13, json!({"level": 2})))
        .await
        .ok();
    assert_eq!(other_pool["seats"][1]["engine"]["level"], 2);
    let refusal = ada
        .post("/v1/games", adaptive(15, json!({"name": "katago"})))
        .await;
    assert_eq!(
        refusal.refused(400, "INVALID_ARGUMENT")["metadata"]["field"],
        "opponent.engine.adaptive"
    );
}
