//! An app's events, by polling and as a stream.

use futures_util::future::join_all;
use sqlx::{AssertSqlSafe, Executor};

use crate::harness::*;

/// Each event's type, and its game's `seq`.
fn story(events: &[Value]) -> Vec<String> {
    let tell = |event: &Value| format!("{} {}", text(&event["type"]), event["game"]["seq"]);
    events.iter().map(tell).collect()
}

#[tokio::test]
async fn every_kind_of_event_shows_its_game_as_it_stood() {
    let (world, replica) = serve(&[]).await;
    let (app, rival) = (
        world.app(&replica, "bot").await,
        world.app(&replica, "rival").await,
    );
    let outsider = replica.guest().await;
    outsider
        .play(&outsider.create(against_engine(1)).await, "h8")
        .await
        .ok();
    let rows = "SELECT (SELECT count(*) FROM new_app_events) + (SELECT count(*) FROM app_events) + (SELECT count(*) FROM app_games)";
    assert_eq!(world.ask(rows).await, "0");

    let ada = app.acting_for("ada");
    let game = ada
        .create(plus(
            solo(json!({"gomoku": {}})),
            json!({"labels": {"channel": "go"}}),
        ))
        .await;
    ada.keyed("once").play(&game, "h8").await.ok();
    ada.keyed("once").play(&game, "h8").await.ok();
    ada.play(&game, "h8").await.refused(400, "POINT_OCCUPIED");
    ada.act(&game, "resign").await.ok();
    ada.act(&game, "review").await.ok();
    ada.until(&format!("{game}/review"), |review| {
        review["state"] == "DONE"
    })
    .await;
    let before = app.feed(&mut String::new()).await;
    ada.delete(&game).await.ok();

    let events = app.feed(&mut String::new()).await;
    assert_eq!(
        story(&events),
        [
            "game.created 1",
            "game.changed 2",
            "game.finished 3",
            "review.finished 3",
            "game.deleted 4"
        ]
    );
    assert_eq!(events[..4], before);
    let summaries = list(&column(&events, "game")).to_vec();
    assert_eq!(column(&summaries, "to_act"), json!([[1], [2], [], [], []]));
    assert_eq!(
        column(&summaries, "deleted"),
        json!([false, false, false, false, true])
    );
    assert_eq!(
        (&summaries[1]["result"], result(&summaries[2])),
        (&Value::Null, (1, "RESIGNATION"))
    );
    for summary in &summaries {
        assert_eq!(
            (&summary["labels"], &summary["seat_external_ids"]),
            (&json!({"channel": "go"}), &json!(["ada", "ada"]))
        );
    }
    assert!(rival.feed(&mut String::new()).await.is_empty());

    app.delete(&format!("/v1/app/users/{}", ada.user_id().await))
        .await
        .ok();
    let left = app.get("/v1/app/events").await.text();
    assert!(
        !left.contains(r#""ada""#) && !left.contains("channel"),
        "{left}"
    );
}

#[tokio::test]
async fn a_poll_waits_for_another_replicas_event() {
    let (world, near) = serve(&[]).await;
    let (app, far) = (world.app(&near, "bot").await, world.replica(&[]).await);
    let empty = app.get("/v1/app/events?wait_ms=50").await.ok();
    assert_eq!(empty["events"], json!([]));
    let path = format!(
        "/v1/app/events?wait_ms=60000&after={}",
        text(&empty["next_cursor"])
    );
    let pair = async {
        pause(200).await;
        app.at(&far.address).pair(["ada", "bob"], json!({})).await
    };
    let (answer, game) = tokio::join!(app.get(&path), pair);
    assert_eq!(path_of(&answer.ok()["events"][0]["game"]), game);
}

#[tokio::test]
async fn a_cursor_misses_nothing_that_commits_after_a_later_change() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let app = world.app(&replica, "bot").await;
    let (slow, quick) = (
        app.pair(["ada", "bob"], json!({})).await,
        app.pair(["cy", "dee"], json!({})).await,
    );
    let (mut cursor, receiver) = (String::new(), Receiver::start().await);
    app.feed(&mut cursor).await;
    receiver.subscribe(&app, &[]).await;
    let mut stream = app.stream(&format!("/v1/app/watch?after={cursor}")).await;

    // Ada's move writes its event, and then waits in its commit for a lock that the test holds.
    let hold_up = format!(
        "CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END';
         CREATE CONSTRAINT TRIGGER wait AFTER INSERT ON events DEFERRABLE INITIALLY DEFERRED
             FOR EACH ROW WHEN (NEW.game_id = '{}') EXECUTE FUNCTION wait();
         COMMIT; SELECT pg_advisory_lock(7)",
        slow.rsplit('/').next().unwrap()
    );
    let mut holder = world.connect().await;
    holder.execute(AssertSqlSafe(hold_up)).await.unwrap();
    let overtake = async {
        let waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted";
        eventually("the commit to wait", async || {
            (world.ask(waiting).await != "0").then_some(())
        })
        .await;
        app.acting_for("cy").play(&quick, "h8").await.ok();
        let overtaking = app.feed(&mut cursor).await;
        receiver.until_accepted(1).await;
        holder
            .execute("SELECT pg_advisory_unlock(7)")
            .await
            .unwrap();
        overtaking
    };
    let ada = app.acting_for("ada");
    let (moved, mut events) = tokio::join!(ada.play(&slow, "h8"), overtake);
    moved.ok();
    assert_eq!(events.len(), 1);
    events.extend(app.feed(&mut cursor).await);
    assert_eq!(
        events
            .iter()
            .map(|event| path_of(&event["game"]))
            .collect::<Vec<_>>(),
        [&*quick, &*slow]
    );
    assert!(text(&events[0]["time"]) > text(&events[1]["time"]));
    assert_eq!(
        [
            path_of(&stream.event().await),
            path_of(&stream.event().await)
        ],
        [quick, slow]
    );
    assert_eq!(
        receiver
            .until_accepted(2)
            .await
            .iter()
            .map(Hook::event)
            .collect::<Vec<_>>(),
        events
    );
}

#[tokio::test]
async fn racing_readers_on_two_replicas_see_one_order() {
    let (world, near) = serve(&[]).await;
    let (app, far) = (world.app(&near, "bot").await, world.replica(&[]).await);
    let apps = [app.at(&far.address), app.clone()];
    const GAMES: usize = 12;
    let play = (0..GAMES).map(async |number| {
        let person = apps[number % 2].acting_for(&number.to_string());
        let game = person.create(solo(json!({"gomoku": {}}))).await;
        person.play_all(&game, "a1 b1 a2 b2 a3 b3 a4 b4 a5").await;
    });
    let read = (0..4).map(async |number| {
        let (mut cursor, mut events) = (String::new(), Vec::new());
        eventually("every event", async || {
            events.extend(apps[number % 2].feed(&mut cursor).await);
            (events.len() >= GAMES * 10).then_some(())
        })
        .await;
        events
    });
    let (_, readings) = tokio::join!(join_all(play), join_all(read));
    assert!(
        readings
            .iter()
            .all(|events| *events == readings[0] && events.len() == GAMES * 10)
    );
    for game in app.paths("/v1/app/games").await {
        let own = readings[0]
            .iter()
            .map(|event| &event["game"])
            .filter(|summary| path_of(summary) == game);
        assert_eq!(
            own.map(|summary| number(&summary["seq"]))
                .collect::<Vec<_>>(),
            [1, 2, 3, 4, 5, 6, 7, 8, 9, 11]
        );
    }
}

#[tokio::test]
async fn a_cursor_that_would_miss_events_is_refused_by_name() {
    let (world, replica) = serve(&[]).await;
    let (app, rival) = (
        world.app(&replica, "bot").await,
        world.app(&replica, "rival").await,
    );
    let mut cursors = vec![String::new()];
    app.feed(&mut cursors[0]).await;
    for _ in 0..3 {
        app.pair(["ada", "bob"], json!({})).await;
        rival.pair(["ada", "bob"], json!({})).await;
    }
    cursors.extend(
        app.feed(&mut String::new())
            .await
            .iter()
            .map(|event| text(&event["id"]).to_owned()),
    );
    let after = |number: usize| format!("/v1/app/events?after={}", cursors[number]);
    for number in 1..=3 {
        rival
            .get(&after(number))
            .await
            .refused(400, "CURSOR_EXPIRED");
    }
    app.get("/v1/app/events?after=7")
        .await
        .refused(400, "INVALID_ARGUMENT");

    world
        .execute("UPDATE app_events SET time = time - interval '7 days' WHERE number <= 2")
        .await;
    app.until("/v1/app/events", |page| list(&page["events"]).len() == 1)
        .await;
    for path in [after(0), after(1), after(1).replace("events", "watch")] {
        app.get(&path).await.refused(400, "CURSOR_EXPIRED");
    }
    assert_eq!(app.get(&after(2)).await.ok()["events"][0]["id"], cursors[3]);

    // A quiet app's last cursor stays good when every event has gone.
    world.execute("DELETE FROM app_events").await;
    assert_eq!(app.get(&after(3)).await.ok()["next_cursor"], cursors[3]);
    app.get(&after(2)).await.refused(400, "CURSOR_EXPIRED");
}

#[tokio::test]
#[ignore = "needs pg_dump"]
async fn a_cursor_survives_a_dump_and_restore_unless_it_is_newer() {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "bot").await;
    let (game, mut cursor) = (app.pair(["ada", "bob"], json!({})).await, String::new());
    app.feed(&mut cursor).await;
    app.acting_for("ada").play(&game, "h8").await.ok();

    // Another server, whose transaction ids have nothing to do with the first one's.
    let mut server = Server::new().await;
    server.start(&[]).await;
    server.run("CREATE DATABASE copy").await;
    let url = format!("{}copy", server.url().strip_suffix("postgres").unwrap());
    let mut copy = std::process::Command::new("sh");
    copy.args([
        "-ec",
        r#""$0/pg_dump" --format custom "$1" | "$0/pg_restore" --no-owner -1 -d "$2""#,
    ]);
    assert!(
        copy.arg(server.program().parent().unwrap())
            .args([&world.url(), &url])
            .status()
            .unwrap()
            .success()
    );
    app.acting_for("bob").play(&game, "a1").await.ok();
    let mut newer = cursor.clone();
    app.feed(&mut newer).await;

    let restored = Replica::start(&[("DATABASE_URL", &url)]).await;
    let app = app.at(&restored.address);
    let refuses_newer = async || {
        app.get(&format!("/v1/app/events?after={newer}"))
            .await
            .refused(400, "CURSOR_EXPIRED")
    };
    refuses_newer().await;
    app.acting_for("bob").play(&game, "i9").await.ok();
    app.acting_for("ada").act(&game, "resign").await.ok();
    assert_eq!(
        story(&app.feed(&mut cursor).await),
        ["game.changed 2", "game.changed 3", "game.finished 4"]
    );
    refuses_newer().await;
}

#[tokio::test]
async fn a_stream_begins_with_the_unfinished_games_and_resumes_from_its_cursor() {
    let (world, near) = serve(&[]).await;
    let (app, far) = (world.app(&near, "bot").await, world.replica(&[]).await);
    let ada = app.acting_for("ada");
    ada.act(&app.pair(["ada", "bob"], json!({})).await, "resign")
        .await
        .ok();
    let older = app
        .pair(["ada", "bob"], json!({"labels": {"channel": "go"}}))
        .await;
    let newer = app.pair(["ada", "cy"], json!({})).await;
    let mut stream = app.stream("/v1/app/watch").await;
    let (first, last) = (stream.event().await, stream.event().await);
    assert_eq!(
        (path_of(&first), &first["cursor"]),
        (older.clone(), &Value::Null)
    );
    assert_eq!(
        (path_of(&last), &first["labels"]["channel"]),
        (newer.clone(), &json!("go"))
    );
    drop(stream);

    ada.play(&older, "h8").await.ok();
    ada.act(&newer, "resign").await.ok();
    let resuming = app
        .at(&far.address)
        .with("last-event-id", text(&last["cursor"]));
    let mut stream = resuming.stream("/v1/app/watch").await;
    assert_eq!(path_of(&stream.event().await), older);
    assert_eq!(result(&stream.event().await), (2, "RESIGNATION"));
    app.acting_for("bob").play(&older, "i9").await.ok();
    assert_eq!(stream.event().await["seq"], 3);

    // A person's own stream has the result, and nothing that is the app's.
    let mut own = ada.stream("/v1/users/me/watch").await;
    ada.act(&older, "resign").await.ok();
    let summary = own.find(is_finished).await;
    assert_eq!(
        (
            result(&summary),
            &summary["labels"],
            &summary["seat_external_ids"]
        ),
        ((2, "RESIGNATION"), &json!({}), &json!([]))
    );
}
