//! A webhook's receiver on loopback, which answers as a test says and can be killed.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use hmac::{Hmac, KeyInit, Mac};
use http::{HeaderMap, StatusCode};
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto::Builder;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use super::{Client, Settings, Value, eventually, json, text};

pub const LOOPBACK_HOOKS: Settings = &[("TENGEN_WEBHOOK_NETWORKS", "127.0.0.1")];

type Behaviour = Arc<dyn Fn() -> BoxFuture<'static, Response> + Send + Sync>;

/// A request that has come.
#[derive(Clone)]
pub struct Hook {
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Hook {
    pub fn event(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn is_signed_by(&self, webhook: &Value) -> bool {
        let header = |name| self.headers[name].to_str().unwrap();
        let secret = text(&webhook["secret"]).strip_prefix("whsec_").unwrap();
        let mac = Hmac::<sha2::Sha256>::new_from_slice(&BASE64_STANDARD.decode(secret).unwrap());
        let signed = format!("{}.{}.", header("webhook-id"), header("webhook-timestamp"));
        let mac = mac.unwrap().chain_update(signed).chain_update(&self.body);
        let wanted = format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()));
        header("webhook-signature")
            .split(' ')
            .any(|each| each == wanted)
    }
}

pub struct Receiver {
    pub url: String,
    listener: Arc<TcpListener>,
    behaviour: Arc<Mutex<Behaviour>>,
    begun: Arc<Mutex<Vec<Hook>>>,
    accepted: Arc<Mutex<Vec<Hook>>>,
    server: Option<AbortOnDropHandle<()>>,
}

impl Receiver {
    /// It answers 200 until it is told otherwise.
    pub async fn start() -> Receiver {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut receiver = Receiver {
            url: format!("http://{}/hook", listener.local_addr().unwrap()),
            listener: Arc::new(listener),
            behaviour: Arc::new(Mutex::new(Arc::new(|| {
                async { ().into_response() }.boxed()
            }))),
            begun: Arc::default(),
            accepted: Arc::default(),
            server: None,
        };
        receiver.restart();
        receiver
    }

    /// Makes it a webhook of `app`, and gives that webhook with its path.
    pub async fn subscribe(&self, app: &Client, types: &[&str]) -> (Value, String) {
        let request = json!({"url": self.url, "types": types});
        let webhook = app.post("/v1/app/webhooks", request).await.ok();
        let path = format!("/v1/app/webhooks/{}", text(&webhook["id"]));
        (webhook, path)
    }

    pub fn answer<R: IntoResponse + 'static>(
        &self,
        delay_ms: u64,
        answer: impl Fn() -> R + Send + Sync + 'static,
    ) {
        *self.behaviour.lock() = Arc::new(move || {
            let response = answer().into_response();
            tokio::time::sleep(Duration::from_millis(delay_ms))
                .map(|()| response)
                .boxed()
        });
    }

    pub fn hang(&self) {
        self.answer(3_600_000, || StatusCode::OK);
    }

    /// Breaks every connection off, with its request unanswered.
    pub fn restart(&mut self) {
        let listener = self.listener.clone();
        let state = (
            self.behaviour.clone(),
            self.begun.clone(),
            self.accepted.clone(),
        );
        let receive = move |request: http::Request<hyper::body::Incoming>| {
            let (behaviour, begun, accepted) = state.clone();
            async move {
                let (parts, body) = request.into_parts();
                let body = axum::body::to_bytes(axum::body::Body::new(body), 1 << 20).await?;
                let hook = Hook {
                    headers: parts.headers,
                    body,
                };
                let answer = behaviour.lock()();
                begun.lock().push(hook.clone());
                let response = answer.await;
                accepted
                    .lock()
                    .extend(response.status().is_success().then_some(hook));
                Ok::<_, axum::Error>(response)
            }
        };
        let serve = async move {
            let mut connections = JoinSet::new();
            while let Ok((socket, _)) = listener.accept().await {
                let service = hyper::service::service_fn(receive.clone());
                connections.spawn(async move {
                    let builder = Builder::new(TokioExecutor::new());
                    let _ = builder
                        .serve_connection(TokioIo::new(socket), service)
                        .await;
                });
            }
        };
        self.server = Some(AbortOnDropHandle::new(tokio::spawn(serve)));
    }

    /// The requests that have come, answered or not.
    pub fn begun(&self) -> Vec<Hook> {
        self.begun.lock().clone()
    }

    pub fn accepted(&self) -> Vec<Hook> {
        self.accepted.lock().clone()
    }

    pub async fn until_begun(&self, count: usize) {
        eventually("requests to come", async || {
            (self.begun().len() >= count).then_some(())
        })
        .await;
    }

    pub async fn until_accepted(&self, count: usize) -> Vec<Hook> {
        let enough = async || Some(self.accepted()).filter(|hooks| hooks.len() >= count);
        eventually("deliveries", enough).await
    }
}
