//! The user that PostgreSQL runs as: ourselves, or an unprivileged one if we are root.

use std::ffi::OsStr;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, ensure};
use nix::unistd::{User, geteuid};
use tokio::process::Command;

pub struct Owner(Option<User>);

impl Owner {
    /// Under root: whoever owns `data` already, else `postgres`, else `nobody`.
    pub fn of(data: &Path) -> anyhow::Result<Owner> {
        if !geteuid().is_root() {
            return Ok(Owner(None));
        }
        let uid = data
            .metadata()
            .ok()
            .map(|metadata| metadata.uid())
            .filter(|&uid| uid != 0);
        let present = uid.and_then(|uid| User::from_uid(uid.into()).ok()?);
        let usual = || {
            ["postgres", "nobody"]
                .into_iter()
                .find_map(|name| User::from_name(name).ok()?)
        };
        let user = present.or_else(usual);
        Ok(Owner(Some(user.context(
            "PostgreSQL refuses root, and there is no user `postgres` or `nobody`",
        )?)))
    }

    /// A command that runs as the owner, untouched by our terminal and our `PG*` variables.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .current_dir("/")
            .process_group(0)
            .stdin(Stdio::null());
        let kept = ["PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"].into_iter();
        command
            .envs(kept.filter_map(|name| Some((name, std::env::var_os(name)?))))
            .env("LC_ALL", "C");
        if let Some(user) = &self.0 {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command
    }

    pub fn give(&self, path: &Path) -> std::io::Result<()> {
        match &self.0 {
            Some(user) => {
                std::os::unix::fs::chown(path, Some(user.uid.as_raw()), Some(user.gid.as_raw()))
            }
            None => Ok(()),
        }
    }

    pub async fn must_reach(&self, folder: &Path) -> anyhow::Result<()> {
        if let Some(user) = &self.0 {
            let entered = self
                .command("/bin/sh")
                .args(["-c", r#"test -x "$0""#])
                .arg(folder)
                .status()
                .await?;
            ensure!(
                entered.success(),
                "under root PostgreSQL runs as `{}`, who cannot reach {}: set TENGEN_DATA_DIR to a folder such as /var/lib/tengen",
                user.name,
                folder.display()
            );
        }
        Ok(())
    }
}
