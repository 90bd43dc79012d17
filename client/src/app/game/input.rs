//! Turns the player's controls into inputs and commands for the server.

use glam::DVec2;
use korok_shared::protocol::Command;

use super::ActiveGame;
use crate::{input::Action, ui::GameKind};

/// How far one notch of the wheel moves a player who is flying.
const DOLLY_METRES_PER_NOTCH: f64 = 6.0;

impl ActiveGame {
    pub(crate) fn handle_action(&mut self, action: Action, is_down: bool) {
        let is_flying = self.camera.is_flying();
        match action {
            Action::Ready if is_down && self.kind != GameKind::Explore => {
                self.client.send_command(Command::Ready);
            }
            Action::Fly if is_down => self.client.send_command(Command::Fly(!is_flying)),
            Action::Shout if is_down => self.client.send_command(Command::Shout),
            Action::ToggleStats if is_down => self.shows_stats = !self.shows_stats,
            Action::Chat if is_down && self.is_chatting() => self.hud_state.chat.draft = None,
            Action::Chat if is_down && self.kind == GameKind::Multiplayer => self.open_chat(),
            Action::Mark if is_down => self.place_marker(),
            Action::Follow if is_down && is_flying => self.follow_next_player(),
            _ => self.controls.set_held(action, is_down),
        }
        // A player who starts to move needs the mouse to turn the camera.
        let is_movement = matches!(
            action,
            Action::Forward | Action::Back | Action::Left | Action::Right
        );
        if is_movement && is_down && !self.hud_state.shows_results {
            self.is_mouse_look = true;
        }
        self.send_input();
    }

    pub(crate) fn handle_mouse_motion(&mut self, counts: DVec2) {
        // The picture moves as fast under the spyglass as without it.
        self.controls.turn_by_mouse(counts / self.camera.rig.zoom());
        self.send_input();
    }

    pub(crate) fn set_touch_stick(&mut self, tilt: DVec2) {
        self.controls.touch_stick = tilt;
        self.send_input();
    }

    pub(crate) fn handle_wheel(&mut self, notches: f64) {
        if self.camera.is_flying() && self.camera.followed_player.is_none() {
            self.client.dolly(notches * DOLLY_METRES_PER_NOTCH);
        } else {
            self.camera.rig.scroll(notches);
        }
    }

    pub(crate) fn release_controls(&mut self) {
        self.controls.release_all();
        self.hud_state.touch.release_all();
        self.send_input();
    }

    pub(crate) fn is_multiplayer(&self) -> bool {
        self.kind == GameKind::Multiplayer
    }

    pub(crate) fn is_chatting(&self) -> bool {
        self.hud_state.chat.is_open()
    }

    /// Closes the chat or else the results, or else frees the mouse between races. Returns whether
    /// there was any of these to do.
    pub(crate) fn dismiss_topmost(&mut self) -> bool {
        let is_race = self.is_round_on();
        if self.is_chatting() {
            self.hud_state.chat.draft = None;
        } else if self.hud_state.shows_results {
            self.hud_state.shows_results = false;
        } else if self.is_mouse_look && !is_race {
            self.is_mouse_look = false;
        } else {
            return false;
        }
        true
    }

    pub(super) fn send_input(&self) {
        self.client.set_input(self.controls.input());
    }

    fn open_chat(&mut self) {
        self.hud_state.chat.draft = Some(String::new());
        self.release_controls();
    }

    fn place_marker(&self) {
        let world = self.client.session.lock().world().clone();
        if let Some(position) = self.camera.aim_point(&world) {
            self.client.send_command(Command::Mark(position));
        }
    }

    fn follow_next_player(&mut self) {
        let state = self.read_session();
        self.camera
            .follow_next_player(state.local_player, &state.scoreboard);
        self.send_followed_player();
    }
}
