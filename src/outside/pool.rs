//! One engine's processes: who gets one, and replacing those that fail.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use metrics::{Gauge, counter, gauge, histogram};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use super::file::Settings;
use super::process::{Fault, Process};
use crate::error::{Error, Reason, Result};

/// How many questions of one urgency may wait for each process, and for how long. That is
/// longer than any search, so that the next in line is never turned away.
const QUEUE_PER_PROCESS: usize = 16;
const LONGEST_QUEUING: Duration = Duration::from_secs(12);

/// A question is put to so many processes before its asker is told.
const TRIES: u32 = 2;

/// The wait before a start, from the second failure in a row. It doubles with each further one.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A process that took longer than this to start is worth waiting for, when its search is no longer
/// wanted and cannot be interrupted.
const SLOW_START: Duration = Duration::from_secs(3);

/// What a protocol remembers of one process.
pub trait Session: Sized + Send + 'static {
    const CAN_INTERRUPT: bool = false;

    /// Resolves when the process is ready for a question.
    fn open(
        process: &mut Process,
        settings: &Settings,
    ) -> impl Future<Output = Result<Self, Fault>> + Send;

    /// Stops a search whose answer nobody wants. False if only killing the process does that.
    fn interrupt(&mut self, _: &mut Process) -> impl Future<Output = bool> + Send {
        async { false }
    }
}

/// All that an engine needs for one answer, so that any process can give it.
pub trait Question<S>: Send + Sync + 'static {
    type Answer: Send + 'static;

    /// How long the engine is told to think.
    fn time(&self) -> Duration;

    /// Checks the answer too, since a process that gives a wrong one is replaced.
    fn ask(
        &self,
        session: &mut S,
        process: &mut Process,
    ) -> impl Future<Output = Result<Self::Answer, Fault>> + Send;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Reply,
    Analysis,
    Review,
    /// Asking which boards it takes.
    Probe,
}

impl Priority {
    fn name(self) -> &'static str {
        ["reply", "analysis", "review", "probe"][self as usize]
    }
}

pub struct Pool<S> {
    settings: Arc<Settings>,
    idle: Mutex<Vec<Running<S>>>,
    processes: Arc<Semaphore>,
    /// Analyses and reviews never take the last process from the games, if there is more than one.
    spare_processes: Arc<Semaphore>,
    queues: [Semaphore; 4],
    failures_in_a_row: AtomicU32,
}

struct Running<S> {
    process: Process,
    session: S,
    /// How long an unwanted search may go on, since killing it would cost as much.
    restart_cost: Duration,
    _count: Counted,
}

/// One in a gauge, for as long as it lives.
struct Counted(Gauge);

impl Counted {
    fn new(gauge: Gauge) -> Counted {
        gauge.increment(1);
        Counted(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.decrement(1);
    }
}

/// An answer, and how long the search for it took.
pub type Timed<T> = (T, Duration);

type Asker<T> = oneshot::Sender<Result<Timed<T>>>;

impl<S: Session> Pool<S> {
    pub fn new(settings: &Arc<Settings>) -> Arc<Pool<S>> {
        let most = settings.processes;
        Arc::new(Pool {
            settings: settings.clone(),
            idle: Mutex::default(),
            processes: Arc::new(Semaphore::new(most)),
            spare_processes: Arc::new(Semaphore::new((most - 1).max(1))),
            queues: std::array::from_fn(|_| Semaphore::new(QUEUE_PER_PROCESS * most)),
            failures_in_a_row: AtomicU32::new(0),
        })
    }

    /// Dropping the future stops the search.
    pub async fn ask<Q: Question<S>>(
        self: &Arc<Self>,
        priority: Priority,
        question: Q,
    ) -> Result<Timed<Q::Answer>> {
        let turn = self.turn(priority).await?;
        let (pool, (asker, answer)) = (self.clone(), oneshot::channel());
        let engine = &self.settings.name;
        let span = tracing::info_span!("search", priority = priority.name(), engine);
        // A task of its own, so that a process still starts or stops properly if the asker has left.
        let answering = async move {
            pool.answer(priority, question, asker).await;
            drop(turn);
        };
        tokio::spawn(answering.instrument(span));
        let answer = answer.await;
        answer.map_err(|_| Error::unavailable("this replica is stopping"))?
    }

    async fn turn(&self, priority: Priority) -> Result<Vec<OwnedSemaphorePermit>> {
        let name = &self.settings.name;
        let busy = || Error::unavailable(&format!("every process of the engine {name} is busy"));
        let _place = self.queues[priority as usize]
            .try_acquire()
            .map_err(|_| busy())?;
        let _count = Counted::new(gauge!("tengen_engine_queue", "engine" => name.clone()));
        let wait = async {
            let mut permits = Vec::new();
            if matches!(priority, Priority::Analysis | Priority::Review) {
                permits.push(self.spare_processes.clone().acquire_owned().await.ok()?);
            }
            permits.push(self.processes.clone().acquire_owned().await.ok()?);
            Some(permits)
        };
        let permits = timeout(LONGEST_QUEUING, wait).await;
        permits.ok().flatten().ok_or_else(busy)
    }

    async fn answer<Q: Question<S>>(
        &self,
        priority: Priority,
        question: Q,
        mut asker: Asker<Q::Answer>,
    ) {
        let name = &self.settings.name;
        for _ in 0..TRIES {
            let Some(mut running) = self.idle_or_new().await else {
                continue;
            };
            if asker.is_closed() {
                return self.idle.lock().push(running);
            }
            let (began, limit) = (Instant::now(), question.time() + self.settings.grace);
            let (session, process) = (&mut running.session, &mut running.process);
            process.begin_question();
            let unwanted = async {
                asker.closed().await;
                sleep(running.restart_cost).await;
            };
            let outcome = tokio::select! {
                answer = timeout(limit, question.ask(session, process)) => Some(answer),
                () = unwanted => None,
            };
            let spent = began.elapsed();
            let labels = [
                ("engine", name.clone()),
                ("priority", priority.name().into()),
            ];
            histogram!("tengen_engine_search_seconds", &labels).record(spent);
            match outcome.map(|answer| answer.unwrap_or(Err(Fault::Hung))) {
                Some(Ok(answer)) => {
                    self.failures_in_a_row.store(0, Ordering::Relaxed);
                    self.idle.lock().push(running);
                    let _ = asker.send(Ok((answer, spent)));
                    return;
                }
                Some(Err(fault)) => self.report(fault, Some(running.process)).await,
                None => {
                    if timeout(self.settings.grace, session.interrupt(process)).await == Ok(true) {
                        self.idle.lock().push(running);
                    }
                    return;
                }
            }
        }
        let detail = format!("the engine {name} failed, and the service's log has the cause");
        let _ = asker.send(Err(Error::new(Reason::EngineFailed, detail)));
    }

    /// `None` if a new one failed to start.
    async fn idle_or_new(&self) -> Option<Running<S>> {
        while let Some(mut running) = self.take_idle() {
            if running.process.is_running() {
                return Some(running);
            }
            self.report(Fault::Crashed, Some(running.process)).await;
        }
        let failures = self.failures_in_a_row.load(Ordering::Relaxed);
        if let Some(doublings) = failures.checked_sub(2) {
            let pause = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(doublings));
            sleep(pause.min(LONGEST_PAUSE)).await;
        }
        let (fault, process) = match Process::start(&self.settings.program) {
            Err(fault) => (fault, None),
            Ok(mut process) => {
                let name = self.settings.name.clone();
                let count = Counted::new(gauge!("tengen_engine_processes", "engine" => name));
                let began = Instant::now();
                let opening = S::open(&mut process, &self.settings);
                let opened = timeout(self.settings.start, opening).await;
                match opened.unwrap_or(Err(Fault::Hung)) {
                    Err(fault) => (fault, Some(process)),
                    Ok(session) => {
                        return Some(Running {
                            process,
                            session,
                            restart_cost: Some(began.elapsed())
                                .filter(|&took| took > SLOW_START && !S::CAN_INTERRUPT)
                                .unwrap_or_default(),
                            _count: count,
                        });
                    }
                }
            }
        };
        self.report(fault, process).await;
        None
    }

    fn take_idle(&self) -> Option<Running<S>> {
        self.idle.lock().pop()
    }

    /// Ends a process that has failed.
    async fn report(&self, fault: Fault, process: Option<Process>) {
        self.failures_in_a_row.fetch_add(1, Ordering::Relaxed);
        let stderr = match process {
            Some(process) => process.end().await,
            None => String::new(),
        };
        let engine = &self.settings.name;
        tracing::warn!(engine, ?stderr, "an outside engine failed: {fault}");
        let labels = [("engine", engine.clone()), ("cause", fault.name().into())];
        counter!("tengen_engine_failures_total", &labels).increment(1);
    }
}

/// Only starts a process.
pub struct Ready;

impl<S: Session> Question<S> for Ready {
    type Answer = ();

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    async fn ask(&self, _: &mut S, _: &mut Process) -> Result<(), Fault> {
        Ok(())
    }
}
