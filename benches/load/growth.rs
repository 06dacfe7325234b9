//! Whether a call costs more as a game grows longer, or the database larger.

use std::time::Instant;

use anyhow::Result;
use futures_util::future::try_join_all;
use serde_json::json;

use crate::percentile;
use crate::player::{Pair, Player, Transport};
use crate::replica::Rig;

/// Copies of one finished game, with an event each, spread over 10,000 users.
const MORE_GAMES: &str = "
    INSERT INTO users (id, realm_id, role, display_name, quota_holder)
    SELECT md5(n::text)::uuid, (SELECT id FROM realms), 'user', 'filler', md5(n::text)::uuid
    FROM generate_series(0, 9999) AS n ON CONFLICT DO NOTHING;
    WITH copies AS (
        INSERT INTO games (id, realm_id, creator_id, opponent_id, state, in_lobby, labels, seq, to_act,
                           seat_users, create_time, update_time, finish_time, snapshot_version, snapshot)
        SELECT (lpad(to_hex(n), 8, '0') || substr(md5(n::text), 9))::uuid, realm_id,
               md5((n % 10000)::text)::uuid, md5((n * 7 % 10000)::text)::uuid, state, false, '{}', 1, to_act,
               seat_users, create_time, update_time, now() - interval '1 day', snapshot_version, snapshot
        FROM (SELECT * FROM games WHERE state = 'finished' ORDER BY seq LIMIT 1) AS model,
             generate_series((SELECT count(*) FROM games) + 1, $TOTAL) AS n
        RETURNING id)
    INSERT INTO events (game_id, time, seq, encoding, body) SELECT id, now(), 1, 1, '{}' FROM copies;
    VACUUM ANALYZE; CHECKPOINT";

pub async fn game_length(rig: &Rig) -> Result<()> {
    let mut pair = Pair::new(&rig.first.address, 205).await?;
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for _ in 0..15 * 205 {
        let took = pair.play(Transport::Grpc).await?;
        match pair.ply {
            6..=15 => early.push(took),
            196.. => late.push(took),
            _ => {}
        }
    }
    let (early, late) = (percentile(early, 0.5), percentile(late, 0.5));
    println!(
        "move 10: {early:.2} ms; move 200: {late:.2} ms, {:.2} times as much",
        late / early
    );
    Ok(())
}

/// The bytes of write-ahead log for a move, early and late in timed games that go on side by side.
pub async fn log_volume(rig: &Rig) -> Result<()> {
    const GAMES: usize = 20;
    let black = Player::connect(&rig.first.address).await?;
    let players = [black.clone(), black.guest().await?];
    for game in ["gomoku", "go"] {
        let terms = json!({
            "rules": {game: {"size": 19}},
            "opponent": {"user": {"user_id": players[1].id}},
            "time_control": {"fischer": {"initial_ms": 3_600_000, "increment_ms": 5000}},
        });
        let begin = async |_| {
            let created = black.post("games", terms.clone()).await?;
            let id = created["id"].as_str().unwrap_or_default().to_owned();
            players[1]
                .post(&format!("games/{id}/join"), json!({}))
                .await?;
            anyhow::Ok(id)
        };
        let games = try_join_all((0..GAMES).map(begin)).await?;
        let mut written = Vec::new();
        for ply in 0..=250 {
            let sum = "SELECT pg_current_wal_insert_lsn() - '0/0'";
            written.push(rig.ask(sum).await?.parse::<f64>()?);
            // Gomoku gets a pattern with no five. In Go each side fills its own edge of the board.
            let (side, turn) = (ply % 2, ply / 2);
            let mut own = (0..361).filter(|cell| match game {
                "gomoku" => (cell % 19 / 2 + cell / 19) % 2 == side,
                _ => cell / 190 == side,
            });
            let cell = own.nth(turn).unwrap_or(0);
            for id in &games {
                let point = format!("{},{}", cell % 19, cell / 19);
                players[side].play_over_json(id, point).await?;
            }
        }
        let mean = |from: usize| (written[from + 50] - written[from]) / (50 * GAMES) as f64;
        let (early, late) = (mean(0), mean(200));
        println!(
            "WAL a move in timed {game}: {early:.0} bytes for moves 1 to 50, {late:.0} for 201 to 250, {:.2} times",
            late / early
        );
    }
    Ok(())
}

/// Two databases take turns, so that a change in the machine's speed touches both alike.
pub async fn stored_games() -> Result<()> {
    let mut sides = Vec::new();
    for total in [100_000, 1_000_000] {
        let rig = Rig::start().await?;
        let mut pair = Pair::new(&rig.first.address, 20).await?;
        for _ in 0..1200 {
            pair.play(Transport::Grpc).await?;
        }
        rig.sql(&MORE_GAMES.replace("$TOTAL", &total.to_string()))
            .await?;
        sides.push((total, rig, pair, Vec::new(), Vec::new()));
    }
    for _ in 0..1000 {
        for (_, rig, pair, moves, lists) in &mut sides {
            moves.push(pair.play(Transport::Grpc).await?);
            let began = Instant::now();
            let list = pair.players[0].get(&rig.first.address, "games?page_size=20");
            list.await?.bytes().await?;
            lists.push(began.elapsed());
        }
    }
    let mut costs = Vec::new();
    for (total, rig, _, moves, lists) in sides {
        let (a_move, a_list) = (percentile(moves, 0.5), percentile(lists, 0.5));
        println!("with {total} stored games: a move {a_move:.2} ms, a list of 20 {a_list:.2} ms");
        costs.push((a_move, a_list));
        rig.stop()?;
    }
    println!(
        "ten times the games: a move {:.2} times, a list {:.2} times",
        costs[1].0 / costs[0].0,
        costs[1].1 / costs[0].1
    );
    Ok(())
}
