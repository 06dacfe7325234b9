//! Tengen behind nginx and Traefik, as `deploy` configures them.

use axum::Router;
use axum::routing::get;
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use prost::Message;
use tengen::v1::game_service_client::GameServiceClient;
use tengen::v1::{self, WatchGameRequest};
use tonic::Code;
use tonic_types::StatusExt;

use crate::harness::*;
use crate::transports::{channel, endpoint, id_in, signed};

/// The gateways' timeouts for a silent answer are cut down to 2 s, and nobody moves for longer.
const SILENCE_MS: u64 = 2500;

/// A stream of gRPC-Web, over HTTP/1.1 as a browser may have it.
struct WebStream(reqwest::Response, Vec<u8>);

impl WebStream {
    async fn open(client: &Client, request: &WatchGameRequest) -> WebStream {
        let message = request.encode_to_vec();
        let body = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
        let call = client.request(Method::POST, "/tengen.v1.GameService/WatchGame");
        let call = call.header("content-type", "application/grpc-web+proto");
        WebStream(call.body(body).send().await.unwrap(), Vec::new())
    }

    /// A message, or at the end the trailers.
    async fn frame(&mut self) -> Vec<u8> {
        loop {
            if let Some(&[_, a, b, c, d]) = self.1.first_chunk()
                && let end = 5 + u32::from_be_bytes([a, b, c, d]) as usize
                && self.1.len() >= end
            {
                return self.1.drain(..end).skip(5).collect();
            }
            let chunk = self.0.chunk().await.unwrap();
            self.1.extend(chunk.expect("the stream was cut"));
        }
    }

    async fn seq(&mut self) -> u32 {
        v1::Event::decode(&*self.frame().await).unwrap().seq
    }
}

/// Plays over JSON at `base`, and watches in all three ways. Each event must arrive by itself.
async fn every_transport_works(gateway: &Gateway, base: &str) {
    let anyone = Client::new(base);
    let is_routed = async || (anyone.get("/readyz").await.status == 200).then_some(());
    eventually("the gateway's routes", is_routed).await;
    let player = anyone.sign_in("/v1/auth/guest", json!({})).await;
    let game = player.create(solo(json!({"gomoku": {}}))).await;
    let request = WatchGameRequest {
        game_id: id_in(&game),
        after_seq: 0,
    };
    let mut games = GameServiceClient::new(channel(endpoint(&gateway.grpc)).await);
    let grpc = games.watch_game(signed(&player, request.clone())).await;
    let mut grpc = grpc.unwrap().into_inner();
    let mut web = WebStream::open(&player.at(&gateway.address), &request).await;
    let mut hear = async |seq: u32| {
        assert_eq!(grpc.message().await.unwrap().unwrap().seq, seq);
        assert_eq!(web.seq().await, seq);
    };
    hear(1).await;
    pause(SILENCE_MS).await;

    let mut sse = player.stream(&format!("{game}/watch?after_seq=1")).await;
    player.play(&game, "h8").await.ok();
    hear(2).await;
    assert_eq!(sse.event().await["moved"]["point"], "h8");
    player
        .play(&game, "h8")
        .await
        .refused(400, "POINT_OCCUPIED");
    player.act(&game, "resign").await.ok();
    hear(3).await;
    assert_eq!(kinds(&sse.rest().await.0), ["finished"]);
    assert_eq!(grpc.message().await.unwrap(), None);
    assert!(web.frame().await.starts_with(b"grpc-status:0"));

    let refusal = games.watch_game(request).await.unwrap_err();
    assert_eq!(refusal.code(), Code::Unauthenticated);
    assert!(refusal.get_details_error_info().is_some());
    let link = player.act(&game, "share").await.ok();
    let picture = text(&link["image_url"]).strip_prefix(&format!("http://{base}"));
    let picture = anyone.get(picture.expect("a link by the gateway")).await;
    assert_eq!(picture.header("content-type"), "image/png");
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn nginx_carries_every_transport_and_keeps_silent_streams() {
    let (_world, replica) = serve(&[]).await;
    let config = include_str!("../../deploy/nginx.conf");
    assert!(config.contains("read_timeout 30s"));
    let config = config.replace("read_timeout 30s", "read_timeout 2s");
    let nginx = Gateway::nginx(&config, std::slice::from_ref(&replica.address)).await;
    every_transport_works(&nginx, &nginx.address).await;
}

#[tokio::test]
#[ignore = "needs Traefik"]
async fn traefik_carries_every_transport_with_json_under_a_prefix() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let replicas = [first.address.clone(), second.address.clone()];
    let timeout = "--entryPoints.web.transport.respondingTimeouts.readTimeout=2s";
    let traefik = Gateway::traefik(&replicas, &[timeout]).await;
    let base = format!("{}/games", traefik.address);
    every_transport_works(&traefik, &base).await;
}

#[tokio::test]
async fn a_shared_link_has_the_address_that_the_gateway_was_called_by() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    let outside = player
        .with("x-forwarded-proto", "https")
        .with("x-forwarded-host", "games.example, inner.example");
    for (prefix, base) in [
        ("/play/", "https://games.example/play/#/"),
        ("/", "https://games.example/#/"),
        ("@other.example", "https://games.example/#/"),
        ("/a b", "https://games.example/#/"),
    ] {
        let caller = outside.with("x-forwarded-prefix", prefix);
        let link = caller.act(&game, "share").await.ok();
        assert!(text(&link["page_url"]).starts_with(base), "{link}");
    }
}

/// Stands in for oauth2-proxy, which `web/tests` runs. The cookie is the person's id and name.
async fn sign_in_server() -> String {
    let check = async |request: HeaderMap| {
        let cookie = request.get("cookie").ok_or(StatusCode::UNAUTHORIZED)?;
        let cookie = String::from_utf8_lossy(cookie.as_bytes());
        let (id, name) = cookie.split_once('=').unwrap();
        let value = |text: &str| HeaderValue::from_bytes(text.as_bytes()).unwrap();
        Ok::<_, StatusCode>([
            ("x-auth-request-user", value(id)),
            ("x-auth-request-preferred-username", value(name)),
        ])
    };
    let url = mock_server(|_| Router::new().route("/oauth2/auth", get(check))).await;
    url.replace("http://", "")
}

async fn signing_in_gateway() -> (World, Replica, Client, Gateway) {
    let (world, replica) = serve(&[]).await;
    let app = world.app(&replica, "gateway").await;
    let key = format!("set $tengen_key {};", app.token.as_ref().unwrap());
    let config = include_str!("../../deploy/nginx-sign-in.conf")
        .replace("include /etc/nginx/tengen-key.conf;", &key)
        .replace("oauth2-proxy:4180", &sign_in_server().await);
    let nginx = Gateway::nginx(&config, std::slice::from_ref(&replica.address)).await;
    (world, replica, app, nginx)
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn a_gateway_that_signs_people_in_lets_nobody_be_another_or_the_app() {
    let (_world, _replica, app, nginx) = signing_in_gateway().await;
    let outside = Client::new(&nginx.address);
    let ada = outside.with("cookie", "ada=Ada 艾达");
    let forger = |client: &Client| {
        let client = client.bearing(app.token.as_ref().unwrap());
        client.acting_for("bob").with("tengen-user-name", "Bob")
    };
    for client in [ada.clone(), forger(&ada), forger(&ada).acting_for("cy")] {
        let me = client.get("/v1/users/me").await.ok();
        assert_eq!(me["external_id"], "ada");
        assert_eq!(me["display_name"], "Ada 艾达");
    }
    for nobody in [forger(&outside), forger(&outside.with("cookie", "="))] {
        for path in ["/v1/users/me", "/v1/app/users"] {
            assert_eq!(nobody.get(path).await.status, 401, "{path}");
        }
    }
    let as_app = ada.get("/v1/app/users").await;
    as_app.refused(400, "INVALID_ARGUMENT");
    for unfit in ["dee@mail.example", "100%FF", &"d".repeat(65)] {
        let dee = outside.with("cookie", &format!("dee={unfit}"));
        let me = dee.get("/v1/users/me").await.ok();
        assert!(text(&me["display_name"]).starts_with("Player "), "{me}");
    }

    let game = ada.create(against_engine(1)).await;
    let mut events = ada.stream(&format!("{game}/watch")).await;
    assert_eq!(events.event().await["seq"], 1);
    let link = ada.act(&game, "share").await.ok();
    for reader in [&outside, &ada, &forger(&outside)] {
        let shared = format!("/v1/shared/{}", text(&link["token"]));
        assert_eq!(path_of(&reader.get(&shared).await.ok()), game);
    }
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn a_gateway_that_signs_people_in_refuses_writes_from_other_sites() {
    let (_world, _replica, _app, nginx) = signing_in_gateway().await;
    let ada = Client::new(&nginx.address).with("cookie", "ada=Ada");
    let own = format!("http://{}", nginx.address);
    let mut made = 0;
    for (site, origin, is_allowed) in [
        ("", "", true),
        ("same-origin", &*own, true),
        ("", &own, true),
        ("cross-site", "https://other.example", false),
        ("same-site", "https://blog.games.example", false),
        ("", "https://other.example", false),
        ("", &format!("{own}.other.example"), false),
        ("", "null", false),
    ] {
        let headers = [("sec-fetch-site", site), ("origin", origin)].into_iter();
        let browser = headers.filter(|(_, value)| !value.is_empty()).fold(
            ada.with("content-type", "text/plain"),
            |client, (name, value)| client.with(name, value),
        );
        let answer = browser.post("/v1/games", against_engine(1)).await;
        if is_allowed {
            made += 1;
        } else {
            answer.refused(403, "PERMISSION_DENIED");
            assert_eq!(browser.delete("/v1/users/me").await.status, 403);
        }
        assert_eq!(browser.paths("/v1/games").await.len(), made, "{origin}");
    }
}
