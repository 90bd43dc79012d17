//! The join page, which finds a game by an invite, on the local network, or among recent games.

use egui::{Align2, Context, FontId, Ui, vec2};
use korok_shared::{
    daily::Day,
    protocol::{Invite, InviteError, sanitize_line},
};

use crate::ui::{
    action::{JournalAction, UiAction},
    bidi, fitting, modes,
    theme::{EMPTY, ERROR, FADED, GOLD, INK, LEAF, text},
    view::{LanGameView, RecentGameView, UiView},
    widgets::{
        allocate_control, button, focus_by_default, footer, page_panel, paragraph, text_field,
        was_submitted,
    },
};

const MAX_INVITE_CHARACTERS: usize = 2000;

pub(crate) struct JoinPage {
    recent_games: Vec<RecentGameView>,
    typed_invite: String,
    /// Why the typed invite was refused. It is cleared when the text changes.
    invite_error: Option<InviteError>,
}

impl JoinPage {
    pub(super) fn new(recent_games: Vec<RecentGameView>) -> Self {
        Self {
            recent_games,
            typed_invite: String::new(),
            invite_error: None,
        }
    }

    pub(super) fn draw(
        &mut self,
        context: &Context,
        view: &UiView<'_>,
        actions: &mut Vec<UiAction>,
    ) {
        page_panel(context, "Join friends", 640.0, |ui| {
            let is_submitted = self.draw_invite_field(ui);
            if let Some(error) = &self.invite_error {
                paragraph(ui, error, 17.0, ERROR);
            }
            let lan_choice = if view.is_in_browser {
                None
            } else {
                draw_lan_games(ui, view.lan_games)
            };
            let recent_choice = draw_recent_games(ui, &self.recent_games);
            let clicks = footer(ui, Some("Back"), Some("Join"));

            if clicks.back {
                actions.push(UiAction::Back);
            }
            if let Some(day) =
                Day::from_link(&self.typed_invite).filter(|_| is_submitted || clicks.confirm)
            {
                actions.push(JournalAction::OpenDaily(day).into());
            } else if is_submitted || clicks.confirm {
                match self.typed_invite.parse() {
                    Ok(invite) => actions.push(UiAction::Join(invite)),
                    Err(error) => self.invite_error = Some(error),
                }
            } else if let Some(invite) = lan_choice.or(recent_choice) {
                actions.push(UiAction::Join(invite));
            }
        });
    }

    /// Draws the field and its Paste button, and returns whether Enter was pressed in the field.
    fn draw_invite_field(&mut self, ui: &mut Ui) -> bool {
        if self.typed_invite.is_empty() {
            ui.ctx()
                .input_mut(|input| extract_pasted_invite(&mut input.events));
        }
        let row = ui.horizontal(|ui| {
            let field_size = vec2(ui.available_width() - 104.0, 40.0);
            let field_area = ui.allocate_ui(field_size, |ui| {
                let placeholder = "An invite, or an address";
                text_field(
                    ui,
                    &mut self.typed_invite,
                    placeholder,
                    MAX_INVITE_CHARACTERS,
                )
            });
            let field = field_area.inner;
            focus_by_default(&field);
            if button(ui, "Paste", vec2(94.0, 38.0)).clicked() {
                self.typed_invite.clear();
                field.request_focus();
                ui.ctx()
                    .send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            }
            if field.changed() {
                self.invite_error = None;
            }
            was_submitted(&field)
        });
        row.inner
    }
}

/// Replaces a pasted message with the invite in it. The text field would turn the message's line
/// breaks into spaces, and cut a long one short.
fn extract_pasted_invite(events: &mut [egui::Event]) {
    for event in events {
        if let egui::Event::Paste(pasted) = event
            && (pasted.trim().contains('\n') || pasted.len() > MAX_INVITE_CHARACTERS)
            && let Ok(invite) = pasted.parse::<Invite>()
        {
            *pasted = invite.to_string();
        }
    }
}

/// Lists the games on the local network, and returns the invite of the one that was clicked.
fn draw_lan_games(ui: &mut Ui, games: &[LanGameView]) -> Option<Invite> {
    ui.label(text("On this network", 17.0, FADED));
    if games.is_empty() {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(20.0).color(LEAF));
            ui.label(text("Looking for games…", 19.0, INK));
        });
    }
    let mut clicked = None;
    for game in games {
        let players = game.player_count;
        let plural = if players == 1 { "" } else { "s" };
        let ping_ms = game.ping.as_millis();
        let mode = game
            .mode
            .map_or("A newer mode", |mode| modes::of(mode).name());
        let detail = format!("{mode}  ·  {players} player{plural}  ·  {ping_ms} ms");
        if game_button(ui, &sanitize_line(&game.name), &detail) && clicked.is_none() {
            clicked = Some(game.invite.clone());
        }
    }
    clicked
}

/// Lists the games joined before, and returns the invite of the one that was clicked.
fn draw_recent_games(ui: &mut Ui, games: &[RecentGameView]) -> Option<Invite> {
    if !games.is_empty() {
        ui.label(text("Recent", 17.0, FADED));
    }
    let mut clicked = None;
    for game in games {
        let Ok(invite) = game.invite.parse::<Invite>() else {
            continue;
        };
        let address = invite.addresses()[0].to_string();
        let is_clicked = match &game.name {
            Some(name) => game_button(ui, name, &address),
            None => game_button(ui, &address, ""),
        };
        if is_clicked && clicked.is_none() {
            clicked = Some(invite);
        }
    }
    clicked
}

/// Draws one game in a list, and returns whether it was clicked.
fn game_button(ui: &mut Ui, name: &str, detail: &str) -> bool {
    const NAME_SIZE: f32 = 20.0;
    const DETAIL_SIZE: f32 = 16.0;
    let (rect, response) = allocate_control(ui, vec2(ui.available_width(), 42.0), name);
    let fill = if response.hovered() {
        EMPTY.lerp_to_gamma(GOLD, 0.4)
    } else {
        EMPTY
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 21.0, fill);

    let inner = rect.shrink2(vec2(18.0, 0.0));
    let detail = fitting::elided(ui.ctx(), detail, DETAIL_SIZE, inner.width() / 2.0);
    let detail_rect = painter.text(
        inner.right_center(),
        Align2::RIGHT_CENTER,
        detail,
        FontId::proportional(DETAIL_SIZE),
        FADED,
    );

    let name_width = detail_rect.left() - 10.0 - inner.left();
    let name = fitting::elided(ui.ctx(), name, NAME_SIZE, name_width);
    // A game is usually called "NAME's game", which reads from the left whatever the name is.
    let name = bidi::visual_line(&name, false);
    painter.text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(NAME_SIZE),
        INK,
    );
    response.clicked()
}
