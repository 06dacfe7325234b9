//! An app that acts for its people with the header `Tengen-User`.

use crate::apps::{new_app, person};
use crate::harness::*;

#[tokio::test]
async fn one_call_is_the_persons_and_leaves_no_session() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let sessions = world.ask("SELECT count(*) FROM sessions").await;
    let ada = app.acting_for("team/42%41");
    let (first, again) = tokio::join!(ada.user_id(), ada.user_id());
    assert_eq!(first, again);

    let named = ada.with("tengen-user-name", "Ada%20%E8%89%BE%E8%BE%BE+1");
    let game = named.create(against_engine(1)).await;
    let moved = ada.keyed("one").play(&game, "h8").await.ok();
    assert_eq!(
        moved["game"]["seats"][0]["user"],
        json!({"id": first, "display_name": "Ada 艾达+1"})
    );
    assert_eq!(
        ada.keyed("one").play(&game, "h8").await.ok()["events"],
        moved["events"]
    );
    app.acting_for("bob")
        .get(&game)
        .await
        .refused(404, "NOT_FOUND");
    let long_file = format!("(;GM[4]C[{}];B[hh])", "x".repeat(100_000));
    ada.send(http::Method::POST, "/v1/games/import", long_file)
        .await
        .ok();
    assert_eq!(world.ask("SELECT count(*) FROM sessions").await, sessions);
    assert_eq!(person(&app, "team/42%41").await.id(), first);

    for name in ["A", "B", "A"] {
        let account = ada
            .with("tengen-user-name", name)
            .get("/v1/users/me")
            .await
            .ok();
        assert_eq!(account["display_name"], name);
    }
}

#[tokio::test]
async fn the_headers_are_refused_by_name_wherever_they_mean_nothing() {
    let (world, replica) = serve(&[]).await;
    let (app, guest) = (world.app(&replica, "bot").await, replica.guest().await);
    let named = |client: &Client, name| client.with("tengen-user-name", name);
    for (client, path, field) in [
        (
            replica.anyone().acting_for("ada"),
            "/v1/users/me",
            "Tengen-User",
        ),
        (guest.acting_for("ada"), "/v1/users/me", "Tengen-User"),
        (named(&guest, "Ada"), "/v1/users/me", "Tengen-User-Name"),
        (named(&app, "Ada"), "/v1/users/me", "Tengen-User"),
        (app.acting_for(""), "/v1/users/me", "Tengen-User"),
        (
            app.acting_for(&"x".repeat(257)),
            "/v1/users/me",
            "Tengen-User",
        ),
        (
            app.acting_for("ada").acting_for("bob"),
            "/v1/users/me",
            "Tengen-User",
        ),
        (
            named(&app.acting_for("ada"), "%FF"),
            "/v1/users/me",
            "Tengen-User-Name",
        ),
        (
            named(&app.acting_for("ada"), "a%0Ab"),
            "/v1/users/me",
            "Tengen-User-Name",
        ),
        (app.acting_for("ada"), "/v1/app/games", "Tengen-User"),
    ] {
        let problem = client.get(path).await.refused(400, "INVALID_ARGUMENT");
        assert_eq!(problem["metadata"]["field"], field, "{problem}");
    }
    assert_eq!(app.get("/v1/app/users").await.ok()["users"], json!([]));
    let problem = app
        .get("/v1/users/me")
        .await
        .refused(401, "UNAUTHENTICATED");
    assert!(text(&problem["detail"]).contains("Tengen-User"));
}

#[tokio::test]
async fn it_has_the_apps_rate_limit_and_the_persons_quotas() {
    let (world, replica) = serve(&[
        ("TENGEN_RATE_LIMITS", "on"),
        ("TENGEN_ADDRESS_CALLS_PER_MINUTE", "2"),
        ("TENGEN_APP_CALLS_PER_MINUTE", "12"),
        ("TENGEN_MAX_USER_UNFINISHED_GAMES", "1"),
    ])
    .await;
    let app = world.app(&replica, "bot").await;
    let (ada, bob) = (app.acting_for("ada"), app.acting_for("bob"));
    ada.create(against_engine(1)).await;
    bob.create(against_engine(1)).await;
    let problem = ada
        .post("/v1/games", against_engine(1))
        .await
        .refused(429, "QUOTA_EXCEEDED");
    assert_eq!(problem["metadata"]["limit"], "user_unfinished_games");
    let request = plus(
        gomoku(),
        json!({"players": [{"external_id": "cy"}, {"external_id": "bob"}]}),
    );
    let problem = app
        .post("/v1/app/games", request)
        .await
        .refused(429, "QUOTA_EXCEEDED");
    assert_eq!(problem["metadata"]["user_id"], bob.user_id().await);

    let mut number = 0;
    let refusal = eventually("the app's limit", async || {
        number += 1;
        Some(
            app.acting_for(&number.to_string())
                .get("/v1/users/me")
                .await,
        )
        .filter(|answer| answer.status != 200)
    });
    assert_eq!(
        refusal.await.refused(429, "RATE_LIMITED")["metadata"]["limit"],
        "app_calls_per_minute"
    );
}

#[tokio::test]
async fn a_ban_a_deletion_and_a_revoked_key_reach_every_replica_and_its_streams() {
    let (world, near) = serve(&[]).await;
    let far = world.replica(&[]).await;
    let admin = world.admin(&near, "root").await;
    let (app, app_path) = new_app(&admin).await;
    let (ada, far_ada) = (
        app.acting_for("ada"),
        app.at(&far.address).acting_for("ada"),
    );
    let (game, with_token) = (
        ada.create(against_engine(1)).await,
        person(&app, "ada").await,
    );
    let user = format!("/v1/app/users/{}", with_token.id());
    let ends = async |stream: Events| assert_eq!(stream.rest().await.1.unwrap(), "UNAUTHENTICATED");

    let stream = far_ada.stream(&format!("{game}/watch")).await;
    app.patch(&user, json!({}))
        .await
        .refused(400, "INVALID_ARGUMENT");
    assert_eq!(
        app.patch(&user, json!({"disabled": true})).await.ok()["disabled"],
        true
    );
    ada.play(&game, "h8")
        .await
        .refused(403, "PERMISSION_DENIED");
    for (id, wanted) in [("ada", json!([with_token.id()])), ("bob", json!([]))] {
        let found = app
            .get(&format!("/v1/app/users?external_id={id}"))
            .await
            .ok();
        assert_eq!(column(list(&found["users"]), "id"), wanted);
    }
    with_token
        .play(&game, "h8")
        .await
        .refused(401, "UNAUTHENTICATED");
    ends(stream).await;
    far_ada
        .play(&game, "h8")
        .await
        .refused(403, "PERMISSION_DENIED");
    let request = plus(
        gomoku(),
        json!({"players": [{"external_id": "ada"}, {"engine": {}}]}),
    );
    app.post("/v1/app/games", request)
        .await
        .refused(403, "PERMISSION_DENIED");
    app.patch(&user, json!({"disabled": false})).await.ok();
    ada.play(&game, "h8").await.ok();

    eventually("the ban to lift", async || {
        (far_ada.get(&game).await.status == 200).then_some(())
    })
    .await;
    let stream = far_ada.stream("/v1/users/me/watch").await;
    app.delete(&user).await.ok();
    ends(stream).await;
    assert_eq!(app.get("/v1/app/users").await.ok()["users"], json!([]));
    assert_ne!(far_ada.user_id().await, with_token.id());

    let stream = far_ada.stream("/v1/users/me/watch").await;
    admin.act(&app_path, "revoke-key").await.ok();
    ada.get("/v1/users/me")
        .await
        .refused(401, "UNAUTHENTICATED");
    ends(stream).await;
    far_ada
        .get("/v1/users/me")
        .await
        .refused(401, "UNAUTHENTICATED");
}
