//! The page at `/`, whose files are in the binary.

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
};
use http::{HeaderMap, StatusCode};
use rust_embed::Embed;

use crate::error::Error;
use crate::gateway::Problem;

/// Nothing inline, nothing from another host, and no string that becomes markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// A debug build reads them from the checkout, so that a change shows on a reload.
#[derive(Embed)]
#[folder = "web/public"]
struct Files;

pub fn routes() -> Router {
    let page = async |headers: HeaderMap| file("index.html", &headers);
    let part = async |Path(path): Path<String>, headers: HeaderMap| file(&path, &headers);
    Router::new()
        .route("/", get(page))
        .route("/web/{*path}", get(part))
}

fn file(path: &str, request: &HeaderMap) -> Result<Response, Problem> {
    let file = Files::get(path).ok_or_else(|| Error::not_found("file"))?;
    let content_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let [a, b, c, d, e, f, g, h, ..] = file.metadata.sha256_hash();
    let tag = format!("\"{:x}\"", u64::from_be_bytes([a, b, c, d, e, f, g, h]));
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        // Asked for again on each visit, so that an upgrade never mixes old and new files.
        (CACHE_CONTROL, "no-cache"),
        (ETAG, &tag),
    ];
    if request.get(IF_NONE_MATCH).is_some_and(|held| *held == tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    Ok((headers, file.data).into_response())
}
