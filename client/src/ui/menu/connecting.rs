//! The page that is up while a game is being started or joined.

use egui::Context;
use korok_shared::protocol::ServerAddress;

use crate::ui::{
    action::UiAction,
    theme::{FADED, INK, LEAF},
    widgets::{footer, page_panel, paragraph},
};

/// Draws the page. `address` is `None` for a game on this machine.
pub(super) fn draw(
    context: &Context,
    address: Option<&ServerAddress>,
    retry_number: Option<u32>,
    actions: &mut Vec<UiAction>,
) {
    let (title, status) = match address {
        Some(address) => ("Joining", format!("Calling {address}…")),
        None => ("Starting", "Hiding the koroks…".into()),
    };
    page_panel(context, title, 440.0, |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(26.0).color(LEAF));
            paragraph(ui, status, 20.0, INK);
        });
        if let Some(attempt) = retry_number {
            let explanation = format!(
                "The host is there, but the connection is poor or busy. Still trying (attempt \
                 {attempt})."
            );
            paragraph(ui, explanation, 17.0, FADED);
        }
        if footer(ui, Some("Cancel"), None).back {
            actions.push(UiAction::Back);
        }
    });
}
