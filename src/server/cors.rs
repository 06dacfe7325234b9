//! Which other sites' pages may call the service.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use http::header::{CONTENT_DISPOSITION, ETAG, RETRY_AFTER};
use http::{HeaderName, HeaderValue};
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use super::edge::REQUEST_ID;
use super::{Service, is_shared};

/// Opens `inner` to `origins`. A shared link's token is all that it takes, so those are open to all.
pub fn open_to(origins: &[HeaderValue], inner: Service) -> Service {
    // Its answers are the same for every origin, and some caches keep nothing that has a `Vary`.
    let shared = Service::new(layer(AllowOrigin::any()).vary([]).layer(inner.clone()));
    let others = match origins {
        [] => inner,
        _ if origins.iter().any(|origin| origin == "*") => {
            Service::new(layer(AllowOrigin::any()).layer(inner))
        }
        _ => Service::new(layer(AllowOrigin::list(origins.to_vec())).layer(inner)),
    };
    // Every request clones the outer service, and should not pay for both of these.
    let both = Arc::new((shared, others));
    Service::new(service_fn(move |request: Request| {
        let (shared, others) = &*both;
        let service = if is_shared(&request) { shared } else { others };
        service.clone().oneshot(request)
    }))
}

fn layer(origins: AllowOrigin) -> CorsLayer {
    let http = [REQUEST_ID, RETRY_AFTER, CONTENT_DISPOSITION, ETAG];
    let grpc =
        ["grpc-status", "grpc-message", "grpc-status-details-bin"].map(HeaderName::from_static);
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([&http[..], &grpc].concat())
        .max_age(Duration::from_secs(3600))
}
