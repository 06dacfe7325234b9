//! TLS of our own to the server, offered to sqlx as a Unix socket.
//!
//! sqlx trusts the public authorities beside any root that it is given, and takes no stream from
//! outside. So this is the only way to trust `sslrootcert` alone.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use rustls::pki_types::ServerName;
use sqlx::Error;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, UnixListener};
use tokio_util::task::AbortOnDropHandle;

use super::tls::Verifier;

/// PostgreSQL's `SSLRequest`: its length, and its code.
const REQUEST_FOR_TLS: [u8; 8] = [0, 0, 0, 8, 4, 210, 22, 47];

/// Carries one connection of this process. Dropping it closes both ends.
pub(super) struct Tunnel {
    folder: PathBuf,
    _carrier: AbortOnDropHandle<std::io::Result<u64>>,
    _files: Option<tempfile::TempDir>,
}

impl Tunnel {
    pub async fn open(server: SocketAddr, name: &str, tls: &Verifier) -> Result<Tunnel, Error> {
        let name = ServerName::try_from(name.to_owned());
        let name = name.map_err(|cause| Error::Tls(cause.into()))?;
        let mut stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        stream.write_all(&REQUEST_FOR_TLS).await?;
        if stream.read_u8().await? != b'S' {
            return Err(Error::Tls("the server does not offer TLS".into()));
        }
        let stream = tls.connect(name, stream).await.map_err(|cause| {
            match cause.downcast::<rustls::Error>() {
                Ok(refusal) => Error::Tls(refusal.into()),
                Err(cause) => cause.into(),
            }
        })?;

        // Linux's abstract names need no file, and a container may have nowhere to write one.
        let files = (!cfg!(target_os = "linux")).then(tempfile::tempdir);
        let files = files.transpose()?;
        let folder = match &files {
            Some(files) => files.path().to_owned(),
            None => format!("\0tengen-{:032x}", rand::random::<u128>()).into(),
        };
        let listener = UnixListener::bind(folder.join(format!(".s.PGSQL.{}", server.port())))?;
        Ok(Tunnel {
            folder,
            _carrier: AbortOnDropHandle::new(tokio::spawn(carry(listener, stream))),
            _files: files,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

async fn carry(
    listener: UnixListener,
    server: impl AsyncRead + AsyncWrite,
) -> std::io::Result<u64> {
    // Any process can reach an abstract socket, and the client certificate must serve only this one.
    let mut client = loop {
        let (client, _) = listener.accept().await?;
        if client.peer_cred()?.pid() == Some(std::process::id() as i32) {
            break client;
        }
    };
    drop(listener);
    let (mut from_client, mut to_client) = client.split();
    let (mut from_server, mut to_server) = tokio::io::split(server);
    tokio::select! {
        sent = tokio::io::copy(&mut from_client, &mut to_server) => sent,
        received = tokio::io::copy(&mut from_server, &mut to_client) => received,
    }
}
