//! What a tournament refuses, and to whom.

use crate::harness::*;
use crate::tournaments::{organise, round_of, standings, tournament};

#[tokio::test]
async fn what_cannot_work_is_refused_by_name() {
    let (_world, replica) = serve(&[("TENGEN_RATE_LIMITS", "on")]).await;
    let ada = replica.user("ada").await;
    let refused = async |more: Value, reason| {
        ada.post("/v1/tournaments", tournament(more))
            .await
            .refused(400, reason)
    };
    for (more, field) in [
        (json!({"name": " "}), "name"),
        (json!({"format": null}), "format"),
        (json!({"time_control": null}), "time_control"),
        (
            json!({"rules": {"lianliankan": {}}, "time_control": null}),
            "rules.lianliankan.time_limit_ms",
        ),
        (
            json!({"rules": {"go": {"handicap": 2}}}),
            "rules.go.handicap",
        ),
        (json!({"rounds": 0}), "rounds"),
        (json!({"no_show_limit_ms": 1}), "no_show_limit_ms"),
        (json!({"start_time": "2020-01-01T00:00:00Z"}), "start_time"),
        (json!({"players": [{"external_id": "bob"}]}), "external_id"),
        (
            json!({"players": [{"engine": {"adaptive": true}}]}),
            "players[0].engine.adaptive",
        ),
    ] {
        assert_eq!(
            refused(more, "INVALID_ARGUMENT").await["metadata"]["field"],
            field
        );
    }
    let unratable = refused(
        json!({"rules": {"go": {"komi": 0}}, "rated": true}),
        "INVALID_ARGUMENT",
    )
    .await;
    assert!(text(&unratable["detail"]).contains("komi"));
    for (more, limit) in [
        (json!({"rounds": 31}), "rounds"),
        (
            json!({"start_time": "2999-01-01T00:00:00Z"}),
            "start_time_days",
        ),
        (
            json!({"players": vec![json!({"engine": {}}); 17]}),
            "tournament_engines",
        ),
    ] {
        assert_eq!(refused(more, "TOO_LARGE").await["metadata"]["limit"], limit);
    }

    let path = organise(&ada.keyed("k"), json!({"rounds": 3})).await;
    assert_eq!(organise(&ada.keyed("k"), json!({"rounds": 3})).await, path);
    for (key, players) in [("1", 1), ("1", 1), ("2", 2), ("3", 3)] {
        let entered = ada
            .keyed(key)
            .post(&format!("{path}/join"), json!({"engine": {}}))
            .await
            .ok();
        assert_eq!(entered["player_count"], players);
        let refusal = ada.act(&path, "start").await.refused(400, "NOT_ALLOWED");
        let cause = if players < 2 {
            "needs two players"
        } else {
            "`rounds` is 3"
        };
        assert!(text(&refusal["detail"]).contains(cause), "{refusal}");
    }

    let guest = replica.guest().await;
    for _ in 1..16 {
        organise(&ada, json!({"labels": {"secret": "1"}})).await;
    }
    let over = ada
        .post("/v1/tournaments", tournament(json!({})))
        .await
        .refused(429, "QUOTA_EXCEEDED");
    assert_eq!(over["metadata"]["limit"], "user_unfinished_tournaments");
    guest.act(&path, "join").await.ok();
    for (client, query, count) in [
        (&ada, "label=secret", 15),
        (&guest, "label=secret", 0),
        (&guest, "mine=true", 1),
        (&guest, "state=WAITING", 16),
    ] {
        let found = client
            .all(
                &format!("/v1/tournaments?page_size=9&{query}"),
                "tournaments",
            )
            .await;
        assert_eq!(found.len(), count, "{query}");
    }
}

#[tokio::test]
async fn nobody_is_made_to_play_and_nobody_can_abort() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let (host, ada, bob, guest) = tokio::join!(
        replica.user("host"),
        replica.user("ada"),
        replica.user("bob"),
        replica.guest()
    );
    let name = async |path: &str, verb: &str, who: &Client| {
        host.post(&format!("{path}/{verb}"), json!({"user_id": who.id()}))
            .await
    };

    let rated = organise(&host, json!({"rated": true})).await;
    guest.act(&rated, "join").await.refused(400, "NOT_ALLOWED");
    name(&rated, "join", &ada)
        .await
        .refused(403, "PERMISSION_DENIED");

    let path = organise(&host, json!({})).await;
    guest
        .post(&format!("/v1/users/me/blocks/{}", host.id()), json!({}))
        .await
        .ok();
    name(&path, "join", &guest)
        .await
        .refused(403, "PERMISSION_DENIED");
    guest
        .act(&path, "withdraw")
        .await
        .refused(400, "NOT_ALLOWED");
    name(&path, "join", &ada).await.ok();
    ada.act(&path, "withdraw").await.ok();
    name(&path, "join", &ada)
        .await
        .refused(403, "PERMISSION_DENIED");
    ada.act(&path, "join").await.ok();
    for verb in ["join", "withdraw"] {
        bob.act(&path, verb).await.ok();
    }
    name(&path, "withdraw", &bob).await.ok();
    bob.act(&path, "join")
        .await
        .refused(403, "PERMISSION_DENIED");
    assert_eq!(standings(&host, &path).await.len(), 1);
    name(&path, "join", &bob).await.ok();

    host.act(&path, "start").await.ok();
    host.act(&path, "join").await.refused(400, "NOT_ALLOWED");
    let game = round_of(&guest, &path, 1).await.remove(0);
    assert_eq!(
        game["seats"][0]["actions"],
        json!(["POINT", "RESIGN", "OFFER_DRAW"])
    );
    let game = path_of(&game);
    for (client, verb) in [
        (&ada, "abort"),
        (&bob, "abort"),
        (&admin, "abort"),
        (&ada, "hint"),
        (&bob, "hint"),
    ] {
        client.act(&game, verb).await.refused(400, "NOT_ALLOWED");
    }
    host.delete(&path).await.refused(400, "NOT_ALLOWED");

    let cancelled = admin.act(&path, "cancel").await.ok();
    assert!(is_finished(&cancelled) && cancelled["cancelled"] == true);
    assert_eq!(result(&ada.get(&game).await.ok()), (0, "ABORTED"));
    let table = standings(&ada, &path).await;
    assert!(
        table
            .iter()
            .all(|line| line["rounds"][0]["result"] == "UNDECIDED" && line["losses"] == 0)
    );
    let again = ada.act(&game, "rematch").await.ok()["game"].take();
    assert_eq!(again["tournament_id"], "");
    ada.act(&path_of(&again), "abort").await.ok();
}

#[tokio::test]
async fn an_entry_that_somebody_else_made_costs_a_player_nothing() {
    let settings = [
        ("TENGEN_RATE_LIMITS", "on"),
        ("TENGEN_MAX_USER_STORED_GAMES", "1"),
        ("TENGEN_USER_SEARCH_MS_PER_MINUTE", "20"),
    ];
    let (_world, replica) = serve(&settings).await;
    let (host, ada) = tokio::join!(replica.user("host"), replica.user("ada"));
    // The engine opens in one tournament out of two.
    let players = json!([{"user_id": ada.id()}, {"engine": {"level": 8, "think_ms": 300}}]);
    let has_opened = async || {
        let path = organise(&host, json!({"rules": {"go": {}}, "players": players})).await;
        host.act(&path, "start").await.ok();
        let game = round_of(&host, &path, 1).await.remove(0);
        let opens = game["seats"][0]["engine"].is_object();
        ada.until(&path_of(&game), |game| !opens || game["seq"] == 2)
            .await;
        host.act(&path, "cancel").await.ok();
        opens.then_some(())
    };
    eventually("the engine to open", has_opened).await;

    let question = json!({"rules": {"gomoku": {}}, "moves": ["h8"], "think_ms": 10});
    ada.post("/v1/positions/analyze", question.clone())
        .await
        .ok();
    host.post("/v1/positions/analyze", question)
        .await
        .refused(429, "QUOTA_EXCEEDED");
    ada.create(against_engine(1)).await;
}
