//! A Swiss on three replicas that are being killed.

use std::collections::HashSet;

use futures_util::future::join_all;
use http::Method;

use crate::harness::*;
use crate::tournaments::{organise, seated};

const PLAYERS: usize = 21;
const ROUNDS: u64 = 5;

/// Repeats a call under one key, at one replica after another, until it is answered.
async fn insist(client: &Client, addresses: &[String], method: Method, path: &str) -> Answer {
    let (client, mut next) = (
        client.keyed(&rand::random::<u64>().to_string()),
        addresses.iter().cycle(),
    );
    let attempt = async || {
        let request = client.at(next.next()?).request(method.clone(), path);
        Answer::of(request)
            .await
            .ok()
            .filter(|answer| answer.status != 503)
    };
    eventually(path, attempt).await
}

#[tokio::test(flavor = "multi_thread")]
async fn no_round_is_paired_twice_or_left_out() {
    let world = World::new().await;
    let addresses = [(); 3].map(|()| format!("127.0.0.1:{}", free_port()));
    let start =
        async |index: usize| Some(world.replica(&[("TENGEN_LISTEN", &addresses[index])]).await);
    let mut replicas = join_all((0..3).map(start)).await;
    let app = world.app(replicas[0].as_ref().unwrap(), "root").await;
    let players: Vec<_> = (0..PLAYERS)
        .map(|id| json!({"external_id": id.to_string()}))
        .collect();
    let path = organise(&app, json!({"players": players, "rounds": ROUNDS})).await;
    let get = async |path: String| insist(&app, &addresses, Method::GET, &path).await.ok();
    let end_round = async || {
        for game in list(&get(format!("{path}/games?state=ACTIVE")).await["games"]) {
            let loser = app.acting_for(seated(game)[rand::random_range(0..2)]);
            insist(
                &loser,
                &addresses,
                Method::POST,
                &format!("{}/resign", path_of(game)),
            )
            .await
            .ok();
        }
    };

    // A round stops with its games added and not committed, for as long as the test holds this lock.
    world
        .execute(
            "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$
                   BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NULL; END $$;
                   CREATE TRIGGER stall AFTER INSERT ON pairings EXECUTE FUNCTION stall()",
        )
        .await;
    let stalled = format!(
        "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = '{}' AND wait_event = 'advisory'",
        world.name
    );

    for round in 1..=ROUNDS {
        let mut gate = world.connect().await;
        let kills_all = round == 1 || round == 3;
        if kills_all {
            sqlx::raw_sql("SELECT pg_advisory_lock(7)")
                .execute(&mut gate)
                .await
                .unwrap();
        }
        let cause = async {
            match round {
                1 => drop(
                    insist(&app, &addresses, Method::POST, &format!("{path}/start"))
                        .await
                        .ok(),
                ),
                _ => end_round().await,
            }
        };
        let faults = async {
            let victims = match kills_all {
                true => {
                    eventually("a round to stall", async || {
                        (world.ask(&stalled).await == "true").then_some(())
                    })
                    .await;
                    vec![0, 1, 2]
                }
                false => {
                    pause(rand::random_range(0..200)).await;
                    vec![round as usize % 3]
                }
            };
            victims
                .iter()
                .for_each(|&index| drop(replicas[index].take()));
            drop(gate);
            for (&index, replica) in victims
                .iter()
                .zip(join_all(victims.iter().map(|&index| start(index))).await)
            {
                replicas[index] = replica;
            }
        };
        tokio::join!(cause, faults);
        eventually("the round", async || {
            (get(path.clone()).await["round"] == round).then_some(())
        })
        .await;
    }
    end_round().await;
    app.until(&path, is_finished).await;

    // All games of the realm, so that one which no table knows of would show.
    let games = app.all("/v1/app/games?page_size=200", "games").await;
    let (mut pairs, mut seats) = (HashSet::new(), HashSet::new());
    for game in &games {
        let mut pair = seated(game);
        pair.sort();
        assert!(
            pairs.insert(pair)
                && pair
                    .iter()
                    .all(|&name| seats.insert((name, number(&game["round"]))))
        );
    }
    assert_eq!(games.len() as u64, ROUNDS * (PLAYERS as u64 / 2));
    let table = app
        .all(&format!("{path}/standings?page_size=200"), "standings")
        .await;
    assert!(
        table
            .iter()
            .all(|line| column(list(&line["rounds"]), "round") == json!([1, 2, 3, 4, 5]))
    );
    assert_eq!(
        table.iter().map(|line| number(&line["wins"])).sum::<u64>(),
        games.len() as u64
    );
    let mut events = app.feed(&mut String::new()).await;
    events.retain(|event| event["type"] == "tournament.round_started");
    assert_eq!(
        events
            .iter()
            .map(|event| number(&event["tournament"]["round"]))
            .collect::<Vec<_>>(),
        [1, 2, 3, 4, 5]
    );
}
