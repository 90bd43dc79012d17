//! The system's fonts, text input and clipboard.
//!
//! `egui-winit` already holds a connection to the clipboard for its keyboard shortcuts, and on
//! Wayland that connection belongs to the window's display. These functions use the same one.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;

use crate::platform::types::{TextField, TextFieldEvent};

/// Lets egui draw the characters that its own fonts lack.
pub(crate) fn add_system_fonts(context: &egui::Context) {
    context.add_font_provider(Arc::new(SystemFontProvider::new()));
}

/// Does nothing, because a desktop's input method types into the interface's own fields.
pub(crate) fn show_text_fields(_fields: &[TextField]) {}

pub(crate) fn take_text_field_events() -> Vec<TextFieldEvent> {
    Vec::new()
}

/// Puts `text` on the clipboard.
pub(crate) fn copy_to_clipboard(egui_state: &mut egui_winit::State, text: String) {
    egui_state.set_clipboard_text(text);
}

/// Asks for the clipboard's text, which reaches egui as a paste event in a later frame.
pub(crate) fn request_paste(egui_state: &mut egui_winit::State) {
    if let Some(text) = egui_state.clipboard_text() {
        let events = &mut egui_state.egui_input_mut().events;
        events.push(egui::Event::Paste(text));
    }
}
