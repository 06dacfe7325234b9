//! What each release stored and offered, as `tests/releases/record.py` recorded it.
//!
//! The passwords and keys in those records guard nothing.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::*;

const PASSWORD: &str = "a long password";

/// The fields of any answer that the passing of time changes.
const DRIFTING: [&str; 2] = ["server_time", "deviation"];

/// The fields of an unfinished game that the passing of time changes.
const FLEETING: [&str; 4] = ["seq", "update_time", "deadline_time", "clock"];

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let releases: Vec<_> = entries
        .filter(|path| path.join("database.sql").exists())
        .collect();
    assert!(!releases.is_empty());
    releases
}

fn read(release: &Path, file: &str) -> String {
    fs::read_to_string(release.join(file)).unwrap()
}

/// Asserts that `now` holds all that `then` did. It may have more fields, and more events.
fn assert_holds(now: &Value, then: &Value, ignored: &[&str], place: &str) {
    match then {
        Value::Object(fields) => {
            for (name, then) in fields {
                if !DRIFTING.contains(&name.as_str()) && !ignored.contains(&name.as_str()) {
                    assert_holds(&now[name], then, ignored, &format!("{place}.{name}"));
                }
            }
        }
        Value::Array(items) => {
            assert!(
                place.ends_with(".events") || list(now).len() == items.len(),
                "{place}: {now}"
            );
            for (index, then) in items.iter().enumerate() {
                assert_holds(&now[index], then, ignored, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

async fn opens_and_plays_on(release: &Path, tampering: &str) {
    let world = World::new().await;
    world.execute(&read(release, "database.sql")).await;
    world.execute(tampering).await;
    let record: Value = read(release, "answers.json").parse().unwrap();
    let replica = world.replica(&[]).await;

    let root = replica.login("root", PASSWORD).await;
    let mut unfinished = Vec::new();
    for (path, then) in record["answers"].as_object().unwrap() {
        let is_unfinished = then["state"] == "ACTIVE" || then["state"] == "WAITING";
        let mut ignored = if is_unfinished {
            FLEETING.to_vec()
        } else {
            Vec::new()
        };
        // The racing engine plays on by itself.
        if is_unfinished
            && then["rules"]["lianliankan"].is_object()
            && then["seats"][1]["engine"].is_object()
        {
            ignored.extend(["position", "position_version", "actions"]);
        }
        assert_holds(&root.get(path).await.ok(), then, &ignored, path);
        unfinished.extend(is_unfinished.then_some(path));
    }

    let anyone = replica.anyone();
    let app = anyone.bearing(text(&record["app_key"]));
    let guest = json!({"refresh_token": record["guest_refresh_token"]});
    let players = [
        replica.login("ada", PASSWORD).await,
        replica.login("bob", PASSWORD).await,
        anyone.sign_in("/v1/auth/refresh", guest).await,
        app.sign_in("/v1/auth/exchange", json!({"external_id": "42"}))
            .await,
    ];
    // The record of 0.1.0 has neither.
    for (asker, answers) in [(&players[0], "answers_to_ada"), (&app, "answers_to_app")] {
        for (path, then) in record[answers].as_object().into_iter().flatten() {
            assert_holds(&asker.get(path).await.ok(), then, &[], path);
        }
    }
    assert!(unfinished.len() > 20);
    for path in unfinished {
        play_on(path, &root, &players).await;
    }
}

/// Has Bob join if a seat is empty, and then somebody play the hinted move.
async fn play_on(path: &str, root: &Client, players: &[Client; 4]) {
    let [ada, bob, ..] = players;
    if root.get(path).await.ok()["state"] == "WAITING" {
        let code = &ada.get(path).await.ok()["invite_code"];
        bob.post(&format!("{path}/join"), json!({"invite_code": code}))
            .await
            .ok();
    }
    let game = root.get(path).await.ok();
    let seat = &game["seats"][number(&game["to_act"][0]) as usize - 1];
    let player = players
        .iter()
        .find(|player| seat["user"]["id"] == player.id());
    let player = player.unwrap_or_else(|| panic!("nobody is to act in {game}"));
    let hint = player
        .post(&format!("{path}/hint"), json!({"think_ms": 20}))
        .await;
    let update = player.make(path, hint.ok()["move"].clone()).await.ok();
    assert!(number(&update["game"]["seq"]) > number(&game["seq"]));
    assert_gapless(&player.events(path).await);
}

#[tokio::test]
async fn each_releases_database_opens_whole_and_plays_on() {
    for release in releases() {
        opens_and_plays_on(&release, "").await;
    }
}

#[tokio::test]
async fn it_does_so_from_the_events_alone() {
    for release in releases() {
        opens_and_plays_on(&release, "UPDATE games SET snapshot_version = 0").await;
    }
}

#[test]
fn all_that_a_release_offered_is_still_offered() {
    let output = |argument| String::from_utf8(run(&[argument], &[], "").stdout).unwrap();
    let paths = &output("openapi").parse::<Value>().unwrap()["paths"];
    let text = output("--help")
        + include_str!("../../src/error.rs")
        + include_str!("../../src/error/cause.rs");
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
        .collect();
    for release in releases() {
        for offer in read(&release, "offered.txt").lines() {
            let is_offered = match offer.split_once(' ') {
                Some((method, path)) => paths[path][method.to_lowercase()].is_object(),
                None => words.contains(&offer),
            };
            assert!(is_offered, "{offer} is gone");
        }
    }
}
