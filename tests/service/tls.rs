//! TLS to a PostgreSQL server that takes nothing else.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::*;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = kill(Pid::from_raw(self.0.id() as i32), Signal::SIGQUIT);
        let _ = self.0.wait();
    }
}

/// Makes `name`.key and a certificate for 127.0.0.1, and gives the certificate's path.
fn certify(folder: &Path, name: &str) -> PathBuf {
    let options = format!(
        "req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -keyout {name}.key -out {name}.crt \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    );
    let mut openssl = Command::new("openssl");
    let made = openssl
        .args(options.split(' '))
        .current_dir(folder)
        .output();
    assert!(made.expect("openssl is on PATH").status.success());
    folder.join(format!("{name}.crt"))
}

/// Runs the stopped private server of `data` on a port, as the data's owner.
async fn serve_over_tls(data: &Path, port: u16) -> Server {
    let owner = fs::metadata(data).unwrap();
    chown(data.join("server.key"), Some(owner.uid()), None).unwrap();
    fs::write(
        data.join("pg_hba.conf"),
        "hostssl all all 127.0.0.1/32 trust\n",
    )
    .unwrap();
    let last_start = fs::read_to_string(data.join("postmaster.opts")).unwrap();
    let mut postgres = Command::new(last_start.split(" \"").next().unwrap());
    postgres
        .uid(owner.uid())
        .gid(owner.gid())
        .current_dir(data)
        .stderr(Stdio::null());
    postgres.args([
        "-D",
        ".",
        "-l",
        "-k",
        "",
        "-h",
        "127.0.0.1",
        "-p",
        &port.to_string(),
    ]);
    let server = Server(postgres.spawn().unwrap());
    let is_ready = async || {
        let status = fs::read_to_string(data.join("postmaster.pid")).ok()?;
        status.contains("ready").then_some(())
    };
    eventually("PostgreSQL to start", is_ready).await;
    server
}

#[tokio::test]
#[ignore = "needs openssl"]
async fn a_game_is_played_over_tls_and_another_certificate_is_refused() {
    let folder = scratch_folder();
    let home = folder.path().to_str().unwrap();
    Replica::start(&[("TENGEN_DATA_DIR", home)])
        .await
        .stop()
        .await;
    let (data, port) = (folder.path().join("postgres"), free_port());
    let (own, other) = (certify(&data, "server"), certify(&data, "other"));
    let _server = serve_over_tls(&data, port).await;
    let url = |root: &Path| {
        let root = root.display();
        format!(
            "postgres://tengen@127.0.0.1:{port}/postgres?sslmode=verify-full&sslrootcert={root}"
        )
    };

    let replica = Replica::start(&[("DATABASE_URL", &url(&own))]).await;
    let client = replica.guest().await;
    let game = client.create(against_engine(1)).await;
    assert_eq!(moves(&client.play_all(&game, "h8").await).len(), 2);

    let refused = run(&["migrate"], &[("DATABASE_URL", &url(&other))], "");
    let complaint = String::from_utf8_lossy(&refused.stderr);
    assert!(
        !refused.status.success() && complaint.contains("certificate"),
        "{complaint}"
    );
}
