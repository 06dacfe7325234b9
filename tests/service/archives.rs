//! Files of many games, and of all of a person's data.

use http::Method;

use crate::harness::*;

#[tokio::test]
async fn a_bulk_export_holds_every_game_that_its_format_can_and_imports_again() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let ada = app
        .acting_for("ada")
        .with("tengen-user-name", "A%5D%3B(%22da");
    assert_eq!(app.get("/v1/app/games/export").await.body, b"");
    let many: String = (0..120)
        .map(|game| format!("a{} o{}\n", 1 + game % 15, 1 + game / 15))
        .collect();
    ada.send(Method::POST, "/v1/games/import", many.clone())
        .await
        .ok();
    let labelled = app
        .pair(["ada", "bob"], json!({"labels": {"channel": "go"}}))
        .await;
    ada.play(&labelled, "h8").await.ok();
    app.pair(
        ["bob", "ada"],
        json!({"rules": {"lianliankan": {}}, "labels": {"channel": "go"}}),
    )
    .await;

    for (client, route) in [(&app, "/v1/app/games/export"), (&ada, "/v1/games/export")] {
        for format in ["sgf", "csv", "moves"] {
            let file = client.get(&format!("{route}?format={format}")).await;
            assert_eq!((file.status, file.header("content-length")), (200, ""));
            assert!(file.header("content-disposition").starts_with("attachment"));
            let imported = replica
                .guest()
                .await
                .send(Method::POST, "/v1/games/import?size=15", file.body)
                .await
                .ok();
            let games = list(&imported["games"]).iter().rev();
            let lines: String = games.map(|game| moves(game).join(" ") + "\n").collect();
            assert_eq!(lines, format!("{many}h8\n"), "{route} {format}");
        }
        let all = client.get(&format!("{route}?format=ndjson")).await.text();
        assert_eq!(all.lines().count(), 122);
        client
            .get(&format!("{route}?format=png"))
            .await
            .refused(400, "UNSUPPORTED_FORMAT");
    }
    let file = app
        .get("/v1/app/games/export?format=ndjson&label=channel=go")
        .await
        .text();
    let lines: Vec<Value> = file.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        (lines.len(), &lines[1]["game"]["labels"]["channel"]),
        (2, &json!("go"))
    );
    assert_eq!(list(&lines[1]["events"]), app.events(&labelled).await);
}

#[tokio::test]
async fn a_download_begins_before_its_games_are_read_and_breaks_off_if_it_cannot_end() {
    let (world, replica) = serve(&[("TENGEN_STATEMENT_TIMEOUT_MS", "1500")]).await;
    let ada = replica.guest().await;
    ada.create(against_engine(1)).await;
    let mut holder = world.connect().await;
    sqlx::Executor::execute(&mut holder, "BEGIN; LOCK reviews")
        .await
        .unwrap();
    let response = ada
        .request(Method::GET, "/v1/users/me/export")
        .send()
        .await
        .unwrap();
    assert_eq!(response.status(), 200);
    assert!(response.bytes().await.is_err());
}

#[tokio::test]
async fn a_persons_export_has_all_that_is_theirs_and_nothing_of_others() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let (ada, bob) = (app.acting_for("ada"), app.acting_for("bobs-own-id"));
    assert_eq!(
        ada.get("/v1/users/me/export").await.ok()["games"],
        json!([])
    );
    let own = ada
        .create(plus(against_engine(1), json!({"labels": {"note": "mine"}})))
        .await;
    let hidden = bob
        .invite(
            &ada,
            plus(gomoku(), json!({"labels": {"note": "not-hers"}})),
        )
        .await;
    bob.act(&hidden, "resign").await.ok();
    ada.act(&hidden, "hide").await.ok();
    ada.act("/v1/users/me/blocks", &bob.user_id().await)
        .await
        .ok();

    let by_app = app
        .get(&format!("/v1/app/users/{}/export", ada.user_id().await))
        .await;
    for answer in [ada.get("/v1/users/me/export").await, by_app] {
        let data = answer.ok();
        assert_eq!(
            (&data["user"]["external_id"], &data["record"]["wins"]),
            (&json!("ada"), &json!(1))
        );
        assert_eq!(data["blocks"][0]["id"], bob.user_id().await);
        let games = list(&data["games"])
            .iter()
            .map(|each| path_of(&each["game"]));
        assert_eq!(games.collect::<Vec<_>>(), [&*hidden, &*own]);
        assert_eq!(data["games"][1]["game"]["labels"]["note"], "mine");
        assert!(!answer.text().contains("not-hers") && !answer.text().contains("bobs-own-id"));
    }
}
