//! The private PostgreSQL that stands in when no `DATABASE_URL` is set: a real server, with fsync
//! on, that listens only on a socket in a private folder.

mod binaries;
mod builds;
mod download;
mod owner;
mod server;

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use etcetera::BaseStrategy;

use self::owner::Owner;
use self::server::Server;
use crate::config::DatabaseSettings;
use crate::store::Location;

const SUPERUSER: &str = "tengen";

/// Recovery after a crash, or the last checkpoint of a server that is stopping, may take this long.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct LocalDb {
    server: Server,
    /// Keeps a second Tengen out of the folder.
    _lock: File,
}

/// The folder of a private database.
pub struct DataFolder(PathBuf);

impl DataFolder {
    pub fn new(settings: &DatabaseSettings) -> anyhow::Result<DataFolder> {
        let folder = match &settings.data_dir {
            Some(folder) => std::path::absolute(folder).context("TENGEN_DATA_DIR is no path")?,
            // PostgreSQL refuses to run as root, and no other user can reach root's home.
            None if nix::unistd::geteuid().is_root() => PathBuf::from("/var/lib/tengen"),
            None => {
                let homes = etcetera::choose_base_strategy()
                    .context("there is no home folder: set TENGEN_DATA_DIR")?;
                homes.data_dir().join("tengen")
            }
        };
        Ok(DataFolder(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Starts the server, making its data first if need be. `None` if another Tengen has the folder.
    pub async fn start(&self, settings: &DatabaseSettings) -> anyhow::Result<Option<LocalDb>> {
        let unusable = || {
            format!(
                "cannot use the data folder {}: set TENGEN_DATA_DIR to another",
                self.0.display()
            )
        };
        fs::DirBuilder::new()
            .recursive(true)
            .mode(0o755)
            .create(&self.0)
            .with_context(unusable)?;
        let lock = File::create(self.0.join("tengen.lock")).with_context(unusable)?;
        if !try_lock(&lock)? {
            return Ok(None);
        }
        let log = self.open_log().await?;
        let (data, logged) = (self.data(), log.metadata()?.len() as usize);
        let owner = Owner::of(&data)?;
        owner.must_reach(&self.0).await?;

        let version = fs::read_to_string(data.join("PG_VERSION")).ok();
        let major = version
            .map(|version| version.trim().parse())
            .transpose()
            .context("PG_VERSION is unreadable")?;
        let binaries = binaries::find(settings, &self.0, major, &owner).await?;
        if major.is_none() {
            server::initialise(&binaries, &data, &owner, &log)
                .await
                .map_err(|cause| self.failure("set up", cause, logged, major))?;
        }
        let server = Server::start(&binaries, &data, &owner, log)
            .await
            .map_err(|cause| self.failure("start", cause, logged, major))?;
        Ok(Some(LocalDb {
            server,
            _lock: lock,
        }))
    }

    /// Where the server of another Tengen on this folder listens.
    pub fn running_server(&self) -> anyhow::Result<Location> {
        let pid_file = fs::read_to_string(self.data().join("postmaster.pid")).unwrap_or_default();
        let socket_folder = pid_file.lines().nth(4).filter(|folder| !folder.is_empty());
        let socket_folder = socket_folder
            .context("another Tengen is still starting on this data folder: try again")?;
        Ok(Location::socket(Path::new(socket_folder), SUPERUSER))
    }

    fn data(&self) -> PathBuf {
        self.0.join("postgres")
    }

    /// Opens the server's log, and locks it. Every process of a server inherits the open file, so
    /// the lock comes free only when the last process of an earlier server has gone.
    async fn open_log(&self) -> anyhow::Result<File> {
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.0.join("postgres.log"))?;
        let began = Instant::now();
        while !try_lock(&log)? {
            if began.elapsed() > TIMEOUT {
                bail!(
                    "an earlier PostgreSQL is still running on {}: stop it first",
                    self.data().display()
                );
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        if log.metadata()?.len() > 8 << 20 {
            log.set_len(0)?;
        }
        Ok(log)
    }

    /// Adds the last complaint in the log, of those after its first `logged` bytes.
    fn failure(
        &self,
        verb: &str,
        cause: anyhow::Error,
        logged: usize,
        major: Option<u32>,
    ) -> anyhow::Error {
        let path = self.0.join("postgres.log");
        let log = fs::read(&path).unwrap_or_default();
        let log = String::from_utf8_lossy(log.get(logged..).unwrap_or_default());
        let is_complaint = |line: &&str| {
            let words = ["FATAL", "PANIC", "error", "initdb: could not"];
            words.iter().any(|word| line.contains(word))
        };
        let complaint = log.lines().rfind(is_complaint).unwrap_or("no message");
        let remedy = match complaint.to_lowercase().contains("timezone") {
            true => "It lacks time zones: `apt install tzdata`".to_owned(),
            false => format!("If its programs are at fault, {}", binaries::advice(major)),
        };
        anyhow!(
            "cannot {verb} the private PostgreSQL: {cause:#} ({complaint}; see {}). {remedy}",
            path.display()
        )
    }
}

impl LocalDb {
    pub fn location(&self) -> Location {
        self.server.location()
    }

    /// Resolves if the server dies by itself.
    pub async fn death(&mut self) {
        self.server.exit().await;
    }

    pub async fn stop(self) {
        self.server.stop().await;
    }
}

fn try_lock(file: &File) -> std::io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
