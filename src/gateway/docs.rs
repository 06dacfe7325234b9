//! `/openapi.json`, and the page at `/docs` that shows it without any other host.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use utoipa::openapi::OpenApi;
use utoipa_swagger_ui::Config;

use super::Problem;
use crate::error::Error;

pub fn docs(openapi: &OpenApi) -> anyhow::Result<Router> {
    let document = Bytes::from(openapi.to_json()?);
    Ok(Router::new()
        .route(
            "/openapi.json",
            get(async || ([(CONTENT_TYPE, "application/json")], document)),
        )
        .route("/docs", get(async || asset("index.html")))
        .route("/docs/", get(async || asset("index.html")))
        .route(
            "/docs/{file}",
            get(async |Path(file): Path<String>| asset(&file)),
        ))
}

fn asset(name: &str) -> Result<Response, Problem> {
    let config = Config::from("/openapi.json")
        .validator_url("none")
        .use_base_layout();
    let file = utoipa_swagger_ui::serve(name, Arc::new(config)).map_err(Error::internal)?;
    let file = file.ok_or_else(|| Error::not_found("file"))?;
    let mut bytes = file.bytes.into_owned();
    if name == "index.html" {
        // Its links are relative, and must work from /docs as from /docs/.
        let page =
            String::from_utf8_lossy(&bytes).replacen("<head>", r#"<head><base href="/docs/">"#, 1);
        bytes = page.replacen("Swagger UI", "Tengen API", 1).into_bytes();
    }
    Ok(([(CONTENT_TYPE, file.content_type)], bytes).into_response())
}
