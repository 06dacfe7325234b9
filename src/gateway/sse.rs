//! A gRPC stream as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use futures_util::{StreamExt, stream};
use prost_reflect::DynamicMessage;

use super::frames::Frames;
use super::{Problem, json};

/// Short enough for the idle timeouts of common proxies.
const HEARTBEAT: Duration = Duration::from_secs(10);

pub fn response(replies: Frames, is_resumable: bool) -> Response {
    let events = stream::unfold(Some(replies), move |replies| async move {
        let mut replies = replies?;
        let next = replies.next().await.transpose()?.map_err(Problem::from);
        Some(
            match next.and_then(|message| event(&message, is_resumable)) {
                Ok(event) => (event, Some(replies)),
                Err(problem) => (
                    Event::default().event("error").data(problem.to_json()),
                    None,
                ),
            },
        )
    });
    // Some proxies and clients hold the head back until the body begins.
    let events = stream::iter([Event::default().comment("")]).chain(events);
    let events =
        Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::new().interval(HEARTBEAT));
    // Without this, nginx buffers the stream.
    ([("x-accel-buffering", "no")], events).into_response()
}

fn event(message: &DynamicMessage, is_resumable: bool) -> Result<Event, Problem> {
    let seq = message
        .get_field_by_name("seq")
        .and_then(|seq| seq.as_u32());
    let event = match seq.filter(|_| is_resumable) {
        Some(seq) => Event::default().id(seq.to_string()),
        None => Event::default(),
    };
    Ok(event.data(String::from_utf8_lossy(&json::write(message)?)))
}
