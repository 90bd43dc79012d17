//! The controls that menus are made of. Each works by mouse, keyboard and gamepad.

use std::ops::RangeInclusive;

use egui::{
    Align, Align2, Color32, Context, FontId, Layout, Margin, Rect, Response, RichText, Role, Sense,
    Stroke, StrokeKind, Ui, Vec2, WidgetInfo, emath::Numeric, vec2,
};

pub(super) use super::text_field::{field, is_entered};
use super::{
    bidi, fitting,
    style::{self, CREAM, DEEP_LEAF, EMPTY, FADED, GOLD, INK, LEAF, MARGIN, text},
};

pub(super) const ROW_HEIGHT: f32 = 38.0;
/// Of what stands at the right of a row.
const CONTROL_WIDTH: f32 = 340.0;

/// A page in the middle of the window. It scrolls if it must.
pub(super) fn card(context: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let most = context.content_rect().height() - 2.0 * MARGIN - 44.0;
    style::window(context, title, Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        egui::Frame::new()
            .inner_margin(Margin::symmetric(4, 6))
            .show(ui, |ui| {
                ui.set_width(width);
                let scroll = egui::ScrollArea::vertical()
                    .max_height(most)
                    .min_scrolled_height(most);
                scroll.content_margin(5).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(10.0, 9.0);
                    ui.add(egui::Label::new(text(title, 36.0, DEEP_LEAF)).wrap());
                    contents(ui);
                });
            });
    });
}

pub(super) fn paragraph(ui: &mut Ui, words: impl ToString, size: f32, colour: Color32) {
    let words = words.to_string();
    if !bidi::needs_reordering(&words) {
        ui.add(egui::Label::new(text(words, size, colour)).wrap());
        return;
    }
    let side = if bidi::is_right_to_left(&words) {
        Align::Max
    } else {
        Align::Min
    };
    ui.with_layout(Layout::top_down(side), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in fitting::lines(ui.ctx(), &words, size, ui.available_width()) {
            ui.label(RichText::new(line).size(size).color(colour));
        }
    });
}

/// Room for a control, which rings it in gold when it has the focus.
pub(super) fn control(ui: &mut Ui, size: Vec2, name: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    ring(ui, &response, size.y.min(44.0) / 2.0);
    (
        rect,
        response.on_hover_cursor(egui::CursorIcon::PointingHand),
    )
}

pub(super) fn ring(ui: &Ui, response: &Response, radius: f32) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect.expand(1.5),
            radius + 1.5,
            Stroke::new(3.0, GOLD),
            StrokeKind::Outside,
        );
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

/// A button. It is wider than `size` if its words need that.
pub(super) fn button(ui: &mut Ui, words: &str, size: Vec2, is_green: bool) -> Response {
    let (font, ink) = (
        FontId::proportional(0.36 * size.y + 5.0),
        if is_green { CREAM } else { INK },
    );
    let line = ui.painter().layout_no_wrap(words.into(), font, ink);
    let (rect, response) = control(
        ui,
        size.max(vec2(
            line.size().x + if size.y > 40.0 { 40.0 } else { 13.0 },
            0.0,
        )),
        words,
    );
    let fill = if is_green { style::BUTTON } else { EMPTY };
    let fill = if response.hovered() {
        fill.lerp_to_gamma(if is_green { LEAF } else { GOLD }, 0.4)
    } else {
        fill
    };
    ui.painter().rect_filled(rect, size.y.min(44.0) / 2.0, fill);
    ui.painter()
        .galley(rect.center() - line.size() / 2.0, line, ink);
    response
}

/// Gives a control the focus if nothing has it, so that Enter and the gamepad have a place to
/// start.
pub(super) fn first(response: Response) -> Response {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

/// The buttons at the foot of a page: the way back and, at the right, the way on. Returns which
/// were pressed.
pub(super) fn footer(ui: &mut Ui, back: Option<&str>, onward: Option<&str>) -> (bool, bool) {
    ui.add_space(6.0);
    // Alone, it is as wide as the controls, so that a gamepad steps straight up to them.
    let size = vec2(if back.is_some() { 150.0 } else { CONTROL_WIDTH }, 48.0);
    let row = ui.horizontal(|ui| {
        ui.set_height(size.y);
        let back = back.map(|words| button(ui, words, size, false));
        let onward = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            onward.map(|words| button(ui, words, size, true))
        });
        onward.inner.clone().or(back.clone()).map(first);
        (
            back.is_some_and(|it| it.clicked()),
            onward.inner.is_some_and(|it| it.clicked()),
        )
    });
    row.inner
}

/// A setting's name, with its control at the right.
pub(super) fn row<T>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.set_height(ROW_HEIGHT);
        ui.label(text(name, 20.0, INK));
        ui.add_space((ui.available_width() - CONTROL_WIDTH).max(0.0));
        ui.push_id(name, control).inner
    });
    row.inner
}

/// Returns whether it was changed.
pub(super) fn switch(ui: &mut Ui, is_on: &mut bool) -> bool {
    let (rect, response) = control(ui, vec2(76.0, 32.0), "switch");
    *is_on ^= response.clicked();
    let (side, fill, word, ink) = if *is_on {
        (1.0, style::BUTTON, "On", CREAM)
    } else {
        (-1.0, EMPTY, "Off", FADED)
    };
    ui.painter().rect_filled(rect, 16.0, fill);
    ui.painter()
        .circle_filled(rect.center() + vec2(side * 22.0, 0.0), 12.0, CREAM);
    ui.painter().text(
        rect.center() - vec2(side * 12.0, 0.0),
        Align2::CENTER_CENTER,
        word,
        FontId::proportional(15.0),
        ink,
    );
    response.clicked()
}

/// One of a few, side by side.
pub(super) fn choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = 6.0;
    let width = (ui.available_width() + 6.0) / options.len() as f32 - 6.0;
    for &(option, words) in options {
        if button(ui, words, vec2(width, 34.0), option == *chosen).clicked() {
            *chosen = option;
        }
    }
}

/// A number with a button on either side.
pub(super) fn stepper<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    step: f64,
    words: impl Fn(T) -> String,
) {
    let (size, before) = (vec2(44.0, 34.0), value.to_f64());
    let is_less = button(ui, "−", size, false).clicked();
    ui.add_sized(
        [90.0, size.y],
        egui::Label::new(text(words(*value), 20.0, INK)),
    );
    let change = f64::from(button(ui, "+", size, false).clicked()) - f64::from(is_less);
    *value =
        T::from_f64((before + change * step).clamp(range.start().to_f64(), range.end().to_f64()));
}

pub(super) fn slider<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    step: f64,
    words: impl Fn(T) -> String,
) {
    const READING_WIDTH: f32 = 78.0;
    ui.spacing_mut().slider_width = ui.available_width() - READING_WIDTH;
    ui.spacing_mut().interact_size.y = 28.0;
    let slider = egui::Slider::new(value, range)
        .step_by(step)
        .clamping(egui::SliderClamping::Edits);
    let response = ui.add(slider.show_value(false));
    ring(ui, &response, 14.0);
    ui.label(text(words(*value), 19.0, INK));
}

/// An hour of the day, as a clock shows it.
pub(super) fn time_of_day(hour: f64) -> String {
    style::clock((hour * 60.0).round())
}
