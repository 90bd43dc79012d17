//! The banner that is up while the connection is down.

use egui::{Align2, Context, Vec2, vec2};

use crate::ui::{
    theme::{FADED, INK, LEAF, text},
    widgets::foreground_panel,
};

const OFFSET: Vec2 = vec2(0.0, -120.0);

pub(super) fn draw(context: &Context) {
    foreground_panel(context, "reconnect", Align2::CENTER_CENTER, OFFSET, |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(30.0).color(LEAF));
            ui.vertical(|ui| {
                ui.label(text("Reconnecting…", 26.0, INK));
                ui.label(text("Your place and score are kept", 17.0, FADED));
            });
        });
    });
}
