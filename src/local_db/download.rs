//! The one-time download of PostgreSQL, for a system that has none.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use sha2::{Digest, Sha256};

pub const MAJOR: u32 = 16;
const VERSION: &str = "16.4.0";

pub fn folder(home: &Path) -> PathBuf {
    home.join(format!("postgresql-{VERSION}"))
}

/// Fetches the archive for this platform, checks it against its published checksum, and unpacks it.
pub async fn install(releases: &str, home: &Path) -> anyhow::Result<()> {
    let name = format!("postgresql-{VERSION}-{}", env!("TENGEN_TARGET"));
    let url = format!("{}/{VERSION}/{name}.tar.gz", releases.trim_end_matches('/'));
    let client = reqwest::Client::builder()
        .connect_timeout(Duration::from_secs(10))
        .read_timeout(Duration::from_secs(30));
    let client = client.build()?;
    let fetch = async |url: &str| {
        client
            .get(url)
            .send()
            .await?
            .error_for_status()?
            .bytes()
            .await
    };

    let checksum = fetch(&format!("{url}.sha256"))
        .await
        .context("the download failed")?;
    eprintln!("Downloading PostgreSQL {VERSION}, once, from {url}");
    let archive = fetch(&url).await.context("the download failed")?;
    let digest: String = Sha256::digest(&archive)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let is_whole = String::from_utf8_lossy(&checksum)
        .to_lowercase()
        .contains(&digest);
    ensure!(is_whole, "the download does not match its checksum");

    // Unpacked aside, so that the folder is there whole or not at all.
    let scratch = tempfile::tempdir_in(home)?;
    tar::Archive::new(flate2::read::GzDecoder::new(&archive[..])).unpack(scratch.path())?;
    let unpacked = scratch.path().join(name);
    std::fs::set_permissions(&unpacked, std::fs::Permissions::from_mode(0o755))?;
    Ok(std::fs::rename(unpacked, folder(home))?)
}
