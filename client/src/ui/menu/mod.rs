//! The pages that open over the world. Each keeps whatever has been typed into it.

mod connecting;
mod daily;
mod emotes;
mod error;
mod game_setup;
mod host;
mod hosting_settings;
mod join;
mod journal;
mod pause;
mod qr_code;
mod replay;
mod settings;
mod title;
mod wardrobe;

use egui::Ui;
use korok_assets::album::AlbumKorok;
use korok_shared::{daily::Day, protocol::ServerAddress};

pub(crate) use error::{ErrorPage, JoinAttempt};
use host::HostPage;
use join::JoinPage;
use journal::JournalPage;
use qr_code::QrCodePage;
use settings::SettingsPage;
use title::TitlePage;

use super::{
    action::UiAction,
    hud::HudState,
    view::{RecentGameView, UiView},
};
use crate::{hosting::HostOptions, input::Action};

/// A page of the menu.
pub(crate) enum MenuPage {
    Title(TitlePage),
    Host(HostPage),
    Join(JoinPage),
    Connecting {
        /// The address that is being dialled, which is `None` for a game on this machine.
        address: Option<ServerAddress>,
        /// The number of the present attempt, if it is not the first.
        retry_number: Option<u32>,
    },
    Error(ErrorPage),
    Settings(SettingsPage),
    Pause,
    GameSetup,
    Emotes,
    Daily(Day),
    Journal(JournalPage),
    Replay,
    Wardrobe,
    QrCode(QrCodePage),
}

impl MenuPage {
    pub(crate) fn title() -> Self {
        Self::Title(TitlePage::default())
    }

    pub(crate) fn host(defaults: HostOptions) -> Self {
        Self::Host(HostPage::new(defaults))
    }

    pub(crate) fn join(recent_games: Vec<RecentGameView>) -> Self {
        Self::Join(JoinPage::new(recent_games))
    }

    pub(crate) fn journal() -> Self {
        Self::Journal(JournalPage::default())
    }

    /// The korok of the album that this page is about, if it is about one.
    pub(crate) fn shown_korok(&self) -> Option<&'static AlbumKorok> {
        match self {
            Self::Journal(page) => page.shown_korok(),
            _ => None,
        }
    }

    pub(crate) fn settings() -> Self {
        Self::Settings(SettingsPage::default())
    }

    pub(crate) fn qr_code(link: &str) -> Self {
        Self::QrCode(QrCodePage::new(link))
    }

    pub(super) fn draw(
        &mut self,
        ui: &mut Ui,
        view: &UiView<'_>,
        hud_state: Option<&mut HudState>,
        actions: &mut Vec<UiAction>,
    ) {
        let context = &ui.ctx().clone();
        let found = view.journal.progress.found_count();
        let mut settings = view.settings.clone();
        match self {
            Self::Title(page) => page.draw(context, view, &mut settings, actions),
            Self::Daily(day) => daily::draw(context, day, &view.journal, actions),
            Self::Journal(page) => page.draw(context, &view.journal, actions),
            Self::Replay => {
                if let Some(replay) = view.replay {
                    replay::draw(ui, replay, view.journal.today, actions);
                }
            }
            Self::Host(page) => page.draw(context, view.is_in_browser, actions),
            Self::Join(page) => page.draw(context, view, actions),
            Self::Connecting {
                address,
                retry_number,
            } => connecting::draw(context, address.as_ref(), *retry_number, actions),
            Self::Error(page) => page.draw(context, actions),
            Self::Settings(page) => page.draw(context, view, &mut settings, actions),
            Self::QrCode(page) => page.draw(context, actions),
            Self::Wardrobe => wardrobe::draw_page(context, &mut settings, found, actions),
            Self::Emotes => emotes::draw(context, view, actions),
            Self::GameSetup => {
                if let Some(hud) = view.hud {
                    game_setup::draw(context, hud, actions);
                }
            }
            Self::Pause => {
                if let (Some(hud), Some(hud_state)) = (view.hud, hud_state) {
                    pause::draw(context, hud, &view.journal, hud_state, actions);
                }
            }
        }
        if settings != *view.settings {
            // The change goes first, so that a game started in this frame has the name just typed.
            actions.insert(0, UiAction::ChangeSettings(Box::new(settings)));
        }
    }

    /// The message on this page, if it is an error page.
    pub(crate) fn error_message(&self) -> Option<&str> {
        match self {
            Self::Error(page) => Some(page.message()),
            _ => None,
        }
    }

    /// The action that the next key is to be bound to, if the page is waiting for one.
    pub(crate) fn action_to_rebind(&self) -> Option<Action> {
        match self {
            Self::Settings(page) => page.action_to_rebind,
            _ => None,
        }
    }

    pub(crate) fn stop_rebinding(&mut self) {
        if let Self::Settings(page) = self {
            page.action_to_rebind = None;
        }
    }
}
