//! The threads that search, and the order in which they take their work.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use metrics::{gauge, histogram};
use parking_lot::{Condvar, Mutex};
use tengen_engine::{go, gomoku};
use tokio::sync::oneshot;

use crate::error::{Error, Result};

/// What a search is for, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// A reply that takes milliseconds. One thread is kept for these alone.
    QuickReply,
    Reply,
    Analysis,
    Review,
}

impl Priority {
    const ALL: [Priority; 4] = [Self::QuickReply, Self::Reply, Self::Analysis, Self::Review];

    fn name(self) -> &'static str {
        ["quick_reply", "reply", "analysis", "review"][self as usize]
    }

    /// How many may wait for each thread. More would only wait longer than anybody does.
    fn queue_per_thread(self) -> usize {
        [256, 16, 8, 1][self as usize]
    }
}

/// One thread's engines. They keep memory between searches, and no knowledge.
pub struct Engines {
    pub gomoku: gomoku::Engine,
    pub go: go::Engine,
}

impl Engines {
    fn new() -> Engines {
        Engines {
            gomoku: gomoku::Engine::new(),
            go: go::Engine::new(),
        }
    }
}

type Search = Box<dyn FnOnce(&mut Engines, &AtomicBool) + Send>;

struct Job {
    search: Search,
    stop: Arc<AtomicBool>,
}

#[derive(Default)]
struct Queues {
    waiting: [VecDeque<Job>; 4],
    /// The threads that are busy with anything other than a reply.
    analysing: usize,
    closed: bool,
}

struct Shared {
    queues: Mutex<Queues>,
    /// The first wakes the thread that takes only quick replies, and the second any other.
    wakes: [Condvar; 2],
    threads: usize,
}

pub struct SearchPool(Arc<Shared>);

/// A search that is queued or running. Dropping it stops the search.
pub struct Ticket<T> {
    answer: oneshot::Receiver<(T, Duration)>,
    stop: Arc<AtomicBool>,
}

impl<T> Ticket<T> {
    /// The answer, and the time that the search itself took.
    pub async fn answer(&mut self) -> Result<(T, Duration)> {
        (&mut self.answer)
            .await
            .map_err(|_| Error::internal("a search panicked"))
    }
}

impl<T> Drop for Ticket<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl SearchPool {
    pub fn start(threads: usize) -> std::io::Result<SearchPool> {
        let shared = Arc::new(Shared {
            queues: Mutex::default(),
            wakes: Default::default(),
            threads,
        });
        for number in 0..=threads {
            let shared = shared.clone();
            let thread = std::thread::Builder::new()
                .name(format!("search-{number}"))
                .stack_size(16 << 20);
            thread.spawn(move || shared.serve(number == 0))?;
        }
        Ok(SearchPool(shared))
    }

    /// Queues a search, or refuses at once if its queue is full.
    pub fn submit<T: Send + 'static>(
        &self,
        priority: Priority,
        search: impl FnOnce(&mut Engines, &AtomicBool) -> T + Send + 'static,
    ) -> Result<Ticket<T>> {
        let (sender, answer) = oneshot::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let span = tracing::info_span!("search", priority = priority.name());
        let search: Search = Box::new(move |engines, stop| {
            let began = Instant::now();
            let found = span.in_scope(|| search(engines, stop));
            let spent = began.elapsed();
            histogram!("tengen_search_seconds", "priority" => priority.name()).record(spent);
            let _ = sender.send((found, spent));
        });

        let mut queues = self.0.queues.lock();
        let queue = &mut queues.waiting[priority as usize];
        let most = priority.queue_per_thread() * self.0.threads;
        if queue.len() >= most {
            queue.retain(|job| !job.stop.load(Ordering::Relaxed));
        }
        if queue.len() >= most {
            return Err(Error::unavailable("every search thread is busy"));
        }
        queue.push_back(Job {
            search,
            stop: stop.clone(),
        });
        report(priority, queue);
        drop(queues);
        if priority != Priority::QuickReply || !self.0.wakes[0].notify_one() {
            self.0.wakes[1].notify_one();
        }
        Ok(Ticket { answer, stop })
    }
}

impl Drop for SearchPool {
    fn drop(&mut self) {
        self.0.queues.lock().closed = true;
        self.0.wakes.iter().for_each(|wake| _ = wake.notify_all());
    }
}

impl Shared {
    fn serve(&self, only_quick: bool) {
        // Moves and health checks get the cores first. Linux sets this for the one thread.
        #[cfg(target_os = "linux")]
        if !only_quick {
            let _ = rustix::process::nice(5);
        }
        let mut engines = Engines::new();
        while let Some((priority, Job { search, stop })) = self.next(only_quick) {
            let run = AssertUnwindSafe(|| search(&mut engines, &stop));
            if !stop.load(Ordering::Relaxed) && catch_unwind(run).is_err() {
                engines = Engines::new();
            }
            if priority >= Priority::Analysis {
                self.queues.lock().analysing -= 1;
                self.wakes[1].notify_one();
            }
        }
    }

    fn next(&self, only_quick: bool) -> Option<(Priority, Job)> {
        let mut queues = self.queues.lock();
        while !queues.closed {
            // Analysis never takes the last thread from the games, if there is more than one.
            let least_urgent = match only_quick {
                true => Priority::QuickReply,
                false if queues.analysing >= (self.threads - 1).max(1) => Priority::Reply,
                false => Priority::Review,
            };
            for priority in Priority::ALL
                .into_iter()
                .filter(|&priority| priority <= least_urgent)
            {
                if let Some(job) = queues.waiting[priority as usize].pop_front() {
                    report(priority, &queues.waiting[priority as usize]);
                    queues.analysing += usize::from(priority >= Priority::Analysis);
                    return Some((priority, job));
                }
            }
            self.wakes[usize::from(!only_quick)].wait(&mut queues);
        }
        None
    }
}

fn report(priority: Priority, queue: &VecDeque<Job>) {
    gauge!("tengen_search_queue", "priority" => priority.name()).set(queue.len() as f64);
}
