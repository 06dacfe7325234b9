//! Where the adaptive engine settles against players of known strength.
//!
//! A simulated player copies the moves of the engine at a fixed level, from a second game.

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use crate::player::{Player, text};
use crate::replica::Rig;

const PLAYERS: usize = 10;
const GAMES: usize = 20;
/// The games that are left out of the figures.
const SETTLING: usize = 9;

pub async fn simulated_players(rig: &Rig) -> Result<()> {
    let host = Player::connect(&rig.first.address).await?;
    for (name, rules) in [
        ("Gomoku", json!({"gomoku": {}})),
        ("Go 9×9", json!({"go": {"size": 9}})),
    ] {
        for level in [2, 4, 6] {
            let careers = stream::iter(0..PLAYERS).map(|_| career(&host, &rules, level));
            let careers: Vec<_> = careers.buffer_unordered(2).try_collect().await?;
            let later: Vec<_> = careers
                .iter()
                .flat_map(|games| &games[SETTLING..])
                .collect();
            let count = later.len() as f64;
            let score = later.iter().map(|(_, score)| score).sum::<f64>() / count;
            let mean = later.iter().map(|&&(met, _)| met).sum::<u64>() as f64 / count;
            let tenth: Vec<_> = careers.iter().map(|games| games[SETTLING].0).collect();
            println!(
                "{name}, level {level}: game 10 is at levels {tenth:?}; from then on the mean level is {mean:.1} \
                 and the score {:.0}% of {count}",
                100.0 * score
            );
        }
    }
    Ok(())
}

/// The level met and the score in each game of a new player, who has each seat by turns.
async fn career(host: &Player, rules: &Value, level: u8) -> Result<Vec<(u64, f64)>> {
    let (player, copier) = (host.guest().await?, host.guest().await?);
    let mut games = Vec::new();
    for seat in (0..GAMES).map(|game| game % 2) {
        let create = async |who: &Player, engine: Value, seat: usize| {
            let first_mover = ["ME", "OPPONENT"][seat];
            who.post(
                "games",
                json!({"rules": rules, "opponent": {"engine": engine}, "first_mover": first_mover}),
            )
            .await
        };
        let mut boards = [
            (
                &player,
                create(&player, json!({"adaptive": true}), seat).await?,
            ),
            (
                &copier,
                create(&copier, json!({"level": level}), 1 - seat).await?,
            ),
        ];
        let met = boards[0].1["seats"][1 - seat]["engine"]["level"]
            .as_u64()
            .unwrap_or(0);
        let ended = relay(&mut boards).await?;
        let score = match ended["result"]["winner_seat"].as_u64() {
            Some(0) => 0.5,
            winner => f64::from(winner == Some(seat as u64 + 1)),
        };
        games.push((met, score));
    }
    Ok(games)
}

/// Plays each engine's moves in the other game, and gives the first game once it has ended.
async fn relay(boards: &mut [(&Player, Value); 2]) -> Result<Value> {
    while boards[0].1["state"] != "FINISHED" {
        let [own, copied] = [0, 1].map(|board| moves(&boards[board].1));
        let scoring = &boards[0].1["position"]["go"]["scoring_phase"];
        let (board, verb, body) = if scoring.is_object() {
            (
                0,
                "moves",
                json!({"accept_dead": {"points": scoring["dead"]}}),
            )
        } else if let Some(point) = copied.get(own.len()) {
            (0, "moves", json!({"point": point}))
        } else if let Some(point) = own
            .get(copied.len())
            .filter(|_| boards[1].1["state"] == "ACTIVE")
        {
            (1, "moves", json!({"point": point}))
        } else {
            // The copied engine has resigned.
            (0, "resign", json!({}))
        };
        let (who, game) = &mut boards[board];
        *game = who
            .post(&format!("games/{}/{verb}", text(&game["id"])), body)
            .await?["game"]
            .take();
    }
    Ok(boards[0].1.take())
}

fn moves(game: &Value) -> Vec<Value> {
    let position = game["position"]
        .as_object()
        .and_then(|kinds| kinds.values().next());
    position
        .and_then(|position| position["moves"].as_array().cloned())
        .unwrap_or_default()
}
