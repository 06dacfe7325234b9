//! JSON and server-sent events, turned into gRPC calls within the process.
//!
//! Routes, shapes and the OpenAPI document all come from the protos' descriptors. No RPC has JSON
//! code of its own, so the two transports cannot drift. This module knows no game.

mod accept;
mod docs;
mod file;
mod frames;
mod json;
mod openapi;
mod problem;
mod request;
mod route;
mod sse;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http::header::{CONTENT_TYPE, ETAG, VARY};
use http::{HeaderValue, StatusCode};
use prost::Message;
use prost_reflect::DescriptorPool;
use tower::ServiceExt;
use tower::util::BoxCloneSyncService;

pub use self::accept::Held;
pub use self::docs::docs;
use self::frames::Frames;
pub use self::openapi::openapi;
pub use self::problem::{Failure, Problem, http_status};
pub use self::route::Route;
use self::route::Routes;
use crate::error::Error;
use crate::transcode::Transcoder;
use crate::wire::{PlainText, Representation, STREAM_ENDED};

/// A larger answer takes too long to turn into JSON on an async thread.
const LARGE_ANSWER_BYTES: usize = 64 << 10;

/// The gRPC services, callable without a connection.
pub type Grpc = BoxCloneSyncService<Request, Response, Infallible>;

pub struct Gateway {
    routes: Routes,
    grpc: Grpc,
    body_timeout: Duration,
}

impl Gateway {
    pub fn new(
        descriptors: &DescriptorPool,
        grpc: Grpc,
        body_timeout: Duration,
    ) -> anyhow::Result<Gateway> {
        Ok(Gateway {
            routes: Routes::from_descriptors(descriptors)?,
            grpc,
            body_timeout,
        })
    }

    pub fn routes(&self) -> &Routes {
        &self.routes
    }

    pub async fn serve(&self, request: Request) -> Response {
        let (route, captures) = match self.routes.find(request.method(), request.uri().path()) {
            Ok(found) => found,
            Err(problem) => return problem.into_response(),
        };
        self.call(route, captures, request).await.into_response()
    }

    async fn call(
        &self,
        route: &Route,
        captures: route::Captures,
        request: Request,
    ) -> Result<Response, Problem> {
        let (mut parts, body) = request.into_parts();
        let body = request::read_body(route, &parts.headers, body, self.body_timeout).await?;
        let message = request::message(route, captures, &parts, body)?;

        let representation = match accept::prefers_text(&parts.headers) {
            true => Representation::Text,
            false => Representation::Json,
        };
        let held = Held::by(&parts.headers);
        parts.extensions.insert(representation);
        parts.method = http::Method::POST;
        parts.uri = route.grpc_uri.clone();
        parts.headers.remove("grpc-encoding");
        parts
            .headers
            .insert(CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
        let call = Request::from_parts(parts, Body::from(frames::frame(&message.encode_to_vec())));
        let Ok(response) = self.grpc.clone().oneshot(call).await;

        let (mut head, body) = response.into_parts();
        let mut replies = Frames::new(&head.headers, body)?;
        if head.headers.contains_key(STREAM_ENDED) {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        let Some(transcoder) = route.transcoder.clone() else {
            return file::response(route, replies, &head.headers).await;
        };
        if route.method.is_server_streaming() {
            let id_field = route.resumption().map(|(_, id)| id.number());
            return Ok(sse::response(replies, transcoder, id_field));
        }
        let tag = head.headers.remove(ETAG);
        let is_held = |tag: &HeaderValue| tag.to_str().is_ok_and(|tag| held.has(tag));
        let mut response = if tag.as_ref().is_some_and(is_held) {
            StatusCode::NOT_MODIFIED.into_response()
        } else if let Some(PlainText(text)) = head.extensions.remove() {
            text.into_response()
        } else {
            json_response(replies.first().await?, transcoder).await?
        };
        if let Some(tag) = tag {
            let varies = HeaderValue::from_static("accept");
            response.headers_mut().extend([(ETAG, tag), (VARY, varies)]);
        }
        Ok(response)
    }
}

async fn json_response(reply: Bytes, transcoder: Arc<Transcoder>) -> Result<Response, Error> {
    let is_large = reply.len() > LARGE_ANSWER_BYTES;
    let write = move || transcoder.json(&reply).map_err(Error::internal);
    let mut text = match is_large {
        true => tokio::task::spawn_blocking(write).await?,
        false => write(),
    }?;
    text.push(b'\n');
    let content_type = HeaderValue::from_static("application/json");
    Ok(([(CONTENT_TYPE, content_type)], text).into_response())
}
