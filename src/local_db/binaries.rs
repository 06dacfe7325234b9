//! Finding PostgreSQL's programs: where the operator says, on the system, or by a download.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;
use tokio::process::Command;

use super::builds::Build;
use super::download;
use super::owner::Owner;
use crate::config::{DatabaseSettings, Download};

const VERSION_TIMEOUT: Duration = Duration::from_secs(10);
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
    let wanted = match major {
        Some(major) => format!(
            "PostgreSQL {major}, which made the data in {}",
            home.display()
        ),
        None => format!("PostgreSQL {OLDEST_MAJOR} or newer"),
    };
    if let Some(folder) = &settings.postgres_bin {
        let folder = std::path::absolute(folder)?;
        if let Err(fault) = check(&folder, major, owner).await {
            bail!("TENGEN_POSTGRES_BIN has no usable {wanted}: {fault}");
        }
        return Ok(folder);
    }
    let check_build = async |build: Build| {
        let folder = build.folder(home).join("bin");
        check(&folder, major, owner).await?;
        if build == Build::Theseus && !Path::new("/usr/share/zoneinfo").is_dir() {
            return Err(format!("{} needs the package tzdata", folder.display()));
        }
        Ok(folder)
    };

    let mut faults = Vec::new();
    if settings.postgres_download != Download::Always {
        for folder in system_folders().await {
            match check(&folder, major, owner).await {
                Ok(()) => return Ok(folder),
                Err(fault) if !faults.contains(&fault) => faults.push(fault),
                Err(_) => {}
            }
        }
    }
    let builds = Build::suiting(major).into_iter();
    let (present, mut absent): (Vec<_>, _) = builds.partition(|each| each.folder(home).exists());
    for build in present {
        match check_build(build).await {
            Ok(folder) => return Ok(folder),
            Err(fault) => faults.push(fault),
        }
    }
    let mirror = settings.postgres_mirror.as_deref();
    absent.retain(|&build| build != Build::Theseus || mirror.is_some());
    if settings.postgres_download == Download::Off {
        faults.push("TENGEN_POSTGRES_DOWNLOAD is off".to_owned());
    } else if !absent.is_empty() {
        match download::install(&absent, mirror, home).await {
            Ok(build) => match check_build(build).await {
                Ok(folder) => return Ok(folder),
                Err(fault) => faults.push(fault),
            },
            Err(cause) => faults.push(format!("the download failed: {cause:#}")),
        }
    }
    faults.insert(0, format!("found no {wanted}"));
    bail!("{}. To go on, {}", faults.join("; "), advice(major))
}

/// How to get a PostgreSQL that works.
pub fn advice(major: Option<u32>) -> String {
    let (apt, brew) = match major {
        Some(major) => (format!("-{major}"), format!("@{major}")),
        None => Default::default(),
    };
    format!(
        "install PostgreSQL (`apt install postgresql{apt}`, `dnf install postgresql-server`, \
         `pacman -S postgresql` or `brew install postgresql{brew}`), or set DATABASE_URL"
    )
}

async fn system_folders() -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = std::env::var_os("PATH")
        .iter()
        .flat_map(std::env::split_paths)
        .collect();
    let mut pg_config = Command::new("pg_config");
    let asked = pg_config.arg("--bindir").kill_on_drop(true).output();
    if let Ok(Ok(output)) = tokio::time::timeout(VERSION_TIMEOUT, asked).await {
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
    folders.retain(|folder| folder.is_absolute() && folder.join("initdb").is_file());
    folders
}

/// Says why the programs in `folder` will not do. They are run as the owner, who may not reach them.
async fn check(folder: &Path, major: Option<u32>, owner: &Owner) -> Result<(), String> {
    for program in ["postgres", "initdb"].map(|name| folder.join(name)) {
        let mut command = owner.command(&program);
        let asked = command.arg("--version").kill_on_drop(true).output();
        let fails = |cause: &str| format!("{} does not run ({cause})", program.display());
        let output = tokio::time::timeout(VERSION_TIMEOUT, asked).await;
        let output = output.map_err(|_| fails("it gave no answer"))?;
        let output = output.map_err(|cause| fails(&cause.to_string()))?;
        if !output.status.success() {
            // The loader names the library that it lacks, after the program's own path.
            let said = String::from_utf8_lossy(&output.stderr);
            let said = said.replace(&format!("{}: ", program.display()), "");
            return Err(fails(
                said.lines().next().unwrap_or(&output.status.to_string()),
            ));
        }
        let text = String::from_utf8_lossy(&output.stdout);
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        let found: u32 = numbers
            .find_map(|digits| digits.parse().ok())
            .ok_or_else(|| fails("it gave no version"))?;
        if !major.map_or(found >= OLDEST_MAJOR, |major| found == major) {
            return Err(format!("{} has version {found}", folder.display()));
        }
    }
    Ok(())
}
