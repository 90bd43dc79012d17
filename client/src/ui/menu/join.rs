//! The three ways to a friend's game: an invite, the local network, and last time.

use egui::{Align2, Context, FontId, Ui, vec2};
use korok_shared::protocol::{Invite, InviteError, ServerAddress, sanitize_line};

use super::Menu;
use crate::{
    app::GameRequest,
    net::LanBrowser,
    profile::RecentGame,
    ui::{
        Wish, bidi, fitting,
        style::{ALARM, EMPTY, FADED, GOLD, INK, LEAF, text},
        widgets::{self, button, card, control, field, first, footer, paragraph},
    },
};

const MAX_INVITE_CHARACTERS: usize = 2000;

pub(crate) struct JoinForm {
    /// Only while this page is showing.
    pub(super) lan: Option<LanBrowser>,
    recent: Vec<RecentGame>,
    typed: String,
    mistake: Option<InviteError>,
}

impl JoinForm {
    pub(super) fn new(recent: Vec<RecentGame>) -> Self {
        Self {
            lan: None,
            recent,
            typed: String::new(),
            mistake: None,
        }
    }

    pub(super) fn show(&mut self, context: &Context, menu: &mut Menu<'_>) {
        card(context, "Join friends", 640.0, |ui| {
            let (mut chosen, mut is_entered) = (None, false);
            if self.typed.is_empty() {
                context.input_mut(|input| tidy_pasted_invite(&mut input.events));
            }
            ui.horizontal(|ui| {
                let typed = ui.allocate_ui(vec2(ui.available_width() - 104.0, 40.0), |ui| {
                    first(field(
                        ui,
                        &mut self.typed,
                        "An invite, or an address",
                        MAX_INVITE_CHARACTERS,
                    ))
                });
                if button(ui, "Paste", vec2(94.0, 38.0), false).clicked() {
                    self.typed.clear();
                    typed.inner.request_focus();
                    context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
                }
                self.mistake.take_if(|_| typed.inner.changed());
                is_entered = widgets::is_entered(&typed.inner);
            });
            self.mistake
                .iter()
                .for_each(|mistake| paragraph(ui, mistake, 17.0, ALARM));

            ui.label(text("On this network", 17.0, FADED));
            let games = self.lan.get_or_insert_with(LanBrowser::start).games();
            if games.is_empty() {
                ui.horizontal(|ui| {
                    ui.add(egui::Spinner::new().size(20.0).color(LEAF));
                    ui.label(text("Looking for games…", 19.0, INK));
                });
            }
            for game in games {
                let players = game.status.players.len();
                let (plural, millis) = (if players == 1 { "" } else { "s" }, game.ping.as_millis());
                let detail = format!("{players} player{plural}  ·  {millis} ms");
                chosen = chosen
                    .or(entry(ui, &sanitize_line(&game.status.name), &detail)
                        .then_some(game.invite));
            }
            if !self.recent.is_empty() {
                ui.label(text("Recent", 17.0, FADED));
            }
            for RecentGame { invite, name } in &self.recent {
                let Ok(invite) = invite.parse::<Invite>() else {
                    continue;
                };
                let address = invite.addresses()[0].to_string();
                let is_chosen = name
                    .as_ref()
                    .map_or_else(|| (&address[..], ""), |it| (&it[..], &address[..]));
                chosen = chosen.or(entry(ui, is_chosen.0, is_chosen.1).then_some(invite));
            }

            let (is_back, is_onward) = footer(ui, Some("Back"), Some("Join"));
            if is_entered || is_onward {
                chosen = self
                    .typed
                    .parse()
                    .map_err(|mistake| self.mistake = Some(mistake))
                    .ok();
            }
            menu.wish_if(is_back, || Wish::Back);
            menu.wishes
                .extend(chosen.map(|invite| Wish::Go(GameRequest::Join(invite, String::new()))));
        });
    }
}

/// Replaces a pasted message with the invite in it. The text field would turn its line breaks into
/// spaces, and cut a long one short.
fn tidy_pasted_invite(events: &mut [egui::Event]) {
    for event in events {
        if let egui::Event::Paste(text) = event
            && (text.trim().contains('\n') || text.len() > MAX_INVITE_CHARACTERS)
            && let Ok(invite) = text.parse::<Invite>()
        {
            *text = invite.to_string();
        }
    }
}

/// A game in a list. Returns whether it was chosen.
fn entry(ui: &mut Ui, name: &str, detail: &str) -> bool {
    let (rect, response) = control(ui, vec2(ui.available_width(), 42.0), name);
    let fill = if response.hovered() {
        EMPTY.lerp_to_gamma(GOLD, 0.4)
    } else {
        EMPTY
    };
    let inner = rect.shrink2(vec2(18.0, 0.0));
    ui.painter().rect_filled(rect, 21.0, fill);
    let detail = fitting::elided(ui.ctx(), detail, 16.0, inner.width() / 2.0);
    let detail = ui.painter().text(
        inner.right_center(),
        Align2::RIGHT_CENTER,
        detail,
        FontId::proportional(16.0),
        FADED,
    );
    let name = fitting::elided(ui.ctx(), name, 20.0, detail.left() - 10.0 - inner.left());
    // A game is usually called "NAME's game", which reads from the left whatever the name is.
    let name = bidi::visual_line(&name, false);
    ui.painter().text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(20.0),
        INK,
    );
    response.clicked()
}

pub(super) fn connecting(
    context: &Context,
    address: Option<&ServerAddress>,
    retry: Option<u32>,
    menu: &mut Menu<'_>,
) {
    card(
        context,
        if address.is_some() {
            "Joining"
        } else {
            "Starting"
        },
        440.0,
        |ui| {
            ui.horizontal(|ui| {
                ui.add(egui::Spinner::new().size(26.0).color(LEAF));
                let words =
                    address.map_or("Hiding the koroks…".into(), |it| format!("Calling {it}…"));
                paragraph(ui, words, 20.0, INK);
            });
            if let Some(attempt) = retry {
                let words = format!(
                    "The host is there, but the connection is poor or busy. Still trying (attempt \
                 {attempt})."
                );
                paragraph(ui, words, 17.0, FADED);
            }
            menu.wish_if(footer(ui, Some("Cancel"), None).0, || Wish::Back);
        },
    );
}
