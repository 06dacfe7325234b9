//! Tournaments from start to end.

use futures_util::future::join_all;

use crate::harness::*;

/// A Swiss of Gomoku with a long clock, unless `more` says otherwise.
pub fn tournament(more: Value) -> Value {
    let usual = json!({"name": "Club night", "format": "SWISS", "time_control": {"per_move": {"limit_ms": 600000}}});
    plus(plus(usual, gomoku()), more)
}

/// Creates one, and gives its path.
pub async fn organise(organiser: &Client, more: Value) -> String {
    let created = organiser
        .post("/v1/tournaments", tournament(more))
        .await
        .ok();
    format!("/v1/tournaments/{}", text(&created["id"]))
}

pub fn people(names: &str) -> Value {
    names
        .split(' ')
        .map(|name| json!({"external_id": name}))
        .collect()
}

/// The app's own ids of a game's players.
pub fn seated(game: &Value) -> [&str; 2] {
    [0, 1].map(|seat| {
        game["seats"][seat]["user"]["external_id"]
            .as_str()
            .unwrap_or("engine")
    })
}

pub async fn standings(client: &Client, path: &str) -> Vec<Value> {
    client
        .all(&format!("{path}/standings?page_size=3"), "standings")
        .await
}

/// Waits for a round, and gives its games.
pub async fn round_of(client: &Client, path: &str, round: u64) -> Vec<Value> {
    client
        .until(path, |now| number(&now["round"]) >= round)
        .await;
    client
        .all(&format!("{path}/games?round={round}&page_size=2"), "games")
        .await
}

/// In each game, the later of the two names resigns.
async fn resign_by_name(app: &Client, games: &[Value]) {
    for game in games {
        let loser = seated(game).into_iter().max().unwrap();
        app.acting_for(loser)
            .act(&path_of(game), "resign")
            .await
            .ok();
    }
}

/// Each line as a name, its rank, points and tie-breaks, and its results.
fn lines(table: &[Value]) -> Vec<String> {
    let line = |line: &Value| {
        let figures = ["rank", "points", "buchholz", "sonneborn_berger"]
            .map(|field| line[field].as_f64().unwrap());
        let mut results: Vec<_> = list(&line["rounds"])
            .iter()
            .map(|round| text(&round["result"]))
            .collect();
        results.sort();
        format!(
            "{} {figures:?} {}",
            text(&line["user"]["external_id"]),
            results.join(" ")
        )
    };
    table.iter().map(line).collect()
}

#[tokio::test]
async fn an_app_runs_a_round_robin_and_hears_of_it_and_a_link_shows_it() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let (app, receiver) = (world.app(&replica, "root").await, Receiver::start().await);
    receiver.subscribe(&app, &["tournament.finished"]).await;
    let terms = json!({"format": "ROUND_ROBIN", "rated": true, "players": people("a b c"), "labels": {"club": "north"}});
    let path = organise(&app, terms).await;
    let entered = app.acting_for("d").act(&path, "join").await.ok();
    assert_eq!(
        (&entered["player_count"], &entered["labels"]),
        (&json!(4), &json!({}))
    );
    let link = app.act(&path, "share").await.ok();
    let (anyone, token) = (replica.anyone(), text(&link["token"]));
    let shared = format!("/v1/shared/{token}/tournament");
    assert!(text(&link["standings_url"]).ends_with(&format!("{shared}/standings")));
    let watched = anyone.stream(&format!("{shared}/watch")).await;

    let started = app.keyed("k").act(&path, "start").await.ok();
    assert_eq!(column(&[started], "rounds"), json!([3]));
    assert_eq!(
        app.keyed("k").act(&path, "start").await.ok()["games_in_play"],
        2
    );
    app.act(&path, "start").await.refused(400, "NOT_ALLOWED");
    app.acting_for("e")
        .act(&path, "join")
        .await
        .refused(400, "NOT_ALLOWED");

    let live = anyone
        .all(&format!("{shared}/games?state=ACTIVE"), "games")
        .await;
    assert_eq!(
        (live.len(), seated(&live[0]), &live[0]["labels"]),
        (2, ["engine"; 2], &json!({}))
    );
    let by_link = |game: &Value| format!("/v1/shared/{token}.{}", text(&game["id"]));
    assert_eq!(anyone.get(&by_link(&live[0])).await.ok()["round"], 1);
    let outside = app
        .acting_for("a")
        .post("/v1/games", against_engine(1))
        .await
        .ok();
    anyone
        .get(&by_link(&outside))
        .await
        .refused(404, "NOT_FOUND");

    for round in 1..=3 {
        let games = round_of(&app, &path, round).await;
        for game in &games {
            assert!(path.ends_with(text(&game["tournament_id"])));
            assert_eq!(
                (&game["rated"], &game["labels"]["club"]),
                (&json!(true), &json!("north"))
            );
        }
        resign_by_name(&app, &games).await;
    }
    let (seen, error) = watched.rest().await;
    assert!(error.is_none() && is_finished(seen.last().unwrap()) && seen[0]["state"] == "WAITING");
    let resumed = anyone
        .get(&format!(
            "{shared}/watch?after_seq={}",
            seen.last().unwrap()["seq"]
        ))
        .await;
    assert_eq!(resumed.status, 204);
    assert_eq!(
        lines(&standings(&app, &path).await),
        [
            "a [1.0, 3.0, 3.0, 3.0] WIN WIN WIN",
            "b [2.0, 2.0, 4.0, 1.0] LOSS WIN WIN",
            "c [3.0, 1.0, 5.0, 0.0] LOSS LOSS WIN",
            "d [4.0, 0.0, 6.0, 0.0] LOSS LOSS LOSS",
        ]
    );
    assert!(
        !anyone
            .get(&format!("{shared}/standings"))
            .await
            .text()
            .contains("external_id")
    );
    assert_eq!(
        app.get(&format!("{path}/export"))
            .await
            .text()
            .matches("(;")
            .count(),
        6
    );
    let archive = app.acting_for("d").get("/v1/users/me/export").await.ok();
    assert_eq!(
        column(list(&archive["tournaments"]), "name"),
        json!(["Club night"])
    );

    assert_eq!(
        receiver.until_accepted(1).await[0].event()["tournament"]["labels"]["club"],
        "north"
    );
    app.delete(&format!("{path}/share")).await.ok();
    anyone
        .get(&by_link(&live[0]))
        .await
        .refused(404, "NOT_FOUND");
    app.delete(&path).await.ok();
    assert_eq!(app.paths("/v1/app/games?label=club").await.len(), 6);
    let events = app.feed(&mut String::new()).await;
    let told = events
        .iter()
        .filter(|event| event["tournament"].is_object());
    assert_gapless(
        &told
            .clone()
            .map(|event| event["tournament"].clone())
            .collect::<Vec<_>>(),
    );
    let told = told.map(|event| {
        format!(
            "{} {}",
            &text(&event["type"])[11..],
            event["tournament"]["round"]
        )
    });
    let told: Vec<_> = told.filter(|event| !event.starts_with("changed")).collect();
    assert_eq!(
        told,
        [
            "created 0",
            "round_started 1",
            "round_started 2",
            "round_started 3",
            "finished 3",
            "deleted 3"
        ]
    );
    let ends = events
        .iter()
        .filter(|event| event["type"] == "game.finished");
    assert_eq!(
        ends.map(|event| number(&event["game"]["round"]))
            .collect::<Vec<_>>(),
        [1, 1, 2, 2, 3, 3]
    );
}

#[tokio::test]
async fn players_come_and_go_and_no_shows_are_dropped() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "root").await;
    let status = |table: &[Value], name: &str| {
        let line = table
            .iter()
            .find(|line| line["user"]["external_id"] == name)
            .unwrap();
        (
            text(&line["status"]).to_owned(),
            column(list(&line["rounds"]), "result"),
        )
    };
    let swiss = async {
        let path = organise(
            &app,
            json!({"players": people("a b c d e f g"), "rounds": 3, "break_ms": 300}),
        )
        .await;
        app.act(&path, "start").await.ok();
        let games = round_of(&app, &path, 1).await;
        let leaver = seated(&games[0]).into_iter().min().unwrap();
        app.acting_for(leaver).act(&path, "withdraw").await.ok();
        app.acting_for("h").act(&path, "join").await.ok();
        resign_by_name(&app, &games).await;
        for round in 2..=3 {
            let games = round_of(&app, &path, round).await;
            assert_eq!(games.len(), 3);
            resign_by_name(&app, &games).await;
        }
        app.until(&path, is_finished).await;
        let table = standings(&app, &path).await;
        assert_eq!(status(&table, leaver), ("WITHDRAWN".into(), json!(["WIN"])));
        assert_eq!(status(&table, "h").1[0], "LOSS");
        let byes = table
            .iter()
            .filter(|line| line["rounds"].to_string().contains("BYE"));
        assert_eq!(byes.count(), 3);
        assert_eq!(
            table
                .iter()
                .map(|line| line["points"].as_f64().unwrap())
                .sum::<f64>(),
            12.0
        );
    };
    // Nobody moves, so the absent lose to the engines whichever seat they have.
    let absent = async |rules: Value| {
        let engine = json!({"engine": {"level": 1}});
        let players = json!([{"external_id": "x"}, engine, engine, engine]);
        let terms = json!({"format": "ROUND_ROBIN", "players": players, "no_show_limit_ms": 1000});
        let path = organise(&app, plus(terms, rules)).await;
        app.act(&path, "start").await.ok();
        app.until(&path, is_finished).await;
        let table = standings(&app, &path).await;
        assert_eq!(
            status(&table, "x"),
            ("DROPPED".into(), json!(["NO_SHOW", "NO_SHOW", "LOSS"]))
        );
        assert_eq!(
            table
                .iter()
                .map(|line| line["points"].as_f64().unwrap())
                .sum::<f64>(),
            6.0
        );
        assert_eq!(app.paths(&format!("{path}/games")).await.len(), 5);
    };
    let both_absent = async {
        let rules = json!({"lianliankan": {"time_limit_ms": 300}});
        let path = organise(
            &app,
            json!({"rules": rules, "time_control": null, "players": people("y z")}),
        )
        .await;
        app.act(&path, "start").await.ok();
        app.until(&path, is_finished).await;
        let lost = ["[1.0, 0.0, 0.0, 0.0] NO_SHOW"; 2];
        assert_eq!(
            lines(&standings(&app, &path).await)
                .iter()
                .map(|line| &line[2..])
                .collect::<Vec<_>>(),
            lost
        );
    };
    let games = [
        json!({"rules": {"gomoku": {"variant": "RENJU", "opening": "TARAGUCHI_10"}}}),
        json!({"rules": {"go": {"size": 5}}, "time_control": {"byoyomi": {"period_ms": 60000, "periods": 1}}}),
    ];
    let one_absent = async {
        let terms = json!({"rated": true, "players": people("y z"), "no_show_limit_ms": 1000});
        let path = organise(&app, terms).await;
        app.act(&path, "start").await.ok();
        app.until(&path, is_finished).await;
        let game = round_of(&app, &path, 1).await.remove(0);
        assert_eq!(
            (result(&game), &game["seats"][0]["rating_change"]),
            ((2, "ABANDONED"), &Value::Null)
        );
    };
    tokio::join!(swiss, join_all(games.map(absent)), both_absent, one_absent);
    let counted = "SELECT count(*) FROM (SELECT user_id FROM records UNION SELECT user_id FROM engine_results) AS all_results
                   JOIN users ON id = user_id WHERE external_id >= 'x'";
    assert_eq!(world.ask(counted).await, "0");
    assert_eq!(
        app.get("/v1/app/users").await.ok()["users"]
            .as_array()
            .unwrap()
            .len(),
        11
    );
}

#[tokio::test]
async fn a_tournament_starts_on_time_and_outlives_its_organiser() {
    let (world, replica) = serve(&[]).await;
    let (organiser, ada, bob) = tokio::join!(replica.guest(), replica.guest(), replica.guest());
    let engine = json!({"engine": {"level": 1}});
    let terms = json!({"rules": {"lianliankan": {"time_limit_ms": 600000}}, "time_control": null,
        "format": "ROUND_ROBIN", "rounds": 9, "start_time": "2020-01-01T00:00:00Z",
        "players": [{"user_id": ada.id()}, {"user_id": bob.id()}, engine, engine]});
    let (path, forgotten) = (
        organise(&organiser, terms).await,
        organise(&organiser, json!({})).await,
    );
    world.execute("UPDATE tournaments SET create_time = now() - interval '46 days'; UPDATE jobs SET due_time = now(), is_requeued = true").await;
    assert_eq!(
        organiser.until(&forgotten, is_finished).await["cancelled"],
        true
    );
    assert_eq!(ada.until(&path, |now| now["round"] == 1).await["rounds"], 3);

    let unstarted = organise(&organiser, json!({"players": [{"user_id": ada.id()}]})).await;
    let mut watched = ada.stream(&format!("{path}/watch")).await;
    for leaver in [&organiser, &bob] {
        leaver.delete("/v1/users/me").await.ok();
    }
    ada.get(&forgotten).await.refused(404, "NOT_FOUND");
    assert_eq!(ada.until(&unstarted, is_finished).await["cancelled"], true);
    watched.find(|now| now["player_count"] == 1).await;
    for game in ada.paths("/v1/games?state=ACTIVE").await {
        ada.act(&game, "resign").await.ok();
    }
    let ended = ada.until(&path, is_finished).await;
    assert_eq!(
        (&ended["cancelled"], &ended["round"]),
        (&json!(false), &json!(3))
    );
    let table = standings(&ada, &path).await;
    assert_eq!(
        column(&table, "status"),
        json!(["PLAYING", "REMOVED", "REMOVED", "REMOVED"])
    );
    assert!(number(&table[0]["wins"]) >= 2);
}
