//! Sending a stream for as long as its reader keeps up, its token is good and the replica runs.
//!
//! A replica may hold many thousands of idle streams, so each keeps as little as it can.

use std::future::poll_fn;

use futures_channel::mpsc;
use futures_util::stream::BoxStream;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use tonic::metadata::MetadataValue;
use tonic::{Response, Status};

use super::Api;
use super::call::Proof;
use crate::error::{Error, Reason, Result};
use crate::wire::{RequestId, STREAM_ENDED};

pub type Replies<T> = BoxStream<'static, Result<T, Status>>;

/// `items`, which keep `held` for as long as they are kept.
pub fn holding<S: Stream>(held: impl Send, items: S) -> impl Stream<Item = S::Item> {
    items.inspect(move |_| {
        let _held = &held;
    })
}

/// The answer to a stream that can be resumed. `has_ended` tells an `EventSource` not to come back.
pub fn resumed<T>(replies: Replies<T>, has_ended: bool) -> Response<Replies<T>> {
    let mut response = Response::new(replies);
    if has_ended {
        response
            .metadata_mut()
            .insert(STREAM_ENDED, MetadataValue::from_static("true"));
    }
    response
}

impl Api {
    /// A task of its own drives `items`, so that a reader who stalls is noticed and let go.
    pub(super) fn send_stream<T: Send + 'static>(
        &self,
        request_id: RequestId,
        items: impl Stream<Item = Result<T>> + Send + 'static,
        proof: Proof,
    ) -> Replies<T> {
        let (mut sender, receiver) = mpsc::channel::<Box<T>>(8);
        let (stall_limit, draining) = (self.stall_limit, self.draining.clone());
        // Boxed, since a task would hold room for each of these twice.
        let (mut items, revocation) = (items.map_ok(Box::new).boxed(), self.revocation(proof));
        let pump = async move {
            let forward = async {
                while let Some(item) = items.try_next().await? {
                    let room = timeout(stall_limit, poll_fn(|context| sender.poll_ready(context)));
                    if Box::pin(room).await.is_err() {
                        return Err(Error::unavailable("this stream is being read too slowly"));
                    }
                    // It fails only if the reader has gone, and this task is then aborted.
                    let _ = sender.start_send(item);
                }
                Ok(())
            };
            let ending = tokio::select! {
                biased;
                error = revocation => Err(error),
                () = draining.cancelled() => Err(Error::unavailable("this replica is stopping")),
                ending = forward => ending,
            };
            // The request's span has ended, so the line with the cause has no id of its own.
            if ending
                .as_ref()
                .is_err_and(|error| error.reason == Reason::Internal)
            {
                tracing::error!(
                    request_id = &*request_id.0,
                    "that internal error ended a stream"
                );
            }
            ending
        };
        let pump = AbortOnDropHandle::new(tokio::spawn(pump));
        let replies = stream::try_unfold((receiver, pump), |(mut receiver, pump)| async move {
            match receiver.next().await {
                Some(item) => Ok(Some((*item, (receiver, pump)))),
                None => pump.await?.map(|()| None),
            }
        });
        replies.map_err(|error: Error| error.into()).boxed()
    }
}
