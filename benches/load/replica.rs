//! The processes under load.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

/// A replica on its private PostgreSQL, which further replicas can share.
pub struct Rig {
    pub first: Replica,
    pub url: String,
    pub folder: TempDir,
}

/// Dropping it kills it.
pub struct Replica {
    pub address: String,
    process: Child,
}

impl Rig {
    pub async fn start() -> Result<Rig> {
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files)?;
        let folder = tempfile::Builder::new()
            .permissions(fs::Permissions::from_mode(0o755))
            .tempdir()?;
        let first = Replica::start(&folder, "--data-dir", &folder.path().to_string_lossy())?;
        let pid_file = fs::read_to_string(folder.path().join("postgres/postmaster.pid"))?;
        let socket = pid_file
            .lines()
            .nth(4)
            .context("PostgreSQL has no socket")?;
        Ok(Rig {
            first,
            url: format!("postgres://tengen@localhost/postgres?host={socket}"),
            folder,
        })
    }

    pub fn another_replica(&self) -> Result<Replica> {
        Replica::start(&self.folder, "--database-url", &self.url)
    }

    pub async fn sql(&self, statements: &str) -> Result<()> {
        let mut connection = PgConnection::connect(&self.url).await?;
        for statement in statements.split(';') {
            sqlx::raw_sql(sqlx::AssertSqlSafe(statement))
                .execute(&mut connection)
                .await?;
        }
        Ok(())
    }

    pub fn stop(mut self) -> Result<()> {
        kill(
            Pid::from_raw(self.first.process.id() as i32),
            Signal::SIGTERM,
        )?;
        self.first.process.wait()?;
        Ok(())
    }
}

impl Replica {
    /// With the default settings, the log included, but for the rate limits.
    fn start(folder: &TempDir, flag: &str, value: &str) -> Result<Replica> {
        let log = fs::File::options()
            .create(true)
            .append(true)
            .open(folder.path().join("log"))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
        command.env_remove("DATABASE_URL").args([
            "--listen",
            "127.0.0.1:0",
            "--rate-limits",
            "off",
            flag,
            value,
        ]);
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn()?;
        let banner = BufReader::new(process.stdout.take().context("no pipe")?)
            .lines()
            .next()
            .context("it did not start")??;
        let address = banner
            .split_whitespace()
            .find_map(|word| word.strip_prefix("http://"));
        Ok(Replica {
            address: address.context("it named no address")?.to_owned(),
            process,
        })
    }

    /// The CPU time that it has used, which Linux counts in hundredths of a second.
    pub fn cpu_seconds(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let ticks: Result<f64, _> = stat
            .split(' ')
            .skip(13)
            .take(2)
            .map(str::parse::<f64>)
            .sum();
        Ok(ticks? / 100.0)
    }

    /// Its resident memory.
    pub fn megabytes(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let resident = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
        Ok(resident.context("no VmRSS")?.parse::<u64>()? / 1024)
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
