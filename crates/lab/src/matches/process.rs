//! An engine in a process of its own, spoken to in lines.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

/// Killed when dropped.
pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Process {
    /// Splits `command` as a shell would, but runs no shell, so that the CPU time is the engine's.
    pub fn spawn(command: &str) -> Result<Process> {
        let words = shlex::split(command).context("unbalanced quotes in a command")?;
        let (program, arguments) = words.split_first().context("an empty command")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("starting {program}"))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.context("the engine has no pipes")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        Ok(Process {
            child,
            input,
            lines,
        })
    }

    /// Sends `text` and a line end.
    pub fn send(&mut self, text: &str) -> Result<()> {
        let sent = self.input.write_all(format!("{text}\n").as_bytes());
        sent.context("the engine has exited")
    }

    /// The next line, trimmed.
    pub fn receive(&mut self, deadline: Instant) -> Result<String> {
        let patience = deadline.saturating_duration_since(Instant::now());
        self.lines.recv_timeout(patience).map_err(|why| match why {
            RecvTimeoutError::Timeout => anyhow!("the engine did not answer in time"),
            RecvTimeoutError::Disconnected => anyhow!("the engine has exited"),
        })
    }

    /// The CPU time of all its threads so far.
    pub fn cpu_time(&self) -> Result<Duration> {
        let clock = clock_getcpuclockid(Pid::from_raw(self.child.id().try_into()?))?;
        Ok(clock.now()?.into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These calls fail only if the engine is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
