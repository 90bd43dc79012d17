//! The list of players, with the host's controls for handicaps and for removing someone.

use egui::{Align, Align2, FontId, Layout, Sense, Stroke, Ui, Vec2, vec2};
use korok_shared::{
    protocol::{Command, Player, PlayerId, PlayerRole, matches::Team},
    rules::ModeKind,
};

use crate::ui::{
    action::UiAction,
    bidi, fitting, modes,
    theme::{DEEP_LEAF, FADED, INK, LEAF, heading, text},
    view::HudView,
    widgets::{badges, button, icons},
};

const ROW_HEIGHT: f32 = 34.0;
const ROW_SPACING: Vec2 = vec2(6.0, 6.0);
const BUTTON_SIZE: Vec2 = Vec2::splat(28.0);
/// The list scrolls if its players do not fit in this height.
const MAX_LIST_HEIGHT: f32 = 190.0;
/// With this many players, the list counts them, and begins with the local player.
const CROWD_PLAYERS: usize = 13;
/// The height that the rest of the lobby needs, at least.
const OTHER_LOBBY_HEIGHT: f32 = 330.0;

pub(super) fn draw(ui: &mut Ui, hud: &HudView, actions: &mut Vec<UiAction>) {
    let title = modes::current(hud).lobby_heading(hud);
    ui.label(heading(&title, 24.0));
    ui.add(egui::Label::new(text(subheading(hud), 15.0, FADED)).truncate());

    let mut players = hud.scoreboard.standings();
    if !hud.scoreboard.phase.is_race() {
        // Between races the list is by team, with people before bots, in the order of joining.
        players.sort_by_key(|(id, player)| {
            (
                hud.match_state.sides.badge_of(*id),
                player.role == PlayerRole::Rival,
                *id,
            )
        });
    }
    if players.len() >= CROWD_PLAYERS {
        players.sort_by_key(|(id, _)| *id != hud.local_player);
    }
    let room = ui.ctx().content_rect().height() - OTHER_LOBBY_HEIGHT;
    let max_height = room.clamp(ROW_HEIGHT, MAX_LIST_HEIGHT);
    let scroll_area = egui::ScrollArea::vertical()
        .max_height(max_height)
        .min_scrolled_height(max_height)
        .id_salt("roster")
        .content_margin(4);
    let outer_spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing, ROW_SPACING);
    scroll_area.show_rows(ui, ROW_HEIGHT, players.len(), |ui, rows| {
        for &(id, player) in &players[rows] {
            let row = RosterRow { hud, id, player };
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            let layout = Layout::right_to_left(Align::Center);
            ui.push_id(id, |ui| {
                ui.allocate_ui_with_layout(size, layout, |ui| row.draw(ui, actions));
            });
        }
    });
    ui.spacing_mut().item_spacing = outer_spacing;
}

/// Names the world, and counts a crowd.
fn subheading(hud: &HudView) -> String {
    let world = format!("World {}", bidi::isolated(hud.world.seed()));
    let players = &hud.scoreboard.players;
    if players.len() < CROWD_PLAYERS {
        return world;
    }
    let ready = players.values().filter(|player| player.ready).count();
    if hud.scoreboard.phase.is_race() {
        format!("{} players · {world}", players.len())
    } else {
        format!("{ready} of {} ready · {world}", players.len())
    }
}

struct RosterRow<'a> {
    hud: &'a HudView,
    id: PlayerId,
    player: &'a Player,
}

impl RosterRow<'_> {
    /// Draws the row from right to left, so that the name gets whatever room is left over.
    fn draw(&self, ui: &mut Ui, actions: &mut Vec<UiAction>) {
        let is_host = self.hud.is_host();
        let has_own_goal = self.hud.match_state.sides.members.is_empty();
        let may_set_handicap = is_host && has_own_goal && self.hud.has_say_in_settings();
        if is_host {
            self.draw_kick_button(ui, actions);
        }
        if may_set_handicap {
            self.draw_handicap_button(ui, "+", 1, actions);
        }
        if has_own_goal {
            self.draw_goal(ui);
        }
        if may_set_handicap {
            self.draw_handicap_button(ui, "−", -1, actions);
        }
        icons::win_count(ui, self.player.wins);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            self.draw_name(ui);
        });
    }

    fn is_local(&self) -> bool {
        self.id == self.hud.local_player
    }

    fn draw_kick_button(&self, ui: &mut Ui, actions: &mut Vec<UiAction>) {
        if self.is_local() {
            // The host's own row has a gap instead, which keeps the columns in line.
            ui.add_space(BUTTON_SIZE.x + ROW_SPACING.x);
            return;
        }
        let response = button(ui, "×", BUTTON_SIZE).on_hover_text("Remove from the game");
        if response.clicked() {
            actions.push(UiAction::SendCommand(Command::Kick(self.id)));
        }
    }

    fn draw_handicap_button(
        &self,
        ui: &mut Ui,
        label: &str,
        change: i8,
        actions: &mut Vec<UiAction>,
    ) {
        let handicap = self.player.handicap.saturating_add(change);
        let goal = self.hud.scoreboard.goal.saturating_add_signed(handicap);
        let is_allowed = self.hud.rules.handicap_range().contains(&handicap) && goal > 0;
        let response = button(ui, label, BUTTON_SIZE).on_hover_text("Koroks they need");
        if response.clicked() && is_allowed {
            actions.push(UiAction::SendCommand(Command::Handicap(self.id, handicap)));
        }
    }

    /// Draws a leaf and the player's goal, with their score too during a race.
    fn draw_goal(&self, ui: &mut Ui) {
        let goal = self.hud.scoreboard.goal_of(self.player);
        let label = if self.hud.scoreboard.phase.is_race() {
            format!("{}/{goal}", self.player.score)
        } else {
            goal.to_string()
        };
        let colour = if self.player.handicap == 0 {
            FADED
        } else {
            INK
        };
        ui.label(text(label, 17.0, colour));
        let leaf_centre = ui.cursor().right_center() - vec2(7.0, 0.0);
        icons::leaf(ui.painter(), leaf_centre, 8.0, true);
        ui.add_space(19.0);
    }

    fn draw_name(&self, ui: &mut Ui) {
        const NAME_SIZE: f32 = 19.0;
        const STATUS_SIZE: f32 = 13.0;
        let (check_box, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        if self.player.ready {
            icons::check_mark(ui.painter(), check_box.center(), Stroke::new(3.5, LEAF));
        }
        badges::player_badge(
            ui,
            self.hud.match_state.sides.badge_of(self.id),
            self.player.colour,
            15.0,
        );

        let status = self.status();
        let route = self.route();
        let status_width = fitting::width(ui.ctx(), status, STATUS_SIZE);
        let name_width = ui.available_width() - status_width - 10.0;
        let name = fitting::elided(
            ui.ctx(),
            &self.player.name.to_string(),
            NAME_SIZE,
            name_width,
        );
        let colour = if self.is_local() { DEEP_LEAF } else { INK };

        // The name moves up to make room for the route.
        let (area, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        let write = |left_centre, words: &str, size, colour| {
            let font = FontId::proportional(size);
            ui.painter()
                .text(left_centre, Align2::LEFT_CENTER, words, font, colour)
        };
        let rise = if route.is_some() { 7.0 } else { 0.0 };
        let name_rect = write(
            area.left_center() - vec2(0.0, rise),
            &name,
            NAME_SIZE,
            colour,
        );
        write(
            name_rect.right_center() + vec2(ROW_SPACING.x, 0.0),
            status,
            STATUS_SIZE,
            FADED,
        );
        if let Some(route) = route {
            write(
                area.left_center() + vec2(0.0, 10.5),
                &route,
                STATUS_SIZE,
                FADED,
            );
        }
    }

    /// A host is on the server's own machine, so their route says nothing.
    fn route(&self) -> Option<String> {
        let report = self.hud.net_routes.get(&self.id)?;
        let is_guest = self.player.role == PlayerRole::Guest;
        is_guest.then(|| format!("{}, {} ms", report.route.as_str(), report.round_trip_ms))
    }

    fn status(&self) -> &'static str {
        let sides = &self.hud.match_state.sides;
        let is_to_seek = !self.hud.scoreboard.phase.is_race()
            && self
                .hud
                .result()
                .is_none_or(|result| result.sides != *sides)
            && sides.mode == ModeKind::Hide
            && sides.team_of(self.id) == Some(Team::SEEKERS);
        match self.player.role {
            _ if self.player.away => "away",
            _ if self.player.watching => "watching",
            _ if self.player.ready => "ready",
            _ if is_to_seek => "seeks first",
            _ if self.is_local() => "you",
            PlayerRole::Host => "host",
            PlayerRole::Rival => "bot",
            PlayerRole::Guest => "",
        }
    }
}
