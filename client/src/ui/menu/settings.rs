//! The settings. Each takes effect as it is changed.

use egui::{Context, Ui, vec2};

use super::Menu;
use crate::{
    input::{Action, Bindings},
    render::Quality,
    settings::{
        FIELD_OF_VIEW_RANGE, INTERFACE_SCALE_RANGE, RENDER_SCALE_RANGE, SENSITIVITY_RANGE,
        Settings, VOLUME_RANGE,
    },
    ui::{
        Wish,
        style::{FADED, INK, text},
        widgets::{
            ROW_HEIGHT, button, card, choice, footer, paragraph, row, slider, stepper, switch,
        },
    },
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Picture,
    Sound,
    Comfort,
    Keys,
}

#[derive(Default)]
pub(crate) struct SettingsForm {
    tab: Tab,
    pub(super) rebinding: Option<Action>,
}

impl SettingsForm {
    pub(super) fn show(&mut self, context: &Context, menu: &mut Menu<'_>) {
        card(context, "Settings", 700.0, |ui| {
            let tabs = [
                (Tab::Picture, "Picture"),
                (Tab::Sound, "Sound"),
                (Tab::Comfort, "Comfort"),
                (Tab::Keys, "Keys"),
            ];
            ui.horizontal(|ui| choice(ui, &mut self.tab, &tabs));
            self.rebinding.take_if(|_| self.tab != Tab::Keys);
            ui.add_space(4.0);
            ui.push_id(self.tab as u8, |ui| {
                // The same for every tab, so that the tabs stay under the pointer.
                ui.set_min_height(7.0 * (ROW_HEIGHT + 9.0));
                match self.tab {
                    Tab::Picture => picture(ui, menu.settings),
                    Tab::Sound => sound(ui, menu.settings),
                    Tab::Comfort => comfort(ui, menu.settings),
                    Tab::Keys => self.keys(ui, menu),
                }
            });
            menu.wish_if(footer(ui, None, Some("Done")).1, || {
                self.rebinding = None;
                Wish::Back
            });
        });
    }

    fn keys(&mut self, ui: &mut Ui, menu: &mut Menu<'_>) {
        egui::Grid::new("keys")
            .spacing([12.0, 8.0])
            .min_col_width(104.0)
            .show(ui, |ui| {
                for (index, action) in Action::all().enumerate() {
                    let is_waiting = self.rebinding == Some(action);
                    ui.label(text(action.label(), 17.0, INK));
                    let name = if is_waiting {
                        "Press…"
                    } else {
                        menu.keys.keyboard_label(action)
                    };
                    if button(ui, name, vec2(104.0, 32.0), is_waiting).clicked() {
                        self.rebinding = Some(action);
                    }
                    (index % 3 == 2).then(|| ui.end_row());
                }
                (0..3).for_each(|_| drop(ui.label("")));
                if button(ui, "Reset", vec2(104.0, 32.0), false).clicked() {
                    menu.settings.bindings = Bindings::default();
                }
            });
        paragraph(
            ui,
            "Choose one, and press its new key or mouse button.",
            16.0,
            FADED,
        );
    }
}

fn percent(value: impl std::fmt::Display) -> String {
    format!("{value}%")
}

fn picture(ui: &mut Ui, settings: &mut Settings) {
    let qualities = [
        (Quality::Low, "Low"),
        (Quality::Medium, "Medium"),
        (Quality::High, "High"),
        (Quality::Ultra, "Ultra"),
    ];
    row(ui, "Quality", |ui| {
        choice(
            ui,
            &mut settings.quality,
            &qualities.map(|(it, name)| (Some(it), name)),
        )
    });
    row(ui, "Render scale", |ui| {
        slider(
            ui,
            &mut settings.render_scale_percent,
            RENDER_SCALE_RANGE,
            5.0,
            percent,
        )
    });
    let caps = [
        (30, "30"),
        (60, "60"),
        (120, "120"),
        (144, "144"),
        (0, "None"),
    ];
    row(ui, "Frame cap", |ui| {
        choice(ui, &mut settings.frame_cap_fps, &caps)
    });
    row(ui, "Hold the frame rate", |ui| {
        switch(ui, &mut settings.hold_frame_rate)
    });
    row(ui, "Vertical sync", |ui| switch(ui, &mut settings.vsync));
    row(ui, "Full screen", |ui| {
        switch(ui, &mut settings.full_screen)
    });
    row(ui, "Field of view", |ui| {
        slider(
            ui,
            &mut settings.field_of_view_degrees,
            FIELD_OF_VIEW_RANGE,
            1.0,
            |it| format!("{it}°"),
        )
    });
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    let volumes = &mut settings.volumes;
    for (name, volume) in [
        ("Everything", &mut volumes.master),
        ("Music", &mut volumes.music),
        ("Effects", &mut volumes.effects),
    ] {
        row(ui, name, |ui| {
            slider(ui, volume, VOLUME_RANGE, 5.0, percent)
        });
    }
    row(ui, "Captions", |ui| switch(ui, &mut settings.captions));
    paragraph(
        ui,
        "Captions write out each sound that is a clue, with an arrow towards it.",
        16.0,
        FADED,
    );
}

fn comfort(ui: &mut Ui, settings: &mut Settings) {
    row(ui, "Look sensitivity", |ui| {
        slider(
            ui,
            &mut settings.sensitivity_percent,
            SENSITIVITY_RANGE,
            10.0,
            percent,
        )
    });
    row(ui, "Invert up and down", |ui| {
        switch(ui, &mut settings.invert_y)
    });
    row(ui, "Interface size", |ui| {
        stepper(
            ui,
            &mut settings.interface_scale_percent,
            INTERFACE_SCALE_RANGE,
            10.0,
            percent,
        )
    });
    row(ui, "Reduced motion", |ui| {
        switch(ui, &mut settings.reduced_motion)
    });
    paragraph(
        ui,
        "Reduced motion calms the wind and the camera, and gives the eyes a dot to rest on.",
        16.0,
        FADED,
    );
}
