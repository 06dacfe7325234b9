//! Watching games.

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn a_stream_resumes_from_any_event_on_any_replica_and_ends_with_the_game() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let player = first.guest().await;
    let game = player.create(solo(json!({"gomoku": {}}))).await;
    player.play_all(&game, "h8 h9").await;

    let (watcher, watch) = (player.at(&second.address), format!("{game}/watch"));
    let whole = watcher.stream(&watch).await;
    let resumed = watcher
        .with("last-event-id", "2")
        .stream(&format!("{watch}?after_seq=1"))
        .await;
    player.play_all(&game, "i8 i9").await;
    player.act(&game, "resign").await.ok();

    let log = player.events(&game).await;
    assert_eq!(whole.rest().await, (log.clone(), None));
    assert_eq!(resumed.rest().await, (log[2..].to_vec(), None));
    assert_eq!(
        watcher.get(&format!("{watch}?after_seq=6")).await.status,
        204
    );
    watcher
        .get(&format!("{watch}?after_seq=7"))
        .await
        .refused(400, "INVALID_ARGUMENT");
}

#[tokio::test]
async fn polling_takes_over_where_listen_hears_nothing() {
    let (world, first) = serve(&[]).await;
    let proxy = Proxy::start(world.postgres.clone()).await;
    proxy.lose_notifications();
    let deaf = Replica::start(&[("DATABASE_URL", &proxy.url(&world.name))]).await;
    let player = first.guest().await;
    let game = player.create(solo(json!({"gomoku": {}}))).await;
    let mut events = player
        .at(&deaf.address)
        .stream(&format!("{game}/watch?after_seq=1"))
        .await;
    let mut summaries = player.at(&deaf.address).stream("/v1/users/me/watch").await;

    player.act(&game, "resign").await.ok();
    assert_eq!(
        events.event().await["finished"]["result"]["reason"],
        "RESIGNATION"
    );
    summaries.find(is_finished).await;
}

#[tokio::test]
async fn a_direct_url_lets_a_replica_hear_past_its_pooler() {
    let (world, first) = serve(&[]).await;
    let proxy = Proxy::start(world.postgres.clone()).await;
    proxy.lose_notifications();
    let pooled = Replica::start(&[
        ("DATABASE_URL", &proxy.url(&world.name)),
        ("TENGEN_DIRECT_DATABASE_URL", &world.url()),
    ])
    .await;
    eventually("both replicas to listen", async || {
        let listeners = "SELECT count(*) FROM pg_stat_activity
                         WHERE datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'";
        (world.ask(listeners).await == "2").then_some(())
    })
    .await;
    let player = first.guest().await;
    let game = player.create(solo(json!({"gomoku": {}}))).await;
    let mut summaries = player
        .at(&pooled.address)
        .stream("/v1/users/me/watch")
        .await;
    assert_eq!(path_of(&summaries.event().await), game);

    // Polling cannot find a game that is gone, so only a notification tells of this.
    player.delete(&game).await.ok();
    let deleted = summaries.find(|summary| summary["deleted"] == true).await;
    assert_eq!(path_of(&deleted), game);
}

#[tokio::test]
async fn my_stream_tells_of_unfinished_games_then_of_challenges_and_changes() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let (me, rival) = (first.guest().await, second.guest().await);
    me.act(&me.create(against_engine(1)).await, "resign")
        .await
        .ok();
    let unfinished = me.create(against_engine(1)).await;
    let mut stream = me.stream("/v1/users/me/watch").await;
    assert_eq!(path_of(&stream.event().await), unfinished);

    let challenge = rival
        .create(plus(
            gomoku(),
            json!({"opponent": {"user": {"user_id": me.id()}}}),
        ))
        .await;
    let summary = stream.event().await;
    assert_eq!(
        (path_of(&summary), &summary["state"]),
        (challenge.clone(), &json!("WAITING"))
    );
    me.act(&challenge, "join").await.ok();
    rival.play(&challenge, "h8").await.ok();
    assert_eq!(
        stream.find(|summary| summary["seq"] == 3).await["to_act"],
        json!([2])
    );
    me.at(&second.address).delete(&unfinished).await.ok();
    assert_eq!(
        path_of(&stream.find(|summary| summary["deleted"] == true).await),
        unfinished
    );
}

#[tokio::test]
async fn a_stream_ends_when_its_token_is_revoked_or_expires_or_its_game_is_deleted() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[("TENGEN_ACCESS_TOKEN_MS", "4000")]).await;
    let expiring = second.guest().await.stream("/v1/users/me/watch").await;
    let player = first.guest().await;
    let game = player.create(against_engine(1)).await;
    let doomed = player
        .at(&second.address)
        .stream(&format!("{game}/watch?after_seq=1"))
        .await;
    let revoked = player
        .at(&second.address)
        .stream("/v1/users/me/watch")
        .await;

    player.delete(&game).await.ok();
    assert_eq!(doomed.rest().await.1.unwrap(), "NOT_FOUND");
    player.post("/v1/auth/logout", json!({})).await.ok();
    for stream in [revoked, expiring] {
        assert_eq!(stream.rest().await.1.unwrap(), "UNAUTHENTICATED");
    }
}

#[tokio::test]
async fn idle_streams_hold_no_connection_and_get_heartbeats() {
    let (_world, replica) = serve(&[("TENGEN_DB_CONNECTIONS", "2")]).await;
    let player = replica.guest().await;
    let game = player.create(solo(json!({"gomoku": {}}))).await;
    let watch = format!("{game}/watch?after_seq=1");
    let mut streams = join_all((0..30).map(|_| player.stream(&watch))).await;
    player.play(&game, "h8").await.ok();
    for stream in &mut streams {
        assert_eq!(stream.event().await["moved"]["point"], "h8");
    }
    assert!(streams[0].block().await.unwrap().starts_with(':'));
}
