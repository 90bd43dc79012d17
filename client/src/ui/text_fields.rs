//! Lists the text fields of a frame for the system, and brings them what was typed there.
//!
//! In a browser, a real input element lies over each field. The list and the events that are on
//! their way live in egui's memory, so that a page need not pass them to its fields.

use std::collections::BTreeMap;

use egui::{Context, Id, Rect, Response};

use crate::platform::{TextField, TextFieldEvent};

#[derive(Clone, Default)]
struct FieldExchange {
    drawn: BTreeMap<String, TextField>,
    edits: BTreeMap<String, String>,
    /// Whether each field is to gain or to lose the focus.
    focus_changes: BTreeMap<String, bool>,
}

/// Keeps an event until its field is drawn, in the frame that follows.
pub(crate) fn apply_text_field_event(context: &Context, event: TextFieldEvent) {
    with_exchange(context, |exchange| match event {
        TextFieldEvent::Focus { id } => {
            exchange.focus_changes.insert(id, true);
        }
        TextFieldEvent::Blur { id } => {
            exchange.focus_changes.insert(id, false);
        }
        TextFieldEvent::Edit { id, text } => {
            exchange.edits.insert(id, text);
        }
    });
}

/// Returns the fields of the frame that has just been drawn.
pub(crate) fn take_text_fields(context: &Context) -> Vec<TextField> {
    let exchange = with_exchange(context, std::mem::take);
    exchange.drawn.into_values().collect()
}

/// Carries out a change of focus for a field that is about to be drawn, and returns its new text.
pub(super) fn receive(context: &Context, id: Id) -> Option<String> {
    let key = id.value().to_string();
    match with_exchange(context, |exchange| exchange.focus_changes.remove(&key)) {
        Some(true) => context.memory_mut(|memory| memory.request_focus(id)),
        Some(false) => context.memory_mut(|memory| memory.surrender_focus(id)),
        None => {}
    }
    with_exchange(context, |exchange| exchange.edits.remove(&key))
}

/// Lists a field, of which `visible` is on screen.
pub(super) fn publish(field: &Response, visible: Rect, text: &str, placeholder: &str) {
    let bounds = visible * field.ctx.zoom_factor();
    let view = TextField {
        id: field.id.value().to_string(),
        bounds: [bounds.left(), bounds.top(), bounds.width(), bounds.height()],
        text: text.into(),
        placeholder: placeholder.into(),
        has_focus: field.ctx.memory(|memory| memory.has_focus(field.id)),
    };
    with_exchange(&field.ctx, |exchange| {
        exchange.drawn.insert(view.id.clone(), view)
    });
}

fn with_exchange<T>(context: &Context, access: impl FnOnce(&mut FieldExchange) -> T) -> T {
    context.data_mut(|data| access(data.get_temp_mut_or_default(Id::unique("text fields"))))
}
