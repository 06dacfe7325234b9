//! The PostgreSQL that Tengen runs for itself.

use std::path::Path;

use axum::Router;
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::harness::*;
use crate::process::complaint;

#[tokio::test]
async fn it_keeps_every_move_through_a_kill_and_never_outlives_the_service() {
    let folder = scratch_folder();
    let (data, postgres) = (
        folder.path().to_str().unwrap(),
        Postgres(folder.path().to_owned()),
    );
    let settings = [("TENGEN_DATA_DIR", data)];
    let replica = Replica::start(&settings).await;
    assert!(replica.banner.contains(data), "{}", replica.banner);
    assert!(complaint(&settings).contains("another Tengen is using"));
    assert!(
        run(&["admin", "create", "root"], &settings, "a long password\n")
            .status
            .success()
    );
    let player = replica.login("root", "a long password").await;
    let game = player.create(against_engine(1)).await;
    let played = player.play_all(&game, "h8").await;
    drop(replica);

    let replica = Replica::start(&settings).await;
    assert_eq!(
        player.at(&replica.address).get(&game).await.ok()["position"],
        played["position"]
    );
    replica.stop().await;
    assert_eq!(postgres.socket_folder(), None);

    drop(Replica::start(&settings).await);
    eventually("the server to stop", async || {
        postgres.socket_folder().is_none().then_some(())
    })
    .await;
}

/// An archive whose programs only say their version, which is enough to be chosen.
fn archive(top: &str) -> Vec<u8> {
    let script = b"#!/bin/sh\n[ \"$1\" = --version ] && echo 'postgres (PostgreSQL) 16.4' || { echo 'FATAL: a stand-in'; exit 1; }\n";
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for program in ["postgres", "initdb"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(script.len() as u64);
        header.set_mode(0o755);
        archive
            .append_data(&mut header, format!("{top}/bin/{program}"), &script[..])
            .unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// Starts with a mirror, whose checksum is right, or that of something else.
async fn start_with_mirror(folder: &Path, is_corrupt: bool) -> String {
    let top = format!("postgresql-16.4.0-{}", env!("TENGEN_TARGET"));
    let archive = archive(&top);
    let digest = Sha256::digest(&archive[usize::from(is_corrupt)..]);
    let checksum: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    let mirror = mock_server(|_| {
        let routes = Router::new().route(&format!("/16.4.0/{top}.tar.gz"), get(async || archive));
        routes.route(
            &format!("/16.4.0/{top}.tar.gz.sha256"),
            get(async || checksum),
        )
    })
    .await;
    let folder = folder.to_str().unwrap().to_owned();
    let start = move || {
        run(
            &[],
            &[
                ("TENGEN_DATA_DIR", &folder),
                ("TENGEN_POSTGRES_MIRROR", &mirror),
                ("TENGEN_POSTGRES_DOWNLOAD", "always"),
            ],
            "",
        )
    };
    String::from_utf8(tokio::task::spawn_blocking(start).await.unwrap().stderr).unwrap()
}

#[tokio::test]
async fn a_download_is_checked_and_then_kept() {
    let folder = scratch_folder();
    let said = start_with_mirror(folder.path(), true).await;
    assert!(
        said.contains("checksum") && said.contains("apt install postgresql"),
        "{said}"
    );
    let said = start_with_mirror(folder.path(), false).await;
    assert!(
        said.contains("Downloading") && said.contains("a stand-in"),
        "{said}"
    );
    let said = start_with_mirror(folder.path(), true).await;
    assert!(
        !said.contains("Downloading") && said.contains("a stand-in"),
        "{said}"
    );
}

#[test]
fn data_of_a_version_that_is_not_installed_is_left_alone() {
    let folder = scratch_folder();
    std::fs::create_dir(folder.path().join("postgres")).unwrap();
    std::fs::write(folder.path().join("postgres/PG_VERSION"), "99\n").unwrap();
    assert!(
        complaint(&[("TENGEN_DATA_DIR", folder.path().to_str().unwrap())])
            .contains("found no PostgreSQL 99")
    );
}
