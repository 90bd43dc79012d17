//! Fault injection for storage: a full disk, a read-only disk and a locked database must neither
//! stop the game nor lose its data.

use std::{process::Command, thread};

use korok_shared::protocol::Event;
use tempfile::TempDir;

use super::{DedicatedServer, PlayedRace};
use crate::support::{
    LoggedProcess, expect_json, expect_success, new_player, program, refusal_message,
};

/// Shell scripts that break a [`SmallDisk`] and repair it.
struct DiskFault {
    cause: &'static str,
    repair: &'static str,
}

const FULL: DiskFault = DiskFault {
    cause: "! cat /dev/zero >disk/filler",
    repair: "rm disk/filler",
};
const READ_ONLY: DiskFault = DiskFault {
    cause: "mount -o remount,ro disk",
    repair: "mount -o remount,rw disk",
};

#[test]
fn on_a_full_or_read_only_disk_the_race_goes_on_and_is_saved_once_that_is_repaired() {
    thread::scope(|scope| {
        scope.spawn(|| check_race_is_saved_after(FULL));
        scope.spawn(|| check_race_is_saved_after(READ_ONLY));
    });
}

fn check_race_is_saved_after(fault: DiskFault) {
    let disk = SmallDisk::mount();
    disk.run_shell(fault.cause);
    let server = disk.start_server();

    assert!(was_announced_as_unsaved(&server.play_race()));
    let warning = server.process.wait_for_line("not saved");
    assert!(warning.contains("korok.db"), "{warning}");
    disk.run_shell(fault.repair);

    server.process.wait_for_line("saved at last: 1 result");
    server
        .process
        .wait_for_line("saved at last: the certificate");
    let results = disk.run_shell("\"$0\" results --data disk");
    assert!(results.contains("Races: 1."), "{results}");
    let fingerprint = server.invite.fingerprint;
    drop(server);
    assert_eq!(disk.start_server().invite.fingerprint, fingerprint);
}

#[test]
fn a_ban_made_on_a_full_disk_outlasts_a_restart_while_the_disk_is_still_full() {
    let disk = SmallDisk::mount();
    let mallory = new_player("Mallory");
    let is_banned =
        |server: &DedicatedServer| refusal_message(server.try_join(&mallory)).contains("banned");
    let mut server = disk.start_server();
    let _client = server.try_join(&mallory).unwrap();
    disk.run_shell(FULL.cause);
    server.console("ban Mallory", "not saved yet, and still trying: the bans");
    server.console("stop", "kept in unsaved.json");
    assert!(server.process.wait_for_exit().success());

    let server = disk.start_server();
    assert!(is_banned(&server));
    server.process.wait_for_line("not saved yet");
    disk.run_shell(FULL.repair);
    server.process.wait_for_line("saved at last: the bans");
    assert!(server.process.terminate().success());

    disk.run_shell("rm disk/unsaved.json");
    assert!(is_banned(&disk.start_server()));
}

#[test]
fn a_result_waits_for_a_reader_of_the_database_even_while_the_server_is_stopping() {
    let home = TempDir::new().unwrap();
    let mut server = DedicatedServer::start("--seed 1 --goal 1", &home);
    let reader = rusqlite::Connection::open(home.path().join("server/korok.db")).unwrap();
    reader
        .execute_batch("BEGIN; CREATE TEMP TABLE copy AS SELECT * FROM races")
        .unwrap();

    assert!(was_announced_as_unsaved(&server.play_race()));
    server.console("stop", "waiting up to 5 s to save 1 result");
    drop(reader);

    assert!(server.process.wait_for_exit().success());
    let results = expect_json("korok-server results --json", &home);
    assert_eq!(results["races"].as_array().unwrap().len(), 1);
}

fn was_announced_as_unsaved(race: &PlayedRace) -> bool {
    race.events.iter().any(|event| match event {
        Event::Said(None, message) => message.to_string().contains("not be saved"),
        _ => false,
    })
}

/// A small disk in memory, mounted at `disk` in a namespace that only this test's programs enter.
struct SmallDisk {
    /// The mount namespace lasts as long as this process, which only sleeps in it.
    holder: LoggedProcess,
    home: TempDir,
}

impl SmallDisk {
    fn mount() -> Self {
        let home = TempDir::new().unwrap();
        let script =
            "mkdir disk && mount -t tmpfs -o size=512k none disk && echo up && exec sleep 900";
        let mut unshare = Command::new("unshare");
        unshare
            .args(["--user", "--map-root-user", "--mount", "sh", "-c", script])
            .current_dir(home.path());
        let holder = LoggedProcess::start(unshare);
        holder.wait_for_line("up");
        Self { holder, home }
    }

    /// Returns a command that runs a script in the namespace, with `korok-server` as its `$0`.
    fn shell_command(&self, script: &str) -> Command {
        let server = program("korok-server", self.home.path());
        let mut nsenter = Command::new("nsenter");
        nsenter
            .args(["--user", "--mount", "--preserve-credentials", "--wd"])
            .args(["--target", &self.holder.child.id().to_string()])
            .args(["sh", "-c", script])
            .arg(server.get_program());
        nsenter
    }

    fn run_shell(&self, script: &str) -> String {
        expect_success(&mut self.shell_command(script))
    }

    fn start_server(&self) -> DedicatedServer {
        let script = "exec \"$0\" --bind 127.0.0.1:0 --seed 1 --goal 1 --data disk";
        DedicatedServer::from_command(self.shell_command(script))
    }
}
