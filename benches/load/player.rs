//! Clients: each signs in, keys every move, and reads each answer whole.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::seq::IteratorRandom;
use reqwest::Method;
use serde_json::{Value, json};
use tengen::v1::game_service_client::GameServiceClient;
use tengen::v1::{GameUpdate, PlayMoveRequest, game_update, play_move_request, position};
use tonic::transport::{Channel, Endpoint};

use crate::replica::Replica;

#[derive(Clone, Copy, Debug)]
pub enum Transport {
    Grpc,
    Json,
}

#[derive(Clone)]
pub struct Player {
    pub bearer: String,
    pub id: String,
    /// The person for whom an app's key acts, in calls over JSON.
    acts_for: Option<String>,
    address: String,
    http: reqwest::Client,
    grpc: GameServiceClient<Channel>,
}

impl Player {
    pub async fn connect(address: &str) -> Result<Player> {
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .build()?;
        let grpc =
            GameServiceClient::new(Endpoint::try_from(format!("http://{address}"))?.connect_lazy());
        Player {
            bearer: String::new(),
            id: String::new(),
            acts_for: None,
            address: address.to_owned(),
            http,
            grpc,
        }
        .guest()
        .await
    }

    /// Another user on the same connections.
    pub async fn guest(&self) -> Result<Player> {
        self.session("auth/guest", json!({})).await
    }

    pub fn bearing(&self, token: &str) -> Player {
        Player {
            bearer: format!("Bearer {token}"),
            ..self.clone()
        }
    }

    /// A new person of the app whose key this player bears, who calls with `Tengen-User`.
    pub async fn acted_for(&self) -> Result<Player> {
        let mut person = Player {
            acts_for: Some(new_key()),
            ..self.clone()
        };
        let account = person.request(Method::GET, "users/me").send().await?;
        person.id = text(&account.error_for_status()?.json::<Value>().await?["id"]);
        Ok(person)
    }

    /// Whoever the route at `path` signs in.
    pub async fn session(&self, path: &str, body: Value) -> Result<Player> {
        let session = self.post(path, body).await?;
        let bearer = format!("Bearer {}", text(&session["access_token"]));
        Ok(Player {
            bearer,
            id: text(&session["user"]["id"]),
            ..self.clone()
        })
    }

    pub async fn get(&self, address: &str, path: &str) -> Result<reqwest::Response> {
        let request = self.http.get(format!("http://{address}/v1/{path}"));
        Ok(request
            .header("authorization", &self.bearer)
            .send()
            .await?
            .error_for_status()?)
    }

    pub async fn post(&self, path: &str, body: Value) -> Result<Value> {
        Ok(self.send(path, body).await?.json().await?)
    }

    /// Signs in with a password, as if from the `number`th of many addresses.
    pub async fn sign_in(&self, account: &Value, number: usize) -> Result<()> {
        let request = self
            .http
            .post(format!("http://{}/v1/auth/login", self.address));
        let request = request.header("x-forwarded-for", format!("127.0.1.{}", number % 250));
        let response = request.json(account).send().await?.error_for_status()?;
        Ok(response.bytes().await.map(drop)?)
    }

    /// Creates a game of Gomoku, and gives its id.
    pub async fn create(&self, opponent: Value, moves: &[&str]) -> Result<String> {
        let request = json!({"rules": {"gomoku": {}}, "opponent": opponent, "moves": moves});
        Ok(text(&self.post("games", request).await?["id"]))
    }

    pub async fn import(&self, record: Vec<u8>) -> Result<Value> {
        let request = self.request(Method::POST, "games/import").body(record);
        Ok(request.send().await?.error_for_status()?.json().await?)
    }

    /// Asks for a game's review, and gives it once it is complete.
    pub async fn review(&self, game: &str, request: Value) -> Result<Value> {
        let path = format!("games/{game}/review");
        let mut review = self.post(&path, request).await?;
        while review["state"] == "RUNNING" {
            tokio::time::sleep(Duration::from_secs(1)).await;
            review = self.get(&self.address, &path).await?.json().await?;
        }
        ensure!(
            review["state"] == "DONE",
            "the review is {}",
            review["state"]
        );
        Ok(review)
    }

    pub async fn play_over_grpc(&mut self, game: &str, point: String) -> Result<GameUpdate> {
        let mut request = tonic::Request::new(PlayMoveRequest {
            game_id: game.to_owned(),
            request_id: new_key(),
            action: Some(play_move_request::Action::Point(point)),
            ..Default::default()
        });
        request
            .metadata_mut()
            .insert("authorization", self.bearer.parse()?);
        Ok(self.grpc.play_move(request).await?.into_inner())
    }

    pub async fn play_over_json(&self, game: &str, point: String) -> Result<bytes::Bytes> {
        let body = json!({"point": point, "request_id": new_key()});
        let answer = self.send(&format!("games/{game}/moves"), body).await?;
        Ok(answer.bytes().await?)
    }

    async fn send(&self, path: &str, body: Value) -> Result<reqwest::Response> {
        let request = self.request(Method::POST, path).json(&body);
        Ok(request.send().await?.error_for_status()?)
    }

    fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        let url = format!("http://{}/v1/{path}", self.address);
        let request = self
            .http
            .request(method, url)
            .header("authorization", &self.bearer);
        match &self.acts_for {
            Some(person) => request.header("tengen-user", person),
            None => request,
        }
    }
}

/// Two people who play game after game, in a pattern that never makes five.
pub struct Pair {
    pub players: [Player; 2],
    pub game: String,
    pub ply: usize,
    length: usize,
    /// Where the moves over JSON go, in turn. Empty for the players' own replica.
    replicas: VecDeque<String>,
}

impl Pair {
    pub async fn new(address: &str, length: usize) -> Result<Pair> {
        let host = Player::connect(address).await?;
        Pair::of([host.guest().await?, host], length).await
    }

    pub async fn of(players: [Player; 2], length: usize) -> Result<Pair> {
        let mut pair = Pair {
            players,
            game: String::new(),
            ply: 0,
            length,
            replicas: VecDeque::new(),
        };
        pair.begin().await?;
        Ok(pair)
    }

    /// Real games are at every stage, and do not all end at the same moment.
    pub async fn under_way(
        address: &str,
        length: usize,
        ply: usize,
        transport: Transport,
    ) -> Result<Pair> {
        let mut pair = Pair::new(address, length).await?;
        for _ in 0..ply {
            pair.play(transport).await?;
        }
        Ok(pair)
    }

    pub fn deal_round(&mut self, replicas: &[&Replica]) {
        self.replicas = replicas.iter().map(|each| each.address.clone()).collect();
    }

    /// Plays the next move, and gives the time that it took. Changing games is not in that time.
    pub async fn play(&mut self, transport: Transport) -> Result<Duration> {
        if self.ply == self.length {
            self.players[0]
                .post(&format!("games/{}/resign", self.game), json!({}))
                .await?;
            self.begin().await?;
        }
        let (side, turn) = (self.ply % 2, self.ply / 2);
        let cell = (0..225)
            .filter(|cell| (cell % 15 / 2 + cell / 15) % 2 == side)
            .nth(turn)
            .unwrap_or(0);
        let (point, player) = (
            format!("{},{}", cell % 15, cell / 15),
            &mut self.players[side],
        );
        if let Some(address) = self.replicas.pop_front() {
            player.address.clone_from(&address);
            self.replicas.push_back(address);
        }
        let began = Instant::now();
        match transport {
            Transport::Grpc => drop(player.play_over_grpc(&self.game, point).await?),
            Transport::Json => drop(player.play_over_json(&self.game, point).await?),
        }
        self.ply += 1;
        Ok(began.elapsed())
    }

    async fn begin(&mut self) -> Result<()> {
        let [host, guest] = &self.players;
        self.game = host
            .create(json!({"user": {"user_id": guest.id}}), &[])
            .await?;
        self.ply = 0;
        guest
            .post(&format!("games/{}/join", self.game), json!({}))
            .await
            .map(drop)
    }
}

/// A person who plays game after game against level 3, at random near the centre.
pub struct EngineGames {
    player: Player,
    game: String,
    /// `None` once the game is over.
    next: Option<String>,
}

impl EngineGames {
    pub async fn new(address: &str) -> Result<EngineGames> {
        let mut games = EngineGames {
            player: Player::connect(address).await?,
            game: String::new(),
            next: None,
        };
        games.next = Some(games.begin().await?);
        Ok(games)
    }

    /// Plays a move, and gives the time until its reply. Changing games is not in that time.
    pub async fn play(&mut self, transport: Transport) -> Result<Duration> {
        let point = match self.next.take() {
            Some(point) => point,
            None => self.begin().await?,
        };
        let began = Instant::now();
        let (board, is_over, is_pending): (Vec<String>, _, _) = match transport {
            Transport::Grpc => {
                let update = self.player.play_over_grpc(&self.game, point).await?;
                let is_pending = update.reply_state() == game_update::ReplyState::Pending;
                let game = update.game.context("no game")?;
                let Some(position::Game::Gomoku(position)) = game.position.and_then(|all| all.game)
                else {
                    anyhow::bail!("no position");
                };
                (position.board, game.result.is_some(), is_pending)
            }
            Transport::Json => {
                let update = self.player.play_over_json(&self.game, point).await?;
                let mut update: Value = serde_json::from_slice(&update)?;
                let board = update["game"]["position"]["gomoku"]["board"].take();
                let is_over = update["game"]["state"] == "FINISHED";
                (
                    serde_json::from_value(board)?,
                    is_over,
                    update["reply_state"] == "PENDING",
                )
            }
        };
        ensure!(!is_pending, "the engine did not reply");
        let central = (4..11).flat_map(|y| (4..11).map(move |x| (x, y)));
        let empty = central.filter(|&(x, y)| !is_over && board[y].as_bytes()[x] == b'.');
        let next = empty.choose(&mut rand::rng());
        self.next = next.map(|(x, y)| format!("{x},{y}"));
        Ok(began.elapsed())
    }

    /// Gives the first move.
    async fn begin(&mut self) -> Result<String> {
        self.game = self
            .player
            .create(json!({"engine": {"level": 3}}), &[])
            .await?;
        Ok("7,7".to_owned())
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}
