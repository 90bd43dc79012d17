//! Takes the player from the menu into a game and out again, and shows what goes wrong on the way.

use std::sync::Arc;

use korok_shared::{
    daily::Day,
    protocol::{Invite, InviteError, PlayerName, PlayerRole},
    replay::Replay,
};

use super::{
    App, Screen,
    connect::{GameHost, GameRequest, PendingConnection, StartContext},
    game::ActiveGame,
};
use crate::{
    net::{ClientHandle, ConnectOptions},
    platform,
    ui::{ErrorPage, JoinAttempt, MenuPage},
};

/// How the program was started.
pub(crate) enum LaunchMode {
    Menu,
    /// The player clicked a link. Whatever goes wrong is shown in the window.
    Link(Result<Invite, InviteError>),
    /// The player ran a command, perhaps with another name. Whatever goes wrong is told in the
    /// terminal.
    Command(GameRequest, Option<PlayerName>),
    /// The player clicked a link to a day's hunt.
    Daily(Day),
    Replay(Box<Replay>),
}

impl LaunchMode {
    pub(crate) fn of_link(text: &str) -> Self {
        Day::from_link(text).map_or_else(|| Self::Link(text.parse()), Self::Daily)
    }
}

impl App {
    /// Opens a link to a game or to a day's hunt, while the game is running.
    pub(crate) fn open_any_link(&mut self, text: &str) {
        match Day::from_link(text) {
            Some(day) => self.open_daily_page(day),
            None => self.open_link(text.parse()),
        }
    }

    /// Joins a game by a clicked link. A player who is already in a game is asked first.
    pub(crate) fn open_link(&mut self, link: Result<Invite, InviteError>) {
        if self.pending_connection.is_some() {
            self.go_back();
        }
        self.close_error_page();
        let request = match link {
            Ok(invite) => GameRequest::Join(invite, String::new()),
            Err(error) => {
                self.show_error(ErrorPage::could_not_start(error.to_string()), None);
                return;
            }
        };
        match self.screen {
            Screen::MainMenu(_) => self.start_game(request),
            Screen::Game(_) => self.show_error(ErrorPage::already_playing(), Some(request)),
        }
    }

    pub(super) fn launch(&mut self, launch: LaunchMode) -> anyhow::Result<()> {
        match launch {
            LaunchMode::Menu => {}
            LaunchMode::Link(link) => self.open_link(link),
            LaunchMode::Daily(day) => self.open_daily_page(day),
            LaunchMode::Replay(replay) => self.watch(Arc::from(replay), None),
            LaunchMode::Command(request, name) => {
                let name = name.unwrap_or_else(|| self.settings.name.clone());
                let mut pending = self.connect(request, name)?;
                if let GameHost::OwnServer(server) = &pending.host {
                    server.print_links();
                }
                let client = pending.attempt.wait()?;
                self.enter_game(pending, client);
            }
        }
        Ok(())
    }

    /// Starts connecting to a game in the background, behind a page that says so.
    pub(super) fn start_game(&mut self, request: GameRequest) {
        self.close_error_page();
        let address = match &request {
            GameRequest::Join(invite, _) => invite.addresses().first().cloned(),
            _ => None,
        };
        match self.connect(request, self.settings.name.clone()) {
            Ok(pending) => {
                self.open_page(MenuPage::Connecting {
                    address,
                    retry_number: None,
                });
                self.pending_connection = Some(pending);
            }
            Err(error) => self.show_error(ErrorPage::could_not_start(error.to_string()), None),
        }
    }

    /// Tries the game that the error page is about.
    pub(super) fn retry(&mut self) {
        if let Some(request) = self.retry_request.take() {
            self.start_game(request);
        }
    }

    pub(super) fn retry_with_password(&mut self, new_password: String) {
        if let Some(GameRequest::Join(_, password)) = &mut self.retry_request {
            *password = new_password;
        }
        self.retry();
    }

    /// Forgets the server's old certificate and tries again, which remembers the new one.
    pub(super) fn trust_and_retry(&mut self) {
        if let Some(GameRequest::Join(invite, _)) = &self.retry_request
            && let Err(error) = self.profile.forget_server(invite)
        {
            self.notify(error.to_string());
        }
        self.retry();
    }

    /// Enters the game that is being connected to, or says why not, once it has answered.
    pub(super) fn poll_pending_connection(&mut self) {
        let Some(mut pending) = self.pending_connection.take() else {
            return;
        };
        if let Some(MenuPage::Connecting { retry_number, .. }) = self.pages.last_mut() {
            *retry_number = pending.attempt.retry_number();
        }
        match pending.attempt.poll() {
            None => self.pending_connection = Some(pending),
            Some(Ok(client)) => self.enter_game(pending, client),
            Some(Err(error)) => {
                // The error page takes the place of the connecting page.
                self.pages.pop();
                let page = ErrorPage::could_not_join(&error, join_attempt(&pending.request));
                self.show_error(page, Some(pending.request));
            }
        }
    }

    /// Returns to the menu, and says why, if the game's connection has ended for good.
    pub(super) fn check_for_disconnection(&mut self) {
        if let Some(game) = self.screen.game()
            && let Some(error) = game.client.failure()
        {
            let request = game.request.clone();
            let page = ErrorPage::disconnected(&error, join_attempt(&request));
            self.leave_game();
            self.show_error(page, Some(request));
        }
    }

    pub(super) fn leave_game(&mut self) {
        self.collect_from_game();
        self.screen = Screen::main_menu();
        self.pages = vec![MenuPage::title()];
        self.hud_view = None;
    }

    fn connect(&self, request: GameRequest, name: PlayerName) -> anyhow::Result<PendingConnection> {
        let mut options = ConnectOptions::new(self.profile.key.clone(), name);
        options.colour = Some(self.settings.colour);
        // A game that is played alone is in the world behind the menu, which is loaded already.
        let private_seed = match &self.screen {
            Screen::MainMenu(backdrop) => Some(backdrop.seed().clone()),
            Screen::Game(_) => None,
        };
        let context = StartContext {
            options,
            profile: &self.profile,
            audio: self.audio.clone(),
            private_seed,
            is_beginner: self.settings.beginner,
        };
        PendingConnection::start(request, context)
    }

    fn enter_game(&mut self, pending: PendingConnection, client: ClientHandle) {
        if let GameRequest::Join(invite, _) = &pending.request
            && let Some(server) = &client.server
        {
            let name = hosted_game_name(&client);
            if let Err(error) = self.profile.remember_server(invite, server, name) {
                self.notify(error.to_string());
            }
        }
        self.pages.clear();
        let game = ActiveGame::new(client, pending.host, pending.request, pending.replays);
        self.screen = Screen::Game(Box::new(game));
    }

    fn show_error(&mut self, page: ErrorPage, retry_request: Option<GameRequest>) {
        self.retry_request = retry_request;
        self.open_page(MenuPage::Error(page));
    }

    fn close_error_page(&mut self) {
        if matches!(self.pages.last(), Some(MenuPage::Error(_))) {
            self.pages.pop();
        }
    }
}

fn join_attempt(request: &GameRequest) -> JoinAttempt {
    match request {
        GameRequest::Join(invite, password) => JoinAttempt {
            lacked_password: password.is_empty(),
            lacked_fingerprint: invite.fingerprint.is_none(),
            is_in_browser: platform::IS_BROWSER,
        },
        _ => JoinAttempt::default(),
    }
}

/// What the list of recent games calls this game, if a player is hosting it.
fn hosted_game_name(client: &ClientHandle) -> Option<String> {
    let session = client.session.lock();
    let mut players = session.scoreboard().players.values();
    let host = players.find(|player| player.role == PlayerRole::Host)?;
    Some(format!("{}'s game", host.name))
}
