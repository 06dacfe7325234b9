//! gRPC, gRPC-Web, and the conventions of JSON.

use http::Method;
use prost::Message;
use tengen::v1::game_service_client::GameServiceClient;
use tengen::v1::{self, play_move_request};
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request};
use tonic_health::pb::health_client::HealthClient;
use tonic_types::StatusExt;

use crate::harness::*;

pub async fn channel(endpoint: Endpoint) -> Channel {
    endpoint.connect().await.unwrap()
}

pub fn endpoint(address: &str) -> Endpoint {
    format!("http://{address}").parse().unwrap()
}

pub fn signed<T>(client: &Client, message: T) -> Request<T> {
    let mut request = Request::new(message);
    let bearer = format!("Bearer {}", client.token.as_ref().unwrap());
    request
        .metadata_mut()
        .insert("authorization", bearer.parse().unwrap());
    request
}

pub fn id_in(path: &str) -> String {
    path.rsplit('/').next().unwrap().to_owned()
}

fn point(game: &str, point: &str) -> v1::PlayMoveRequest {
    let action = Some(play_move_request::Action::Point(point.to_owned()));
    v1::PlayMoveRequest {
        game_id: id_in(game),
        action,
        ..Default::default()
    }
}

fn watching(game: &str) -> v1::WatchGameRequest {
    v1::WatchGameRequest {
        game_id: id_in(game),
        after_seq: 0,
    }
}

#[tokio::test]
async fn grpc_shares_games_keys_and_reasons_with_json() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    let channel = channel(endpoint(&replica.address)).await;
    let mut games = GameServiceClient::new(channel.clone());
    let mut events = games
        .watch_game(signed(&player, watching(&game)))
        .await
        .unwrap()
        .into_inner();

    let keyed = v1::PlayMoveRequest {
        request_id: "one".to_owned(),
        ..point(&game, "h8")
    };
    let update = games
        .play_move(signed(&player, keyed))
        .await
        .unwrap()
        .into_inner();
    assert_eq!(
        player.keyed("one").play(&game, "h8").await.ok()["game"]["seq"],
        3
    );
    let refusal = games
        .play_move(signed(&player, point(&game, "h8")))
        .await
        .unwrap_err();
    assert_eq!(refusal.code(), Code::FailedPrecondition);
    assert_eq!(
        refusal.get_details_error_info().unwrap().reason,
        "POINT_OCCUPIED"
    );

    let oversized = games
        .play_move(signed(&player, point(&game, &"x".repeat(1 << 16))))
        .await
        .unwrap_err();
    assert_eq!(
        oversized.get_details_error_info().unwrap().reason,
        "TOO_LARGE"
    );

    events.message().await.unwrap();
    assert_eq!(
        events.message().await.unwrap().as_ref(),
        update.events.first()
    );
    let unknown = v1::ListGamesRequest {
        state: 99,
        ..Default::default()
    };
    assert_eq!(
        games
            .list_games(signed(&player, unknown))
            .await
            .unwrap_err()
            .code(),
        Code::InvalidArgument
    );
    let health = HealthClient::new(channel)
        .check(tonic_health::pb::HealthCheckRequest::default())
        .await
        .unwrap();
    assert_eq!(health.into_inner().status().as_str_name(), "SERVING");
}

#[tokio::test]
async fn a_reader_that_stalls_is_dropped_and_can_resume() {
    let settings = [
        ("TENGEN_CLIENT_TIMEOUT_MS", "1500"),
        ("TENGEN_MAX_STREAMS", "1"),
    ];
    let (_world, replica) = serve(&settings).await;
    let player = replica.guest().await;
    let game = player
        .create(solo(json!({"lianliankan": {"width": 30, "height": 16}})))
        .await;
    let narrow = channel(endpoint(&replica.address).initial_stream_window_size(1024)).await;
    let mut stalled = GameServiceClient::new(narrow)
        .watch_game(signed(&player, watching(&game)))
        .await
        .unwrap()
        .into_inner();

    let watch = format!("{game}/watch");
    for _ in 0..40 {
        player.make(&game, json!({"shuffle": {}})).await.ok();
    }
    let reopen = async || {
        player
            .request(Method::GET, &watch)
            .send()
            .await
            .unwrap()
            .error_for_status()
            .ok()
    };
    eventually("the stalled stream's place to come free", reopen).await;
    let mut seq = 0;
    let ending = loop {
        match stalled.message().await {
            Ok(event) => {
                seq = event
                    .map(|event| event.seq)
                    .filter(|&next| next == seq + 1)
                    .unwrap()
            }
            Err(status) => break status,
        }
    };
    assert!(
        ending.code() == Code::Unavailable && ending.message().contains("too slowly"),
        "{ending}"
    );
}

#[tokio::test]
async fn grpc_web_works_over_http_1_and_cors_follows_the_setting() {
    let (_world, replica) = serve(&[("TENGEN_CORS_ORIGINS", "https://app.example")]).await;
    let browser = replica
        .anyone()
        .with("content-type", "application/grpc-web+proto")
        .with("origin", "https://app.example");
    let answer = browser
        .send(Method::POST, "/tengen.v1.AuthService/CreateGuest", [0; 5])
        .await;
    let length = u32::from_be_bytes(answer.body[1..5].try_into().unwrap()) as usize;
    assert_eq!(
        v1::Session::decode(&answer.body[5..5 + length])
            .unwrap()
            .expires_in_ms,
        3_600_000
    );
    assert!(answer.text().contains("grpc-status:0"));
    assert_eq!(
        answer.header("access-control-allow-origin"),
        "https://app.example"
    );

    let foreign = replica
        .anyone()
        .with("origin", "https://other.example")
        .with("access-control-request-method", "POST");
    assert_eq!(
        foreign
            .send(Method::OPTIONS, "/v1/games", "")
            .await
            .header("access-control-allow-origin"),
        ""
    );
}

#[tokio::test]
async fn a_body_is_read_however_it_was_saved() {
    let (_world, replica) = serve(&[]).await;
    let body = "{\r\n\t\"displayName\": \"艾达\"\r\n}\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{body}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [body.into(), format!("\u{feff}{body}").into(), utf16] {
        let form = replica
            .anyone()
            .with("content-type", "application/x-www-form-urlencoded");
        assert_eq!(
            form.send(Method::POST, "/v1/auth/guest", saved).await.ok()["user"]["display_name"],
            "艾达"
        );
    }
}

#[tokio::test]
async fn bad_json_is_refused_with_the_name_of_its_fault() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    for (body, named) in [
        (r#"{"rules": {"gomoku": {"sise": 9}}}"#, "rules.gomoku.sise"),
        (r#"{"rules": {"gomoku": {"variant": "CHESS"}}}"#, "CHESS"),
        (
            r#"{"rules": {"gomoku": {"variant": 99}}}"#,
            "rules.gomoku.variant",
        ),
        (
            r#"{"rules": {"gomoku": {"size": -1}}}"#,
            "rules.gomoku.size",
        ),
        (r#"{"rules": {"gomoku": {"size": 271}}}"#, "size"),
        (r#"{"rules": {"gomoku": {}, "go": {}}}"#, "rules"),
        (r#"{"rules": {"gomoku": {}}}"#, "opponent"),
        (
            r#"{"rated": true, "rated": false}"#,
            "`rated` is given twice",
        ),
        ("{\n'rules'", "line 2"),
        ("[]", "JSON object"),
    ] {
        let problem = client
            .send(Method::POST, "/v1/games", body)
            .await
            .refused(400, "INVALID_ARGUMENT");
        assert!(text(&problem["detail"]).contains(named), "{problem}");
    }
    for query in [
        "stat=ACTIVE",
        "state=OVER",
        "page_token=!",
        "created_from=yesterday",
        "label=%00",
    ] {
        client
            .get(&format!("/v1/games?{query}"))
            .await
            .refused(400, "INVALID_ARGUMENT");
    }
    client.get("/v1/nothing").await.refused(404, "NOT_FOUND");
    assert_eq!(
        client
            .send(Method::PUT, "/v1/games", "")
            .await
            .header("allow"),
        "POST, GET"
    );
}

#[tokio::test]
async fn a_call_with_a_body_takes_nothing_from_the_query() {
    let (_world, replica) = serve(&[]).await;
    let path = "/v1/auth/register?username=ada&password=a+long+password";
    let answer = replica.anyone().post(path, json!({})).await;
    assert!(text(&answer.refused(400, "INVALID_ARGUMENT")["detail"]).contains("in the body"));
}
