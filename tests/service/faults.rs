//! Three replicas behind nginx, playing all three games while everything breaks in turn.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use futures_util::future::join_all;
use http::Method;
use nix::sys::signal::Signal;
use tengen::v1::WatchGameRequest;
use tengen::v1::game_service_client::GameServiceClient;

use crate::harness::*;
use crate::transports::{endpoint, id_in, signed};

/// After this a client gives a call up and repeats it, as it must when a replica is frozen.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);

/// Repeats a call, under one key, until it is answered with something other than an outage.
async fn insist(client: &Client, method: Method, path: &str, body: &Value) -> Answer {
    let client = client.keyed(&rand::random::<u64>().to_string());
    let attempt = async || {
        let request = client
            .request(method.clone(), path)
            .body(body.to_string())
            .timeout(CALL_TIMEOUT);
        Answer::of(request)
            .await
            .ok()
            .filter(|answer| ![502, 503, 504].contains(&answer.status))
    };
    eventually(path, attempt).await
}

/// Plays by hints until the storm is over, then resigns. Gives the events that it was told of.
async fn play(client: &Client, game: &str, is_over: &AtomicBool) -> (Vec<Value>, usize) {
    let post = async |verb: &str, body: Value| {
        insist(client, Method::POST, &format!("{game}/{verb}"), &body).await
    };
    let (mut told, mut made) = (Vec::new(), 0);
    loop {
        let read = async || Some(insist(client, Method::GET, game, &json!({})).await.ok());
        let is_my_turn =
            |game: &Value| is_finished(game) || list(&game["to_act"]).contains(&json!(1));
        let seen = eventually("the reply", async || read().await.filter(is_my_turn)).await;
        if is_finished(&seen) {
            return (told, made);
        }
        let answer = if is_over.load(SeqCst) {
            post("resign", json!({})).await
        } else {
            post(
                "moves",
                post("hint", json!({"think_ms": 5})).await.ok()["move"].take(),
            )
            .await
        };
        told.extend(list(&answer.ok()["events"]).to_vec());
        made += 1;
        pause(400).await;
    }
}

/// Watches over SSE to the end of the game, resuming whenever the stream breaks.
async fn watch(client: &Client, game: &str) -> Vec<Value> {
    let mut seen: Vec<Value> = Vec::new();
    while kinds(&seen).last() != Some(&"finished") {
        let request = client
            .with("last-event-id", &seen.len().to_string())
            .request(Method::GET, &format!("{game}/watch"));
        if let Ok(Ok(response)) = request
            .send()
            .await
            .map(reqwest::Response::error_for_status)
        {
            seen.extend(Events::new(response).rest().await.0);
        }
        pause(100).await;
    }
    seen
}

/// The same over gRPC, giving the number of each event.
async fn watch_over_grpc(client: &Client, address: &str, game: &str) -> Vec<u32> {
    let (mut games, mut seen) = (
        GameServiceClient::new(endpoint(address).connect_lazy()),
        Vec::new(),
    );
    loop {
        let request = WatchGameRequest {
            game_id: id_in(game),
            after_seq: seen.len() as u32,
        };
        if let Ok(stream) = games.watch_game(signed(client, request)).await {
            let mut stream = stream.into_inner();
            while let Ok(Some(event)) = stream.message().await {
                seen.push(event.seq);
                if let Some(tengen::v1::event::Kind::Finished(_)) = event.kind {
                    return seen;
                }
            }
        }
        pause(100).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn no_move_is_lost_or_doubled_and_no_stream_has_a_gap() {
    let folder = scratch_folder();
    let host_settings = [("TENGEN_DATA_DIR", folder.path().to_str().unwrap())];
    let mut database_host = Some(Replica::start(&host_settings).await);
    let postgres = Postgres(folder.path().to_owned());
    let mut connection =
        <sqlx::PgConnection as sqlx::Connection>::connect(&postgres.url("postgres"))
            .await
            .unwrap();
    sqlx::raw_sql("CREATE DATABASE games")
        .execute(&mut connection)
        .await
        .unwrap();
    let proxy = Proxy::start(postgres).await;

    let (url, addresses) = (
        proxy.url("games"),
        [(); 3].map(|()| format!("127.0.0.1:{}", free_port())),
    );
    let start = async |index: usize| {
        Some(Replica::start(&[("DATABASE_URL", &url), ("TENGEN_LISTEN", &addresses[index])]).await)
    };
    let mut replicas = join_all((0..3).map(start)).await;
    let nginx = Gateway::nginx(include_str!("../../deploy/nginx.conf"), &addresses).await;

    let is_over = AtomicBool::new(false);
    let storm = async {
        for (index, replica) in replicas.iter_mut().enumerate() {
            pause(1000).await;
            drop(replica.take());
            *replica = start(index).await;
            proxy.lose_next_commit();
        }
        replicas[0].as_ref().unwrap().signal(Signal::SIGSTOP);
        pause(6000).await;
        replicas[0].as_ref().unwrap().signal(Signal::SIGCONT);
        pause(1000).await;
        proxy.cut_connections();
        pause(1000).await;
        database_host.take().unwrap().stop().await;
        database_host = Some(Replica::start(&host_settings).await);
        pause(2000).await;
        is_over.store(true, SeqCst);
    };

    let gateway = Client::new(&nginx.address);
    let session = insist(&gateway, Method::POST, "/v1/auth/guest", &json!({}))
        .await
        .ok();
    let client = gateway.bearing(text(&session["access_token"]));
    let table = async |rules: Value| {
        let request =
            json!({"rules": rules, "opponent": {"engine": {"level": 8, "think_ms": 150}}});
        let mut games = 0;
        while !is_over.load(SeqCst) {
            let game = path_of(
                &insist(&client, Method::POST, "/v1/games", &request)
                    .await
                    .ok(),
            );
            let ((told, made), watched, numbers) = tokio::join!(
                play(&client, &game, &is_over),
                watch(&client, &game),
                watch_over_grpc(&client, &nginx.grpc, &game)
            );
            assert_gapless(&watched);
            assert_eq!(numbers, (1..=watched.len() as u32).collect::<Vec<_>>());
            assert!(
                told.iter()
                    .all(|event| *event == watched[number(&event["seq"]) as usize - 1]),
                "an event was lost"
            );
            let own = watched
                .iter()
                .filter(|event| event["seat"] == 1 && event["shuffled"].is_null());
            assert_eq!(own.count(), made, "a move was lost or doubled");
            games += 1;
        }
        games
    };
    let rules = [
        json!({"gomoku": {"variant": "RENJU"}}),
        json!({"go": {"size": 13}}),
        json!({"lianliankan": {"width": 30, "height": 16}}),
    ];
    let all = async { tokio::join!(join_all(rules.map(table)), storm).0 };
    let games = tokio::time::timeout(TIMEOUT * 3, all)
        .await
        .expect("a game is stuck");

    let listed = insist(&client, Method::GET, "/v1/games?state=FINISHED", &json!({}))
        .await
        .ok();
    assert_eq!(list(&listed["games"]).len(), games.iter().sum::<usize>());
    drop(replicas);
    database_host.unwrap().stop().await;
}
