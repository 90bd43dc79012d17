//! The data folder, and the disk under it.

use std::{fs, process::Command};

use korok_shared::protocol::{self, Event, Outcome, Phase};
use korok_tests::{Player, bot, idling};
use tempfile::TempDir;

use super::Dedicated;
use crate::support::{caller, fails_saying, json_of, program, succeeds, wait_for};

/// Races to the end, and returns the moment that the result is announced.
fn race(server: &Dedicated) -> (Outcome, Vec<Event>) {
    let hunters = (0..5).map(|seed| server.join(&caller("O'Hara"), bot(seed)).unwrap());
    let hunters: Vec<Player> = hunters.collect();
    let mut events = hunters[0].take_events();
    hunters.iter().for_each(|hunter| hunter.ask(protocol::Command::Ready));
    wait_for("the result", || {
        events.extend(hunters[0].take_events());
        let Some(Event::Phase(Phase::Results(outcome))) =
            events.iter().rfind(|it| matches!(it, Event::Phase(_)))
        else {
            return None;
        };
        Some((outcome.clone(), events.clone()))
    })
}

#[test]
fn an_announced_result_outlasts_a_kill_and_shows_in_the_lobby_under_the_same_certificate() {
    let home = TempDir::new().unwrap();
    let mut server = Dedicated::start("--seed 1 --goal 1", &home);
    let (outcome, _) = race(&server);
    server.program.process.0.kill().unwrap();
    server.program.process.0.wait().unwrap();

    let (results, winner) =
        (json_of("korok-server results --json", &home), &outcome.winner().unwrap().1.name);
    assert_eq!(results["races"][0]["winner"], winner.to_string());
    assert_eq!(results["races"][0]["scores"].as_object().unwrap().len(), 5);
    assert!(
        succeeds(&mut program("korok-server results", home.path()))
            .contains(&format!(" s  {winner}\n"))
    );

    let again = Dedicated::start("--goal 1", &home);
    let records = again.join(&caller("Ada"), idling()).unwrap().board().records;
    assert_eq!((&records[0].name, records[0].wins, records.len()), (winner, 1, 1));
    assert!((records[0].best_seconds.unwrap() - outcome.seconds()).abs() < 0.01);
    assert_eq!(again.invite.fingerprint, server.invite.fingerprint);
}

#[test]
fn a_folder_has_one_server_a_private_certificate_and_a_database_that_is_never_overwritten() {
    let home = TempDir::new().unwrap();
    let second = || program("korok-server --bind 127.0.0.1:0", home.path());
    let first = Dedicated::start("", &home);
    fails_saying(&mut second(), "Another server is using");
    let mode = succeeds(
        Command::new("stat").args(["-c", "%a"]).arg(home.path().join("server/certificate.toml")),
    );
    assert_eq!(mode, "600\n");
    drop(first);

    let database = home.path().join("server/korok.db");
    fs::write(&database, "precious").unwrap();
    fails_saying(&mut second(), "korok.db is damaged");
    fails_saying(&mut program("korok-server results", home.path()), "korok.db is damaged");
    assert_eq!(fs::read_to_string(database).unwrap(), "precious");
}

/// The disk is a small one in memory, mounted where only this server sees it.
#[test]
fn on_a_disk_that_is_full_or_read_only_the_race_goes_on_and_everyone_is_told() {
    let spoilers = ["cat /dev/zero >disk/filler", "mount -o remount,ro disk"];
    std::thread::scope(|scope| {
        for spoil in spoilers {
            scope.spawn(move || {
                let home = TempDir::new().unwrap();
                let server = program("korok-server", home.path());
                let script = format!(
                    "mkdir disk; mount -t tmpfs -o size=64k none disk; {spoil}; \
                     exec \"$0\" --bind 127.0.0.1:0 --seed 1 --goal 1 --data disk"
                );
                let mut command = Command::new("unshare");
                command.args(["--user", "--map-root-user", "--mount", "sh", "-c", &script]);
                command.arg(server.get_program()).current_dir(home.path());
                let server = Dedicated::run(command);

                let (_, events) = race(&server);
                assert!(events.contains(&Event::Said(
                    None,
                    "This result could not be saved.".parse().unwrap()
                )));
                assert!(server.program.line_with("not saved").contains("korok.db"));
            });
        }
    });
}
