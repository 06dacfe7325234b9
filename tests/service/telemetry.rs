//! Logs and metrics.

use crate::harness::*;

#[tokio::test]
async fn the_log_is_structured_with_request_ids_and_holds_no_secret() {
    let (_world, replica) = serve(&[("TENGEN_LOG_FORMAT", "json")]).await;
    let (host, friend) = (replica.user("ada").await, replica.guest().await);
    let game = host.invite(&friend, gomoku()).await;
    let answer = host
        .with("x-request-id", "from-the-gateway")
        .get(&game)
        .await;
    assert_eq!(answer.header("x-request-id"), "from-the-gateway");

    let log = replica.stop().await;
    let last: Value = log
        .lines()
        .rfind(|line| line.contains("GetGame"))
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(
        (
            &last["status"],
            text(&last["span"]["request_id"]),
            text(&last["span"]["user"])
        ),
        (&json!(200), "from-the-gateway", host.id())
    );
    for secret in [
        &host.session["access_token"],
        &host.session["refresh_token"],
        &answer.ok()["invite_code"],
        &json!("a long password"),
    ] {
        assert!(!log.contains(text(secret)));
    }
}

#[tokio::test]
async fn metrics_have_a_listener_of_their_own() {
    let address = format!("127.0.0.1:{}", free_port());
    let (_world, replica) = serve(&[("TENGEN_METRICS_LISTEN", &address)]).await;
    let player = replica.guest().await;
    let _stream = player.stream("/v1/users/me/watch").await;
    player
        .play(&player.create(against_engine(1)).await, "h8")
        .await
        .ok();
    player.get("/metrics").await.refused(404, "NOT_FOUND");

    let page = Client::new(&address).get("/metrics").await.text();
    for line in [
        r#"tengen_requests_total{rpc="PlayMove",transport="json",status="200"} 1"#,
        r#"tengen_request_seconds_count{rpc="PlayMove"} 1"#,
        r#"tengen_search_seconds_count{priority="quick_reply"} 1"#,
        r#"tengen_search_queue{priority="quick_reply"} 0"#,
        "tengen_owed_replies 0",
        "tengen_streams 1",
        "tengen_db_connections ",
    ] {
        assert!(page.contains(line), "no {line} in {page}");
    }
}
