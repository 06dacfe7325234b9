//! The guest who floods. It reads every answer, and gives only its status: 0 if none came.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::Result;
use bytes::Bytes;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tengen_rules::{Move, Point, Setup, go};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tonic::Streaming;
use tonic::transport::{Channel, Endpoint};
use tonic_health::pb::health_client::HealthClient;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::player::Player;

pub type Statuses = BTreeMap<u16, usize>;

/// Each takes 200 streams.
const WATCHING_CONNECTIONS: usize = 128;

pub struct Flooder {
    address: String,
    player: Player,
    http: reqwest::Client,
    health: Vec<HealthClient<Channel>>,
    watches: RefCell<Vec<Streaming<HealthCheckResponse>>>,
}

impl Flooder {
    pub async fn new(address: &str) -> Result<Flooder> {
        let endpoint = Endpoint::try_from(format!("http://{address}"))?;
        let health = (0..WATCHING_CONNECTIONS).map(|_| HealthClient::new(endpoint.connect_lazy()));
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]);
        Ok(Flooder {
            address: address.to_owned(),
            player: Player::connect(address).await?,
            http: http.build()?,
            health: health.collect(),
            watches: RefCell::default(),
        })
    }

    pub async fn create(&self, request: &Value) -> Result<String> {
        let game = self.player.post("games", request.clone()).await?;
        Ok(game["id"].as_str().unwrap_or_default().to_owned())
    }

    pub async fn get(&self, path: &str) -> u16 {
        self.status(self.http.get(self.url(path))).await
    }

    pub async fn post(&self, path: &str, body: Bytes, key: String) -> u16 {
        let request = self.http.post(self.url(path)).body(body);
        self.status(request.header("idempotency-key", key)).await
    }

    /// An upload with no token, of which the last byte never comes.
    pub async fn stall(&self, sent: &[u8]) -> Option<TcpStream> {
        let mut connection = TcpStream::connect(&self.address).await.ok()?;
        let head = format!(
            "POST /v1/games/import HTTP/1.1\r\nhost: x\r\ncontent-length: {}\r\n\r\n",
            sent.len() + 1
        );
        connection.write_all(head.as_bytes()).await.ok()?;
        connection.write_all(sent).await.ok()?;
        Some(connection)
    }

    /// Opens a watch with no token, and keeps it. gRPC's statuses are given as HTTP's.
    pub async fn watch_health(&self, number: usize) -> u16 {
        let mut client = self.health[number % WATCHING_CONNECTIONS].clone();
        match client.watch(HealthCheckRequest::default()).await {
            Ok(watch) => {
                self.watches.borrow_mut().push(watch.into_inner());
                200
            }
            Err(status) if status.code() == tonic::Code::ResourceExhausted => 429,
            Err(_) => 0,
        }
    }

    fn url(&self, path: &str) -> String {
        format!("http://{}/v1/{path}", self.address)
    }

    async fn status(&self, request: reqwest::RequestBuilder) -> u16 {
        let request = request.header("authorization", &self.player.bearer);
        let Ok(mut response) = request.send().await else {
            return 0;
        };
        while let Ok(Some(_)) = response.chunk().await {}
        response.status().as_u16()
    }
}

/// Random legal moves on 19×19, always the same.
pub fn long_go_game(length: usize) -> Vec<String> {
    let rules = go::Rules {
        size: 19,
        scoring: go::Scoring::Area,
        ko: go::Ko::Positional,
        komi: go::Komi::usual(go::Scoring::Area, 0),
        handicap: 0,
        allow_suicide: false,
        handicap_bonus: go::HandicapBonus::None,
    };
    let mut position = go::Position::new(rules, &Setup::default()).expect("the board is empty");
    let (mut random, mut moves) = (StdRng::seed_from_u64(1), Vec::new());
    while moves.len() < length {
        let mut tries =
            (0..2000).map(|_| Point::new(random.random_range(0..19), random.random_range(0..19)));
        let point = tries.find(|&point| position.check(Move::Place(point)).is_ok());
        position.put(point.map_or(Move::Pass, Move::Place));
        moves.push(point.map_or("pass".to_owned(), |point| rules.notation().name(point)));
    }
    moves
}
