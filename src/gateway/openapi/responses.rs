//! The answers that an operation lists: its message, stream or file, and its problems.

use std::collections::BTreeMap;

use anyhow::Context;
use serde_json::{Map, Value, json};

use super::schema::{Schemas, Way, comment, named};
use super::{RpcComment, file_schema};
use crate::error::Reason;
use crate::gateway::{Route, http_status};

pub fn responses(
    route: &Route,
    about: &RpcComment,
    reasons: &[Reason],
    schemas: &mut Schemas,
) -> anyhow::Result<Value> {
    let mut responses = json!({"200": success(route, about, schemas)?});
    if route.resumption().is_some_and(|(_, id)| id.name() == "seq") {
        responses["204"] =
            json!({"description": "The stream has ended, and nothing is left to send."});
    }
    if let Some(description) = about.tag("ETag:") {
        let header = json!({"description": description, "schema": {"type": "string"}});
        responses["200"]["headers"] = json!({"ETag": header});
        responses["304"] = json!({"description": "The `ETag` is still that of `If-None-Match`."});
    }

    let mut failures = BTreeMap::from([(413, vec![Reason::TooLarge.name()])]);
    for &reason in Reason::ALL.iter().filter(|reason| reasons.contains(reason)) {
        let status = http_status(reason.code()).as_u16();
        failures.entry(status).or_default().push(reason.name());
    }
    for (status, names) in failures {
        let content = json!({"application/problem+json": {"schema": named("Problem")}});
        let description = format!("`{}`", names.join("`, `"));
        responses[status.to_string()] = json!({"description": description, "content": content});
    }
    Ok(responses)
}

fn success(route: &Route, about: &RpcComment, schemas: &mut Schemas) -> anyhow::Result<Value> {
    let output = route.method.output();
    if route.gives_file() {
        return file(
            route,
            about.tag("File:").context("it has no `File:`")?,
            schemas,
        );
    }
    let schema = schemas.reference(&output, Way::Answer);
    if route.method.is_server_streaming() {
        let description = format!(
            "Server-sent events. The `data` of each is a `{}`; a last one of type `error` may hold a `Problem`.",
            output.name()
        );
        let content = json!({"text/event-stream": {"schema": schema}});
        return Ok(json!({"description": description, "content": content}));
    }
    let content = json!({"application/json": {"schema": schema}});
    Ok(json!({"description": comment(&output.parent_file(), output.path()), "content": content}))
}

/// `kinds` is the name of the message that the file holds as JSON, or else a list of media types.
fn file(route: &Route, kinds: &str, schemas: &mut Schemas) -> anyhow::Result<Value> {
    if !kinds.contains('/') {
        let name = format!("{}.{kinds}", route.method.parent_service().package_name());
        let message = route.method.parent_pool().get_message_by_name(&name);
        let message = message.with_context(|| format!("unknown message: {name}"))?;
        let schema = schemas.reference(&message, Way::Answer);
        let content = json!({"application/json": {"schema": schema}});
        return Ok(json!({"description": "The file.", "content": content}));
    }
    // Generators decode by the first type that they know, and this one keeps a picture's bytes.
    let kinds = ["application/octet-stream"]
        .into_iter()
        .chain(kinds.split(", "));
    let content = kinds.map(|kind| (kind.to_owned(), json!({"schema": file_schema()})));
    let description = "The file. It comes under its own type, whatever `Accept` says.";
    Ok(json!({"description": description, "content": Map::from_iter(content)}))
}

/// The schemas of an error.
pub fn problem_schemas() -> [(String, Value); 2] {
    let names: Vec<_> = Reason::ALL.iter().map(|reason| reason.name()).collect();
    let reason = json!({
        "type": "string",
        "description": "The reasons that there are today.",
        "enum": names,
    });
    let problem = json!({
        "type": "object",
        "description": "An error, as in RFC 9457. Over gRPC, `reason` and `metadata` are an `ErrorInfo`.",
        "required": ["status", "title", "detail", "reason", "metadata"],
        "properties": {
            "status": {"type": "integer", "description": "The HTTP status."},
            "title": {"type": "string", "description": "The name of that status."},
            "detail": {"type": "string", "description": "The cause and what to do next, for people. Its wording may change."},
            "reason": {
                "anyOf": [named("Reason"), {"type": "string"}],
                "description": "The cause, for programs. More reasons may be added.",
            },
            "metadata": {
                "type": "object",
                "description": "Particulars, such as `field`, `limit`, `foul` or `move_index`.",
                "additionalProperties": {"type": "string"},
            },
        },
    });
    [
        ("Reason".to_owned(), reason),
        ("Problem".to_owned(), problem),
    ]
}
