//! Tests of the routes through the menus and into games, against real servers on loopback.

use std::{
    net::{Ipv4Addr, UdpSocket},
    time::Duration,
};

use korok_server::Server;
use korok_shared::protocol::{Command, PlayerId, RacePhase};

use super::{TestApp, loopback_config};
use crate::{
    app::{GameRequest, LaunchMode},
    input::{Action, KeyOrButton, gamepad::Button},
    profile::Profile,
    settings::Settings,
    ui::UiAction,
};

fn server_with_password(password: &str) -> Server {
    let mut config = loopback_config();
    config.password = Some(password.into());
    Server::start(&config).unwrap()
}

fn server_with_goal(goal: u8) -> Server {
    let mut config = loopback_config();
    config.goal = goal;
    Server::start(&config).unwrap()
}

#[test]
fn a_gamepad_alone_starts_a_race_pauses_it_and_leaves() {
    let mut player = TestApp::new(LaunchMode::Menu);
    player.wait_for_text("Play");
    player.press_buttons(&[Button::South]);
    player.wait_for_text("Gust the leaves away");

    player.press_buttons(&[Button::Start]);
    player.wait_for_text("Paused");
    let session = player.game().client.session.clone();
    let read_clocks_later = || {
        std::thread::sleep(Duration::from_millis(200));
        (session.lock().newest_snapshot_tick(), session.now())
    };
    // A snapshot may still be on its way at first.
    assert!((0..20).any(|_| {
        let earlier = read_clocks_later();
        read_clocks_later() == earlier
    }));
    assert!(matches!(
        session.lock().scoreboard().phase,
        RacePhase::Hunt(_)
    ));

    player.press_buttons(&[Button::DPadDown, Button::DPadDown, Button::South]);
    player.wait_for_text("Host friends");
}

#[test]
fn a_gamepad_changes_a_setting_which_is_there_next_time_with_the_same_name() {
    let mut player = TestApp::new(LaunchMode::Menu);
    player.wait_for_text("Play");
    player.app.apply(UiAction::OpenSettingsPage);
    player.wait_for_text("Field of view");
    player.press_buttons(&[
        Button::DPadUp,
        Button::DPadRight,
        Button::DPadRight,
        Button::East,
    ]);
    player.wait_for_text("Host friends");

    let TestApp { app, home, .. } = player;
    let chosen = app.settings.clone();
    app.finish();

    let unchanged = Settings {
        name: chosen.name.clone(),
        colour: chosen.colour,
        ..Settings::default()
    };
    assert_ne!(unchanged, chosen);
    let profile = Profile::open_in(home.path().into()).unwrap();
    assert_eq!(profile.settings_file().load(), (chosen, vec![]));
}

#[test]
fn a_password_is_asked_for_until_it_is_right_and_the_host_leaving_is_explained() {
    let server = server_with_password("acorn");
    let mut player = TestApp::new(LaunchMode::Link(Ok(server.invite())));
    player.wait_for_text("This game has a password");
    player.type_line("acron");
    player.wait_for_text("Wrong password");
    player.type_line("acorn");
    player.wait_for_text("Ready to race");
    assert_eq!(player.app.profile.recent_games().len(), 1);

    drop(server);
    player.wait_for_text("The host has ended the game");
    assert!(player.screen_text.contains("Try again"));
}

#[test]
fn a_changed_certificate_is_explained_and_can_be_trusted() {
    let mut config = loopback_config();
    let first = Server::start(&config).unwrap();
    let address = first.address();
    let old_invite = first.invite();
    let by_address = GameRequest::Join(address.to_string().parse().unwrap(), String::new());
    let mut player = TestApp::new(LaunchMode::Command(by_address.clone(), None));
    player.app.leave_game();
    drop(first);
    config.bind = address;
    let _second = Server::start(&config).unwrap();

    player.app.apply(UiAction::Join(old_invite));
    player.wait_for_text("This invite is out of date");
    player.app.start_game(by_address);
    player.wait_for_text("This server has changed");
    player.press_buttons(&[Button::South]);
    player.wait_for_text("Ready to race");
}

#[test]
fn a_guest_chats_is_taken_to_a_new_world_and_is_kicked_and_kept_out() {
    let mut host = TestApp::hosting();
    let invite = host
        .app
        .hud_view
        .take()
        .unwrap()
        .hosting
        .unwrap()
        .link
        .unwrap();
    let mut guest = TestApp::new(LaunchMode::Link(invite.parse()));
    guest.wait_for_text("Ready to race");

    // The key that opens the chat is the game's, and the keys after it are the interface's.
    let chat_key = guest.app.settings.bindings.binding(Action::Chat);
    let forward_key = guest.app.settings.bindings.binding(Action::Forward);
    assert!(!guest.press_key(chat_key));
    assert!(guest.press_key(forward_key));
    guest.type_line("well met");
    host.wait_for_text("well met");
    assert_eq!(guest.game().controls.input().stick, [0, 0]);

    host.game().client.send_command(Command::Travel(7.into()));
    // The race has begun when its wisps are labelled with their distances.
    guest.wait_for_text(" m|");
    let frame = guest.app.update(guest.app.now_seconds, None);
    assert_eq!(frame.world.seed(), &7.into());
    assert_eq!(guest.game().client.session.lock().correction_count(), 0);

    host.game().client.send_command(Command::Kick(PlayerId(2)));
    guest.wait_for_text("The host removed you");
    guest.press_buttons(&[Button::South]);
    guest.wait_for_text("Could not join|The host removed you");
}

#[test]
fn connecting_can_be_cancelled() {
    let silent_socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = silent_socket.local_addr().unwrap();
    let mut player = TestApp::new(LaunchMode::Link(address.to_string().parse()));
    player.wait_for_text("Calling 127.0.0.1");

    player.press_key(KeyOrButton::ESCAPE);

    player.wait_for_text("Host friends");
    assert!(player.app.pending_connection.is_none());
}

#[test]
fn a_link_that_was_cut_off_says_so() {
    let mut player = TestApp::new(LaunchMode::Link("korok://192.0.2.7/01234".parse()));
    player.wait_for_text("fingerprint is cut off");
}

#[test]
fn a_gamepad_can_get_out_of_a_text_field() {
    let server = server_with_password("acorn");
    let mut player = TestApp::new(LaunchMode::Link(Ok(server.invite())));
    player.wait_for_text("This game has a password");
    player.press_buttons(&[Button::DPadDown, Button::DPadLeft, Button::South]);
    player.wait_for_text("Host friends");
}

#[test]
fn a_link_that_arrives_later_joins_from_the_menu_and_asks_first_in_a_game() {
    let first = server_with_goal(1);
    let second = server_with_goal(2);
    let mut player = TestApp::new(LaunchMode::Menu);
    player.app.open_link(first.invite().link().parse());
    player.wait_for_text("First to 1");

    player.app.open_link(second.invite().link().parse());
    player.wait_for_text("Join another game?");
    player.press_buttons(&[Button::South]);
    player.wait_for_text("First to 2");
}

#[test]
fn settings_that_could_not_be_saved_are_saved_at_exit() {
    let mut player = TestApp::new(LaunchMode::Menu);
    let path = player.home.path().join("settings.toml");
    std::fs::create_dir(&path).unwrap();
    player.app.settings.invert_y = true;
    player.wait_for_text("Could not use");

    std::fs::remove_dir(&path).unwrap();
    player.app.finish();

    let saved = std::fs::read_to_string(path).unwrap();
    assert!(saved.contains("invert-y = true"));
}
