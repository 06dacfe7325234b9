//! Whether a review finds a blunder that was planted in an engine's game, and what it costs.

use anyhow::Result;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::player::Player;
use crate::replica::Rig;

const GAMES: usize = 10;
const OPENINGS: [&[&str]; 3] = [
    &["h8", "h9", "j10", "i9", "h11"],
    &["h8", "i9", "f6"],
    &["h8", "h9", "h6", "i10", "i6", "i9"],
];

pub async fn planted_blunders(rig: &Rig) -> Result<()> {
    let player = Player::connect(&rig.first.address).await?;
    let dice = &mut StdRng::seed_from_u64(1);
    let (mut found, mut games, mut moves, mut cpu_seconds) = (0, 0, 0, 0.0);
    for opening in OPENINGS.iter().cycle().take(10 * GAMES) {
        let Some((game, planted)) = careless_game(&player, opening, dice).await? else {
            continue;
        };
        let before = rig.first.cpu_seconds()?;
        let review = player.review(&game, json!({})).await?;
        cpu_seconds += rig.first.cpu_seconds()? - before;
        moves += review["total_moves"].as_u64().unwrap_or(0);
        let judgment = &review["moves"][planted - 1]["judgment"];
        found += usize::from(
            (judgment == "BLUNDER" || judgment == "MISSED_WIN") && review["losing_ply"] == planted,
        );
        games += 1;
        if games == GAMES {
            break;
        }
    }
    println!("planted blunders named as the move that lost: {found} of {games}");
    println!(
        "a review: {:.1} s of CPU for each 50 moves",
        cpu_seconds / moves as f64 * 50.0
    );
    Ok(())
}

/// Plays by hints, but for one move on the top edge by a side that stood at 40% or better. Gives the
/// game and that ply, if that side went on to lose.
async fn careless_game(
    player: &Player,
    opening: &[&str],
    dice: &mut StdRng,
) -> Result<Option<(String, usize)>> {
    let id = player.create(json!({"solo": {}}), opening).await?;
    let (earliest, mut planted) = (dice.random_range(12..24), None);
    let mut game = json!({"position": {"gomoku": {"moves": opening}}});
    while game["result"].is_null() {
        let moves = &game["position"]["gomoku"]["moves"];
        let ply = moves.as_array().map_or(0, Vec::len) + 1;
        if planted.is_none() && ply > 60 {
            return Ok(None);
        }
        let action = if planted.is_none() && ply >= earliest && stands_well(player, moves).await? {
            planted = Some((ply, game["to_act"][0].clone()));
            json!({"point": format!("{},0", dice.random_range(0..3))})
        } else {
            player
                .post(&format!("games/{id}/hint"), json!({"think_ms": 30}))
                .await?["move"]
                .take()
        };
        game = player.post(&format!("games/{id}/moves"), action).await?["game"].take();
    }
    let winner = &game["result"]["winner_seat"];
    Ok(planted
        .filter(|(_, seat)| winner != seat && *winner != 0)
        .map(|(ply, _)| (id, ply)))
}

async fn stands_well(player: &Player, moves: &Value) -> Result<bool> {
    let request = json!({"rules": {"gomoku": {}}, "moves": moves, "max_nodes": 20_000});
    let analysis = player.post("positions/analyze", request).await?;
    Ok(analysis["candidates"][0]["win_probability"].as_f64() >= Some(0.4))
}
