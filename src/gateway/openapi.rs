//! The OpenAPI document, built from the descriptors.
//!
//! An RPC's comment may end with these lines, which become part of its operation:
//!
//! - `Access:` who may call it, if not any signed-in user;
//! - `Errors:` its reasons beyond those that every call has;
//! - `Example:` a request body.

use std::collections::BTreeMap;

use anyhow::{Context, bail};
use prost_reflect::{DescriptorPool, FieldDescriptor};
use serde_json::{Map, Value, json};
use utoipa::openapi::OpenApi;

use super::http_status;
use super::route::{BodyRule, Route, Routes};
use super::schema::{Schemas, comment, field_comment};
use crate::error::Reason;

const INTRODUCTION: &str = "A board-game service for Gomoku, Renju, Go and Lianliankan. \
Every call here is also an RPC of the package `tengen.v1`, on the same port.\n\n\
To try it, call `POST /v1/auth/guest`, and give its `access_token` to **Authorize**.";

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

pub fn openapi(descriptors: &DescriptorPool) -> anyhow::Result<OpenApi> {
    let mut schemas = Schemas::default();
    let mut paths = json!({});
    for route in Routes::from_descriptors(descriptors)?.all {
        let operation = operation(&route, &mut schemas).with_context(|| route.grpc_path.clone())?;
        paths[&route.template][route.verb.as_str().to_lowercase()] = operation;
    }
    schemas.0.insert("Problem".to_owned(), problem_schema());
    // The page lists them in this order, and a newcomer needs none of the privileged ones.
    let mut services: Vec<_> = descriptors.services().collect();
    services.sort_by_key(|service| {
        ["AdminService", "AppService", "WebhookService"].contains(&service.name())
    });
    let tags = services.iter().map(|service| {
        json!({"name": service.name(), "description": comment(&service.parent_file(), service.path())})
    });
    Ok(serde_json::from_value(json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Tengen",
            "description": INTRODUCTION,
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
            "version": "v1",
        },
        "paths": paths,
        "components": {
            "schemas": schemas.0,
            "securitySchemes": {
                "access_token": {"type": "http", "scheme": "bearer", "bearerFormat": "JWT", "description": "The `access_token` of a session."},
                "app_key": {"type": "http", "scheme": "bearer", "description": "The key of an app. With the header `Tengen-User`, it acts for that person."},
            },
        },
        "tags": tags.collect::<Vec<_>>(),
    }))?)
}

fn operation(route: &Route, schemas: &mut Schemas) -> anyhow::Result<Value> {
    let method = &route.method;
    let text = comment(&method.parent_file(), method.path());
    let tag = |name: &str| {
        text.lines()
            .find_map(|line| line.strip_prefix(name))
            .map(str::trim)
    };
    let is_prose = |line: &&str| {
        !["Access:", "Errors:", "Example:"]
            .iter()
            .any(|tag| line.starts_with(tag))
    };
    let mut prose = text.lines().filter(is_prose);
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
        "parameters": parameters(route, who.starts_with(A_USER), schemas),
        "responses": responses(route, &reasons, schemas),
        "security": security,
    });
    match &route.body {
        BodyRule::None => {}
        BodyRule::Json => {
            let schema = schemas.object(&method.input(), |field| !is_in_path(route, field));
            let example: Value = serde_json::from_str(tag("Example:").unwrap_or("{}"))?;
            operation["requestBody"] =
                json!({"content": {"application/json": {"schema": schema, "example": example}}});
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

fn parameters(route: &Route, is_for_users: bool, schemas: &mut Schemas) -> Vec<Value> {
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
            "required": place == "path",
            "schema": schemas.field(&field),
        }));
    }
    if input.get_field_by_name("request_id").is_some() {
        parameters.push(header("Idempotency-Key", "The same as `request_id`."));
    }
    if let Some((after, _)) = route.resumption() {
        let description = format!("The same as `{}`, which it overrides.", after.name());
        parameters.push(header("Last-Event-ID", &description));
    }
    if is_for_users {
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

fn responses(route: &Route, reasons: &[Reason], schemas: &mut Schemas) -> Map<String, Value> {
    let output = route.method.output();
    let success = if route.gives_file() {
        json!({"description": "The file.", "content": {"*/*": {"schema": file_schema()}}})
    } else if route.method.is_server_streaming() {
        schemas.reference(&output);
        let description = format!(
            "Server-sent events. The `data` of each is a `{}`; a last one of type `error` may hold a `Problem`.",
            output.name()
        );
        json!({"description": description, "content": {"text/event-stream": {"schema": {"type": "string"}}}})
    } else {
        let content = json!({"application/json": {"schema": schemas.reference(&output)}});
        json!({"description": comment(&output.parent_file(), output.path()), "content": content})
    };
    let mut responses = Map::from_iter([("200".to_owned(), success)]);
    if route.resumption().is_some_and(|(_, id)| id.name() == "seq") {
        responses.insert(
            "204".to_owned(),
            json!({"description": "The stream has ended, and nothing is left to send."}),
        );
    }

    let mut failures = BTreeMap::from([(413, vec![Reason::TooLarge])]);
    for &reason in Reason::ALL.iter().filter(|reason| reasons.contains(reason)) {
        failures
            .entry(http_status(reason.code()).as_u16())
            .or_default()
            .push(reason);
    }
    for (status, reasons) in failures {
        let names: Vec<String> = reasons
            .iter()
            .map(|reason| format!("`{}`", reason.name()))
            .collect();
        let content = json!({"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}});
        responses.insert(
            status.to_string(),
            json!({"description": names.join(", "), "content": content}),
        );
    }
    responses
}

fn file_schema() -> Value {
    json!({"type": "string", "format": "binary"})
}

fn problem_schema() -> Value {
    json!({
        "type": "object",
        "description": "An error, as in RFC 9457. Over gRPC, `reason` and `metadata` are an `ErrorInfo`.",
        "required": ["status", "title", "detail", "reason", "metadata"],
        "properties": {
            "status": {"type": "integer", "description": "The HTTP status."},
            "title": {"type": "string", "description": "The name of that status."},
            "detail": {"type": "string", "description": "The cause and what to do next, for people. Its wording may change."},
            "reason": {"type": "string", "description": "The cause, for programs. More reasons may be added."},
            "metadata": {
                "type": "object",
                "description": "Particulars, such as `field`, `limit`, `foul` or `move_index`.",
                "additionalProperties": {"type": "string"},
            },
        },
    })
}
