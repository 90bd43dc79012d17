//! The settings tab for a relay and a page of the player's own.

use std::fmt::Display;

use egui::Ui;
use korok_shared::protocol::parse_page_url;

use crate::{
    settings::{Settings, parse_optional},
    ui::{
        theme::{ERROR, FADED},
        widgets::{form_row, paragraph, text_field},
    },
};

const MAX_URL_CHARACTERS: usize = 1024;
const RELAY_NOTE: &str = "A relay brings in friends who cannot reach you directly. Paste the URL \
    that korok-server relay printed, to use that in place of the public ones.";
const PAGE_NOTE: &str = "Your links open this copy of the game's page, which friends can reach \
    from any network.";

#[derive(Default)]
pub(super) struct HostingTab {
    relay: UrlField,
    page: UrlField,
}

/// A field whose setting is what has been typed if that is valid, and otherwise what it was before.
#[derive(Default)]
struct UrlField {
    /// This is `None` until it has been read from the settings.
    typed: Option<String>,
    original: String,
}

impl HostingTab {
    pub(super) fn draw(&mut self, ui: &mut Ui, settings: &mut Settings, is_in_browser: bool) {
        self.relay.draw(
            ui,
            "Relay",
            "None of your own",
            &mut settings.relay,
            str::parse,
        );
        paragraph(ui, RELAY_NOTE, 16.0, FADED);
        if !is_in_browser {
            self.page.draw(
                ui,
                "Page",
                "The relay's, or your own",
                &mut settings.web_page,
                parse_page_url,
            );
            paragraph(ui, PAGE_NOTE, 16.0, FADED);
        }
    }
}

impl UrlField {
    fn draw<T: Display>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        placeholder: &str,
        setting: &mut Option<T>,
        parse: fn(&str) -> Result<T, &'static str>,
    ) {
        let typed = self.typed.get_or_insert_with(|| {
            self.original = setting.as_ref().map(T::to_string).unwrap_or_default();
            self.original.clone()
        });
        let mut is_being_typed = false;
        form_row(ui, label, |ui| {
            is_being_typed = text_field(ui, typed, placeholder, MAX_URL_CHARACTERS).has_focus();
        });
        let parsed = parse_optional(typed, parse);
        if let Err(advice) = &parsed
            && !is_being_typed
        {
            paragraph(ui, format!("This is not saved: {advice}."), 16.0, ERROR);
        }
        if let Ok(value) = parsed.or_else(|_| parse_optional(&self.original, parse)) {
            *setting = value;
        }
    }
}
