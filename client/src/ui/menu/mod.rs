//! The pages that open over the world. Each keeps whatever has been typed into it.

mod connecting;
mod emotes;
mod error;
mod game_setup;
mod host;
mod hosting_settings;
mod join;
mod pause;
mod qr_code;
mod settings;
mod title;
mod wardrobe;

use egui::Context;
use korok_shared::protocol::ServerAddress;

pub(crate) use error::{ErrorPage, JoinAttempt};
use host::HostPage;
use join::JoinPage;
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

    pub(crate) fn settings() -> Self {
        Self::Settings(SettingsPage::default())
    }

    pub(crate) fn qr_code(link: &str) -> Self {
        Self::QrCode(QrCodePage::new(link))
    }

    pub(super) fn draw(
        &mut self,
        context: &Context,
        view: &UiView<'_>,
        hud_state: Option<&mut HudState>,
        actions: &mut Vec<UiAction>,
    ) {
        let mut settings = view.settings.clone();
        match self {
            Self::Title(page) => page.draw(context, &mut settings, view.is_in_browser, actions),
            Self::Host(page) => page.draw(context, view.is_in_browser, actions),
            Self::Join(page) => page.draw(context, view, actions),
            Self::Connecting {
                address,
                retry_number,
            } => connecting::draw(context, address.as_ref(), *retry_number, actions),
            Self::Error(page) => page.draw(context, actions),
            Self::Settings(page) => page.draw(context, view, &mut settings, actions),
            Self::QrCode(page) => page.draw(context, actions),
            Self::Wardrobe => wardrobe::draw_page(context, &mut settings, actions),
            Self::Emotes => emotes::draw(context, view, actions),
            Self::GameSetup => {
                if let Some(hud) = view.hud {
                    game_setup::draw(context, hud, actions);
                }
            }
            Self::Pause => {
                if let (Some(hud), Some(hud_state)) = (view.hud, hud_state) {
                    pause::draw(context, hud, hud_state, actions);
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
