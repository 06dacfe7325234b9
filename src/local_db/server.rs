//! Setting up a server's data, and running the server so that it never outlives us.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;
use tokio::process::{Child, ChildStdin};

use super::owner::Owner;
use super::{SUPERUSER, TIMEOUT};
use crate::store::Location;

/// Runs the server, and stops it when standard input ends. That happens however Tengen dies, even
/// by SIGKILL; the kernel's parent-death signal would follow a thread instead of the process.
const WATCHDOG: &str = r#"
exec 3<&0
"$@" 3<&- & server=$!
{ read -r _ <&3; kill -INT $server; } & watcher=$!
wait $server
kill $watcher 2>/dev/null
rmdir "$0"
"#;

pub struct Server {
    watchdog: Child,
    lifeline: Option<ChildStdin>,
    socket_folder: TempDir,
}

/// Makes `data`. It is made under another name first, so that it is never there by halves.
pub async fn initialise(
    binaries: &Path,
    data: &Path,
    owner: &Owner,
    log: &File,
) -> anyhow::Result<()> {
    let scratch = data.with_extension("new");
    if scratch.exists() {
        fs::remove_dir_all(&scratch)?;
    }
    fs::DirBuilder::new().mode(0o700).create(&scratch)?;
    owner.give(&scratch)?;
    let mut initdb = owner.command(binaries.join("initdb"));
    initdb.args([
        "--auth=trust",
        "--encoding=UTF8",
        "--locale=C",
        "--data-checksums",
        // Every commit waits while a new segment of the log is zeroed: 30 ms or more at the usual 16 MB.
        "--wal-segsize=1",
        "--username",
        SUPERUSER,
    ]);
    let run = initdb
        .arg(&scratch)
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?)
        .kill_on_drop(true)
        .status();
    let status = tokio::time::timeout(TIMEOUT, run).await;
    let status = status.context("initdb did not end")??;
    ensure!(status.success(), "initdb failed");
    fs::rename(&scratch, data)?;
    Ok(File::open(data.parent().context("the data has no folder")?)?.sync_all()?)
}

impl Server {
    pub async fn start(
        binaries: &Path,
        data: &Path,
        owner: &Owner,
        log: File,
    ) -> anyhow::Result<Server> {
        // Not in the data folder, since a socket's path must fit in about 100 bytes.
        let socket_folder = tempfile::Builder::new()
            .prefix("tengen-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in("/tmp")?;
        owner.give(socket_folder.path())?;

        let mut command = owner.command("/bin/sh");
        command.args(["-c", WATCHDOG]).arg(socket_folder.path());
        command
            .arg(binaries.join("postgres"))
            .arg("-D")
            .arg(data)
            .arg("-k")
            .arg(socket_folder.path());
        command.args(["-p", "5432", "-c", "listen_addresses="]);
        let mut watchdog = command
            .stdin(Stdio::piped())
            .stdout(log.try_clone()?)
            .stderr(log)
            .spawn()?;
        let mut server = Server {
            lifeline: watchdog.stdin.take(),
            watchdog,
            socket_folder,
        };

        let began = Instant::now();
        while let Err(failure) = server.location().probe().await {
            if server.watchdog.try_wait()?.is_some() {
                bail!("it stopped");
            }
            if !failure.is_transient || began.elapsed() > TIMEOUT {
                server.stop().await;
                bail!(failure.cause);
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(server)
    }

    pub fn location(&self) -> Location {
        Location::socket(self.socket_folder.path(), SUPERUSER)
    }

    pub async fn exit(&mut self) {
        let _ = self.watchdog.wait().await;
    }

    pub async fn stop(mut self) {
        self.lifeline = None;
        let _ = tokio::time::timeout(TIMEOUT, self.exit()).await;
    }
}
