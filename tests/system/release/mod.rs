//! Backward compatibility: what release 0.1.0 sent and saved must mean the same to this build.

mod samples;

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::support::{LoggedProcess, expect_failure, expect_json, expect_success, program};

const RELEASE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/release-0.1.0");

/// The samples that hold a `Body`, which has the state of its gust since protocol 2. A client of
/// the release is refused before it is sent any of them.
const CHANGED_BY_PROTOCOL_2: &str = include_str!("protocol-2.txt");

fn read_released_file(name: &str) -> String {
    fs::read_to_string(Path::new(RELEASE_FOLDER).join(name)).unwrap()
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn every_message_and_datagram_has_its_pinned_bytes() {
    let current_lines: Vec<_> = samples::all()
        .iter()
        .map(|(name, bytes)| format!("{name} {}", to_hex(bytes)))
        .collect();
    let name_of = |line: &str| line.split(' ').next().map(String::from);

    let mut differing = Vec::new();
    for released in read_released_file("wire.txt").lines() {
        let changed = CHANGED_BY_PROTOCOL_2
            .lines()
            .find(|line| name_of(line) == name_of(released));
        let current = current_lines
            .iter()
            .find(|line| name_of(line) == name_of(released));
        differing.extend(current.filter(|line| *line != changed.unwrap_or(released)));
        assert!(current.is_some(), "no longer sent: {released}");
    }
    assert!(differing.is_empty(), "now sent as {differing:#?}");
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
    let mut expected_races = released["races"].clone();
    for race in expected_races.as_array_mut().unwrap() {
        race["mode"] = "race".into();
        race["winners"] = vec![race["winner"].clone()].into();
    }
    assert_eq!(current["races"], expected_races);
    assert_eq!(current["winners"], released["winners"]);
}
