//! What bounds every RPC, over either transport: its size, the calls in progress, a deadline, and panics.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use futures_util::{FutureExt, StreamExt};
use http::HeaderMap;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::Semaphore;
use tonic::Status;
use tonic::service::Routes;
use tower::{ServiceExt, service_fn};

use super::intake;
use crate::api::Api;
use crate::config::ServerSettings;
use crate::error::{Error, Reason, Result};
use crate::gateway::Grpc;
use crate::wire::{ClientAddress, Delivery, FRAME_PREFIX, MOST_FILE_BYTES, MOST_REQUEST_BYTES};

/// Longer than any call takes that is getting anywhere.
const LONGEST_CALL: Duration = Duration::from_secs(25);

struct Guard {
    routes: Routes,
    api: Arc<Api>,
    places: Semaphore,
    body_timeout: Duration,
}

pub fn guarded(routes: Routes, api: Arc<Api>, settings: &ServerSettings) -> Grpc {
    let guard = Arc::new(Guard {
        routes: routes.prepare(),
        api,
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
        if request.uri().path().starts_with("/grpc.") {
            return self.admit_standard(request).await;
        }
        // The whole message comes first, so that a client who stalls holds no place.
        let request = self.read(request).await?;
        let overloaded =
            |_| Error::unavailable("this replica is overloaded").with("limit", "calls");
        let _place = self.places.try_acquire().map_err(overloaded)?;
        call(self.routes.clone(), request).await
    }

    /// Health checks and reflection need no token, and must work under any load of calls.
    async fn admit_standard(&self, request: Request) -> Result<Response> {
        let path = request.uri().path();
        let is_reflection = path.starts_with("/grpc.reflection.");
        if is_reflection || path.ends_with("/Watch") {
            let address = ClientAddress::of(request.extensions());
            let place = self.api.quotas.open_anonymous_stream(address)?;
            if let Some(delivery) = request.extensions().get::<Delivery>() {
                delivery.keep(place);
            }
        }
        let request = match is_reflection {
            // Its questions come one by one, until the client or the replica stops.
            true => request.map(|body| {
                let questions = Limited::new(body, MOST_REQUEST_BYTES).into_data_stream();
                let draining = self.api.draining.clone().cancelled_owned();
                Body::from_stream(questions.take_until(draining))
            }),
            false => self.read(request).await?,
        };
        call(self.routes.clone(), request).await
    }

    async fn read(&self, request: Request) -> Result<Request> {
        let (limit, most, overhead) = match request.uri().path() {
            "/tengen.v1.GameService/ImportGames" => {
                ("file_bytes", MOST_FILE_BYTES, MOST_REQUEST_BYTES)
            }
            _ => ("body_bytes", MOST_REQUEST_BYTES, FRAME_PREFIX),
        };
        let (parts, body) = intake::metered(&self.api, request).into_parts();
        match tokio::time::timeout(
            self.body_timeout,
            Limited::new(body, most + overhead).collect(),
        )
        .await
        {
            Ok(Ok(body)) => Ok(Request::from_parts(parts, body.to_bytes().into())),
            Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(Error::too_large(limit, most)),
            Ok(Err(cause)) if let Some(refusal) = Error::within(&*cause) => Err(refusal),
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
