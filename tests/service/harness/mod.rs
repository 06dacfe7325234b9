//! What the tests start, and how they call it.

mod client;
mod contract;
mod engines;
mod events;
mod gateway;
mod postgres;
mod proxy;
mod receiver;
mod replica;
mod server;
mod shapes;

use std::time::{Duration, Instant};

pub use serde_json::{Value, json};

pub use self::client::{Answer, Client};
pub use self::contract::DOCUMENT;
pub use self::engines::{Engines, against, report, small_go};
pub use self::events::Events;
pub use self::gateway::Gateway;
pub use self::postgres::{Postgres, World, scratch_folder};
pub use self::proxy::Proxy;
pub use self::receiver::{Hook, LOOPBACK_HOOKS, Receiver};
pub use self::replica::{Replica, Settings, run};
pub use self::server::Server;
pub use self::shapes::*;

/// Only a test that fails waits this long. It says nothing of speed.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// One replica on a database of its own.
pub async fn serve(settings: Settings<'_>) -> (World, Replica) {
    let world = World::migrated().await;
    let replica = world.replica(settings).await;
    (world, replica)
}

/// Asks until there is an answer.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask().await {
            return answer;
        }
        assert!(began.elapsed() < TIMEOUT, "gave up waiting for {what}");
        pause(25).await;
    }
}

pub async fn pause(millis: u64) {
    tokio::time::sleep(Duration::from_millis(millis)).await;
}

pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

/// Serves a stand-in for somebody else's server on loopback, and gives its URL.
pub async fn mock_server(routes: impl FnOnce(&str) -> axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes(&url)).into_future());
    url
}
