//! Reviews of finished games.

use http::Method;

use crate::harness::*;

/// Black overlooks its five at move 9, and White blocks it.
const CARELESS: &str = "h8 g8 i8 h9 j8 i9 k8 i7 a15 l8";

async fn imported(client: &Client, query: &str, file: &str) -> String {
    path_of(
        &client
            .send(Method::POST, &format!("/v1/games/import?{query}"), file)
            .await
            .ok()["games"][0],
    )
}

async fn finished_review(client: &Client, game: &str) -> Value {
    client
        .until(&format!("{game}/review"), |review| {
            review["state"] != "RUNNING"
        })
        .await
}

#[tokio::test]
async fn a_review_names_the_missed_win_and_goes_into_the_sgf_and_a_graph() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let game = imported(&client, "game=gomoku", CARELESS).await;
    client
        .get(&format!("{game}/review"))
        .await
        .refused(404, "NOT_FOUND");
    assert_eq!(client.act(&game, "review").await.ok()["total_moves"], 10);

    let review = finished_review(&client, &game).await;
    assert_eq!(
        (&review["state"], review["moves"].as_array().unwrap().len()),
        (&json!("DONE"), 10)
    );
    assert_eq!(
        (
            &review["moves"][8]["judgment"],
            &review["moves"][8]["best_win_probability"]
        ),
        (&json!("MISSED_WIN"), &json!(1.0))
    );
    assert!(review["sides"][0]["accuracy"].as_f64().unwrap() < 100.0);
    assert!(
        client
            .get(&format!("{game}/export"))
            .await
            .text()
            .contains("Misses a forced win.")
    );
    assert_eq!(
        client
            .get(&format!("{game}/review/graph"))
            .await
            .header("content-type"),
        "image/svg+xml"
    );
}

#[tokio::test]
async fn a_claimed_foul_is_the_move_that_lost() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let rules = json!({"gomoku": {"variant": "RENJU", "fouls": "CLAIM"}});
    let game = client.create(solo(rules)).await;
    client
        .play_all(&game, "f8 a1 g8 a15 h9 o1 h10 o15 h8")
        .await;
    client.act(&game, "claim-foul").await.ok();
    client.act(&game, "review").await.ok();
    let review = finished_review(&client, &game).await;
    assert_eq!(
        (
            &review["losing_ply"],
            &review["moves"][8]["win_probability"]
        ),
        (&json!(9), &json!(0.0))
    );
}

#[tokio::test]
async fn a_stone_that_the_opening_confines_is_neither_praised_nor_marked_down() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let game = client
        .create(solo(json!({"gomoku": {"opening": "LONG_PRO"}})))
        .await;
    client.play_all(&game, "h8 h9 l8").await;
    client.act(&game, "resign").await.ok();
    client.act(&game, "review").await.ok();
    let review = finished_review(&client, &game).await;
    assert_eq!(
        column(list(&review["moves"]), "judgment"),
        json!(vec!["UNJUDGED"; 3])
    );
    let side = &review["sides"][0];
    assert_eq!(
        (&side["judged_moves"], &side["accuracy"]),
        (&json!(0), &json!(0.0))
    );
}

#[tokio::test]
async fn an_uneven_swap_opening_is_the_fault_of_the_seat_that_placed_it() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let file = "(;GM[4]SZ[15]RU[Freestyle]XO[Swap2]XC[black]RE[B+R];B[hh];W[ao];B[hg];W[hf])";
    let game = imported(&client, "", file).await;
    client.act(&game, "review").await.ok();
    let review = finished_review(&client, &game).await;
    assert_eq!(
        column(&list(&review["moves"])[..3], "judgment"),
        json!(["UNJUDGED", "UNJUDGED", "BLUNDER"])
    );
    let opener = &review["sides"][0];
    assert_eq!(
        (
            &review["losing_ply"],
            &opener["color"],
            &opener["judged_moves"]
        ),
        (&json!(3), &json!("WHITE"), &json!(2))
    );
    assert!(opener["accuracy"].as_f64().unwrap() < 60.0, "{opener}");
}

#[tokio::test]
async fn a_game_that_is_thrown_away_twice_is_lost_the_second_time() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let list = "g5 g6 k8 k7 f9 g8 k9 l10 f7 g7 e11 g10 e5 g9";
    let game = imported(&client, "variant=freestyle", list).await;
    client.act(&game, "review").await.ok();
    assert_eq!(finished_review(&client, &game).await["losing_ply"], 13);
}

#[tokio::test]
async fn a_review_of_go_gives_a_larger_board_fewer_nodes() {
    let (world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    for (size, nodes) in [(9, "400"), (19, "100")] {
        let record = format!("(;GM[1]SZ[{size}]KM[7]RE[B+R];B[dd])");
        let game = imported(&client, "", &record).await;
        client.act(&game, "review").await.ok();
        assert_eq!(finished_review(&client, &game).await["state"], "DONE");
        let searched = "SELECT assessments #>> '{0,go,nodes}' FROM reviews";
        assert_eq!(world.ask(searched).await, nodes);
        client.delete(&game).await.ok();
    }
}

#[tokio::test]
async fn a_review_survives_the_death_of_its_replica() {
    let (world, first) = serve(&[]).await;
    let client = first.guest().await;
    let game = imported(
        &client,
        "",
        "(;GM[1]SZ[9]RE[B+R];B[ee];W[aa];B[gc];W[ia];B[cg];W[ai];B[gg];W[ii])",
    )
    .await;
    client.act(&game, "review").await.ok();
    client
        .until(&format!("{game}/review"), |review| {
            review["moves"] != json!([])
        })
        .await;
    drop(first);

    let second = world.replica(&[]).await;
    let review = finished_review(&client.at(&second.address), &game).await;
    assert_eq!(
        column(list(&review["moves"]), "ply"),
        json!([1, 2, 3, 4, 5, 6, 7, 8])
    );
    assert_eq!(
        review["moves"][number(&review["losing_ply"]) as usize - 1]["color"],
        "WHITE"
    );
}

#[tokio::test]
async fn only_a_finished_stone_game_is_reviewed() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let (unfinished, tiles) = (
        client.create(against_engine(1)).await,
        client.create(solo(json!({"lianliankan": {}}))).await,
    );
    client.act(&tiles, "resign").await.ok();
    for game in [&unfinished, &tiles] {
        client.act(game, "review").await.refused(400, "NOT_ALLOWED");
    }
    client.act(&unfinished, "abort").await.ok();
    client.act(&unfinished, "review").await.ok();
    assert_eq!(finished_review(&client, &unfinished).await["state"], "DONE");
}
