//! Outside engines that misbehave, and what bounds them.

use nix::sys::signal::Signal;

use crate::harness::*;

const ONE_BOARD: &str = "sizes = [5]\nprocesses = 1";

fn slow_game() -> Value {
    json!({"rules": small_go(), "opponent": {"engine": {"name": "gtp", "think_ms": 10_000}}})
}

async fn until_gone(engines: &Engines, name: &str) {
    assert!(!engines.lines(name, "pids").is_empty());
    eventually("the engine to end", async || {
        engines.living(name).is_empty().then_some(())
    })
    .await;
}

/// Starts a search that never ends, and waits until the stand-in has a child too.
async fn hang(engines: &Engines, client: &Client) -> String {
    engines.script("gtp", &["hang"]);
    let game = client.create(slow_game()).await;
    client
        .make(&game, json!({"point": "C3", "wait_ms": 0}))
        .await
        .ok();
    eventually("the engine to hang", async || {
        (engines.living("gtp").len() == 2).then_some(game.clone())
    })
    .await
}

#[tokio::test]
async fn one_that_misbehaves_is_replaced_and_the_move_still_comes() {
    let metrics = format!("127.0.0.1:{}", free_port());
    let quick = format!("{ONE_BOARD}\ngrace_ms = 2000");
    let engines = (["gtp", "gomocup", "katago"].into_iter())
        .fold(Engines::new(), |engines, name| {
            engines.stand_in(name, &quick)
        });
    let (_world, replica) = engines.serve(&[("TENGEN_METRICS_LISTEN", &metrics)]).await;
    let client = replica.guest().await;
    let katago = |point| report(point, 0.5, 0.0, json!({}));
    let trials = [
        ("gtp", small_go(), ["C3", "Z99", "A1"].map(String::from)),
        ("katago", small_go(), ["C3", "resign", "A1"].map(katago)),
        (
            "gomocup",
            json!({"gomoku": {"size": 5}}),
            ["2,2", "what?", "0,4"].map(String::from),
        ),
    ];
    let trials = trials.map(async |(name, rules, [occupied, nonsense, good])| {
        for fault in [
            "crash",
            "hang",
            "flood",
            "endless-line",
            &occupied,
            &nonsense,
        ] {
            engines.script(name, &[fault, &format!("noisily {good}")]);
            let game = client.create(against(name, rules.clone())).await;
            let before = engines.living(name);
            client.play(&game, "c3").await.ok();
            let game = client
                .until(&game, |game| game["to_act"] == json!([1]))
                .await;
            assert_eq!(moves(&game)[1].to_uppercase(), "A1", "{name} {fault}");
            let living = engines.living(name);
            assert!(living.len() == 1 && living != before, "{name} {fault}");
        }
    });
    futures_util::future::join_all(trials).await;

    let page = Client::new(&metrics).get("/metrics").await.text();
    for line in [
        r#"tengen_engine_failures_total{engine="gtp",cause="crash"} 1"#,
        r#"tengen_engine_failures_total{engine="gomocup",cause="illegal_move"} 2"#,
        r#"tengen_engine_failures_total{engine="katago",cause="hang"}"#,
        r#"tengen_engine_failures_total{engine="gtp",cause="flood"}"#,
        r#"tengen_engine_search_seconds_count{engine="katago",priority="reply"}"#,
        r#"tengen_engine_processes{engine="gtp"} 1"#,
    ] {
        assert!(page.contains(line), "no {line} in {page}");
    }
    assert!(replica.stop().await.contains("out of memory"));
}

#[tokio::test]
async fn one_that_keeps_failing_aborts_its_game_and_the_persons_clock_stands_still() {
    let engines = Engines::new().stand_in("gtp", ONE_BOARD);
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("gtp", &["crash"]);
    let clock = json!({"time_control": {"per_move": {"limit_ms": 5000}}});
    let game = client.create(plus(against("gtp", small_go()), clock)).await;
    client.play(&game, "C3").await.ok();
    let ended = client.until(&game, is_finished).await;
    assert_eq!(result(&ended), (0, "ABORTED"));
}

#[tokio::test]
async fn an_undo_stops_the_search() {
    let engines = Engines::new().stand_in("gtp", &format!("{ONE_BOARD}\ngrace_ms = 600000"));
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    let game = hang(&engines, &client).await;
    client.act(&game, "undo").await.ok();
    until_gone(&engines, "gtp").await;
    engines.script("gtp", &["A1"]);
    assert_eq!(moves(&client.play_all(&game, "B2").await), ["B2", "A1"]);
}

#[tokio::test]
async fn an_undo_spares_a_process_that_is_slower_to_start_than_to_finish() {
    let engines = Engines::new().stand_in("gtp", &format!("{ONE_BOARD}\nenv.START_SECONDS = '5'"));
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("gtp", &["slowly A1", "A2"]);
    let game = client.create(slow_game()).await;
    client
        .make(&game, json!({"point": "C3", "wait_ms": 0}))
        .await
        .ok();
    engines.heard("gtp", "genmove").await;
    client.act(&game, "undo").await.ok();
    assert_eq!(moves(&client.play_all(&game, "B2").await), ["B2", "A2"]);
    assert_eq!(engines.lines("gtp", "pids").len(), 1);
}

#[tokio::test]
async fn users_take_turns_at_analysis() {
    let engines = Engines::new().stand_in("katago", "grace_ms = 600000");
    let (_world, replica) = engines.serve(&[("TENGEN_RATE_LIMITS", "on")]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let good = report("A1", 0.5, 0.0, json!({}));
    engines.script(
        "katago",
        &[&format!("slowly {good}"), &good, "until-stopped"],
    );
    let request = json!({"rules": small_go(), "engine": "katago"});
    let flood = (0..4).map(|_| ada.post("/v1/positions/analyze", request.clone()));
    let second = async {
        engines.heard("katago", "boardXSize").await;
        bob.post("/v1/positions/analyze", request.clone())
            .await
            .ok()
    };
    tokio::select! {
        _ = futures_util::future::join_all(flood) => panic!("the flood went first"),
        analysis = second => assert_eq!(analysis["candidates"][0]["point"], "A1"),
    }
}

#[tokio::test]
async fn a_hang_up_stops_katagos_search_and_keeps_its_process() {
    let engines = Engines::new().stand_in("katago", &format!("{ONE_BOARD}\ngrace_ms = 600000"));
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script(
        "katago",
        &["until-stopped", &report("A1", 0.5, 0.0, json!({}))],
    );
    let request = json!({"rules": small_go(), "engine": "katago"});
    tokio::select! {
        _ = client.post("/v1/positions/analyze", request.clone()) => panic!("it was answered"),
        _ = engines.heard("katago", "boardXSize") => {}
    }
    engines.heard("katago", "terminateId").await;
    let analysis = client.post("/v1/positions/analyze", request).await.ok();
    assert_eq!(analysis["candidates"][0]["point"], "A1");
    assert_eq!(engines.lines("katago", "pids").len(), 1);
}

#[tokio::test]
async fn no_process_has_a_secret_or_outlives_its_replica() {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let more = format!("{ONE_BOARD}\ngrace_ms = 600000\nenv.OWN = 'a; $HOME'");
        // `timeout` wants a process group of its own.
        let command = ["timeout", "600", "sh", "stand_in.sh", "gtp"];
        let engines = Engines::new().with("gtp", "gtp", &command, &more);
        let (_world, mut replica) = engines.serve(&[("CLOUD_SECRET", "hunter2")]).await;
        hang(&engines, &replica.guest().await).await;
        let mut environment = engines.lines("gtp", "env");
        // The stand-in's shell sets some of its own.
        environment.retain(|line| {
            !["PATH", "PWD", "SHLVL", "_"].contains(&line.split('=').next().unwrap())
        });
        assert_eq!(environment, ["OWN=a; $HOME"]);
        replica.signal(signal);
        replica.exit().await;
        until_gone(&engines, "gtp").await;
    }
}

#[tokio::test]
async fn many_games_share_the_processes_that_the_file_allows() {
    let engines = Engines::new().stand_in("gtp", "sizes = [5]\nprocesses = 2");
    let (_world, replica) = engines.serve(&[]).await;
    let client = replica.guest().await;
    engines.script("gtp", &["A1"]);
    let games = (0..12).map(async |_| {
        let game = client.create(against("gtp", small_go())).await;
        client.play(&game, "C3").await.ok();
        client.until(&game, |game| moves(game).len() == 2).await
    });
    futures_util::future::join_all(games).await;
    assert!((1..=2).contains(&engines.lines("gtp", "pids").len()));
}

#[tokio::test]
async fn all_of_its_time_counts_against_the_quota() {
    let engines = Engines::new().stand_in("gtp", ONE_BOARD);
    let limits = [
        ("TENGEN_RATE_LIMITS", "on"),
        ("TENGEN_USER_SEARCH_MS_PER_MINUTE", "1200"),
    ];
    let (_world, replica) = engines.serve(&limits).await;
    let client = replica.user("ada").await;
    engines.script("gtp", &["slowly A1"]);
    let game = client.create(against("gtp", small_go())).await;
    assert_eq!(moves(&client.play_all(&game, "C3").await), ["C3", "A1"]);
    let analysis = client.post("/v1/positions/analyze", gomoku()).await;
    let refusal = analysis.refused(429, "QUOTA_EXCEEDED");
    assert_eq!(refusal["metadata"]["limit"], "user_search_ms_per_minute");
}

#[test]
fn a_bad_file_is_named_at_start() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let table = "[strong]\nprotocol = 'gtp'\ncommand = ['./no-such-engine']";
    std::fs::write(&file, table).unwrap();
    for (path, cause) in [
        (file.path().to_str().unwrap(), "in [strong]: `command`"),
        ("/no/such/engines.toml", "No such file"),
    ] {
        let output = run(&[], &[("TENGEN_ENGINES", path)], "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success());
        assert!(said.contains(path) && said.contains(cause), "{said}");
    }
}
