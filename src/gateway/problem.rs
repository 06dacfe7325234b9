//! Errors as `application/problem+json` (RFC 9457).

use std::collections::BTreeMap;

use axum::response::{IntoResponse, Response};
use http::header::{ALLOW, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use http::{HeaderValue, StatusCode};
use serde_json::json;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::error::{Error, Reason};

pub struct Problem {
    status: StatusCode,
    code: Code,
    detail: String,
    reason: String,
    metadata: BTreeMap<String, String>,
    retry_after_seconds: Option<u64>,
}

/// Why a call failed, over either transport.
#[derive(Clone)]
pub struct Failure {
    pub code: Code,
    pub reason: String,
}

impl Failure {
    /// `None` for a success, and for a stream that has opened.
    pub fn of(response: &Response) -> Option<Failure> {
        let over_grpc = || {
            let status = Status::from_header_map(response.headers())?;
            let Problem { code, reason, .. } = status.into();
            (code != Code::Ok).then_some(Failure { code, reason })
        };
        response.extensions().get().cloned().or_else(over_grpc)
    }
}

/// The mapping of `google.rpc.Code`.
pub fn http_status(code: Code) -> StatusCode {
    match code {
        Code::Ok => StatusCode::OK,
        Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => {
            StatusCode::BAD_REQUEST
        }
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Aborted | Code::AlreadyExists => StatusCode::CONFLICT,
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Unimplemented => StatusCode::NOT_IMPLEMENTED,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        Code::Cancelled | Code::Unknown | Code::Internal | Code::DataLoss => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
    }
}

impl Problem {
    pub fn wrong_method(allowed: &str) -> Problem {
        let error = Error::new(
            Reason::InvalidArgument,
            format!("this route takes only {allowed}"),
        );
        Problem::from(error.with("allow", allowed)).with_status(StatusCode::METHOD_NOT_ALLOWED)
    }

    /// For what HTTP has a status for, and gRPC has none.
    pub fn with_status(self, status: StatusCode) -> Problem {
        Problem { status, ..self }
    }

    pub fn to_json(&self) -> String {
        let problem = json!({
            "status": self.status.as_u16(),
            "title": self.status.canonical_reason(),
            "detail": self.detail,
            "reason": self.reason,
            "metadata": self.metadata,
        });
        problem.to_string()
    }
}

impl From<Status> for Problem {
    fn from(status: Status) -> Problem {
        let info = status.get_details_error_info();
        let (reason, metadata) = match info {
            Some(info) => (info.reason, info.metadata.into_iter().collect()),
            None => (Reason::Internal.name().to_owned(), BTreeMap::new()),
        };
        let retry_delay = status
            .get_details_retry_info()
            .and_then(|retry| retry.retry_delay);
        Problem {
            status: http_status(status.code()),
            code: status.code(),
            detail: status.message().to_owned(),
            reason,
            metadata,
            retry_after_seconds: retry_delay
                .map(|delay| (delay.as_millis().div_ceil(1000) as u64).max(1)),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        Status::from(error).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (
            self.status,
            [(CONTENT_TYPE, "application/problem+json")],
            self.to_json() + "\n",
        )
            .into_response();
        let headers = response.headers_mut();
        headers.extend(
            self.retry_after_seconds
                .map(|seconds| (RETRY_AFTER, seconds.into())),
        );
        headers.extend(
            self.metadata
                .get("allow")
                .and_then(|allowed| Some((ALLOW, allowed.parse().ok()?))),
        );
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        let Problem { code, reason, .. } = self;
        response.extensions_mut().insert(Failure { code, reason });
        response
    }
}
