//! Keeping unwanted games away: blocks, bans, the bound on challenges, and hiding.

use crate::harness::*;

fn challenge(user: &Client) -> Value {
    plus(
        gomoku(),
        json!({"opponent": {"user": {"user_id": user.id()}}}),
    )
}

fn for_anyone() -> Value {
    plus(gomoku(), json!({"opponent": {"anyone": {}}}))
}

#[tokio::test]
async fn a_block_stops_every_way_to_a_game_in_both_directions() {
    let (_world, replica) = serve(&[]).await;
    let (ada, pest, cy) = (
        replica.guest().await,
        replica.guest().await,
        replica.guest().await,
    );
    let block = format!("/v1/users/me/blocks/{}", pest.id());
    for _ in 0..2 {
        ada.post(&block, json!({})).await.ok();
    }
    ada.act("/v1/users/me/blocks", ada.id())
        .await
        .refused(400, "INVALID_ARGUMENT");
    assert_eq!(
        column(
            &ada.all("/v1/users/me/blocks?page_size=1", "users").await,
            "id"
        ),
        json!([pest.id()])
    );
    assert_eq!(
        pest.get("/v1/users/me/blocks").await.ok()["users"],
        json!([])
    );

    for (host, other) in [(&ada, &pest), (&pest, &ada)] {
        host.post("/v1/games", challenge(other))
            .await
            .refused(403, "PERMISSION_DENIED");
        let open = host.create(for_anyone()).await;
        assert!(!other.paths("/v1/lobby").await.contains(&open));
        assert!(cy.paths("/v1/lobby").await.contains(&open));
        other
            .act(&open, "join")
            .await
            .refused(403, "PERMISSION_DENIED");
        let game = host
            .post(
                "/v1/games",
                plus(gomoku(), json!({"opponent": {"invite": {}}})),
            )
            .await
            .ok();
        let invite = format!("/v1/invites/{}", text(&game["invite_code"]));
        assert_eq!(other.get(&invite).await.ok()["open"], false);
        other
            .act(&invite, "join")
            .await
            .refused(403, "PERMISSION_DENIED");
    }
    ada.delete(&block).await.ok();
    ada.act(&pest.create(challenge(&ada)).await, "join")
        .await
        .ok();
}

#[tokio::test]
async fn a_block_a_ban_and_a_deletion_each_clear_the_victims_lists() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let (app, _) = crate::apps::new_app(&admin).await;
    for way in [
        "block",
        "ban by the app",
        "ban by an administrator",
        "deletion",
    ] {
        let victim = crate::apps::person(&app, &format!("victim of a {way}")).await;
        let pest = crate::apps::person(&app, way).await;
        let played = pest.create(challenge(&victim)).await;
        victim.act(&played, "join").await.ok();
        pest.act(&pest.create(challenge(&victim)).await, "abort")
            .await
            .ok();
        let (open, lobby) = (
            pest.create(challenge(&victim)).await,
            pest.create(for_anyone()).await,
        );
        assert_eq!(victim.paths("/v1/games").await.len(), 3);

        let (ban, id) = (json!({"disabled": true}), pest.id());
        let answer = match way {
            "block" => victim.act("/v1/users/me/blocks", id).await,
            "ban by the app" => app.patch(&format!("/v1/app/users/{id}"), ban).await,
            "deletion" => pest.delete("/v1/users/me").await,
            _ => admin.patch(&format!("/v1/admin/users/{id}"), ban).await,
        };
        answer.ok();
        assert_eq!(victim.paths("/v1/games").await, [played], "{way}");
        assert!(!victim.paths("/v1/lobby").await.contains(&lobby), "{way}");
        assert!(is_finished(&victim.get(&open).await.ok()), "{way}");
    }
}

#[tokio::test]
async fn open_challenges_to_one_user_are_bounded_even_in_a_race() {
    let (_world, replica) = serve(&[
        ("TENGEN_RATE_LIMITS", "on"),
        ("TENGEN_MAX_USER_CHALLENGES", "3"),
    ])
    .await;
    let (pest, ada, bob) = (
        replica.user("pest").await,
        replica.guest().await,
        replica.guest().await,
    );
    let answers =
        futures_util::future::join_all((0..8).map(|_| pest.post("/v1/games", challenge(&ada))))
            .await;
    let (made, refused): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|answer| answer.status == 200);
    assert_eq!(made.len(), 3);
    assert_eq!(
        refused[0].refused(429, "QUOTA_EXCEEDED")["metadata"]["limit"],
        "user_challenges"
    );
    pest.create(challenge(&bob)).await;
    ada.act(&path_of(&made[0].ok()), "decline").await.ok();
    pest.create(challenge(&ada)).await;
}

#[tokio::test]
async fn a_finished_game_is_hidden_from_one_list_only() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.guest().await, replica.guest().await);
    for (hider, other) in [(&ada, &bob), (&bob, &ada)] {
        let game = ada
            .invite(&bob, plus(gomoku(), json!({"visibility": "PUBLIC"})))
            .await;
        hider.act(&game, "hide").await.refused(400, "NOT_ALLOWED");
        ada.act(&game, "resign").await.ok();
        replica
            .guest()
            .await
            .act(&game, "hide")
            .await
            .refused(403, "PERMISSION_DENIED");
        hider.act(&game, "hide").await.ok();
        assert!(!hider.paths("/v1/games").await.contains(&game));
        assert!(
            hider
                .paths("/v1/games?include_hidden=true")
                .await
                .contains(&game)
        );
        assert!(other.paths("/v1/games").await.contains(&game));
        hider.get(&game).await.ok();
    }
}
