//! Accepting connections, dropping those that stall, and letting the rest finish at a stop.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use bytes::Bytes;
use futures_util::TryFutureExt;
use http_body_util::BodyExt;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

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
    service: Router,
    client_timeout: Duration,
    stop: CancellationToken,
) {
    let (connections, idle) = (TaskTracker::new(), Arc::new(()));
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                connections.spawn(converse(
                    stream,
                    peer,
                    service.clone(),
                    client_timeout,
                    stop.clone(),
                    Arc::downgrade(&idle),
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
    let _ = tokio::time::timeout(GRACE, connections.wait()).await;
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    service: Router,
    timeout: Duration,
    stop: CancellationToken,
    idle: Weak<()>,
) {
    let _ = stream.set_nodelay(true);
    // The kernel then drops a peer that takes none of what is sent to it.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, timeout.as_millis() as u32);

    let has_spoken = CancellationToken::new();
    let in_use = watch::Sender::new(0);
    let service = service_fn(|mut request: http::Request<_>| {
        has_spoken.cancel();
        let delivery = Delivery::new(in_use.clone());
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(delivery.clone());
        let response = service.clone().oneshot(request);
        response.map_ok(|response| response.map(|body| delivered(body, delivery)))
    });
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
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));

    // Neither protocol's timeout runs before the first bytes have told which one is spoken.
    let stays_silent = async {
        if tokio::time::timeout(timeout, has_spoken.cancelled())
            .await
            .is_ok()
        {
            std::future::pending().await
        }
    };
    tokio::select! {
        _ = &mut connection => {}
        () = stays_silent => {}
        () = is_one_too_many(&in_use, idle) => {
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
            let _ = connection.await;
        }
    }
}

/// Resolves when this connection has lain idle while too many others do. Each idle one holds a
/// strong reference to `idle`.
async fn is_one_too_many(in_use: &watch::Sender<u64>, idle: Weak<()>) {
    loop {
        in_use.closed().await;
        let _counted = idle.upgrade();
        while in_use.is_closed() {
            let uses = *in_use.borrow();
            tokio::time::sleep(IDLE_CHECK).await;
            if uses == *in_use.borrow() && idle.strong_count() > MOST_IDLE {
                return;
            }
        }
    }
}

/// The same body, with each of its chunks holding `delivery` until it has been written.
fn delivered(body: Body, delivery: Delivery) -> Body {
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
    Body::new(body.map_frame(move |frame| frame.map_data(&chunk)))
}
