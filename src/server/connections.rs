//! Accepting connections, dropping those that stall, and letting the rest finish at a stop.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

/// HTTP/2's pings are the heartbeat of a gRPC stream.
const PING_INTERVAL: Duration = Duration::from_secs(10);

/// How long calls may take to finish at a stop: a little over the longest wait for the engine.
const GRACE: Duration = Duration::from_secs(14);

/// Serves until `stop`, and then until the calls in progress are answered.
pub async fn serve(
    listener: TcpListener,
    service: Router,
    client_timeout: Duration,
    stop: CancellationToken,
) {
    let connections = TaskTracker::new();
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                connections.spawn(converse(
                    stream,
                    peer,
                    service.clone(),
                    client_timeout,
                    stop.clone(),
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
) {
    let _ = stream.set_nodelay(true);
    // The kernel then drops a peer that takes none of what is sent to it.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, timeout.as_millis() as u32);

    let has_spoken = CancellationToken::new();
    let speaks = has_spoken.clone();
    let service = service_fn(move |mut request: http::Request<_>| {
        speaks.cancel();
        request.extensions_mut().insert(peer);
        service.clone().oneshot(request)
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
        () = stop.cancelled() => {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}
