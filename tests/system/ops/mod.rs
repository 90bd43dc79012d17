//! The dedicated server, as someone who runs one meets it.

mod fleet;
mod memory;
mod options;
mod output;
mod storage;

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::{Command, Stdio},
};

use korok::net::ConnectOptions;
use korok_server::Server;
use korok_shared::{
    protocol::{Event, Invite},
    transport::{SystemSockets, TransportError},
};
use korok_tests::{InputScript, TestClient, idle_script};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Logged, RUNTIME, caller, program, succeeds, wait_for};

struct Dedicated {
    program: Logged,
    invite: Invite,
}

impl Dedicated {
    fn start(options: &str, home: &TempDir) -> Self {
        Self::run(program(
            &format!("korok-server --bind 127.0.0.1:0 {options}"),
            home.path(),
        ))
    }

    fn run(mut command: Command) -> Self {
        command.stdin(Stdio::piped());
        let program = Logged::start(command);
        let invite = program.line_with("korok://").parse().unwrap();
        Self { program, invite }
    }

    /// Types a line at the console, and waits for an answer.
    fn order(&mut self, line: &str, answer: &str) -> String {
        writeln!(self.program.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.program.line_with(answer)
    }

    fn join(
        &self,
        caller: &ConnectOptions,
        script: impl InputScript,
    ) -> Result<TestClient, TransportError> {
        RUNTIME.block_on(TestClient::join(&self.invite, caller.clone(), script))
    }
}

fn get(address: &str, route: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(
        stream,
        "GET {route} HTTP/1.1\r\nhost: korok\r\nconnection: close\r\n\r\n"
    )
    .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn the_console_lists_speaks_changes_the_world_starts_kicks_and_stops() {
    let home = TempDir::new().unwrap();
    let mut server = Dedicated::start("--seed 1", &home);
    let [ada, bo] =
        ["Ada", "Bo Peep"].map(|name| server.join(&caller(name), idle_script()).unwrap());
    ada.take_events();

    assert!(server.order("players", "#2").contains("Bo Peep"));
    server.order("frolic", "There is no command 'frolic'");
    server.order("kick Nobody", "No one here is called 'Nobody'");
    server.order("say tea is ready", "Said");
    let said = Event::Said(None, "tea is ready".parse().unwrap());
    wait_for("the words", || {
        ada.take_events().contains(&said).then_some(())
    });
    server.order("seed Sunday hills", "The seed is now Sunday hills");
    wait_for("the world", || {
        (ada.session.lock().world().seed().to_string() == "Sunday hills").then_some(())
    });
    server.order("start", "the hunt is on");
    server.order("kick bo peep", "Kicked");
    assert!(
        RUNTIME
            .block_on(bo.disconnect_message())
            .contains("removed you")
    );

    server.order("stop", "stopping");
    assert!(server.program.process.0.wait().unwrap().success());
    assert!(
        RUNTIME
            .block_on(ada.disconnect_message())
            .contains("has ended the game")
    );
}

#[test]
fn a_closed_terminal_stops_the_server_in_good_order_unless_it_is_under_nohup() {
    let home = TempDir::new().unwrap();
    let start = |disposition: &str| {
        let server = program("korok-server --bind 127.0.0.1:0", home.path());
        let mut command = Command::new("env");
        command
            .arg(disposition)
            .arg(server.get_program())
            .args(server.get_args());
        command.env("KOROK_HOME", home.path());
        Dedicated::run(command)
    };

    let mut server = start("--default-signal=HUP");
    let player = server.join(&caller("Ada"), idle_script()).unwrap();
    server.program.process.signal("HUP");
    assert!(server.program.process.0.wait().unwrap().success());
    assert!(
        RUNTIME
            .block_on(player.disconnect_message())
            .contains("has ended the game")
    );

    let mut server = start("--ignore-signal=HUP");
    server.program.process.signal("HUP");
    let _player = server.join(&caller("Ada"), idle_script()).unwrap();
    server.order("players", "1 here");
}

#[test]
fn no_name_makes_a_command_act_on_someone_else() {
    let home = TempDir::new().unwrap();
    let mut server = Dedicated::start("", &home);
    let [ada, impostor] =
        ["Ada", "#1"].map(|name| server.join(&caller(name), idle_script()).unwrap());

    server.order("kick #1", "type kick-number 1 or kick-number 2");
    server.order("kick-number 2", "Kicked #1.");
    assert!(
        RUNTIME
            .block_on(impostor.disconnect_message())
            .contains("removed you")
    );
    server.order("ban #1", "type ban-number 1 or ban-number 2");
    assert!(ada.is_playing());

    let namesakes = [caller("Mal"), caller("Mal")];
    for (number, namesake) in (3..).zip(&namesakes) {
        let player = server.join(namesake, idle_script()).unwrap();
        server.order(&format!("ban #{number}"), "Banned Mal");
        RUNTIME.block_on(player.disconnect_message());
    }
    let second_key = namesakes[1]
        .key
        .token_for(server.invite.fingerprint.unwrap())
        .public_id();
    server.order("unban Mal", &format!("unban-key {second_key}"));
    server.order(&format!("unban-key {second_key}"), "Unbanned Mal");
    assert_eq!(
        namesakes.map(|namesake| server.join(&namesake, idle_script()).is_ok()),
        [false, true]
    );
}

#[test]
fn a_ban_outlasts_a_restart_until_it_is_lifted() {
    let (home, mallory) = (TempDir::new().unwrap(), caller("Mallory"));
    let mut server = Dedicated::start("", &home);
    let player = server.join(&mallory, idle_script()).unwrap();
    server.order("ban #1", "Banned Mallory");
    assert!(
        RUNTIME
            .block_on(player.disconnect_message())
            .contains("banned")
    );
    assert!(server.program.terminate().success());

    let mut server = Dedicated::start("", &home);
    assert!(
        server
            .join(&mallory, idle_script())
            .err()
            .unwrap()
            .to_string()
            .contains("banned")
    );
    assert!(server.join(&caller("Ada"), idle_script()).is_ok());
    server.order("unban", "Banned: Mallory.");
    server.order("unban mallory", "Unbanned");
    assert!(server.join(&mallory, idle_script()).is_ok());
}

#[test]
fn logs_and_metrics_tell_of_a_player_and_hold_neither_their_escapes_nor_the_password() {
    let home = TempDir::new().unwrap();
    let mut server = Dedicated::start("--log json --metrics 127.0.0.1:0 --password s3cret", &home);
    drop(server.program.process.0.stdin.take());
    let url = server.program.line_with("metrics are at");
    let address = url.split('/').nth(2).unwrap();
    let name = "\"}\n\u{1b}[2J\\";
    assert!(
        server
            .join(
                &ConnectOptions {
                    password: "s3cre".into(),
                    ..caller(name)
                },
                idle_script()
            )
            .is_err()
    );
    let _player = server
        .join(
            &ConnectOptions {
                password: "s3cret".into(),
                ..caller(name)
            },
            idle_script(),
        )
        .unwrap();

    let metrics = wait_for("a count", || {
        Some(get(address, "/metrics")).filter(|it| it.contains("\nkorok_players 1\n"))
    });
    assert!(
        metrics.contains("\nkorok_refusals_total 1\n")
            && metrics.contains("korok_round_seconds_bucket")
    );
    assert!(get(address, "/health").starts_with("HTTP/1.1 200"));
    let log = server.program.output();
    let lines = log.lines().filter(|line| !line.contains("korok://"));
    let messages: Vec<_> = lines
        .map(|it| serde_json::from_str::<Value>(it).unwrap()["message"].take())
        .collect();
    assert!(messages.contains(&"\"} [2J\\ joined".into()), "{log}");
    assert!(!log.contains("s3cre") && !log.contains('\u{1b}'));
}

#[test]
fn idle_connections_to_the_metrics_are_few_and_short_lived_and_keep_no_one_out() {
    let home = TempDir::new().unwrap();
    let server = Dedicated::start("--metrics 127.0.0.1:0", &home);
    let url = server.program.line_with("metrics are at");
    let address = url.split('/').nth(2).unwrap();
    let descriptors = format!("/proc/{}/fd", server.program.process.0.id());
    let open_files = || std::fs::read_dir(&descriptors).unwrap().count();
    let at_rest = open_files();

    let idlers: Vec<_> = (0..300)
        .map(|_| TcpStream::connect(address).unwrap())
        .collect();

    assert!(get(address, "/health").starts_with("HTTP/1.1 200"));
    assert!(
        open_files() < at_rest + 30,
        "{} files, from {at_rest}",
        open_files()
    );
    let mut newest = idlers.last().unwrap();
    newest
        .set_read_timeout(Some(std::time::Duration::from_secs(60)))
        .unwrap();
    assert_eq!(newest.read(&mut [0]).unwrap(), 0);
}

#[test]
fn health_fails_while_the_game_loop_is_stalled_and_recovers_with_it() {
    let (home, _inside) = (TempDir::new().unwrap(), RUNTIME.enter());
    let mut config = korok_tests::server_config(home.path());
    let address = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    config.metrics = Some(address);
    let (_server, game_loop) = Server::open(&config, &SystemSockets).unwrap();

    assert!(get(&address.to_string(), "/health").starts_with("HTTP/1.1 503"));
    RUNTIME.spawn(game_loop);
    assert!(get(&address.to_string(), "/health").starts_with("HTTP/1.1 200"));
}

#[test]
fn the_server_depends_on_no_graphics_or_sound_and_nothing_that_ships_on_renet() {
    let tree = |package: &str| {
        let words = format!("tree --locked --edges normal,build --prefix none --package {package}");
        succeeds(Command::new(env!("CARGO")).args(words.split(' ')))
    };
    let (server, game) = (tree("korok-server"), tree("korok"));
    for name in [
        "\nwgpu ",
        "\nwinit ",
        "\nrodio ",
        "\nalsa-sys ",
        "\nlibudev-sys ",
    ] {
        assert!(game.contains(name) && !server.contains(name), "{name}");
    }
    assert!(!game.contains("renet"));
}
