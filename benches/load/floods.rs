//! One caller floods a replica that has the default limits, while another user moves and signs in.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::sleep;

use crate::flooder::{Flooder, Statuses, long_go_game};
use crate::percentile;
use crate::player::{Pair, Player, Transport};
use crate::replica::Rig;

/// Each flood is sent again and again for this long.
const DURATION: Duration = Duration::from_secs(12);
/// The flood of storage goes on until it is refused, or for this long.
const LONGEST_FILLING: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(250);

const MOVE_INTERVAL: Duration = Duration::from_millis(40);
const SIGN_IN_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug)]
enum Flood {
    None,
    Lobby,
    Imports,
    Pictures,
    OwnKey,
    Storage,
    StalledUploads,
    HealthWatches,
    Reads,
}

pub async fn all() -> Result<()> {
    use Flood::*;
    let floods = [
        None,
        Lobby,
        Imports,
        Pictures,
        OwnKey,
        Storage,
        StalledUploads,
        HealthWatches,
        Reads,
    ];
    for flood in floods {
        let rig = Rig::with_default_limits().await?;
        let measured = measure(&rig, flood).await;
        rig.stop()?;
        measured?;
    }
    Ok(())
}

async fn measure(rig: &Rig, flood: Flood) -> Result<()> {
    let address = rig.first.address.clone();
    let (mut pair, member) = (
        Pair::new(&address, 200).await?,
        Player::connect(&address).await?,
    );
    let account = json!({"username": "ada", "password": "a long password"});
    member.post("auth/register", account.clone()).await?;

    // On a thread of its own, so that its sending and reading is in nobody's measured time.
    let (ready, is_ready) = tokio::sync::oneshot::channel();
    let flooding = tokio::task::spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(send(&address, flood, || _ = ready.send(())))
    });
    let _ = is_ready.await;

    let moves = async {
        let mut samples = Samples::default();
        while !flooding.is_finished() {
            samples.time(pair.play(Transport::Json)).await;
            sleep(MOVE_INTERVAL).await;
        }
        samples
    };
    let sign_ins = async {
        let mut samples = Samples::default();
        while !flooding.is_finished() {
            let sign_in = member.sign_in(&account, samples.times.len());
            samples.time(sign_in).await;
            sleep(SIGN_IN_INTERVAL).await;
        }
        samples
    };
    let (moves, sign_ins) = tokio::join!(moves, sign_ins);
    let statuses = flooding.await??;
    println!(
        "{flood:?}: move {}; sign-in {}; peak {} MB; {} MB stored; {} outages; the flood got {statuses:?}",
        moves.describe(),
        sign_ins.describe(),
        rig.first.peak_megabytes()?,
        rig.ask("pg_total_relation_size('events') / 1000000")
            .await?,
        rig.ask("SELECT count(*) FROM outages").await?,
    );
    Ok(())
}

#[derive(Default)]
struct Samples {
    times: Vec<Duration>,
    failures: usize,
}

impl Samples {
    async fn time<T>(&mut self, call: impl Future<Output = Result<T>>) {
        let began = Instant::now();
        self.failures += usize::from(call.await.is_err());
        self.times.push(began.elapsed());
    }

    fn describe(self) -> String {
        let (count, failures) = (self.times.len(), self.failures);
        let time = percentile(self.times, 0.99);
        format!("p99 {time:.0} ms of {count}, {failures} failed")
    }
}

/// Prepares, says that it is `ready`, and floods. Gives how often each status came.
async fn send(address: &str, flood: Flood, ready: impl FnOnce()) -> Result<Statuses> {
    let flooder = Flooder::new(address).await?;
    let long_game =
        json!({"rules": {"go": {}}, "opponent": {"anyone": {}}, "moves": long_go_game(1990)});
    let game = match flood {
        Flood::Lobby => {
            // With the other two guests at their game, this fills the quota of the address.
            for _ in 0..98 {
                flooder.create(&long_game).await?;
            }
            String::new()
        }
        Flood::Reads => flooder.create(&long_game).await?,
        Flood::Pictures => {
            let rules = json!({"lianliankan": {"width": 30, "height": 16}});
            let request = json!({"rules": rules, "opponent": {"solo": {}}});
            flooder.create(&request).await?
        }
        _ => {
            let request = json!({"rules": {"gomoku": {}}, "opponent": {"solo": {}}});
            flooder.create(&request).await?
        }
    };
    let line = long_go_game(1990).join(" ");
    let line = &line[..line[..(1 << 20) / 200 - 1].rfind(' ').unwrap_or(0)];
    let file = bytes::Bytes::from(format!("{line}\n").repeat(200));
    let import = |key: String| flooder.post("games/import?game=GO", file.clone(), key);
    let get = async |path: &str, count| join_all((0..count).map(|_| flooder.get(path))).await;

    ready();
    let (began, mut statuses) = (Instant::now(), BTreeMap::new());
    let mut held = Vec::new();
    for round in 0.. {
        let answers = match flood {
            Flood::None => Vec::new(),
            Flood::Lobby => get("lobby?page_size=200", 100).await,
            Flood::Pictures => get(&format!("games/{game}/export?format=png"), 120).await,
            Flood::Reads => get(&format!("games/{game}"), 1000).await,
            Flood::Imports => join_all((0..20).map(|_| import(String::new()))).await,
            Flood::Storage => vec![import(String::new()).await],
            Flood::OwnKey => {
                let (key, path) = (round.to_string(), format!("games/{game}/moves"));
                let body = json!({"point": format!("{},{}", round % 15, round / 15 % 15)});
                let play = async {
                    sleep(Duration::from_secs(2)).await;
                    let play = |_| flooder.post(&path, body.to_string().into(), key.clone());
                    join_all((0..20).map(play)).await
                };
                let (imported, mut played) = tokio::join!(import(key.clone()), play);
                played.push(imported);
                played
            }
            Flood::StalledUploads if round == 0 => {
                let stalled = join_all((0..600).map(|_| flooder.stall(&file[1..]))).await;
                held.extend(stalled);
                Vec::new()
            }
            Flood::HealthWatches if round == 0 => {
                let watches = stream::iter(0..24_000).map(|number| flooder.watch_health(number));
                watches.buffer_unordered(200).collect().await
            }
            Flood::StalledUploads | Flood::HealthWatches => Vec::new(),
        };
        let is_over = match flood {
            Flood::Storage => answers != [200] || began.elapsed() > LONGEST_FILLING,
            _ => began.elapsed() > DURATION,
        };
        for status in answers {
            *statuses.entry(status).or_default() += 1;
        }
        if is_over {
            break;
        }
        sleep(PAUSE).await;
    }
    Ok(statuses)
}
