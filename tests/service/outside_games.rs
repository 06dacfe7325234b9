//! Choosing an outside engine as an opponent, and what it is told.

use crate::harness::*;

fn with_engine(name: &str, rules: Value, engine: Value) -> Value {
    let engine = plus(json!({"name": name}), engine);
    json!({"rules": rules, "opponent": {"engine": engine}})
}

/// What the stand-in has heard since `first`, with a bar between the lines.
fn told(engines: &Engines, name: &str, first: &str) -> String {
    let heard = engines.lines(name, "heard");
    let start = heard.iter().rposition(|line| line.starts_with(first));
    heard[start.unwrap()..].join("|")
}

#[tokio::test]
async fn the_list_has_what_the_file_allows_and_the_engine_takes() {
    let engines = Engines::new()
        .stand_in("gomocup", "variants = ['renju']")
        .stand_in("gtp", "sizes = [9, 19]\nko = ['simple']")
        .stand_in("katago", "default_for = ['review']");
    let (_world, replica) = engines.serve(&[]).await;
    let has_asked = |answer: &Value| answer["engines"][1]["games"][0]["sizes"][2] == 10;
    let answer = replica.guest().await.until("/v1/engines", has_asked).await;
    let listed = list(&answer["engines"]);
    assert_eq!(
        column(listed, "name"),
        json!(["tengen", "gomocup", "gtp", "katago"])
    );
    assert_eq!(
        column(list(&listed[0]["games"]), "game"),
        json!(["GOMOKU", "GO", "LIANLIANKAN"])
    );
    assert_eq!(listed[1]["games"][0]["variants"], json!(["RENJU"]));
    let go = &listed[2]["games"][0];
    assert_eq!(
        json!([go["sizes"], go["kos"], listed[2]["uses"]]),
        json!([[9, 19], ["SIMPLE"], ["PLAY"]])
    );
    assert_eq!(
        json!([listed[3]["default_for"], column(listed, "has_levels")]),
        json!([["REVIEW"], [true, false, false, true]])
    );
}

#[tokio::test]
async fn what_an_engine_cannot_play_is_refused_at_creation() {
    let engines = Engines::new()
        .stand_in("gomocup", "variants = ['renju']\nsizes = [7, 15]")
        .stand_in("gtp", "scoring = ['area']\nko = ['positional']")
        .stand_in("katago", "");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let renju = |size| json!({"gomoku": {"variant": "RENJU", "size": size}});
    let uneven = json!({"setup": {"black": ["h8", "h9"]}});
    for (request, cause) in [
        (against("leela", small_go()), "tengen, gomocup, gtp, katago"),
        (against("gomocup", small_go()), "only Gomoku"),
        (against("gomocup", json!({"gomoku": {}})), "`variant`"),
        (against("gomocup", renju(19)), "only on [7, 15]"),
        (against("gomocup", renju(7)), "refuses this `size`"),
        (plus(against("gomocup", renju(15)), uneven), "`setup`"),
        (against("gtp", json!({"lianliankan": {}})), "only Go"),
        (against("gtp", json!({"go": {"size": 7}})), "refuses"),
        (
            against("gtp", json!({"go": {"scoring": "TERRITORY"}})),
            "`scoring`",
        ),
        (against("gtp", json!({"go": {"ko": "SIMPLE"}})), "`ko`"),
        (
            against("gtp", json!({"go": {"allow_suicide": true}})),
            "`allow_suicide`",
        ),
        (against("katago", json!({"go": {"komi": 200}})), "`komi`"),
    ] {
        let refusal = client.post("/v1/games", request).await;
        let refusal = refusal.refused(400, "INVALID_ARGUMENT");
        assert_eq!(refusal["metadata"]["field"], "opponent.engine.name");
        assert!(text(&refusal["detail"]).contains(cause), "{refusal}");
    }
    assert!(client.paths("/v1/games?").await.is_empty());
}

#[tokio::test]
async fn the_default_opponent_is_the_operators_where_it_can_play() {
    let engines = Engines::new().stand_in("gtp", "default_for = ['play']");
    let (world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    for (name, rules, seated) in [
        ("", small_go(), json!(["gtp", 8])),
        ("tengen", small_go(), json!(["tengen", 3])),
        ("", json!({"go": {"size": 7}}), json!(["tengen", 3])),
        ("", json!({"gomoku": {}}), json!(["tengen", 3])),
    ] {
        let game = client.post("/v1/games", against(name, rules)).await.ok();
        let engine = &game["seats"][1]["engine"];
        assert_eq!(json!([engine["name"], engine["level"]]), seated);
    }

    engines.script("gtp", &["C3"]);
    let players = json!([{"engine": {"name": "gtp"}}, {"external_id": "ada"}]);
    let request = json!({"rules": small_go(), "players": players});
    let app = world.app(&replica, "club").await;
    let game = app.post("/v1/app/games", request).await.ok();
    assert_eq!(moves(&game), ["C3"]);
    let record = app.get(&format!("{}/export", path_of(&game))).await.text();
    assert!(record.contains("PB[gtp level 8]"), "{record}");
}

#[tokio::test]
async fn a_gtp_engine_is_told_the_rules_komi_handicap_history_and_time() {
    let commands = "kgs-rules set_free_handicap time_settings time_left kgs-genmove_cleanup";
    let more = format!("sizes = [9]\nenv.COMMANDS = '{commands}'");
    let engines = Engines::new().stand_in("gtp", &more);
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let clock = json!({"time_control": {"per_move": {"limit_ms": 60_000}}, "color": "BLACK"});
    for (rules, setup) in [
        (
            json!({"scoring": "TERRITORY"}),
            "kgs-rules japanese|komi 0.5|set_free_handicap G7 C3",
        ),
        (
            json!({"ko": "SITUATIONAL", "handicap_bonus": "N_MINUS_ONE"}),
            "kgs-rules aga|komi 1.5|play black G7|play black C3",
        ),
    ] {
        engines.script("gtp", &["e5", "resign"]);
        let rules = json!({"go": plus(json!({"size": 9, "handicap": 2}), rules)});
        let request = with_engine("gtp", rules, json!({"think_ms": 3500}));
        let game = client.create(plus(request, clock.clone())).await;
        let ended = client.play_all(&game, "D4").await;
        assert_eq!(result(&ended), (2, "RESIGNATION"));
        let turn = "play white E5|play black D4|time_settings 0 3 1|time_left white 3 1";
        assert_eq!(
            told(&engines, "gtp", "boardsize"),
            format!("boardsize 9|clear_board|{setup}|{turn}|genmove white")
        );
    }
}

#[tokio::test]
async fn a_gomocup_engine_is_told_the_rule_the_stones_and_its_share_of_the_clock() {
    let engines = Engines::new().stand_in("gomocup", "sizes = [15]");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("gomocup", &["8,8", "SUGGEST 0,14"]);
    let renju = json!({"gomoku": {"variant": "RENJU"}});
    let request = with_engine("gomocup", renju, json!({"think_ms": 10_000}));
    let clock = json!({"time_control": {"per_move": {"limit_ms": 10_000}}});
    let game = client.create(plus(request, clock)).await;
    let played = client.play_all(&game, "h8 g8").await;
    assert_eq!(moves(&played), ["h8", "i7", "g8", "a1"]);
    assert_eq!(
        told(&engines, "gomocup", "INFO timeout_turn"),
        "INFO timeout_turn 8000|INFO rule 4|BOARD|7,7,2|8,8,1|6,7,2|DONE"
    );

    // After a pass it would take itself for Black, so the built-in engine moves.
    engines.script("gomocup", &["crash"]);
    assert_eq!(moves(&client.play_all(&game, "pass").await).len(), 6);
}

#[tokio::test]
async fn an_engine_that_speaks_swap2_makes_its_own_choices() {
    let engines = Engines::new().stand_in("gomocup", "swap2 = true\nsizes = [15]");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let request = against("gomocup", json!({"gomoku": {"opening": "SWAP2"}}));
    for (answer, color, stones) in [
        ("SWAP", "BLACK", 3),
        ("0,0", "WHITE", 4),
        ("0,0 1,0", "COLOR_UNSPECIFIED", 5),
    ] {
        engines.script("gomocup", &[answer]);
        let game = client.create(request.clone()).await;
        let played = client.play_all(&game, "h8 h9 j10").await;
        assert_eq!(
            json!([
                played["seats"][1]["color"],
                moves(&played).len(),
                played["to_act"]
            ]),
            json!([color, stones, [1]])
        );
        assert_eq!(
            told(&engines, "gomocup", "SWAP2"),
            "SWAP2BOARD|7,7|7,6|9,5|DONE"
        );
    }

    let opens = plus(request, json!({"first_mover": "OPPONENT"}));
    engines.script("gomocup", &["UNKNOWN command"]);
    let game = client.create(opens.clone()).await;
    client.until(&game, |game| moves(game).len() == 3).await;

    engines.script("gomocup", &["0,0 1,1 2,2 3,3", "7,7 7,6 9,5"]);
    let game = client.post("/v1/games", opens).await.ok();
    assert_eq!(moves(&game), ["h8", "h9", "j10"]);
    assert_gapless(&client.events(&path_of(&game)).await);
}

#[tokio::test]
async fn the_built_in_engine_takes_the_steps_of_any_other_opening() {
    let engines = Engines::new().stand_in("gomocup", "sizes = [15]");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("gomocup", &["0,0"]);
    let request = against("gomocup", json!({"gomoku": {"opening": "SWAP2"}}));
    let opens = plus(request, json!({"first_mover": "OPPONENT"}));
    let game = client.create(opens).await;
    assert!(!engines.lines("gomocup", "heard").contains(&"DONE".into()));
    let update = client.make(&game, json!({"choose_color": "BLACK"})).await;
    assert_eq!(moves(&update.ok()["game"])[3..], ["a15"]);
}

#[tokio::test]
async fn a_replica_without_the_engine_leaves_its_move_to_one_that_has_it() {
    let engines = Engines::new().stand_in("gtp", "sizes = [5]");
    let (world, first) = engines.serve(&[]).await;
    let game = first
        .user("ada")
        .await
        .create(against("gtp", small_go()))
        .await;
    first.stop().await;
    // As 0.1.0 leaves a game that it has changed: with a snapshot that names no engine.
    world.execute("DELETE FROM snapshots").await;

    let second = world.replica(&[]).await;
    let client = second.login("ada", "a long password").await;
    let update = client.play(&game, "C3").await.ok();
    assert_eq!(update["reply_state"], "PENDING");
    assert_eq!(update["game"]["seats"][1]["engine"]["name"], "gtp");
    engines.script("gtp", &["A1"]);
    let _third = engines.replica(&world, &[]).await;
    client
        .until(&game, |game| moves(game) == ["C3", "A1"])
        .await;
}
