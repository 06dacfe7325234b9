//! Apps, their keys and their realms.

use crate::harness::*;

/// A caller with a new app's key, and the app's path.
pub async fn new_app(admin: &Client) -> (Client, String) {
    let made = admin
        .post("/v1/admin/apps", json!({"name": "Bot"}))
        .await
        .ok();
    (
        admin.bearing(text(&made["key"])),
        format!("/v1/admin/apps/{}", text(&made["app"]["id"])),
    )
}

pub async fn person(app: &Client, external_id: &str) -> Client {
    app.sign_in("/v1/auth/exchange", json!({"external_id": external_id}))
        .await
}

#[tokio::test]
async fn an_exchange_creates_a_user_once_for_each_app() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let ((app, _), (rival, _)) = (new_app(&admin).await, new_app(&admin).await);
    let (first, again) = tokio::join!(person(&app, "42"), person(&app, "42"));
    assert_eq!(first.id(), again.id());
    assert_ne!(person(&rival, "42").await.id(), first.id());

    assert_eq!(
        column(
            &app.all("/v1/app/users?page_size=5", "users").await,
            "external_id"
        ),
        json!(["42"])
    );
    let neighbour = person(&app, "43").await;
    assert_eq!(
        neighbour
            .get(&format!("/v1/users/{}", first.id()))
            .await
            .ok()["external_id"],
        ""
    );
    app.delete(&format!("/v1/app/users/{}", first.id()))
        .await
        .ok();
    assert_ne!(person(&app, "42").await.id(), first.id());
}

#[tokio::test]
async fn nothing_of_one_realm_shows_in_another() {
    let (world, replica) = serve(&[]).await;
    let (app, _) = new_app(&world.admin(&replica, "root").await).await;
    let (inside, outside) = (person(&app, "1").await, replica.guest().await);
    let open = inside
        .create(plus(
            gomoku(),
            json!({"opponent": {"anyone": {}}, "visibility": "PUBLIC"}),
        ))
        .await;
    let invitation = inside
        .post(
            "/v1/games",
            plus(gomoku(), json!({"opponent": {"invite": {}}})),
        )
        .await
        .ok();

    assert_eq!(outside.get("/v1/lobby").await.ok()["games"], json!([]));
    let challenge = plus(
        gomoku(),
        json!({"opponent": {"user": {"user_id": inside.id()}}}),
    );
    for answer in [
        outside.get(&open).await,
        outside.act(&open, "join").await,
        outside
            .act(
                &format!("/v1/invites/{}", text(&invitation["invite_code"])),
                "join",
            )
            .await,
        outside.get(&format!("/v1/users/{}", inside.id())).await,
        outside.post("/v1/games", challenge).await,
        inside.get("/v1/users?username=root").await,
    ] {
        answer.refused(404, "NOT_FOUND");
    }
    person(&app, "2").await.act(&open, "join").await.ok();
}

#[tokio::test]
async fn an_app_watches_its_own_users_until_its_key_is_revoked() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let (app, app_path) = new_app(&admin).await;
    let (player, mut stream) = (person(&app, "1").await, app.stream("/v1/app/watch").await);
    admin.create(against_engine(1)).await;
    let game = player.create(against_engine(1)).await;
    let summary = stream.event().await;
    assert_eq!(
        (path_of(&summary), &summary["seat_user_ids"]),
        (game, &json!([player.id(), ""]))
    );

    assert_eq!(
        admin.act(&app_path, "revoke-key").await.ok()["revoked"],
        true
    );
    assert_eq!(
        stream.rest().await,
        (Vec::new(), Some("UNAUTHENTICATED".to_owned()))
    );
    player
        .get("/v1/users/me")
        .await
        .refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn an_app_hears_that_a_deleted_users_game_is_gone() {
    let (world, replica) = serve(&[]).await;
    let (app, _) = new_app(&world.admin(&replica, "root").await).await;
    let player = person(&app, "1").await;
    let game = player.create(against_engine(1)).await;
    let mut stream = app.stream("/v1/app/watch").await;
    assert_eq!(stream.event().await["state"], "ACTIVE");
    app.delete(&format!("/v1/app/users/{}", player.id()))
        .await
        .ok();
    let last_word = stream.event().await;
    assert_eq!(
        (path_of(&last_word), &last_word["deleted"]),
        (game, &json!(true))
    );
}

#[tokio::test]
async fn an_old_key_works_only_for_its_grace() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let (first, app_path) = new_app(&admin).await;
    let rotate = async |body| {
        admin.bearing(text(
            &admin
                .post(&format!("{app_path}/rotate-key"), body)
                .await
                .ok()["key"],
        ))
    };
    let second = rotate(json!({"grace_ms": 600_000})).await;
    assert_eq!(
        person(&first, "1").await.id(),
        person(&second, "1").await.id()
    );

    let third = rotate(json!({})).await;
    for old in [first, second] {
        old.get("/v1/app/users")
            .await
            .refused(401, "UNAUTHENTICATED");
    }
    third.get("/v1/app/users").await.ok();
    assert!(
        !admin
            .get("/v1/admin/apps")
            .await
            .text()
            .contains("tengen_app_")
    );
}
