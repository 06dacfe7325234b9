//! Webhooks: what they get, how they are managed, and where they may not lead.

use axum::body::{Body, Bytes};
use http::StatusCode;
use sqlx::Executor;

use crate::apps::new_app;
use crate::harness::*;

/// The webhook's newest delivery, once it has had this many tries.
pub async fn tried(app: &Client, webhook: &str, attempts: u64) -> Value {
    let has_tried = |page: &Value| page["deliveries"][0]["attempts"].as_u64() >= Some(attempts);
    app.until(&format!("{webhook}/deliveries"), has_tried).await["deliveries"][0].take()
}

#[tokio::test]
async fn each_webhook_gets_the_feeds_events_of_its_types_in_order_and_signed() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let (app, rival) = (
        world.app(&replica, "bot").await,
        world.app(&replica, "rival").await,
    );
    let mut cursor = String::new();
    app.pair(["ada", "bob"], json!({})).await;
    app.feed(&mut cursor).await;
    let (all, ends) = (Receiver::start().await, Receiver::start().await);
    let (webhook, path) = all.subscribe(&app, &[]).await;
    let (other, _) = ends.subscribe(&app, &["game.finished"]).await;
    rival.pair(["ada", "bob"], json!({})).await;
    let ada = app.acting_for("ada");
    ada.play_all(
        &ada.create(solo(json!({"gomoku": {}}))).await,
        "a1 b1 a2 b2 a3 b3 a4 b4 a5",
    )
    .await;

    let (events, hooks) = (app.feed(&mut cursor).await, all.until_accepted(10).await);
    assert_eq!(hooks.iter().map(Hook::event).collect::<Vec<_>>(), events);
    for hook in &hooks {
        assert!(hook.is_signed_by(&webhook) && !hook.is_signed_by(&other));
        assert_eq!(hook.headers["webhook-id"], text(&hook.event()["id"]));
    }
    assert_eq!(ends.until_accepted(1).await[0].event(), events[9]);
    let delivery = tried(&app, &path, 1).await;
    assert_eq!(
        (
            &delivery["event_id"],
            &delivery["state"],
            &delivery["http_status"]
        ),
        (&events[9]["id"], &json!("DELIVERED"), &json!(200))
    );
    assert_eq!(
        app.all(
            &format!("{path}/deliveries?page_size=3&state=DELIVERED"),
            "deliveries"
        )
        .await
        .len(),
        10
    );
    let listed = app.get("/v1/app/webhooks").await;
    assert!(list(&listed.ok()["webhooks"]).len() == 2 && !listed.text().contains("secret"));
    assert!(!replica.stop().await.contains(&all.url));
}

#[tokio::test]
async fn a_secret_rotates_an_event_is_sent_again_and_a_deleted_webhook_leaves_nothing() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let admin = world.admin(&replica, "root").await;
    let (app, app_path) = new_app(&admin).await;
    let receiver = Receiver::start().await;
    let (first, path) = receiver.subscribe(&app.keyed("once"), &[]).await;
    assert_eq!(receiver.subscribe(&app.keyed("once"), &[]).await.0, first);
    app.pair(["ada", "bob"], json!({})).await;
    let resend = format!(
        "{path}/deliveries/{}/resend",
        text(&tried(&app, &path, 1).await["event_id"])
    );

    let mut old = first;
    for (count, grace_ms) in [(2, 600_000), (3, 0)] {
        let new = app
            .post(
                &format!("{path}/rotate-secret"),
                json!({"grace_ms": grace_ms}),
            )
            .await
            .ok();
        assert_eq!(app.post(&resend, json!({})).await.ok()["state"], "PENDING");
        tried(&app, &path, 1).await;
        let hooks = receiver.until_accepted(count).await;
        assert_eq!(hooks[count - 1].body, hooks[0].body);
        assert!(hooks[count - 1].is_signed_by(&new));
        assert_eq!(hooks[count - 1].is_signed_by(&old), grace_ms > 0);
        old = new;
    }
    for id in ["evt_9_1", "evt_1_1", "x"] {
        app.act(&format!("{path}/deliveries/{id}"), "resend")
            .await
            .refused(404, "NOT_FOUND");
    }

    app.delete(&path).await.ok();
    app.delete(&path).await.refused(404, "NOT_FOUND");
    receiver.subscribe(&app, &[]).await;
    admin.act(&app_path, "revoke-key").await.ok();
    let left = "SELECT (SELECT count(*) FROM webhooks) + (SELECT count(*) FROM deliveries)
                + (SELECT count(*) FROM jobs WHERE kind = 'deliver_webhook')";
    eventually("nothing to be left", async || {
        (world.ask(left).await == "0").then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_bad_url_or_type_is_refused_by_name_and_webhooks_are_bounded() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let (app, receiver) = (world.app(&replica, "bot").await, Receiver::start().await);
    let with_password = receiver.url.replace("//", "//ada:secret@");
    let long = format!("{}/{}", receiver.url, "x".repeat(2048));
    for url in [
        "",
        "bot/hook",
        "http://",
        "mailto:ada",
        &receiver.url.replace("http", "ftp"),
        &with_password,
        &long,
    ] {
        let answer = app.post("/v1/app/webhooks", json!({"url": url})).await;
        assert_eq!(
            (answer.status, &answer.json()["metadata"]["field"]),
            (400, &json!("url")),
            "{url}"
        );
    }
    let answer = app
        .post(
            "/v1/app/webhooks",
            json!({"url": receiver.url, "types": ["game.over"]}),
        )
        .await;
    assert!(text(&answer.refused(400, "INVALID_ARGUMENT")["detail"]).contains("game.finished"));
    for _ in 0..32 {
        receiver.subscribe(&app, &[]).await;
    }
    let answer = app
        .post("/v1/app/webhooks", json!({"url": receiver.url}))
        .await;
    assert_eq!(
        answer.refused(400, "TOO_LARGE")["metadata"]["limit"],
        "webhooks"
    );
}

#[tokio::test]
async fn loopback_is_reached_only_while_it_is_listed() {
    let (world, listing) = serve(LOOPBACK_HOOKS).await;
    let (app, mut receiver) = (world.app(&listing, "bot").await, Receiver::start().await);
    let urls = [
        receiver.url.clone(),
        receiver.url.replace("127.0.0.1", "localhost"),
    ];
    let mut paths = Vec::new();
    for url in &urls {
        receiver.url.clone_from(url);
        paths.push(receiver.subscribe(&app, &[]).await.1);
    }
    app.pair(["ada", "bob"], json!({})).await;
    for path in &paths {
        assert_eq!(tried(&app, path, 1).await["state"], "DELIVERED");
    }
    listing.stop().await;

    // The name now resolves to an address that is barred, as it would if its owner changed it.
    let strict = world.replica(&[("HTTP_PROXY", &urls[0])]).await;
    let app = app.at(&strict.address);
    app.pair(["ada", "bob"], json!({})).await;
    for (url, path) in urls.iter().zip(&paths) {
        let problem = app
            .post("/v1/app/webhooks", json!({"url": url}))
            .await
            .refused(400, "INVALID_ARGUMENT");
        assert!(text(&problem["detail"]).contains("TENGEN_WEBHOOK_NETWORKS"));
        let has_failed = |page: &Value| {
            page["deliveries"][0]["error"]
                .to_string()
                .contains("TENGEN_WEBHOOK_NETWORKS")
        };
        app.until(&format!("{path}/deliveries"), has_failed).await;
    }
    assert_eq!(receiver.begun().len(), 2);
}

#[tokio::test]
async fn each_way_for_a_receiver_to_fail_is_named_and_an_endless_answer_is_cut_off() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let app = world.app(&replica, "bot").await;
    let start = async || {
        let receiver = Receiver::start().await;
        let (_, path) = receiver.subscribe(&app, &[]).await;
        (receiver, path)
    };
    let (endless, moved, gone, silent) =
        (start().await, start().await, start().await, start().await);
    let (dead, target) = (start().await.1, Receiver::start().await);
    let chunk = Ok::<_, std::convert::Infallible>(Bytes::from(vec![0; 1 << 16]));
    endless.0.answer(0, move || {
        Body::from_stream(futures_util::stream::repeat(chunk.clone()))
    });
    let location = target.url.clone();
    moved
        .0
        .answer(0, move || axum::response::Redirect::temporary(&location));
    gone.0.answer(0, || StatusCode::GONE);
    silent.0.hang();
    app.pair(["ada", "bob"], json!({})).await;

    assert_eq!(tried(&app, &endless.1, 1).await["state"], "DELIVERED");
    for (path, status, words) in [
        (&moved.1, 307, "redirect"),
        (&gone.1, 410, "Gone"),
        (&dead, 0, "refused"),
        (&silent.1, 0, "10 s"),
    ] {
        let delivery = tried(&app, path, 1).await;
        assert_eq!(
            (&delivery["state"], &delivery["http_status"]),
            (&json!("PENDING"), &json!(status))
        );
        assert!(text(&delivery["error"]).contains(words), "{delivery}");
    }
    assert!(target.begun().is_empty());

    // The 410 has stopped its tries, and sending again takes them up with what was missed.
    app.pair(["ada", "bob"], json!({})).await;
    endless.0.until_begun(2).await;
    let webhooks = app.all("/v1/app/webhooks?page_size=2", "webhooks").await;
    assert_eq!(
        column(&webhooks, "disabled"),
        json!([false, false, true, false, false])
    );
    let [refused] = &gone.0.begun()[..] else {
        panic!("it was tried again")
    };
    gone.0.answer(0, || ());
    app.act(
        &format!("{}/deliveries/{}", gone.1, text(&refused.event()["id"])),
        "resend",
    )
    .await
    .ok();
    gone.0.until_accepted(2).await;
}

#[tokio::test]
async fn neither_a_new_webhook_nor_a_waiting_poll_outlasts_a_revoked_key() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let admin = world.admin(&replica, "root").await;
    let ((app, app_path), receiver) = (new_app(&admin).await, Receiver::start().await);
    let mut holder = world.connect().await;
    holder
        .execute("BEGIN; LOCK app_events IN SHARE MODE")
        .await
        .unwrap();
    let revoke = async {
        let waiting = "SELECT count(*) FROM pg_stat_activity
                       WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'WITH feed%'";
        eventually("both calls to wait", async || {
            (world.ask(waiting).await == "2").then_some(())
        })
        .await;
        admin.act(&app_path, "revoke-key").await.ok();
        holder.execute("COMMIT").await.unwrap();
    };
    let create = app.post("/v1/app/webhooks", json!({"url": receiver.url}));
    let (created, polled, ()) =
        tokio::join!(create, app.get("/v1/app/events?wait_ms=12000"), revoke);
    created.refused(401, "UNAUTHENTICATED");
    polled.refused(401, "UNAUTHENTICATED");
    assert_eq!(world.ask("SELECT count(*) FROM webhooks").await, "0");
}
