//! The binary, as a process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::NamedTempFile;

use super::{Client, eventually, json};

pub type Settings<'a> = &'a [(&'a str, &'a str)];

/// The binary with these settings, and none from the developer's own environment.
fn tengen(settings: Settings) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    command
        .env("TENGEN_LISTEN", "127.0.0.1:0")
        .env("TENGEN_RATE_LIMITS", "off")
        .env("TENGEN_DB_CONNECTIONS", "4");
    command.envs(settings.iter().copied());
    command
}

/// Runs a command to its end.
pub fn run(arguments: &[&str], settings: Settings, input: &str) -> Output {
    let mut command = tengen(settings);
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

pub struct Replica {
    pub address: String,
    /// Its first two lines.
    pub banner: String,
    process: Child,
    log: NamedTempFile,
}

impl Replica {
    pub async fn start(settings: Settings<'_>) -> Replica {
        let log = NamedTempFile::new().unwrap();
        let mut process = tengen(settings)
            .stdout(Stdio::piped())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut replica = Replica {
            address: String::new(),
            banner: String::new(),
            process,
            log,
        };
        let banner = tokio::task::spawn_blocking(|| {
            lines.take(2).map(|line| line.unwrap() + "\n").collect()
        });
        replica.banner = banner.await.unwrap();
        let address = replica
            .banner
            .split_whitespace()
            .find_map(|word| word.strip_prefix("http://"));
        replica.address = address.expect("it did not start").to_owned();
        replica
    }

    pub fn anyone(&self) -> Client {
        Client::new(&self.address)
    }

    pub async fn guest(&self) -> Client {
        self.anyone().sign_in("/v1/auth/guest", json!({})).await
    }

    /// Registers `username`, with the password `a long password`.
    pub async fn user(&self, username: &str) -> Client {
        let account = json!({"username": username, "password": "a long password"});
        self.anyone().sign_in("/v1/auth/register", account).await
    }

    pub async fn login(&self, username: &str, password: &str) -> Client {
        self.anyone()
            .sign_in(
                "/v1/auth/login",
                json!({"username": username, "password": password}),
            )
            .await
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.process.id() as i32), signal).unwrap();
    }

    pub async fn exit(&mut self) -> ExitStatus {
        eventually("the replica to exit", async || {
            self.process.try_wait().unwrap()
        })
        .await
    }

    /// Stops it as an operator would, and gives its whole log.
    pub async fn stop(mut self) -> String {
        self.signal(Signal::SIGTERM);
        assert!(self.exit().await.success());
        self.log()
    }
}

/// Dropping a replica kills it with no warning.
impl Drop for Replica {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        let log = self.log();
        if std::thread::panicking() {
            let lines: Vec<&str> = log.lines().collect();
            eprintln!(
                "The end of {}'s log:\n{}",
                self.address,
                lines[lines.len().saturating_sub(15)..].join("\n")
            );
        } else {
            let failure = log
                .lines()
                .find(|line| line.contains("internal error") || line.contains("panicked"));
            assert_eq!(failure, None, "the replica failed internally");
        }
    }
}
