//! A thousand people at once: a tournament's rounds and a rush for matches, while others move.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::percentile;
use crate::player::{Pair, Player, Transport, text};
use crate::replica::Rig;

const PEOPLE: usize = 1000;
const RUSHES: usize = 3;
const MOVE_INTERVAL: Duration = Duration::from_millis(20);

/// Two people on a thread of their own, so that the crowd's clients are in none of their times.
struct Bystanders(std::sync::mpsc::Receiver<(Instant, Result<Duration>)>);

pub async fn all(rig: &Rig) -> Result<()> {
    let second = rig.another_replica()?;
    let addresses = [&rig.first.address, &second.address];
    let hosts = try_join_all(addresses.map(|address| Player::connect(address))).await?;
    let mut people = Vec::new();
    for number in 0..PEOPLE {
        let host = &hosts[number % 2];
        let account = json!({"username": format!("player{number}"), "password": "a long password"});
        people.push(host.session("auth/register", account).await?);
    }
    let bystanders = Bystanders::start(rig.first.address.clone());
    sleep(Duration::from_secs(6)).await;
    let began = Instant::now();
    sleep(Duration::from_secs(10)).await;
    println!(
        "with no crowd: {}",
        bystanders.during(&[(began, Instant::now())])
    );

    let terms = json!({"rules": {"gomoku": {}}, "rated": true, "time_control": {"per_move": {"limit_ms": 600_000}}});
    let report = |what: &str, spans: Vec<Span>| {
        let seconds: Vec<_> = spans
            .iter()
            .map(|(from, to)| (*to - *from).as_secs_f64())
            .collect();
        println!("{what}, s: {seconds:.2?}; {}", bystanders.during(&spans));
    };
    report("1,000 seekers matched", rushes(&people, &terms).await?);
    report(
        "a round of 1,000 paired and opened",
        swiss(rig, &people, &terms).await?,
    );
    Ok(())
}

type Span = (Instant, Instant);

/// From the first request to the last answer, with every seeker in a game that has begun.
async fn rushes(people: &[Player], terms: &Value) -> Result<Vec<Span>> {
    let (mut request, mut spans) = (terms.clone(), Vec::new());
    request["opponent"] = json!({"match": {}});
    for _ in 0..RUSHES {
        let began = Instant::now();
        let games = try_join_all(
            people
                .iter()
                .map(|person| person.post("games", request.clone())),
        )
        .await?;
        spans.push((began, Instant::now()));
        let started: Vec<_> = people
            .iter()
            .zip(&games)
            .filter(|(_, game)| game["state"] == "ACTIVE")
            .collect();
        ensure!(
            started.len() == PEOPLE / 2,
            "only {} games began",
            started.len()
        );
        for (person, game) in started {
            person
                .post(&format!("games/{}/abort", text(&game["id"])), json!({}))
                .await?;
        }
    }
    Ok(spans)
}

/// From the call to start, or from the last result of the round before, until the round is committed.
async fn swiss(rig: &Rig, people: &[Player], terms: &Value) -> Result<Vec<Span>> {
    let (mut request, organiser) = (terms.clone(), &people[0]);
    (request["name"], request["format"]) = (json!("Open"), json!("SWISS"));
    let path = format!(
        "tournaments/{}",
        text(&organiser.post("tournaments", request).await?["id"])
    );
    let join = format!("{path}/join");
    try_join_all(people.iter().map(|person| person.post(&join, json!({})))).await?;
    let by_id: HashMap<_, _> = people
        .iter()
        .map(|person| (person.id.clone(), person))
        .collect();
    let get = async |path: &str| {
        Ok::<Value, anyhow::Error>(
            organiser
                .get(&rig.first.address, path)
                .await?
                .json()
                .await?,
        )
    };

    let (mut began, mut spans) = (Instant::now(), Vec::new());
    let mut now = organiser.post(&format!("{path}/start"), json!({})).await?;
    while now["state"] != "FINISHED" {
        if now["round"] != spans.len() + 1 {
            sleep(Duration::from_millis(10)).await;
            now = get(&path).await?;
            continue;
        }
        spans.push((began, Instant::now()));
        ensure!(now["games_in_play"] == PEOPLE / 2);
        let (mut games, mut token) = (Vec::new(), String::new());
        while games.len() < PEOPLE / 2 {
            let page = get(&format!(
                "{path}/games?state=ACTIVE&page_size=200&page_token={token}"
            ))
            .await?;
            games.extend(page["games"].as_array().cloned().unwrap_or_default());
            token = text(&page["next_page_token"]);
        }
        let resign = async |game: Value| {
            let loser = by_id[&text(&game["seats"][rand::random_range(0..2_usize)]["user"]["id"])];
            loser
                .post(&format!("games/{}/resign", text(&game["id"])), json!({}))
                .await
        };
        let _: Vec<_> = stream::iter(games)
            .map(resign)
            .buffer_unordered(8)
            .try_collect()
            .await?;
        began = Instant::now();
    }
    Ok(spans)
}

impl Bystanders {
    /// They move until this is dropped.
    fn start(address: String) -> Bystanders {
        let (sender, moves) = std::sync::mpsc::channel();
        let play = async move {
            let mut pair = Pair::new(&address, 200).await?;
            while sender
                .send((Instant::now(), pair.play(Transport::Json).await))
                .is_ok()
            {
                sleep(MOVE_INTERVAL).await;
            }
            anyhow::Ok(())
        };
        std::thread::spawn(|| {
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?
                .block_on(play)
        });
        Bystanders(moves)
    }

    /// How the moves went that began within these spans.
    fn during(&self, spans: &[Span]) -> String {
        let mut moves: Vec<_> = self.0.try_iter().collect();
        moves.retain(|(time, _)| spans.iter().any(|(from, to)| (from..to).contains(&time)));
        let count = moves.len();
        let times: Vec<_> = moves
            .into_iter()
            .filter_map(|(_, time)| time.ok())
            .collect();
        let [median, tail] = [0.5, 0.99].map(|share| percentile(times.clone(), share));
        format!(
            "other moves: median {median:.1} ms, p99 {tail:.0} ms of {count}, {} failed",
            count - times.len()
        )
    }
}
