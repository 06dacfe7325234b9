//! A PostgreSQL server of a test's own, on a loopback port, to be reconfigured, copied and killed.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

use super::{Replica, eventually, free_port, scratch_folder};

/// Dropping it stops it at once, as a crash would.
pub struct Server {
    pub port: u16,
    process: Option<Child>,
    folder: TempDir,
}

impl Server {
    /// A stopped server with Tengen's schema.
    pub async fn new() -> Server {
        let folder = scratch_folder();
        let settings = [("TENGEN_DATA_DIR", folder.path().to_str().unwrap())];
        Replica::start(&settings).await.stop().await;
        Server {
            port: free_port(),
            process: None,
            folder,
        }
    }

    /// A stopped standby of this server, which must be stopped too.
    pub fn standby(&self) -> Server {
        let standby = Server {
            port: free_port(),
            process: None,
            folder: scratch_folder(),
        };
        let mut copy = Command::new("cp");
        copy.arg("-a").arg(self.data()).arg(standby.data());
        assert!(copy.status().unwrap().success());
        fs::write(standby.data().join("standby.signal"), "").unwrap();
        let source = format!(
            "primary_conninfo = 'host=127.0.0.1 port={} user=tengen'",
            self.port
        );
        fs::write(standby.data().join("postgresql.auto.conf"), source).unwrap();
        standby
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("postgres")
    }

    /// The program that last ran it.
    pub fn program(&self) -> PathBuf {
        let last_start = fs::read_to_string(self.data().join("postmaster.opts")).unwrap();
        last_start.split(" \"").next().unwrap().into()
    }

    /// Runs it as the data's owner.
    pub async fn start(&mut self, options: &[&str]) {
        let data = self.data();
        let owner = fs::metadata(&data).unwrap();
        let mut postgres = Command::new(self.program());
        postgres
            .uid(owner.uid())
            .gid(owner.gid())
            .current_dir(&data)
            .stderr(Stdio::null())
            .args(["-D", ".", "-k", "", "-h", "127.0.0.1", "-p"])
            .arg(self.port.to_string())
            .args(options);
        self.process = Some(postgres.spawn().unwrap());
        let is_ready = async || {
            let status = fs::read_to_string(data.join("postmaster.pid")).ok()?;
            status.contains("ready").then_some(())
        };
        eventually("PostgreSQL to start", is_ready).await;
    }

    pub fn url(&self) -> String {
        format!("postgres://tengen@127.0.0.1:{}/postgres", self.port)
    }

    /// Runs one statement, and gives its first value as text.
    pub async fn run(&self, sql: &str) -> Option<String> {
        let mut connection = PgConnection::connect(&self.url()).await.unwrap();
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        query.fetch_optional(&mut connection).await.unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            let _ = kill(Pid::from_raw(process.id() as i32), Signal::SIGQUIT);
            let _ = process.wait();
        }
    }
}
