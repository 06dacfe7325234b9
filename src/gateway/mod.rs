//! JSON and server-sent events, turned into gRPC calls within the process.
//!
//! Routes, shapes and the OpenAPI document all come from the protos' descriptors. No RPC has JSON
//! code of its own, so the two transports cannot drift. This module knows no game.

mod docs;
mod file;
mod frames;
mod json;
mod openapi;
mod problem;
mod request;
mod route;
mod schema;
mod sse;

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use http::header::CONTENT_TYPE;
use http::{HeaderValue, StatusCode};
use prost::Message;
use prost_reflect::DescriptorPool;
use tower::ServiceExt;
use tower::util::BoxCloneSyncService;

pub use self::docs::docs;
use self::frames::Frames;
pub use self::openapi::openapi;
pub use self::problem::{Problem, http_status};
use self::route::{Route, Routes};
use crate::error::Error;
use crate::wire::STREAM_ENDED;

/// A larger answer takes too long to turn into JSON on an async thread.
const LARGE_ANSWER_BYTES: usize = 64 << 10;

/// The gRPC services, callable without a connection.
pub type Grpc = BoxCloneSyncService<Request, Response, Infallible>;

/// A response extension: the gRPC path of the RPC that a request was for.
#[derive(Clone)]
pub struct Called(pub std::sync::Arc<str>);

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

    pub async fn serve(&self, request: Request) -> Response {
        let (route, captures) = match self.routes.find(request.method(), request.uri().path()) {
            Ok(found) => found,
            Err(problem) => return problem.into_response(),
        };
        let mut response = self.call(route, captures, request).await.into_response();
        response
            .extensions_mut()
            .insert(Called(route.grpc_path.clone()));
        response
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

        parts.method = http::Method::POST;
        parts.uri = route.grpc_uri.clone();
        parts.headers.remove("grpc-encoding");
        parts
            .headers
            .insert(CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
        let call = Request::from_parts(parts, Body::from(frames::frame(&message.encode_to_vec())));
        let Ok(response) = self.grpc.clone().oneshot(call).await;

        let (head, body) = response.into_parts();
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
        let reply = replies.first().await?;
        let is_large = reply.len() > LARGE_ANSWER_BYTES;
        let write = move || transcoder.json(&reply).map_err(Error::internal);
        let mut text = match is_large {
            true => tokio::task::spawn_blocking(write)
                .await
                .map_err(Error::from)?,
            false => write(),
        }?;
        text.push(b'\n');
        Ok((
            [(CONTENT_TYPE, HeaderValue::from_static("application/json"))],
            text,
        )
            .into_response())
    }
}
