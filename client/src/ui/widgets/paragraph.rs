//! Text that wraps onto several lines, whichever way it is read.

use egui::{Align, Color32, Layout, RichText, Ui};

use crate::ui::{bidi, fitting, theme::text};

/// Draws wrapped text. Text with right-to-left parts is wrapped here, since egui would misorder it.
pub(crate) fn paragraph(ui: &mut Ui, contents: impl ToString, size: f32, colour: Color32) {
    let contents = contents.to_string();
    if !bidi::needs_reordering(&contents) {
        ui.add(egui::Label::new(text(contents, size, colour)).wrap());
        return;
    }
    let alignment = if bidi::is_right_to_left(&contents) {
        Align::Max
    } else {
        Align::Min
    };
    ui.with_layout(Layout::top_down(alignment), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in fitting::lines(ui.ctx(), &contents, size, ui.available_width()) {
            ui.label(RichText::new(line).size(size).color(colour));
        }
    });
}
