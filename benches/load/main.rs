//! The load benchmark: `cargo bench --bench load [-- PART…]`. See `docs/performance.md`.
//!
//! It starts its own replicas and database, sends only to loopback, and ends by itself.

mod adaptive;
mod apps;
mod bare;
mod cost;
mod crowds;
mod distance;
mod flooder;
mod floods;
mod go_reviews;
mod growth;
mod pace;
mod player;
mod replica;
mod reviews;
mod streams;
mod throughput;

use std::time::Duration;

use anyhow::Result;

use self::replica::Rig;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    #[allow(
        deprecated,
        reason = "nothing here speaks TLS, but reqwest wants a provider"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let parts: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|each| each == part);

    let rig = Rig::start().await?;
    tokio::time::sleep(Duration::from_secs(6)).await;
    println!("idle replica: {} MB", rig.first.megabytes()?);
    if wanted("moves") {
        throughput::between_people(&rig).await?;
    }
    if wanted("pace") {
        pace::all(&rig).await?;
    }
    if wanted("trips") {
        distance::round_trips(&rig).await?;
    }
    if wanted("replies") {
        throughput::with_replies(&rig).await?;
    }
    if wanted("streams") {
        streams::delivery(&rig).await?;
        streams::takeover(&rig).await?;
        streams::many(&rig).await?;
    }
    if wanted("reviews") {
        reviews::planted_blunders(&rig).await?;
    }
    if let Some(folder) = std::env::var_os("TENGEN_BENCH_GO_GAMES")
        && wanted("go-reviews")
    {
        go_reviews::against_katago(&rig, folder.as_ref()).await?;
    } else if wanted("go-reviews") {
        println!("reviews of Go are not measured: TENGEN_BENCH_GO_GAMES names no folder of games");
    }
    if wanted("crowds") {
        crowds::all(&rig).await?;
    }
    if wanted("adaptive") {
        adaptive::simulated_players(&rig).await?;
    }
    if wanted("length") {
        growth::game_length(&rig).await?;
        growth::log_volume(&rig).await?;
    }
    if wanted("size") {
        growth::stored_games().await?;
    }
    rig.stop()?;
    if wanted("apps") {
        apps::all().await?;
    }
    if wanted("floods") {
        floods::all().await?;
    }
    Ok(())
}

/// The duration that `share` of the samples are within, in milliseconds.
fn percentile(mut samples: Vec<Duration>, share: f64) -> f64 {
    samples.sort();
    samples[((samples.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1000.0
}
