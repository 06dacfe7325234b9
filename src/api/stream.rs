//! Sending a stream for as long as its reader keeps up, its token is good and the replica runs.

use futures_util::stream::BoxStream;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::SendTimeoutError;
use tonic::Status;
use tracing::Instrument;

use super::Api;
use crate::error::{Error, Result};

pub type Replies<T> = BoxStream<'static, Result<T, Status>>;

impl Api {
    /// A task of its own drives `items`, so that a reader who stalls is noticed and let go.
    pub(super) fn send_stream<T: Send + 'static>(
        &self,
        items: impl Stream<Item = Result<T>> + Send + 'static,
        revocation: impl Future<Output = Error> + Send + 'static,
    ) -> Replies<T> {
        // Boxed, since a channel sets memory aside for 32 items however idle it is.
        let (sender, receiver) = mpsc::channel::<Box<T>>(8);
        let (stall_limit, draining) = (self.stall_limit, self.draining.clone());
        // Boxed, since a task would hold room for each of these twice.
        let (mut items, revocation) = (items.map_ok(Box::new).boxed(), Box::pin(revocation));
        let pump = async move {
            let forward = async {
                while let Some(item) = items.try_next().await? {
                    let sent = Box::pin(sender.send_timeout(item, stall_limit)).await;
                    if let Err(SendTimeoutError::Timeout(_)) = sent {
                        return Err(Error::unavailable("this stream is being read too slowly"));
                    }
                }
                Ok(())
            };
            tokio::select! {
                biased;
                error = revocation => Err(error),
                () = draining.cancelled() => Err(Error::unavailable("this replica is stopping")),
                () = sender.closed() => Ok(()),
                ending = forward => ending,
            }
        };
        let pump = tokio::spawn(pump.in_current_span());
        let replies = stream::try_unfold((receiver, pump), |(mut receiver, pump)| async move {
            match receiver.recv().await {
                Some(item) => Ok(Some((*item, (receiver, pump)))),
                None => pump.await?.map(|()| None),
            }
        });
        replies.map_err(|error: Error| error.into()).boxed()
    }
}
