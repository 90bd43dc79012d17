//! Does what the interface asks.

use super::{App, GameRequest, Place};
use crate::ui::{Page, Wish};

impl App {
    pub(super) fn grant(&mut self, wish: Wish) {
        match (wish, &mut self.place) {
            (Wish::Open(page), _) => self.open(*page),
            (Wish::OpenJoin, _) => self.open(Page::join(self.profile.recent_games())),
            (Wish::Back, _) => self.back(),
            (Wish::Go(plan), _) => self.set_out(plan),
            (Wish::Trust(plan), _) => {
                if let GameRequest::Join(invite, _) = &plan
                    && let Err(error) = self.profile.forget_server(invite)
                {
                    self.notify(error.to_string());
                }
                self.set_out(plan);
            }
            (Wish::Leave, _) => self.leave(),
            (Wish::Quit, _) => self.is_quitting = true,
            (Wish::Ask(command), Place::Game(play)) => play.remote.send_command(command),
            (Wish::Look, Place::Game(play)) => play.is_looking = true,
            (Wish::OpenPort(is_wanted), Place::Game(play)) => {
                play.rehost(|server| server.open_port(is_wanted))
            }
            (Wish::PublicAddress(address), Place::Game(play)) => {
                play.rehost(|server| server.set_public_address(address))
            }
            (_, Place::Menu(_)) => {}
        }
    }

    pub(super) fn open(&mut self, page: Page) {
        self.pages.last_mut().map(Page::cover);
        self.pages.push(page);
        self.release_keys();
    }

    /// Closes whatever is on top or, with nothing open, opens the pause menu.
    pub(super) fn back(&mut self) {
        self.journey = None;
        match (self.pages.last_mut(), &mut self.place) {
            (Some(page), _) if page.rebinding().is_some() => page.stop_rebinding(),
            (Some(Page::Title(_)), _) | (None, Place::Menu(_)) => {}
            (Some(_), _) => drop(self.pages.pop()),
            (None, Place::Game(play)) => {
                if !play.back() {
                    self.open(Page::Pause);
                }
            }
        }
    }
}
