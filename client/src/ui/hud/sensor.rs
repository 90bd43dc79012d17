//! The sensor, which shows how near a korok is as a word and as rings that beat with its sound.

use egui::{Align2, Color32, Context, Sense, Stroke, Vec2, vec2};
use korok_shared::protocol::SensorLevel;

use super::compass;
use crate::ui::{
    screen,
    theme::{EMPTY, GOLD, INK, MARGIN, text},
    view::HudView,
    widgets::panel,
};

/// The room that the clock takes in the top corner.
const CLOCK_WIDTH: f32 = 112.0;
const COLD_COLOUR: Color32 = Color32::from_rgb(0x6C, 0x9C, 0xC8);
const HOT_COLOUR: Color32 = Color32::from_rgb(0xE2, 0x57, 0x4C);
/// The level at which each ring lights up, and the ring's radius.
const RINGS: [(SensorLevel, f32); 2] = [(SensorLevel::Warm, 15.5), (SensorLevel::Hot, 24.0)];

pub(super) fn draw(context: &Context, hud: &HudView) {
    let level = hud.session.warmth;
    let (label, colour) = match level {
        SensorLevel::Cold => ("Cold", COLD_COLOUR),
        SensorLevel::Warm => ("Warm", GOLD),
        SensorLevel::Hot => ("Hot", HOT_COLOUR),
    };
    let swell = beat_swell(hud);
    // The touch buttons have the corner.
    let (anchor, offset) = if !hud.is_using_touch() {
        (Align2::RIGHT_BOTTOM, vec2(-MARGIN, -MARGIN))
    } else if screen::is_narrow(context) {
        (Align2::RIGHT_TOP, vec2(-MARGIN, compass::BOTTOM_OFFSET))
    } else {
        (Align2::RIGHT_TOP, vec2(-MARGIN - CLOCK_WIDTH, MARGIN))
    };
    let scale = if hud.is_using_touch() { 0.66 } else { 1.0 };
    panel(context, "sensor", anchor, offset, |ui| {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(54.0 * scale), Sense::hover());
            let painter = ui.painter();
            painter.circle_filled(rect.center(), (7.0 + swell) * scale, colour);
            for (ring_level, radius) in RINGS {
                let stroke = if level >= ring_level {
                    Stroke::new((4.0 + swell) * scale, colour)
                } else {
                    Stroke::new(3.0, EMPTY)
                };
                painter.circle_stroke(rect.center(), radius * scale, stroke);
            }
            ui.add_sized(
                [66.0, 54.0 * scale],
                egui::Label::new(text(label, 22.0, INK)),
            );
        });
    });
}

/// How many points the lit parts grow by. They jump at each beat, and then ease back.
fn beat_swell(hud: &HudView) -> f32 {
    if hud.is_motion_reduced {
        return 0.0;
    }
    let phase = (hud.session.seconds / hud.sensor_pulse_seconds).rem_euclid(1.0) as f32;
    2.0 * (1.0 - phase).powi(3)
}
