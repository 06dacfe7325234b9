//! Starting, stopping, and the other commands of the binary.

use std::io::Write;
use std::process::Stdio;

use futures_util::future::join_all;
use futures_util::stream;
use nix::sys::signal::Signal;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;

use crate::harness::*;
use crate::transports::{channel, endpoint};

/// The one line with which the service refuses to start.
#[track_caller]
pub fn complaint(settings: Settings) -> String {
    let output = run(&[], settings, "");
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        !output.status.success() && said.lines().count() == 1,
        "{said}"
    );
    said
}

#[test]
fn a_failure_to_start_is_one_clear_line_without_the_password() {
    let busy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = busy.local_addr().unwrap().to_string();
    assert!(
        complaint(&[("TENGEN_LISTEN", &address)]).contains(&format!("cannot listen on {address}"))
    );
    assert!(complaint(&[("DATABASE_URL", "")]).contains("DATABASE_URL is empty"));
    assert!(complaint(&[("TENGEN_LOCAL_DB", "off")]).contains("DATABASE_URL is not set"));

    let nowhere = scratch_folder();
    let said = complaint(&[(
        "DATABASE_URL",
        &format!(
            "postgres://me:hunter2@localhost/games?host={}",
            nowhere.path().display()
        ),
    )]);
    assert!(
        said.contains("cannot use the database") && !said.contains("hunter2"),
        "{said}"
    );
}

#[tokio::test]
async fn replicas_that_start_at_once_share_one_schema_and_one_key() {
    let world = World::new().await;
    let replicas = join_all((0..3).map(|_| world.replica(&[]))).await;
    let guest = replicas[0].guest().await;
    for replica in &replicas {
        guest.at(&replica.address).get("/v1/users/me").await.ok();
    }
    assert_eq!(world.ask("SELECT count(*) FROM signing_keys").await, "1");
}

#[tokio::test]
async fn migrations_can_run_alone_and_a_newer_schema_is_accepted() {
    let world = World::new().await;
    let url = world.url();
    let settings = [("DATABASE_URL", url.as_str()), ("TENGEN_MIGRATE", "off")];
    assert!(complaint(&settings).contains("tengen migrate"));
    assert!(run(&["migrate"], &settings, "").status.success());
    Replica::start(&settings).await.guest().await;

    world
        .execute("INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)")
        .await;
    world.replica(&[]).await.guest().await;
}

#[tokio::test]
async fn a_direct_url_must_lead_to_the_same_database() {
    let world = World::new().await;
    let url = world.url();
    let refusal = |direct: &str| {
        complaint(&[
            ("DATABASE_URL", &url),
            ("TENGEN_DIRECT_DATABASE_URL", direct),
        ])
    };
    assert!(refusal("").contains("TENGEN_DIRECT_DATABASE_URL cannot be used"));
    assert!(refusal(&world.postgres.url("absent")).contains("/absent"));
    assert!(complaint(&[("TENGEN_DIRECT_DATABASE_URL", &url)]).contains("DATABASE_URL is not"));

    let said = complaint(&[
        ("DATABASE_URL", &world.postgres.url("postgres")),
        ("TENGEN_DIRECT_DATABASE_URL", &url),
    ]);
    assert!(said.contains("not the same database"), "{said}");
    assert_eq!(world.ask("to_regclass('_sqlx_migrations')").await, "null");
}

#[tokio::test]
async fn sigterm_fails_readiness_finishes_calls_ends_streams_and_releases_leases() {
    let (world, mut replica) = serve(&[("TENGEN_DRAIN_DELAY_MS", "1500")]).await;
    let player = replica.guest().await;
    let (waited, unwaited) = (
        player.create(against_slow_engine(2500)).await,
        player.create(against_slow_engine(10_000)).await,
    );
    let stream = player.stream("/v1/users/me/watch").await;
    player
        .make(&unwaited, json!({"point": "g9", "wait_ms": 0}))
        .await
        .ok();

    let stop = async {
        player.until(&waited, |game| game["seq"] != 1).await;
        replica.signal(Signal::SIGTERM);
        eventually("readiness to fail", async || {
            (player.get("/readyz").await.status == 503).then_some(())
        })
        .await;
    };
    let (answer, ()) = tokio::join!(player.play(&waited, "g9"), stop);
    assert_eq!(answer.ok()["reply_state"], "PLAYED");
    assert_eq!(stream.rest().await.1.unwrap(), "UNAVAILABLE");
    assert!(replica.exit().await.success());
    assert_eq!(
        world
            .ask("SELECT count(*) FROM games WHERE lease_expire_time > now()")
            .await,
        "0"
    );
}

#[tokio::test]
async fn a_stop_ends_health_watches_reflection_and_connections_with_no_call() {
    let (_world, replica) = serve(&[]).await;
    let grpc = channel(endpoint(&replica.address)).await;
    let mut health = HealthClient::new(grpc.clone());
    let watch = health.watch(HealthCheckRequest::default()).await;
    let mut watch = watch.unwrap().into_inner();
    let mut next = async || watch.message().await.map(|status| status.unwrap().status());
    assert_eq!(next().await.unwrap(), ServingStatus::Serving);
    let mut reflection = ServerReflectionClient::new(grpc);
    let answers = reflection.server_reflection_info(stream::pending()).await;
    let mut answers = answers.unwrap().into_inner();
    // One client sends half a head. The other opens HTTP/2, and answers no ping.
    let _silent = [
        "GET /livez HTTP/1.1\r\nHo",
        "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    ]
    .map(|start| {
        let mut socket = std::net::TcpStream::connect(&replica.address).unwrap();
        socket.write_all(start.as_bytes()).unwrap();
        socket
    });
    replica.guest().await;

    let log = replica.stop().await;
    assert!(!log.contains("cut off"), "{log}");
    assert_eq!(next().await.unwrap(), ServingStatus::NotServing);
    assert!(next().await.unwrap_err().message().contains("is stopping"));
    assert!(answers.message().await.unwrap().is_none());
}

#[tokio::test]
async fn liveness_ignores_the_database_and_readiness_follows_it() {
    let world = World::new().await;
    let proxy = Proxy::start(world.postgres.clone()).await;
    let replica = Replica::start(&[("DATABASE_URL", &proxy.url(&world.name))]).await;
    let client = replica.guest().await;
    for (is_down, status) in [(true, 503), (false, 200)] {
        proxy.set_down(is_down);
        eventually("readiness", async || {
            (client.get("/readyz").await.status == status).then_some(())
        })
        .await;
        assert_eq!(client.get("/livez").await.status, 200);
        assert_eq!(client.get("/v1/games").await.status, status);
    }
}

#[test]
fn the_engines_speak_their_protocols_without_a_database() {
    let said = |arguments: &[&str], input: &str| {
        String::from_utf8(run(arguments, &[("DATABASE_URL", "")], input).stdout).unwrap()
    };
    assert!(said(&["engine", "gomocup"], "START 15\r\nBEGIN\r\nEND\r\n").ends_with("7,7\n"));
    assert!(said(&["engine", "gtp"], "protocol_version\nquit\n").starts_with("= 2\n"));

    let folder = scratch_folder();
    let brain = folder.path().join("pbrain-tengen");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_tengen"), &brain).unwrap();
    let mut brain = std::process::Command::new(brain)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    brain
        .stdin
        .take()
        .unwrap()
        .write_all(b"START 20\nEND\n")
        .unwrap();
    assert_eq!(brain.wait_with_output().unwrap().stdout, b"OK\n");
}
