//! A proxy in front of PostgreSQL that breaks connections on demand.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::sync::Notify;

use super::Postgres;

#[derive(Default)]
struct Faults {
    cut: Notify,
    silence: Notify,
    silent: AtomicUsize,
    is_down: AtomicBool,
    loses_next_commit: AtomicBool,
    loses_notifications: AtomicBool,
    counted: Mutex<Option<(Vec<u8>, Arc<AtomicUsize>)>>,
}

pub struct Proxy {
    port: u16,
    faults: Arc<Faults>,
}

impl Proxy {
    pub async fn start(postgres: Postgres) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Proxy {
            port: listener.local_addr().unwrap().port(),
            faults: Arc::default(),
        };
        let faults = proxy.faults.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, postgres.clone(), faults.clone()));
            }
        });
        proxy
    }

    pub fn url(&self, database: &str) -> String {
        format!(
            "postgres://tengen@127.0.0.1:{}/{database}?sslmode=disable",
            self.port
        )
    }

    pub fn cut_connections(&self) {
        self.faults.cut.notify_waiters();
    }

    /// The connections that are open now swallow every byte from here on. New ones work.
    pub fn silence_open_connections(&self) {
        self.faults.silence.notify_waiters();
    }

    /// Those that their client has yet to close.
    pub fn silent_connections(&self) -> usize {
        self.faults.silent.load(SeqCst)
    }

    pub fn set_down(&self, is_down: bool) {
        self.faults.is_down.store(is_down, SeqCst);
        self.cut_connections();
    }

    /// The next move is committed, and its connection breaks before the answer.
    pub fn lose_next_commit(&self) {
        self.faults.loses_next_commit.store(true, SeqCst);
    }

    /// Counts, from now on, the statements that are sent with these bytes among their parameters.
    pub fn count_statements_with(&self, bytes: &[u8]) -> Arc<AtomicUsize> {
        let count = Arc::<AtomicUsize>::default();
        *self.faults.counted.lock() = Some((bytes.to_vec(), count.clone()));
        count
    }

    /// LISTEN seems to work and hears nothing, as behind a pooler.
    pub fn lose_notifications(&self) {
        self.faults.loses_notifications.store(true, SeqCst);
    }
}

async fn relay(mut client: TcpStream, postgres: Postgres, faults: Arc<Faults>) -> Option<()> {
    let socket = postgres
        .socket_folder()
        .filter(|_| !faults.is_down.load(SeqCst))?
        .join(".s.PGSQL.5432");
    let mut server = UnixStream::connect(socket).await.ok()?;
    client.set_nodelay(true).ok()?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
        (client.split(), server.split());
    let is_doomed = AtomicBool::new(false);

    let upstream = async {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from_client.read(&mut buffer).await {
            let holds = |bytes: &[u8]| {
                buffer[..length]
                    .windows(bytes.len())
                    .any(|part| part == bytes)
            };
            if let Some((bytes, count)) = &*faults.counted.lock() {
                count.fetch_add(holds(bytes).into(), SeqCst);
            }
            if holds(b"\"moved\"") && faults.loses_next_commit.swap(false, SeqCst) {
                is_doomed.store(true, SeqCst);
            }
            to_server.write_all(&buffer[..length]).await.ok()?;
        }
        Some(())
    };
    // Message by message: a type, a length that counts itself, and the rest.
    let downstream = async {
        loop {
            let (kind, length) = (
                from_server.read_u8().await.ok()?,
                from_server.read_u32().await.ok()?,
            );
            let mut body = vec![0; length as usize - 4];
            from_server.read_exact(&mut body).await.ok()?;
            match kind {
                // Ready for the next query, so the statement has committed.
                b'Z' if is_doomed.load(SeqCst) => return Some(()),
                _ if is_doomed.load(SeqCst) => {}
                b'A' if faults.loses_notifications.load(SeqCst) => {}
                _ => to_client
                    .write_all(&[&[kind][..], &length.to_be_bytes(), &body].concat())
                    .await
                    .ok()?,
            }
        }
    };
    tokio::select! {
        end = upstream => return end,
        end = downstream => return end,
        () = faults.cut.notified() => return None,
        () = faults.silence.notified() => {}
    }
    faults.silent.fetch_add(1, SeqCst);
    let _ = tokio::io::copy(&mut client, &mut tokio::io::sink()).await;
    faults.silent.fetch_sub(1, SeqCst);
    None
}
