//! The processes under load.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

pub const NO_LIMITS: [&str; 2] = ["--rate-limits", "off"];

/// A replica on its private PostgreSQL, which further replicas can share.
pub struct Rig {
    pub first: Replica,
    pub url: String,
    pub socket_folder: String,
    pub postmaster: u32,
    pub folder: TempDir,
}

/// Dropping it kills it.
pub struct Replica {
    pub address: String,
    process: Child,
}

impl Rig {
    /// With the default settings, the log included, but for the rate limits.
    pub async fn start() -> Result<Rig> {
        Rig::with(&NO_LIMITS).await
    }

    /// Loopback is a trusted proxy, so that sign-ins can come from many addresses.
    pub async fn with_default_limits() -> Result<Rig> {
        Rig::with(&["--trusted-proxies", "127.0.0.1"]).await
    }

    pub async fn with(flags: &[&str]) -> Result<Rig> {
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files)?;
        let folder = tempfile::Builder::new()
            .permissions(fs::Permissions::from_mode(0o755))
            .tempdir()?;
        let data = folder.path().to_string_lossy();
        let first = Replica::start(&folder, &[flags, &["--data-dir", &data]].concat())?;
        let pid_file = fs::read_to_string(folder.path().join("postgres/postmaster.pid"))?;
        let socket = pid_file
            .lines()
            .nth(4)
            .context("PostgreSQL has no socket")?;
        Ok(Rig {
            first,
            url: format!("postgres://tengen@localhost/postgres?host={socket}"),
            socket_folder: socket.to_owned(),
            postmaster: pid_file.lines().next().unwrap_or_default().parse()?,
            folder,
        })
    }

    pub fn another_replica(&self) -> Result<Replica> {
        self.replica_at(&self.url)
    }

    pub fn replica_at(&self, url: &str) -> Result<Replica> {
        Replica::start(&self.folder, &[NO_LIMITS, ["--database-url", url]].concat())
    }

    pub fn add_admin(&self, username: &str, password: &str) -> Result<()> {
        let mut command = tengen();
        command.args(["admin", "create", "--database-url", &self.url, username]);
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()?;
        writeln!(process.stdin.take().context("no pipe")?, "{password}")?;
        ensure!(process.wait()?.success(), "no administrator was made");
        Ok(())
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

    /// The one value that a query gives, as text.
    pub async fn ask(&self, query: &str) -> Result<String> {
        let query = sqlx::query_scalar(sqlx::AssertSqlSafe(format!("SELECT ({query})::text")));
        Ok(query
            .fetch_one(&mut PgConnection::connect(&self.url).await?)
            .await?)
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

/// `TENGEN_BENCH_BINARY` names another build to measure, as a baseline.
fn tengen() -> Command {
    let binary = std::env::var_os("TENGEN_BENCH_BINARY");
    let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_tengen").into()));
    command.env_remove("DATABASE_URL");
    command
}

impl Replica {
    fn start(folder: &TempDir, flags: &[&str]) -> Result<Replica> {
        let log = fs::File::options()
            .create(true)
            .append(true)
            .open(folder.path().join("log"))?;
        let mut command = tengen();
        command.args(["--listen", "127.0.0.1:0"]).args(flags);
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

    pub fn cpu_seconds(&self) -> Result<f64> {
        crate::cost::own_seconds(self.process.id())
    }

    /// Its resident memory.
    pub fn megabytes(&self) -> Result<u64> {
        self.memory("VmRSS:")
    }

    /// The most that that has ever been.
    pub fn peak_megabytes(&self) -> Result<u64> {
        self.memory("VmHWM:")
    }

    fn memory(&self, field: &str) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let resident = status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
        Ok(resident.context("no such field")?.parse::<u64>()? / 1024)
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
