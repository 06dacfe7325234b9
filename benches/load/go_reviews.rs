//! How far the built-in engine's reviews of Go agree with KataGo's, and what they cost.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use crate::player::{Player, text};
use crate::replica::Rig;

/// The points that make a move one to be flagged, and a blunder one that deserves its name.
const COSTLY: f32 = 10.0;
const REAL: f32 = 5.0;

#[derive(Deserialize)]
struct Judged {
    judgment: String,
    points_lost: Option<f32>,
}

/// Reviews each SGF file of a folder. KataGo's review is kept beside it, and used again.
pub async fn against_katago(rig: &Rig, folder: &Path) -> Result<()> {
    let player = Player::connect(&rig.first.address).await?;
    let (mut moves, mut cpu_seconds) = (Vec::new(), 0.0);
    for entry in fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))? {
        let record = entry?.path();
        if record.extension().is_none_or(|ending| ending != "sgf") {
            continue;
        }
        // Each review has a copy of its own, or one that names no engine would be KataGo's again.
        let review = async |request| {
            let imported = player.import(fs::read(&record)?).await?;
            let game = text(&imported["games"][0]["id"]);
            player.review(&game, request).await
        };
        let kept = record.with_extension("json");
        if !kept.exists() {
            let made = review(json!({"engine": "katago"})).await;
            let made = made.context("TENGEN_ENGINES must describe an engine named katago")?;
            fs::write(&kept, made["moves"].to_string())?;
        }
        let reference: Vec<Judged> = serde_json::from_slice(&fs::read(&kept)?)?;

        // It names no engine, since a baseline may be too old to take one.
        let before = rig.first.cpu_seconds()?;
        let own = review(json!({})).await?;
        cpu_seconds += rig.first.cpu_seconds()? - before;
        ensure!(
            own["engine"] != "katago",
            "KataGo must not be the default for reviews"
        );
        let own = Vec::<Judged>::deserialize(&own["moves"])?;
        ensure!(
            own.len() == reference.len(),
            "{} is of another game",
            kept.display()
        );
        for (own, reference) in own.into_iter().zip(reference) {
            moves.push((own.judgment, reference.points_lost.context("no points")?));
        }
    }
    ensure!(!moves.is_empty(), "{} holds no SGF file", folder.display());
    report(&moves);
    println!(
        "a review: {:.0} s of CPU for each 200 moves; the replica's peak was {} MB",
        cpu_seconds / moves.len() as f64 * 200.0,
        rig.first.peak_megabytes()?
    );
    Ok(())
}

/// Takes each move's judgment, with the points that it loses by KataGo.
fn report(moves: &[(String, f32)]) {
    let share = |name: &str, among: Vec<bool>| {
        let count = among.iter().filter(|&&holds| holds).count();
        let percent = 100.0 * count as f64 / among.len() as f64;
        println!("{name}: {count} of {}, {percent:.0}%", among.len());
    };
    let losing = |points: std::ops::Range<f32>| {
        let some = moves.iter().filter(move |(_, lost)| points.contains(lost));
        some.map(|(judgment, _)| judgment.as_str())
    };
    let is_flag = |judgment| matches!(judgment, "INACCURACY" | "MISTAKE" | "BLUNDER");
    let costly = || losing(COSTLY..f32::INFINITY);
    share(
        "costly moves that are flagged",
        costly().map(is_flag).collect(),
    );
    let as_blunders = costly().map(|judgment| judgment == "BLUNDER");
    share(
        "costly moves that are called blunders",
        as_blunders.collect(),
    );
    let blunders = moves.iter().filter(|(judgment, _)| judgment == "BLUNDER");
    share(
        "blunders that are real",
        blunders.map(|&(_, lost)| lost >= REAL).collect(),
    );
    share(
        "moves within a point that are flagged",
        losing(0.0..1.0).map(is_flag).collect(),
    );
}
