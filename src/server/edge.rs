//! Each request's id, address, span, log line and metrics.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::extract::Request;
use axum::response::Response;
use http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderMap, HeaderName, HeaderValue};
use ipnet::IpNet;
use metrics::{counter, histogram};
use prost_reflect::DescriptorPool;
use tonic::Code;
use tower::ServiceExt;
use tracing::{Instrument, field};

use super::Service;
use crate::gateway::{Called, http_status};
use crate::telemetry;
use crate::wire::{ClientAddress, RequestId};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub struct Edge {
    /// The name of each of our RPCs, by its gRPC path. Only these become labels, so that nobody can
    /// invent more.
    rpcs: HashMap<Arc<str>, Arc<str>>,
    trusted_proxies: Vec<IpNet>,
    inner: Service,
}

impl Edge {
    pub fn new(descriptors: &DescriptorPool, trusted_proxies: Vec<IpNet>, inner: Service) -> Edge {
        let methods = descriptors
            .services()
            .flat_map(|service| service.methods().collect::<Vec<_>>());
        let path = |method: prost_reflect::MethodDescriptor| {
            let path = format!("/{}/{}", method.parent_service().full_name(), method.name());
            (path.into(), method.name().into())
        };
        Edge {
            rpcs: methods.map(path).collect(),
            trusted_proxies,
            inner,
        }
    }

    /// The nearest hop that is no trusted proxy. Hops beyond it could be anybody's invention.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        let mut client = peer.to_canonical();
        while self
            .trusted_proxies
            .iter()
            .any(|proxies| proxies.contains(&client))
            && let Some(hop) = hops.next().and_then(address)
        {
            client = hop.to_canonical();
        }
        client
    }

    /// The log names the RPC and never the URL, which may hold an invite code or a link's token.
    pub async fn observe(self: Arc<Edge>, mut request: Request) -> Response {
        let began = Instant::now();
        let mut id = request_id(request.headers());
        if let Some(peer) = request.extensions().get::<SocketAddr>() {
            let client = self.client(peer.ip(), request.headers());
            request.extensions_mut().insert(ClientAddress(client));
        }
        // HTTP/2 has no `Host` header, and a service sees no URI.
        if let Some(authority) = request.uri().authority().cloned() {
            request.extensions_mut().insert(authority);
        }
        let text = id.to_str().unwrap_or_default();
        request.extensions_mut().insert(RequestId(text.into()));
        let over_grpc = self.rpcs.get_key_value(request.uri().path());
        let span = tracing::info_span!("request", request_id = text, user = field::Empty);
        telemetry::continue_trace(&span, request.headers());

        let answer = self.inner.clone().oneshot(request);
        let Ok(mut response) = answer.instrument(span.clone()).await;

        let over_json = response
            .extensions()
            .get::<Called>()
            .and_then(|called| Some(("json", self.rpcs.get_key_value(&called.0)?)));
        if let Some((transport, (path, rpc))) = over_json.or(over_grpc.map(|rpc| ("grpc", rpc))) {
            let code = response
                .headers()
                .get("grpc-status")
                .map(|code| Code::from_bytes(code.as_bytes()));
            let status = code.map_or(response.status(), http_status);
            let elapsed = began.elapsed();
            counter!("tengen_requests_total", "rpc" => rpc.clone(), "transport" => transport, "status" => status.as_str().to_owned()).increment(1);
            histogram!("tengen_request_seconds", "rpc" => rpc.clone()).record(elapsed);
            telemetry::name_span(&span, &path[1..]);
            let (status, ms) = (status.as_u16(), elapsed.as_micros() as f64 / 1000.0);
            span.in_scope(|| tracing::info!(rpc = &**rpc, transport, status, ms, "answered"));
            response
                .headers_mut()
                .entry(CACHE_CONTROL)
                .or_insert(HeaderValue::from_static("no-store"));
        }
        response
            .headers_mut()
            .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        // No other answer has this id, and this keeps it out of HTTP/2's table of headers.
        id.set_sensitive(true);
        response.headers_mut().insert(REQUEST_ID, id);
        response
    }
}

/// The caller's own id, if it is fit for a log, or a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
    let given = headers
        .get(REQUEST_ID)
        .filter(|id| (1..=128).contains(&id.len()) && id.as_bytes().iter().all(is_plain));
    given
        .cloned()
        .unwrap_or_else(|| HeaderValue::from(rand::random::<u64>()))
}

fn address(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    hop.parse()
        .ok()
        .or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
}
