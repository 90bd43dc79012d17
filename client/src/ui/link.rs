//! A banner for while the connection is down.

use egui::{Align2, Context, vec2};

use super::{
    Hud,
    style::{FADED, INK, LEAF, notice, text},
};

pub(super) fn banner(context: &Context, hud: &Hud) {
    if hud.health.is_silent {
        notice(
            context,
            "silence",
            Align2::CENTER_CENTER,
            vec2(0.0, -120.0),
            |ui| {
                ui.horizontal(|ui| {
                    ui.add(egui::Spinner::new().size(30.0).color(LEAF));
                    ui.vertical(|ui| {
                        ui.label(text("Reconnecting…", 26.0, INK));
                        ui.label(text("Your place and score are kept", 17.0, FADED));
                    });
                });
            },
        );
    }
}
