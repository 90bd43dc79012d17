//! Captions, which write out each sound that is a clue, with an arrow towards where it came from.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Context, Painter, Pos2, Rangef, Sense, Shape, Stroke, Vec2, vec2};

use crate::{
    frame::Camera,
    ui::{
        placement,
        theme::{DEEP_LEAF, EMPTY, INK, MARGIN, text},
        view::{CaptionView, HudView},
        widgets::panel,
    },
};

const ID: &str = "captions";
/// An estimate of the panel's width, for finding it room.
const ESTIMATED_WIDTH: f32 = 300.0;
/// An estimate of the height that each caption adds to the panel.
const ESTIMATED_ROW_HEIGHT: f32 = 34.0;

pub(super) fn draw(context: &Context, hud: &HudView) {
    if hud.captions.is_empty() {
        return;
    }
    // The panel stands on whatever is in the corner: the sensor, or the list of controls.
    let window = context.content_rect();
    let column = Rangef::new(window.right() - ESTIMATED_WIDTH, window.right());
    let height = ESTIMATED_ROW_HEIGHT * (hud.captions.len() + 1) as f32;
    let gaps = placement::gaps(context, column, height);
    let bottom = gaps.last().map_or(window.bottom() - MARGIN, |gap| gap.max);

    let offset = vec2(-MARGIN, bottom - window.bottom());
    let size = || context.memory(|memory| Some(memory.area_rect(egui::Id::unique(ID))?.size()));
    let last_size = size();
    panel(context, ID, Align2::RIGHT_BOTTOM, offset, |ui| {
        for caption in &hud.captions {
            ui.horizontal(|ui| {
                let (icon, _) = ui.allocate_exact_size(Vec2::splat(28.0), Sense::hover());
                ui.label(text(caption.text, 19.0, INK));
                draw_direction(ui.painter(), icon.center(), caption, &hud.camera);
            });
        }
    });
    // A panel is placed by the size that it last had, so one that has changed is laid out again.
    if size() != last_size {
        context.request_discard("the captions changed");
    }
}

/// Draws an arrow towards the sound, or a ring if the sound has no direction.
fn draw_direction(painter: &Painter, centre: Pos2, caption: &CaptionView, camera: &Camera) {
    let Some(position) = caption.position else {
        painter.circle_stroke(centre, 6.0, Stroke::new(3.0, DEEP_LEAF));
        return;
    };
    // Up is straight ahead, and the arrow is larger for a louder sound.
    let offset = position - camera.position;
    let direction = Vec2::angled(camera.bearing_of(offset) as f32 - FRAC_PI_2);
    let faintness = (offset.length() / caption.range_metres).min(1.0) as f32;
    let tip = direction * (13.0 - 5.0 * faintness);

    painter.circle_filled(centre, 14.0, EMPTY);
    // The arrowhead is concave, so it is drawn as two convex halves.
    for side in [tip.rot90(), -tip.rot90()] {
        let half = [tip, 0.7 * (side - tip), -0.3 * tip].map(|corner| centre + corner);
        let stroke = Stroke::new(0.6, DEEP_LEAF);
        painter.add(Shape::convex_polygon(half.into(), DEEP_LEAF, stroke));
    }
}
