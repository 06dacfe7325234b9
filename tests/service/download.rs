//! Getting PostgreSQL on a machine that has none, from a mirror of stand-ins.

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::path::Path;

use axum::Router;
use http::{StatusCode, Uri};
use sha2::{Digest, Sha256};

use crate::harness::*;

/// Programs that only say their version, which is enough to be chosen.
fn stand_in(version: &str) -> String {
    format!(
        "[ \"$1\" = --version ] && echo 'postgres (PostgreSQL) {version}' || {{ echo 'FATAL: stand-in {version}'; exit 1; }}"
    )
}

const LACKS_A_LIBRARY: &str =
    "echo \"$0: error while loading shared libraries: libxml2.so.2: cannot open\" >&2; exit 127";

fn tar<W: Write>(into: W, top: &str, script: &str) -> W {
    let (mut archive, script) = (tar::Builder::new(into), format!("#!/bin/sh\n{script}\n"));
    for program in ["postgres", "initdb"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(script.len() as u64);
        header.set_mode(0o755);
        let path = format!("{top}bin/{program}");
        archive
            .append_data(&mut header, path, script.as_bytes())
            .unwrap();
    }
    archive.into_inner().unwrap()
}

fn jar(script: &str) -> Vec<u8> {
    let xz = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0));
    let packed = tar(xz.unwrap(), "", script).finish().unwrap();
    let mut jar = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [
        ("META-INF/MANIFEST.MF", &[][..]),
        ("postgres-linux.txz", &packed),
    ] {
        let options = zip::write::SimpleFileOptions::default();
        jar.start_file(name, options).unwrap();
        jar.write_all(bytes).unwrap();
    }
    jar.finish().unwrap().into_inner()
}

fn hex(digest: &[u8]) -> Vec<u8> {
    let digits = digest.iter().map(|byte| format!("{byte:02x}"));
    digits.collect::<String>().into()
}

/// Each file, by how its path ends.
type Mirror = HashMap<String, Vec<u8>>;

fn maven(version: &str, script: &str) -> Mirror {
    let (jar, name) = (jar(script), format!("-{version}.jar"));
    let checksum = hex(&sha1::Sha1::digest(&jar));
    [(format!("{name}.sha1"), checksum), (name, jar)].into()
}

/// As the first release wanted it.
fn old_layout(script: &str) -> Mirror {
    let top = format!("postgresql-16.4.0-{}", env!("TENGEN_TARGET"));
    let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let archive = tar(gzip, &format!("{top}/"), script).finish().unwrap();
    let (name, checksum) = (
        format!("/16.4.0/{top}.tar.gz"),
        hex(&Sha256::digest(&archive)),
    );
    [(format!("{name}.sha256"), checksum), (name, archive)].into()
}

/// What Tengen says when it starts in `folder` with this mirror.
async fn start(folder: &Path, files: Mirror) -> String {
    let serve = async move |uri: Uri| {
        let file = files.iter().find(|(end, _)| uri.path().ends_with(*end));
        file.map(|(_, bytes)| bytes.clone())
            .ok_or(StatusCode::NOT_FOUND)
    };
    let mirror = mock_server(|_| Router::new().fallback(serve)).await;
    let folder = folder.to_str().unwrap().to_owned();
    let start = move || {
        let settings = [
            ("TENGEN_DATA_DIR", &folder[..]),
            ("TENGEN_POSTGRES_MIRROR", &mirror),
            ("TENGEN_POSTGRES_DOWNLOAD", "always"),
        ];
        run(&[], &settings, "")
    };
    String::from_utf8(tokio::task::spawn_blocking(start).await.unwrap().stderr).unwrap()
}

#[track_caller]
fn assert_says(said: &str, words: &[&str]) {
    assert!(words.iter().all(|word| said.contains(word)), "{said}");
}

#[tokio::test]
async fn a_download_is_checked_shown_and_then_kept() {
    let folder = scratch_folder();
    let good = maven("18.7.0", &stand_in("18.7"));
    let said = start(folder.path(), Mirror::new()).await;
    assert_says(&said, &["io/zonky/", "404", "apt install postgresql"]);

    let mut corrupt = good.clone();
    corrupt.get_mut("-18.7.0.jar").unwrap().push(0);
    assert_says(
        &start(folder.path(), corrupt.clone()).await,
        &["does not match"],
    );
    corrupt.remove("-18.7.0.jar.sha1");
    assert_says(
        &start(folder.path(), corrupt).await,
        &["no .sha256 or .sha1"],
    );

    let said = start(folder.path(), good).await;
    assert_says(&said, &["Downloading", " MB", "stand-in 18.7"]);
    let said = start(folder.path(), Mirror::new()).await;
    assert!(!said.contains("Downloading"), "{said}");
    assert_says(&said, &["stand-in 18.7"]);
}

#[tokio::test]
async fn a_mirror_of_the_first_release_still_serves() {
    let folder = scratch_folder();
    let said = start(folder.path(), old_layout(&stand_in("16.4"))).await;
    let has_time_zones = Path::new("/usr/share/zoneinfo").is_dir();
    assert_says(
        &said,
        &[if has_time_zones {
            "stand-in 16.4"
        } else {
            "tzdata"
        }],
    );
}

#[tokio::test]
async fn a_build_that_lacks_a_library_says_so_and_its_data_gets_another_of_that_major() {
    let folder = scratch_folder();
    let said = start(folder.path(), old_layout(LACKS_A_LIBRARY)).await;
    assert_says(&said, &["libxml2.so.2", "apt install postgresql"]);

    std::fs::create_dir(folder.path().join("postgres")).unwrap();
    std::fs::write(folder.path().join("postgres/PG_VERSION"), "16\n").unwrap();
    let mut mirror = maven("18.7.0", &stand_in("18.7"));
    mirror.extend(maven("16.16.0", &stand_in("16.16")));
    assert_says(&start(folder.path(), mirror).await, &["stand-in 16.16"]);
}
