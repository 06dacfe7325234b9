//! Finding an opponent by terms and rating.

use std::collections::HashMap;

use futures_util::future::join_all;

use crate::harness::*;

fn seeking(size: u8, more: Value) -> Value {
    plus(
        json!({"rules": {"gomoku": {"size": size}}, "opponent": {"match": {}}}),
        more,
    )
}

async fn seek(client: &Client, size: u8) -> Value {
    client
        .post("/v1/games", seeking(size, json!({})))
        .await
        .ok()
}

fn seat_of(game: &Value, client: &Client) -> usize {
    let mut seats = list(&game["seats"]).iter();
    seats
        .position(|seat| seat["user"]["id"] == client.id())
        .unwrap()
}

#[tokio::test]
async fn like_terms_meet_within_a_realm_unless_a_block_stands_between() {
    let (world, replica) = serve(&[]).await;
    let (ada, bob, eve) = tokio::join!(replica.guest(), replica.guest(), replica.guest());
    let foreigner = world.app(&replica, "root").await.acting_for("ada");
    ada.post(&format!("/v1/users/me/blocks/{}", eve.id()), json!({}))
        .await
        .ok();

    let (first, other_board) = (seek(&ada, 15).await, seek(&ada, 13).await);
    assert_eq!(seek(&ada, 15).await["id"], first["id"]);
    let timed = seeking(
        15,
        json!({"time_control": {"per_move": {"limit_ms": 60000}}}),
    );
    let unmatched = [
        seek(&eve, 15).await,
        seek(&foreigner, 15).await,
        bob.post("/v1/games", timed).await.ok(),
    ];
    assert_eq!(
        column(&unmatched, "state"),
        json!(["WAITING", "WAITING", "WAITING"])
    );
    bob.act(&path_of(&first), "join")
        .await
        .refused(404, "NOT_FOUND");
    assert_eq!(bob.paths("/v1/lobby").await.len(), 0);

    // Ada has waited longer than Eve, and the match ends the other seeks of both.
    let matched = seek(&bob.keyed("k"), 15).await;
    assert_eq!(
        (&matched["id"], &matched["state"]),
        (&first["id"], &json!("ACTIVE"))
    );
    assert_eq!(seek(&bob.keyed("k"), 15).await["id"], first["id"]);
    for (client, game) in [(&ada, &other_board), (&bob, &unmatched[2])] {
        let game = client.get(&path_of(game)).await.ok();
        assert_eq!(
            (result(&game), &game["next_game_id"]),
            ((0, "ABORTED"), &first["id"])
        );
        assert_eq!(client.paths("/v1/games").await, [path_of(&first)]);
    }
    eve.act(&path_of(&unmatched[0]), "abort").await.ok();

    // Whoever asks first, and however often they ask again, the seats change round.
    let mut seat = seat_of(&matched, &ada);
    for [early, late] in [[&ada, &bob], [&bob, &ada], [&bob, &ada], [&ada, &bob]] {
        early
            .act(&path_of(&seek(early, 15).await), "abort")
            .await
            .ok();
        seek(early, 15).await;
        seat = 1 - seat;
        assert_eq!(seat_of(&seek(late, 15).await, &ada), seat);
    }

    let rated = json!({"rated": true, "time_control": {"per_move": {"limit_ms": 60000}}});
    for (more, field) in [
        (json!({"first_mover": "ME"}), "first_mover"),
        (json!({"color": "BLACK"}), "color"),
        (rated, "rated"),
    ] {
        let refusal = ada.post("/v1/games", seeking(15, more)).await;
        assert_eq!(
            refusal.refused(400, "INVALID_ARGUMENT")["metadata"]["field"],
            field
        );
    }
}

#[tokio::test]
async fn a_crowd_on_two_replicas_is_matched_once_each() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let guests = join_all((0..21).map(|_| first.guest())).await;
    let seeks = guests.iter().enumerate().map(async |(index, guest)| {
        let guest = guest.at([&first.address, &second.address][index % 2]);
        path_of(&seek(&guest, 15).await)
    });
    let mut seekers: HashMap<String, usize> = HashMap::new();
    for (guest, game) in guests.iter().zip(join_all(seeks).await) {
        assert_eq!(guest.paths("/v1/games").await, [game.as_str()]);
        *seekers.entry(game).or_default() += 1;
    }
    assert_eq!(seekers.values().filter(|&&count| count == 2).count(), 10);
    let states =
        "SELECT array_agg(state ORDER BY number) FILTER (WHERE state <> 'active') FROM games";
    assert_eq!(world.ask(states).await, "{waiting}");
}

#[tokio::test]
async fn a_range_widens_for_those_who_stay_and_those_who_leave_are_not_matched() {
    let (world, replica) = serve(&[("TENGEN_SEEK_LIMIT_MS", "3000")]).await;
    let (ada, bob, gone) = tokio::join!(replica.user("ada"), replica.user("bob"), replica.guest());
    let rating = format!(
        "INSERT INTO ratings SELECT id, 'gomoku-freestyle-15', realm_id, 2500, 60, 0.06, 30 FROM users WHERE id = '{}'",
        bob.id()
    );
    world.execute(&rating).await;
    let rated = seeking(
        15,
        json!({"rated": true, "time_control": {"per_move": {"limit_ms": 60000}}}),
    );
    let adas = path_of(&ada.post("/v1/games", rated.clone()).await.ok());
    let mut watched = ada.stream(&format!("{adas}/watch")).await;
    let bobs = bob
        .post(
            "/v1/games",
            plus(
                rated,
                json!({"opponent": {"match": {"rating_range": 1000}}}),
            ),
        )
        .await
        .ok();
    let _present = bob.stream("/v1/users/me/watch").await;
    assert_eq!(bobs["state"], "WAITING");

    let left = seek(&gone, 15).await;
    let waiting = "SELECT count(*) FROM games WHERE state = 'waiting'";
    eventually("one seek to expire", async || {
        (world.ask(waiting).await != "3").then_some(())
    })
    .await;
    assert_eq!(
        result(&gone.get(&path_of(&left)).await.ok()),
        (0, "EXPIRED")
    );
    assert_eq!(world.ask(waiting).await, "2");

    world
        .execute("UPDATE seeks SET create_time = create_time - interval '80 s'")
        .await;
    watched.find(|event| event["joined"].is_object()).await;
    let pointer = bob.get(&path_of(&bobs)).await.ok();
    let game = bob
        .get(&format!("/v1/games/{}", text(&pointer["next_game_id"])))
        .await
        .ok();
    assert_eq!((path_of(&game), &game["state"]), (adas, &json!("ACTIVE")));
    assert_eq!(game["seats"][seat_of(&game, &bob)]["rating"], 2500.0);
}
