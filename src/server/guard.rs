//! What bounds every RPC, over either transport: its size, the calls in progress, a deadline, and panics.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use futures_util::FutureExt;
use http::HeaderMap;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::Semaphore;
use tonic::Status;
use tonic::service::Routes;
use tower::{ServiceExt, service_fn};

use crate::config::ServerSettings;
use crate::error::{Error, Reason, Result};
use crate::gateway::Grpc;
use crate::wire::{FRAME_PREFIX, MOST_FILE_BYTES, MOST_REQUEST_BYTES};

/// Longer than any call takes that is getting anywhere.
const LONGEST_CALL: Duration = Duration::from_secs(25);

struct Guard {
    routes: Routes,
    places: Semaphore,
    body_timeout: Duration,
}

pub fn guarded(routes: Routes, settings: &ServerSettings) -> Grpc {
    let guard = Arc::new(Guard {
        routes: routes.prepare(),
        places: Semaphore::new(settings.max_calls as usize),
        body_timeout: settings.client_timeout_ms.into(),
    });
    Grpc::new(service_fn(move |request| {
        let guard = guard.clone();
        async move {
            Ok(guard
                .admit(request)
                .await
                .unwrap_or_else(|error| Status::from(error).into_http()))
        }
    }))
}

impl Guard {
    async fn admit(&self, request: Request) -> Result<Response> {
        // Health checks and reflection cost next to nothing, and must work under any load.
        if request.uri().path().starts_with("/grpc.") {
            return call(self.routes.clone(), request).await;
        }
        // The whole message comes first, so that a client who stalls holds no place.
        let request = self.read(request).await?;
        let overloaded =
            |_| Error::unavailable("this replica is overloaded").with("limit", "calls");
        let _place = self.places.try_acquire().map_err(overloaded)?;
        call(self.routes.clone(), request).await
    }

    async fn read(&self, request: Request) -> Result<Request> {
        let (limit, most, overhead) = match request.uri().path() {
            "/tengen.v1.GameService/ImportGames" => {
                ("file_bytes", MOST_FILE_BYTES, MOST_REQUEST_BYTES)
            }
            _ => ("body_bytes", MOST_REQUEST_BYTES, FRAME_PREFIX),
        };
        let (parts, body) = request.into_parts();
        match tokio::time::timeout(
            self.body_timeout,
            Limited::new(body, most + overhead).collect(),
        )
        .await
        {
            Ok(Ok(body)) => Ok(Request::from_parts(parts, body.to_bytes().into())),
            Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(Error::too_large(limit, most)),
            _ => Err(Error::new(
                Reason::InvalidArgument,
                "the message broke off, or took too long to arrive",
            )),
        }
    }
}

async fn call(routes: Routes, request: Request) -> Result<Response> {
    let deadline = grpc_timeout(request.headers()).filter(|&deadline| deadline < LONGEST_CALL);
    let call = AssertUnwindSafe(routes.oneshot(request)).catch_unwind();
    match tokio::time::timeout(deadline.unwrap_or(LONGEST_CALL), call).await {
        Ok(Ok(Ok(response))) => Ok(response.map(Body::new)),
        Ok(Err(_)) => Err(Error::internal("a call panicked")),
        Err(_) if deadline.is_none() => Err(Error::unavailable("the call took too long")),
        Err(_) => Err(Error::new(
            Reason::DeadlineExceeded,
            "the deadline passed, and the call may have had its effect: repeat it with the same `request_id`",
        )),
    }
}

fn grpc_timeout(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("grpc-timeout")?.to_str().ok()?;
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}
