//! The process that ends an engine when its replica dies, even by SIGKILL.
//!
//! It is this same program under another name. It leads the engine's process group, and kills the
//! group when its input ends. The kernel's parent-death signal would miss the engine's own children.

use std::io;
use std::process::Stdio;

use rustix::process::{Pid, Signal};
use tokio::process::{Child, Command};

/// The name under which the program is a keeper.
pub const NAME: &str = "engine-keeper";

/// Dropping it kills its group.
pub struct Keeper {
    group: Pid,
    /// Never waited for, so that no other process can have the group's id meanwhile.
    _process: Child,
}

impl Keeper {
    pub fn start() -> io::Result<Keeper> {
        // This stays the running program even after an upgrade has replaced its file.
        let program = match cfg!(target_os = "linux") {
            true => "/proc/self/exe".into(),
            false => std::env::current_exe()?,
        };
        let process = Command::new(program)
            .arg0(NAME)
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let group = process.id().and_then(|id| Pid::from_raw(id as i32));
        Ok(Keeper {
            group: group.ok_or(io::ErrorKind::NotFound)?,
            _process: process,
        })
    }

    pub fn group(&self) -> Pid {
        self.group
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = rustix::process::kill_process_group(self.group, Signal::KILL);
    }
}

/// What the keeper itself runs.
pub fn run() -> io::Result<()> {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    let own = rustix::process::getpid();
    Ok(rustix::process::kill_process_group(own, Signal::KILL)?)
}
