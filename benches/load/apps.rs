//! What a move costs in an app's realm, beside one in the default realm.
//!
//! The realms take turns in short rounds, so that a change in the machine's speed meets all alike.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use rand::seq::SliceRandom;
use serde_json::json;

use crate::cost::Cpu;
use crate::player::{Pair, Player, Transport, new_key, text};
use crate::replica::{NO_LIMITS, Rig};

const GAMES: usize = 600;
const GAME_LENGTH: usize = 100;
const INTERVAL: Duration = Duration::from_secs(2);
const FLAT_OUT_CLIENTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Default,
    AppWithTokens,
    AppWithHeader,
}

struct Realm {
    kind: Kind,
    app: Option<Player>,
    pairs: Vec<Pair>,
}

pub async fn all() -> Result<()> {
    // Connections lie idle between a realm's rounds, and must not be closed just as they are used.
    let flags = [
        NO_LIMITS,
        ["--webhook-networks", "127.0.0.1"],
        ["--client-timeout-ms", "900000"],
    ];
    let rig = Rig::with(&flags.concat()).await?;
    let account = json!({"username": "root", "password": "a long password"});
    rig.add_admin("root", "a long password")?;
    let anyone = Player::connect(&rig.first.address).await?;
    let admin = anyone.session("auth/login", account).await?;
    let mut realms = Vec::new();
    for kind in [Kind::Default, Kind::AppWithTokens, Kind::AppWithHeader] {
        realms.push(Realm::new(&rig, &admin, kind).await?);
    }
    println!("flat out:");
    compare(&rig, &mut realms, 15, true).await?;
    println!("at people's pace:");
    compare(&rig, &mut realms, 21, false).await?;

    println!("at people's pace, with a webhook for every event:");
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}/", listener.local_addr()?);
    let receiver = axum::Router::new().fallback(async |_: String| ());
    tokio::spawn(axum::serve(listener, receiver).into_future());
    realms.remove(1);
    for app in realms.iter().flat_map(|realm| &realm.app) {
        app.post("app/webhooks", json!({"url": url})).await?;
    }
    // The first round prepares the statements and opens the connections.
    realms[1].round(&rig, false).await?;
    compare(&rig, &mut realms, 5, false).await?;
    rig.stop()
}

/// Prints each realm's cost of a move, and its ratio to that of the first in the same round.
async fn compare(rig: &Rig, realms: &mut [Realm], rounds: usize, is_flat_out: bool) -> Result<()> {
    let mut costs = vec![Vec::new(); realms.len()];
    let mut order: Vec<_> = (0..realms.len()).collect();
    for _ in 0..rounds {
        // Or work that one realm leaves behind would always be charged to the same other.
        order.shuffle(&mut rand::rng());
        for &place in &order {
            costs[place].push(realms[place].round(rig, is_flat_out).await?);
        }
    }
    for (own, realm) in costs.iter().zip(realms) {
        let mean = |part: fn(&Cpu) -> f64| own.iter().map(part).sum::<f64>() / rounds as f64;
        let cpu = Cpu {
            replicas: mean(|cpu| cpu.replicas),
            postgres: mean(|cpu| cpu.postgres),
        };
        let ratios = own
            .iter()
            .zip(&costs[0])
            .map(|(own, base)| own.total() / base.total());
        let (ratio, margin) = mean_and_margin(&ratios.collect::<Vec<_>>());
        println!("  {:?}: {cpu}, {ratio:.3} ± {margin:.3} times", realm.kind);
    }
    Ok(())
}

impl Realm {
    async fn new(rig: &Rig, admin: &Player, kind: Kind) -> Result<Realm> {
        let key = match kind {
            Kind::Default => None,
            _ => Some(text(
                &admin.post("admin/apps", json!({"name": "Load"})).await?["key"],
            )),
        };
        let begin = async |place| {
            let anyone = Player::connect(&rig.first.address).await?;
            let person = async || match key.as_ref().map(|key| anyone.bearing(key)) {
                None => anyone.guest().await,
                Some(app) if kind == Kind::AppWithTokens => {
                    app.session("auth/exchange", json!({"external_id": new_key()}))
                        .await
                }
                Some(app) => app.acted_for().await,
            };
            let mut pair = Pair::of([person().await?, person().await?], GAME_LENGTH).await?;
            for _ in 0..2 + place % (GAME_LENGTH - 2) {
                pair.play(Transport::Json).await?;
            }
            anyhow::Ok(pair)
        };
        let pairs = stream::iter(0..GAMES)
            .map(begin)
            .buffered(64)
            .try_collect()
            .await?;
        let app = key.map(|key| admin.bearing(&key));
        Ok(Realm { kind, app, pairs })
    }

    /// The cost of a move over one interval, that of numbering its event included.
    async fn round(&mut self, rig: &Rig, is_flat_out: bool) -> Result<Cpu> {
        let (before, began) = (Cpu::used(rig, &[&rig.first])?, Instant::now());
        let clients = if is_flat_out { FLAT_OUT_CLIENTS } else { GAMES };
        let play = self.pairs.iter_mut().take(clients).map(async |pair| {
            if !is_flat_out {
                tokio::time::sleep(INTERVAL.mul_f64(rand::random())).await;
            }
            let mut moves = 0;
            while moves == 0 || is_flat_out && began.elapsed() < INTERVAL {
                pair.play(Transport::Json).await?;
                moves += 1;
            }
            anyhow::Ok(moves)
        });
        let moves: usize = try_join_all(play).await?.into_iter().sum();
        if let Some(app) = &self.app {
            // Each read numbers up to 5,000 events.
            for _ in 0..moves.div_ceil(4500) {
                app.get(&rig.first.address, "app/events?page_size=1")
                    .await?;
            }
        }
        // A webhook's last deliveries belong to this round.
        let has_job = "SELECT EXISTS (SELECT FROM jobs WHERE kind = 'deliver_webhook')";
        for _ in 0..100 {
            tokio::time::sleep(Duration::from_millis(150)).await;
            if rig.ask(has_job).await? == "false" {
                break;
            }
        }
        Ok(Cpu::used(rig, &[&rig.first])?.per_move(before, moves))
    }
}

/// The margin is two standard errors.
fn mean_and_margin(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|each| (each - mean).powi(2)).sum();
    (mean, 2.0 * (squares / (count - 1.0) / count).sqrt())
}
