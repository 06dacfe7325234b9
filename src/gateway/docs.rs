//! `/openapi.json`, and the page at `/docs` that shows it without any other host.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use prost_reflect::DescriptorPool;
use utoipa_swagger_ui::Config;

use super::{Problem, openapi};
use crate::error::Error;

pub fn docs(descriptors: DescriptorPool) -> Router {
    // Written on first use, since that leaves the process larger by several megabytes.
    let document = Arc::new(LazyLock::new(move || {
        let json = openapi(&descriptors).and_then(|document| Ok(document.to_json()?));
        json.map(Bytes::from).map_err(Error::internal)
    }));
    let serve = async move || {
        let document = LazyLock::force(&document).clone()?;
        Ok::<_, Problem>(([(CONTENT_TYPE, "application/json")], document))
    };
    Router::new()
        .route("/openapi.json", get(serve))
        .route("/docs", get(async || asset("index.html")))
        .route("/docs/", get(async || asset("index.html")))
        .route(
            "/docs/{file}",
            get(async |Path(file): Path<String>| asset(&file)),
        )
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
