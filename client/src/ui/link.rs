//! The state of the connection: a banner while it is down, and its figures on request.

use egui::{Align2, Context, vec2};

use super::{
    Hud,
    style::{FADED, INK, LEAF, MARGIN, notice, text},
};

/// Clear of the clock.
const FIGURES_TOP: f32 = MARGIN + 66.0;

pub(super) fn banner(context: &Context, hud: &Hud) {
    if hud.health.is_silent {
        notice(context, "silence", Align2::CENTER_CENTER, vec2(0.0, -120.0), |ui| {
            ui.horizontal(|ui| {
                ui.add(egui::Spinner::new().size(30.0).color(LEAF));
                ui.vertical(|ui| {
                    ui.label(text("Reconnecting…", 26.0, INK));
                    ui.label(text("Your place and score are kept", 17.0, FADED));
                });
            });
        });
    }
}

pub(super) fn figures(context: &Context, hud: &Hud) {
    let Some((delay, corrections)) = hud.figures else { return };
    let [down, up] = [0, 1].map(|way| {
        let (bytes, loss) = (hud.health.bytes_per_second[way], hud.health.loss[way]);
        format!("{:.1} kB/s, {:.1}% lost", bytes / 1000.0, 100.0 * loss)
    });
    let rows = [
        ("Round trip", format!("{} ms", hud.health.round_trip.as_millis())),
        ("Down", down),
        ("Up", up),
        ("Others shown", format!("{:.0} ms late", 1000.0 * delay)),
        ("Corrections", corrections.to_string()),
    ];
    notice(context, "figures", Align2::RIGHT_TOP, vec2(-MARGIN, FIGURES_TOP), |ui| {
        egui::Grid::new("rows").show(ui, |ui| {
            for (name, value) in rows {
                ui.label(text(name, 15.0, FADED));
                ui.label(text(value, 15.0, INK));
                ui.end_row();
            }
        });
    });
}
