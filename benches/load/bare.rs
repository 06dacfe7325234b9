//! The floor: what the bare statement of a move costs, run by `pgbench`.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cost::Cpu;
use crate::replica::Rig;

const TABLES: &str = "
    DROP TABLE IF EXISTS bare_games, bare_events;
    CREATE TABLE bare_games (id integer PRIMARY KEY, seq integer NOT NULL, state text NOT NULL);
    CREATE TABLE bare_events (game_id integer, seq integer, body jsonb NOT NULL, PRIMARY KEY (game_id, seq));
    INSERT INTO bare_games SELECT id, 0, '' FROM generate_series(0, 63) AS id";

/// Updates a game where its version matches, and inserts an event.
const MOVE: &str = r#"
    WITH moved AS (UPDATE bare_games SET seq = seq + 1, state = repeat('x', 200)
                   WHERE id = :client_id AND seq = :seq RETURNING id, seq)
    INSERT INTO bare_events SELECT id, seq, '{"moved": {"point": [7, 7]}}' FROM moved;
    \set seq :seq + 1
"#;

pub struct Floor {
    pub per_second: f64,
    /// PostgreSQL's, in microseconds a statement.
    pub cpu: f64,
}

/// Flat out, or at `rate` statements a second.
pub async fn measure(
    rig: &Rig,
    clients: usize,
    rate: Option<f64>,
    span: Duration,
) -> Result<Floor> {
    rig.sql(TABLES).await?;
    let script = rig.folder.path().join("move.sql");
    std::fs::write(&script, MOVE)?;
    let mut pgbench = Command::new("pgbench");
    pgbench.args(["-n", "-M", "prepared", "-j", "2", "-D", "seq=0"]);
    pgbench.args([
        "-c",
        &clients.to_string(),
        "-T",
        &span.as_secs().to_string(),
    ]);
    pgbench.args(rate.map(|rate| format!("--rate={rate}")));
    let before = Cpu::used(rig, &[])?;
    let output = pgbench.arg("-f").arg(script).arg(&rig.url).output();
    let output = output.context("pgbench is not on PATH")?;
    // Its backends are counted once they have ended.
    tokio::time::sleep(Duration::from_millis(300)).await;
    let report = String::from_utf8_lossy(&output.stdout);
    let figure = |label: &str| {
        let text = report.lines().find_map(|line| line.strip_prefix(label));
        let figure = text.and_then(|text| text.split([' ', '/']).next()?.parse::<f64>().ok());
        figure.with_context(|| format!("pgbench: {}", String::from_utf8_lossy(&output.stderr)))
    };
    let count = figure("number of transactions actually processed: ")?;
    Ok(Floor {
        per_second: figure("tps = ")?,
        cpu: Cpu::used(rig, &[])?
            .per_move(before, count as usize)
            .postgres,
    })
}
