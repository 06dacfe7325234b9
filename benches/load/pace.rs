//! What a move costs at the pace at which people play, where few calls share a statement.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::cost::Cpu;
use crate::player::{EngineGames, Pair, Transport};
use crate::replica::{Replica, Rig};
use crate::{bare, percentile};

const GAMES: usize = 600;
const INTERVAL: Duration = Duration::from_secs(2);
const MOVES_EACH: u32 = 10;
const GAME_LENGTH: usize = 100;

/// The connections over which `pgbench` spreads the same rate.
const BARE_CLIENTS: usize = 4;

pub async fn all(rig: &Rig) -> Result<()> {
    let rate = GAMES as f64 / INTERVAL.as_secs_f64();
    let floor = bare::measure(rig, BARE_CLIENTS, Some(rate), INTERVAL * MOVES_EACH).await?;
    let floor = floor.cpu;
    println!("at people's pace, the bare statement: {floor:.0} µs of CPU");
    let report = |what: &str, (cpu, latency): (Cpu, f64)| {
        let multiple = cpu.total() / floor;
        println!("{what}: {cpu}, {multiple:.1} times that; p99 {latency:.1} ms");
    };

    let address = &rig.first.address;
    let begin = async |place| {
        Pair::under_way(
            address,
            GAME_LENGTH,
            GAME_LENGTH * place / GAMES,
            Transport::Json,
        )
        .await
    };
    let mut pairs: Vec<_> = stream::iter(0..GAMES)
        .map(begin)
        .buffered(64)
        .try_collect()
        .await?;
    let play = async |pair: &mut Pair| pair.play(Transport::Json).await;
    report(
        "between people",
        measure(rig, &[&rig.first], &mut pairs, play).await?,
    );

    let begin = async |_| EngineGames::new(address).await;
    let mut games: Vec<_> = stream::iter(0..GAMES)
        .map(begin)
        .buffered(64)
        .try_collect()
        .await?;
    let reply = async |games: &mut EngineGames| games.play(Transport::Json).await;
    report(
        "against level 3",
        measure(rig, &[&rig.first], &mut games, reply).await?,
    );
    drop(games);

    let others = [rig.another_replica()?, rig.another_replica()?];
    let replicas = [&rig.first, &others[0], &others[1]];
    for pair in &mut pairs {
        pair.deal_round(&replicas);
    }
    // The first round opens the connections, and shows each replica each game and token.
    measure(rig, &replicas, &mut pairs, play).await?;
    let dealt = measure(rig, &replicas, &mut pairs, play).await?;
    report("between people, dealt round three replicas", dealt);
    Ok(())
}

/// Each game moves once an interval, at a moment of its own. Gives the cost, and the 99th percentile
/// of the time to answer.
async fn measure<G>(
    rig: &Rig,
    replicas: &[&Replica],
    games: &mut [G],
    play: impl AsyncFn(&mut G) -> Result<Duration>,
) -> Result<(Cpu, f64)> {
    let (before, began) = (Cpu::used(rig, replicas)?, Instant::now());
    let paced = games.iter_mut().map(async |game| {
        let (start, mut latencies) = (began + INTERVAL.mul_f64(rand::random()), Vec::new());
        for turn in 0..MOVES_EACH {
            tokio::time::sleep_until((start + INTERVAL * turn).into()).await;
            latencies.push(play(game).await?);
        }
        anyhow::Ok(latencies)
    });
    let latencies = try_join_all(paced).await?.concat();
    let cpu = Cpu::used(rig, replicas)?.per_move(before, latencies.len());
    Ok((cpu, percentile(latencies, 0.99)))
}
