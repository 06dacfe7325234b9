//! Accepting connections, dropping those that stall, and letting the rest finish at a stop.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::response::Response;
use bytes::Bytes;
use futures_util::TryFutureExt;
use http::StatusCode;
use http::header::CONTENT_LENGTH;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

use super::Service;
use crate::wire::Delivery;

/// HTTP/2's pings are the heartbeat of a gRPC stream.
const PING_INTERVAL: Duration = Duration::from_secs(10);

/// How long calls may take to finish at a stop: a little over the longest wait for the engine.
const GRACE: Duration = Duration::from_secs(14);

/// Connections that carry nothing which a quota counts. While there are more, each is closed
/// that has been so for a moment. The quotas bound all the others.
const MOST_IDLE: usize = 2048;
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// Serves until `stop`, and then until the calls in progress are answered.
pub async fn serve(
    listener: TcpListener,
    service: Service,
    client_timeout: Duration,
    stop: CancellationToken,
) {
    let (connections, idle) = (TaskTracker::new(), Arc::new(Idle::default()));
    let protocols = Arc::new(protocols(client_timeout));
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                connections.spawn(converse(
                    stream,
                    peer,
                    service.clone(),
                    protocols.clone(),
                    client_timeout,
                    stop.clone(),
                    idle.clone(),
                ));
            }
            Err(cause) => {
                // Most likely the process is out of file descriptors, until a connection ends.
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    connections.close();
    if tokio::time::timeout(GRACE, connections.wait())
        .await
        .is_err()
    {
        let connections = connections.len();
        tracing::warn!(connections, "calls that did not finish in time are cut off");
    }
}

fn protocols(timeout: Duration) -> Builder<TokioExecutor> {
    let mut builder = Builder::new(TokioExecutor::new());
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(timeout)
        .max_buf_size(64 << 10);
    builder
        .http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(PING_INTERVAL)
        .keep_alive_timeout(timeout);
    builder
}

/// Every open stream has one of these futures, so its large and its rare parts are boxed.
async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    service: Service,
    protocols: Arc<Builder<TokioExecutor>>,
    timeout: Duration,
    stop: CancellationToken,
    idle: Arc<Idle>,
) {
    let _ = stream.set_nodelay(true);
    // The kernel then drops a peer that takes none of what is sent to it.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, timeout.as_millis() as u32);

    let has_spoken = AtomicBool::new(false);
    let in_use = watch::Sender::new(0);
    let service = service_fn(|mut request: http::Request<Incoming>| {
        has_spoken.store(true, Ordering::Relaxed);
        let delivery = Delivery::new(in_use.clone());
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(delivery.clone());
        let response = service.clone().oneshot(request.map(Body::new));
        response.map_ok(|response| delivered(response, delivery))
    });
    let mut connection = Box::pin(protocols.serve_connection(TokioIo::new(stream), service));

    // Neither protocol's timeout runs before the first bytes have told which one is spoken.
    let stays_silent = async {
        Box::pin(tokio::time::sleep(timeout)).await;
        if has_spoken.load(Ordering::Relaxed) {
            std::future::pending().await
        }
    };
    tokio::select! {
        biased;
        _ = &mut connection => {}
        () = stays_silent => {}
        () = idle.is_one_too_many(&in_use) => {
            connection.as_mut().graceful_shutdown();
            let _ = tokio::time::timeout(IDLE_CHECK, &mut connection).await;
            // A call may have begun just before the client heard.
            tokio::select! {
                _ = connection => {}
                () = in_use.closed() => {}
            }
        }
        () = stop.cancelled() => {
            connection.as_mut().graceful_shutdown();
            tokio::select! {
                _ = connection => {}
                () = Box::pin(has_no_call(&in_use)) => {}
            }
        }
    }
}

/// Resolves once a connection has had no call in progress for a moment. Its client may never
/// answer HTTP/2's farewell, or may have sent only half of a request's head.
async fn has_no_call(in_use: &watch::Sender<u64>) {
    // Each call's `Delivery` holds a sender.
    let is_quiet = || in_use.sender_count() == 1;
    loop {
        let before = (is_quiet(), *in_use.borrow());
        tokio::time::sleep(IDLE_CHECK).await;
        if is_quiet() && before == (true, *in_use.borrow()) {
            return;
        }
    }
}

/// The connections that were idle when they last looked.
#[derive(Default)]
struct Idle {
    /// Each holds a clone.
    count: Arc<()>,
    crowded: Notify,
}

impl Idle {
    fn is_crowded(&self) -> bool {
        Arc::strong_count(&self.count) > MOST_IDLE + 1
    }

    /// Resolves when a connection has lain idle while too many others do. While they are few, none
    /// of them wakes up to look.
    async fn is_one_too_many(&self, in_use: &watch::Sender<u64>) {
        loop {
            in_use.closed().await;
            let _counted = self.count.clone();
            while in_use.is_closed() {
                let crowded = self.crowded.notified();
                if !self.is_crowded() {
                    crowded.await;
                    continue;
                }
                self.crowded.notify_waiters();
                let uses = *in_use.borrow();
                Box::pin(tokio::time::sleep(IDLE_CHECK)).await;
                if uses == *in_use.borrow() && self.is_crowded() {
                    return;
                }
            }
        }
    }
}

/// The same answer, with each chunk of its body holding `delivery` until it has been written.
fn delivered(mut response: Response, delivery: Delivery) -> Response {
    struct Chunk {
        bytes: Bytes,
        _delivery: Delivery,
    }
    impl AsRef<[u8]> for Chunk {
        fn as_ref(&self) -> &[u8] {
            &self.bytes
        }
    }
    let chunk = move |bytes| {
        let _delivery = delivery.clone();
        Bytes::from_owner(Chunk { bytes, _delivery })
    };
    // The new body will not know its length.
    let bodiless = [StatusCode::NO_CONTENT, StatusCode::NOT_MODIFIED];
    let length = response.body().size_hint().exact();
    if let Some(length) = length.filter(|_| !bodiless.contains(&response.status())) {
        let headers = response.headers_mut();
        headers.entry(CONTENT_LENGTH).or_insert(length.into());
    }
    response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&chunk))))
}
