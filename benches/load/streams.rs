//! What crosses from one replica to another, and what open streams cost.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;

use crate::percentile;
use crate::player::{Pair, Player, Transport};
use crate::replica::Rig;

const STREAMS: usize = 10_000;

/// Reads server-sent events up to the next move.
async fn next_move(events: &mut reqwest::Response) -> Result<()> {
    while !String::from_utf8_lossy(&events.chunk().await?.context("the stream ended")?)
        .contains("\"moved\"")
    {}
    Ok(())
}

pub async fn delivery(rig: &Rig) -> Result<()> {
    let other = rig.another_replica()?;
    let mut delays = Vec::new();
    for _ in 0..3 {
        let mut pair = Pair::new(&rig.first.address, 200).await?;
        let mut events = pair.players[0]
            .get(&other.address, &format!("games/{}/watch", pair.game))
            .await?;
        for _ in 0..200 {
            let began = Instant::now();
            tokio::try_join!(pair.play(Transport::Grpc), next_move(&mut events))?;
            delays.push(began.elapsed());
        }
    }
    println!(
        "a move to a watcher on another replica: p99 {:.1} ms",
        percentile(delays, 0.99)
    );
    Ok(())
}

pub async fn takeover(rig: &Rig) -> Result<()> {
    let doomed = rig.another_replica()?;
    let player = Player::connect(&doomed.address).await?;
    let game = player
        .create(json!({"engine": {"level": 8}}), &["h8", "h9", "m3", "k12"])
        .await?;
    let mut events = player
        .get(&rig.first.address, &format!("games/{game}/watch"))
        .await?;
    player
        .post(
            &format!("games/{game}/moves"),
            json!({"point": "g9", "wait_ms": 0}),
        )
        .await?;
    drop(doomed);
    let began = Instant::now();
    for _ in 0..2 {
        next_move(&mut events).await?;
    }
    println!(
        "a level-8 reply after its replica is killed: {:.1} s",
        began.elapsed().as_secs_f64()
    );
    Ok(())
}

pub async fn many(rig: &Rig) -> Result<()> {
    let other = rig.another_replica()?;
    let mut pairs = Vec::new();
    for _ in 0..100 {
        pairs.push(Pair::new(&rig.first.address, 200).await?);
    }
    let open = async |pair: &Pair| {
        pair.players[0]
            .get(&other.address, &format!("games/{}/watch", pair.game))
            .await
    };
    let mut open: Vec<_> = stream::iter(pairs.iter().cycle().take(STREAMS))
        .map(open)
        .buffered(64)
        .try_collect()
        .await?;
    for pair in &mut pairs {
        pair.play(Transport::Grpc).await?;
    }
    for events in &mut open {
        next_move(events).await?;
    }
    tokio::time::sleep(Duration::from_secs(2)).await;
    println!(
        "{STREAMS} open streams, each sent a move: {} MB",
        other.megabytes()?
    );
    Ok(())
}
