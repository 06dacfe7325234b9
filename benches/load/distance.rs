//! The round trips that a move makes, counted by putting the database far away.

use std::time::Duration;

use anyhow::Result;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, UnixStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use crate::percentile;
use crate::player::{EngineGames, Pair, Transport};
use crate::replica::Rig;

const ROUND_TRIP: Duration = Duration::from_millis(40);
const MOVES: usize = 15;

/// Longer than a replica trusts a token or an idle connection.
const PAUSE: Duration = Duration::from_millis(1200);

pub async fn round_trips(rig: &Rig) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!(
        "postgres://tengen@{}/postgres?sslmode=disable",
        listener.local_addr()?
    );
    let socket = format!("{}/.s.PGSQL.5432", rig.socket_folder);
    // On a thread of its own, since starting a replica blocks this one.
    let listener = listener.into_std()?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()?;
    runtime.spawn(async move {
        let listener = TcpListener::from_std(listener)?;
        while let Ok((near, _)) = listener.accept().await {
            near.set_nodelay(true)?;
            let (near, far) = (
                near.into_split(),
                UnixStream::connect(&socket).await?.into_split(),
            );
            tokio::spawn(async { tokio::join!(delay(near.0, far.1), delay(far.0, near.1)) });
        }
        anyhow::Ok(())
    });
    let replica = rig.replica_at(&url)?;
    let mut pair = Pair::new(&replica.address, 100).await?;
    let mut engine = EngineGames::new(&replica.address).await?;
    let [mut plain, mut answered, mut at_once] = [const { Vec::new() }; 3];
    for _ in 0..MOVES {
        sleep(PAUSE).await;
        plain.push(pair.play(Transport::Json).await?);
        sleep(PAUSE).await;
        answered.push(engine.play(Transport::Json).await?);
        at_once.push(pair.play(Transport::Json).await?);
    }
    runtime.shutdown_background();
    let trip = ROUND_TRIP.as_secs_f64() * 1000.0;
    for (what, times) in [
        ("a move", plain),
        ("with a level-3 reply", answered),
        ("just after another", at_once),
    ] {
        let median = percentile(times, 0.5);
        let trips = median / trip;
        println!("{trip} ms from the database, {what}: {median:.0} ms, {trips:.1} round trips");
    }
    Ok(())
}

/// Passes bytes on half a round trip after they came.
async fn delay(mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin) {
    let (sender, mut on_the_way) = mpsc::channel(1024);
    let read = async move {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let due = Instant::now() + ROUND_TRIP / 2;
            let _ = sender.send((due, buffer[..length].to_vec())).await;
        }
    };
    let write = async move {
        while let Some((due, bytes)) = on_the_way.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
