//! Controlling a dedicated server from its terminal: console commands and signals.

use std::process::Command;

use korok_shared::protocol::Event;
use tempfile::TempDir;

use super::DedicatedServer;
use crate::support::{assert_disconnected, new_player, poll_until, program, refusal_message};

#[test]
fn the_console_lists_speaks_changes_the_world_starts_kicks_and_stops() {
    let home = TempDir::new().unwrap();
    let mut server = DedicatedServer::start("--seed 1", &home);
    let ada = server.join_idle("Ada");
    let bo = server.join_idle("Bo Peep");
    ada.take_events();

    assert!(server.console("players", "#2").contains("Bo Peep"));
    server.console("frolic", "There is no command 'frolic'");
    server.console("kick Nobody", "No one here is called 'Nobody'");

    server.console("say tea is ready", "Said");
    let announcement = Event::Said(None, "tea is ready".parse().unwrap());
    poll_until("the announcement", || {
        ada.take_events().contains(&announcement)
    });

    server.console("seed Sunday hills", "The seed is now Sunday hills");
    poll_until("the new world", || {
        ada.session.lock().world().seed().to_string() == "Sunday hills"
    });

    server.console("start", "the hunt is on");
    server.console("kick bo peep", "Kicked");
    assert_disconnected(bo, "removed you");

    server.console("stop", "stopping");
    assert!(server.process.wait_for_exit().success());
    assert_disconnected(ada, "has ended the game");
}

#[test]
fn a_closed_terminal_stops_the_server_cleanly_unless_it_is_under_nohup() {
    let home = TempDir::new().unwrap();
    let start_with = |signal_option: &str| {
        let server = program("korok-server --bind 127.0.0.1:0", home.path());
        let mut command = Command::new("env");
        command
            .arg(signal_option)
            .arg(server.get_program())
            .args(server.get_args())
            .env("KOROK_HOME", home.path());
        DedicatedServer::from_command(command)
    };

    let mut server = start_with("--default-signal=HUP");
    let client = server.join_idle("Ada");
    server.process.child.signal("HUP");
    assert!(server.process.wait_for_exit().success());
    assert_disconnected(client, "has ended the game");

    let mut server = start_with("--ignore-signal=HUP");
    server.process.child.signal("HUP");
    let _client = server.join_idle("Ada");
    server.console("players", "1 here");
}

#[test]
fn no_name_makes_a_command_act_on_someone_else() {
    let home = TempDir::new().unwrap();
    let mut server = DedicatedServer::start("", &home);
    let ada = server.join_idle("Ada");
    let impostor = server.join_idle("#1");

    server.console("kick #1", "type kick-number 1 or kick-number 2");
    server.console("kick-number 2", "Kicked #1.");
    assert_disconnected(impostor, "removed you");
    server.console("ban #1", "type ban-number 1 or ban-number 2");
    assert!(ada.is_playing());

    let first_mal = new_player("Mal");
    let second_mal = new_player("Mal");
    for (number, mal) in [(3, &first_mal), (4, &second_mal)] {
        let client = server.try_join(mal).unwrap();
        server.console(&format!("ban #{number}"), "Banned Mal");
        assert_disconnected(client, "banned");
    }
    let fingerprint = server.invite.fingerprint.unwrap();
    let second_key = second_mal.key.token_for(fingerprint).public_id();
    server.console("unban Mal", &format!("unban-key {second_key}"));
    server.console(&format!("unban-key {second_key}"), "Unbanned Mal");
    assert!(server.try_join(&first_mal).is_err());
    assert!(server.try_join(&second_mal).is_ok());
}

#[test]
fn a_ban_outlasts_a_restart_until_it_is_lifted() {
    let home = TempDir::new().unwrap();
    let mallory = new_player("Mallory");
    let mut server = DedicatedServer::start("", &home);
    let client = server.try_join(&mallory).unwrap();
    server.console("ban #1", "Banned Mallory");
    assert_disconnected(client, "banned");
    assert!(server.process.terminate().success());

    let mut server = DedicatedServer::start("", &home);
    assert!(refusal_message(server.try_join(&mallory)).contains("banned"));
    assert!(server.try_join(&new_player("Ada")).is_ok());
    server.console("unban", "Banned: Mallory.");
    server.console("unban mallory", "Unbanned");
    assert!(server.try_join(&mallory).is_ok());
}
