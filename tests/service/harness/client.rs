//! A caller of the JSON API.

use http::{HeaderMap, Method};
use reqwest::RequestBuilder;

use super::contract::{assert_conforms, schema_of};
use super::{Events, TIMEOUT, Value, eventually, gomoku, json, plus, text};

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    address: String,
    pub token: Option<String>,
    /// The answer to signing in.
    pub session: Value,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub async fn of(request: RequestBuilder) -> reqwest::Result<Answer> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Answer {
            status,
            headers,
            body: response.bytes().await?.to_vec(),
        })
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        self.json()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, reason: &str) -> Value {
        let problem = self.json();
        assert_eq!(
            (self.status, problem["reason"].as_str()),
            (status, Some(reason)),
            "{problem}"
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        problem
    }
}

impl Client {
    pub fn new(address: &str) -> Client {
        #[allow(
            deprecated,
            reason = "the tests speak no TLS, but reqwest wants a provider"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .read_timeout(TIMEOUT);
        Client {
            http: http.build().unwrap(),
            address: address.to_owned(),
            token: None,
            session: Value::Null,
            headers: Vec::new(),
        }
    }

    pub fn id(&self) -> &str {
        text(&self.session["user"]["id"])
    }

    /// The same caller at another address.
    pub fn at(&self, address: &str) -> Client {
        Client {
            address: address.to_owned(),
            ..self.clone()
        }
    }

    pub fn bearing(&self, token: &str) -> Client {
        Client {
            token: Some(token.to_owned()),
            ..self.clone()
        }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Client {
        let mut client = self.clone();
        client.headers.push((header, value.to_owned()));
        client
    }

    pub fn keyed(&self, key: &str) -> Client {
        self.with("idempotency-key", key)
    }

    /// This app's key, acting for one of its people.
    pub fn acting_for(&self, external_id: &str) -> Client {
        self.with("tengen-user", external_id)
    }

    pub async fn user_id(&self) -> String {
        text(&self.get("/v1/users/me").await.ok()["id"]).to_owned()
    }

    /// Has this app pair two of its people in Gomoku, and gives the game's path.
    pub async fn pair(&self, people: [&str; 2], more: Value) -> String {
        let players = people.map(|id| json!({"external_id": id}));
        let request = plus(plus(gomoku(), json!({"players": players})), more);
        super::path_of(&self.post("/v1/app/games", request).await.ok())
    }

    /// This app's events after `cursor`, which is moved to their end.
    pub async fn feed(&self, cursor: &mut String) -> Vec<Value> {
        let mut events = Vec::new();
        loop {
            let page = self
                .get(&format!("/v1/app/events?page_size=7&after={cursor}"))
                .await
                .ok();
            *cursor = text(&page["next_cursor"]).to_owned();
            match super::list(&page["events"]) {
                [] => return events,
                more => events.extend_from_slice(more),
            }
        }
    }

    /// The path of each game in a list, newest first.
    pub async fn paths(&self, list: &str) -> Vec<String> {
        let joint = if list.contains('?') { '&' } else { '?' };
        let games = self
            .all(&format!("{list}{joint}page_size=3"), "games")
            .await;
        games.iter().map(super::path_of).collect()
    }

    pub async fn sign_in(&self, path: &str, body: Value) -> Client {
        let session = self.post(path, body).await.ok();
        Client {
            session: session.clone(),
            ..self.bearing(text(&session["access_token"]))
        }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self
            .http
            .request(method, format!("http://{}{path}", self.address));
        let request = self.headers.iter().fold(request, |request, (name, value)| {
            request.header(*name, value.as_bytes())
        });
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn send(&self, method: Method, path: &str, body: impl Into<Vec<u8>>) -> Answer {
        let request = self.request(method.clone(), path).body(body.into());
        let answer = Answer::of(request).await.unwrap();
        if answer.status == 200 && answer.header("content-type") == "application/json" {
            let schema = schema_of(&method, path, "application/json");
            assert_conforms(&answer.json(), schema);
        }
        answer
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send(Method::GET, path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        self.send(Method::POST, path, body.to_string()).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Answer {
        self.send(Method::PATCH, path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        self.send(Method::DELETE, path, "").await
    }

    pub async fn stream(&self, path: &str) -> Events {
        let response = self.request(Method::GET, path).send().await.unwrap();
        assert_eq!(response.status(), 200);
        Events::new(response)
    }

    /// Creates a game, and gives its path.
    pub async fn create(&self, request: Value) -> String {
        super::path_of(&self.post("/v1/games", request).await.ok())
    }

    /// Creates a game by invitation, has `guest` join, and gives its path.
    pub async fn invite(&self, guest: &Client, mut request: Value) -> String {
        request["opponent"] = json!({"invite": {}});
        let game = self.post("/v1/games", request).await.ok();
        guest
            .post(
                &format!("/v1/invites/{}/join", text(&game["invite_code"])),
                json!({}),
            )
            .await
            .ok();
        super::path_of(&game)
    }

    /// Calls `verb` on a game, with no body.
    pub async fn act(&self, game: &str, verb: &str) -> Answer {
        self.post(&format!("{game}/{verb}"), json!({})).await
    }

    pub async fn make(&self, game: &str, action: Value) -> Answer {
        self.post(&format!("{game}/moves"), action).await
    }

    pub async fn play(&self, game: &str, point: &str) -> Answer {
        self.make(game, json!({"point": point})).await
    }

    /// Plays points with blanks between them, and gives the game after the last.
    pub async fn play_all(&self, game: &str, points: &str) -> Value {
        let mut update = Value::Null;
        for point in points.split(' ') {
            update = self.play(game, point).await.ok();
        }
        update["game"].take()
    }

    pub async fn events(&self, game: &str) -> Vec<Value> {
        self.all(&format!("{game}/events?page_size=200"), "events")
            .await
    }

    /// Every page of a list. `path` must have a query already.
    pub async fn all(&self, path: &str, field: &str) -> Vec<Value> {
        let (mut items, mut token) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{path}&page_token={token}")).await.ok();
            items.extend(super::list(&page[field]).iter().cloned());
            token = text(&page["next_page_token"]).to_owned();
            if token.is_empty() {
                return items;
            }
        }
    }

    /// Reads `path` until it is as wanted.
    pub async fn until(&self, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(path, async || {
            Some(self.get(path).await.ok()).filter(&is_wanted)
        })
        .await
    }
}
