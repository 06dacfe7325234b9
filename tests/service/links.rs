//! Shared links.

use crate::harness::*;

async fn share(client: &Client, game: &str) -> String {
    format!(
        "/v1/shared/{}",
        text(&client.act(game, "share").await.ok()["token"])
    )
}

#[tokio::test]
async fn a_link_shows_a_game_to_anybody_until_it_is_revoked() {
    let (world, near) = serve(&[]).await;
    let far = world.replica(&[]).await;
    let (ada, bob, anyone) = (near.guest().await, near.guest().await, far.anyone());
    let terms = json!({"labels": {"note": "private"}, "visibility": "PUBLIC"});
    let game = ada.invite(&bob, plus(gomoku(), terms)).await;
    let link = share(&ada, &game).await;
    assert_eq!(share(&bob, &game).await, link);
    let onlooker = near.guest().await;
    onlooker
        .act(&game, "share")
        .await
        .refused(403, "PERMISSION_DENIED");
    onlooker
        .delete(&format!("{game}/share"))
        .await
        .refused(403, "PERMISSION_DENIED");

    let mut stream = anyone.stream(&format!("{link}/watch?after_seq=2")).await;
    ada.play(&game, "h8").await.ok();
    assert_eq!(stream.event().await["moved"]["point"], "h8");
    let seen = anyone.get(&link).await;
    assert_eq!(
        (&seen.ok()["labels"], &seen.ok()["invite_code"]),
        (&json!({}), &json!(""))
    );
    assert_eq!(seen.header("access-control-allow-origin"), "*");
    assert!(
        seen.header("access-control-expose-headers")
            .contains("etag")
    );
    let poller = anyone.with("access-control-request-headers", "if-none-match");
    let preflight = poller.send(http::Method::OPTIONS, &link, "").await;
    assert_eq!(
        preflight.header("access-control-allow-headers"),
        "if-none-match"
    );
    for part in [
        "events",
        "moves",
        "positions/1",
        "export",
        "export?format=svg",
    ] {
        let shared = anyone.get(&format!("{link}/{part}")).await;
        assert_eq!(
            (shared.status, shared.body),
            (200, ada.get(&format!("{game}/{part}")).await.body),
            "{part}"
        );
    }
    let archive = anyone
        .get(&format!("{link}/export?format=ndjson"))
        .await
        .ok();
    assert_eq!(
        (&archive["game"]["labels"], &archive["game"]["invite_code"]),
        (&json!({}), &json!(""))
    );
    anyone
        .play(&link, "a1")
        .await
        .refused(405, "INVALID_ARGUMENT");

    bob.delete(&format!("{game}/share")).await.ok();
    anyone.get(&link).await.refused(404, "NOT_FOUND");
    assert_eq!(
        stream.rest().await,
        (Vec::new(), Some("NOT_FOUND".to_owned()))
    );
    let renewed = share(&ada, &game).await;
    assert_ne!(renewed, link);
    ada.act(&game, "resign").await.ok();
    ada.act(&game, "review").await.ok();
    anyone
        .until(&format!("{renewed}/review"), |review| {
            review["state"] == "DONE"
        })
        .await;

    let log = near.stop().await + &far.stop().await;
    assert!(log.contains("GetSharedGame") && !log.contains(link.rsplit('/').next().unwrap()));
}

#[tokio::test]
async fn a_picture_of_a_given_seq_never_changes_and_may_be_cached() {
    let (_world, replica) = serve(&[]).await;
    let (ada, anyone) = (replica.guest().await, replica.anyone());
    let game = ada.create(solo(json!({"gomoku": {}}))).await;
    ada.play(&game, "h8").await.ok();
    let urls = ada.act(&game, "share").await.ok();
    let image = text(&urls["image_url"])
        .strip_prefix(&format!("http://{}", replica.address))
        .unwrap();
    let then = anyone.get(image).await;
    assert_eq!(
        (then.header("content-type"), then.header("cache-control")),
        ("image/png", "no-store")
    );

    let head = anyone.send(http::Method::HEAD, image, "").await;
    assert_eq!(
        (head.header("content-type"), head.body.len()),
        ("image/png", 0)
    );

    ada.act(&game, "undo").await.ok();
    ada.play(&game, "a1").await.ok();
    assert_ne!(anyone.get(image).await.body, then.body);
    let pinned = anyone.get(&format!("{image}&seq=2")).await;
    assert_eq!(
        (pinned.header("cache-control"), &pinned.body),
        ("public, max-age=86400", &then.body)
    );
    let early = anyone.get(&format!("{image}&seq=5")).await;
    early.refused(404, "NOT_FOUND");
    assert_eq!(early.header("cache-control"), "no-store");
    ada.delete(&game).await.ok();
    anyone.get(image).await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn links_begin_with_the_public_url_and_are_limited_by_address() {
    let (world, replica) = serve(&[
        ("TENGEN_PUBLIC_URL", "https://games.example/tengen/"),
        ("TENGEN_RATE_LIMITS", "on"),
        ("TENGEN_ADDRESS_CALLS_PER_MINUTE", "2"),
        ("TENGEN_TRUSTED_PROXIES", "127.0.0.1"),
    ])
    .await;
    let app = world.app(&replica, "bot").await;
    let game = app.pair(["ada", "bob"], json!({})).await;
    let urls = app.act(&game, "share").await.ok();
    let token = text(&urls["token"]);
    assert_eq!(
        urls["page_url"],
        format!("https://games.example/tengen/#/shared/{token}")
    );
    assert_eq!(
        urls["watch_url"],
        format!("https://games.example/tengen/v1/shared/{token}/watch")
    );

    let (link, anyone) = (share(&app, &game).await, replica.anyone());
    assert!(!anyone.get(&link).await.text().contains("external_id"));
    let guess =
        async || Some(anyone.get("/v1/shared/guess").await).filter(|answer| answer.status != 404);
    let problem = eventually("the limit", guess)
        .await
        .refused(429, "RATE_LIMITED");
    assert_eq!(
        problem["metadata"]["limit"],
        "address_link_calls_per_minute"
    );
    anyone
        .with("x-forwarded-for", "127.0.0.2")
        .get(&link)
        .await
        .ok();
}
