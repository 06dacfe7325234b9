//! A `google.api.HttpBody`, or a stream of them, as the file that it holds.

use axum::BoxError;
use axum::body::Body;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue};
use prost_reflect::{DynamicMessage, MessageDescriptor};

use super::Problem;
use super::frames::Frames;
use super::route::Route;
use crate::error::{Error, Result};

pub async fn response(
    route: &Route,
    mut replies: Frames,
    metadata: &HeaderMap,
) -> Result<Response, Problem> {
    let descriptor = route.method.output();
    let (content_type, first) = decode(&descriptor, replies.first().await?)?;
    let body = if route.method.is_server_streaming() {
        // A failure breaks the connection off, so that nobody takes half a file for a whole one.
        let rest = stream::try_unfold((replies, descriptor), async |(mut replies, descriptor)| {
            let Some(reply) = replies.next().await? else {
                return Ok::<_, BoxError>(None);
            };
            Ok(Some((decode(&descriptor, reply)?.1, (replies, descriptor))))
        });
        Body::from_stream(stream::iter([Ok(first)]).chain(rest))
    } else {
        Body::from(first)
    };
    let mut response = body.into_response();
    let headers = response.headers_mut();
    headers.extend(content_type.map(|value| (CONTENT_TYPE, value)));
    for name in [CONTENT_DISPOSITION, CACHE_CONTROL] {
        headers.extend(metadata.get(&name).map(|value| (name, value.clone())));
    }
    // A file holds users' text, so a browser that opens it must run nothing.
    let policy = HeaderValue::from_static("default-src 'none'; sandbox");
    headers.insert(CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}

/// The content type and the data.
fn decode(descriptor: &MessageDescriptor, reply: Bytes) -> Result<(Option<HeaderValue>, Bytes)> {
    let reply = DynamicMessage::decode(descriptor.clone(), reply).map_err(Error::internal)?;
    let content_type = reply.get_field_by_name("content_type");
    let data = reply.get_field_by_name("data");
    Ok((
        content_type.and_then(|text| text.as_str()?.parse().ok()),
        data.and_then(|data| data.as_bytes().cloned())
            .unwrap_or_default(),
    ))
}
