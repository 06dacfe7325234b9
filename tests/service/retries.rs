//! Idempotency keys, stale versions, and replies that are owed.

use futures_util::future::join_all;

use crate::harness::*;

const UNWAITED: &str = r#"{"point": "g9", "wait_ms": 0}"#;

async fn play_without_waiting(player: &Client, game: &str) {
    let update = player.make(game, UNWAITED.parse().unwrap()).await.ok();
    assert_eq!(update["reply_state"], "PENDING");
}

#[tokio::test]
async fn concurrent_repeats_on_two_replicas_have_one_effect_and_one_answer() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let player = first.guest().await;
    let repeats = |key: &str| {
        [&first, &second]
            .repeat(4)
            .into_iter()
            .map(|replica| player.at(&replica.address).keyed(key))
            .collect::<Vec<_>>()
    };

    let mut games = join_all(
        repeats("new")
            .iter()
            .map(|client| client.create(against_slow_engine(100))),
    )
    .await;
    games.dedup();
    assert_eq!(
        (
            games.len(),
            world.ask("SELECT count(*) FROM games").await.as_str()
        ),
        (1, "1")
    );

    let answers = join_all(
        repeats("move")
            .iter()
            .map(|client| client.play(&games[0], "g9")),
    )
    .await;
    for answer in &answers {
        let update = answer.ok();
        assert_eq!(
            (&update["reply_state"], &update["events"]),
            (&json!("PLAYED"), &answers[0].ok()["events"])
        );
    }
    assert_eq!(player.events(&games[0]).await.len(), 3);
}

#[tokio::test]
async fn a_late_repeat_gives_the_original_events_and_the_game_as_it_is_now() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    let original = player
        .make(
            &game,
            json!({"point": "a1", "request_id": "one", "expected_version": 0}),
        )
        .await
        .ok();
    player.play(&game, "o15").await.ok();

    let repeat = player
        .keyed("one")
        .make(
            &game,
            json!({"point": "a1", "expected_version": 99, "wait_ms": 5}),
        )
        .await
        .ok();
    assert_eq!(
        (&repeat["events"], moves(&repeat["game"]).len()),
        (&original["events"], 4)
    );
    player
        .keyed("one")
        .play(&game, "a2")
        .await
        .refused(400, "REQUEST_ID_REUSED");
    player
        .keyed("one")
        .act(&game, "resign")
        .await
        .refused(400, "REQUEST_ID_REUSED");
    replica
        .guest()
        .await
        .keyed("one")
        .create(against_engine(1))
        .await;
}

#[tokio::test]
async fn a_refusal_is_not_kept_and_a_deleted_game_is_not_made_again() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.keyed("new").create(against_engine(1)).await;
    player
        .keyed("move")
        .play(&game, "z99")
        .await
        .refused(400, "POINT_OFF_BOARD");
    player.keyed("move").play(&game, "h8").await.ok();
    for _ in 0..2 {
        player.keyed("delete").delete(&game).await.ok();
    }
    player
        .keyed("new")
        .post("/v1/games", against_engine(1))
        .await
        .refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn a_version_never_comes_back_after_an_undo() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    player.play(&game, "h8").await.ok();
    player
        .post(&format!("{game}/undo"), json!({"expected_version": 2}))
        .await
        .ok();
    let stale = player
        .make(&game, json!({"point": "h8", "expected_version": 0}))
        .await;
    assert_eq!(
        stale.refused(409, "VERSION_CONFLICT")["metadata"]["current_version"],
        "3"
    );
}

#[tokio::test]
async fn a_reply_never_lands_on_a_position_that_was_undone() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let player = first.guest().await;
    let game = player.create(against_slow_engine(2000)).await;
    play_without_waiting(&player.keyed("undone"), &game).await;

    let elsewhere = player.at(&second.address);
    elsewhere.act(&game, "undo").await.ok();
    elsewhere.play(&game, "g9").await.ok();
    assert_eq!(
        kinds(&player.events(&game).await),
        ["created", "moved", "undone", "moved", "moved"]
    );
    assert_eq!(
        player.keyed("undone").play(&game, "g9").await.ok()["reply_state"],
        "NONE"
    );
}

#[tokio::test]
async fn another_replica_plays_the_reply_of_one_that_was_killed() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let player = first.guest().await;
    let game = player.create(against_slow_engine(1500)).await;
    play_without_waiting(&player.keyed("move"), &game).await;
    drop(first);

    let player = player.at(&second.address);
    player
        .until(&game, |game| game["to_act"] == json!([1]))
        .await;
    let repeat = player.keyed("move").play(&game, "g9").await.ok();
    assert_eq!(
        (&repeat["reply_state"], moves(&repeat["game"]).len()),
        (&json!("PLAYED"), 6)
    );
}

#[tokio::test]
async fn a_commit_whose_answer_was_lost_is_found_by_the_retry() {
    let world = World::new().await;
    let proxy = Proxy::start(world.postgres.clone()).await;
    let replica = Replica::start(&[("DATABASE_URL", &proxy.url(&world.name))]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;

    proxy.lose_next_commit();
    let lost = player.keyed("move").play(&game, "h8").await;
    lost.refused(503, "UNAVAILABLE");
    assert_eq!(lost.header("retry-after"), "1");
    assert_eq!(moves(&player.get(&game).await.ok())[0], "h8");
    let retried = player.keyed("move").play(&game, "h8").await.ok();
    assert_eq!(
        (&retried["reply_state"], moves(&retried["game"]).len()),
        (&json!("PLAYED"), 2)
    );
}

#[tokio::test]
async fn a_search_that_keeps_failing_aborts_its_game_and_nothing_else() {
    let (world, replica) = serve(&[("TENGEN_LOG", "off")]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    world.execute("UPDATE events SET body = jsonb_set(body, '{fact,created,players,1,engine,level}', '0'); UPDATE games SET snapshot_version = 0; DELETE FROM snapshots").await;
    drop(replica);
    let replica = world.replica(&[("TENGEN_LOG", "off")]).await;
    let player = player.at(&replica.address);

    player.play(&game, "h8").await.ok();
    assert_eq!(
        result(&player.until(&game, is_finished).await),
        (0, "ABORTED")
    );
    let other = player.create(against_engine(1)).await;
    assert_eq!(
        player.play(&other, "h8").await.ok()["reply_state"],
        "PLAYED"
    );
}

#[tokio::test]
async fn a_locked_game_holds_up_no_other() {
    let (world, replica) = serve(&[("TENGEN_STATEMENT_TIMEOUT_MS", "120000")]).await;
    let client = replica.guest().await;
    let (held, free) = (
        client.create(solo(json!({"gomoku": {}}))).await,
        client.create(solo(json!({"gomoku": {}}))).await,
    );
    let mut holder = world.connect().await;
    let id = held.rsplit('/').next().unwrap();
    let lock = format!("BEGIN; SELECT FROM games WHERE id = '{id}' FOR UPDATE");
    sqlx::raw_sql(sqlx::AssertSqlSafe(lock))
        .execute(&mut holder)
        .await
        .unwrap();

    let other_game = async {
        client.play_all(&free, "h8 h9 h10").await;
        drop(holder);
    };
    let (late, ()) = tokio::join!(client.play(&held, "a1"), other_game);
    assert_eq!(moves(&late.ok()["game"]), ["a1"]);
}

#[tokio::test]
async fn one_key_sent_to_many_games_at_once_moves_in_one_and_spoils_no_other_move() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let mut games = Vec::new();
    for _ in 0..16 {
        games.push(client.create(solo(json!({"gomoku": {}}))).await);
    }
    let play = games.iter().enumerate().map(async |(place, game)| {
        let key = if place % 2 == 0 { "shared" } else { game };
        client.keyed(key).play(game, "h8").await.status
    });
    let statuses = futures_util::future::join_all(play).await;
    assert!(
        statuses
            .iter()
            .skip(1)
            .step_by(2)
            .all(|&status| status == 200)
    );
    assert_eq!(statuses.iter().filter(|&&status| status == 400).count(), 7);
    for (game, status) in games.iter().zip(statuses) {
        assert_eq!(
            moves(&client.get(game).await.ok()).len(),
            usize::from(status == 200)
        );
    }
}

#[tokio::test]
async fn a_key_in_quotes_is_the_same_key_as_without() {
    let (world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let with_field = |key: &str| plus(against_engine(1), json!({"request_id": key}));
    let longest = "k".repeat(128);
    for (bare, quoted) in [
        ("one", r#""one""#),
        (r#"a"b\c"#, r#""a\"b\\c""#),
        (&longest, &format!("\"{longest}\"")),
    ] {
        let game = player.keyed(quoted).create(against_engine(1)).await;
        assert_eq!(player.keyed(bare).create(against_engine(1)).await, game);
        assert_eq!(player.keyed(quoted).create(with_field(bare)).await, game);
    }
    // This is what 0.1.0 stored for the header.
    let game = player.create(with_field(r#""old""#)).await;
    let quoting = player.keyed(r#""old""#);
    assert_eq!(quoting.create(against_engine(1)).await, game);
    assert_eq!(quoting.create(with_field(r#""old""#)).await, game);

    let unclosed = player.keyed(r#""one"#);
    let game = unclosed.create(against_engine(1)).await;
    assert_eq!(unclosed.create(against_engine(1)).await, game);
    assert_eq!(world.ask("SELECT count(*) FROM games").await, "5");
}
