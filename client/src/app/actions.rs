//! Applies the interface's actions, and opens and closes its pages.

use korok_shared::protocol::Command;

use super::{App, GameRequest, views};
use crate::{
    platform,
    ui::{MenuPage, UiAction},
};

impl App {
    pub(super) fn apply(&mut self, action: UiAction) {
        match action {
            UiAction::OpenHostPage => {
                let mut options = platform::default_host_options();
                if let Some(relay) = &self.settings.relay {
                    options.relay = relay.clone();
                }
                options.web_page.clone_from(&self.settings.web_page);
                self.open_page(MenuPage::host(options));
            }
            UiAction::OpenJoinPage => {
                self.open_page(MenuPage::join(views::recent_games(&self.profile)));
            }
            UiAction::OpenSettingsPage => self.open_page(MenuPage::settings()),
            UiAction::OpenPausePage => self.open_page(MenuPage::Pause),
            UiAction::OpenGameSetupPage => self.open_page(MenuPage::GameSetup),
            UiAction::OpenWardrobePage => self.open_page(MenuPage::Wardrobe),
            UiAction::OpenQrCodePage(link) => self.open_page(MenuPage::qr_code(&link)),
            UiAction::Journal(action) => self.apply_journal_action(action),
            UiAction::Replay(action) => {
                if let Some(viewer) = &mut self.viewer {
                    viewer.apply(action);
                }
            }
            UiAction::TakePicture => self.wants_screenshot = true,
            UiAction::Back => self.go_back(),
            UiAction::Quit => self.is_quitting = true,

            UiAction::ChangeSettings(settings) => self.settings = *settings,
            UiAction::SetQuality(preset) => self.settings.quality = Some(views::quality_of(preset)),

            UiAction::PlaySolo => self.start_game(GameRequest::Solo),
            UiAction::Explore => self.start_game(GameRequest::Explore),
            UiAction::Host(options) => self.start_game(GameRequest::Host(options.into())),
            UiAction::Join(invite) => self.start_game(GameRequest::Join(invite, String::new())),
            UiAction::Retry => self.retry(),
            UiAction::RetryWithPassword(password) => self.retry_with_password(password),
            UiAction::TrustAndRetry => self.trust_and_retry(),
            UiAction::LeaveGame => self.leave_game(),

            UiAction::SendCommand(command) => {
                if let Some(game) = self.screen.game() {
                    game.client.send_command(command);
                }
            }
            UiAction::Rename(name) => {
                self.settings.name = name.clone();
                self.apply(UiAction::SendCommand(Command::Rename(name)));
            }
            UiAction::Touch(input) => self.apply_touch(input),
            UiAction::ReleaseControls => self.release_controls(),
            UiAction::CaptureMouse => {
                if let Some(game) = self.screen.game_mut() {
                    game.is_mouse_look = true;
                }
            }
            UiAction::SetOpenToInternet(is_open) => self.set_open_to_internet(is_open),
            UiAction::SetPublicAddress(address) => {
                if let Some(game) = self.screen.game_mut() {
                    game.change_server(|server| server.set_public_address(address));
                }
            }
        }
    }

    fn set_open_to_internet(&mut self, is_open: bool) {
        let mut result = Ok(());
        if let Some(game) = self.screen.game_mut() {
            game.change_server(|server| result = server.set_open_to_internet(is_open));
        }
        if let Err(error) = result {
            self.notify(error.to_string());
        }
    }

    pub(super) fn open_page(&mut self, page: MenuPage) {
        // The join page may be covered while the window is hidden, and so is not being drawn.
        self.lan_browser = None;
        self.pages.push(page);
        self.release_controls();
    }

    /// Cancels or closes whatever is on top. With nothing open in a game, it opens the pause page.
    pub(super) fn go_back(&mut self) {
        self.pending_connection = None;
        self.lan_browser = None;
        match self.pages.last_mut() {
            Some(page) if page.action_to_rebind().is_some() => page.stop_rebinding(),
            Some(MenuPage::Title(_)) => {}
            Some(_) => {
                self.pages.pop();
            }
            None => {
                if let Some(game) = self.screen.game_mut()
                    && !game.dismiss_topmost()
                {
                    self.open_page(MenuPage::Pause);
                }
            }
        }
    }
}
