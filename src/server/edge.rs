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
use tonic::Code;
use tower::ServiceExt;
use tracing::{Instrument, field};

use super::{Service, has_type, json_verb};
use crate::gateway::{Failure, Gateway, Route, http_status};
use crate::telemetry::ServerSpan;
use crate::wire::{ClientAddress, RequestId};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub struct Edge {
    /// Our RPCs, by their gRPC paths. Only these become labels and spans, so that nobody can invent
    /// more.
    rpcs: HashMap<Arc<str>, Arc<Route>>,
    gateway: Arc<Gateway>,
    trusted_proxies: Vec<IpNet>,
    inner: Service,
}

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Grpc,
    Json,
}

impl Edge {
    pub fn new(gateway: Arc<Gateway>, trusted_proxies: Vec<IpNet>, inner: Service) -> Edge {
        let by_path = |route: &Arc<Route>| (route.grpc_path.clone(), route.clone());
        Edge {
            rpcs: gateway.routes().all.iter().map(by_path).collect(),
            gateway,
            trusted_proxies,
            inner,
        }
    }

    /// The RPC that a request calls. A probe, a page and reflection call none.
    fn rpc(&self, request: &Request) -> Option<(&Route, Transport)> {
        let path = request.uri().path();
        if has_type(request.headers(), "application/grpc") {
            return Some((self.rpcs.get(path)?, Transport::Grpc));
        }
        let route = self.gateway.routes().matching(json_verb(request), path)?;
        Some((route, Transport::Json))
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
        let mut response = match self.rpc(&request) {
            Some((route, transport)) => self.call(route, transport, text, request).await,
            None => {
                let span = tracing::info_span!("page", request_id = text);
                let Ok(response) = self.inner.clone().oneshot(request).instrument(span).await;
                response
            }
        };
        response
            .headers_mut()
            .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        // No other answer has this id, and this keeps it out of HTTP/2's table of headers.
        id.set_sensitive(true);
        response.headers_mut().insert(REQUEST_ID, id);
        response
    }

    async fn call(
        &self,
        route: &Route,
        transport: Transport,
        request_id: &str,
        request: Request,
    ) -> Response {
        let began = Instant::now();
        let (user, kind) = (field::Empty, field::Empty);
        let span = tracing::info_span!("request", request_id, user, otel.kind = kind);
        let http = (transport == Transport::Json).then_some((&route.verb, &*route.template));
        let trace = ServerSpan::begin(&span, request.headers(), &route.grpc_path[1..], http);

        let answer = self.inner.clone().oneshot(request);
        let Ok(mut response) = answer.instrument(span.clone()).await;

        let code = response.headers().get("grpc-status");
        let code = code.map(|code| Code::from_bytes(code.as_bytes()));
        let (status, elapsed) = (code.map_or(response.status(), http_status), began.elapsed());
        let transport = match transport {
            Transport::Grpc => "grpc",
            Transport::Json => "json",
        };
        let rpc = &route.name;
        counter!("tengen_requests_total", "rpc" => rpc.clone(), "transport" => transport, "status" => status.as_str().to_owned()).increment(1);
        histogram!("tengen_request_seconds", "rpc" => rpc.clone()).record(elapsed);
        if let Some(trace) = trace {
            let failure = Failure::of(&response);
            trace.end(
                status,
                failure.map(|failure| (failure.code, failure.reason)),
            );
        }
        let (status, ms) = (status.as_u16(), elapsed.as_micros() as f64 / 1000.0);
        span.in_scope(|| tracing::info!(rpc = &**rpc, transport, status, ms, "answered"));
        response
            .headers_mut()
            .entry(CACHE_CONTROL)
            .or_insert(HeaderValue::from_static("no-store"));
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
