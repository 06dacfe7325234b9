//! Administrators and their audit log.

use crate::harness::*;

fn managed(user: &Client) -> String {
    format!("/v1/admin/users/{}", user.id())
}

#[tokio::test]
async fn an_administrator_manages_users_and_each_deed_is_logged() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    admin
        .post(
            "/v1/admin/users",
            json!({"username": "bob", "password": "a first password"}),
        )
        .await
        .ok();
    let bob = replica.login("bob", "a first password").await;
    assert_eq!(
        column(
            &admin.all("/v1/admin/users?page_size=1", "users").await,
            "username"
        ),
        json!(["bob", "root"])
    );
    assert_eq!(
        admin.all("/v1/admin/users?query=BO", "users").await.len(),
        1
    );

    admin
        .patch(&managed(&bob), json!({"disabled": true}))
        .await
        .ok();
    bob.get("/v1/users/me")
        .await
        .refused(401, "UNAUTHENTICATED");
    let login = json!({"username": "bob", "password": "a first password"});
    replica
        .anyone()
        .post("/v1/auth/login", login)
        .await
        .refused(403, "PERMISSION_DENIED");
    admin
        .patch(
            &managed(&bob),
            json!({"disabled": false, "password": "a second password"}),
        )
        .await
        .ok();
    replica.login("bob", "a second password").await;
    admin.delete(&managed(&bob)).await.ok();

    let log = admin
        .all("/v1/admin/audit-events?page_size=3", "audit_events")
        .await;
    let deeds = [
        "DELETE_USER",
        "RESET_PASSWORD",
        "ENABLE_USER",
        "DISABLE_USER",
        "CREATE_USER",
        "GRANT_ADMIN",
        "CREATE_USER",
    ];
    assert_eq!(column(&log, "action"), json!(deeds));
    assert_eq!(
        (text(&log[0]["actor_id"]), text(&log[0]["target_id"])),
        (admin.id(), bob.id())
    );
}

#[tokio::test]
async fn an_administrator_reads_any_game_and_moves_in_none_but_its_own() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let game = replica
        .guest()
        .await
        .create(plus(against_engine(1), json!({"labels": {"a": "b"}})))
        .await;
    assert_eq!(admin.get(&game).await.ok()["labels"], json!({}));
    admin
        .play(&game, "h8")
        .await
        .refused(403, "PERMISSION_DENIED");
    admin
        .play(&admin.create(against_engine(1)).await, "h8")
        .await
        .ok();
}

#[tokio::test]
async fn the_last_administrator_stays_even_when_two_leave_at_once() {
    let (world, replica) = serve(&[]).await;
    let first = world.admin(&replica, "first").await;
    for change in [json!({"disabled": true}), json!({"role": "USER"})] {
        first
            .patch(&managed(&first), change)
            .await
            .refused(400, "LAST_ADMIN");
    }
    first
        .delete(&managed(&first))
        .await
        .refused(400, "LAST_ADMIN");

    let second = world.admin(&replica, "second").await;
    let (one, other) = tokio::join!(first.delete("/v1/users/me"), second.delete("/v1/users/me"));
    assert_eq!(one.status + other.status, 200 + 400);
}

#[tokio::test]
async fn the_command_line_resets_a_forgotten_password() {
    let (world, replica) = serve(&[]).await;
    world.admin(&replica, "root").await;
    let reset = run(
        &["admin", "reset-password", "ROOT"],
        &[("DATABASE_URL", &world.url())],
        "a new password\n",
    );
    assert!(reset.status.success(), "{reset:?}");
    replica.login("root", "a new password").await;
}

#[tokio::test]
async fn rotating_the_signing_key_signs_nobody_out() {
    let (world, replica) = serve(&[]).await;
    let other = world.replica(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let key = admin
        .post("/v1/admin/signing-keys/rotate", json!({}))
        .await
        .ok();

    let newcomer = replica.guest().await;
    assert_eq!(
        jsonwebtoken::decode_header(newcomer.token.as_ref().unwrap())
            .unwrap()
            .kid
            .unwrap(),
        text(&key["key_id"])
    );
    for client in [&admin, &newcomer] {
        client.at(&other.address).get("/v1/users/me").await.ok();
    }
    assert_eq!(
        list(&other.anyone().get("/.well-known/jwks.json").await.ok()["keys"]).len(),
        2
    );
}

#[tokio::test]
async fn nobody_can_join_a_game_of_a_disabled_user() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let rated = json!({"rated": true, "time_control": {"fischer": {"initial_ms": 600_000}}});
    let open = plus(plus(gomoku(), rated), json!({"opponent": {"anyone": {}}}));
    let (waiting, going) = (
        ada.create(open.clone()).await,
        ada.invite(&bob, gomoku()).await,
    );

    // As a replica of the first release leaves it.
    world
        .execute("UPDATE users SET disabled = true WHERE username = 'ada'")
        .await;
    assert_eq!(bob.get("/v1/lobby").await.ok()["games"], json!([]));
    bob.act(&waiting, "join").await.refused(404, "NOT_FOUND");
    ada.post("/v1/games", open)
        .await
        .refused(401, "UNAUTHENTICATED");

    admin
        .patch(&managed(&ada), json!({"disabled": true}))
        .await
        .ok();
    assert_eq!(result(&admin.get(&waiting).await.ok()), (0, "ABORTED"));
    assert_eq!(admin.get(&going).await.ok()["state"], "ACTIVE");
}

#[tokio::test]
async fn an_administrator_aborts_other_peoples_games_and_not_their_own() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let rated = json!({"rated": true, "time_control": {"fischer": {"initial_ms": 600_000}}});
    let begin = async |first: &Client| {
        let game = first.invite(&bob, plus(gomoku(), rated.clone())).await;
        first.play(&game, "h8").await.ok();
        bob.play(&game, "h9").await.ok();
        game
    };
    let (theirs, own) = (begin(&ada).await, begin(&admin).await);
    admin.act(&own, "abort").await.refused(400, "NOT_ALLOWED");
    for _ in 0..2 {
        let update = admin.keyed("abort").act(&theirs, "abort").await.ok();
        assert_eq!(result(&update["game"]), (0, "ABORTED"));
    }
    assert_eq!(ada.get("/v1/users/me").await.ok()["ratings"], json!([]));

    let log = admin.all("/v1/admin/audit-events?", "audit_events").await;
    assert_eq!(
        column(&log[..2], "action"),
        json!(["ABORT_GAME", "GRANT_ADMIN"])
    );
    assert!(theirs.ends_with(text(&log[0]["target_id"])));
}
