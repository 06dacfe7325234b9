//! What KataGo's protocol gives, from a stand-in whose figures are known.

use http::Method;

use crate::harness::*;

const DEFAULT: &str = "default_for = ['review', 'analysis', 'scoring']\nprocesses = 1";

async fn last_query(engines: &Engines) -> Value {
    engines.heard("katago", "boardXSize").await.parse().unwrap()
}

async fn reviewed(client: &Client, game: &str, engine: &str) -> Value {
    let path = format!("{game}/review");
    client.post(&path, json!({"engine": engine})).await.ok();
    client
        .until(&path, |review| review["state"] != "RUNNING")
        .await
}

async fn short_game(client: &Client) -> String {
    let file = "(;GM[1]SZ[5]RE[W+R];B[cc];W[bb];B[aa];W[dd];B[ee])";
    let games = client.send(Method::POST, "/v1/games/import", file).await;
    path_of(&games.ok()["games"][0])
}

#[tokio::test]
async fn it_is_told_the_whole_game_and_the_visits_of_its_level() {
    let engines = Engines::new().stand_in("katago", "");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("katago", &[&report("E5", 0.5, 0.0, json!({}))]);
    let rules = json!({"size": 9, "handicap": 2, "handicap_bonus": "N", "ko": "SITUATIONAL", "allow_suicide": true});
    let engine = json!({"name": "katago", "level": 5, "think_ms": 1500});
    let request = json!({"rules": {"go": rules}, "opponent": {"engine": engine}, "moves": ["A1"]});
    let game = client
        .create(plus(request, json!({"color": "WHITE"})))
        .await;
    assert_eq!(moves(&client.get(&game).await.ok()), ["A1", "E5"]);
    let query = last_query(&engines).await;
    let rules = &query["rules"];
    assert_eq!(
        json!([
            rules["ko"],
            rules["scoring"],
            rules["suicide"],
            rules["whiteHandicapBonus"],
            query["komi"]
        ]),
        json!(["SITUATIONAL", "AREA", true, "0", 2.5])
    );
    assert_eq!(
        json!([
            query["initialStones"],
            query["initialPlayer"],
            query["moves"]
        ]),
        json!([[["B", "G7"], ["B", "C3"]], "W", [["W", "A1"]]])
    );
    assert_eq!(
        json!([query["maxVisits"], query["overrideSettings"]["maxTime"]]),
        json!([40, 1.5])
    );
}

#[tokio::test]
async fn analyses_and_hints_name_their_engine() {
    let engines = Engines::new()
        .stand_in("katago", DEFAULT)
        .stand_in("gtp", "sizes = [5]");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("katago", &[&report("B2", 0.75, 3.5, json!({}))]);
    let analyse = async |more| {
        let request = json!({"rules": small_go(), "moves": ["C3"], "max_nodes": 30});
        client
            .post("/v1/positions/analyze", plus(request, more))
            .await
    };
    let analysis = analyse(json!({})).await.ok();
    assert_eq!(
        json!([
            analysis["engine"],
            analysis["score_lead"],
            analysis["candidates"][0]["win_probability"]
        ]),
        json!(["katago", 3.5, 0.25])
    );
    assert_eq!(last_query(&engines).await["maxVisits"], 30);
    for more in [
        json!({"engine": "tengen"}),
        json!({"rules": {"gomoku": {}}}),
    ] {
        assert_eq!(analyse(more).await.ok()["engine"], "tengen");
    }
    for more in [
        json!({"engine": "gtp"}),
        json!({"engine": "\0"}),
        json!({"engine": "katago", "rules": {"gomoku": {}}}),
    ] {
        let refusal = analyse(more).await.refused(400, "INVALID_ARGUMENT");
        assert_eq!(refusal["metadata"]["field"], "engine");
    }

    let game = client.create(solo(small_go())).await;
    let hint = client.act(&game, "hint").await.ok();
    assert_eq!(
        json!([hint["engine"], hint["move"]["point"]]),
        json!(["katago", "B2"])
    );
    engines.script("katago", &[r#""error":"no GPU""#]);
    client
        .act(&game, "hint")
        .await
        .refused(503, "ENGINE_FAILED");
}

#[tokio::test]
async fn it_finds_the_dead_stones_and_its_failure_ends_no_game() {
    let engines = Engines::new().stand_in("katago", DEFAULT);
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let all_white = report("pass", 0.0, -25.0, json!({"ownership": vec![-0.9; 25]}));
    engines.script("katago", &[&all_white]);
    let request =
        json!({"rules": small_go(), "moves": ["C3", "pass", "C4"], "estimate_dead": true});
    let score = async || {
        client
            .post("/v1/positions/score", request.clone())
            .await
            .ok()
    };
    assert_eq!(score().await["dead"], json!(["C4", "C3"]));
    engines.script(
        "katago",
        &[&all_white, &report("pass", 0.5, 0.0, json!({}))],
    );
    assert_eq!(score().await["dead"], json!([]), "ours breaks the tie");

    for (act, is_katagos) in [(&*all_white, true), ("crash", false)] {
        engines.script("katago", &[act]);
        let game = client.create(solo(small_go())).await;
        client.play_all(&game, "C3 pass pass").await;
        let phase = |game: &Value| position(game)["scoring_phase"].clone();
        let game = client
            .until(&game, |game| phase(game)["score"].is_object())
            .await;
        assert_eq!(phase(&game)["dead"] == json!(["C3"]), is_katagos);
    }
}

#[tokio::test]
async fn a_review_gives_points_and_judges_by_them_once_the_game_is_decided() {
    let engines = Engines::new().stand_in("katago", DEFAULT);
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let game = short_game(&client).await;
    let searches = [
        ("C3", 0.6, 1.0),
        ("A1", 0.6, 1.0),
        ("A1", 0.62, 8.0),
        ("A1", 0.04, -10.0),
        ("A1", 0.05, -6.0),
        ("A1", 0.01, -16.0),
    ];
    let mut acts = searches
        .map(|(best, chance, lead)| report(best, chance, lead, json!({})))
        .to_vec();
    acts.insert(3, "crash".to_owned());
    engines.script("katago", &Vec::from_iter(acts.iter().map(String::as_str)));

    let review = reviewed(&client, &game, "").await;
    let moves = list(&review["moves"]);
    assert_eq!(
        column(moves, "score_lead"),
        json!([1.0, 8.0, -10.0, -6.0, -16.0])
    );
    assert_eq!(
        column(moves, "points_lost"),
        json!([0.0, 7.0, 18.0, 4.0, 10.0])
    );
    assert_eq!(
        column(moves, "judgment"),
        json!(["GOOD", "GOOD", "BLUNDER", "INACCURACY", "BLUNDER"])
    );
    assert_eq!(
        json!([review["engine"], review["warning"], review["losing_ply"]]),
        json!(["katago", "", 3])
    );
    let record = client.get(&format!("{game}/export")).await.text();
    for words in [
        "Reviewed by katago.",
        "White leads by 10.0. It loses 18.0 points.",
    ] {
        assert!(record.contains(words), "{record}");
    }
}

#[tokio::test]
async fn each_engines_review_is_kept_and_a_weak_one_says_so() {
    let engines = Engines::new().stand_in("katago", "");
    let (world, replica) = engines.serve(&[]).await;
    let app = world.app(&replica, "club").await;
    let client = app.acting_for("ada");
    let game = short_game(&client).await;
    let path = format!("{game}/review");
    let own = reviewed(&client, &game, "").await;
    assert_eq!(own["engine"], "tengen");
    assert_eq!(own["warning"], "");
    assert!(own["moves"][4]["points_lost"].is_number());
    client
        .get(&format!("{path}?engine=katago"))
        .await
        .refused(404, "NOT_FOUND");
    client
        .get(&format!("{path}?engine=%00"))
        .await
        .refused(400, "INVALID_ARGUMENT");

    engines.script(
        "katago",
        &[&report("A1", 0.5, 0.0, json!({"rootInfo": {"visits": 3}}))],
    );
    let other = reviewed(&client, &game, "katago").await;
    assert_eq!(other["engine"], "katago");
    assert!(text(&other["warning"]).contains("3 visits"));
    assert_eq!(client.get(&format!("{path}?engine=tengen")).await.ok(), own);
    assert_eq!(reviewed(&client, &game, "").await, other);
    assert_eq!(reviewed(&client, &game, "tengen").await, own);

    let events = app.feed(&mut String::new()).await;
    let finished = events
        .iter()
        .filter(|event| event["type"] == "review.finished");
    assert_eq!(finished.count(), 2);

    let as_of_the_first_release = "UPDATE reviews SET assessments = assessments #- '{0,go}'";
    world.execute(as_of_the_first_release).await;
    assert!(text(&client.get(&path).await.ok()["warning"]).contains("0.1.0"));
    client.delete(&game).await.ok();
    assert_eq!(world.ask("SELECT count(*) FROM outside_reviews").await, "0");
}

#[tokio::test]
async fn a_review_whose_engine_is_gone_waits_then_fails_and_can_be_asked_for_again() {
    let engines = Engines::new().stand_in("katago", "grace_ms = 600000");
    let (world, first) = engines.serve(&[]).await;
    let client = first.guest().await;
    let game = short_game(&client).await;
    let (path, good) = (format!("{game}/review"), report("A1", 0.5, 0.0, json!({})));
    engines.script("katago", &[&good, &good, "until-stopped"]);
    client.post(&path, json!({"engine": "katago"})).await.ok();
    client
        .until(&path, |review| review["moves"] != json!([]))
        .await;
    first.stop().await;

    let second = world.replica(&[]).await;
    let job = "FROM jobs WHERE kind = 'outside_review'";
    eventually("the review to be passed on", async || {
        let row = world
            .ask(&format!("SELECT progress >= '2' AND failures = 0 {job}"))
            .await;
        (row == "true").then_some(())
    })
    .await;
    eventually("the rollout to be over", async || {
        world
            .execute("UPDATE jobs SET progress = '600', failures = 3 WHERE kind = 'outside_review'")
            .await;
        (world.ask(&format!("SELECT count(*) {job}")).await == "0").then_some(())
    })
    .await;
    let has_failed = |review: &Value| review["state"] == "FAILED";
    client.at(&second.address).until(&path, has_failed).await;
    second.stop().await;

    engines.script("katago", &[&good]);
    let third = engines.replica(&world, &[]).await;
    let review = reviewed(&client.at(&third.address), &game, "").await;
    assert_eq!(review["engine"], "katago");
    assert_eq!(
        column(list(&review["moves"]), "ply"),
        json!([1, 2, 3, 4, 5])
    );
}
