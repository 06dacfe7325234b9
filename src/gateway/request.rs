//! Putting a request's message together from its path, query, headers and body.

use std::time::Duration;

use axum::body::Body;
use http::header::{CONTENT_LENGTH, EXPECT};
use http::request::Parts;
use http::{HeaderMap, StatusCode};
use http_body_util::BodyExt;
use prost_reflect::{DynamicMessage, FieldDescriptor, Kind, Value as Field};
use serde_json::{Map, Value};

use super::route::{BodyRule, Captures, Route};
use super::{Problem, json};
use crate::error::{Error, Reason, Result};
use crate::wire::{MOST_FILE_BYTES, MOST_REQUEST_BYTES};

/// So much of an oversized body is read and dropped, or its sender might never see the refusal.
const MOST_DRAINED_BYTES: usize = 16 << 20;

pub async fn read_body(
    route: &Route,
    headers: &HeaderMap,
    mut body: Body,
    timeout: Duration,
) -> Result<Vec<u8>, Problem> {
    let (limit, most) = match route.body {
        BodyRule::File(_) => ("file_bytes", MOST_FILE_BYTES),
        _ => ("body_bytes", MOST_REQUEST_BYTES),
    };
    let too_large =
        || Problem::from(Error::too_large(limit, most)).with_status(StatusCode::PAYLOAD_TOO_LARGE);
    let announced = headers
        .get(CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse().ok());
    let worth_reading = if headers.contains_key(EXPECT) {
        most
    } else {
        MOST_DRAINED_BYTES
    };
    if announced.is_some_and(|length: usize| length > worth_reading) {
        return Err(too_large());
    }

    let (mut bytes, mut length) = (Vec::new(), 0);
    let read = async {
        while length <= MOST_DRAINED_BYTES
            && let Some(frame) = body.frame().await
        {
            let data = frame
                .map_err(|cause| {
                    Error::within(&cause).unwrap_or_else(|| malformed("the body broke off"))
                })?
                .into_data()
                .unwrap_or_default();
            length += data.len();
            if length <= most {
                bytes.extend_from_slice(&data);
            }
        }
        Ok::<_, Error>(())
    };
    match tokio::time::timeout(timeout, read).await {
        _ if length > most => Err(too_large()),
        Ok(read) => Ok(read.map(|()| bytes)?),
        Err(_) => Err(Problem::from(malformed("the body took too long to arrive"))
            .with_status(StatusCode::REQUEST_TIMEOUT)),
    }
}

pub fn message(
    route: &Route,
    captures: Captures,
    parts: &Parts,
    body: Vec<u8>,
) -> Result<DynamicMessage> {
    let input = route.method.input();
    let mut fields = match route.body {
        BodyRule::File(_) => Map::new(),
        _ => json::parse(&body, &input)?,
    };
    for (field, text) in captures {
        set(&mut fields, &field, text)?;
    }
    let query = parts.uri.query().unwrap_or_default();
    // Refusing the query keeps passwords out of URLs, which proxies log.
    if matches!(route.body, BodyRule::Json) && !query.is_empty() {
        return Err(malformed(
            "this call takes its fields in the body, not in the query",
        ));
    }
    for (name, text) in form_urlencoded::parse(query.as_bytes()) {
        set(
            &mut fields,
            &json::field_named(&input, &name, "")?,
            text.into_owned(),
        )?;
    }
    if let Some(last) = parts
        .headers
        .get("last-event-id")
        .filter(|last| !last.is_empty())
        && let Some((after, _)) = route.resumption()
    {
        // A browser that reconnects repeats the URL, so the header is the newer word.
        fields.insert(
            after.name().to_owned(),
            String::from_utf8_lossy(last.as_bytes()).into(),
        );
    }

    let mut message = json::read(fields, &input)?;
    if let BodyRule::File(field) = &route.body
        && let Field::Message(file) = message.get_field_mut(field)
    {
        file.set_field_by_name("data", Field::Bytes(body.into()));
    }
    Ok(message)
}

/// Sets a field from a path segment or a query parameter.
fn set(fields: &mut Map<String, Value>, field: &FieldDescriptor, text: String) -> Result<()> {
    let value = match field.kind() {
        Kind::Bool if text.eq_ignore_ascii_case("true") => Value::Bool(true),
        Kind::Bool if text.eq_ignore_ascii_case("false") => Value::Bool(false),
        // The `+` of a time's offset arrives as a blank unless it was escaped.
        Kind::Message(_) => Value::String(text.replace(' ', "+")),
        _ => Value::String(text),
    };
    let empty = if field.is_list() {
        Value::Array(Vec::new())
    } else {
        Value::Null
    };
    match fields.entry(field.name()).or_insert(empty) {
        Value::Array(values) if field.is_list() => values.push(value),
        slot if slot.is_null() || *slot == value => *slot = value,
        _ => {
            return Err(Error::invalid(
                field.name(),
                "it is given twice, with different values",
            ));
        }
    }
    Ok(())
}

fn malformed(cause: &str) -> Error {
    Error::new(Reason::InvalidArgument, cause)
}
