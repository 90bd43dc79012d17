//! Configuring a dedicated server with flags, environment variables and a config file.

use std::fs;

use tempfile::TempDir;

use super::DedicatedServer;
use crate::support::{expect_failure, expect_json, new_player, program, with_password};

#[test]
fn flags_override_variables_which_override_the_file_and_a_password_comes_from_its_own_file() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("etc")).unwrap();
    fs::write(home.path().join("etc/secret"), "acorn\r\n").unwrap();
    let config = "goal = 2\nseed = 18446744073709551616\nBots = \"1\"\n\
                  server_name = File\npassword-file = secret\n";
    fs::write(home.path().join("etc/korok.toml"), config).unwrap();
    let mut command = program("korok-server --bind 127.0.0.1:0 --goal 4", home.path());
    command.envs([
        ("KOROK_CONFIG", "etc/korok.toml"),
        ("KOROK_GOAL", "3"),
        ("KOROK_SERVER_NAME", "Variable"),
        ("KOROK_SEED", ""),
    ]);

    let server = DedicatedServer::from_command(command);

    let command_line = format!("korok-server status {} --json", server.invite);
    let status = expect_json(&command_line, &home);
    assert_eq!(status["goal"], 4);
    assert_eq!(status["name"], "Variable");
    assert_eq!(status["seed"], "18446744073709551616");
    assert_eq!(status["players"].as_array().unwrap().len(), 1);
    assert!(server.try_join(&new_player("Ada")).is_err());
    let invited = with_password(new_player("Ada"), "acorn");
    assert!(server.try_join(&invited).is_ok());
}

#[test]
fn a_mistake_in_the_file_stops_the_server_with_its_file_line_and_key() {
    let home = TempDir::new().unwrap();
    let start_with = |file: &str| program(&format!("korok-server --config {file}"), home.path());
    for (mistake, expected) in [
        (
            "max-palyers = 8",
            "a.toml, line 2: there is no 'max-palyers'; the nearest key is 'max-players'",
        ),
        (
            "max_players = 9999",
            "a.toml, line 2: for 'max-players', give a number from 1 to 1000",
        ),
        ("skill = godlike", "a.toml, line 2: for 'skill'"),
        ("password-file = nowhere", "nowhere"),
        ("version = 2", "newer"),
    ] {
        let config = format!("bind = \"127.0.0.1:0\"\n{mistake}");
        fs::write(home.path().join("a.toml"), config).unwrap();
        expect_failure(&mut start_with("a.toml"), expected);
    }
    expect_failure(&mut start_with("b.toml"), "no config file at b.toml");
}
