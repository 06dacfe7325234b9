//! Work that goes on without a caller: its leases, its cost, and the upkeep of what is stored.

use http::Method;

use crate::harness::*;

#[tokio::test]
async fn a_review_that_waits_for_a_thread_keeps_its_lease() {
    let (world, replica) = serve(&[("TENGEN_SEARCH_THREADS", "1")]).await;
    let client = replica.guest().await;
    let imported = client
        .send(Method::POST, "/v1/games/import", "h8 i9\n")
        .await;
    let game = path_of(&imported.ok()["games"][0]);
    let mut slow_games = Vec::new();
    for _ in 0..8 {
        let go = json!({"rules": {"go": {"size": 19}}});
        let slow = client
            .create(plus(
                go,
                json!({"opponent": {"engine": {"level": 8, "think_ms": 10_000}}}),
            ))
            .await;
        client
            .make(&slow, json!({"point": "d4", "wait_ms": 0}))
            .await
            .ok();
        slow_games.push(slow);
    }
    client.act(&game, "review").await.ok();

    let ask = async |column: &str| {
        let query = format!("SELECT {column} FROM jobs WHERE kind = 'review'");
        world.ask(&query).await
    };
    let claimed = async || Some(ask("lease_id").await).filter(|lease| lease != "null");
    let (lease, first_end) = (eventually("a lease", claimed).await, ask("due_time").await);
    eventually("the first lease to pass", async || {
        (ask(&format!("now() > '{first_end}'")).await != "false").then_some(())
    })
    .await;
    assert_eq!(
        (
            ask("lease_id").await,
            ask("due_time > now()").await.as_str()
        ),
        (lease, "true")
    );
    for slow in slow_games {
        client.delete(&slow).await.ok();
    }
    let is_done = |review: &Value| review["state"] == "DONE";
    client.until(&format!("{game}/review"), is_done).await;
}

#[tokio::test]
async fn a_review_that_keeps_failing_is_given_up_and_can_be_asked_for_again() {
    let (world, replica) = serve(&[("TENGEN_LOG", "off")]).await;
    let client = replica.guest().await;
    let imported = client
        .send(Method::POST, "/v1/games/import", "h8 i9\n")
        .await;
    let game = path_of(&imported.ok()["games"][0]);
    for (change, state) in [
        ("ADD CONSTRAINT broken CHECK (assessments = '[]')", "FAILED"),
        ("DROP CONSTRAINT broken", "DONE"),
    ] {
        world
            .execute(&format!("ALTER TABLE reviews {change}"))
            .await;
        client.act(&game, "review").await.ok();
        let has_ended = |review: &Value| review["state"] != "RUNNING";
        let review = client.until(&format!("{game}/review"), has_ended).await;
        assert_eq!(review["state"], state);
    }
}

#[tokio::test]
async fn a_search_that_a_sweep_takes_over_is_charged() {
    let limits = [
        ("TENGEN_RATE_LIMITS", "on"),
        ("TENGEN_USER_SEARCH_MS_PER_MINUTE", "10"),
    ];
    let (world, first) = serve(&limits).await;
    let client = first.user("ada").await;
    let game = client.create(against_slow_engine(1500)).await;
    client
        .make(&game, json!({"point": "g9", "wait_ms": 0}))
        .await
        .ok();
    drop(first);

    let second = world.replica(&limits).await;
    let client = client.at(&second.address);
    eventually("the reply", async || {
        (world.ask("SELECT seq FROM games").await == "3").then_some(())
    })
    .await;
    let analysis = plus(gomoku(), json!({"max_nodes": 100}));
    let refusal = client.post("/v1/positions/analyze", analysis).await;
    refusal.refused(429, "QUOTA_EXCEEDED");
}

#[tokio::test]
async fn only_idempotency_keys_older_than_a_day_are_deleted() {
    let (world, replica) = serve(&[]).await;
    replica.stop().await;
    // More pages than one statement looks at.
    world
        .execute(
            "INSERT INTO requests
             SELECT gen_random_uuid(), int4send(n), repeat('x', 200)::bytea, '{}', 0, 0,
                 now() - interval '1 hour' * (23 + n % 2 * 2)
             FROM generate_series(1, 40000) AS n;
             UPDATE jobs SET due_time = now()",
        )
        .await;
    let _replica = world.replica(&[]).await;
    let left = "SELECT (count(*), min(create_time) > now() - interval '24 hours') FROM requests";
    eventually("the old keys to go", async || {
        (world.ask(left).await == "(20000,t)").then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_result_is_stored_as_columns_and_a_deletion_leaves_no_row() {
    let (world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let rated = json!({"rated": true, "time_control": {"fischer": {"initial_ms": 600_000}}});
    let game = ada.invite(&bob, plus(gomoku(), rated)).await;
    ada.play(&game, "h8").await.ok();
    bob.play(&game, "h9").await.ok();
    ada.act(&game, "resign").await.ok();
    let columns = "SELECT (pool, rated, ply, ending, winner_seat, winner_color, ratings_before,
                           round(rating_changes[1]), round(rating_changes[2])) FROM games";
    assert_eq!(
        world.ask(columns).await,
        r#"(gomoku-freestyle-15,t,2,resignation,2,white,"{1500,1500}",-162,162)"#
    );

    for player in [ada, bob] {
        player.delete("/v1/users/me").await.ok();
    }
    let rows = "(SELECT count(*) FROM games), (SELECT count(*) FROM events),
                (SELECT count(*) FROM snapshots), (SELECT count(*) FROM jobs WHERE kind = 'finish_deletion')";
    assert_eq!(world.ask(rows).await, "(0,0,0,0)");
}

#[tokio::test]
async fn a_long_game_is_read_from_its_snapshot_and_the_events_after_it() {
    let (world, first) = serve(&[]).await;
    let client = first.guest().await;
    let game = client.create(solo(json!({"go": {"size": 19}}))).await;
    for turn in 0..35 {
        for row in [turn / 19, 18 - turn / 19] {
            client
                .play(&game, &format!("{},{row}", turn % 19))
                .await
                .ok();
        }
    }
    assert_eq!(world.ask("SELECT seq FROM snapshots").await, "64");
    let expected = client.get(&game).await.ok();

    // With the early events gone, neither a read nor a list can have folded them.
    world.execute("DELETE FROM events WHERE seq < 64").await;
    let second = world.replica(&[]).await;
    let client = client.at(&second.address);
    let listed = client.all("/v1/games?", "games").await.remove(0);
    for read in [listed, client.get(&game).await.ok()] {
        assert_eq!(read["position"], expected["position"]);
    }
}
