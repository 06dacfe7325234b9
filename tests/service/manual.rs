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
        .filter(|block| block.contains("localhost:8080") || block.contains("$API"))
        .collect();
    blocks
        .into_iter()
        .filter(|block| block.contains("grpcurl ") == (program == "grpcurl"))
        .collect()
}

/// Runs them against a new service, and gives what they print. No call may be refused.
async fn output_of(commands: &str) -> String {
    let (_world, replica) = serve(&[]).await;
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
    assert_eq!(
        replica
            .log()
            .lines()
            .find(|line| line.contains("answered") && !line.contains("status=200")),
        None
    );
    printed
}

#[tokio::test]
async fn the_readme_reaches_the_engines_reply_with_curl() {
    let printed = output_of(&commands(include_str!("../../README.md"), "curl")).await;
    assert!(printed.contains(r#""reply_state":"PLAYED""#), "{printed}");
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
    for setting in words(&help)
        .iter()
        .filter(|word| word.starts_with("TENGEN_"))
    {
        assert!(pages.contains(&format!("`{setting}`")), "{setting}");
    }
    let reasons = include_str!("../../src/error.rs")
        .lines()
        .filter_map(|line| line.split_once(" = \"")?.1.split_once("\", "));
    for (reason, _) in reasons {
        assert!(
            include_str!("../../docs/api.md").contains(&format!("`{reason}`")),
            "{reason}"
        );
    }
}
