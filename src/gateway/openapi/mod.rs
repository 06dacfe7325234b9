//! The OpenAPI document, built from the descriptors.
//!
//! An RPC's comment may end with these lines, which become part of its operation:
//!
//! - `Access:` who may call it, if not any signed-in user;
//! - `Errors:` its reasons beyond those that every call has;
//! - `Example:` a request body;
//! - `File:` the media types of the file that it gives, or the message that the file holds as JSON;
//! - `ETag:` when the tag changes, if the answer has one.

mod responses;
mod schema;

use anyhow::{Context, bail};
use prost_reflect::{DescriptorPool, FieldDescriptor};
use serde_json::{Value, json};

use self::responses::{problem_schemas, responses};
use self::schema::{Schemas, Way, comment, field_comment};
use super::route::{BodyRule, Route, Routes};
use crate::error::Reason;

const TAGS: [&str; 5] = ["Access:", "Errors:", "Example:", "File:", "ETag:"];

const INTRODUCTION: &str = "A board-game service for Gomoku, Renju, Go and Lianliankan. \
Every call here is also an RPC of the package `tengen.v1`, on the same port.\n\n\
To try it, call `POST /v1/auth/guest`, and send its `access_token` as the bearer token. \
The page at `/docs` does that for you.\n\n\
With `Accept: text/plain`, a call that answers with a `Game` or a `GameUpdate` gives its diagram instead.";

const A_USER: &str = "a signed-in user";

const ALWAYS_POSSIBLE: [Reason; 7] = [
    Reason::InvalidArgument,
    Reason::TooLarge,
    Reason::RateLimited,
    Reason::QuotaExceeded,
    Reason::Internal,
    Reason::Unavailable,
    Reason::DeadlineExceeded,
];

pub fn openapi(descriptors: &DescriptorPool) -> anyhow::Result<Value> {
    let routes = Routes::from_descriptors(descriptors)?.all;
    let mut schemas = Schemas::new(routes.iter().map(|route| route.method.input()));
    let mut paths = json!({});
    for route in routes {
        let operation = operation(&route, &mut schemas).with_context(|| route.grpc_path.clone())?;
        paths[&route.template][route.verb.as_str().to_lowercase()] = operation;
    }
    schemas.by_name.extend(problem_schemas());
    // The page lists them in this order, and a newcomer needs none of the privileged ones.
    let mut services: Vec<_> = descriptors.services().collect();
    services.sort_by_key(|service| {
        ["AdminService", "AppService", "WebhookService"].contains(&service.name())
    });
    let tags = services.iter().map(|service| {
        json!({"name": service.name(), "description": comment(&service.parent_file(), service.path())})
    });
    Ok(json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Tengen",
            "description": INTRODUCTION,
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
            "version": "v1",
        },
        "servers": [{"url": ".", "description": "The service that gave this document, under any prefix."}],
        "paths": paths,
        "components": {
            "schemas": schemas.by_name,
            "securitySchemes": {
                "access_token": {"type": "http", "scheme": "bearer", "bearerFormat": "JWT", "description": "The `access_token` of a session."},
                "app_key": {"type": "http", "scheme": "bearer", "description": "The key of an app. With the header `Tengen-User`, it acts for that person."},
            },
        },
        "tags": tags.collect::<Vec<_>>(),
    }))
}

/// The comment above an RPC.
struct RpcComment(String);

impl RpcComment {
    fn tag(&self, name: &str) -> Option<&str> {
        let tagged = self.0.lines().find_map(|line| line.strip_prefix(name));
        tagged.map(str::trim)
    }

    fn prose(&self) -> impl Iterator<Item = &str> {
        let is_prose = |line: &&str| !TAGS.iter().any(|tag| line.starts_with(tag));
        self.0.lines().filter(is_prose)
    }
}

fn operation(route: &Route, schemas: &mut Schemas) -> anyhow::Result<Value> {
    let method = &route.method;
    let about = RpcComment(comment(&method.parent_file(), method.path()));
    let tag = |name: &str| about.tag(name);
    let mut prose = about.prose();
    let summary = prose.next().context("it has no comment")?;

    let who = tag("Access:").unwrap_or(A_USER);
    let (security, refusals): (_, &[Reason]) = match who {
        // With an app's key, the person may be banned.
        A_USER | "a signed-in user, or an app" => (
            json!([{"access_token": []}, {"app_key": []}]),
            &[Reason::Unauthenticated, Reason::PermissionDenied],
        ),
        "administrators" => (
            json!([{"access_token": []}]),
            &[Reason::Unauthenticated, Reason::PermissionDenied],
        ),
        "an app" => (json!([{"app_key": []}]), &[Reason::Unauthenticated]),
        "an app, or anyone" => (json!([{"app_key": []}, {}]), &[]),
        "a guest, or anyone" => (json!([{"access_token": []}, {}]), &[]),
        "a signed-in user, or anyone" => (json!([{"access_token": []}, {"app_key": []}, {}]), &[]),
        "anyone" => (json!([]), &[]),
        other => bail!("unknown access: {other}"),
    };
    let mut reasons: Vec<Reason> = ALWAYS_POSSIBLE.iter().chain(refusals).copied().collect();
    reasons.extend(route.path_fields().next().map(|_| Reason::NotFound));
    for name in tag("Errors:")
        .into_iter()
        .flat_map(|names| names.split(", "))
    {
        let reason = Reason::ALL.iter().find(|reason| reason.name() == name);
        reasons.push(*reason.with_context(|| format!("unknown reason: {name}"))?);
    }

    let details = prose.collect::<Vec<_>>().join("\n");
    let description = format!(
        "{}\n\nAccess: {who}. RPC: `{}`.",
        details.trim(),
        &route.grpc_path[1..]
    );
    let mut operation = json!({
        "tags": [method.parent_service().name()],
        "summary": summary,
        "description": description.trim(),
        "operationId": method.name(),
        "parameters": parameters(route, &about, schemas),
        "responses": responses(route, &about, &reasons, schemas)?,
        "security": security,
    });
    match &route.body {
        BodyRule::None => {}
        BodyRule::Json => {
            let is_in_body = |field: &FieldDescriptor| !is_in_path(route, field);
            let schema = schemas.object(&method.input(), Way::Request, is_in_body);
            let is_needed = schema.get("required").or(schema.get("allOf")).is_some();
            let example: Value = serde_json::from_str(tag("Example:").unwrap_or("{}"))?;
            let content = json!({"application/json": {"schema": schema, "example": example}});
            operation["requestBody"] = json!({"content": content, "required": is_needed});
        }
        BodyRule::File(field) => {
            let content = json!({"application/octet-stream": {"schema": file_schema()}});
            operation["requestBody"] =
                json!({"description": field_comment(field), "content": content, "required": true});
        }
    }
    Ok(operation)
}

fn is_in_path(route: &Route, field: &FieldDescriptor) -> bool {
    route.path_fields().any(|each| each == field)
}

fn parameters(route: &Route, about: &RpcComment, schemas: &mut Schemas) -> Vec<Value> {
    let input = route.method.input();
    let header = |name: &str, description: &str| json!({"name": name, "in": "header", "description": description, "required": false, "schema": {"type": "string"}});
    let mut parameters = Vec::new();
    for field in input.fields() {
        let place = match &route.body {
            _ if is_in_path(route, &field) => "path",
            BodyRule::Json => continue,
            BodyRule::File(file) if *file == field => continue,
            _ => "query",
        };
        parameters.push(json!({
            "name": field.name(),
            "in": place,
            "description": field_comment(&field),
            "required": place == "path" || Way::Request.always_has(&field),
            "schema": schemas.field(&field, Way::Request),
        }));
    }
    if input.get_field_by_name("request_id").is_some() {
        parameters.push(header(
            "Idempotency-Key",
            "The same as `request_id`, bare or in double quotes.",
        ));
    }
    if let Some((after, _)) = route.resumption() {
        let description = format!("The same as `{}`, which it overrides.", after.name());
        parameters.push(header("Last-Event-ID", &description));
    }
    if about.tag("ETag:").is_some() {
        parameters.push(header("If-None-Match", "The `ETag` of the last answer."));
    }
    if about.tag("Access:").unwrap_or(A_USER).starts_with(A_USER) {
        parameters.push(header(
            "Tengen-User",
            "With an app's key, the app's own id for the person whose call this is.",
        ));
        parameters.push(header(
            "Tengen-User-Name",
            "With `Tengen-User`, that person's display name, percent-encoded.",
        ));
    }
    parameters
}

fn file_schema() -> Value {
    json!({"type": "string", "format": "binary"})
}
