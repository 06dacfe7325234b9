//! Moves a second, beside what the database alone can do.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::cost::Cpu;
use crate::player::{EngineGames, Pair, Transport};
use crate::replica::Rig;
use crate::{bare, percentile};

const CLIENTS: usize = 64;
const SPAN: Duration = Duration::from_secs(8);
const GAME_LENGTH: usize = 100;

pub async fn between_people(rig: &Rig) -> Result<()> {
    let floor = bare::measure(rig, CLIENTS, None, SPAN).await?;
    println!(
        "flat out, the bare statement: {:.0} a second, {:.0} µs of CPU",
        floor.per_second, floor.cpu
    );
    let address = &rig.first.address;
    let begin = |place| {
        Pair::under_way(
            address,
            GAME_LENGTH,
            GAME_LENGTH * place / CLIENTS,
            Transport::Grpc,
        )
    };
    let mut pairs = try_join_all((0..CLIENTS).map(begin)).await?;
    for transport in [Transport::Grpc, Transport::Json] {
        let (before, began) = (Cpu::used(rig, &[&rig.first])?, Instant::now());
        let flat_out = pairs.iter_mut().map(async |pair| {
            let mut moves = 0;
            while began.elapsed() < SPAN {
                pair.play(transport).await?;
                moves += 1;
            }
            anyhow::Ok(moves)
        });
        let moves: u32 = try_join_all(flat_out).await?.into_iter().sum();
        let rate = f64::from(moves) / began.elapsed().as_secs_f64();
        let cpu = Cpu::used(rig, &[&rig.first])?.per_move(before, moves as usize);

        let interval = Duration::from_secs_f64(CLIENTS as f64 / (rate / 2.0));
        let began = Instant::now();
        let paced = pairs.iter_mut().zip(0..).map(async |(pair, place)| {
            let (mut due, mut latencies) = (began + interval * place / CLIENTS as u32, Vec::new());
            while due < began + SPAN {
                tokio::time::sleep_until(due.into()).await;
                // From when it was due, so that a stall counts against every move that it holds up.
                let lateness = due.elapsed();
                latencies.push(lateness + pair.play(transport).await?);
                due += interval;
            }
            anyhow::Ok(latencies)
        });
        let latency = percentile(try_join_all(paced).await?.concat(), 0.99);
        println!(
            "{transport:?}: {rate:.0} moves a second, {:.2} of pgbench; at half that, p99 {latency:.1} ms",
            rate / floor.per_second
        );
        println!(
            "  {cpu}, {:.1} times the statement's",
            cpu.total() / floor.cpu
        );
    }
    Ok(())
}

pub async fn with_replies(rig: &Rig) -> Result<()> {
    let players = try_join_all((0..CLIENTS).map(|_| EngineGames::new(&rig.first.address))).await?;
    let began = Instant::now();
    let play = async |mut games: EngineGames| {
        let mut moves = 0;
        while began.elapsed() < SPAN {
            games.play(Transport::Grpc).await?;
            moves += 1;
        }
        anyhow::Ok(moves)
    };
    let moves: u32 = try_join_all(players.into_iter().map(play))
        .await?
        .into_iter()
        .sum();
    println!(
        "moves with a level-3 reply: {:.0} a second",
        f64::from(moves) / began.elapsed().as_secs_f64()
    );
    Ok(())
}
