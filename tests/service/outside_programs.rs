//! Real programs as outside engines.

use http::Method;

use crate::harness::*;

const TENGEN: &str = env!("CARGO_BIN_EXE_tengen");

/// Follows `hinter`'s hints until the game is over.
async fn play_out(client: &Client, request: Value, hinter: &str) -> Value {
    let path = client.create(request).await;
    loop {
        let is_mine = |game: &Value| may(game, 1, "HINT") || is_finished(game);
        let game = client.until(&path, is_mine).await;
        if is_finished(&game) {
            return game;
        }
        let request = json!({"think_ms": 10, "engine": hinter});
        let mut hint = client.post(&format!("{path}/hint"), request).await.ok();
        client.make(&path, hint["move"].take()).await.ok();
    }
}

async fn assert_faultless(replica: Replica) {
    let log = replica.stop().await;
    assert!(!log.contains("engine failed"), "{log}");
}

#[tokio::test]
async fn our_own_front_ends_play_whole_games() {
    let gomocup = [TENGEN, "engine", "gomocup", "--level", "2"];
    let engines = Engines::new()
        .with("brain", "gomocup", &gomocup, "swap2 = true")
        .with("go", "gtp", &[TENGEN, "engine", "gtp", "--level", "3"], "");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    for (name, rules) in [
        (
            "brain",
            json!({"gomoku": {"variant": "RENJU", "opening": "SOOSYRV_8"}}),
        ),
        (
            "brain",
            json!({"gomoku": {"variant": "CARO", "opening": "SWAP2", "size": 9}}),
        ),
        ("go", small_go()),
    ] {
        let game = play_out(&client, against(name, rules), "tengen").await;
        assert_ne!(result(&game).1, "ABORTED");
    }
    assert_faultless(replica).await;
}

#[tokio::test]
#[ignore = "needs GNU Go"]
async fn gnu_go_plays_a_handicap_game_to_its_end() {
    let engines = Engines::new().with("gnugo", "gtp", &["gnugo", "--mode", "gtp"], "");
    let (_world, replica) = engines.serve(&[]).await;
    let rules = json!({"go": {"size": 7, "handicap": 2, "scoring": "TERRITORY"}});
    let game = play_out(&replica.guest().await, against("gnugo", rules), "tengen").await;
    assert!(
        ["SCORE", "RESIGNATION"].contains(&result(&game).1),
        "{game}"
    );
    assert_faultless(replica).await;
}

#[tokio::test]
#[ignore = "needs katago, and KATAGO_MODEL set to the path of a network"]
async fn real_katago_plays_analyses_counts_and_reviews() {
    let model = std::env::var("KATAGO_MODEL").expect("KATAGO_MODEL names a network");
    let config = "numAnalysisThreads=1,numSearchThreads=1,nnMaxBatchSize=8";
    let command = [
        "katago",
        "analysis",
        "-model",
        &model,
        "-config",
        "/dev/null",
        "-override-config",
        config,
    ];
    let more = "default_for = ['review', 'analysis', 'scoring']\nreview_visits = 30";
    let engines = Engines::new().with("katago", "katago", &command, more);
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let rules = json!({"go": {"size": 7, "scoring": "TERRITORY"}});
    let game = play_out(&client, against("katago", rules), "katago").await;
    assert!(
        ["SCORE", "RESIGNATION"].contains(&result(&game).1),
        "{game}"
    );

    let lead = async |komi: f64| {
        let request = json!({"rules": {"go": {"size": 9, "komi": komi}}, "max_nodes": 30});
        let analysis = client.post("/v1/positions/analyze", request).await.ok();
        analysis["score_lead"].as_f64().unwrap()
    };
    assert!(lead(0.5).await > 3.0 && lead(14.5).await < -3.0);

    let wall = |column| (1..=9).map(move |row| format!("{column}{row}"));
    let white: Vec<_> = wall('F').chain(["A1".into()]).collect();
    let setup = json!({"black": Vec::from_iter(wall('E')), "white": white});
    let request = json!({"rules": {"go": {"size": 9}}, "setup": setup, "estimate_dead": true});
    let score = client.post("/v1/positions/score", request).await.ok();
    assert_eq!(score["dead"], json!(["A1"]));

    let file = "(;GM[1]SZ[9]KM[7]RE[B+R];B[ee];W[aa];B[gc];W[ia])";
    let imported = client.send(Method::POST, "/v1/games/import", file).await;
    let path = format!("{}/review", path_of(&imported.ok()["games"][0]));
    client.post(&path, json!({})).await.ok();
    let review = client
        .until(&path, |review| review["state"] == "DONE")
        .await;
    assert_eq!(
        json!([review["engine"], review["losing_ply"]]),
        json!(["katago", 2])
    );
    assert!(review["moves"][1]["points_lost"].as_f64().unwrap() > 5.0);
    assert_faultless(replica).await;
}
