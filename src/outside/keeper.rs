//! The process that ends an engine when its replica dies, even by SIGKILL.
//!
//! It is this same program under another name, and kills the engine's process group when its input
//! ends. The kernel's parent-death signal would miss the engine's own children.

use std::io;
use std::process::Stdio;

use anyhow::Context;
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, Command};

/// The name under which the program is a keeper.
pub const NAME: &str = "engine-keeper";

/// Dropping it kills the group.
pub struct Keeper {
    group: Pid,
    _process: Child,
}

impl Keeper {
    /// The group is killed if no keeper can be started for it.
    pub fn start(group: Pid) -> io::Result<Keeper> {
        let process = spawn(group).inspect_err(|_| _ = kill_process_group(group, Signal::KILL))?;
        Ok(Keeper {
            group,
            _process: process,
        })
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = kill_process_group(self.group, Signal::KILL);
    }
}

fn spawn(group: Pid) -> io::Result<Child> {
    // This stays the running program even after an upgrade has replaced its file.
    let program = match cfg!(target_os = "linux") {
        true => "/proc/self/exe".into(),
        false => std::env::current_exe()?,
    };
    Command::new(program)
        .arg0(NAME)
        .arg(group.as_raw_pid().to_string())
        .env_clear()
        // A signal to the replica's own group must not end it first.
        .process_group(0)
        .kill_on_drop(true)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

/// What the keeper itself runs.
pub fn run() -> anyhow::Result<()> {
    let id = std::env::args().nth(1).and_then(|id| id.parse().ok());
    let group = id.filter(|&id| id > 1).and_then(Pid::from_raw);
    let group = group.context("a keeper needs the id of a process group")?;
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    Ok(kill_process_group(group, Signal::KILL)?)
}
