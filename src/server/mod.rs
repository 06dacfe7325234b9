//! The one port: its connections, and what every request passes through on its way to a service.

mod connections;
mod edge;
mod guard;
mod intake;
mod web;

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::routing::get;
use axum::{Json, Router};
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, RETRY_AFTER};
use http::{HeaderName, StatusCode};
use prost_reflect::DescriptorPool;
use tokio::sync::watch;
use tonic::service::Routes;
use tonic_health::ServingStatus;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

pub use self::connections::serve;
use self::edge::{Edge, REQUEST_ID};
use crate::api::{Api, DESCRIPTORS};
use crate::config::ServerSettings;
use crate::gateway::{self, Gateway};

/// Everything that the port serves. `ready` says whether this replica should be sent calls.
pub fn service(
    api: Arc<Api>,
    settings: &ServerSettings,
    ready: watch::Receiver<bool>,
) -> anyhow::Result<Router> {
    let descriptors = DescriptorPool::decode(DESCRIPTORS)?;
    let accounts = api.accounts.clone();
    let grpc = guard::guarded(
        with_standard_services(api.clone().routes(), &descriptors, ready.clone())?,
        api.clone(),
        settings,
    );
    let gateway = Arc::new(Gateway::new(
        &descriptors,
        grpc.clone(),
        settings.client_timeout_ms.into(),
    )?);

    let pages = gateway::docs(&gateway::openapi(&descriptors)?)?
        .merge(settings.web.then(web::routes).unwrap_or_default())
        .route("/livez", get(async || "ok\n"))
        .route("/readyz", get(async move || readiness(*ready.borrow())))
        .route(
            "/.well-known/jwks.json",
            get(async move || Json(accounts.jwks())),
        )
        .fallback(async move |request: Request| {
            gateway.serve(intake::metered(&api, request)).await
        });
    let grpc =
        GrpcWebLayer::new().layer(grpc.map_request(|request: Request<_>| request.map(Body::new)));

    // By content type, since tonic's router would answer 200 to any unknown URL.
    let dispatch = async move |request: Request| {
        let content_type = request.headers().get(CONTENT_TYPE);
        if content_type.is_some_and(|value| value.as_bytes().starts_with(b"application/grpc")) {
            grpc.oneshot(request)
                .await
                .map(|response| response.map(Body::new))
        } else {
            pages.oneshot(request).await
        }
    };
    let mut service = Router::new().fallback(dispatch);
    if !settings.cors_origins.is_empty() {
        service = service.layer(cors(settings));
    }
    let edge = Arc::new(Edge::new(&descriptors, settings.trusted_proxies.clone()));
    Ok(service.layer(axum::middleware::from_fn_with_state(edge, edge::observe)))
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
