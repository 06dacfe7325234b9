//! The one port: its connections, and what every request passes through on its way to a service.

mod connections;
mod edge;
mod guard;
mod intake;
mod web;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use axum::routing::get;
use futures_util::{FutureExt, TryFutureExt};
use http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CONTENT_DISPOSITION, CONTENT_TYPE, RETRY_AFTER};
use http::{HeaderName, HeaderValue, Method, StatusCode};
use prost_reflect::DescriptorPool;
use tokio::sync::watch;
use tonic::service::Routes;
use tonic_health::ServingStatus;
use tonic_web::GrpcWebLayer;
use tower::util::BoxCloneSyncService;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

pub use self::connections::serve;
use self::edge::{Edge, REQUEST_ID};
use crate::api::{Api, DESCRIPTORS};
use crate::config::ServerSettings;
use crate::gateway::{self, Gateway};

pub type Service = BoxCloneSyncService<Request, Response, Infallible>;

/// Everything that the port serves. `ready` says whether this replica should be sent calls.
pub fn service(
    api: Arc<Api>,
    settings: &ServerSettings,
    ready: watch::Receiver<bool>,
) -> anyhow::Result<Service> {
    let descriptors = DescriptorPool::decode(DESCRIPTORS)?;
    let accounts = api.accounts.clone();
    let grpc = guard::guarded(
        with_standard_services(api.clone().routes(), &descriptors, ready.clone())?,
        api.clone(),
        settings,
    );
    let gateway = Gateway::new(
        &descriptors,
        grpc.clone(),
        settings.client_timeout_ms.into(),
    )?;
    let json = Arc::new(Json { gateway, api });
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
    let mut service = Service::new(service_fn(move |request: Request| {
        let content_type = request.headers().get(CONTENT_TYPE);
        if content_type.is_some_and(|value| value.as_bytes().starts_with(b"application/grpc")) {
            let answer = grpc.clone().oneshot(request);
            answer.map_ok(|response| response.map(Body::new)).boxed()
        } else if request.uri().path().starts_with("/v1/") && request.method() != Method::HEAD {
            json.clone().serve(request).map(Ok).boxed()
        } else {
            pages.clone().oneshot(request).boxed()
        }
    }));
    if !settings.cors_origins.is_empty() {
        service = Service::new(cors(settings).layer(service));
    }
    let edge = Edge::new(&descriptors, settings.trusted_proxies.clone(), service);
    let edge = Arc::new(edge);
    Ok(Service::new(service_fn(move |request| {
        edge.clone().observe(request).map(Ok)
    })))
}

/// The JSON calls.
struct Json {
    gateway: Gateway,
    api: Arc<Api>,
}

impl Json {
    async fn serve(self: Arc<Json>, mut request: Request) -> Response {
        // A shared link's token is all that it takes, so any site's page may read one.
        let is_shared = request.uri().path().starts_with("/v1/shared/");
        // A chat's link preview asks this way first. The router drops the body.
        if is_shared && request.method() == Method::HEAD {
            *request.method_mut() = Method::GET;
        }
        let mut response = self
            .gateway
            .serve(intake::metered(&self.api, request))
            .await;
        if is_shared {
            response
                .headers_mut()
                .insert(ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
        }
        response
    }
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

/// Adds gRPC's health checks, which follow `ready`, and reflection.
fn with_standard_services(
    routes: Routes,
    descriptors: &DescriptorPool,
    mut ready: watch::Receiver<bool>,
) -> anyhow::Result<Routes> {
    let (reporter, health) = tonic_health::server::health_reporter();
    let services = descriptors
        .services()
        .map(|service| service.full_name().to_owned());
    let services: Vec<String> = services.chain([String::new()]).collect();
    tokio::spawn(async move {
        loop {
            let status = if *ready.borrow_and_update() {
                ServingStatus::Serving
            } else {
                ServingStatus::NotServing
            };
            for service in &services {
                reporter.set_service_status(service, status).await;
            }
            if ready.changed().await.is_err() {
                return;
            }
        }
    });
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            // Without these, grpcurl shows an error's details as base64.
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    Ok(routes
        .add_service(health)
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?))
}

fn cors(settings: &ServerSettings) -> CorsLayer {
    let origins = &settings.cors_origins;
    let origins = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.clone())
    };
    let grpc =
        ["grpc-status", "grpc-message", "grpc-status-details-bin"].map(HeaderName::from_static);
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([[REQUEST_ID, RETRY_AFTER, CONTENT_DISPOSITION], grpc].concat())
        .max_age(Duration::from_secs(3600))
}
