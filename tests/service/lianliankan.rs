//! Lianliankan alone, as a race, and against the engine.

use crate::harness::*;

fn tiles(rules: Value) -> Value {
    json!({"lianliankan": plus(json!({"width": 6, "height": 4}), rules)})
}

fn board(game: &Value, seat: usize) -> &Value {
    &position(game)["boards"][seat - 1]
}

async fn hinted(player: &Client, game: &str) -> Value {
    player.act(game, "hint").await.ok()["move"].take()
}

async fn follow_hint(player: &Client, game: &str) -> Value {
    player.make(game, hinted(player, game).await).await.ok()
}

#[tokio::test]
async fn hints_clear_a_timed_board_and_every_step_replays() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let rules = tiles(json!({"gravity": true, "time_limit_ms": 600_000, "match_bonus_ms": 60_000}));
    let path = player.create(solo(rules)).await;
    let mut seen = vec![player.get(&path).await.ok()];
    seen.push(follow_hint(&player, &path).await["game"].take());
    seen.push(player.make(&path, json!({"shuffle": {}})).await.ok()["game"].take());
    assert!(number(&seen[1]["seats"][0]["clock"]["remaining_ms"]) > 600_000);

    let taken_back = follow_hint(&player, &path).await;
    assert!((2..=4).contains(&list(&taken_back["events"][0]["matched"]["path"]).len()));
    let undone = player.act(&path, "undo").await.ok();
    assert_eq!(
        board(&undone["game"], 1)["score"],
        board(&seen[2], 1)["score"]
    );
    while !is_finished(seen.last().unwrap()) {
        seen.push(follow_hint(&player, &path).await["game"].take());
    }
    assert_eq!(
        (result(&seen[13]), list(&seen[13]["seats"]).len()),
        ((1, "CLEARED"), 1)
    );
    for (ply, game) in seen.iter().enumerate() {
        let replayed = player.get(&format!("{path}/positions/{ply}")).await.ok();
        assert_eq!(
            replayed["lianliankan"]["boards"][0]["tiles"],
            board(game, 1)["tiles"]
        );
    }
    assert!(
        !player
            .get(&format!("{path}/events"))
            .await
            .text()
            .contains("\"order\"")
    );
}

#[tokio::test]
async fn a_refusal_says_why() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let odd = player
        .post("/v1/games", solo(tiles(json!({"width": 5, "height": 3}))))
        .await;
    assert!(text(&odd.refused(400, "INVALID_ARGUMENT")["detail"]).contains("even"));

    let path = player
        .create(solo(tiles(json!({"hint_limit": 1, "shuffle_limit": 1}))))
        .await;
    let dealt = player.get(&path).await.ok();
    let kinds = list(&board(&dealt, 1)["tiles"]);
    let other = kinds.iter().position(|kind| *kind != kinds[0]).unwrap();
    let with = |second: Value| json!({"pair": {"first": {"x": 0, "y": 0}, "second": second}});
    player
        .make(&path, with(json!({"x": other % 6, "y": other / 6})))
        .await
        .refused(400, "TILES_DIFFER");
    player
        .make(&path, with(json!({"x": 6, "y": 0})))
        .await
        .refused(400, "POINT_OFF_BOARD");
    player
        .make(&path, with(json!({"x": 1})))
        .await
        .refused(400, "INVALID_ARGUMENT");

    let paid_for = hinted(&player.keyed("hint"), &path).await;
    player.act(&path, "hint").await.refused(400, "NOT_ALLOWED");
    player.make(&path, json!({"shuffle": {}})).await.ok();
    player
        .make(&path, json!({"shuffle": {}}))
        .await
        .refused(400, "NOT_ALLOWED");
    assert_eq!(hinted(&player.keyed("hint"), &path).await, paid_for);
}

#[tokio::test]
async fn two_people_race_on_two_replicas_without_getting_in_each_others_way() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let (host, rival) = (first.guest().await, second.guest().await);
    let request =
        json!({"rules": tiles(json!({"width": 8, "height": 6})), "opponent": {"anyone": {}}});
    let path = host.create(request).await;
    assert_eq!(position(&host.get(&path).await.ok())["boards"], json!([]));
    let watcher = host.stream(&format!("{path}/watch")).await;
    let started = rival.act(&path, "join").await.ok()["game"].take();
    assert_eq!(
        (&board(&started, 1)["tiles"], &started["to_act"]),
        (&board(&started, 2)["tiles"], &json!([1, 2]))
    );

    let race = async |player: &Client| {
        for version in 0..23 {
            let action = plus(
                hinted(player, &path).await,
                json!({"expected_version": version}),
            );
            player.make(&path, action).await.ok();
        }
    };
    tokio::join!(race(&host), race(&rival));
    let (last_pair, twin) = (hinted(&rival, &path).await, rival.at(&first.address));
    let (one, other) = tokio::join!(
        rival.make(&path, last_pair.clone()),
        twin.make(&path, last_pair)
    );
    assert_eq!(one.status + other.status, 200 + 400);

    assert_eq!(result(&host.get(&path).await.ok()), (2, "CLEARED"));
    let (seen, _) = watcher.rest().await;
    assert_gapless(&seen);
    assert_eq!(
        seen.iter()
            .filter(|event| event["seat"] == 2 && event["matched"].is_object())
            .count(),
        24
    );
}

#[tokio::test]
async fn a_race_ends_by_idling_or_at_its_time_limit() {
    let (_world, replica) = serve(&[]).await;
    let (busy, idle) = (replica.guest().await, replica.guest().await);
    let race = async |limit: &str, reason: &str| {
        let path = idle
            .invite(&busy, json!({"rules": tiles(json!({limit: 4000}))}))
            .await;
        follow_hint(&busy, &path).await;
        assert_eq!(result(&idle.until(&path, is_finished).await), (2, reason));
    };
    tokio::join!(
        race("idle_limit_ms", "ABANDONED"),
        race("time_limit_ms", "TIMEOUT")
    );
}

#[tokio::test]
async fn the_engine_races_on_after_its_replica_is_gone() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let player = first.guest().await;
    let request = json!({"rules": tiles(json!({"width": 4, "height": 2})), "opponent": {"engine": {"level": 8}}});
    let path = player.create(request).await;
    drop(first);
    let lost = player.at(&second.address).until(&path, is_finished).await;
    assert_eq!(
        (result(&lost), &board(&lost, 1)["tiles_left"]),
        ((2, "CLEARED"), &json!(8))
    );
}
