//! The command line's contract: what is printed, and how failures are told.

use std::{
    io::{BufRead, BufReader},
    net::UdpSocket,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Game, Running, fails_saying, json_of, program, succeeds};

#[test]
fn a_dedicated_server_prints_an_invite_that_status_and_bots_can_use_and_stops_on_a_signal() {
    let home = TempDir::new().unwrap();
    let words = "korok-server --bind 127.0.0.1:0 --seed -7 --goal 3 --bots 1 --password hush";
    let mut server = Running(
        program(words, home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let (first, second) = (lines.next().unwrap(), lines.next().unwrap());
    let invite = first.strip_prefix("Join with: korok join ").unwrap();
    let link = second.strip_prefix("Link: ").unwrap();

    let mut status = json_of(&format!("korok-server status {invite} --json"), &home);
    assert!(
        status["players"][0]["name"].take().is_string() && status["version"].take().is_string()
    );
    let players = json!([{ "name": null, "score": 0 }]);
    assert_eq!(
        status,
        json!({
            "name": "Korok Hunt", "version": null, "seed": "-7", "phase": "lobby", "goal": 3,
            "players": players,
        })
    );

    let bots = json_of(
        &format!("korok bot {link} --count 3 --password hush --seconds 4 --json"),
        &home,
    );
    assert_eq!(
        bots,
        json!({ "joined": 3, "dropped": 0, "corrections": 0, "races": [] })
    );

    succeeds(Command::new("kill").arg(server.0.id().to_string()));
    assert!(server.0.wait().unwrap().success());
}

#[test]
fn bots_leave_after_their_races_and_report_them() {
    let game = Game::start(|config| config.goal = 1);
    let words = format!(
        "korok bot {} --count 6 --name Bo --skill hard --races 1 --json",
        game.address()
    );

    let races = json_of(&words, &game.home)["races"].take();

    let [race] = &races.as_array().unwrap()[..] else {
        panic!("{races}")
    };
    assert_eq!(race["scores"].as_object().unwrap().len(), 6);
    assert_eq!(race["scores"][race["winner"].as_str().unwrap()], 1);
    assert_eq!(race["timed_out"], false);
}

#[test]
fn simulate_reports_each_race() {
    let home = TempDir::new().unwrap();
    let races = json_of(
        "korok-server simulate --seed hills --bots 3 --races 2 --json",
        &home,
    )["races"]
        .take();

    assert_eq!(races.as_array().unwrap().len(), 2);
    for race in races.as_array().unwrap() {
        let total = |key: &str| {
            race[key]
                .as_object()
                .unwrap()
                .values()
                .flat_map(Value::as_u64)
                .sum::<u64>()
        };
        assert_eq!(race["scores"][race["winner"].as_str().unwrap()], 5);
        assert_eq!(total("catches_by_kind"), total("scores"));
        assert!(race["first_catch_seconds"].as_f64().unwrap() < race["seconds"].as_f64().unwrap());
    }
}

#[test]
fn each_failure_is_one_sentence() {
    let game = Game::start(|config| config.max_players = 1);
    let _occupant = game.idler("Ada");
    let locked = Game::start(|config| config.password = Some("hush".into()));
    let empty = Game::start(|_| {});
    let (full, locked_address, empty_address) = (game.address(), locked.address(), empty.address());

    for (words, sentence) in [
        (format!("korok-server --bind {full}"), "is already in use"),
        (format!("korok host --bind {full}"), "is already in use"),
        (format!("korok join {full}"), "The server is full"),
        (format!("korok bot {full} --json"), "The server is full"),
        (
            format!("korok join {locked_address} --password guess"),
            "password is missing or wrong",
        ),
        (
            format!("korok join korok://{full}/{}", "0".repeat(32)),
            "different certificate",
        ),
        (format!("korok join {empty_address}"), "no display"),
        ("korok join 127.0.0.1:99999".into(), "'99999' is not a port"),
        ("korok-server --goal 0".into(), "--goal"),
        (
            "korok shot --seed 1 --out a.png --size 0x0".into(),
            "give a width and a height",
        ),
        (
            "korok shot --seed 1 --out a.png --at NaN,0".into(),
            "give two numbers",
        ),
        (
            "korok shot --seed 1 --out a.png --hour 25".into(),
            "give an hour",
        ),
    ] {
        fails_saying(&mut program(&words, game.home.path()), sentence);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_or_enormous_input_gets_one_short_sentence_in_little_memory() {
    let home = TempDir::new().unwrap();
    let long = "k".repeat(50_000);
    std::fs::write(home.path().join("key.toml"), format!("{long} = 1")).unwrap();
    std::fs::write(home.path().join("value.toml"), format!("skill = {long}")).unwrap();
    for file in [
        "player.toml",
        "certificate/certificate.toml",
        "unsaved/unsaved.json",
    ] {
        let path = home.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("/dev/zero", path).unwrap();
    }

    for (words, sentence) in [
        (
            "korok-server simulate --json --races 99999999999",
            "from 0 to 100000",
        ),
        ("korok-server --config /dev/zero", "too large"),
        ("korok-server --password-file /dev/zero", "too large"),
        ("korok-server --config key.toml", "there is no 'kkk"),
        ("korok-server --config value.toml", "for 'skill'"),
        ("korok-server --config LONG", "Could not use kkk"),
        (
            "korok-server --bind 127.0.0.1:0 --data /dev/zero",
            "give a folder",
        ),
        (
            "korok-server --bind 127.0.0.1:0 --data certificate",
            "too large",
        ),
        (
            "korok-server --bind 127.0.0.1:0 --data unsaved",
            "too large",
        ),
        ("korok-server --password LONG", "'…' for '--password"),
        ("korok-server --public-address LONG", "give a host name"),
        ("korok-server --server-name LONG", "1 to 48"),
        ("korok-server --goal LONG", "from 1 to 99"),
        ("korok-server results --data LONG", "There is no folder"),
        ("korok-server status LONG", "too long"),
        ("korok join 127.0.0.1", "too large"),
        (
            "korok shot --seed 1 --out a.png --size LONG",
            "give a width",
        ),
    ] {
        let unlimited = program(&words.replace("LONG", &long), home.path());
        let mut command = Command::new("prlimit");
        command
            .arg("--data=1000000000")
            .arg(unlimited.get_program())
            .args(unlimited.get_args());
        command
            .current_dir(home.path())
            .env("KOROK_HOME", home.path());
        let said = fails_saying(&mut command, sentence);
        assert!(said.len() < 350, "{words}: {said}");
    }
}

#[test]
fn silence_at_an_address_is_one_sentence() {
    let (home, deaf) = (
        TempDir::new().unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let words = format!("korok-server status {}", deaf.local_addr().unwrap());
    fails_saying(
        &mut program(&words, home.path()),
        "No answer from 127.0.0.1",
    );
}

#[test]
fn no_graphics_adapter_is_one_sentence() {
    let home = TempDir::new().unwrap();
    let mut shot = program("korok shot --seed 1 --out a.png", home.path());
    shot.env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none");
    fails_saying(&mut shot, "No usable graphics adapter");
}
