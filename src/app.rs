//! A replica's life: starting, the chores that it does while it serves, and a clean stop.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use axum::Router;
use axum::routing::get;
use metrics::gauge;
use metrics_exporter_prometheus::PrometheusHandle;
use rustix::process::{Resource, Rlimit};
use tokio::net::{TcpListener, TcpSocket};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::accounts::Accounts;
use crate::api::{Api, Documents, Links};
use crate::config::Config;
use crate::database::{Database, IfInUse};
use crate::error::Result;
use crate::feed::Feed;
use crate::games::Games;
use crate::matching::Matching;
use crate::outside::Outside;
use crate::quotas::Quotas;
use crate::removals::Removals;
use crate::reviews::Reviews;
use crate::search::Search;
use crate::server;
use crate::store::{Pulse, Store};
use crate::tasks::Tasks;
use crate::tournaments::Tournaments;
use crate::watch::Watch;
use crate::webhooks::Webhooks;

const PULSE: Duration = Duration::from_millis(500);
const HANDOVER: Duration = Duration::from_secs(5);
const TIDYING: Duration = Duration::from_secs(60);

/// Serves until SIGTERM or SIGINT.
pub async fn run(config: Config, metrics: Option<PrometheusHandle>) -> anyhow::Result<()> {
    let outside = Outside::read(config.play.engines.as_deref())?;
    allow_many_connections();
    let listener = listen(&config.server.listen, "TENGEN_LISTEN").await?;
    let metrics = match metrics.zip(config.telemetry.metrics_listen.as_ref()) {
        Some((handle, address)) => Some((handle, listen(address, "TENGEN_METRICS_LISTEN").await?)),
        None => None,
    };
    let mut database = Database::open(&config.database, &config.schema, IfInUse::Refuse).await?;
    let served = serve(&config, outside, listener, metrics, &mut database).await;
    database.close().await;
    served
}

async fn serve(
    config: &Config,
    outside: Outside,
    listener: TcpListener,
    metrics: Option<(PrometheusHandle, TcpListener)>,
    database: &mut Database,
) -> anyhow::Result<()> {
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    let store = database.store.clone();
    let mut pulse = store.pulse();
    pulse.beat().await?;
    let (tasks, draining) = (Tasks::default(), CancellationToken::new());
    let api = Arc::new(assemble(config, outside, &store, &tasks, draining.clone()).await?);
    api.accounts.check_issuers().await?;
    let client_timeout = config.server.client_timeout_ms.into();
    let (ready, readiness) = watch::channel(true);
    let service = server::service(api.clone(), &config.server, readiness)?;

    let address = listener.local_addr()?;
    let mut banner =
        format!("Tengen is listening on http://{address} (JSON and gRPC; the API is at /docs)\n");
    banner += &format!("Its data lives in {}\n", database.description);
    if let Some((handle, listener)) = metrics {
        banner += &format!(
            "Its metrics are at http://{}/metrics\n",
            listener.local_addr()?
        );
        tokio::spawn(server::serve(
            listener,
            server::Service::new(metrics_page(handle, store.clone())),
            client_timeout,
            draining.clone(),
        ));
    }
    // Nobody may be reading, and that is no reason to stop.
    let _ = std::io::stdout().write_all(banner.as_bytes());

    let serving = tokio::spawn(server::serve(
        listener,
        service,
        client_timeout,
        draining.clone(),
    ));
    let stopping = CancellationToken::new();
    let life = async {
        let has_lost_database = tokio::select! {
            _ = terminate.recv() => false,
            _ = interrupt.recv() => false,
            () = database.death() => true,
        };
        tracing::info!("stopping");
        stopping.cancel();
        ready.send_replace(false);
        sleep(Duration::from_millis(config.server.drain_delay_ms.into())).await;
        draining.cancel();
        serving.await?;
        // The searches and jobs are abandoned, and their leases go to the other replicas.
        let handover = async {
            tasks.stop().await;
            api.watch.send_notices().await
        };
        let _ = tokio::time::timeout(HANDOVER, handover).await;
        if has_lost_database {
            bail!(
                "the private PostgreSQL has stopped: see postgres.log in {}",
                database.description
            );
        }
        Ok(())
    };
    let chores = async {
        tokio::join!(
            draining.run_until_cancelled(keep_beating(pulse, &ready, &stopping)),
            api.accounts.keep_current(),
            tidy(&store, &api.accounts, &api.quotas)
        )
    };
    tokio::select! {
        ended = life => ended,
        _ = chores => Ok(()),
    }
}

/// Makes the service's parts, and starts their background work on `tasks`.
pub async fn assemble(
    config: &Config,
    outside: Outside,
    store: &Store,
    tasks: &Tasks,
    draining: CancellationToken,
) -> anyhow::Result<Api> {
    let accounts = Accounts::new(store.clone(), config.accounts.clone(), &config.limits).await?;
    let quotas = Arc::new(Quotas::new(config)?);
    outside.warm_up(tasks);
    let search = Arc::new(Search::start(
        config.play.threads(),
        outside,
        quotas.clone(),
    )?);
    let watch = Arc::new(Watch::new(store.clone(), quotas.clone()));
    let (relay, stop) = (watch.clone(), tasks.clone());
    tasks.spawn(async move { stop.until_stopped(relay.relay()).await });
    let games = Games::start(store, &search, &watch, &quotas, tasks, &config.play);
    let (feed, documents) = (
        Feed::start(store, &watch, &quotas, tasks),
        Documents::new()?,
    );
    let networks = &config.server.webhook_networks;
    Ok(Api {
        webhooks: Webhooks::start(
            store,
            &feed,
            &watch,
            tasks,
            networks,
            documents.event_encoder(),
        ),
        feed,
        documents,
        links: Links {
            public_url: config.server.public_url.clone(),
            has_page: config.server.web,
        },
        accounts: Arc::new(accounts),
        reviews: Arc::new(Reviews::start(store, &games, &search, &quotas, tasks)),
        matching: Matching::start(
            store,
            &games,
            &quotas,
            tasks,
            config.play.seek_limit_ms.into(),
        ),
        tournaments: Tournaments::start(store, &games, &quotas, tasks),
        removals: Removals::start(store, &games, tasks),
        games,
        search,
        watch,
        quotas,
        stall_limit: config.server.client_timeout_ms.into(),
        draining,
    })
}

async fn listen(address: &str, setting: &str) -> anyhow::Result<TcpListener> {
    let bind = async {
        let address = tokio::net::lookup_host(address)
            .await?
            .next()
            .ok_or(std::io::ErrorKind::NotFound)?;
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        // When a replica stops, all its streams come back at once.
        socket.listen(4096)
    };
    bind.await
        .with_context(|| format!("cannot listen on {address} (set {setting} to another host:port)"))
}

/// Every stream takes a file descriptor, and the usual soft limit is 1,024.
fn allow_many_connections() {
    let limit = rustix::process::getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(1 << 20);
    let _ = rustix::process::setrlimit(
        Resource::Nofile,
        Rlimit {
            current: Some(wanted),
            ..limit
        },
    );
}

/// Shows the other replicas that this one is serving, and learns whether the database answers.
/// It must stop when the port closes, or clocks would run while nobody can move.
async fn keep_beating(mut pulse: Pulse, ready: &watch::Sender<bool>, stopping: &CancellationToken) {
    loop {
        sleep(PULSE).await;
        let is_ready = pulse.beat().await.is_ok() && !stopping.is_cancelled();
        ready.send_if_modified(|was_ready| std::mem::replace(was_ready, is_ready) != is_ready);
    }
}

async fn tidy(store: &Store, accounts: &Accounts, quotas: &Quotas) {
    let batch = async || -> Result<bool> {
        let has_more = accounts.delete_lapsed_guests().await?;
        Ok(store.db().await?.delete_expired().await? || has_more)
    };
    loop {
        // A failure is logged where it arises, and the next round tries again.
        while let Ok(true) = batch().await {}
        accounts.forget_idle_callers();
        quotas.forget_idle();
        sleep(TIDYING).await;
    }
}

fn metrics_page(handle: PrometheusHandle, store: Store) -> Router {
    let upkeep = handle.clone();
    tokio::spawn(async move {
        loop {
            // Histograms would grow without bound if nobody scraped them.
            upkeep.run_upkeep();
            sleep(Duration::from_secs(5)).await;
        }
    });
    let page = async move || {
        let (open, idle) = store.connections();
        gauge!("tengen_db_connections").set(open as f64);
        gauge!("tengen_db_connections_idle").set(idle as f64);
        if let Ok(mut db) = store.db().await
            && let Ok(owed) = db.count_owed().await
        {
            gauge!("tengen_owed_replies").set(owed as f64);
        }
        handle.render()
    };
    Router::new().route("/metrics", get(page))
}
