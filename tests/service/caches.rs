//! A replica remembers games and tokens, and what it remembers may be out of date.

use http::Method;

use crate::harness::*;

/// Two replicas, and a game between two people of which both have a copy in their cache.
async fn warm() -> (World, [Replica; 2], [Client; 2], String) {
    let (world, here) = serve(&[]).await;
    let there = world.replica(&[]).await;
    let (ada, bob) = (here.user("ada").await, here.user("bob").await);
    let game = ada.invite(&bob, gomoku()).await;
    ada.play(&game, "h8").await.ok();
    bob.play(&game, "h9").await.ok();
    for player in [&ada, &bob] {
        player.at(&there.address).get(&game).await.ok();
    }
    (world, [here, there], [ada, bob], game)
}

#[tokio::test]
async fn a_token_revoked_elsewhere_neither_moves_nor_reads_a_game() {
    for call in 0..5 {
        let (_world, [_here, there], [ada, bob], game) = warm().await;
        let mut seq = 4;
        if call == 4 {
            ada.keyed("first").play(&game, "a1").await.ok();
            seq += 1;
        }
        let logout = ada.at(&there.address);
        logout.post("/v1/auth/logout", json!({})).await.ok();
        let answer = match call {
            0 => ada.play(&game, "a1").await,
            1 => ada.play(&game, "h8").await,
            2 => ada.act(&game, "resign").await,
            3 => ada.get(&game).await,
            _ => ada.keyed("first").play(&game, "a1").await,
        };
        answer.refused(401, "UNAUTHENTICATED");
        ada.play(&game, "").await.refused(401, "UNAUTHENTICATED");
        assert_eq!(bob.get(&game).await.ok()["seq"], seq);
    }
}

#[tokio::test]
async fn a_move_that_only_the_cache_forbids_is_played() {
    let (_world, [_here, there], [ada, bob], game) = warm().await;
    let (far_ada, far_bob) = (ada.at(&there.address), bob.at(&there.address));
    far_ada.play(&game, "a1").await.ok();
    // In the cache it is still Ada's turn.
    bob.play(&game, "a2").await.ok();
    ada.play(&game, "b1").await.ok();

    let offered = far_ada
        .post(&format!("{game}/offers"), json!({"kind": "UNDO"}))
        .await
        .ok();
    let offer = text(&offered["game"]["offers"][0]["id"]);
    far_bob
        .act(&game, &format!("offers/{offer}/accept"))
        .await
        .ok();
    // In the cache the point is taken, and the version is another.
    let version = &far_ada.get(&game).await.ok()["position_version"];
    let again = json!({"point": "b1", "expected_version": version});
    let update = ada.make(&game, again).await.ok();
    assert_eq!(moves(&update["game"]), ["h8", "h9", "a1", "a2", "b1"]);
}

#[tokio::test]
async fn a_move_that_only_the_cache_allows_is_refused() {
    let (_world, [_here, there], [ada, bob], game) = warm().await;
    ada.at(&there.address).play(&game, "a1").await.ok();
    bob.at(&there.address).play(&game, "a2").await.ok();
    ada.play(&game, "a2").await.refused(400, "POINT_OCCUPIED");
    assert_gapless(&ada.events(&game).await);
}

#[tokio::test]
async fn no_answer_shows_an_old_position_or_an_old_name() {
    let (_world, [_here, there], [ada, bob], game) = warm().await;
    let (far_ada, far_bob) = (ada.at(&there.address), bob.at(&there.address));
    let renamed = json!({"display_name": "Robert"});
    far_bob.patch("/v1/users/me", renamed).await.ok();
    let update = ada.play(&game, "a1").await.ok();
    assert_eq!(update["game"]["seats"][1]["user"]["display_name"], "Robert");

    far_bob.play(&game, "a2").await.ok();
    assert_eq!(moves(&ada.get(&game).await.ok()).len(), 4);
    far_ada.play(&game, "b1").await.ok();
    assert_eq!(moves(&ada.all("/v1/games?", "games").await[0]).len(), 5);
    far_bob.act(&game, "resign").await.ok();
    ada.play(&game, "c1").await.refused(400, "GAME_OVER");

    let own = ada.create(solo(json!({"gomoku": {}}))).await;
    far_ada.send(Method::DELETE, &own, "").await.ok();
    ada.play(&own, "h8").await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn a_game_that_a_failover_has_set_back_is_read_anew() {
    let (world, [_here, there], [ada, bob], game) = warm().await;
    world
        .execute("CREATE TABLE standby AS SELECT * FROM games")
        .await;
    ada.play(&game, "a1").await.ok();
    world
        .execute(
            "DELETE FROM events WHERE seq > (SELECT seq FROM standby);
             UPDATE games g SET (seq, to_act, update_time, snapshot) =
                 (SELECT seq, to_act, update_time, snapshot FROM standby)",
        )
        .await;
    pause(5).await;
    // The game has the cached `seq` again, with another move.
    ada.at(&there.address).play(&game, "o15").await.ok();
    let update = bob.play(&game, "a1").await.ok();
    assert_eq!(moves(&update["game"]), ["h8", "h9", "o15", "a1"]);
}

#[tokio::test]
async fn a_move_is_one_statement_even_with_its_quick_reply() {
    let world = World::new().await;
    let proxy = Proxy::start(world.postgres.clone()).await;
    let replica = Replica::start(&[("DATABASE_URL", &proxy.url(&world.name))]).await;
    let ada = replica.guest().await;
    for (terms, reply_state) in [
        (solo(json!({"gomoku": {}})), "NONE"),
        (against_engine(3), "PLAYED"),
    ] {
        // A busy machine may miss the pulse or the reply, and then takes the longer way.
        eventually("a move in one statement", async || {
            let game = ada.create(terms.clone()).await;
            let id: uuid::Uuid = game.rsplit('/').next().unwrap().parse().unwrap();
            let statements = proxy.count_statements_with(id.as_bytes());
            let update = ada.keyed(&game).play(&game, "h8").await.ok();
            let count = statements.load(std::sync::atomic::Ordering::SeqCst);
            assert_eq!(update["reply_state"], reply_state);
            let repeat = ada.keyed(&game).play(&game, "h8").await.ok();
            assert_eq!(repeat["events"], update["events"]);
            (count == 1).then_some(())
        })
        .await;
    }
}

#[tokio::test]
async fn a_move_near_its_deadline_is_committed_before_its_reply_is_searched() {
    let (world, replica) = serve(&[]).await;
    let ada = replica.guest().await;
    let hurried = json!({"time_control": {"per_move": {"limit_ms": 1000}}});
    let game = eventually("a move in time", async || {
        let game = ada.create(plus(against_engine(3), hurried.clone())).await;
        (ada.play(&game, "h8").await.status == 200).then_some(game)
    })
    .await;
    let id = game.rsplit('/').next().unwrap();
    let commits = format!(
        "SELECT count(DISTINCT xmin::text) FROM events WHERE game_id = '{id}' AND seq IN (2, 3)"
    );
    assert_eq!(world.ask(&commits).await, "2");
}
