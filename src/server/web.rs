//! The page at `/`, whose files are in the binary.

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, REFERRER_POLICY};
use http::{HeaderMap, StatusCode};
use rust_embed::Embed;

use crate::error::Error;
use crate::gateway::{Held, Problem};

/// Nothing from another host, no string that becomes markup, and nothing inline but the one script
/// in `index.html`, by its hash.
const POLICY: &str = "default-src 'none'; \
    script-src 'self' 'sha256-Y0XQXim+tYaQcAlmS1dYZNrXaA35dbh2JJjuetb29NM='; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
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
    if Held::by(request).has(&tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    Ok((headers, file.data).into_response())
}
