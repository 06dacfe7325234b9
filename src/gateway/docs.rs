//! `/openapi.json`, and the page at `/docs` that shows it without any other host.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::Path;
use axum::response::Html;
use axum::routing::get;
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use prost_reflect::DescriptorPool;
use utoipa_swagger_ui::{Config, SwaggerFile};

use super::{Problem, openapi};
use crate::error::Error;

const INITIALIZER: &str = include_str!("../../web/docs/swagger-initializer.js");

pub fn docs(descriptors: DescriptorPool) -> Router {
    // Written on first use, since that leaves the process larger by several megabytes.
    let document = Arc::new(LazyLock::new(move || {
        let json = openapi(&descriptors).map(|document| document.to_string());
        json.map(Bytes::from).map_err(Error::internal)
    }));
    let serve = async move || {
        let document = LazyLock::force(&document).clone()?;
        Ok::<_, Problem>(([(CONTENT_TYPE, "application/json")], document))
    };
    Router::new()
        .route("/openapi.json", get(serve))
        .route("/docs", get(async || index("docs/")))
        .route("/docs/", get(async || index("./")))
        .route(
            "/docs/swagger-initializer.js",
            get(async || {
                (
                    [(CONTENT_TYPE, "text/javascript; charset=utf-8")],
                    INITIALIZER,
                )
            }),
        )
        .route(
            "/docs/{file}",
            get(async |Path(name): Path<String>| {
                let file = asset(&name)?;
                Ok::<_, Problem>(([(CONTENT_TYPE, file.content_type)], file.bytes))
            }),
        )
}

/// `base` leads from the page's address to its files. It is relative, since a gateway may have
/// taken a prefix off the path.
fn index(base: &str) -> Result<Html<String>, Problem> {
    let page = String::from_utf8_lossy(&asset("index.html")?.bytes).into_owned();
    let page = page.replacen("<head>", &format!(r#"<head><base href="{base}">"#), 1);
    Ok(Html(page.replacen("Swagger UI", "Tengen API", 1)))
}

fn asset(name: &str) -> Result<SwaggerFile<'static>, Error> {
    let file = utoipa_swagger_ui::serve(name, Arc::new(Config::default()));
    file.map_err(Error::internal)?
        .ok_or_else(|| Error::not_found("file"))
}
