//! The data folder: what it keeps across restarts, and how it is protected.

use std::{fs, process::Command};

use tempfile::TempDir;

use super::DedicatedServer;
use crate::support::{expect_failure, expect_json, expect_success, program};

#[test]
fn an_announced_result_outlasts_a_kill_and_shows_in_the_lobby_under_the_same_certificate() {
    // The files are in memory, because a result is announced unsaved if a busy disk is too slow.
    let home = TempDir::new_in("/dev/shm").unwrap();
    let mut server = DedicatedServer::start("--seed 1 --goal 1", &home);
    let outcome = server.play_race().outcome;
    server.process.child.kill().unwrap();
    server.process.wait_for_exit();

    let (_, winner) = outcome.winner().unwrap();
    let results = expect_json("korok-server results --json", &home);
    assert_eq!(results["races"][0]["winner"], winner.name.to_string());
    assert_eq!(results["races"][0]["scores"].as_object().unwrap().len(), 5);
    let table = expect_success(&mut program("korok-server results", home.path()));
    assert!(table.contains(&format!(" s  {}\n", winner.name)), "{table}");

    let restarted = DedicatedServer::start("--goal 1", &home);
    let records = restarted.join_idle("Ada").scoreboard().records;
    assert_eq!(records.len(), 1);
    assert_eq!(records[0].name, winner.name);
    assert_eq!(records[0].wins, 1);
    assert!((records[0].best_seconds.unwrap() - outcome.seconds()).abs() < 0.01);
    assert_eq!(restarted.invite.fingerprint, server.invite.fingerprint);
}

#[test]
fn a_folder_has_one_server_a_private_certificate_and_a_database_that_is_never_overwritten() {
    let home = TempDir::new().unwrap();
    let second_server = || program("korok-server --bind 127.0.0.1:0", home.path());
    let first_server = DedicatedServer::start("", &home);
    expect_failure(&mut second_server(), "Another server is using");
    let certificate = home.path().join("server/certificate.toml");
    let permissions = expect_success(Command::new("stat").args(["-c", "%a"]).arg(certificate));
    assert_eq!(permissions, "600\n");
    drop(first_server);

    let database = home.path().join("server/korok.db");
    fs::write(&database, "precious").unwrap();
    expect_failure(&mut second_server(), "korok.db is damaged");
    let mut results = program("korok-server results", home.path());
    expect_failure(&mut results, "korok.db is damaged");
    assert_eq!(fs::read_to_string(database).unwrap(), "precious");
}
