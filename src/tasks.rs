//! Work that outlives its caller: tasks that a stopping replica waits for, and calls that a hang-up
//! does not break off.

use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

#[derive(Clone, Default)]
pub struct Tasks {
    tracker: TaskTracker,
    stopping: CancellationToken,
}

impl Tasks {
    /// `task` must end soon after a stop, so it runs its work [`until_stopped`](Self::until_stopped).
    pub fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        self.tracker.spawn(task.in_current_span())
    }

    /// `None` if the replica began to stop first.
    pub async fn until_stopped<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.stopping.run_until_cancelled(work).await
    }

    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tracker.close();
        self.tracker.wait().await;
    }
}

/// Runs `call` to its end even if the client hangs up.
///
/// It gets a task of its own only then, since handing every call to another task costs much of a
/// move's time.
pub fn detached<T: Send + 'static>(call: impl Future<Output = T> + Send + 'static) -> Detached<T> {
    Detached(Some(call.boxed()))
}

pub struct Detached<T: Send + 'static>(Option<BoxFuture<'static, T>>);

impl<T: Send> Future for Detached<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<T> {
        // Taken out while it is polled, so that a call which panics is not run on.
        let Some(mut call) = self.0.take() else {
            return Poll::Pending;
        };
        let polled = call.poll_unpin(context);
        self.0 = polled.is_pending().then_some(call);
        polled
    }
}

impl<T: Send> Drop for Detached<T> {
    fn drop(&mut self) {
        if let Some(call) = self.0.take()
            && let Ok(runtime) = Handle::try_current()
        {
            runtime.spawn(call.in_current_span());
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_call_that_is_dropped_halfway_runs_to_its_end() {
        let (sender, ended) = oneshot::channel();
        let call = detached(async move {
            tokio::task::yield_now().await;
            sender.send(())
        });
        assert!(call.now_or_never().is_none());
        assert_eq!(ended.await, Ok(()));
    }
}
