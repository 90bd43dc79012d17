//! Drives the app as a player would, without a window. Nothing here opens the list of LAN games, or
//! leaves loopback.

mod layout;
mod menus;

use std::{
    net::Ipv4Addr,
    time::{Duration, Instant},
};

use egui::{Pos2, Rect, Shape, Vec2, epaint::ClippedShape, vec2};
use korok_server::Config;
use tempfile::TempDir;

use super::{ActiveGame, App, GameRequest, LaunchMode};
use crate::{
    audio::Audio,
    input::{
        KeyOrButton, PressEvent,
        gamepad::{Button, GamepadEvent},
    },
    profile::Profile,
    ui,
};

const WINDOW_SIZE: Vec2 = vec2(1280.0, 720.0);
const FRAME_SECONDS: f64 = 0.1;
const TIMEOUT: Duration = Duration::from_secs(60);

/// An app with a profile of its own, and an egui context in place of a window.
struct TestApp {
    app: App,
    context: egui::Context,
    /// All the text of the last frame, with a `|` between the pieces.
    screen_text: String,
    home: TempDir,
}

impl TestApp {
    fn new(launch: LaunchMode) -> Self {
        let home = TempDir::new().unwrap();
        let context = egui::Context::default();
        ui::install_theme(&context);
        let profile = Profile::open_in(home.path().into()).unwrap();
        let app = App::new(profile, launch, Audio::new().0).unwrap();
        Self {
            app,
            context,
            screen_text: String::new(),
            home,
        }
    }

    /// An app that is hosting a game, and is in its lobby.
    fn hosting() -> Self {
        let request = GameRequest::Host(loopback_config().into());
        let mut host = Self::new(LaunchMode::Command(request, None));
        host.wait_for_text("Copy the invite");
        host
    }

    /// Draws the interface without updating the app, and returns what it paints.
    fn draw_ui(&mut self, window_size: Vec2, events: Vec<egui::Event>) -> Vec<ClippedShape> {
        let input = egui::RawInput {
            events,
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, window_size)),
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.app.draw_ui(ui, None));
        output.textures_delta.clear();
        output.shapes
    }

    fn run_frame(&mut self, mut events: Vec<egui::Event>) {
        self.app.update(self.app.now_seconds + FRAME_SECONDS, None);
        for key in self.app.take_menu_keys() {
            events.extend(ui::key_press_events(key));
        }
        let shapes = self.draw_ui(WINDOW_SIZE, events);
        let pieces = shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        self.screen_text = pieces.collect::<Vec<_>>().join("|");
    }

    /// Runs a few frames, in which egui lays a new page out and moves the focus.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.run_frame(vec![]);
        }
    }

    fn wait_for_text(&mut self, text: &str) {
        let started = Instant::now();
        self.run_frame(vec![]);
        while !self.screen_text.contains(text) {
            assert!(
                started.elapsed() < TIMEOUT,
                "no '{text}' in: {}",
                self.screen_text
            );
            std::thread::sleep(Duration::from_millis(10));
            self.run_frame(vec![]);
        }
        self.settle();
    }

    /// Holds a key down, and returns whether the interface should have it too.
    fn press_key(&mut self, source: KeyOrButton) -> bool {
        self.app.handle_press(PressEvent {
            source,
            is_down: true,
            text: None,
        })
    }

    fn press_buttons(&mut self, buttons: &[Button]) {
        for &button in buttons {
            for is_down in [true, false] {
                self.app
                    .handle_gamepad_event(GamepadEvent::Button(button, is_down));
            }
            self.settle();
        }
    }

    /// Types `text` and presses Enter, all in one frame.
    fn type_line(&mut self, text: &str) {
        let mut events = vec![egui::Event::Text(text.into())];
        events.extend(ui::key_press_events(egui::Key::Enter));
        self.run_frame(events);
    }

    fn game(&mut self) -> &mut ActiveGame {
        let Some(game) = self.app.screen.game_mut() else {
            panic!("in the menu: {}", self.screen_text)
        };
        game
    }
}

/// The configuration of a server on a free loopback port, which keeps nothing on disk.
fn loopback_config() -> Config {
    let mut config = Config::default();
    config.bind = (Ipv4Addr::LOCALHOST, 0).into();
    config.is_fleeting = true;
    config.seed = Some(1.into());
    config
}
