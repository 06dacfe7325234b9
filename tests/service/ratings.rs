//! Rated games and leaderboards.

use crate::harness::*;

fn rated() -> Value {
    plus(
        gomoku(),
        json!({"rated": true, "time_control": {"fischer": {"initial_ms": 600_000}}}),
    )
}

async fn ratings(player: &Client) -> Value {
    player.get("/v1/users/me").await.ok()["ratings"].take()
}

#[tokio::test]
async fn a_rating_changes_exactly_once_and_not_for_an_aborted_game() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    ada.act(&ada.invite(&bob, rated()).await, "abort")
        .await
        .ok();
    assert_eq!(ratings(&ada).await, json!([]));

    let game = ada.invite(&bob, rated()).await;
    ada.play(&game, "h8").await.ok();
    ada.act(&game, "undo").await.refused(400, "NOT_ALLOWED");
    bob.act(&game, "hint").await.refused(400, "NOT_ALLOWED");
    let repeating = bob.keyed("resign");
    tokio::join!(
        repeating.act(&game, "resign"),
        repeating.act(&game, "resign"),
        bob.act(&game, "resign")
    );

    // Glicko-2's figures for one game between newcomers.
    for (player, wanted) in [(&ada, 1662.3), (&bob, 1337.7)] {
        let rating = ratings(player).await[0].take();
        assert!(
            (rating["rating"].as_f64().unwrap() - wanted).abs() < 0.1,
            "{rating}"
        );
        assert_eq!(
            (&rating["pool"], &rating["games"], &rating["provisional"]),
            (&json!("gomoku-freestyle-15"), &json!(1), &json!(true))
        );
    }
}

#[tokio::test]
async fn a_clock_too_short_for_a_first_move_takes_no_rating() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let trap = json!({"time_control": {"fischer": {"initial_ms": 1, "increment_ms": 600_000}}});
    let game = ada.invite(&bob, plus(rated(), trap)).await;
    assert_eq!(result(&bob.until(&game, is_finished).await), (0, "ABORTED"));
    assert_eq!(ratings(&ada).await, json!([]));
}

#[tokio::test]
async fn only_an_even_timed_game_between_members_is_rated() {
    let (_world, replica) = serve(&[]).await;
    let (ada, guest) = (replica.user("ada").await, replica.guest().await);
    let open = plus(rated(), json!({"opponent": {"anyone": {}}}));
    for flaw in [
        json!({"opponent": {"engine": {}}}),
        json!({"opponent": {"user": {"user_id": guest.id()}}}),
        json!({"time_control": null}),
        json!({"moves": ["h8"]}),
        json!({"rules": {"go": {"handicap": 2}}}),
    ] {
        ada.post("/v1/games", plus(open.clone(), flaw))
            .await
            .refused(400, "INVALID_ARGUMENT");
    }
    guest
        .post("/v1/games", open.clone())
        .await
        .refused(400, "INVALID_ARGUMENT");
    guest
        .act(&ada.create(open).await, "join")
        .await
        .refused(400, "NOT_ALLOWED");
}

#[tokio::test]
async fn a_leaderboard_leaves_out_provisional_players() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob, newcomer) = (
        replica.user("ada").await,
        replica.user("bob").await,
        replica.user("cyd").await,
    );
    for round in 0..24 {
        let loser = if round % 3 == 1 { &ada } else { &bob };
        loser
            .act(&ada.invite(&bob, rated()).await, "resign")
            .await
            .ok();
    }
    bob.act(&newcomer.invite(&bob, rated()).await, "resign")
        .await
        .ok();

    let entries = ada
        .all(
            "/v1/leaderboards/gomoku-freestyle-15?page_size=1",
            "entries",
        )
        .await;
    assert_eq!(column(&entries, "rank"), json!([1, 2]));
    assert_eq!(
        column(list(&column(&entries, "user")), "display_name"),
        json!(["ada", "bob"])
    );
    let late = replica.user("dan").await;
    let begun = late.invite(&bob, rated()).await;
    late.play(&begun, "h8").await.ok();
    bob.play(&begun, "h9").await.ok();
    bob.delete("/v1/users/me").await.ok();
    assert!(
        ratings(&late).await[0]["deviation"].as_f64().unwrap() < 280.0,
        "it was rated as against a newcomer"
    );
    ada.get("/v1/leaderboards/chess")
        .await
        .refused(404, "NOT_FOUND");
}
