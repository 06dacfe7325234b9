//! Running the statements of concurrent calls as one, which saves most of their cost.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot, watch};

/// So many share most of a statement's fixed cost, and go without waiting for more.
const FULL_BATCH: usize = 32;
/// The most that are taken from the queue at once.
const LARGEST_BATCH: usize = 64;

/// Fewer wait at most this long for the batch before, so that one slow connection cannot stall all.
const LONGEST_WAIT: Duration = Duration::from_millis(5);

/// The failure of a batch, which each of its callers reports in its own span.
pub type Failure = Arc<sqlx::Error>;

type Answers<A> = BoxFuture<'static, Result<Vec<A>, sqlx::Error>>;
type Queued<Q, A> = (Q, oneshot::Sender<Result<A, Failure>>);

/// Gathers the questions that come while a statement runs. One that comes alone does not wait, and
/// runs in its caller's task.
pub struct Batcher<Q, A> {
    run: Arc<dyn Fn(Vec<Q>) -> Answers<A> + Send + Sync>,
    queue: mpsc::UnboundedSender<Queued<Q, A>>,
    /// Each statement that is running holds a receiver.
    running: watch::Sender<()>,
}

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// `run` answers a batch's questions, in their order.
    pub fn start<F>(run: impl Fn(Vec<Q>) -> F + Send + Sync + 'static) -> Batcher<Q, A>
    where
        F: Future<Output = Result<Vec<A>, sqlx::Error>> + Send + 'static,
    {
        let (sender, mut queue) = mpsc::unbounded_channel();
        let batcher = Batcher {
            run: Arc::new(move |questions| run(questions).boxed()),
            queue: sender,
            running: watch::Sender::new(()),
        };
        let (run, running) = (batcher.run.clone(), batcher.running.clone());
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                let fill = async {
                    while batch.len() < FULL_BATCH
                        && queue.recv_many(&mut batch, LARGEST_BATCH).await > 0
                    {
                    }
                };
                tokio::select! {
                    biased;
                    () = fill => {}
                    _ = tokio::time::timeout(LONGEST_WAIT, running.closed()) => {}
                }
                let (questions, callers) = batch.drain(..).unzip();
                tokio::spawn(deliver(run(questions), callers, running.subscribe()));
            }
        });
        batcher
    }

    pub async fn ask(&self, question: Q) -> Result<A, Failure> {
        let lost = || Arc::new(sqlx::Error::PoolClosed);
        if self.running.is_closed() {
            let _running = self.running.subscribe();
            return (self.run)(vec![question]).await?.pop().ok_or_else(lost);
        }
        let (caller, answer) = oneshot::channel();
        let _ = self.queue.send((question, caller));
        answer.await.unwrap_or_else(|_| Err(lost()))
    }
}

async fn deliver<A>(
    batch: Answers<A>,
    callers: Vec<oneshot::Sender<Result<A, Failure>>>,
    _running: watch::Receiver<()>,
) {
    match batch.await.map_err(Arc::new) {
        Ok(answers) => {
            for (caller, answer) in callers.into_iter().zip(answers) {
                let _ = caller.send(Ok(answer));
            }
        }
        Err(failure) => {
            for caller in callers {
                let _ = caller.send(Err(failure.clone()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn questions_that_come_during_a_statement_share_the_next_and_get_their_own_answers() {
        let batcher = Batcher::start(async |batch: Vec<usize>| {
            tokio::task::yield_now().await;
            Ok(batch.iter().map(|&each| (each, batch.len())).collect())
        });
        let answers = join_all((0..5).map(|question| batcher.ask(question))).await;
        let answers: Vec<_> = answers.into_iter().map(Result::unwrap).collect();
        assert_eq!(answers, [(0, 1), (1, 4), (2, 4), (3, 4), (4, 4)]);
    }

    #[tokio::test]
    async fn a_batch_that_hangs_holds_up_no_later_one() {
        let batcher = Batcher::start(async |batch: Vec<bool>| {
            if batch.contains(&true) {
                std::future::pending().await
            }
            Ok(batch)
        });
        tokio::select! {
            biased;
            _ = batcher.ask(true) => panic!("it did not hang"),
            later = batcher.ask(false) => assert!(!later.unwrap()),
        }
    }
}
