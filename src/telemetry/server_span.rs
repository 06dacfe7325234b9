//! A call's span, as OpenTelemetry's conventions for RPC and HTTP servers describe it.

use std::sync::atomic::{AtomicBool, Ordering};

use http::{HeaderMap, Method, StatusCode};
use opentelemetry::propagation::{Extractor, TextMapPropagator};
use opentelemetry::trace::{Status, TraceContextExt};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tonic::Code;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// Set once, at start. Without a collector, calls pay for no attribute.
pub(super) static IS_EXPORTED: AtomicBool = AtomicBool::new(false);

/// If it is dropped before [`ServerSpan::end`], the caller has hung up.
pub struct ServerSpan {
    span: Span,
    code: Code,
    is_http: bool,
}

impl ServerSpan {
    /// `None` where no traces are exported. `span` must have an empty field `otel.kind`. `method`
    /// is the RPC's full name, and `route` its verb and template if the call is over JSON.
    pub fn begin(
        span: &Span,
        headers: &HeaderMap,
        method: &str,
        route: Option<(&Method, &str)>,
    ) -> Option<ServerSpan> {
        if !IS_EXPORTED.load(Ordering::Relaxed) {
            return None;
        }
        span.record("otel.kind", "server");
        // It fails only for a span that has started.
        let _ = span.set_parent(TraceContextPropagator::new().extract(&Headers(headers)));
        span.set_attribute("rpc.system.name", "grpc");
        span.set_attribute("rpc.method", method.to_owned());
        if let Some((verb, template)) = route {
            span.set_attribute("http.request.method", verb.to_string());
            span.set_attribute("http.route", template.to_owned());
        }
        span.context().span().update_name(method.to_owned());
        Some(ServerSpan {
            span: span.clone(),
            code: Code::Cancelled,
            is_http: route.is_some(),
        })
    }

    /// `failure` is the code and the reason of a call that did not succeed.
    pub fn end(mut self, status: StatusCode, failure: Option<(Code, String)>) {
        if self.is_http {
            let status = i64::from(status.as_u16());
            self.span.set_attribute("http.response.status_code", status);
        }
        self.code = Code::Ok;
        if let Some((code, reason)) = failure {
            self.code = code;
            self.span.set_attribute("tengen.reason", reason);
        }
    }
}

impl Drop for ServerSpan {
    fn drop(&mut self) {
        let name = code_name(self.code);
        self.span.set_attribute("rpc.response.status_code", name);
        if is_servers_fault(self.code) {
            self.span.set_attribute("error.type", name);
            self.span.set_status(Status::error(""));
        }
    }
}

/// A refusal, such as of an illegal move, is the service working as it should.
fn is_servers_fault(code: Code) -> bool {
    matches!(
        code,
        Code::Unknown
            | Code::DeadlineExceeded
            | Code::Unimplemented
            | Code::Internal
            | Code::Unavailable
            | Code::DataLoss
    )
}

fn code_name(code: Code) -> &'static str {
    match code {
        Code::Ok => "OK",
        Code::Cancelled => "CANCELLED",
        Code::Unknown => "UNKNOWN",
        Code::InvalidArgument => "INVALID_ARGUMENT",
        Code::DeadlineExceeded => "DEADLINE_EXCEEDED",
        Code::NotFound => "NOT_FOUND",
        Code::AlreadyExists => "ALREADY_EXISTS",
        Code::PermissionDenied => "PERMISSION_DENIED",
        Code::ResourceExhausted => "RESOURCE_EXHAUSTED",
        Code::FailedPrecondition => "FAILED_PRECONDITION",
        Code::Aborted => "ABORTED",
        Code::OutOfRange => "OUT_OF_RANGE",
        Code::Unimplemented => "UNIMPLEMENTED",
        Code::Internal => "INTERNAL",
        Code::Unavailable => "UNAVAILABLE",
        Code::DataLoss => "DATA_LOSS",
        Code::Unauthenticated => "UNAUTHENTICATED",
    }
}

struct Headers<'a>(&'a HeaderMap);

impl Extractor for Headers<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.to_str().ok()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.keys().map(|key| key.as_str()).collect()
    }
}
