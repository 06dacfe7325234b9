//! Two replicas on one database, with players and watchers on both, all at once.

use futures_util::future::join_all;
use rand::prelude::*;

use crate::harness::*;

/// Does random things in a game until it ends, and gives the events of every call that succeeded.
async fn meddle(player: Client, game: &str, seed: u64, resigns: bool) -> Vec<Value> {
    let (mut dice, mut acknowledged) = (StdRng::seed_from_u64(seed), Vec::new());
    for turn in 0..60 {
        let seen = player.get(game).await.ok();
        let offer = list(&seen["offers"])
            .first()
            .map(|offer| format!("offers/{}/accept", text(&offer["id"])));
        let answer = match (dice.random_range(0..6), offer) {
            _ if is_finished(&seen) => break,
            _ if resigns && turn > 40 => player.act(game, "resign").await,
            (0, _) => player.act(game, "undo").await,
            (1..=3, Some(accept)) => player.act(game, &accept).await,
            _ => {
                player
                    .play(game, empty_points(&seen).choose(&mut dice).unwrap())
                    .await
            }
        };
        match answer.status {
            200 => acknowledged.extend(list(&answer.ok()["events"]).to_vec()),
            status => assert!([400, 404].contains(&status), "{}", answer.text()),
        }
    }
    acknowledged
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_moves_undos_resignations_and_flags_leave_one_history() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let (black, white) = (first.guest().await, second.guest().await);
    let addresses = [first.address.as_str(), second.address.as_str()];

    let contest = async |seed: u64, initial_ms: u32| {
        let game = black
            .invite(
                &white,
                plus(
                    gomoku(),
                    json!({"time_control": {"fischer": {"initial_ms": initial_ms}}}),
                ),
            )
            .await;
        let watchers = addresses.map(async |address| {
            white
                .at(address)
                .stream(&format!("{game}/watch"))
                .await
                .rest()
                .await
        });
        let everybody = addresses
            .into_iter()
            .flat_map(|address| [black.at(address), white.at(address)]);
        let players = everybody
            .zip(seed * 4..)
            .map(|(player, seed)| meddle(player, &game, seed, initial_ms > 5000));
        let (watched, acknowledged) = tokio::join!(join_all(watchers), join_all(players));

        let log = black.events(&game).await;
        assert_gapless(&log);
        assert_eq!(
            kinds(&log).iter().position(|&kind| kind == "finished"),
            Some(log.len() - 1)
        );
        assert!(
            watched
                .iter()
                .all(|(seen, end)| *seen == log && end.is_none())
        );
        let mut acknowledged = acknowledged.concat();
        acknowledged.sort_by_key(|event| number(&event["seq"]));
        let by_the_service = usize::from(result(&black.get(&game).await.ok()).1 == "TIMEOUT");
        assert_eq!(acknowledged, log[2..2 + acknowledged.len()]);
        assert!(
            log.len() - 2 - acknowledged.len() <= 3 * by_the_service,
            "events that nobody was told of"
        );

        let mut standing = Vec::new();
        for event in &log {
            standing.extend(event["moved"]["point"].as_str());
            standing.truncate(
                event["undone"]["ply"]
                    .as_u64()
                    .map_or(usize::MAX, |ply| ply as usize),
            );
        }
        assert_eq!(moves(&black.get(&game).await.ok()), standing);
    };
    join_all(
        [(0, 600_000), (1, 600_000), (2, 400), (3, 900)]
            .map(|(seed, initial_ms)| contest(seed, initial_ms)),
    )
    .await;
}
