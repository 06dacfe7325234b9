//! Where a database is: one host or several, of which the one that takes writes is used.

use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{ConnectOptions, Error, PgConnection};

use super::tls::Verifier;
use super::tunnel::Tunnel;
use super::{is_of_class, timed_out};

/// Short, so that a server which comes back is soon tried again.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// While serving, whatever the URL asks: one attempt at a silent server must not outlast a failover.
const LONGEST_CONNECT_TIMEOUT: Duration = Duration::from_secs(6);

/// The SQLSTATE with which `pg_hba.conf` turns a connection away.
const NOT_ADMITTED: &str = "28000";

/// How long one host or address has to itself before the next is tried beside it.
const HEAD_START: Duration = Duration::from_millis(500);

/// It holds the password, so it is shown only by [`Location::describe`].
#[derive(Clone)]
pub struct Location {
    hosts: Arc<[Host]>,
    verifier: Option<Verifier>,
    asked_timeout: Duration,
    connect_timeout: Duration,
    /// The host that last took a connection, which is tried first.
    latest: Arc<AtomicUsize>,
}

pub(super) struct Host {
    pub options: PgConnectOptions,
    /// Given as `hostaddr`, so that the name is not resolved.
    pub address: Option<IpAddr>,
}

/// One connection's way to a server. It must live as long as the connection.
pub struct Route {
    pub options: PgConnectOptions,
    tunnel: Option<Tunnel>,
}

impl Location {
    pub(super) fn new(
        hosts: Vec<Host>,
        verifier: Option<Verifier>,
        connect_timeout: Option<Duration>,
    ) -> Location {
        let hosts = hosts.into_iter().map(|host| {
            // PgBouncer refuses start-up parameters that it does not know.
            let options = host.options.extra_float_digits(None);
            let options = options.application_name("tengen");
            Host {
                options: options.disable_statement_logging(),
                ..host
            }
        });
        let asked_timeout = connect_timeout.unwrap_or(CONNECT_TIMEOUT);
        Location {
            hosts: hosts.collect(),
            verifier,
            asked_timeout,
            connect_timeout: asked_timeout.min(LONGEST_CONNECT_TIMEOUT),
            latest: Arc::default(),
        }
    }

    /// A server that listens in `folder`, whatever the `PG*` variables say.
    pub fn socket(folder: &Path, user: &str) -> Location {
        let options = PgConnectOptions::new_without_pgpass()
            .socket(folder)
            .port(5432)
            .ssl_mode(PgSslMode::Disable);
        let host = Host {
            options: options.username(user).database("postgres"),
            address: None,
        };
        Location::new(vec![host], None, None)
    }

    /// The same place, with at least this long to connect.
    pub fn waiting(&self, connect_timeout: Duration) -> Location {
        Location {
            connect_timeout: connect_timeout.max(self.asked_timeout),
            ..self.clone()
        }
    }

    pub fn describe(&self) -> String {
        let hosts: Vec<String> = self.hosts.iter().map(Host::describe).collect();
        let options = &self.hosts[0].options;
        let database = options.get_database().unwrap_or(options.get_username());
        format!("{}/{database}", hosts.join(","))
    }

    /// Connects to a server that takes writes. The caller must bound each wait on the connection.
    pub(in crate::store) async fn connect(&self) -> Result<(PgConnection, Route), Error> {
        let (connection, route, ..) = self.find_writable().await?;
        Ok((connection, route))
    }

    /// An unused route to the server that takes writes, for code that must connect by itself.
    pub(in crate::store) async fn route(&self) -> Result<Route, Error> {
        let (connection, route, host, address) = self.find_writable().await?;
        self.in_time(async {
            sqlx::Connection::close(connection).await?;
            match route.tunnel {
                // A tunnel carries one connection.
                Some(_) => self.route_to(host, address).await,
                None => Ok(route),
            }
        })
        .await
    }

    async fn find_writable(&self) -> Result<(PgConnection, Route, &Host, Option<IpAddr>), Error> {
        let (first, count) = (self.latest.load(Relaxed), self.hosts.len());
        let attempts = (first..first + count).map(|index| async move {
            let host = &self.hosts[index % count];
            let found = self.in_time(self.try_host(host)).await;
            let (connection, route, address) = found.map_err(|cause| match cause {
                Error::Io(cause) if count > 1 => {
                    let text = format!("{}: {cause}", host.describe());
                    std::io::Error::new(cause.kind(), text).into()
                }
                cause => cause,
            })?;
            self.latest.store(index % count, Relaxed);
            Ok((connection, route, host, address))
        });
        first_success(attempts.collect()).await
    }

    async fn try_host(&self, host: &Host) -> Result<(PgConnection, Route, Option<IpAddr>), Error> {
        let addresses = host.addresses().await?.into_iter();
        let attempts = addresses.map(|address| async move {
            let mut route = self.route_to(host, address).await?;
            let mut connection = route.connect().await?;
            let query =
                sql!("SELECT current_setting('transaction_read_only')::bool").query_scalar();
            if query.fetch_one(&mut connection).await? {
                let _ = sqlx::Connection::close(connection).await;
                let cause = "the server is read-only, as a standby is";
                return Err(std::io::Error::other(cause).into());
            }
            Ok((connection, route, address))
        });
        first_success(attempts.collect()).await
    }

    async fn route_to(&self, host: &Host, address: Option<IpAddr>) -> Result<Route, Error> {
        let options = host.options.clone();
        let (options, tunnel) = match (address, &self.verifier) {
            (None, _) => (options.ssl_mode(PgSslMode::Disable), None),
            (Some(address), None) => (options.hostaddr(address), None),
            (Some(address), Some(verifier)) => {
                let server = (address, options.get_port()).into();
                let tunnel = Tunnel::open(server, host.name(), verifier).await?;
                let options = options.socket(tunnel.folder());
                (options.ssl_mode(PgSslMode::Disable), Some(tunnel))
            }
        };
        Ok(Route { options, tunnel })
    }

    async fn in_time<T>(&self, step: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        let step = tokio::time::timeout(self.connect_timeout, Box::pin(step)).await;
        step.map_err(|_| timed_out("connecting timed out"))?
    }
}

impl Route {
    /// Under `allow` and `prefer`, a server that turns the first choice away is asked for the other.
    async fn connect(&mut self) -> Result<PgConnection, Error> {
        let refusal = match self.options.connect().await {
            Err(refusal) if is_of_class(&refusal, &[NOT_ADMITTED]) => refusal,
            outcome => return outcome,
        };
        self.options = match self.options.get_ssl_mode() {
            PgSslMode::Allow => self.options.clone().ssl_mode(PgSslMode::Require),
            PgSslMode::Prefer => self.options.clone().ssl_mode(PgSslMode::Disable),
            _ => return Err(refusal),
        };
        self.options.connect().await.map_err(|_| refusal)
    }
}

impl Host {
    fn name(&self) -> &str {
        self.options.get_host().trim_matches(['[', ']'])
    }

    fn describe(&self) -> String {
        let port = self.options.get_port();
        match self.options.get_socket() {
            Some(folder) => format!("{}:{port}", folder.display()),
            None => format!("{}:{port}", self.options.get_host()),
        }
    }

    /// `None` stands for a Unix socket, on which libpq uses no TLS either.
    async fn addresses(&self) -> Result<Vec<Option<IpAddr>>, Error> {
        if self.options.get_socket().is_some() || self.name().starts_with('/') {
            return Ok(vec![None]);
        }
        if self.address.is_some() {
            return Ok(vec![self.address]);
        }
        let found = tokio::net::lookup_host((self.name(), self.options.get_port())).await?;
        Ok(found.map(|address| Some(address.ip())).collect())
    }
}

/// Starts each attempt when the one before has failed or has had its head start.
async fn first_success<T, F>(attempts: Vec<F>) -> Result<T, Error>
where
    F: Future<Output = Result<T, Error>>,
{
    let (mut waiting, mut running) = (attempts.into_iter(), FuturesUnordered::new());
    let mut failures = Vec::new();
    loop {
        running.extend(waiting.next());
        match tokio::time::timeout(HEAD_START, running.next()).await {
            Ok(Some(Ok(success))) => return Ok(success),
            Ok(Some(Err(failure))) => failures.push(failure),
            Ok(None) => break,
            Err(_) => {}
        }
    }
    // What a server said tells more than that nobody listens at its other address.
    if let Some(index) = failures.iter().position(|f| !matches!(f, Error::Io(_))) {
        return Err(failures.swap_remove(index));
    }
    let mut causes: Vec<String> = failures.iter().map(bare_text).collect();
    causes.dedup();
    let kind = match failures.last() {
        Some(Error::Io(cause)) => cause.kind(),
        _ => std::io::ErrorKind::NotFound,
    };
    Err(std::io::Error::new(kind, causes.join("; ")).into())
}

/// Without the words that sqlx puts before every error of I/O.
fn bare_text(error: &Error) -> String {
    let text = error.to_string();
    text.replace("error communicating with database: ", "")
}
