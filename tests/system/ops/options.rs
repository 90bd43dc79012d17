//! Flags, variables and the config file.

use std::fs;

use korok::net::ConnectOptions;
use korok_tests::idle_script;
use tempfile::TempDir;

use super::Dedicated;
use crate::support::{caller, fails_saying, json_of, program};

#[test]
fn flags_override_variables_which_override_the_file_and_a_password_comes_from_its_own() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("etc")).unwrap();
    fs::write(home.path().join("etc/secret"), "acorn\r\n").unwrap();
    let file = "goal = 2\nseed = 18446744073709551616\nBots = \"1\"\n\
                server_name = File\npassword-file = secret\n";
    fs::write(home.path().join("etc/korok.toml"), file).unwrap();
    let mut command = program("korok-server --bind 127.0.0.1:0 --goal 4", home.path());
    command.envs([
        ("KOROK_CONFIG", "etc/korok.toml"),
        ("KOROK_GOAL", "3"),
        ("KOROK_SERVER_NAME", "Variable"),
        ("KOROK_SEED", ""),
    ]);
    let server = Dedicated::run(command);

    let status = json_of(
        &format!("korok-server status {} --json", server.invite),
        &home,
    );
    assert_eq!(
        (&status["goal"], &status["name"]),
        (&4.into(), &"Variable".into())
    );
    assert_eq!(
        (&status["seed"], status["players"].as_array().unwrap().len()),
        (&"18446744073709551616".into(), 1)
    );
    assert!(server.join(&caller("Ada"), idle_script()).is_err());
    assert!(
        server
            .join(
                &ConnectOptions {
                    password: "acorn".into(),
                    ..caller("Ada")
                },
                idle_script()
            )
            .is_ok()
    );
}

#[test]
fn a_mistake_in_the_file_stops_the_server_with_its_file_line_and_key() {
    let home = TempDir::new().unwrap();
    for (line, said) in [
        (
            "max-palyers = 8",
            "a.toml, line 2: there is no 'max-palyers'; the nearest key is 'max-players'",
        ),
        (
            "max_players = 9999",
            "a.toml, line 2: for 'max-players', give a number from 1 to 512",
        ),
        ("skill = godlike", "a.toml, line 2: for 'skill'"),
        ("password-file = nowhere", "nowhere"),
        ("version = 2", "newer"),
    ] {
        fs::write(
            home.path().join("a.toml"),
            format!("bind = \"127.0.0.1:0\"\n{line}"),
        )
        .unwrap();
        fails_saying(
            &mut program("korok-server --config a.toml", home.path()),
            said,
        );
    }
    fails_saying(
        &mut program("korok-server --config b.toml", home.path()),
        "no config file at b.toml",
    );
}
