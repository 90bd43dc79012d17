//! The settings page, in five tabs. Each setting takes effect as it is changed.

use std::fmt::Display;

use egui::{Context, Ui, Vec2, vec2};

use super::hosting_settings::HostingTab;
use crate::{
    input::{Action, ActionLabels, Bindings, GamepadBindings, InputDevice},
    settings::{
        FIELD_OF_VIEW_RANGE, INTERFACE_SCALE_RANGE, RENDER_SCALE_RANGE, SENSITIVITY_RANGE,
        Settings, VOLUME_RANGE,
    },
    ui::{
        action::UiAction,
        screen,
        theme::{FADED, INK, text},
        view::{QualityPreset, UiView},
        widgets::{
            FORM_ROW_HEIGHT, button, choice, footer, form_row, page_with_footer, paragraph, slider,
            stepper, styled_button, switch_row,
        },
    },
};

const TABS: [(SettingsTab, &str); 5] = [
    (SettingsTab::Picture, "Picture"),
    (SettingsTab::Sound, "Sound"),
    (SettingsTab::Comfort, "Comfort"),
    (SettingsTab::Keys, "Keys"),
    (SettingsTab::Hosting, "Hosting"),
];
const QUALITY_PRESETS: [(Option<QualityPreset>, &str); 4] = [
    (Some(QualityPreset::Low), "Low"),
    (Some(QualityPreset::Medium), "Medium"),
    (Some(QualityPreset::High), "High"),
    (Some(QualityPreset::Ultra), "Ultra"),
];
const FRAME_CAPS: [(u16, &str); 5] = [
    (30, "30"),
    (60, "60"),
    (120, "120"),
    (144, "144"),
    (0, "None"),
];
/// Every tab is as tall as seven rows, so that the row of tabs stays under the pointer.
const TAB_HEIGHT: f32 = 7.0 * (FORM_ROW_HEIGHT + 9.0);
const BINDINGS_PER_ROW: usize = 3;
const BINDING_BUTTON_SIZE: Vec2 = vec2(104.0, 32.0);

#[derive(Default)]
pub(crate) struct SettingsPage {
    tab: SettingsTab,
    hosting: HostingTab,
    /// The action that the next key or mouse button is to be bound to.
    pub(super) action_to_rebind: Option<Action>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum SettingsTab {
    #[default]
    Picture,
    Sound,
    Comfort,
    Keys,
    Hosting,
}

impl SettingsPage {
    /// Draws the page, whose controls edit `settings`, a copy of those in `view`.
    pub(super) fn draw(
        &mut self,
        context: &Context,
        view: &UiView<'_>,
        settings: &mut Settings,
        actions: &mut Vec<UiAction>,
    ) {
        let form = |ui: &mut Ui| {
            let tabs_per_row = if screen::is_narrow(context) {
                3
            } else {
                TABS.len()
            };
            for tabs in TABS.chunks(tabs_per_row) {
                ui.horizontal(|ui| choice(ui, &mut self.tab, tabs));
            }
            if self.tab != SettingsTab::Keys {
                self.action_to_rebind = None;
            }
            ui.add_space(4.0);
            ui.push_id(self.tab as u8, |ui| {
                if !screen::is_short(context) {
                    ui.set_min_height(TAB_HEIGHT);
                }
                match self.tab {
                    SettingsTab::Picture => {
                        draw_quality_row(ui, view.quality, actions);
                        draw_picture_rows(ui, settings, view.is_in_browser);
                    }
                    SettingsTab::Sound => draw_sound_tab(ui, settings),
                    SettingsTab::Comfort => draw_comfort_tab(ui, settings),
                    SettingsTab::Keys => self.draw_keys_tab(ui, view.action_labels, settings),
                    SettingsTab::Hosting => self.hosting.draw(ui, settings, view.is_in_browser),
                }
            });
        };
        let mut is_done = false;
        page_with_footer(context, "Settings", 700.0, form, |ui| {
            is_done = footer(ui, None, Some("Done")).confirm;
        });
        if is_done {
            self.action_to_rebind = None;
            actions.push(UiAction::Back);
        }
    }

    fn draw_keys_tab(&mut self, ui: &mut Ui, labels: &ActionLabels, settings: &mut Settings) {
        let bindings_per_row = if screen::is_narrow(ui.ctx()) {
            1
        } else {
            BINDINGS_PER_ROW
        };
        let (actions, note): (Vec<_>, _) = if labels.device == InputDevice::Gamepad {
            (
                GamepadBindings::bindable_actions().collect(),
                "Choose one, and press its new button.",
            )
        } else {
            (
                Action::all().collect(),
                "Choose one, and press its new key or mouse button.",
            )
        };
        let grid = egui::Grid::new("keys")
            .spacing([12.0, 8.0])
            .min_col_width(BINDING_BUTTON_SIZE.x);
        grid.show(ui, |ui| {
            for (index, &action) in actions.iter().enumerate() {
                self.draw_binding(ui, action, labels);
                if (index + 1).is_multiple_of(bindings_per_row) {
                    ui.end_row();
                }
            }
            // Empty cells push the Reset button into the last column.
            let taken_cells = 2 * (actions.len() % bindings_per_row);
            for _ in taken_cells + 1..2 * bindings_per_row {
                ui.label("");
            }
            if button(ui, "Reset", BINDING_BUTTON_SIZE).clicked() {
                settings.bindings = Bindings::default();
            }
        });
        draw_note(ui, note);
    }

    fn draw_binding(&mut self, ui: &mut Ui, action: Action, labels: &ActionLabels) {
        ui.label(text(action.label(), 17.0, INK));
        let is_waiting = self.action_to_rebind == Some(action);
        let label = if is_waiting {
            "Press…"
        } else {
            labels.binding_label(action)
        };
        if styled_button(ui, label, BINDING_BUTTON_SIZE, is_waiting).clicked() {
            self.action_to_rebind = Some(action);
        }
    }
}

fn draw_quality_row(ui: &mut Ui, current: Option<QualityPreset>, actions: &mut Vec<UiAction>) {
    let mut selected = current;
    form_row(ui, "Quality", |ui| {
        choice(ui, &mut selected, &QUALITY_PRESETS);
    });
    if selected != current
        && let Some(preset) = selected
    {
        actions.push(UiAction::SetQuality(preset));
    }
}

fn draw_picture_rows(ui: &mut Ui, settings: &mut Settings, is_in_browser: bool) {
    form_row(ui, "Render scale", |ui| {
        let scale = &mut settings.render_scale_percent;
        slider(ui, scale, RENDER_SCALE_RANGE, 5.0, percent);
    });
    form_row(ui, "Frame cap", |ui| {
        choice(ui, &mut settings.frame_cap_fps, &FRAME_CAPS);
    });
    switch_row(ui, "Hold the frame rate", &mut settings.hold_frame_rate);
    // A browser always waits for the display.
    if !is_in_browser {
        switch_row(ui, "Vertical sync", &mut settings.vsync);
    }
    switch_row(ui, "Full screen", &mut settings.full_screen);
    form_row(ui, "Field of view", |ui| {
        let field_of_view = &mut settings.field_of_view_degrees;
        slider(ui, field_of_view, FIELD_OF_VIEW_RANGE, 1.0, degrees);
    });
}

fn draw_sound_tab(ui: &mut Ui, settings: &mut Settings) {
    let volumes = &mut settings.volumes;
    for (label, volume) in [
        ("Everything", &mut volumes.master),
        ("Music", &mut volumes.music),
        ("Effects", &mut volumes.effects),
    ] {
        form_row(ui, label, |ui| {
            slider(ui, volume, VOLUME_RANGE, 5.0, percent);
        });
    }
    switch_row(ui, "Captions", &mut settings.captions);
    draw_note(
        ui,
        "Captions write out each sound that is a clue, with an arrow towards it.",
    );
}

fn draw_comfort_tab(ui: &mut Ui, settings: &mut Settings) {
    form_row(ui, "Look sensitivity", |ui| {
        let sensitivity = &mut settings.sensitivity_percent;
        slider(ui, sensitivity, SENSITIVITY_RANGE, 10.0, percent);
    });
    switch_row(ui, "Invert up and down", &mut settings.invert_y);
    form_row(ui, "Interface size", |ui| {
        let scale = &mut settings.interface_scale_percent;
        stepper(ui, scale, INTERFACE_SCALE_RANGE, 10.0, percent);
    });
    switch_row(ui, "Reduced motion", &mut settings.reduced_motion);
    draw_note(
        ui,
        "Reduced motion calms the wind and the camera, and gives the eyes a dot to rest on.",
    );
}

fn draw_note(ui: &mut Ui, note: &str) {
    paragraph(ui, note, 16.0, FADED);
}

fn percent(value: impl Display) -> String {
    format!("{value}%")
}

fn degrees(value: impl Display) -> String {
    format!("{value}°")
}
