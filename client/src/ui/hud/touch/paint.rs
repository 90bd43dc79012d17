//! Draws the stick and the buttons, through which the world still shows.

use egui::{Align2, Context, FontId, LayerId, Pos2, Rect, Stroke, Vec2, vec2};

use super::{STICK_RADIUS, TouchControls, buttons::TouchButton};
use crate::ui::{
    placement,
    theme::{CREAM, GOLD, INK},
};

/// Where the stick waits, from the bottom left corner. It moves to wherever the thumb lands.
const RESTING_STICK_OFFSET: Vec2 = vec2(104.0, -104.0);
const KNOB_RADIUS: f32 = 28.0;

pub(super) fn draw(context: &Context, controls: &TouchControls, buttons: &[TouchButton]) {
    let painter = context.layer_painter(LayerId::background());
    let rim = Stroke::new(2.0, CREAM);
    for button in buttons {
        let fill = if controls.is_held(button.effect) {
            GOLD
        } else {
            CREAM.gamma_multiply(0.72)
        };
        painter.circle(button.centre, button.radius, fill, rim);
        let font = FontId::proportional(5.0 + 0.36 * button.radius);
        painter.text(
            button.centre,
            Align2::CENTER_CENTER,
            &button.label,
            font,
            INK,
        );
        reserve_circle(context, button.centre, button.radius);
    }

    let resting = context.content_rect().left_bottom() + RESTING_STICK_OFFSET;
    let (centre, finger) = controls.stick().unwrap_or((resting, resting));
    let offset = finger - centre;
    let knob = centre + offset * (STICK_RADIUS / offset.length()).min(1.0);
    let base_radius = STICK_RADIUS + KNOB_RADIUS / 2.0;
    painter.circle(centre, base_radius, CREAM.gamma_multiply(0.22), rim);
    painter.circle(knob, KNOB_RADIUS, CREAM.gamma_multiply(0.8), rim);
    reserve_circle(context, resting, base_radius);
}

fn reserve_circle(context: &Context, centre: Pos2, radius: f32) {
    placement::reserve(
        context,
        Rect::from_center_size(centre, Vec2::splat(2.0 * radius)),
    );
}
