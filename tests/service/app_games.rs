//! The games that an app pairs, lists and counts.

use crate::harness::*;

fn in_ms(millis: i64) -> String {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    chrono::DateTime::from_timestamp_millis(now + millis)
        .unwrap()
        .to_rfc3339()
}

#[tokio::test]
async fn a_paired_game_starts_at_once_and_its_labels_are_the_apps() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let (ada, bob) = (app.acting_for("ada"), app.acting_for("bob"));
    let players =
        json!([{"external_id": "ada", "display_name": "Ada"}, {"user_id": bob.user_id().await}]);
    let request = plus(
        gomoku(),
        json!({"players": players, "labels": {"channel": "go"}}),
    );
    let keyed = app.keyed("once");
    let (made, again) = tokio::join!(
        keyed.post("/v1/app/games", request.clone()),
        keyed.post("/v1/app/games", request.clone())
    );
    let (made, game) = (made.ok(), path_of(&again.ok()));
    assert_eq!(
        (path_of(&made), &made["state"], &made["labels"]),
        (game.clone(), &json!("ACTIVE"), &json!({"channel": "go"}))
    );
    assert_eq!(
        made["seats"][0]["user"],
        json!({"id": ada.user_id().await, "display_name": "Ada", "external_id": "ada"})
    );

    for player in [&ada, &bob] {
        let seen = player.get(&game).await;
        assert!(seen.ok()["labels"] == json!({}) && !seen.text().contains("external_id"));
        assert_eq!(player.paths("/v1/games").await, [&*game]);
        assert!(player.paths("/v1/games?label=channel").await.is_empty());
    }
    bob.play(&game, "h8").await.refused(400, "NOT_YOUR_TURN");
    ada.play(&game, "h8").await.ok();
    for part in [
        "",
        "/moves",
        "/events",
        "/positions/1",
        "/export?format=png",
    ] {
        assert_eq!(
            app.get(&format!("{game}{part}")).await.status,
            200,
            "{part}"
        );
    }
    app.delete(&format!("/v1/app/users/{}", ada.user_id().await))
        .await
        .ok();
    assert_eq!(
        path_of(&keyed.post("/v1/app/games", request).await.ok()),
        game
    );
    assert_eq!(
        app.get("/v1/app/users?external_id=ada").await.ok()["users"],
        json!([])
    );
    assert_eq!(app.paths("/v1/app/games?label=channel=go").await, [game]);

    let request = plus(
        gomoku(),
        json!({"players": [{"engine": {"level": 1}}, {"external_id": "bob"}]}),
    );
    assert_eq!(
        moves(&app.post("/v1/app/games", request).await.ok()).len(),
        1
    );
}

#[tokio::test]
async fn bad_players_are_refused_by_name() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let (ada, engine) = (json!({"external_id": "ada"}), json!({"engine": {}}));
    for (more, field) in [
        (json!({"players": [ada]}), "players"),
        (json!({"players": [ada, ada]}), "players"),
        (json!({"players": [engine, engine]}), "players"),
        (json!({"players": [ada, {}]}), "players[1]"),
        (
            json!({"players": [ada, {"external_id": " ada"}]}),
            "players[1].external_id",
        ),
        (
            json!({"players": [{"external_id": ""}, ada]}),
            "players[0].external_id",
        ),
        (
            json!({"players": [ada, {"engine": {"level": 9}}]}),
            "players[1].engine.level",
        ),
        (
            json!({"players": [ada, engine], "start_time": "2999-01-01T00:00:00Z"}),
            "start_time",
        ),
    ] {
        let answer = app.post("/v1/app/games", plus(gomoku(), more)).await;
        assert_eq!(
            (answer.status, &answer.json()["metadata"]["field"]),
            (400, &json!(field))
        );
    }
    let outsider = json!({"players": [ada, {"user_id": replica.guest().await.id()}]});
    app.post("/v1/app/games", plus(gomoku(), outsider))
        .await
        .refused(404, "NOT_FOUND");
    assert!(app.paths("/v1/app/games").await.is_empty());
}

#[tokio::test]
async fn a_no_show_loses_a_rated_game_only_if_it_is_not_abortable() {
    let (world, first) = serve(&[]).await;
    let app = world.app(&first, "bot").await;
    let rated = |limit_ms: u32| json!({"rated": true, "time_control": {"per_move": {"limit_ms": limit_ms}}});
    let spared = app.pair(["ada", "bob"], rated(300)).await;
    assert_eq!(
        result(&app.until(&spared, is_finished).await),
        (0, "ABORTED")
    );
    let lost = app
        .pair(
            ["ada", "bob"],
            plus(rated(300), json!({"abortable": false})),
        )
        .await;
    let lost = app.until(&lost, is_finished).await;
    assert_eq!(result(&lost), (2, "TIMEOUT"));
    assert!(lost["seats"][0]["rating_change"].as_f64().unwrap() < -100.0);

    // Another replica reads the terms from the snapshot, from 0.1.0's snapshot, and from the log.
    world.execute("UPDATE pulse SET time = now()").await;
    let game = app.pair(["ada", "bob"], json!({"abortable": false})).await;
    assert_eq!(
        world
            .ask("SELECT snapshot_version FROM games WHERE state = 'active'")
            .await,
        "1"
    );
    for tampering in [
        "",
        "DELETE FROM snapshots",
        "UPDATE games SET snapshot_version = 0",
    ] {
        world.execute(tampering).await;
        let other = world.replica(&[]).await;
        let ada = app.at(&other.address).acting_for("ada");
        ada.act(&game, "abort").await.refused(400, "NOT_ALLOWED");
        assert!(!may(&ada.get(&game).await.ok(), 1, "ABORT"));
    }
    let abort = format!("{}/abort", game.replace("/v1/", "/v1/app/"));
    assert_eq!(
        result(&app.post(&abort, json!({})).await.ok()),
        (0, "ABORTED")
    );
}

#[tokio::test]
async fn a_game_waits_for_its_start_time_with_no_clock_and_no_deal() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let tomorrow =
        json!({"start_time": in_ms(86_400_000), "abortable": false, "rules": {"lianliankan": {}}});
    let game = app.pair(["ada", "bob"], tomorrow).await;
    let waiting = app.get(&game).await.ok();
    assert_eq!(
        (
            &waiting["state"],
            &waiting["to_act"],
            &waiting["deadline_time"]
        ),
        (&json!("WAITING"), &json!([]), &Value::Null)
    );
    assert_eq!(kinds(&app.events(&game).await), ["created"]);
    let ada = app.acting_for("ada");
    ada.make(&game, json!({"shuffle": {}}))
        .await
        .refused(400, "NOT_YOUR_TURN");
    ada.act(&game, "join").await.refused(400, "NOT_ALLOWED");
    ada.delete("/v1/users/me").await.ok();
    assert_eq!(result(&app.get(&game).await.ok()), (0, "ABORTED"));

    // Nobody reads these games, so only the sweep can start them.
    let mut stream = app.stream("/v1/app/watch").await;
    let soon = in_ms(1500);
    let race = app
        .pair(
            ["cy", "bob"],
            json!({"start_time": soon, "rules": {"lianliankan": {}}}),
        )
        .await;
    let timed = json!({"start_time": soon, "time_control": {"per_move": {"limit_ms": 200}},
                       "players": [{"engine": {"level": 1}}, {"external_id": "bob"}]});
    let timed = app.pair(["", ""], timed).await;
    stream
        .find(|summary| path_of(summary) == timed && is_finished(summary))
        .await;
    let events = app.events(&timed).await;
    assert_eq!(kinds(&events), ["created", "joined", "moved", "finished"]);
    let time = |time| chrono::DateTime::parse_from_rfc3339(time).unwrap();
    assert!(time(text(&events[1]["time"])) >= time(&soon));
    assert_eq!(
        kinds(&app.events(&race).await),
        ["created", "joined", "joined", "dealt"]
    );
}

#[tokio::test]
async fn lists_and_standings_go_by_label() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let label = |channel: &str| json!({"labels": {"channel": channel, "kind": "league"}});
    let lose = async |people: [&str; 2], channel: &str| {
        let game = app.pair(people, label(channel)).await;
        app.acting_for(people[0]).act(&game, "resign").await.ok();
        game
    };
    let (one, two) = (
        lose(["bob", "ada"], "a").await,
        lose(["cy", "ada"], "a").await,
    );
    let elsewhere = lose(["ada", "bob"], "b").await;
    let drawn = app.pair(["bob", "cy"], label("a")).await;
    for person in ["bob", "cy"] {
        app.acting_for(person)
            .post(&format!("{drawn}/offers"), json!({"kind": "DRAW"}))
            .await
            .ok();
    }
    let aborted = app.pair(["ada", "bob"], label("a")).await;
    app.acting_for("ada").act(&aborted, "abort").await.ok();
    let dee = app.acting_for("dee");
    let alone = dee
        .create(plus(solo(json!({"gomoku": {}})), label("a")))
        .await;
    dee.act(&alone, "resign").await.ok();
    let going_on = app.pair(["ada", "cy"], label("a")).await;
    replica
        .guest()
        .await
        .create(plus(against_engine(1), label("a")))
        .await;

    let cy = app.acting_for("cy").user_id().await;
    for (query, wanted) in [
        ("label=channel=b", vec![&elsewhere]),
        (
            "label=channel=a&label=kind&state=FINISHED",
            vec![&alone, &aborted, &drawn, &two, &one],
        ),
        ("state=ACTIVE", vec![&going_on]),
        (&format!("user_id={cy}"), vec![&going_on, &drawn, &two]),
        (
            "external_id=bob&label=channel=a&state=FINISHED",
            vec![&aborted, &drawn, &one],
        ),
        ("external_id=nobody", vec![]),
        ("label=other", vec![]),
    ] {
        let found = app.paths(&format!("/v1/app/games?{query}")).await;
        assert_eq!(found.iter().collect::<Vec<_>>(), wanted, "{query}");
    }

    let table = async |query: &str| {
        let lines = app
            .all(
                &format!("/v1/app/standings?page_size=2{query}"),
                "standings",
            )
            .await;
        let line = |line: &Value| {
            let fields = ["rank", "wins", "losses", "draws"].map(|field| number(&line[field]));
            format!(
                "{} {fields:?} {}",
                text(&line["user"]["external_id"]),
                line["points"].as_f64().unwrap()
            )
        };
        lines.iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(
        table("&label=channel=a").await,
        [
            "ada [1, 2, 0, 0] 2",
            "bob [2, 0, 1, 1] 0.5",
            "cy [2, 0, 1, 1] 0.5"
        ]
    );
    assert_eq!(
        table("").await,
        [
            "ada [1, 2, 1, 0] 2",
            "bob [2, 1, 1, 1] 1.5",
            "cy [3, 0, 1, 1] 0.5"
        ]
    );
}
