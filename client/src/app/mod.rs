//! The game as a person meets it: the menu or a game, with pages open over either.
//!
//! There is no window here. Input comes in (`routing`), a frame and an interface go out, and what
//! the interface asks for is granted (`wishes`).

mod backdrop;
mod journey;
mod play;
mod routing;
#[cfg(test)]
mod tests;
mod viewpoint;
mod wishes;

use korok_assets::sound::SoundEffect;
use korok_shared::world::Seed;

use backdrop::Backdrop;
use journey::Journey;
pub(crate) use journey::{GameRequest, Launch};
use play::Play;

use crate::{
    audio::{AmbientSounds, Audio},
    input::{KeyLabels, gamepad::Gamepads},
    profile::Profile,
    scene::{Frame, FrameTime},
    settings::Settings,
    ui::{self, FrameStats, Hud, Menu, News, Page},
};

/// Settings are saved once they have stood this long, so that a slider does not thrash the disk.
const SAVE_DELAY_SECONDS: f64 = 0.5;
/// Settings that could not be saved are tried again this often, and at exit.
const SAVE_RETRY_SECONDS: f64 = 10.0;
/// With reduced motion, wind, water and clouds move at this share of their pace.
const CALM_PACE: f64 = 0.25;

pub(crate) struct App {
    pub settings: Settings,
    /// Whether a screenshot is wanted, and whether the player has asked to quit.
    pub wants_screenshot: bool,
    pub is_quitting: bool,
    /// What the window has measured.
    pub frame_stats: Option<FrameStats>,
    place: Place,
    /// The last is on top, and is the only one shown.
    pages: Vec<Page>,
    /// A game that is being joined.
    journey: Option<Journey>,
    profile: Profile,
    /// The settings as the file has them.
    saved_settings: Settings,
    /// When the settings are next to be written, if they have changed.
    save_due: Option<f64>,
    has_save_failed: bool,
    audio: Audio,
    surroundings: AmbientSounds,
    pad: Gamepads,
    legends: KeyLabels,
    /// Keys that the gamepad has pressed in a menu.
    menu_keys: Vec<egui::Key>,
    is_focused: bool,
    is_typing: bool,
    news: News,
    hud: Option<Hud>,
    now: f64,
}

enum Place {
    Menu(Box<Backdrop>),
    Game(Box<Play>),
}

impl App {
    /// `start` fails here, before there is a window, if it is a command that cannot be carried out.
    pub(crate) fn new(profile: Profile, start: Launch, audio: Audio) -> anyhow::Result<Self> {
        let (settings, warnings) = profile.settings_file().load();
        let mut news = News::default();
        for warning in warnings {
            tracing::warn!("{warning}");
            news.tell(warning, 0.0);
        }
        let mut app = Self {
            saved_settings: settings.clone(),
            save_due: None,
            has_save_failed: false,
            settings,
            wants_screenshot: false,
            is_quitting: false,
            frame_stats: None,
            place: Place::Menu(Box::new(Backdrop::new(&Seed::random()))),
            pages: vec![Page::title()],
            journey: None,
            profile,
            surroundings: AmbientSounds::new(audio.clone()),
            audio,
            pad: Gamepads::open(),
            legends: KeyLabels::default(),
            menu_keys: Vec::new(),
            is_focused: true,
            is_typing: false,
            news,
            hud: None,
            now: 0.0,
        };
        app.begin(start)?;
        Ok(app)
    }

    /// What to draw at `now`. `loading` is how far the picture has got, until it is whole.
    pub(crate) fn update(&mut self, now: f64, loading: Option<f32>) -> Frame {
        let time = FrameTime {
            now_seconds: now,
            delta_seconds: now - std::mem::replace(&mut self.now, now),
        };
        self.poll_pad();
        self.follow_journey();
        self.audio.set_volumes(self.settings.volumes);
        self.audio
            .take_warning()
            .into_iter()
            .for_each(|trouble| self.notify(trouble));
        if self.settings != self.saved_settings
            && now >= *self.save_due.get_or_insert(now + SAVE_DELAY_SECONDS)
        {
            self.save_settings();
        }

        let (keys, captions) = (
            self.legends.action_labels(&self.settings.bindings),
            self.audio.captions(time.delta_seconds),
        );
        let (mut frame, hud) = match &mut self.place {
            Place::Menu(backdrop) => (backdrop.frame(&self.settings, time), None),
            Place::Game(play) => {
                play.keep_pace(!self.pages.is_empty(), loading.is_some());
                let (frame, hud) = play.frame(&self.settings, keys, time, &mut self.news);
                (
                    frame,
                    Some(Hud {
                        captions: if self.settings.captions {
                            captions
                        } else {
                            vec![]
                        },
                        frame_figures: self.frame_stats,
                        ..hud
                    }),
                )
            }
        };
        frame.weather_time_seconds = if self.settings.reduced_motion {
            now * CALM_PACE
        } else {
            now
        };
        self.hud = hud;
        self.surroundings.update(&frame);
        frame
    }

    /// Lays out the interface over the last frame, and does what it asks.
    pub(crate) fn draw_ui(&mut self, ui: &mut egui::Ui, loading: Option<f32>) {
        let (context, mut wishes) = (ui.ctx().clone(), Vec::new());
        let game = match (&mut self.place, &self.hud) {
            (Place::Game(play), Some(hud)) => Some((hud, &mut play.desk)),
            _ => None,
        };
        match (self.pages.last_mut(), game) {
            (Some(page), game) => {
                let keys = &self.legends.action_labels(&self.settings.bindings);
                page.show(
                    &context,
                    Menu {
                        settings: &mut self.settings,
                        keys,
                        game,
                        wishes: &mut wishes,
                    },
                );
            }
            (None, Some((hud, desk))) => hud.show(ui, desk, &mut wishes),
            (None, None) => {}
        }
        let is_racing = self
            .hud
            .as_ref()
            .is_some_and(|hud| hud.board.phase.is_race());
        if let Some(progress) = loading {
            ui::loading(&context, progress, !self.pages.is_empty());
        }
        self.news.show(
            &context,
            self.now,
            !self.pages.is_empty() || !(is_racing || self.is_mouse_captured()),
        );
        if let (Place::Game(play), Some(hud), []) = (&self.place, &self.hud, &self.pages[..]) {
            hud.show_tags(&context, &play.desk);
        }

        self.is_typing = context.text_edit_focused();
        if context.output(|it| {
            it.events
                .iter()
                .any(|it| matches!(it, egui::output::OutputEvent::Clicked(_)))
        }) {
            self.audio.play(SoundEffect::Click);
        }
        wishes.into_iter().for_each(|wish| self.grant(wish));
    }

    pub(crate) fn shows_stats(&self) -> bool {
        self.hud.as_ref().is_some_and(|hud| hud.figures.is_some())
    }

    pub(crate) fn notify(&mut self, line: impl Into<String>) {
        self.news.tell(line.into(), self.now);
    }

    /// The trouble that the player was looking at when they quit, if any.
    pub(crate) fn finish(mut self) -> Option<String> {
        if self.settings != self.saved_settings {
            self.save_settings();
        }
        self.pages.last().and_then(Page::trouble)
    }

    fn save_settings(&mut self) {
        let Err(error) = self.profile.settings_file().save(&self.settings) else {
            self.saved_settings = self.settings.clone();
            self.save_due = None;
            self.has_save_failed = false;
            return;
        };
        self.save_due = Some(self.now + SAVE_RETRY_SECONDS);
        if !std::mem::replace(&mut self.has_save_failed, true) {
            tracing::warn!("{error}");
            self.notify(error.to_string());
        }
    }
}
