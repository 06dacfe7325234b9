//! An engine's process, as lines in and a bounded amount of lines out.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rustix::process::Pid;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Take};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio_util::task::AbortOnDropHandle;

use super::keeper::Keeper;

/// What an engine may write in answer to one question. KataGo's longest answers are a tenth of it.
const MOST_OUTPUT: u64 = 4 << 20;
/// How much of the end of its standard error is kept for the log.
const KEPT_COMPLAINTS: usize = 1000;
/// As for the search threads: moves and health checks get the cores first.
const NICENESS: i32 = 5;

#[derive(Clone)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub environment: BTreeMap<String, OsString>,
    pub folder: PathBuf,
}

/// Why a process is replaced.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it could not be started: {0}")]
    Unstarted(std::io::Error),
    #[error("it exited")]
    Crashed,
    #[error("it gave no answer in time")]
    Hung,
    #[error("it wrote over {MOST_OUTPUT} bytes for one answer")]
    Flooded,
    #[error("it played {0:.100}")]
    Illegal(String),
    #[error("it answered {0:.300}")]
    Unexpected(String),
}

impl Fault {
    pub fn illegal(played: &str, cause: impl std::fmt::Display) -> Fault {
        Fault::Illegal(format!("{played:?}: {cause}"))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Fault::Unstarted(_) | Fault::Crashed => "crash",
            Fault::Hung => "hang",
            Fault::Flooded => "flood",
            Fault::Illegal(_) => "illegal_move",
            Fault::Unexpected(_) => "bad_answer",
        }
    }
}

/// Dropping it kills the engine, and whatever that has started.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: Take<BufReader<ChildStdout>>,
    /// The part of a line that was read before its reader gave up.
    line: Vec<u8>,
    complaints: Arc<Mutex<Vec<u8>>>,
    listener: AbortOnDropHandle<()>,
    _keeper: Keeper,
}

impl Process {
    pub fn start(program: &Program) -> Result<Process, Fault> {
        let mut child = Command::new(&program.path)
            .args(&program.arguments)
            .env_clear()
            .envs(&program.environment)
            .current_dir(&program.folder)
            .process_group(0)
            .kill_on_drop(true)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(Fault::Unstarted)?;
        let group = child.id().and_then(|id| Pid::from_raw(id as i32));
        let keeper = Keeper::start(group.ok_or(Fault::Crashed)?).map_err(Fault::Unstarted)?;
        if let Ok(own) = rustix::process::getpriority_process(None) {
            let _ = rustix::process::setpriority_pgrp(group, own + NICENESS);
        }
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(Fault::Crashed);
        };
        let complaints = Arc::default();
        let listener = tokio::spawn(keep_the_end(errors, Arc::clone(&complaints)));
        Ok(Process {
            child,
            input,
            output: BufReader::new(output).take(MOST_OUTPUT),
            line: Vec::new(),
            complaints,
            listener: AbortOnDropHandle::new(listener),
            _keeper: keeper,
        })
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Renews what it may write.
    pub fn begin_question(&mut self) {
        self.output.set_limit(MOST_OUTPUT);
    }

    pub async fn send(&mut self, lines: &str) -> Result<(), Fault> {
        let text = format!("{lines}\n");
        let written = self.input.write_all(text.as_bytes()).await;
        written.map_err(|_| Fault::Crashed)
    }

    /// The next line, trimmed. Dropping the future loses nothing.
    pub async fn receive(&mut self) -> Result<String, Fault> {
        // A buffered line needs no I/O, and a flood of them must not hold the runtime's thread.
        tokio::task::consume_budget().await;
        let read = self.output.read_until(b'\n', &mut self.line).await;
        if read.is_err() || !self.line.ends_with(b"\n") {
            return Err(match self.output.limit() {
                0 => Fault::Flooded,
                _ => Fault::Crashed,
            });
        }
        let line = std::mem::take(&mut self.line);
        Ok(String::from_utf8_lossy(&line).trim().to_owned())
    }

    /// Kills it, and gives the end of its standard error.
    pub async fn end(mut self) -> String {
        drop(self._keeper);
        let _ = tokio::time::timeout(Duration::from_millis(200), &mut self.listener).await;
        let complaints = self.complaints.lock();
        String::from_utf8_lossy(&complaints).trim().to_owned()
    }
}

/// Reads at a bounded pace, so that an engine which floods it only slows itself.
async fn keep_the_end(mut errors: ChildStderr, kept: Arc<Mutex<Vec<u8>>>) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(count @ 1..) = errors.read(&mut buffer).await {
        {
            let mut kept = kept.lock();
            kept.extend(&buffer[..count]);
            let excess = kept.len().saturating_sub(KEPT_COMPLAINTS);
            kept.drain(..excess);
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}
