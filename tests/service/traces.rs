//! Traces, as a collector gets them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::routing::post;
use bytes::Bytes;
use http::{HeaderMap, Method};
use tengen::v1::GetGameRequest;
use tengen::v1::game_service_client::GameServiceClient;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::harness::*;
use crate::transports::{channel, endpoint};

const AS_JSON: (&str, &str) = ("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json");

struct Collector {
    url: String,
    requests: Arc<Mutex<Vec<(HeaderMap, Bytes)>>>,
}

impl Collector {
    async fn start() -> Collector {
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let kept = requests.clone();
        let keep = async move |headers: HeaderMap, body: Bytes| {
            kept.lock().unwrap().push((headers, body));
        };
        let url = mock_server(|_| Router::new().route("/v1/traces", post(keep))).await;
        Collector { url, requests }
    }

    fn batches(&self) -> Vec<Value> {
        let requests = self.requests.lock().unwrap();
        let batch = |(_, body): &(_, Bytes)| serde_json::from_slice::<Value>(body).unwrap();
        let batches = requests.iter().map(batch);
        batches
            .map(|mut all| all["resourceSpans"][0].take())
            .collect()
    }

    fn spans(&self) -> Vec<Value> {
        let spans = |batch: &Value| list(&batch["scopeSpans"][0]["spans"]).to_vec();
        self.batches().iter().flat_map(spans).collect()
    }
}

fn attributes(owner: &Value) -> BTreeMap<&str, &str> {
    let pairs = list(&owner["attributes"]).iter().map(|pair| {
        let value = pair["value"].as_object().unwrap().values().next().unwrap();
        (text(&pair["key"]), value.as_str().unwrap_or_default())
    });
    pairs.collect()
}

#[tokio::test]
async fn a_trace_continues_the_callers() {
    let collector = Collector::start().await;
    let (_world, replica) = serve(&[
        ("TENGEN_OTLP_ENDPOINT", &collector.url),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"),
    ])
    .await;
    let parent = format!("00-{}-{}-01", "7a".repeat(16), "79".repeat(8));
    let traced = replica.guest().await.with("traceparent", &parent);
    traced.get("/v1/games").await.ok();
    replica.stop().await;

    let requests = collector.requests.lock().unwrap();
    assert_eq!(requests[0].0["content-type"], "application/x-protobuf");
    let bodies = requests
        .iter()
        .map(|(_, body)| String::from_utf8_lossy(body));
    let spans: String = bodies.collect();
    for wanted in [
        &"z".repeat(16),
        "yyyyyyyy",
        "tengen.v1.GameService/ListGames",
    ] {
        assert!(spans.contains(wanted), "no {wanted}");
    }
}

#[tokio::test]
async fn each_call_is_a_server_span_with_its_outcome_and_no_probe_is() {
    let (collector, world) = (Collector::start().await, World::new().await);
    let proxy = Proxy::start(world.postgres.clone()).await;
    let replica = Replica::start(&[
        ("DATABASE_URL", &proxy.url(&world.name)),
        ("OTEL_EXPORTER_OTLP_ENDPOINT", &collector.url),
        AS_JSON,
    ])
    .await;
    let (player, grpc) = (
        replica.guest().await,
        channel(endpoint(&replica.address)).await,
    );
    for path in ["/livez", "/readyz", "/", "/docs", "/v1/nothing"] {
        player.get(path).await;
    }
    let mut health = HealthClient::new(grpc.clone());
    health.check(HealthCheckRequest::default()).await.unwrap();
    let mut games = GameServiceClient::new(grpc);
    games.get_game(GetGameRequest::default()).await.unwrap_err();
    let game = player.create(against_slow_engine(10_000)).await;
    player
        .act(&game, "undo")
        .await
        .refused(400, "NOTHING_TO_UNDO");
    let hint = player.request(Method::POST, &format!("{game}/hint"));
    let hint = hint
        .body(r#"{"think_ms": 10000}"#)
        .timeout(Duration::from_secs(2));
    assert!(hint.send().await.unwrap_err().is_timeout());
    // Its span ends only once the search's thread has noticed, which a stop does not wait for.
    let is_hint = |span: &Value| text(&span["name"]).ends_with("TakeHint");
    eventually("the hint's span", async || {
        collector.spans().into_iter().find(is_hint)
    })
    .await;
    proxy.set_down(true);
    player.get("/v1/games").await.refused(503, "UNAVAILABLE");
    proxy.set_down(false);
    replica.stop().await;

    let (searches, calls): (Vec<_>, Vec<_>) = collector
        .spans()
        .into_iter()
        .partition(|span| span["name"] == "search");
    let outcome = |span: &Value| {
        let found = attributes(span);
        assert_eq!(
            (number(&span["kind"]), found["rpc.system.name"]),
            (2, "grpc")
        );
        assert_eq!(span["name"], found["rpc.method"]);
        assert_eq!(
            span["status"]["code"] == 2,
            found.contains_key("error.type")
        );
        let names = "rpc.method rpc.response.status_code tengen.reason error.type http.route \
                     http.response.status_code";
        let values = names.split(' ').filter_map(|name| found.get(name).copied());
        values
            .collect::<Vec<_>>()
            .join(" ")
            .replace("tengen.v1.", "")
    };
    let mut outcomes: Vec<String> = calls.iter().map(outcome).collect();
    outcomes.sort();
    assert_eq!(
        outcomes,
        [
            "AuthService/CreateGuest OK /v1/auth/guest 200",
            "GameService/CreateGame OK /v1/games 200",
            "GameService/GetGame UNAUTHENTICATED UNAUTHENTICATED",
            "GameService/ListGames UNAVAILABLE UNAVAILABLE UNAVAILABLE /v1/games 503",
            "GameService/TakeHint CANCELLED /v1/games/{game_id}/hint",
            "GameService/UndoMove FAILED_PRECONDITION NOTHING_TO_UNDO /v1/games/{game_id}/undo 400",
        ]
    );
    let hint = calls.into_iter().find(is_hint);
    assert_eq!(
        column(&searches, "parentSpanId"),
        json!([hint.unwrap()["spanId"]])
    );
}

/// What a replica with these settings sends for one call, and its log.
async fn traced_with(settings: Settings<'_>) -> (Collector, String) {
    let collector = Collector::start().await;
    let url = format!("{}/v1/traces", collector.url);
    let usual = [("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", &*url), AS_JSON];
    let (_world, replica) = serve(&[&usual, settings].concat()).await;
    replica.guest().await;
    (collector, replica.stop().await)
}

#[tokio::test]
async fn the_standard_variables_name_the_service_and_sign_the_requests() {
    let resource = ("OTEL_RESOURCE_ATTRIBUTES", "service.name=games,region=west");
    for (settings, name) in [
        (&[][..], "tengen"),
        (&[resource], "games"),
        (&[resource, ("OTEL_SERVICE_NAME", "boards")], "boards"),
    ] {
        let headers = [("OTEL_EXPORTER_OTLP_HEADERS", "x-key=secret")];
        let (collector, _) = traced_with(&[settings, &headers].concat()).await;
        let batches = collector.batches();
        let found = attributes(&batches[0]["resource"]);
        assert_eq!(found["service.name"], name);
        assert_eq!(found.contains_key("region"), !settings.is_empty());
        assert_eq!(collector.requests.lock().unwrap()[0].0["x-key"], "secret");
    }
}

#[tokio::test]
async fn the_standard_variables_turn_traces_off_and_an_unsupported_one_is_named() {
    for (variable, value, is_named) in [
        ("OTEL_SDK_DISABLED", "TRUE", false),
        ("OTEL_TRACES_EXPORTER", "none", false),
        ("OTEL_TRACES_SAMPLER", "always_off", false),
        ("OTEL_TRACES_EXPORTER", "zipkin", true),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc", true),
    ] {
        let (collector, log) = traced_with(&[(variable, value)]).await;
        assert!(collector.spans().is_empty(), "{variable}");
        assert_eq!(log.contains(variable), is_named, "{log}");
    }
}
