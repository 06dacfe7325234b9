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
        json!({"rules": {"go": {"komi": 0.5}}}),
        json!({"rules": {"go": {"komi": 100}}}),
    ] {
        ada.post("/v1/games", plus(open.clone(), flaw))
            .await
            .refused(400, "INVALID_ARGUMENT");
    }
    ada.create(plus(open.clone(), json!({"rules": {"go": {"komi": 6.5}}})))
        .await;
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

#[tokio::test]
async fn seats_show_ratings_and_records_count_every_kind_of_game() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let figures = |game: &Value, field| {
        let seats = list(&game["seats"]).iter();
        seats
            .map(|seat| seat[field].as_f64().map(f64::round))
            .collect::<Vec<_>>()
    };
    let first = ada.invite(&bob, rated()).await;
    let ended = bob.act(&first, "resign").await.ok()["game"].take();
    for game in [
        ended,
        ada.get(&first).await.ok(),
        ada.get("/v1/games").await.ok()["games"][0].take(),
    ] {
        assert_eq!(figures(&game, "rating"), [Some(1500.0); 2]);
        assert_eq!(figures(&game, "rating_change"), [Some(162.0), Some(-162.0)]);
    }
    let second = ada
        .create(plus(rated(), json!({"opponent": {"anyone": {}}})))
        .await;
    assert_eq!(
        figures(&bob.get(&second).await.ok(), "rating"),
        [Some(1662.0), None]
    );
    bob.act(&second, "join").await.ok();
    let going_on = ada.play(&second, "h8").await.ok()["game"].take();
    assert_eq!(figures(&going_on, "rating"), [Some(1662.0), Some(1338.0)]);
    assert_eq!(figures(&going_on, "rating_change"), [None; 2]);

    for player in [&ada, &bob] {
        player
            .post(&format!("{second}/offers"), json!({"kind": "DRAW"}))
            .await
            .ok();
    }
    for game in [
        ada.invite(&bob, gomoku()).await,
        ada.create(against_engine(1)).await,
        ada.create(solo(json!({"gomoku": {}}))).await,
    ] {
        ada.act(&game, "resign").await.ok();
    }
    ada.act(&ada.invite(&bob, gomoku()).await, "abort")
        .await
        .ok();
    ada.send(
        http::Method::POST,
        "/v1/games/import",
        "(;GM[4]RE[B+R];B[hh])",
    )
    .await
    .ok();
    let tally = |each: &Value| ["wins", "losses", "draws"].map(|field| number(&each[field]));
    let record = bob
        .get(&format!("/v1/users/{}/record", ada.id()))
        .await
        .ok();
    assert_eq!(
        (tally(&record), tally(&ratings(&ada).await[0])),
        ([1, 2, 1], [1, 0, 1])
    );
    assert_eq!(
        column(list(&record["lines"]), "kind"),
        json!(["ENGINE", "RATED", "UNRATED"])
    );
    assert_eq!(tally(&bob.get("/v1/users/me/record").await.ok()), [1, 1, 1]);
}

#[tokio::test]
async fn absence_widens_the_deviation_until_the_next_game() {
    let (world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    bob.act(&ada.invite(&bob, rated()).await, "resign")
        .await
        .ok();
    world
        .execute("UPDATE ratings SET rating = 1500, deviation = 60, volatility = 0.06")
        .await;
    let away = format!(
        "UPDATE records SET update_time = now() - interval '501 days' WHERE user_id = '{}'",
        ada.id()
    );
    world.execute(&away).await;
    let deviation = async |player| ratings(player).await[0]["deviation"].as_f64().unwrap();
    // The square root of 60² + 100 × (0.06 × 173.7178)².
    assert_eq!(
        (deviation(&ada).await, deviation(&bob).await),
        (120.2665, 60.0)
    );
    for (query, count) in [("", 1), ("?include_provisional=true", 2)] {
        let board = ada
            .get(&format!("/v1/leaderboards/gomoku-freestyle-15{query}"))
            .await
            .ok();
        assert_eq!(list(&board["entries"]).len(), count);
    }

    let game = bob
        .act(&ada.invite(&bob, rated()).await, "resign")
        .await
        .ok()["game"]
        .take();
    let change = |seat: usize| game["seats"][seat]["rating_change"].as_f64().unwrap();
    assert!(change(0) > -3.0 * change(1), "{game}");
    assert!((110.0..120.0).contains(&deviation(&ada).await));
}
