//! Watching a dedicated server: its logs, its Prometheus metrics and its health check.

use std::{
    fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    time::Duration,
};

use korok_server::Server;
use korok_shared::transport::SystemSockets;
use korok_tests::server_config;
use serde_json::Value;
use tempfile::TempDir;

use super::DedicatedServer;
use crate::support::{RUNTIME, new_player, poll_for, with_password};

/// Returns the whole response, with its status line and headers.
fn http_get(address: &str, path: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nhost: korok\r\nconnection: close\r\n\r\n"
    )
    .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

/// Returns the host and port of the URL that the server logs for its metrics.
fn metrics_address(server: &DedicatedServer) -> String {
    let line = server.process.wait_for_line("metrics are at");
    line.split('/').nth(2).unwrap().to_owned()
}

#[test]
fn logs_and_metrics_show_a_player_but_never_their_escape_codes_or_the_password() {
    let home = TempDir::new().unwrap();
    let options = "--log json --metrics 127.0.0.1:0 --password s3cret";
    let mut server = DedicatedServer::start(options, &home);
    drop(server.process.child.stdin.take());
    let address = metrics_address(&server);
    let hostile_name = "\"}\n\u{1b}[2J\\";
    let join = |password| server.try_join(&with_password(new_player(hostile_name), password));

    assert!(join("s3cre").is_err());
    let _client = join("s3cret").unwrap();

    let metrics = poll_for("the player to be counted", || {
        let metrics = http_get(&address, "/metrics");
        metrics.contains("\nkorok_players 1\n").then_some(metrics)
    });
    assert!(metrics.contains("\nkorok_refusals_total 1\n"));
    assert!(metrics.contains("korok_round_seconds_bucket"));
    assert!(http_get(&address, "/health").starts_with("HTTP/1.1 200"));

    // The lines that give the invite are on standard output, and are not JSON.
    let log = server.process.output();
    let messages: Vec<_> = log
        .lines()
        .filter(|line| !line.contains("korok://"))
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["message"].take())
        .collect();
    assert!(messages.contains(&"\"} [2J\\ joined".into()), "{log}");
    assert!(!log.contains("s3cre"));
    assert!(!log.contains('\u{1b}'));
}

#[test]
fn idle_connections_to_the_metrics_are_few_and_short_lived_and_keep_no_one_out() {
    let home = TempDir::new().unwrap();
    let server = DedicatedServer::start("--metrics 127.0.0.1:0", &home);
    let address = metrics_address(&server);
    let descriptor_folder = format!("/proc/{}/fd", server.process.child.id());
    let count_open_files = || fs::read_dir(&descriptor_folder).unwrap().count();
    let files_at_rest = count_open_files();

    let idle_connections: Vec<_> = (0..300)
        .map(|_| TcpStream::connect(&address).unwrap())
        .collect();

    assert!(http_get(&address, "/health").starts_with("HTTP/1.1 200"));
    let files = count_open_files();
    assert!(
        files < files_at_rest + 30,
        "{files} files, from {files_at_rest}"
    );

    // Reading no bytes means that the server has closed the connection.
    let mut newest = idle_connections.last().unwrap();
    let timeout = Duration::from_secs(60);
    newest.set_read_timeout(Some(timeout)).unwrap();
    assert_eq!(newest.read(&mut [0]).unwrap(), 0);
}

#[test]
fn the_health_check_fails_while_the_game_loop_is_stalled_and_recovers_with_it() {
    let home = TempDir::new().unwrap();
    let _runtime_context = RUNTIME.enter();
    let free_address = TcpListener::bind("127.0.0.1:0")
        .and_then(|listener| listener.local_addr())
        .unwrap();
    let mut config = server_config(home.path());
    config.metrics = Some(free_address);
    let (_server, game_loop) = Server::open(&config, &SystemSockets).unwrap();
    let health = || http_get(&free_address.to_string(), "/health");

    assert!(health().starts_with("HTTP/1.1 503"));
    RUNTIME.spawn(game_loop);
    assert!(health().starts_with("HTTP/1.1 200"));
}
