//! Finding PostgreSQL's programs: where the operator says, on the system, or by a download.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tokio::process::Command;

use super::download;
use super::owner::Owner;
use crate::config::{DatabaseSettings, Download};

const OLDEST_MAJOR: u32 = 14;

/// Where packages put a folder for each version, and how such a folder's name begins.
const SHELVES: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
];

/// The folder with `postgres` and `initdb`. Existing data needs the `major` version that made it.
pub async fn find(
    settings: &DatabaseSettings,
    home: &Path,
    major: Option<u32>,
    owner: &Owner,
) -> anyhow::Result<PathBuf> {
    let suits = async |folder: &Path| {
        let found = major_version(folder, owner).await;
        found.is_some_and(|found| major.map_or(found >= OLDEST_MAJOR, |major| found == major))
    };
    let wanted = match major {
        Some(major) => format!(
            "PostgreSQL {major}, which made the data in {}",
            home.display()
        ),
        None => format!("PostgreSQL {OLDEST_MAJOR} or newer"),
    };
    if let Some(folder) = &settings.postgres_bin {
        let folder = std::path::absolute(folder)?;
        if !suits(&folder).await {
            bail!(
                "TENGEN_POSTGRES_BIN ({}) has no usable {wanted}",
                folder.display()
            );
        }
        return Ok(folder);
    }
    let downloaded = download::folder(home).join("bin");
    let installed = if settings.postgres_download == Download::Always {
        Vec::new()
    } else {
        system_folders().await
    };
    for folder in installed.into_iter().chain([downloaded.clone()]) {
        if suits(&folder).await {
            return Ok(folder);
        }
    }
    let advice = format!(
        "found no {wanted}; install it (`apt install postgresql`, `dnf install postgresql-server` or \
         `brew install postgresql`), or set DATABASE_URL"
    );
    let may_download = settings.postgres_download != Download::Off
        && major.is_none_or(|major| major == download::MAJOR);
    if may_download && !downloaded.exists() {
        download::install(&settings.postgres_mirror, home)
            .await
            .context(advice.clone())?;
    }
    if !suits(&downloaded).await {
        bail!(advice);
    }
    Ok(downloaded)
}

async fn system_folders() -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = std::env::var_os("PATH")
        .iter()
        .flat_map(std::env::split_paths)
        .collect();
    if let Ok(output) = Command::new("pg_config").arg("--bindir").output().await {
        folders.push(String::from_utf8_lossy(&output.stdout).trim().into());
    }
    for (shelf, prefix) in SHELVES {
        let entries = std::fs::read_dir(shelf).into_iter().flatten().flatten();
        let versions =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
        let mut versions: Vec<PathBuf> = versions.map(|entry| entry.path().join("bin")).collect();
        versions.sort();
        folders.extend(versions.into_iter().rev());
    }
    folders.retain(|folder| folder.is_absolute());
    folders
}

/// Asked as the owner, so that programs which it cannot reach are passed over.
async fn major_version(folder: &Path, owner: &Owner) -> Option<u32> {
    if !folder.join("initdb").is_file() {
        return None;
    }
    let output = owner
        .command(folder.join("postgres"))
        .arg("--version")
        .output()
        .await
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    text.split(|c: char| !c.is_ascii_digit())
        .find_map(|digits| digits.parse().ok())
}
