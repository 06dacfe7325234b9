//! Whether a call costs more as a game grows longer, or the database larger.

use std::time::Instant;

use anyhow::Result;

use crate::percentile;
use crate::player::{Table, Transport};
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
        FROM (SELECT * FROM games WHERE state = 'finished' ORDER BY length(snapshot) LIMIT 1) AS model,
             generate_series((SELECT count(*) FROM games) + 1, $TOTAL) AS n
        RETURNING id)
    INSERT INTO events (game_id, time, seq, encoding, body) SELECT id, now(), 1, 1, '{}' FROM copies;
    VACUUM ANALYZE; CHECKPOINT";

pub async fn game_length(rig: &Rig) -> Result<()> {
    let mut table = Table::new(&rig.first.address, 205).await?;
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for _ in 0..15 * 205 {
        let took = table.play(Transport::Grpc).await?;
        match table.ply {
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

/// Two databases take turns, so that a change in the machine's speed touches both alike.
pub async fn stored_games() -> Result<()> {
    let mut sides = Vec::new();
    for total in [100_000, 1_000_000] {
        let rig = Rig::start().await?;
        let mut table = Table::new(&rig.first.address, 20).await?;
        for _ in 0..1200 {
            table.play(Transport::Grpc).await?;
        }
        rig.sql(&MORE_GAMES.replace("$TOTAL", &total.to_string()))
            .await?;
        sides.push((total, rig, table, Vec::new(), Vec::new()));
    }
    for _ in 0..1000 {
        for (_, rig, table, moves, lists) in &mut sides {
            moves.push(table.play(Transport::Grpc).await?);
            let began = Instant::now();
            let list = table.players[0].get(&rig.first.address, "games?page_size=20");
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
