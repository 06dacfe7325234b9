//! Running the statements of concurrent calls as one, which saves most of their cost.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

/// So many share most of a statement's fixed cost, and go without waiting for more.
const FULL_BATCH: usize = 24;
/// The most that are taken from the queue at once.
const LARGEST_BATCH: usize = 64;

/// Fewer wait at most this long for the batch before, so that one slow connection cannot stall all.
const LONGEST_WAIT: Duration = Duration::from_millis(5);

/// The failure of a batch, which each of its callers reports in its own span.
pub type Failure = Arc<sqlx::Error>;

type Job<Q, A> = (Q, oneshot::Sender<Result<A, Failure>>);

/// Gathers the questions that come while a statement runs. One that comes alone does not wait.
pub struct Batcher<Q, A>(mpsc::UnboundedSender<Job<Q, A>>);

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// `run` answers a batch's questions, in their order.
    pub fn start<F>(run: impl Fn(Vec<Q>) -> F + Send + 'static) -> Batcher<Q, A>
    where
        F: Future<Output = Result<Vec<A>, sqlx::Error>> + Send + 'static,
    {
        let (sender, mut queue) = mpsc::unbounded_channel::<Job<Q, A>>();
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while !jobs.is_empty() || queue.recv_many(&mut jobs, LARGEST_BATCH).await > 0 {
                let (questions, callers) = jobs.drain(..).unzip();
                let batch = tokio::spawn(deliver(run(questions), callers));
                let fill = async {
                    while jobs.len() < FULL_BATCH
                        && queue.recv_many(&mut jobs, LARGEST_BATCH).await > 0
                    {}
                };
                tokio::select! {
                    biased;
                    () = fill => {}
                    _ = tokio::time::timeout(LONGEST_WAIT, batch) => {}
                }
            }
        });
        Batcher(sender)
    }

    pub async fn ask(&self, question: Q) -> Result<A, Failure> {
        let (caller, answer) = oneshot::channel();
        let _ = self.0.send((question, caller));
        let answer = answer.await;
        answer.unwrap_or_else(|_| Err(Arc::new(sqlx::Error::PoolClosed)))
    }
}

async fn deliver<A>(
    batch: impl Future<Output = Result<Vec<A>, sqlx::Error>>,
    callers: Vec<oneshot::Sender<Result<A, Failure>>>,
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
    async fn concurrent_questions_share_a_batch_and_get_their_own_answers() {
        let batcher = Batcher::start(async |batch: Vec<usize>| {
            Ok(batch.iter().map(|&each| (each, batch.len())).collect())
        });
        let answers = join_all((0..5).map(|question| batcher.ask(question))).await;
        let answers: Vec<_> = answers.into_iter().map(Result::unwrap).collect();
        assert_eq!(answers, [(0, 5), (1, 5), (2, 5), (3, 5), (4, 5)]);
    }

    #[tokio::test]
    async fn a_batch_that_hangs_holds_up_no_later_one() {
        let batcher = Batcher::start(async |batch: Vec<bool>| {
            if batch.contains(&true) {
                std::future::pending().await
            }
            Ok(batch)
        });
        let hanging = tokio::time::timeout(LONGEST_WAIT / 2, batcher.ask(true));
        assert!(hanging.await.is_err());
        assert!(!batcher.ask(false).await.unwrap());
    }
}
