//! The parts of a form: labelled rows, the controls that go in them, and the buttons at its foot.

use std::ops::RangeInclusive;

use egui::{Align, Align2, FontId, Layout, Ui, Vec2, emath::Numeric, vec2};

use super::{
    buttons::{button, primary_button, styled_button},
    focus::{allocate_control, focus_by_default, show_focus},
};
use crate::ui::theme::{BUTTON, CREAM, EMPTY, FADED, INK, text};

pub(crate) const FORM_ROW_HEIGHT: f32 = 38.0;
/// The width of the control at the right of a row.
const CONTROL_WIDTH: f32 = 340.0;
const MIN_WIDTH_FOR_ONE_LINE: f32 = 540.0;
const SWITCH_SIZE: Vec2 = vec2(76.0, 32.0);
const CHOICE_SPACING: f32 = 6.0;
/// The room for the value that is written beside a slider.
pub(crate) const SLIDER_VALUE_WIDTH: f32 = 78.0;

/// Draws a label, with its control at the right, or below it if there is no room there.
pub(crate) fn form_row<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) {
    if ui.available_width() < MIN_WIDTH_FOR_ONE_LINE {
        ui.label(text(label, 20.0, INK));
        ui.horizontal(|ui| ui.push_id(label, control));
    } else {
        draw_on_one_line(ui, label, CONTROL_WIDTH, control);
    }
}

/// Draws a label and a switch, which always fit on one line.
pub(crate) fn switch_row(ui: &mut Ui, label: &str, is_on: &mut bool) {
    let control_width = if ui.available_width() < MIN_WIDTH_FOR_ONE_LINE {
        SWITCH_SIZE.x + 4.0
    } else {
        CONTROL_WIDTH
    };
    draw_on_one_line(ui, label, control_width, |ui| switch(ui, is_on));
}

fn draw_on_one_line<T>(
    ui: &mut Ui,
    label: &str,
    control_width: f32,
    control: impl FnOnce(&mut Ui) -> T,
) {
    ui.horizontal(|ui| {
        ui.set_height(FORM_ROW_HEIGHT);
        ui.label(text(label, 20.0, INK));
        ui.add_space((ui.available_width() - control_width).max(0.0));
        ui.push_id(label, control);
    });
}

/// Draws an on-off switch, and returns whether it was flipped.
pub(crate) fn switch(ui: &mut Ui, is_on: &mut bool) -> bool {
    let (rect, response) = allocate_control(ui, SWITCH_SIZE, "switch");
    if response.clicked() {
        *is_on = !*is_on;
    }
    let (knob_side, fill, label, label_colour) = if *is_on {
        (1.0, BUTTON, "On", CREAM)
    } else {
        (-1.0, EMPTY, "Off", FADED)
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 16.0, fill);
    painter.circle_filled(rect.center() + vec2(knob_side * 22.0, 0.0), 12.0, CREAM);
    painter.text(
        rect.center() - vec2(knob_side * 12.0, 0.0),
        Align2::CENTER_CENTER,
        label,
        FontId::proportional(15.0),
        label_colour,
    );
    response.clicked()
}

/// Draws a few options side by side, of which one is selected.
pub(crate) fn choice<T: PartialEq + Copy>(ui: &mut Ui, selected: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = CHOICE_SPACING;
    let width = (ui.available_width() + CHOICE_SPACING) / options.len() as f32 - CHOICE_SPACING;
    for &(option, label) in options {
        if styled_button(ui, label, vec2(width, 34.0), option == *selected).clicked() {
            *selected = option;
        }
    }
}

/// Draws a number between a minus button and a plus button.
pub(crate) fn stepper<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    step: f64,
    format: impl Fn(T) -> String,
) {
    let size = vec2(44.0, 34.0);
    let mut steps = 0.0;
    if button(ui, "−", size).clicked() {
        steps -= 1.0;
    }
    ui.add_sized(
        [90.0, size.y],
        egui::Label::new(text(format(*value), 20.0, INK)),
    );
    if button(ui, "+", size).clicked() {
        steps += 1.0;
    }
    let stepped: f64 = value.to_f64() + steps * step;
    *value = T::from_f64(stepped.clamp(range.start().to_f64(), range.end().to_f64()));
}

/// Draws a slider, with its value written at the right.
pub(crate) fn slider<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    step: f64,
    format: impl Fn(T) -> String,
) {
    ui.spacing_mut().slider_width = ui.available_width() - SLIDER_VALUE_WIDTH;
    ui.spacing_mut().interact_size.y = 28.0;
    let slider = egui::Slider::new(value, range)
        .step_by(step)
        .clamping(egui::SliderClamping::Edits)
        .show_value(false);
    let response = ui.add(slider);
    show_focus(ui, &response, 14.0);
    ui.label(text(format(*value), 19.0, INK));
}

/// Which of a footer's buttons were clicked.
pub(crate) struct FooterClicks {
    pub back: bool,
    pub confirm: bool,
}

/// Draws the buttons at the foot of a page: one to go back and, at the right, one to confirm.
pub(crate) fn footer(
    ui: &mut Ui,
    back_label: Option<&str>,
    confirm_label: Option<&str>,
) -> FooterClicks {
    ui.add_space(6.0);
    // A lone confirm button is as wide as the controls, so that a gamepad steps straight up to
    // them.
    let width = if back_label.is_some() {
        150.0
    } else {
        CONTROL_WIDTH
    };
    let size = vec2(width, 48.0);
    let row = ui.horizontal(|ui| {
        ui.set_height(size.y);
        let back = back_label.map(|label| button(ui, label, size));
        let right_side = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            confirm_label.map(|label| primary_button(ui, label, size))
        });
        let confirm = right_side.inner;
        if let Some(default_button) = confirm.as_ref().or(back.as_ref()) {
            focus_by_default(default_button);
        }
        FooterClicks {
            back: back.is_some_and(|response| response.clicked()),
            confirm: confirm.is_some_and(|response| response.clicked()),
        }
    });
    row.inner
}
