//! Moves a second, beside what the database alone can do.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use rand::seq::IteratorRandom;
use serde_json::json;
use tengen::v1::{game_update::ReplyState, position};

use crate::percentile;
use crate::player::{Player, Table, Transport};
use crate::replica::Rig;

const CLIENTS: usize = 64;
const SPAN: Duration = Duration::from_secs(8);
const GAME_LENGTH: usize = 100;

const BARE_TABLES: &str = "
    CREATE TABLE bare_games (id integer PRIMARY KEY, seq integer NOT NULL, state text NOT NULL);
    CREATE TABLE bare_events (game_id integer, seq integer, body jsonb NOT NULL, PRIMARY KEY (game_id, seq));
    INSERT INTO bare_games SELECT id, 0, '' FROM generate_series(0, 63) AS id";

/// Updates a game where its version matches, and inserts an event.
const BARE_MOVE: &str = r#"
    WITH moved AS (UPDATE bare_games SET seq = seq + 1, state = repeat('x', 200)
                   WHERE id = :client_id AND seq = :seq RETURNING id, seq)
    INSERT INTO bare_events SELECT id, seq, '{"moved": {"point": [7, 7]}}' FROM moved;
    \set seq :seq + 1
"#;

pub async fn between_people(rig: &Rig) -> Result<()> {
    let floor = pgbench(rig).await?;
    println!("pgbench, the bare move statement: {floor:.0} a second");
    let mut tables =
        try_join_all((0..CLIENTS).map(|_| Table::new(&rig.first.address, GAME_LENGTH))).await?;
    // Games are at every stage, as real ones are, so that they do not all end at the same moment.
    let advance = tables.iter_mut().zip(0..).map(async |(table, place)| {
        for _ in 0..GAME_LENGTH * place / CLIENTS {
            table.play(Transport::Grpc).await?;
        }
        anyhow::Ok(())
    });
    try_join_all(advance).await?;
    for transport in [Transport::Grpc, Transport::Json] {
        let began = Instant::now();
        let flat_out = tables.iter_mut().map(async |table| {
            let mut moves = 0;
            while began.elapsed() < SPAN {
                table.play(transport).await?;
                moves += 1;
            }
            anyhow::Ok(moves)
        });
        let moves: u32 = try_join_all(flat_out).await?.into_iter().sum();
        let rate = f64::from(moves) / began.elapsed().as_secs_f64();

        let interval = Duration::from_secs_f64(CLIENTS as f64 / (rate / 2.0));
        let began = Instant::now();
        let paced = tables.iter_mut().zip(0..).map(async |(table, place)| {
            let (mut due, mut latencies) = (began + interval * place / CLIENTS as u32, Vec::new());
            while due < began + SPAN {
                tokio::time::sleep_until(due.into()).await;
                // From when it was due, so that a stall counts against every move that it holds up.
                let lateness = due.elapsed();
                latencies.push(lateness + table.play(transport).await?);
                due += interval;
            }
            anyhow::Ok(latencies)
        });
        let latency = percentile(try_join_all(paced).await?.concat(), 0.99);
        println!(
            "{transport:?}: {rate:.0} moves a second, {:.2} of pgbench; at half that, p99 {latency:.1} ms",
            rate / floor
        );
    }
    Ok(())
}

pub async fn with_replies(rig: &Rig) -> Result<()> {
    let players = try_join_all((0..CLIENTS).map(|_| Player::connect(&rig.first.address))).await?;
    let began = Instant::now();
    let play = async |mut player: Player| {
        let mut replies = 0;
        while began.elapsed() < SPAN {
            let game = player.create(json!({"engine": {"level": 3}}), &[]).await?;
            let mut point = Some("7,7".to_owned());
            while let Some(next) = point.take().filter(|_| began.elapsed() < SPAN) {
                let update = player.play_over_grpc(&game, next).await?;
                replies += u32::from(update.reply_state() == ReplyState::Played);
                let position = update
                    .game
                    .filter(|game| game.result.is_none())
                    .and_then(|game| game.position?.game);
                if let Some(position::Game::Gomoku(position)) = position {
                    let central = (4..11).flat_map(|y| (4..11).map(move |x| (x, y)));
                    let empty = central.filter(|&(x, y)| position.board[y].as_bytes()[x] == b'.');
                    point = empty
                        .choose(&mut rand::rng())
                        .map(|(x, y)| format!("{x},{y}"));
                }
            }
        }
        anyhow::Ok(replies)
    };
    let replies: u32 = try_join_all(players.into_iter().map(play))
        .await?
        .into_iter()
        .sum();
    println!(
        "moves with a level-3 reply: {:.0} a second",
        f64::from(replies) / began.elapsed().as_secs_f64()
    );
    Ok(())
}

async fn pgbench(rig: &Rig) -> Result<f64> {
    rig.sql(BARE_TABLES).await?;
    let script = rig.folder.path().join("move.sql");
    std::fs::write(&script, BARE_MOVE)?;
    let mut pgbench = Command::new("pgbench");
    pgbench.args([
        "-n",
        "-M",
        "prepared",
        "-j",
        "2",
        "-D",
        "seq=0",
        "-c",
        &CLIENTS.to_string(),
    ]);
    let output = pgbench
        .args(["-T", &SPAN.as_secs().to_string(), "-f"])
        .arg(script)
        .arg(&rig.url)
        .output();
    let output = output.context("pgbench is not on PATH")?;
    let report = String::from_utf8_lossy(&output.stdout);
    let rate = report
        .lines()
        .find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok());
    rate.with_context(|| {
        format!(
            "pgbench failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
    })
}
