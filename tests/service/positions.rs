//! Questions about positions without a game.

use crate::harness::*;

async fn ask(client: &Client, call: &str, body: Value) -> Answer {
    client.post(&format!("/v1/positions/{call}"), body).await
}

#[tokio::test]
async fn inspect_gives_a_result_only_at_the_end_and_names_an_illegal_move() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let four = plus(
        gomoku(),
        json!({"setup": {"white": ["a1", "b1", "c1", "d1"], "to_move": "WHITE"}}),
    );
    assert_eq!(
        ask(&client, "inspect", four.clone())
            .await
            .ok()
            .get("result"),
        None
    );
    let won = ask(
        &client,
        "inspect",
        plus(four.clone(), json!({"moves": ["e1"]})),
    )
    .await
    .ok();
    assert_eq!(
        won["result"],
        json!({"winner_seat": 0, "winner_color": "WHITE", "reason": "FIVE"})
    );

    for (moves, reason) in [
        (["h8", "a1"], "POINT_OCCUPIED"),
        (["h8", "p1"], "POINT_OFF_BOARD"),
        (["e1", "h8"], "GAME_OVER"),
    ] {
        let refusal = ask(
            &client,
            "inspect",
            plus(four.clone(), json!({"moves": moves})),
        )
        .await;
        assert_eq!(refusal.refused(400, reason)["metadata"]["move_index"], "1");
    }
}

#[tokio::test]
async fn analysis_ranks_its_lines_repeats_under_a_node_limit_and_counts_a_forced_win() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let request = plus(
        gomoku(),
        json!({"moves": ["h8", "h9", "j10"], "lines": 3, "max_nodes": 20_000}),
    );
    let analysis = ask(&client, "analyze", request.clone()).await.ok();
    let chances: Vec<f64> = list(&analysis["candidates"])
        .iter()
        .map(|each| each["win_probability"].as_f64().unwrap())
        .collect();
    assert!(
        chances.len() == 3 && chances.is_sorted_by(|a, b| a >= b),
        "{analysis}"
    );
    assert_eq!(ask(&client, "analyze", request).await.ok(), analysis);

    let confined = json!({"rules": {"gomoku": {"opening": "PRO"}}, "moves": ["h8", "h9"]});
    ask(&client, "analyze", confined)
        .await
        .refused(400, "INVALID_ARGUMENT");

    let three = plus(
        gomoku(),
        json!({"setup": {"black": ["h8", "i8", "j8"]}, "max_nodes": 20_000}),
    );
    assert_eq!(
        ask(&client, "analyze", three).await.ok()["candidates"][0]["win_in"],
        3
    );
}

#[tokio::test]
async fn the_solver_finds_a_win_or_proves_that_there_is_none() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let two_twos = plus(
        gomoku(),
        json!({"setup": {"black": ["f8", "g8", "h9", "h10"]}, "think_ms": 10_000}),
    );
    assert_eq!(
        ask(&client, "solve", two_twos.clone()).await.ok()["verdict"],
        "NO_WIN"
    );
    assert_eq!(
        ask(&client, "solve", plus(two_twos, json!({"kind": "VCT"})))
            .await
            .ok()["verdict"],
        "WIN"
    );
    ask(&client, "solve", json!({"rules": {"go": {}}}))
        .await
        .refused(400, "INVALID_ARGUMENT");
}

#[tokio::test]
async fn a_go_board_is_counted_and_analysed() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let setup = json!({"black": ["C1", "C2", "C3", "C4", "C5"], "white": ["D1", "D2", "D3", "D4", "D5", "A3"]});
    let board =
        json!({"rules": {"go": {"size": 5, "scoring": "TERRITORY", "komi": 0}}, "setup": setup});
    let score = ask(
        &client,
        "score",
        plus(board.clone(), json!({"dead": ["A3"]})),
    )
    .await
    .ok();
    assert_eq!(
        (
            &score["black_score"],
            &score["white_score"],
            &score["owners"][2]
        ),
        (&json!(11.0), &json!(5.0), &json!("XXXOO"))
    );
    ask(
        &client,
        "score",
        plus(board.clone(), json!({"dead": ["A1"]})),
    )
    .await
    .refused(400, "INVALID_ARGUMENT");

    let analysis = ask(&client, "analyze", plus(board, json!({"max_nodes": 500})))
        .await
        .ok();
    assert_eq!(list(&analysis["ownership"]).len(), 25);
    assert!(analysis["score_lead"].is_f64());
}

#[tokio::test]
async fn a_search_that_nobody_waits_for_frees_its_thread() {
    let metrics = format!("127.0.0.1:{}", free_port());
    let (_world, replica) = serve(&[
        ("TENGEN_SEARCH_THREADS", "1"),
        ("TENGEN_METRICS_LISTEN", &metrics),
    ])
    .await;
    let client = replica.guest().await;
    let long = plus(
        gomoku(),
        json!({"moves": ["h8", "h9", "j10"], "think_ms": 10_000}),
    );
    ask(
        &client.with("grpc-timeout", "500m"),
        "analyze",
        long.clone(),
    )
    .await
    .refused(504, "DEADLINE_EXCEEDED");
    ask(&client, "analyze", plus(long, json!({"max_nodes": 1})))
        .await
        .ok();

    let page = Client::new(&metrics).get("/metrics").await.text();
    let count = |bound: &str| {
        page.lines().find_map(|line| {
            line.strip_prefix(&format!(
                r#"tengen_search_seconds_bucket{{priority="analysis",le="{bound}"}} "#
            ))
        })
    };
    assert_eq!(
        count("10").unwrap(),
        count("+Inf").unwrap(),
        "a search ran to its limit"
    );
}

#[tokio::test]
async fn outside_a_game_seat_one_is_the_opener() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    for (opening, moves, instruction) in [
        ("SOOSYRV_8", "h8 h9", "Seat 1 places"),
        ("SOOSYRV_8", "h8 h9 h10", "Seat 2 chooses"),
        ("SOOSYRV_8", "h8 h9 h10 i9", "Seat 2 declares"),
        ("TARAGUCHI_10", "h8", "Seat 2 chooses"),
        ("TARAGUCHI_10", "h8 h9", "Seat 1 chooses"),
        ("SWAP2", "h8 h9 h10", "Seat 2 chooses"),
    ] {
        let moves: Vec<_> = moves.split(' ').collect();
        let request =
            json!({"rules": {"gomoku": {"variant": "RENJU", "opening": opening}}, "moves": moves});
        let answer = client.post("/v1/positions/inspect", request).await.ok();
        let step = &position(&answer)["opening_step"];
        assert!(
            text(&step["instruction"]).starts_with(instruction),
            "{opening} {step}"
        );
    }
}

#[tokio::test]
async fn threats_are_shown_except_where_they_would_be_help() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let three = json!([{"color": "BLACK", "kind": "OPEN_THREE", "stones": ["g8", "h8", "i8"], "answers": ["f8", "j8"]}]);
    let rated = json!({"rated": true, "time_control": {"per_move": {"limit_ms": 60_000}}});
    let claimed = json!({"rules": {"gomoku": {"variant": "RENJU", "fouls": "CLAIM"}}});
    for (terms, threats) in [(json!({}), three), (rated, json!([])), (claimed, json!([]))] {
        let game = ada.invite(&bob, plus(gomoku(), terms)).await;
        for (turn, point) in ["h8", "a1", "g8", "a15", "i8"].into_iter().enumerate() {
            [&ada, &bob][turn % 2].play(&game, point).await.ok();
        }
        assert_eq!(position(&bob.get(&game).await.ok())["threats"], threats);
        let replayed = bob.get(&format!("{game}/positions/5")).await.ok();
        assert_eq!(replayed["gomoku"]["threats"], threats);
    }
}
