//! A gRPC stream as server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use futures_util::{StreamExt, stream};

use super::Problem;
use super::frames::Frames;
use crate::error::Error;
use crate::transcode::{Transcoder, text_in};

/// Short enough for the idle timeouts of common proxies.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// `id_field` is the number of the field that gives each event its id, if there is one.
pub fn response(replies: Frames, transcoder: Arc<Transcoder>, id_field: Option<u32>) -> Response {
    let events = stream::unfold(Some((replies, transcoder)), move |state| async move {
        let (mut replies, transcoder) = state?;
        let next = replies.next().await.transpose()?.map_err(Problem::from);
        Some(
            match next.and_then(|message| {
                Ok(event(&message, &transcoder, id_field).map_err(Error::internal)?)
            }) {
                Ok(event) => (event, Some((replies, transcoder))),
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

fn event(message: &[u8], transcoder: &Transcoder, id_field: Option<u32>) -> anyhow::Result<Event> {
    let id = id_field.map(|field| text_in(message, field)).transpose()?;
    let event = id.flatten().into_iter().fold(Event::default(), Event::id);
    Ok(event.data(String::from_utf8(transcoder.json(message)?)?))
}
