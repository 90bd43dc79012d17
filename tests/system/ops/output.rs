//! A server whose output nobody reads.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use korok_shared::protocol::{Event, Invite};
use korok_tests::{TestClient, idle_script};
use tempfile::TempDir;

use crate::support::{RUNTIME, Running, caller, program, wait_for};

/// Starts a server on pipes, and has it write far more to both than they and its queues hold.
/// It returns once a player has seen the game go on after that.
fn flooded_server(home: &TempDir) -> (Running, TestClient) {
    let mut command = program("korok-server --bind 127.0.0.1:0", home.path());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut server = Running(command.spawn().unwrap());
    let stdout = BufReader::new(server.0.stdout.as_mut().unwrap());
    let invite: Invite = stdout.lines().next().unwrap().unwrap().parse().unwrap();

    // With no one connected, the server answers each line at once instead of once a tick.
    let mut stdin = server.0.stdin.take().unwrap();
    let typist = thread::spawn(move || {
        let lines = format!("help\nsay {}\n", "語".repeat(150));
        stdin
            .write_all(lines.repeat(1500).as_bytes())
            .map(|()| stdin)
    });
    wait_for("the console to take every line", || {
        typist.is_finished().then_some(())
    });
    let player = RUNTIME
        .block_on(TestClient::join(&invite, caller("Ada"), idle_script()))
        .unwrap();
    player.take_events();
    writeln!(typist.join().unwrap().unwrap(), "say still here").unwrap();
    let last = Event::Said(None, "still here".parse().unwrap());
    wait_for("the game to go on", || {
        player.take_events().contains(&last).then_some(())
    });
    (server, player)
}

#[test]
fn with_both_streams_unread_the_game_goes_on_and_a_signal_still_stops_it() {
    let home = TempDir::new().unwrap();
    let (mut server, player) = flooded_server(&home);

    server.signal("TERM");

    assert!(wait_for("the exit", || server.0.try_wait().unwrap()).success());
    assert!(
        RUNTIME
            .block_on(player.disconnect_message())
            .contains("has ended the game")
    );
}

#[test]
fn a_reader_that_comes_back_is_told_how_many_lines_were_dropped() {
    let home = TempDir::new().unwrap();
    let was_told = AtomicBool::new(false);
    thread::scope(|scope| {
        let (mut server, _player) = flooded_server(&home);
        let log = BufReader::new(server.0.stderr.take().unwrap());
        scope.spawn(|| {
            let words = "lines were dropped while standard error was not being read";
            was_told.store(
                log.lines().any(|line| line.unwrap().ends_with(words)),
                Relaxed,
            );
        });
        wait_for("the count", || was_told.load(Relaxed).then_some(()));
    });
}
