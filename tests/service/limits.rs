//! Each limit, just below and just above.

use futures_util::future::join_all;
use http::Method;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::apps::{new_app, person};
use crate::harness::*;

pub const ON: (&str, &str) = ("TENGEN_RATE_LIMITS", "on");

#[track_caller]
pub fn assert_over(answer: &Answer, status: u16, reason: &str, limit: &str) {
    assert_eq!(answer.refused(status, reason)["metadata"]["limit"], limit);
    assert_eq!(answer.header("retry-after").is_empty(), status < 429);
}

/// Checks that `most` is taken, and one more is refused under the limit's name.
async fn check_size(limit: &str, most: usize, status: u16, ask: impl AsyncFn(usize) -> Answer) {
    ask(most).await.ok();
    assert_over(&ask(most + 1).await, status, "TOO_LARGE", limit);
}

#[tokio::test]
async fn sizes_are_taken_up_to_their_limits() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let padded = |text: &str, length: usize| text.to_owned() + &" ".repeat(length - text.len());
    let import = async |file: String| client.send(Method::POST, "/v1/games/import", file).await;
    let create = async |more: Value| {
        client
            .post("/v1/games", plus(against_engine(1), more))
            .await
    };

    check_size("body_bytes", 65_536, 413, async |n| {
        client
            .send(Method::POST, "/v1/auth/guest", padded("{}", n))
            .await
    })
    .await;
    check_size("file_bytes", 1 << 20, 413, async |n| {
        import(padded("h8 i9\n", n)).await
    })
    .await;
    check_size("file_games", 200, 400, async |n| {
        import("h8 i9\n".repeat(n)).await
    })
    .await;
    let tiles = client
        .create(solo(json!({"lianliankan": {"width": 4, "height": 2}})))
        .await;
    for _ in 1..100 {
        client.make(&tiles, json!({"shuffle": {}})).await.ok();
    }
    check_size("shuffles", 100, 400, async |_| {
        client.make(&tiles, json!({"shuffle": {}})).await
    })
    .await;
    check_size("page_size", 200, 400, async |n| {
        client.get(&format!("/v1/games?page_size={n}")).await
    })
    .await;
    check_size("think_ms", 10_000, 400, async |n| {
        create(json!({"opponent": {"engine": {"think_ms": n}}})).await
    })
    .await;
    check_size("wait_ms", 12_000, 400, async |n| {
        create(json!({"wait_ms": n})).await
    })
    .await;
    check_size("request_id_bytes", 128, 400, async |n| {
        create(json!({"request_id": "k".repeat(n)})).await
    })
    .await;
    check_size("label_key_bytes", 64, 400, async |n| {
        create(json!({"labels": {"k".repeat(n): ""}})).await
    })
    .await;
    check_size("label_value_bytes", 256, 400, async |n| {
        create(json!({"labels": {"k": "v".repeat(n)}})).await
    })
    .await;
    let labels = |count: usize| {
        (0..count)
            .map(|key| (key.to_string(), json!("")))
            .collect::<Value>()
    };
    check_size("labels", 16, 400, async |n| {
        create(json!({"labels": labels(n)})).await
    })
    .await;
    let passes = |count: usize| json!({"rules": {"go": {}}, "moves": vec!["pass"; count]});
    check_size("moves", 2000, 400, async |n| {
        client.post("/v1/positions/inspect", passes(n)).await
    })
    .await;
}

#[tokio::test]
async fn offers_proposals_and_lines_are_taken_up_to_their_limits() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.guest().await, replica.guest().await);
    let game = ada
        .invite(&bob, json!({"rules": {"go": {"size": 9}}}))
        .await;
    let offer = async |_| {
        let answer = ada
            .post(&format!("{game}/offers"), json!({"kind": "DRAW"}))
            .await;
        if let Some(id) = answer.json()["game"]["offers"][0]["id"].as_str() {
            bob.act(&format!("{game}/offers/{id}"), "decline")
                .await
                .ok();
        }
        answer
    };
    for count in 1..100 {
        offer(count).await.ok();
    }
    check_size("offers", 100, 400, offer).await;

    ada.play(&game, "pass").await.ok();
    bob.play(&game, "pass").await.ok();
    let propose = async |_| {
        ada.make(&game, json!({"propose_dead": {"points": []}}))
            .await
    };
    for count in 1..10 {
        propose(count).await.ok();
    }
    check_size("proposals", 10, 400, propose).await;

    check_size("lines", 20, 400, async |n| {
        let request = json!({"moves": ["h8", "h9"], "lines": n, "max_nodes": 1000});
        ada.post("/v1/positions/analyze", plus(gomoku(), request))
            .await
    })
    .await;
}

#[tokio::test]
async fn a_game_ends_at_two_thousand_moves_undone_ones_included_and_go_is_counted() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let game = client
        .create(plus(
            solo(json!({"go": {}})),
            json!({"moves": vec!["pass"; 1998]}),
        ))
        .await;
    assert_eq!(client.play_all(&game, "D4").await["state"], "ACTIVE");
    client.act(&game, "undo").await.ok();
    let ended = client.play_all(&game, "D4").await;
    assert_eq!(result(&ended), (1, "MOVE_LIMIT"));
    assert_eq!(ended["result"]["margin"], 361.0 - 7.5);
}

#[tokio::test]
async fn guests_of_one_address_share_their_quotas_beyond_a_part_of_their_own() {
    let quotas = [
        ON,
        ("TENGEN_MAX_USER_UNFINISHED_GAMES", "2"),
        ("TENGEN_MAX_USER_STORED_GAMES", "3"),
        ("TENGEN_MAX_USER_STREAMS", "1"),
    ];
    let (_world, replica) = serve(&quotas).await;
    let (guest, neighbour, member) = (
        replica.guest().await,
        replica.guest().await,
        replica.user("ada").await,
    );
    let answers = join_all((0..5).map(|_| guest.post("/v1/games", against_engine(1)))).await;
    let games: Vec<_> = answers
        .iter()
        .filter(|answer| answer.status == 200)
        .map(|answer| path_of(&answer.ok()))
        .collect();
    assert_eq!(games.len(), 2);
    let own_part = neighbour.create(against_engine(1)).await;
    assert_over(
        &neighbour.post("/v1/games", against_engine(1)).await,
        429,
        "QUOTA_EXCEEDED",
        "user_stored_games",
    );
    neighbour.delete(&own_part).await.ok();
    let open = member
        .create(plus(gomoku(), json!({"opponent": {"anyone": {}}})))
        .await;
    assert_over(
        &guest.act(&open, "join").await,
        429,
        "QUOTA_EXCEEDED",
        "user_unfinished_games",
    );

    for game in &games {
        guest.act(game, "resign").await.ok();
    }
    let challenge = plus(
        gomoku(),
        json!({"opponent": {"user": {"user_id": member.id()}}}),
    );
    let declined = guest.create(challenge).await;
    member.act(&declined, "decline").await.ok();
    assert_over(
        &guest.post("/v1/games", against_engine(1)).await,
        429,
        "QUOTA_EXCEEDED",
        "user_stored_games",
    );
    guest.delete(&declined).await.ok();
    guest.create(against_engine(1)).await;

    let stream = guest.stream("/v1/users/me/watch").await;
    let own_part = neighbour.stream("/v1/users/me/watch").await;
    assert_over(
        &neighbour.get("/v1/users/me/watch").await,
        429,
        "QUOTA_EXCEEDED",
        "user_streams",
    );
    drop((stream, own_part));
    let reopen = async || {
        neighbour
            .request(Method::GET, "/v1/users/me/watch")
            .send()
            .await
            .unwrap()
            .error_for_status()
            .ok()
    };
    eventually("the stream's place to come free", reopen).await;
}

#[tokio::test]
async fn without_search_time_analysis_is_refused_and_a_move_stands_while_its_reply_waits() {
    let (_world, replica) = serve(&[ON, ("TENGEN_USER_SEARCH_MS_PER_MINUTE", "10")]).await;
    let client = replica.guest().await;
    let request = plus(
        gomoku(),
        json!({"moves": ["h8", "h9", "j10"], "think_ms": 300}),
    );
    client
        .post("/v1/positions/analyze", request.clone())
        .await
        .ok();
    assert_over(
        &client.post("/v1/positions/analyze", request).await,
        429,
        "QUOTA_EXCEEDED",
        "user_search_ms_per_minute",
    );
    let game = client.create(against_engine(8)).await;
    let update = client
        .make(&game, json!({"point": "h8", "wait_ms": 1500}))
        .await
        .ok();
    assert_eq!(
        (&update["reply_state"], moves(&update["game"])),
        (&json!("PENDING"), vec!["h8"])
    );
}

#[tokio::test]
async fn one_who_is_out_of_search_time_cannot_hold_up_the_count_of_a_go_game() {
    let (_world, replica) = serve(&[ON, ("TENGEN_USER_SEARCH_MS_PER_MINUTE", "10")]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let file = bob
        .send(Method::POST, "/v1/games/import", "h8 i9\nh8 i8\n")
        .await
        .ok();
    let [first, second] = [0, 1].map(|index| path_of(&file["games"][index]));
    let (first, second) = tokio::join!(bob.act(&first, "review"), bob.act(&second, "review"));
    assert_eq!(
        (
            first.status.min(second.status),
            first.status.max(second.status)
        ),
        (200, 429)
    );

    let game = ada
        .invite(&bob, json!({"rules": {"go": {"size": 9}}}))
        .await;
    ada.play(&game, "pass").await.ok();
    let update = bob.play(&game, "pass").await.ok();
    assert_eq!(update["game"]["to_act"], json!([1, 2]));
}

#[tokio::test]
async fn calls_are_limited_by_user_and_by_app() {
    let (world, replica) = serve(&[
        ON,
        ("TENGEN_USER_CALLS_PER_MINUTE", "2"),
        ("TENGEN_APP_CALLS_PER_MINUTE", "3"),
    ])
    .await;
    let (user, (app, _)) = (
        replica.guest().await,
        new_app(&world.admin(&replica, "root").await).await,
    );
    for _ in 0..2 {
        user.get("/v1/users/me").await.ok();
    }
    assert_over(
        &user.get("/v1/users/me").await,
        429,
        "RATE_LIMITED",
        "user_calls_per_minute",
    );

    let (first, second) = (person(&app, "1").await, person(&app, "2").await);
    first.get("/v1/users/me").await.ok();
    assert_over(
        &second.get("/v1/users/me").await,
        429,
        "RATE_LIMITED",
        "app_calls_per_minute",
    );
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let limit = ("TENGEN_ADDRESS_CALLS_PER_MINUTE", "1");
    let (world, direct) = serve(&[ON, limit]).await;
    let proxied = world
        .replica(&[ON, limit, ("TENGEN_TRUSTED_PROXIES", "127.0.0.0/8")])
        .await;
    let from = async |replica: &Replica, hops: &str| {
        replica
            .anyone()
            .with("x-forwarded-for", hops)
            .post("/v1/auth/guest", json!({}))
            .await
    };

    from(&direct, "192.0.2.1").await.ok();
    assert_over(
        &from(&direct, "192.0.2.2").await,
        429,
        "RATE_LIMITED",
        "address_calls_per_minute",
    );
    from(&proxied, "192.0.2.1").await.ok();
    from(&proxied, "192.0.2.2").await.ok();
    from(&proxied, "192.0.2.3, 192.0.2.1, 127.0.0.2")
        .await
        .refused(429, "RATE_LIMITED");
}

#[tokio::test]
async fn a_flood_of_searches_is_turned_away_and_starves_nothing_else() {
    let (_world, replica) = serve(&[("TENGEN_SEARCH_THREADS", "1")]).await;
    let client = replica.guest().await;
    let long = plus(
        gomoku(),
        json!({"moves": ["h8", "h9", "j10"], "think_ms": 10_000}),
    );
    let mut flood: futures_util::stream::FuturesUnordered<_> = (0..12)
        .map(|_| client.post("/v1/positions/analyze", long.clone()))
        .collect();
    let first = futures_util::StreamExt::next(&mut flood).await.unwrap();
    first.refused(503, "UNAVAILABLE");

    let player = replica.user("ada").await;
    assert_eq!(
        player
            .play(&player.create(against_engine(3)).await, "h8")
            .await
            .ok()["reply_state"],
        "PLAYED"
    );
    assert_eq!(player.get("/readyz").await.status, 200);
}

#[tokio::test]
async fn calls_and_streams_beyond_the_replicas_own_limits_get_503() {
    let (_world, replica) = serve(&[("TENGEN_MAX_CALLS", "1"), ("TENGEN_MAX_STREAMS", "1")]).await;
    let client = replica.guest().await;
    let _stream = client.stream("/v1/users/me/watch").await;
    assert_over(
        &client.get("/v1/users/me/watch").await,
        503,
        "UNAVAILABLE",
        "streams",
    );

    let long = plus(
        gomoku(),
        json!({"moves": ["h8", "h9", "j10"], "think_ms": 10_000}),
    );
    let call = || Box::pin(client.post("/v1/positions/analyze", long.clone()));
    let (first, ..) = futures_util::future::select_all([call(), call()]).await;
    assert_over(&first, 503, "UNAVAILABLE", "calls");
}

#[tokio::test]
async fn a_client_that_stalls_in_its_request_is_dropped() {
    let (_world, replica) = serve(&[("TENGEN_CLIENT_TIMEOUT_MS", "200")]).await;
    let half_a_body = "POST /v1/auth/guest HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{";
    for (sent, wanted) in [
        ("", ""),
        ("PRI * HT", ""),
        ("GET /livez HTTP/1.1\r\nho", ""),
        (half_a_body, "HTTP/1.1 408"),
    ] {
        let mut connection = TcpStream::connect(&replica.address).await.unwrap();
        connection.write_all(sent.as_bytes()).await.unwrap();
        let mut answer = String::new();
        tokio::time::timeout(TIMEOUT, connection.read_to_string(&mut answer))
            .await
            .unwrap()
            .unwrap();
        assert!(answer.starts_with(wanted), "{answer}");
    }
}
