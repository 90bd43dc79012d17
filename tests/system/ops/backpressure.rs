//! A server whose output nobody reads must drop lines, and never block the game.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use korok_shared::protocol::{Event, Invite};
use korok_tests::{TestClient, idle_script};
use tempfile::TempDir;

use crate::support::{
    ChildGuard, assert_disconnected, new_player, poll_for, poll_until, program, try_join,
};

#[test]
fn with_both_streams_unread_the_game_goes_on_and_a_signal_still_stops_it() {
    let home = TempDir::new().unwrap();
    let (mut server, client) = start_flooded_server(&home);

    server.signal("TERM");

    assert!(poll_for("the exit", || server.try_wait().unwrap()).success());
    assert_disconnected(client, "has ended the game");
}

#[test]
fn a_reader_that_comes_back_is_told_how_many_lines_were_dropped() {
    const NOTICE: &str = "lines were dropped while standard error was not being read";
    let home = TempDir::new().unwrap();
    let has_seen_notice = AtomicBool::new(false);
    thread::scope(|scope| {
        // The server belongs to the scope, so that a failure kills it and so unblocks the reader.
        let (mut server, _client) = start_flooded_server(&home);
        let log = BufReader::new(server.stderr.take().unwrap());
        scope.spawn(|| {
            let is_found = log.lines().any(|line| line.unwrap().ends_with(NOTICE));
            has_seen_notice.store(is_found, Relaxed);
        });
        poll_until("the notice", || has_seen_notice.load(Relaxed));
    });
}

/// Starts a server on pipes, and has it write far more to both than they and its queues hold.
/// Returns once a client has seen the game go on after that.
fn start_flooded_server(home: &TempDir) -> (ChildGuard, TestClient) {
    let mut server = ChildGuard::spawn(
        program("korok-server --bind 127.0.0.1:0", home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()),
    );
    let stdout = BufReader::new(server.stdout.as_mut().unwrap());
    let invite: Invite = stdout.lines().next().unwrap().unwrap().parse().unwrap();

    // With no one connected, the server answers each line at once instead of once a tick.
    let mut stdin = server.stdin.take().unwrap();
    let flood = thread::spawn(move || {
        let commands = format!("help\nsay {}\n", "語".repeat(150));
        stdin.write_all(commands.repeat(1500).as_bytes()).unwrap();
        stdin
    });
    poll_until("the console to take every line", || flood.is_finished());
    let mut stdin = flood.join().unwrap();

    let client = try_join(&invite, new_player("Ada"), idle_script()).unwrap();
    client.take_events();
    writeln!(stdin, "say still here").unwrap();
    drop(stdin);
    let announcement = Event::Said(None, "still here".parse().unwrap());
    poll_until("the game to go on", || {
        client.take_events().contains(&announcement)
    });
    (server, client)
}
