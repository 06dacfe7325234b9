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
    format!("'{LAB}' go engine --level {level} --nodes 100 --seed 1")
}

#[test]
fn the_higher_level_wins_a_match_that_is_stopped_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let results = folder.path().join("results.jsonl");
    let play = |second: &str, games| {
        let results = results.to_str().unwrap();
        lab(&[
            "match",
            &engine(8),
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

/// Speaks as KataGo does. It likes every move alike, and gives Black the board by three points.
fn teacher() -> String {
    let (policy, owners) = ("0.01 ".repeat(361), "-0.5 ".repeat(361));
    let numbers = format!(
        "whiteWin 0.3 whiteLoss 0.7 whiteLead -3 policy {policy} policyPass 0.01 whiteOwnership {owners}"
    );
    let answer = format!(r#"case $command in kata-raw-nn*) echo "= {numbers}";; *) echo =;; esac"#);
    format!("sh -c 'while read command; do {answer}; echo; done'")
}

#[test]
fn labelled_games_are_resumed_and_become_samples_and_playout_weights() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (games, samples, weights) = (path("games"), path("samples"), path("playouts.bin"));
    lab(&["label", &teacher(), &games, "--files", "1"]).unwrap();
    let first = fs::read(path("games/000000.games")).unwrap();
    let refusal = lab(&["label", "false", &games, "--files", "2"]).unwrap_err();
    assert!(refusal.contains("setting up false"), "{refusal}");
    lab(&["label", &teacher(), &games, "--files", "2", "--every", "2"]).unwrap();
    assert_eq!(fs::read(path("games/000000.games")).unwrap(), first);

    lab(&["samples", &games, &samples]).unwrap();
    let mut positions = 0;
    for file in fs::read_dir(&samples).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let size: usize = name.split('.').nth(1).unwrap().parse().unwrap();
        let bytes = fs::read(file.path()).unwrap();
        let records = bytes.chunks_exact(13 + 8 * size * size);
        assert_eq!(records.remainder(), []);
        positions += records.len();
        for record in records {
            let number = |index: usize| f32::from_le_bytes(record.as_chunks().0[index]);
            let side = number(1) / 3.0;
            assert_eq!(side.abs(), 1.0);
            assert!((number(2) - (0.5 + 0.2 * side)).abs() < 1e-6);
            assert_eq!(f32::from(record[record.len() - 1] as i8), 64.0 * side);
        }
    }
    assert!(positions >= 2_000);

    let report = lab(&["playouts", &games, "--out", &weights]).unwrap();
    assert!(
        report.starts_with(&format!("{positions} positions")),
        "{report}"
    );
    let shipped = fs::read("../engine/weights/go-playouts.bin").unwrap();
    assert_eq!(fs::read(weights).unwrap().len(), shipped.len());
    let report = lab(&["agreement", &games]).unwrap();
    assert_eq!(
        report.lines().count(),
        1,
        "only file 0 is held out: {report}"
    );
}

#[test]
fn a_file_that_is_no_network_is_refused_by_name() {
    let refusal = lab(&["engine", "--weights", "Cargo.toml"]).unwrap_err();
    assert!(refusal.contains("Cargo.toml") && refusal.contains("not a file of Go network"));
}
