//! What release 0.1.0 sent and saved must mean the same to this build.

mod samples;

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::support::{Logged, fails_saying, json_of, program, succeeds};

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/release-0.1.0");

fn released(file: &str) -> String {
    fs::read_to_string(Path::new(RELEASE).join(file)).unwrap()
}

#[test]
fn every_message_and_datagram_has_the_bytes_that_the_release_gave_it() {
    let hex = |bytes: Vec<u8>| {
        bytes
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    };
    let samples: Vec<_> = samples::all()
        .into_iter()
        .map(|(name, bytes)| format!("{name} {}", hex(bytes)))
        .collect();

    for pinned in released("wire.txt").lines() {
        assert!(
            samples.iter().any(|sample| sample == pinned),
            "no longer sent: {pinned}"
        );
    }
}

#[test]
fn the_releases_results_certificate_ban_and_player_all_still_hold() {
    let home = TempDir::new().unwrap();
    succeeds(
        Command::new("cp")
            .arg("-R")
            .arg(format!("{RELEASE}/."))
            .arg(home.path()),
    );
    let server = Logged::start(program("korok-server --bind 127.0.0.1:0", home.path()));
    let link = server.line_with("Link: ").replace("Link: ", "");

    let (_, fingerprint) = link.rsplit_once('/').unwrap();
    assert!(released("known-servers.toml").contains(fingerprint));
    fails_saying(
        &mut program(&format!("korok join {link}"), home.path()),
        "You are banned",
    );
    let results: serde_json::Value = serde_json::from_str(&released("results.json")).unwrap();
    let now = json_of("korok-server results --json", &home);
    assert_eq!(
        (&now["races"], &now["winners"]),
        (&results["races"], &results["winners"])
    );
}
