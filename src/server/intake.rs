//! Bounding the memory that requests take while their bodies arrive, before any is authenticated.
//!
//! A small body that comes promptly passes untouched. A slow one needs one of a few places, and a
//! large one needs a token.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::BoxError;
use axum::body::{Body, HttpBody};
use axum::extract::Request;
use bytes::Bytes;
use futures_util::stream;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout, timeout_at};

use crate::api::{Api, Credentials};
use crate::error::Error;
use crate::quotas::Place;
use crate::wire::{ClientAddress, Delivery, FRAME_PREFIX, InUse, MOST_REQUEST_BYTES};

/// A body that takes longer is slow.
const PROMPT: Duration = Duration::from_millis(250);

/// For this long the rest of a refused body is read and dropped, or its sender might never see
/// the refusal.
const DRAINING: Duration = Duration::from_secs(2);

/// A request extension, so that a JSON call is not counted again on its way through gRPC.
#[derive(Clone)]
struct Metered;

struct Arrival {
    body: Body,
    api: Arc<Api>,
    address: IpAddr,
    credentials: Credentials,
    length: usize,
    slow_at: Instant,
    place: Option<Place>,
    is_upload: bool,
    delivery: Option<Delivery>,
    in_use: Option<InUse>,
}

/// The same request, with a body that fails with an [`Error`] if it may not be received.
pub fn metered(api: &Arc<Api>, mut request: Request) -> Request {
    if request.body().is_end_stream() || request.extensions_mut().insert(Metered).is_some() {
        return request;
    }
    let (parts, body) = request.into_parts();
    let arrival = Arrival {
        body,
        api: api.clone(),
        address: ClientAddress::of(&parts.extensions),
        credentials: Credentials::of(&parts.headers),
        length: 0,
        slow_at: Instant::now() + PROMPT,
        place: None,
        is_upload: false,
        delivery: parts.extensions.get().cloned(),
        in_use: None,
    };
    let chunks = stream::try_unfold(arrival, async |mut arrival| {
        let chunk = arrival.next().await?;
        Ok::<_, BoxError>(chunk.map(|chunk| (chunk, arrival)))
    });
    Request::from_parts(parts, Body::from_stream(chunks))
}

impl Arrival {
    async fn next(&mut self) -> Result<Option<Bytes>, BoxError> {
        if !self.is_upload && self.length > MOST_REQUEST_BYTES + FRAME_PREFIX {
            Box::pin(self.become_upload()).await?;
        }
        let frame = loop {
            if self.place.is_some() {
                break self.body.frame().await;
            }
            match timeout_at(self.slow_at, self.body.frame()).await {
                Ok(frame) => break frame,
                Err(_) => self.place = Some(self.api.quotas.open_slow_body(self.address)?),
            }
        };
        let chunk = frame.transpose()?;
        let chunk = chunk.map(|frame| frame.into_data().unwrap_or_default());
        self.length += chunk.as_ref().map_or(0, Bytes::len);
        Ok(chunk)
    }

    async fn become_upload(&mut self) -> Result<(), Error> {
        match self.api.admit_upload(&self.credentials).await {
            Ok(place) => {
                (self.place, self.is_upload) = (Some(place), true);
                self.in_use = self.delivery.take().as_ref().map(Delivery::in_use);
                Ok(())
            }
            Err(refusal) => {
                if let Ok(_place) = self.api.quotas.open_slow_body(self.address) {
                    let drain = async { while let Some(Ok(_)) = self.body.frame().await {} };
                    let _ = timeout(DRAINING, drain).await;
                }
                Err(refusal)
            }
        }
    }
}
