//! The data folder, and the disk under it.

use std::{fs, process::Command};

use korok_shared::protocol::{self, Event, RaceOutcome, RacePhase};
use korok_tests::{TestClient, bot_script, idle_script};
use tempfile::TempDir;

use super::Dedicated;
use crate::support::{Logged, caller, fails_saying, json_of, program, succeeds, wait_for};

/// Races to the end, and returns the moment that the result is announced.
fn race(server: &Dedicated) -> (RaceOutcome, Vec<Event>) {
    let hunters = (0..5).map(|seed| server.join(&caller("O'Hara"), bot_script(seed)).unwrap());
    let hunters: Vec<TestClient> = hunters.collect();
    let mut events = hunters[0].take_events();
    hunters
        .iter()
        .for_each(|hunter| hunter.send_command(protocol::Command::Ready));
    wait_for("the result", || {
        events.extend(hunters[0].take_events());
        let Some(Event::Phase(RacePhase::Results(outcome))) =
            events.iter().rfind(|it| matches!(it, Event::Phase(_)))
        else {
            return None;
        };
        Some((outcome.clone(), events.clone()))
    })
}

#[test]
fn an_announced_result_outlasts_a_kill_and_shows_in_the_lobby_under_the_same_certificate() {
    // The files are in memory, because a result is announced unsaved if a busy disk is too slow.
    let home = TempDir::new_in("/dev/shm").unwrap();
    let mut server = Dedicated::start("--seed 1 --goal 1", &home);
    let (outcome, _) = race(&server);
    server.program.process.0.kill().unwrap();
    server.program.process.0.wait().unwrap();

    let (results, winner) = (
        json_of("korok-server results --json", &home),
        &outcome.winner().unwrap().1.name,
    );
    assert_eq!(results["races"][0]["winner"], winner.to_string());
    assert_eq!(results["races"][0]["scores"].as_object().unwrap().len(), 5);
    assert!(
        succeeds(&mut program("korok-server results", home.path()))
            .contains(&format!(" s  {winner}\n"))
    );

    let again = Dedicated::start("--goal 1", &home);
    let records = again
        .join(&caller("Ada"), idle_script())
        .unwrap()
        .scoreboard()
        .records;
    assert_eq!(
        (&records[0].name, records[0].wins, records.len()),
        (winner, 1, 1)
    );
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
        Command::new("stat")
            .args(["-c", "%a"])
            .arg(home.path().join("server/certificate.toml")),
    );
    assert_eq!(mode, "600\n");
    drop(first);

    let database = home.path().join("server/korok.db");
    fs::write(&database, "precious").unwrap();
    fails_saying(&mut second(), "korok.db is damaged");
    fails_saying(
        &mut program("korok-server results", home.path()),
        "korok.db is damaged",
    );
    assert_eq!(fs::read_to_string(database).unwrap(), "precious");
}

/// A small disk in memory, mounted in a namespace that only this test's programs enter.
struct SmallDisk {
    namespace: Logged,
    home: TempDir,
}

impl SmallDisk {
    fn mount() -> Self {
        let home = TempDir::new().unwrap();
        let script =
            "mkdir disk && mount -t tmpfs -o size=512k none disk && echo up && exec sleep 900";
        let mut unshare = Command::new("unshare");
        unshare.args(["--user", "--map-root-user", "--mount", "sh", "-c", script]);
        unshare.current_dir(home.path());
        let namespace = Logged::start(unshare);
        namespace.line_with("up");
        Self { namespace, home }
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args([
            "--user",
            "--mount",
            "--preserve-credentials",
            "--wd",
            "--target",
        ]);
        command
            .arg(self.namespace.process.0.id().to_string())
            .args(["sh", "-c", script]);
        command.arg(program("korok-server", self.home.path()).get_program());
        command
    }

    fn run(&self, script: &str) -> String {
        succeeds(&mut self.shell(script))
    }

    fn server(&self) -> Dedicated {
        Dedicated::run(self.shell("exec \"$0\" --bind 127.0.0.1:0 --seed 1 --goal 1 --data disk"))
    }
}

const FILL: &str = "! cat /dev/zero >disk/filler";

fn is_told_unsaved(events: &[Event]) -> bool {
    events.iter().any(|event| {
        matches!(event, Event::Said(None, words) if words.to_string().contains("not be saved"))
    })
}

#[test]
fn on_a_disk_that_is_full_or_read_only_the_race_goes_on_and_is_saved_once_that_is_put_right() {
    let faults = [
        (FILL, "rm disk/filler"),
        ("mount -o remount,ro disk", "mount -o remount,rw disk"),
    ];
    std::thread::scope(|scope| {
        for (spoil, mend) in faults {
            scope.spawn(move || {
                let disk = SmallDisk::mount();
                disk.run(spoil);
                let server = disk.server();

                assert!(is_told_unsaved(&race(&server).1));
                assert!(server.program.line_with("not saved").contains("korok.db"));
                disk.run(mend);

                server.program.line_with("saved at last: 1 result");
                server.program.line_with("saved at last: the certificate");
                assert!(disk.run("\"$0\" results --data disk").contains("Races: 1."));
                let fingerprint = server.invite.fingerprint;
                drop(server);
                assert_eq!(disk.server().invite.fingerprint, fingerprint);
            });
        }
    });
}

#[test]
fn a_ban_made_on_a_full_disk_outlasts_a_restart_while_the_disk_is_still_full() {
    let (disk, mallory) = (SmallDisk::mount(), caller("Mallory"));
    let mut server = disk.server();
    let _player = server.join(&mallory, idle_script()).unwrap();
    disk.run(FILL);
    server.order("ban Mallory", "not saved yet, and still trying: the bans");
    server.order("stop", "kept in unsaved.json");
    assert!(server.program.process.0.wait().unwrap().success());
    let is_refused = |server: &Dedicated| {
        server
            .join(&mallory, idle_script())
            .is_err_and(|error| error.to_string().contains("banned"))
    };

    let server = disk.server();
    assert!(is_refused(&server));
    server.program.line_with("not saved yet");
    disk.run("rm disk/filler");
    server.program.line_with("saved at last: the bans");
    assert!(server.program.terminate().success());

    disk.run("rm disk/unsaved.json");
    assert!(is_refused(&disk.server()));
}

#[test]
fn a_result_waits_for_a_reader_of_the_database_even_while_the_server_is_stopping() {
    let home = TempDir::new().unwrap();
    let mut server = Dedicated::start("--seed 1 --goal 1", &home);
    let reader = rusqlite::Connection::open(home.path().join("server/korok.db")).unwrap();
    reader
        .execute_batch("BEGIN; CREATE TEMP TABLE copy AS SELECT * FROM races")
        .unwrap();

    assert!(is_told_unsaved(&race(&server).1));
    server.order("stop", "waiting up to 5 s to save 1 result");
    drop(reader);

    assert!(server.program.process.0.wait().unwrap().success());
    let results = json_of("korok-server results --json", &home);
    assert_eq!(results["races"].as_array().unwrap().len(), 1);
}
