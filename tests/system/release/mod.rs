//! Backward compatibility: what release 0.1.0 sent and saved must mean the same to this build.

mod samples;

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::support::{LoggedProcess, expect_failure, expect_json, expect_success, program};

const RELEASE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/release-0.1.0");

fn read_released_file(name: &str) -> String {
    fs::read_to_string(Path::new(RELEASE_FOLDER).join(name)).unwrap()
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn every_message_and_datagram_has_the_bytes_that_the_release_gave_it() {
    let current_lines: Vec<_> = samples::all()
        .iter()
        .map(|(name, bytes)| format!("{name} {}", to_hex(bytes)))
        .collect();

    for pinned in read_released_file("wire.txt").lines() {
        assert!(
            current_lines.iter().any(|line| line == pinned),
            "no longer sent: {pinned}"
        );
    }
}

#[test]
fn the_releases_results_certificate_ban_and_player_all_still_hold() {
    let home = TempDir::new().unwrap();
    let contents = format!("{RELEASE_FOLDER}/.");
    expect_success(Command::new("cp").args(["-R", &contents]).arg(home.path()));
    let server = LoggedProcess::start(program("korok-server --bind 127.0.0.1:0", home.path()));
    let link = server.wait_for_line("Link: ").replace("Link: ", "");

    let (_, fingerprint) = link.rsplit_once('/').unwrap();
    assert!(read_released_file("known-servers.toml").contains(fingerprint));

    let mut join = program(&format!("korok join {link}"), home.path());
    expect_failure(&mut join, "You are banned");

    let released: serde_json::Value =
        serde_json::from_str(&read_released_file("results.json")).unwrap();
    let current = expect_json("korok-server results --json", &home);
    assert_eq!(current["races"], released["races"]);
    assert_eq!(current["winners"], released["winners"]);
}
