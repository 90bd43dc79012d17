//! The application's state: the main menu or a game, with a stack of pages open over either.
//!
//! The window passes input in, and then calls [`App::update`] and [`App::draw_ui`] for each frame.
//! The app owns the connection, LAN discovery, audio and the settings. It fills in the view that
//! the interface draws, and applies the actions that the interface returns. It knows nothing of
//! windows or of the GPU, so tests can drive it without either.

mod actions;
mod autosave;
mod backdrop;
mod camera;
mod connect;
pub(crate) mod diagnostics;
mod game;
mod gamepad;
mod hosting;
mod joining;
mod journal;
mod keyboard;
mod mouse;
mod observer;
mod stats;
#[cfg(test)]
mod tests;
mod touch;
mod viewer;
mod views;

use korok_assets::sound::SoundEffect;

use autosave::SettingsAutosave;
use backdrop::MenuBackdrop;
pub(crate) use connect::GameRequest;
use connect::PendingConnection;
use game::{ActiveGame, JournalContext, UpdateContext};
pub(crate) use joining::LaunchMode;
use journal::Journal;
pub(crate) use stats::FrameStats;
use viewer::ReplayViewer;

use crate::{
    audio::{AmbientSounds, Audio},
    frame::{Frame, FrameTime},
    input::{KeyLabels, gamepad::Gamepads},
    net::LanBrowser,
    platform,
    profile::Profile,
    settings::Settings,
    ui::{self, HudView, LanGameView, MenuPage, Notifications, UiState, UiView},
};

/// With reduced motion, wind, water and clouds move at this share of their usual speed.
const REDUCED_WEATHER_SPEED: f64 = 0.25;

pub(crate) struct App {
    pub settings: Settings,
    /// Whether the player has asked for a screenshot that the window has yet to take.
    pub wants_screenshot: bool,
    pub is_quitting: bool,
    /// What the window has measured of recent frames.
    pub frame_stats: Option<FrameStats>,
    /// The window's width over its height.
    pub aspect_ratio: f32,
    now_seconds: f64,

    screen: Screen,
    /// The game that is being started or joined.
    pending_connection: Option<PendingConnection>,
    /// The game that the open error page offers to try.
    retry_request: Option<GameRequest>,
    /// The search for games on the local network, which runs only while the join page is showing.
    lan_browser: Option<LanBrowser>,
    profile: Profile,
    autosave: SettingsAutosave,
    journal: Journal,
    /// The replay that is being watched, while its page is open. A game goes on behind it.
    viewer: Option<ReplayViewer>,

    /// The open pages. The last is on top, and is the only one shown.
    pages: Vec<MenuPage>,
    notifications: Notifications,
    /// The game as of the latest update, which is `None` in the main menu.
    hud_view: Option<HudView>,

    audio: Audio,
    ambient_sounds: AmbientSounds,

    gamepads: Gamepads,
    key_labels: KeyLabels,
    /// The keys that the gamepad has pressed in a menu, and that the window has yet to take.
    menu_keys: Vec<egui::Key>,
    is_focused: bool,
    /// Whether a text field had the focus when the interface was last drawn.
    is_typing: bool,
}

/// What is behind the pages.
enum Screen {
    MainMenu(Box<MenuBackdrop>),
    Game(Box<ActiveGame>),
}

impl Screen {
    fn main_menu() -> Self {
        Self::MainMenu(Box::new(MenuBackdrop::random()))
    }

    fn game(&self) -> Option<&ActiveGame> {
        match self {
            Self::MainMenu(_) => None,
            Self::Game(game) => Some(game),
        }
    }

    fn game_mut(&mut self) -> Option<&mut ActiveGame> {
        match self {
            Self::MainMenu(_) => None,
            Self::Game(game) => Some(game),
        }
    }
}

impl App {
    /// Starts with the user's own profile.
    ///
    /// If that cannot be opened, a command fails in its terminal. Any other launch goes on, and
    /// explains in the window.
    pub(crate) fn for_user(launch: LaunchMode, audio: Audio) -> anyhow::Result<Self> {
        match Profile::open() {
            Ok(profile) => Self::new(profile, launch, audio),
            Err(error) if matches!(launch, LaunchMode::Command(..)) => Err(error.into()),
            Err(error) => {
                let mut app = Self::new(Profile::with_temporary_key(), launch, audio)?;
                app.notify(error.to_string());
                Ok(app)
            }
        }
    }

    /// Loads the settings and carries out `launch`. A command that cannot be carried out fails
    /// here, before there is a window.
    fn new(profile: Profile, launch: LaunchMode, audio: Audio) -> anyhow::Result<Self> {
        let (settings, warnings) = profile.settings_file().load();
        let mut app = Self {
            autosave: SettingsAutosave::new(settings.clone()),
            settings,
            wants_screenshot: false,
            is_quitting: false,
            frame_stats: None,
            aspect_ratio: 1.0,
            now_seconds: 0.0,
            screen: Screen::main_menu(),
            pending_connection: None,
            retry_request: None,
            lan_browser: None,
            journal: Journal::open(&profile),
            viewer: None,
            profile,
            pages: vec![MenuPage::title()],
            notifications: Notifications::default(),
            hud_view: None,
            ambient_sounds: AmbientSounds::new(audio.clone()),
            audio,
            gamepads: Gamepads::open(),
            key_labels: KeyLabels::default(),
            menu_keys: Vec::new(),
            is_focused: true,
            is_typing: false,
        };
        if platform::is_touch_first() {
            app.note_touch();
        }
        for warning in warnings {
            tracing::warn!("{warning}");
            app.notify(warning);
        }
        app.launch(launch)?;
        Ok(app)
    }

    /// Advances to `now_seconds`, and returns the world to draw. `loading_progress` is how much of
    /// the world has loaded, until all of it has.
    pub(crate) fn update(&mut self, now_seconds: f64, loading_progress: Option<f32>) -> Frame {
        let time = FrameTime {
            now_seconds,
            delta_seconds: now_seconds - self.now_seconds,
        };
        self.now_seconds = now_seconds;

        self.poll_gamepads();
        self.poll_pending_connection();
        self.check_for_disconnection();
        self.audio.set_volumes(self.settings.volumes);
        if let Some(warning) = self.audio.take_warning() {
            self.notify(warning);
        }
        if self.autosave.is_due(&self.settings, now_seconds) {
            self.save_settings();
        }

        let mut frame = self.update_screen(time, loading_progress.is_some());
        self.update_journal();
        if let Some(replay_frame) = self.update_viewer(time, loading_progress.is_some()) {
            frame = replay_frame;
        }
        frame.weather_time_seconds = if self.settings.reduced_motion {
            now_seconds * REDUCED_WEATHER_SPEED
        } else {
            now_seconds
        };
        self.ambient_sounds.update(&frame);
        frame
    }

    /// Draws the interface over the latest frame, and applies the actions that it returns.
    pub(crate) fn draw_ui(&mut self, ui: &mut egui::Ui, loading_progress: Option<f32>) {
        let lan_games = self.browse_lan();
        let daily = match self.pages.last() {
            Some(MenuPage::Daily(day)) => Some(*day),
            _ => self.hud_view.as_ref().and_then(|hud| hud.daily),
        };
        let is_mouse_captured = self.is_mouse_captured();
        let view = UiView {
            journal: self.journal.view(daily, self.settings.web_page.as_ref()),
            replay: self.viewer.as_ref().and_then(|viewer| viewer.view.as_ref()),
            now_seconds: self.now_seconds,
            settings: &self.settings,
            quality: self.settings.quality.map(views::quality_preset),
            action_labels: &self.key_labels.action_labels(&self.settings.bindings),
            lan_games: &lan_games,
            hud: self.hud_view.as_ref(),
            loading_progress,
            is_mouse_captured,
            is_in_browser: platform::IS_BROWSER,
        };
        let state = UiState {
            page: self.pages.last_mut(),
            hud: self.screen.game_mut().map(|game| &mut game.hud_state),
            notifications: &mut self.notifications,
        };
        let actions = ui::draw(ui, &view, state);

        self.is_typing = ui.ctx().text_edit_focused();
        if was_control_clicked(ui.ctx()) {
            self.audio.play(SoundEffect::Click);
        }
        for action in actions {
            self.apply(action);
        }
    }

    /// Whether the stats panel is up, so that frames are worth profiling.
    pub(crate) fn shows_stats(&self) -> bool {
        self.hud_view
            .as_ref()
            .is_some_and(|hud| hud.stats.is_some())
    }

    /// Shows the player a line of text for a few seconds.
    pub(crate) fn notify(&mut self, message: impl Into<String>) {
        self.notifications.post(message.into(), self.now_seconds);
    }

    /// Shuts down, and returns the error that the player was looking at when they quit, if any.
    pub(crate) fn finish(mut self) -> Option<String> {
        self.journal.progress.refresh();
        self.update_journal();
        if self.autosave.has_changed(&self.settings) {
            self.save_settings();
        }
        self.pages.last()?.error_message().map(String::from)
    }

    fn update_screen(&mut self, time: FrameTime, is_loading: bool) -> Frame {
        // Captions are taken even when they are not shown, so that they expire.
        let captions = self.audio.captions(time.delta_seconds);
        match &mut self.screen {
            Screen::MainMenu(backdrop) => {
                let shown = self.pages.last().and_then(MenuPage::shown_korok);
                let subject = shown.map(|korok| {
                    (
                        korok,
                        self.journal
                            .progress
                            .progress()
                            .album
                            .contains_key(&korok.name),
                    )
                });
                backdrop.update(&self.settings, subject, time, self.aspect_ratio)
            }
            Screen::Game(game) => {
                let context = UpdateContext {
                    time,
                    settings: &self.settings,
                    journal: JournalContext {
                        progress: self.journal.progress.progress(),
                        library: &self.journal.library,
                    },
                    key_labels: &self.key_labels,
                    captions: &captions,
                    frame_stats: self.frame_stats,
                    aspect_ratio: self.aspect_ratio,
                    is_page_open: !self.pages.is_empty(),
                    is_loading,
                };
                let (frame, hud_view) = game.update(&context, &mut self.notifications);
                if game.has_finished_party_race {
                    self.settings.beginner = false;
                }
                self.hud_view = Some(hud_view);
                frame
            }
        }
    }

    /// Returns the frame of the replay that is being watched. A round that begins closes it.
    fn update_viewer(&mut self, time: FrameTime, is_loading: bool) -> Option<Frame> {
        let is_its_page = |page: &MenuPage| matches!(page, MenuPage::Replay);
        if self.viewer.is_some() && self.screen.game().is_some_and(ActiveGame::is_round_on) {
            self.pages.retain(|page| !is_its_page(page));
        }
        self.viewer.take_if(|_| !self.pages.iter().any(is_its_page));
        let viewer = self.viewer.as_mut()?;
        viewer.camera.controls.sticks = self.gamepads.sticks;
        Some(viewer.update(
            time,
            is_loading,
            &self.settings,
            self.aspect_ratio,
            &self.audio,
        ))
    }

    /// The games on the local network. The search runs only while the join page is on top.
    fn browse_lan(&mut self) -> Vec<LanGameView> {
        if !matches!(self.pages.last(), Some(MenuPage::Join(_))) {
            self.lan_browser = None;
            return Vec::new();
        }
        views::lan_games(self.lan_browser.get_or_insert_with(LanBrowser::start))
    }

    fn save_settings(&mut self) {
        if let Some(error) = self
            .autosave
            .save(&self.settings, &self.profile, self.now_seconds)
        {
            tracing::warn!("{error}");
            self.notify(error);
        }
    }

    /// The game, if there is one and no page is open over it.
    fn uncovered_game(&mut self) -> Option<&mut ActiveGame> {
        if self.pages.is_empty() {
            self.screen.game_mut()
        } else {
            None
        }
    }
}

fn was_control_clicked(context: &egui::Context) -> bool {
    context.output(|output| {
        let mut events = output.events.iter();
        events.any(|event| matches!(event, egui::output::OutputEvent::Clicked(_)))
    })
}
