//! The menus, driven without a window. Nothing here opens the list of LAN games, or leaves
//! loopback.

mod layout;

use std::{net::Ipv4Addr, time::Instant};

use gilrs::Button;
use korok_server::{Config, Server};
use korok_shared::protocol::{Command, PlayerId, RacePhase};
use tempfile::TempDir;
use winit::keyboard::KeyCode;

use super::*;
use crate::input::{Action, KeyOrButton, gamepad::GamepadEvent};

struct Person {
    app: App,
    context: egui::Context,
    /// All the words on screen.
    reading: String,
    home: TempDir,
}

impl Person {
    fn new(start: Launch) -> Self {
        let (home, context) = (TempDir::new().unwrap(), egui::Context::default());
        ui::install_theme(&context);
        let profile = Profile::open_in(home.path().into()).unwrap();
        let app = App::new(profile, start, Audio::new().0).unwrap();
        Self {
            app,
            context,
            reading: String::new(),
            home,
        }
    }

    fn look(&mut self, mut events: Vec<egui::Event>) {
        self.app.update(self.app.now + 0.1, None);
        events.extend(
            self.app
                .take_menu_keys()
                .into_iter()
                .flat_map(ui::key_press_events),
        );
        let screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(1280.0, 720.0),
        ));
        let input = egui::RawInput {
            events,
            screen_rect,
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.app.draw_ui(ui, None));
        let words = output.shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        self.reading = words.collect::<Vec<_>>().join("|");
        output.textures_delta.clear();
    }

    fn sees(&mut self, words: &str) {
        let began = Instant::now();
        self.look(vec![]);
        while !self.reading.contains(words) {
            assert!(
                began.elapsed().as_secs() < 60,
                "no '{words}' in: {}",
                self.reading
            );
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.look(vec![]);
        }
        (0..3).for_each(|_| self.look(vec![]));
    }

    fn presses(&mut self, buttons: &[Button]) {
        for &button in buttons {
            for is_down in [true, false] {
                self.app.touch(GamepadEvent::Button(button, is_down));
            }
            (0..3).for_each(|_| self.look(vec![]));
        }
    }

    fn play(&mut self) -> &mut Play {
        let Place::Game(play) = &mut self.app.place else {
            panic!("in the menu: {}", self.reading)
        };
        play
    }
}

fn config(port: u16, adjust: impl FnOnce(&mut Config)) -> Config {
    let mut config = Config::default();
    (config.bind, config.is_fleeting) = ((Ipv4Addr::LOCALHOST, port).into(), true);
    config.seed = Some(1.into());
    adjust(&mut config);
    config
}

#[test]
fn a_gamepad_alone_starts_a_race_pauses_it_and_leaves() {
    let mut person = Person::new(Launch::Menu);
    person.sees("Play");
    person.presses(&[Button::South]);
    person.sees("Look for anything odd");

    person.presses(&[Button::Start]);
    person.sees("Paused");
    let clock = |person: &mut Person| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        let live = &person.play().remote.session;
        (live.lock().newest_snapshot_tick(), live.now())
    };
    // A snapshot may still be on its way at first.
    assert!((0..20).any(|_| clock(&mut person) == clock(&mut person)));
    assert!(matches!(
        person.play().remote.session.lock().scoreboard().phase,
        RacePhase::Hunt(_)
    ));

    person.presses(&[Button::DPadDown, Button::DPadDown, Button::South]);
    person.sees("Host friends");
}

#[test]
fn a_gamepad_changes_a_setting_which_is_there_next_time_with_the_same_name() {
    let mut person = Person::new(Launch::Menu);
    person.sees("Play");
    person.app.grant(Page::settings());
    person.sees("Field of view");
    person.presses(&[
        Button::DPadUp,
        Button::DPadRight,
        Button::DPadRight,
        Button::East,
    ]);
    person.sees("Host friends");

    let Person { app, home, .. } = person;
    let (chosen, _) = (app.settings.clone(), app.finish());
    assert_ne!(
        Settings {
            name: chosen.name.clone(),
            colour: chosen.colour,
            ..Settings::default()
        },
        chosen
    );
    assert_eq!(
        Profile::open_in(home.path().into())
            .unwrap()
            .settings_file()
            .load(),
        (chosen, vec![])
    );
}

#[test]
fn a_password_is_asked_for_until_it_is_right_and_the_host_leaving_is_explained() {
    let server = Server::start(&config(0, |it| it.password = Some("acorn".into()))).unwrap();
    let mut person = Person::new(Launch::Link(Ok(server.invite())));
    for (asked, typed) in [
        ("This game has a password", "acron"),
        ("Wrong password", "acorn"),
    ] {
        person.sees(asked);
        person.look(
            [egui::Event::Text(typed.into())]
                .into_iter()
                .chain(ui::key_press_events(egui::Key::Enter))
                .collect(),
        );
    }
    person.sees("Ready to race");
    assert_eq!(person.app.profile.recent_games().len(), 1);

    drop(server);
    person.sees("The host has ended the game");
    assert!(person.reading.contains("Try again"));
}

#[test]
fn a_changed_certificate_is_explained_and_can_be_trusted() {
    let first = Server::start(&config(0, |_| {})).unwrap();
    let (address, old_invite) = (first.address(), first.invite());
    let bare = || GameRequest::Join(address.to_string().parse().unwrap(), String::new());
    let mut person = Person::new(Launch::Command(bare(), None));
    person.app.leave();
    drop(first);
    let _second = Server::start(&config(address.port(), |_| {})).unwrap();

    person
        .app
        .set_out(GameRequest::Join(old_invite, String::new()));
    person.sees("This invite is out of date");
    person.app.set_out(bare());
    person.sees("This server has changed");
    person.presses(&[Button::South]);
    person.sees("Ready to race");
}

#[test]
fn a_guest_chats_is_taken_to_a_new_world_and_is_kicked_and_kept_out() {
    let mut host = Person::new(Launch::Command(
        GameRequest::Host(Box::new(config(0, |_| {}))),
        None,
    ));
    host.sees("Copy the invite");
    let mut guest = Person::new(Launch::Link(Ok(host
        .app
        .hud
        .take()
        .unwrap()
        .hosting
        .unwrap()
        .invite)));
    guest.sees("Ready to race");

    let chat = guest.app.settings.bindings.trigger(Action::Chat);
    assert!(
        !guest.app.handle_trigger(chat, true, None)
            && guest
                .app
                .handle_trigger(KeyOrButton::Key(KeyCode::KeyW), true, None)
    );
    guest.look(
        [egui::Event::Text("well met".into())]
            .into_iter()
            .chain(ui::key_press_events(egui::Key::Enter))
            .collect(),
    );
    host.sees("well met");
    assert_eq!(guest.play().controls.input().stick, [0, 0]);

    host.play().remote.send_command(Command::Travel(7.into()));
    guest.sees("Look for anything odd");
    assert_eq!(
        guest.app.update(guest.app.now, None).world.seed(),
        &7.into()
    );
    assert_eq!(guest.play().remote.session.lock().correction_count(), 0);

    host.play().remote.send_command(Command::Kick(PlayerId(2)));
    guest.sees("The host removed you");
    guest.presses(&[Button::South]);
    guest.sees("Could not join|The host removed you");
}

#[test]
fn connecting_can_be_cancelled() {
    let silent = std::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut person = Person::new(Launch::Link(
        silent.local_addr().unwrap().to_string().parse(),
    ));
    person.sees("Calling 127.0.0.1");
    person
        .app
        .handle_trigger(KeyOrButton::Key(KeyCode::Escape), true, None);
    person.sees("Host friends");
    assert!(person.app.journey.is_none());
}

#[test]
fn a_link_that_was_cut_off_says_so_and_a_gamepad_can_get_out_of_a_text_field() {
    Person::new(Launch::Link("korok://192.0.2.7/01234".parse())).sees("fingerprint is cut off");

    let server = Server::start(&config(0, |it| it.password = Some("acorn".into()))).unwrap();
    let mut person = Person::new(Launch::Link(Ok(server.invite())));
    person.sees("This game has a password");
    person.presses(&[Button::DPadDown, Button::DPadLeft, Button::South]);
    person.sees("Host friends");
}

#[test]
fn a_link_that_arrives_later_joins_from_the_menu_and_asks_first_in_a_game() {
    let [first, second] =
        [1, 2].map(|goal| Server::start(&config(0, |config| config.goal = goal)).unwrap());
    let mut person = Person::new(Launch::Menu);
    person.app.open_link(first.invite().link().parse());
    person.sees("First to 1");

    person.app.open_link(second.invite().link().parse());
    person.sees("Join another game?");
    person.presses(&[Button::South]);
    person.sees("First to 2");
}

#[test]
fn settings_that_could_not_be_saved_are_saved_at_exit() {
    let mut person = Person::new(Launch::Menu);
    let path = person.home.path().join("settings.toml");
    std::fs::create_dir(&path).unwrap();
    person.app.settings.invert_y = true;
    person.sees("Could not use");

    std::fs::remove_dir(&path).unwrap();
    person.app.finish();

    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .contains("invert-y = true")
    );
}
