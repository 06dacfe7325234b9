//! Real gateways, running the configurations in `deploy` with their addresses and files moved.

use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::{eventually, free_port, scratch_folder};

pub struct Gateway {
    /// Where JSON, SSE and gRPC-Web are.
    pub address: String,
    pub grpc: String,
    process: Child,
    _folder: TempDir,
}

impl Gateway {
    /// `config` is the text of an nginx configuration.
    pub async fn nginx(config: &str, replicas: &[String]) -> Gateway {
        let folder = scratch_folder();
        let [address, grpc] = [(); 2].map(|()| format!("127.0.0.1:{}", free_port()));
        let config = config
            .replace("listen 8080", &format!("listen {address}"))
            .replace("listen 9090", &format!("listen {grpc}"))
            .replace(" /tmp/", &format!(" {}/", folder.path().display()));
        let file = folder.path().join("nginx.conf");
        std::fs::write(&file, with_replicas(config, replicas)).unwrap();
        let mut nginx = Command::new("nginx");
        nginx
            .args(["-g", "daemon off;", "-e", "stderr", "-c"])
            .arg(file);
        Gateway::start(nginx, address, grpc, folder).await
    }

    /// It has no routes for a moment after it has started. `flags` are added to its own.
    pub async fn traefik(replicas: &[String], flags: &[&str]) -> Gateway {
        let (folder, address) = (scratch_folder(), format!("127.0.0.1:{}", free_port()));
        let config = include_str!("../../../deploy/traefik.yaml").to_owned();
        let file = folder.path().join("traefik.yaml");
        std::fs::write(&file, with_replicas(config, replicas)).unwrap();
        let mut traefik = Command::new("traefik");
        traefik
            .arg(format!("--entryPoints.web.address={address}"))
            .arg(format!("--providers.file.filename={}", file.display()))
            .arg("--global.checkNewVersion=false")
            .args(flags);
        Gateway::start(traefik, address.clone(), address, folder).await
    }

    async fn start(
        mut command: Command,
        address: String,
        grpc: String,
        folder: TempDir,
    ) -> Gateway {
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut gateway = Gateway {
            address,
            grpc,
            process: process.unwrap_or_else(|_| panic!("not installed: {command:?}")),
            _folder: folder,
        };
        eventually("the gateway to listen", async || {
            assert_eq!(gateway.process.try_wait().unwrap(), None, "{command:?}");
            std::net::TcpStream::connect(&gateway.address).ok()
        })
        .await;
        gateway
    }
}

/// Fewer replicas than the configuration names take its places in turn.
fn with_replicas(config: String, replicas: &[String]) -> String {
    let places = (1..=3).zip(replicas.iter().cycle());
    places.fold(config, |config, (number, address)| {
        config.replace(&format!("tengen-{number}:8080"), address)
    })
}

impl Drop for Gateway {
    fn drop(&mut self) {
        if let Ok(None) = self.process.try_wait() {
            let _ = kill(Pid::from_raw(self.process.id() as i32), Signal::SIGTERM);
            let _ = self.process.wait();
        }
    }
}
