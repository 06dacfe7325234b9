//! The lab's Go commands, run as a user runs them.

use std::fs;
use std::process::Command;

const LAB: &str = env!("CARGO_BIN_EXE_lab");

/// Standard output, or on failure standard error.
fn lab(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(LAB)
        .arg("go")
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

fn engine(level: u8) -> String {
    format!("'{LAB}' go engine --level {level} --playouts 500 --seed 1")
}

#[test]
fn the_higher_level_wins_a_match_that_is_stopped_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let results = folder.path().join("results.jsonl");
    let play = |second: &str, games| {
        let results = results.to_str().unwrap();
        lab(&[
            "match",
            &engine(5),
            second,
            "--games",
            games,
            "--results",
            results,
        ])
    };
    assert!(play(&engine(1), "2").unwrap().starts_with("+2 =0 -0"));
    let begun = fs::read_to_string(&results).unwrap();
    assert!(play(&engine(1), "4").unwrap().starts_with("+4 =0 -0"));
    let finished = fs::read_to_string(&results).unwrap();
    assert!(finished.starts_with(&begun));
    assert_eq!(finished.lines().count(), 4);
    assert!(play(&engine(2), "6").unwrap_err().contains("another match"));
}

#[test]
fn an_engine_that_plays_on_a_stone_forfeits() {
    let stubborn = r#"sh -c 'while read command; do printf "= A1\n\n"; done'"#;
    let report = lab(&["match", &engine(1), stubborn, "--games", "2"]).unwrap();
    assert!(report.starts_with("+2 =0 -0"), "{report}");
    assert!(report.contains("forfeits 0 and 2"), "{report}");
}

#[test]
fn training_lowers_the_loss_and_writes_a_file_of_the_shipped_size() {
    let folder = tempfile::tempdir().unwrap();
    let game = "(;GM[1]SZ[9];B[ee];W[ec];B[fc];W[fb];B[dc];W[ed];B[dd];W[fd];B[gc];W[fe])";
    let games = folder.path().join("games");
    fs::create_dir(&games).unwrap();
    fs::write(games.join("game.sgf"), game.repeat(2)).unwrap();
    for weights in ["playouts", "priors"] {
        let out = folder.path().join(weights);
        let [games, written] = [&games, &out].map(|path| path.to_str().unwrap());
        let log = lab(&["train", weights, "--games", games, "--out", written]).unwrap();
        let loss = |line: &str| line.split_once("loss ")?.1.split(';').next()?.parse().ok();
        let losses: Vec<f64> = log.lines().filter_map(loss).collect();
        assert!(losses.last() < losses.first(), "{log}");
        let shipped = format!("../engine/weights/go-{weights}.bin");
        assert_eq!(
            fs::read(out).unwrap().len(),
            fs::read(shipped).unwrap().len()
        );
    }
}
