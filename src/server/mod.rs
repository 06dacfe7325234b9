//! The one port: its connections, and what every request passes through on its way to a service.

mod connections;
mod cors;
mod edge;
mod guard;
mod intake;
mod standard;
mod web;

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use axum::routing::get;
use futures_util::{FutureExt, TryFutureExt};
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use tokio::sync::watch;
use tonic_web::GrpcWebLayer;
use tower::util::BoxCloneSyncService;
use tower::{Layer, ServiceExt, service_fn};

pub use self::connections::serve;
use self::edge::Edge;
use crate::api::Api;
use crate::config::ServerSettings;
use crate::gateway::{self, Gateway};

pub type Service = BoxCloneSyncService<Request, Response, Infallible>;

/// Everything that the port serves. `ready` says whether this replica should be sent calls.
pub fn service(
    api: Arc<Api>,
    settings: &ServerSettings,
    ready: watch::Receiver<bool>,
) -> anyhow::Result<Service> {
    let descriptors = api.documents.descriptors.clone();
    let accounts = api.accounts.clone();
    let (routes, draining) = (api.clone().routes(), api.draining.clone());
    let routes = standard::add_to(routes, &descriptors, ready.clone(), draining)?;
    let grpc = guard::guarded(routes, api.clone(), settings);
    let body_timeout = settings.client_timeout_ms.into();
    let gateway = Arc::new(Gateway::new(&descriptors, grpc.clone(), body_timeout)?);
    let json = Arc::new(Json {
        gateway: gateway.clone(),
        api,
    });
    let fallback = json.clone();
    let pages = gateway::docs(descriptors.clone())
        .merge(settings.web.then(web::routes).unwrap_or_default())
        .route("/livez", get(async || "ok\n"))
        .route("/readyz", get(async move || readiness(*ready.borrow())))
        .route(
            "/.well-known/jwks.json",
            get(async move || axum::Json(accounts.jwks())),
        )
        .fallback(async move |request| fallback.serve(request).await);
    let grpc =
        GrpcWebLayer::new().layer(grpc.map_request(|request: Request<_>| request.map(Body::new)));

    // By content type, since tonic's router would answer 200 to any unknown URL.
    let service = Service::new(service_fn(move |request: Request| {
        if has_type(request.headers(), "application/grpc") {
            let answer = grpc.clone().oneshot(request);
            let answer = answer.map_ok(|response| unbuffered(response.map(Body::new)));
            answer.boxed()
        } else if request.uri().path().starts_with("/v1/") && request.method() != Method::HEAD {
            json.clone().serve(request).map(Ok).boxed()
        } else {
            pages.clone().oneshot(request).boxed()
        }
    }));
    let service = cors::open_to(&settings.cors_origins, service);
    let edge = Edge::new(gateway, settings.trusted_proxies.clone(), service);
    let edge = Arc::new(edge);
    Ok(Service::new(service_fn(move |request| {
        edge.clone().observe(request).map(Ok)
    })))
}

/// The JSON calls.
struct Json {
    gateway: Arc<Gateway>,
    api: Arc<Api>,
}

impl Json {
    async fn serve(self: Arc<Json>, mut request: Request) -> Response {
        *request.method_mut() = json_verb(&request).clone();
        let request = intake::metered(&self.api, request);
        self.gateway.serve(request).await
    }
}

fn is_shared(request: &Request) -> bool {
    request.uri().path().starts_with("/v1/shared/")
}

/// A chat's link preview asks for a shared link with HEAD first. The router drops the body.
fn json_verb(request: &Request) -> &Method {
    match request.method() {
        &Method::HEAD if is_shared(request) => &Method::GET,
        verb => verb,
    }
}

fn has_type(headers: &HeaderMap, start: &str) -> bool {
    let content_type = headers.get(CONTENT_TYPE);
    content_type.is_some_and(|value| value.as_bytes().starts_with(start.as_bytes()))
}

/// nginx passes gRPC-Web on as plain HTTP, and would hold a stream's messages back.
fn unbuffered(mut response: Response) -> Response {
    if has_type(response.headers(), "application/grpc-web") {
        let headers = response.headers_mut();
        headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
    }
    response
}

fn readiness(is_ready: bool) -> (StatusCode, &'static str) {
    match is_ready {
        true => (StatusCode::OK, "ok\n"),
        false => (
            StatusCode::SERVICE_UNAVAILABLE,
            "stopping, or the database does not answer\n",
        ),
    }
}
