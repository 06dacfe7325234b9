//! The commands in the README and the docs, run just as they stand.

use std::process::Command;

use crate::harness::*;

/// The page's shell blocks that call the service with `program`, in order.
fn commands(page: &str, program: &str) -> String {
    let blocks = page
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let blocks: Vec<&str> = blocks
        .filter(|block| {
            ["localhost:8080", "$API", "call $"]
                .iter()
                .any(|mark| block.contains(mark))
        })
        .collect();
    let commands: String = blocks
        .into_iter()
        .filter(|block| block.contains("grpcurl ") == (program == "grpcurl"))
        .collect();
    assert!(
        commands.contains(&format!("{program} ")),
        "no {program} in {page}"
    );
    commands
}

/// Runs them against a new service, and gives what they print. No call may be refused.
async fn output_of(commands: &str) -> String {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    world.admin(&replica, "root").await;
    let (script, folder) = (
        commands.replace("localhost:8080", &replica.address),
        scratch_folder(),
    );
    let output = Command::new("sh")
        .args(["-ec", &script])
        .current_dir(folder.path())
        .env("no_proxy", "*")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(
        output.status.success(),
        "{printed}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let log = replica.stop().await;
    let answers = || log.lines().filter(|line| line.contains("answered"));
    assert!(answers().count() > 1, "the log shows no calls: {log}");
    assert_eq!(answers().find(|line| !line.contains("status=200")), None);
    printed
}

#[tokio::test]
async fn the_readme_reaches_the_engines_reply_with_curl() {
    let printed = output_of(&commands(include_str!("../../README.md"), "curl")).await;
    assert!(printed.contains("\nThe engine played "), "{printed}");
}

#[tokio::test]
#[ignore = "needs grpcurl"]
async fn the_readme_reaches_the_engines_reply_with_grpcurl() {
    let printed = output_of(&commands(include_str!("../../README.md"), "grpcurl")).await;
    assert!(printed.contains(r#""PLAYED""#), "{printed}");
}

#[tokio::test]
#[ignore = "needs jq"]
async fn every_walk_through_works() {
    for (page, wanted) in [
        (include_str!("../../docs/people.md"), "RESIGNATION"),
        (include_str!("../../docs/apps.md"), "game.finished"),
        (include_str!("../../docs/tournaments.md"), "FINISHED"),
        (include_str!("../../docs/go.md"), "SCORE"),
        (include_str!("../../docs/lianliankan.md"), "CLEARED"),
        (include_str!("../../docs/records.md"), "DONE"),
        (include_str!("../../docs/analysis.md"), "WIN"),
    ] {
        let printed = output_of(&commands(page, "curl")).await;
        assert!(printed.contains(wanted), "no {wanted} in {printed}");
    }
}

#[test]
fn every_setting_and_reason_is_documented() {
    let help = String::from_utf8(run(&["--help"], &[], "").stdout).unwrap();
    let words = |text: &str| {
        text.split(|c: char| !c.is_ascii_uppercase() && c != '_')
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let pages = concat!(
        include_str!("../../docs/settings.md"),
        include_str!("../../docs/limits.md")
    );
    let mut settings = words(&help);
    settings.retain(|word| word.starts_with("TENGEN_"));
    let reasons = concat!(
        include_str!("../../src/error.rs"),
        include_str!("../../src/error/cause.rs")
    )
    .lines();
    let reasons = reasons.filter_map(|line| line.split_once(" = \"")?.1.split_once("\","));
    let reasons: Vec<_> = reasons.map(|(reason, _)| reason.to_owned()).collect();
    for (names, page) in [
        (&settings, pages),
        (&reasons, include_str!("../../docs/api.md")),
    ] {
        for name in names {
            assert!(page.contains(&format!("`{name}`")), "{name}");
        }
    }

    // All that the first release offered must have been found, so the search itself works.
    let offered = include_str!("../releases/0.1.0/offered.txt").lines();
    let is_name = |line: &&str| words(line) == [*line];
    let offered: Vec<_> = offered.filter(is_name).map(str::to_owned).collect();
    assert!(offered.len() > 50);
    for name in offered {
        assert!(
            settings.contains(&name) || reasons.contains(&name),
            "{name}"
        );
    }
}
