//! Webhooks while receivers fail, the database stalls and replicas die.

use std::collections::BTreeSet;

use http::StatusCode;
use sqlx::Executor;

use crate::harness::*;
use crate::webhooks::tried;

fn seconds(time: &Value) -> f64 {
    let time = chrono::DateTime::parse_from_rfc3339(text(time)).unwrap();
    time.timestamp_millis() as f64 / 1000.0
}

#[tokio::test]
async fn tries_come_less_and_less_often_for_a_day() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let (app, receiver) = (world.app(&replica, "bot").await, Receiver::start().await);
    receiver.answer(0, || StatusCode::INTERNAL_SERVER_ERROR);
    let (_, path) = receiver.subscribe(&app, &[]).await;
    app.pair(["ada", "bob"], json!({})).await;
    let mut waits = Vec::new();
    loop {
        let delivery = tried(&app, &path, waits.len() as u64 + 1).await;
        if delivery["state"] == "FAILED" {
            break;
        }
        waits.push(
            seconds(&delivery["next_attempt_time"]) - seconds(&delivery["last_attempt_time"]),
        );
        // The first wait is sat out, and the others are skipped.
        if waits.len() > 1 {
            let skip = "UPDATE deliveries SET due_time = now(); UPDATE jobs SET due_time = now() WHERE lease_id IS NULL";
            world.execute(skip).await;
        }
    }
    assert!(
        (4.5..5.5).contains(&waits[0]) && waits.is_sorted(),
        "{waits:?}"
    );
    assert!(
        (23.0..26.0).contains(&(waits.iter().sum::<f64>() / 3600.0)),
        "{waits:?}"
    );
    assert_eq!(receiver.begun().len(), waits.len() + 1);
}

#[tokio::test]
async fn receivers_that_hang_hold_up_no_other() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let app = world.app(&replica, "bot").await;
    let (slow, quick) = (Receiver::start().await, Receiver::start().await);
    slow.hang();
    for _ in 0..20 {
        slow.subscribe(&app, &[]).await;
    }
    app.pair(["ada", "bob"], json!({})).await;
    slow.until_begun(20).await;
    quick.subscribe(&app, &[]).await;
    app.pair(["ada", "bob"], json!({})).await;
    quick.until_accepted(1).await;
    // It arrived while each of the others still had its first request open.
    assert_eq!(
        world
            .ask("SELECT count(*) FROM deliveries WHERE error IS NOT NULL")
            .await,
        "0"
    );
}

#[tokio::test]
async fn an_event_sent_again_after_a_rotation_has_the_new_secret_though_its_turn_began_before() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let (app, receiver) = (world.app(&replica, "bot").await, Receiver::start().await);
    let (old, path) = receiver.subscribe(&app, &[]).await;
    for _ in 0..2 {
        app.pair(["ada", "bob"], json!({})).await;
    }
    let sent = receiver.until_accepted(2).await;
    let resend = async |hook: &Hook| {
        let delivery = format!("{path}/deliveries/{}", text(&hook.event()["id"]));
        app.act(&delivery, "resend").await.ok();
    };

    let mut holder = world.connect().await;
    let lock = "BEGIN; LOCK app_events IN SHARE MODE";
    holder.execute(lock).await.unwrap();
    resend(&sent[0]).await;
    let waiting = "SELECT count(*) FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'WITH feed%'";
    eventually("a turn to begin", async || {
        (world.ask(waiting).await != "0").then_some(())
    })
    .await;
    let new = app.act(&path, "rotate-secret").await.ok();
    resend(&sent[1]).await;
    holder.execute("COMMIT").await.unwrap();

    let again = eventually("the second event to come again", async || {
        let mut later = receiver.accepted().into_iter().skip(2);
        later.find(|hook| hook.body == sent[1].body)
    })
    .await;
    assert!(again.is_signed_by(&new) && !again.is_signed_by(&old));
}

#[tokio::test]
async fn every_event_arrives_though_replicas_and_the_receiver_die_in_mid_delivery() {
    let world = World::new().await;
    let mut replica = world.replica(LOOPBACK_HOOKS).await;
    let (mut app, mut receiver) = (world.app(&replica, "bot").await, Receiver::start().await);
    let (webhook, path) = receiver.subscribe(&app, &[]).await;
    let mut games = Vec::new();
    for round in 0..4 {
        receiver.hang();
        let begun = receiver.begun().len();
        for number in 0..3 {
            let person = app.acting_for(&number.to_string());
            games.push(person.create(solo(json!({"gomoku": {}}))).await);
            person
                .play_all(&games[games.len() - 1], "a1 b1 a2 b2 a3 b3 a4 b4 a5")
                .await;
        }
        receiver.until_begun(begun + 1).await;
        if round % 2 == 0 {
            // It dies with requests open, and straight after a commit.
            app.pair(["ada", "bob"], json!({})).await;
            drop(replica);
            replica = world.replica(LOOPBACK_HOOKS).await;
            app = app.at(&replica.address);
        } else {
            receiver.restart();
        }
    }
    let _second = world.replica(LOOPBACK_HOOKS).await;
    receiver.answer(0, || ());
    receiver.restart();

    let events = app.feed(&mut String::new()).await;
    assert_eq!(events.len(), games.len() * 10 + 2);
    let wanted: BTreeSet<_> = events.iter().map(Value::to_string).collect();
    eventually("every event to arrive", async || {
        let arrived = receiver
            .accepted()
            .into_iter()
            .map(|hook| hook.event().to_string());
        (arrived.collect::<BTreeSet<_>>() == wanted).then_some(())
    })
    .await;
    assert!(receiver.begun().len() > events.len());
    assert!(
        receiver
            .begun()
            .iter()
            .all(|hook| hook.is_signed_by(&webhook))
    );
    app.until(&format!("{path}/deliveries?state=PENDING"), |page| {
        page["deliveries"] == json!([])
    })
    .await;
}
