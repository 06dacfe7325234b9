//! The one-time download of PostgreSQL, for a system that has none.

use std::io::IsTerminal;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use reqwest::{Client, Response, Url};
use sha1::Sha1;
use sha2::{Digest, Sha256};

use super::builds::Build;

const MAVEN_CENTRAL: &str = "https://repo1.maven.org/maven2";
const MOST_BYTES: usize = 200 << 20;
const MOST_CHECKSUM_BYTES: usize = 4096;

type Hash = fn(&[u8]) -> Vec<u8>;

/// A Maven repository always has the second, and may have the first.
const CHECKSUMS: [(&str, Hash); 2] = [
    ("sha256", |bytes| Sha256::digest(bytes).to_vec()),
    ("sha1", |bytes| Sha1::digest(bytes).to_vec()),
];

/// Fetches the first of `builds` that the repository has, checks it against its published
/// checksum, and unpacks it in `home`.
pub async fn install(builds: &[Build], mirror: Option<&str>, home: &Path) -> anyhow::Result<Build> {
    let (client, repository) = (client()?, mirror.unwrap_or(MAVEN_CENTRAL));
    let mut first_miss = None;
    for &build in builds {
        let url = format!("{}/{}", repository.trim_end_matches('/'), build.path()?);
        let url = Url::parse(&url).context("TENGEN_POSTGRES_MIRROR is no URL")?;
        let response = client.get(url.clone()).send().await?;
        // Without the password that a mirror's URL may hold.
        let source = format!("{}{}", url.origin().ascii_serialization(), url.path());
        if !response.status().is_success() {
            first_miss.get_or_insert(anyhow!("{source} answered {}", response.status()));
            continue;
        }
        let version = build.version();
        eprintln!("Downloading PostgreSQL {version}, once, from {source}");
        let mut progress = Progress::of(&response);
        let archive = read(response, MOST_BYTES, |length| progress.show(length)).await;
        progress.end();
        let archive = archive?;
        check(&client, &url, &archive).await?;
        unpack(build, &archive, home).context("cannot unpack it")?;
        return Ok(build);
    }
    Err(first_miss.unwrap_or_else(|| anyhow!("there is no other build of it")))
}

fn client() -> anyhow::Result<Client> {
    let client = crate::https::client_builder()
        .connect_timeout(Duration::from_secs(10))
        .read_timeout(Duration::from_secs(30))
        .timeout(Duration::from_secs(3600));
    Ok(client.build()?)
}

async fn read(
    mut response: Response,
    most: usize,
    mut on_progress: impl FnMut(usize),
) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        bytes.extend_from_slice(&chunk);
        ensure!(bytes.len() <= most, "a file is over {most} bytes");
        on_progress(bytes.len());
    }
    Ok(bytes)
}

async fn check(client: &Client, url: &Url, archive: &[u8]) -> anyhow::Result<()> {
    for (extension, hash) in CHECKSUMS {
        let response = client.get(format!("{url}.{extension}")).send().await?;
        if response.status().is_success() {
            let published = read(response, MOST_CHECKSUM_BYTES, drop).await?;
            let published = String::from_utf8_lossy(&published).to_lowercase();
            let hex = |byte: &u8| format!("{byte:02x}");
            let digest: String = hash(archive).iter().map(hex).collect();
            ensure!(
                published.contains(&digest),
                "the archive does not match its checksum"
            );
            return Ok(());
        }
    }
    Err(anyhow!(
        "no .sha256 or .sha1 checksum lies beside the archive"
    ))
}

/// Unpacks aside, so that the folder is there whole or not at all.
fn unpack(build: Build, archive: &[u8], home: &Path) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir_in(home)?;
    let unpacked = build.unpack(archive, scratch.path())?;
    std::fs::set_permissions(&unpacked, std::fs::Permissions::from_mode(0o755))?;
    Ok(std::fs::rename(unpacked, build.folder(home))?)
}

/// One line that changes on a terminal, and a line every few seconds in a log.
struct Progress {
    total: Option<u64>,
    length: usize,
    is_terminal: bool,
    shown: Instant,
}

impl Progress {
    fn of(response: &Response) -> Progress {
        Progress {
            total: response.content_length(),
            length: 0,
            is_terminal: std::io::stderr().is_terminal(),
            shown: Instant::now(),
        }
    }

    fn show(&mut self, length: usize) {
        self.length = length;
        let (pause, end) = if self.is_terminal {
            (Duration::from_millis(100), '\r')
        } else {
            (Duration::from_secs(2), '\n')
        };
        if self.shown.elapsed() >= pause {
            self.shown = Instant::now();
            self.write(end);
        }
    }

    fn end(&self) {
        self.write('\n');
    }

    fn write(&self, end: char) {
        let done = self.length as f64 / 1e6;
        match self.total.map(|total| total as f64 / 1e6) {
            Some(total) => eprint!("  {done:.1} of {total:.1} MB{end}"),
            None => eprint!("  {done:.1} MB{end}"),
        }
    }
}
