//! The lab's Gomoku commands, run as a person runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tengen_engine::Lanes;

const LAB: &str = env!("CARGO_BIN_EXE_lab");

fn attempt(folder: &Path, arguments: &str) -> Output {
    let arguments = shlex::split(&arguments.replace("LAB", LAB)).unwrap();
    let mut lab = Command::new(LAB);
    lab.current_dir(folder).arg("gomoku").args(arguments);
    lab.output().unwrap()
}

#[track_caller]
fn lab(folder: &Path, arguments: &str) -> String {
    let output = attempt(folder, arguments);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// A change that is meant to leave the search alone must keep this; any other must bring a match.
#[test]
fn the_search_keeps_its_signature() {
    let report = lab(Path::new("."), "bench --depth 8");
    for wanted in ["digest 8da80e40", "signature 3ef8f864"] {
        let sets = Lanes::all().count();
        assert_eq!(report.matches(wanted).count(), sets, "{report}");
    }
}

#[test]
fn a_match_resumes_but_only_on_the_same_terms() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let openings = lab(folder, "openings --variant renju --count 3 --nodes 500");
    fs::write(folder.join("openings"), openings).unwrap();
    let contest = "match 'LAB gomoku engine' 'LAB gomoku engine --level 1' --variant renju \
                   --openings openings --results results";

    let report = lab(folder, &format!("{contest} --nodes 500 --games 2"));
    assert!(report.starts_with("+2 =0 -0"), "{report}");
    let early = fs::read_to_string(folder.join("results")).unwrap();
    let report = lab(folder, &format!("{contest} --nodes 500 --games 6 --jobs 2"));
    assert!(report.starts_with("+6 =0 -0") && report.contains("forfeits 0 and 0"));
    let all = fs::read_to_string(folder.join("results")).unwrap();
    assert!(all.starts_with(&early) && all.lines().count() == 6);

    let changed = attempt(folder, &format!("{contest} --nodes 600 --games 8"));
    assert!(String::from_utf8_lossy(&changed.stderr).contains("another match"));
}

#[test]
fn an_illegal_move_forfeits_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let stubborn =
        "while read word rest; do case $word in START) echo OK;; DONE) echo 7,7;; esac; done";
    fs::write(folder.path().join("stubborn"), stubborn).unwrap();
    fs::write(folder.path().join("openings"), "h8i9").unwrap();
    let contest = "match 'sh stubborn' 'LAB gomoku engine' --openings openings --nodes 9 --games 2";
    let report = lab(folder.path(), contest);
    assert!(report.starts_with("+0 =0 -2") && report.contains("forfeits 2 and 0"));
}

#[test]
fn training_on_self_play_beats_the_random_network_that_it_starts_from() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    lab(folder, "train --out random");
    lab(folder, "selfplay games --games 20 --nodes 100");
    let report = lab(folder, "train games --out trained --epochs 5 --rate 0.03");
    let policy_losses = report.lines().map(|line| {
        let held_out = line.rsplit("policy loss ").next().unwrap();
        held_out.split(',').next().unwrap().parse().unwrap()
    });
    let policy_losses: Vec<f32> = policy_losses.collect();
    assert!(policy_losses[4] < policy_losses[0], "{report}");

    fs::write(folder.join("openings"), "c3d4 h8h9j6 m3k4 e12g11c9").unwrap();
    let contest = "match 'LAB gomoku engine --weights trained' 'LAB gomoku engine --weights random' \
                   --openings openings --nodes 100 --games 8";
    let report = lab(folder, contest);
    assert!(
        report.starts_with("+8") || report.starts_with("+7"),
        "{report}"
    );
}

#[test]
fn the_pipeline_improves_on_a_random_network_and_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let evolve = "evolve run --scratch --games 150 --nodes 100 --rate 0.02 --epochs 8";
    let read = |name: &str| fs::read(folder.path().join("run").join(name)).unwrap();
    let report = lab(folder.path(), &format!("{evolve} --generations 1 --jobs 4"));
    assert!(report.contains("]: accepted"), "{report}");
    assert!(report.ends_with("generation 1: accepted\n"), "{report}");
    let (games, weights) = (read("1.games"), read("1.bin"));
    assert_eq!(read("best.bin"), weights);

    // As if it had been killed in the middle of self-play. More jobs play the same games.
    for name in ["1.bin", "1.match", "1.verdict", "best.bin"] {
        fs::remove_file(folder.path().join("run").join(name)).unwrap();
    }
    fs::write(folder.path().join("run/1.games"), &games[..games.len() / 2]).unwrap();
    lab(folder.path(), &format!("{evolve} --generations 1 --jobs 6"));
    assert!(read("1.games") == games && read("1.bin") == weights);
}
