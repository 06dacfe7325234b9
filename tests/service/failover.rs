//! A replica outlives whatever its database does, with no restart.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use http::Method;
use nix::sys::signal::Signal;
use sqlx::Executor;

use crate::harness::*;

/// The promise of the docs. It is made of timeouts, which come to about 3 s, and not of speed.
const RECOVERY: Duration = Duration::from_secs(10);

/// So that no recovery is owed to this timeout.
const LONG_STATEMENTS: (&str, &str) = ("TENGEN_STATEMENT_TIMEOUT_MS", "600000");

/// Repeats a move under one key until it is committed.
async fn insist(client: &Client, game: &str, point: &str) -> Value {
    let client = client.keyed(&format!("{game} {point}"));
    let attempt = async || Some(client.play(game, point).await).filter(|each| each.status != 503);
    eventually("the move", attempt).await.ok()
}

/// Reads on to the event `seq`, and resumes the stream as a client must if it ends with an error.
async fn follow(client: &Client, game: &str, mut stream: Events, seq: u64) {
    let follow = async {
        loop {
            match stream
                .next()
                .await
                .expect("the stream ended without an error")
            {
                Ok(event) if event["seq"] == seq => return,
                Ok(_) => {}
                Err(problem) => {
                    assert_eq!(problem["status"], 503);
                    let path = format!("{game}/watch?after_seq={}", seq - 1);
                    let reopen = async || {
                        let response = client.request(Method::GET, &path).send().await;
                        response.unwrap().error_for_status().ok()
                    };
                    stream = Events::new(eventually("the stream", reopen).await);
                }
            }
        }
    };
    let followed = tokio::time::timeout(TIMEOUT, follow).await;
    followed.expect("the stream hangs");
}

#[tokio::test(flavor = "multi_thread")]
async fn calls_streams_and_reviews_go_on_after_every_connection_falls_silent() {
    let world = World::new().await;
    let proxy = Proxy::start(world.postgres.clone()).await;
    let url = proxy.url(&world.name);
    let replica = Replica::start(&[("DATABASE_URL", &url), LONG_STATEMENTS]).await;
    let client = replica.guest().await;
    let game = client.create(solo(json!({"gomoku": {}}))).await;

    for (point, seq) in [("h8", 2), ("h9", 3)] {
        let file = client.send(Method::POST, "/v1/games/import", "h8 i9 h9 i8\n");
        let review = path_of(&file.await.ok()["games"][0]) + "/review";
        client.post(&review, json!({})).await.ok();
        let stream = client.stream(&format!("{game}/watch")).await;
        join_all((0..8).map(|_| client.get("/v1/games"))).await;

        proxy.silence_open_connections();
        let began = Instant::now();
        tokio::join!(
            join_all((0..8).map(|_| client.get("/v1/games"))),
            insist(&client, &game, point),
            follow(&client, &game, stream, seq)
        );
        assert!(began.elapsed() < RECOVERY, "{:?}", began.elapsed());
        client
            .until(&review, |review| review["state"] == "DONE")
            .await;
    }
    assert_eq!(moves(&client.get(&game).await.ok()), ["h8", "h9"]);
    eventually("every silent connection to be closed", async || {
        (proxy.silent_connections() == 0).then_some(())
    })
    .await;
}

/// A primary, its standby, and a URL that names the standby first.
async fn pair() -> (Server, Server, String) {
    let mut primary = Server::new().await;
    let mut standby = primary.standby();
    primary.start(&[]).await;
    standby.start(&[]).await;
    let hosts = [&standby, &primary].map(|server| format!("127.0.0.1:{}", server.port));
    let url = format!("postgres://tengen@{}/postgres", hosts.join(","));
    (primary, standby, url)
}

async fn catch_up(standby: &Server, primary: &Server) {
    let end = primary.run("SELECT pg_current_wal_lsn()::text").await;
    let ask = format!(
        "SELECT '' WHERE pg_last_wal_replay_lsn() >= '{}'",
        end.unwrap()
    );
    eventually("the standby to catch up", async || standby.run(&ask).await).await;
}

async fn promote(standby: &Server) {
    let promoted = standby.run("SELECT pg_promote()::text").await;
    assert_eq!(promoted.unwrap(), "true");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replica_follows_a_standby_that_is_promoted_after_a_crash() {
    let (primary, standby, url) = pair().await;
    let replica = Replica::start(&[("DATABASE_URL", &url), LONG_STATEMENTS]).await;
    let client = replica.guest().await;
    let game = client.create(solo(json!({"gomoku": {}}))).await;
    client.play(&game, "h8").await.ok();
    let stream = client.stream(&format!("{game}/watch")).await;

    catch_up(&standby, &primary).await;
    drop(primary);
    client.get(&game).await.refused(503, "UNAVAILABLE");
    promote(&standby).await;
    let began = Instant::now();
    let (update, ()) = tokio::join!(
        insist(&client, &game, "h9"),
        follow(&client, &game, stream, 3)
    );
    assert!(began.elapsed() < RECOVERY, "{:?}", began.elapsed());
    assert_eq!(moves(&update["game"]), ["h8", "h9"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_demoted_server_that_keeps_its_connections_gives_no_stale_game() {
    let (primary, standby, url) = pair().await;
    let replica = Replica::start(&[("DATABASE_URL", &url), LONG_STATEMENTS]).await;
    let client = replica.guest().await;
    let game = client.create(solo(json!({"gomoku": {}}))).await;
    let stream = client.stream(&format!("{game}/watch")).await;

    // Frozen, so that it meets the change with all its old connections.
    replica.signal(Signal::SIGSTOP);
    primary
        .run("ALTER SYSTEM SET default_transaction_read_only = on")
        .await;
    primary.run("SELECT pg_reload_conf()::text").await;
    catch_up(&standby, &primary).await;
    promote(&standby).await;
    let other = Replica::start(&[("DATABASE_URL", &standby.url())]).await;
    client.at(&other.address).play(&game, "h8").await.ok();
    replica.signal(Signal::SIGCONT);

    let began = Instant::now();
    let read = async || Some(client.get(&game).await).filter(|each| each.status != 503);
    assert_eq!(moves(&eventually("the game", read).await.ok()), ["h8"]);
    insist(&client, &game, "h9").await;
    follow(&client, &game, stream, 3).await;
    assert!(began.elapsed() < RECOVERY, "{:?}", began.elapsed());

    let said = crate::process::complaint(&[("DATABASE_URL", &primary.url())]);
    assert!(said.contains("read-only"), "{said}");
}

#[tokio::test]
async fn a_pool_that_is_full_is_no_outage() {
    let (world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let mut blocker = world.connect().await;
    blocker.execute("BEGIN; LOCK ratings").await.unwrap();
    let release = async {
        pause(6000).await;
        blocker.execute("COMMIT").await.unwrap();
        pause(1000).await;
    };
    let before = world.ask("SELECT count(*) FROM outages").await;
    tokio::join!(
        join_all((0..8).map(|_| client.get("/v1/users/me"))),
        release
    );
    assert_eq!(world.ask("SELECT count(*) FROM outages").await, before);
}

#[tokio::test]
async fn a_move_whose_key_is_held_by_another_transaction_holds_up_no_other() {
    let (world, replica) = serve(&[LONG_STATEMENTS]).await;
    let client = replica.guest().await;
    let mut games = Vec::new();
    for _ in 0..24 {
        games.push(client.create(solo(json!({"gomoku": {}}))).await);
    }
    // With a connection open for each, the moves arrive together.
    join_all(games.iter().map(|game| client.get(game))).await;
    let mut holder = world.connect().await;
    let hold = format!(
        "BEGIN; INSERT INTO requests VALUES ('{}', 'held', '', '{{}}', 0, 0)",
        client.id()
    );
    holder.execute(sqlx::AssertSqlSafe(hold)).await.unwrap();

    let (before, held, after) = (&games[..12], &games[12], &games[13..]);
    let play = async |games: &[String]| {
        for answer in join_all(games.iter().map(|game| client.play(game, "h8"))).await {
            answer.ok();
        }
    };
    let keyed = client.keyed("held");
    let held = tokio::spawn({
        let held = held.clone();
        async move { keyed.play(&held, "h8").await }
    });
    replica.signal(Signal::SIGSTOP);
    let thaw = async {
        pause(200).await;
        replica.signal(Signal::SIGCONT);
    };
    tokio::join!(play(before), play(after), thaw);
    holder.execute("ROLLBACK").await.unwrap();
    held.await.unwrap().ok();
}
