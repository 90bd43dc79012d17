//! The command line's contract: what the commands that have no window print when they succeed.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{ChildGuard, LoopbackServer, expect_json, program};

#[test]
fn a_dedicated_server_prints_an_invite_that_status_and_bots_can_use_and_stops_on_a_signal() {
    let home = TempDir::new().unwrap();
    let command_line =
        "korok-server --bind 127.0.0.1:0 --seed -7 --goal 3 --bots 1 --password hush";
    let mut server = ChildGuard::spawn(program(command_line, home.path()).stdout(Stdio::piped()));
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let first_line = lines.next().unwrap().unwrap();
    let second_line = lines.next().unwrap().unwrap();
    let invite = first_line.strip_prefix("Join with: korok join ").unwrap();
    let link = second_line.strip_prefix("Link: ").unwrap();

    let mut status = expect_json(&format!("korok-server status {invite} --json"), &home);
    // These two values vary, and `take` leaves a null in place of each.
    assert!(status["players"][0]["name"].take().is_string());
    assert!(status["version"].take().is_string());
    assert_eq!(
        status,
        json!({
            "name": "Korok Hunt", "version": null, "seed": "-7", "phase": "lobby", "goal": 3,
            "players": [{ "name": null, "score": 0 }], "mode": "race", "rules": "party",
        })
    );

    let command_line = format!("korok bot {link} --count 3 --password hush --seconds 4 --json");
    assert_eq!(
        expect_json(&command_line, &home),
        json!({
            "joined": 3, "dropped": 0, "corrections": 0, "races": [],
            "routes": { "direct": 3, "punched": 0, "relayed": 0 },
        })
    );

    server.signal("TERM");
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_server_with_a_page_prints_a_browser_link_that_the_game_also_takes_as_an_invite() {
    let home = TempDir::new().unwrap();
    let command_line = "korok-server --bind 127.0.0.1:0 --seed 5 --web-page https://example.org/k/";
    let mut server = ChildGuard::spawn(program(command_line, home.path()).stdout(Stdio::piped()));
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let third_line = lines.nth(2).unwrap().unwrap();
    let url = third_line.strip_prefix("In a browser: ").unwrap();
    assert!(url.starts_with("https://example.org/k/#korok://127.0.0.1:"));

    let status = expect_json(&format!("korok-server status {url} --json"), &home);
    assert_eq!(status["seed"], "5");
}

#[test]
fn bots_leave_after_their_races_and_report_them() {
    let server = LoopbackServer::start(|config| config.goal = 1);
    let command_line = format!(
        "korok bot {} --count 6 --name Bo --skill hard --races 1 --json",
        server.address()
    );

    let report = expect_json(&command_line, &server.home);

    let [race] = &report["races"].as_array().unwrap()[..] else {
        panic!("there should be one race: {report}")
    };
    assert_eq!(race["scores"].as_object().unwrap().len(), 6);
    assert_eq!(race["scores"][race["winner"].as_str().unwrap()], 1);
    assert_eq!(race["timed_out"], false);
}

#[test]
fn simulate_reports_each_race() {
    let home = TempDir::new().unwrap();
    let command_line =
        "korok-server simulate --rules classic --seed hills --bots 3 --races 2 --json";

    let report = expect_json(command_line, &home);

    let races = report["races"].as_array().unwrap();
    assert_eq!(races.len(), 2);
    for race in races {
        let total = |key: &str| -> u64 {
            let counts = race[key].as_object().unwrap();
            counts.values().filter_map(Value::as_u64).sum()
        };
        assert_eq!(race["scores"][race["winner"].as_str().unwrap()], 5);
        assert_eq!(total("catches_by_kind"), total("scores"));
        assert!(race["first_catch_seconds"].as_f64().unwrap() < race["seconds"].as_f64().unwrap());
    }
}

#[test]
fn simulate_plays_party_rules_by_default_and_reports_how_contested_a_race_was() {
    let home = TempDir::new().unwrap();

    let report = expect_json("korok-server simulate --seed hills --bots 4 --json", &home);

    let race = &report["races"][0];
    assert_eq!(race["koroks_stolen"], race["catches_by_kind"]["stolen"]);
    assert!(race["gusts_landed"].as_u64().unwrap() > 0);
    assert!(race["lead_changes"].is_u64());
    assert!((0.01..1.0).contains(&race["near_rival_share"].as_f64().unwrap()));
    assert!(race["scores"][race["first_at_match_point"].as_str().unwrap()].is_u64());
}

#[test]
fn simulate_plays_every_mode_and_names_its_winners() {
    let home = TempDir::new().unwrap();
    for mode in ["race", "teams", "together", "hide"] {
        let report = expect_json(
            &format!("korok-server simulate --seed 3 --mode {mode} --json"),
            &home,
        );

        let race = &report["races"][0];
        let winners = race["winners"].as_array().unwrap();
        assert_eq!(race["mode"], mode);
        assert_eq!(race["winner"].is_string(), mode == "race");
        assert!(
            winners
                .iter()
                .all(|name| race["scores"][name.as_str().unwrap()].is_u64())
        );
        match mode {
            "race" => assert_eq!(winners, &[race["winner"].clone()]),
            "teams" => assert_eq!(winners.len(), 2),
            "together" => assert_eq!(winners.len(), if race["timed_out"] == true { 0 } else { 4 }),
            _ => assert_eq!(race["winning_team"] == "hiders", race["timed_out"]),
        }
    }
}

#[test]
fn a_recorded_round_is_small_and_tells_the_same_result_as_the_simulation() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("replays");
    for (index, mode) in ["race", "hide"].into_iter().enumerate() {
        let command_line = format!(
            "korok-server simulate --seed 5 --mode {mode} --record {} --json",
            folder.display()
        );
        let race = expect_json(&command_line, &home)["races"][0].take();

        let file = folder.join(format!("round-00000{}.korok", index + 1));
        let told = expect_json(
            &format!("korok-server replay {} --json", file.display()),
            &home,
        );
        for key in ["mode", "winner", "scores", "seconds"] {
            assert_eq!(told[key], race[key], "{key}");
        }
        assert_eq!(told["seed"], "5");
        let bytes_per_second =
            file.metadata().unwrap().len() as f64 / race["seconds"].as_f64().unwrap();
        assert!(180.0 * bytes_per_second < 150_000.0);
    }
}
