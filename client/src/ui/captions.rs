//! Sounds that are clues, in words, each with an arrow towards where it came from.

use egui::{Align2, Context, Rangef, Sense, Shape, Stroke, Vec2, vec2};

use super::{
    Hud, placement,
    style::{DEEP_LEAF, EMPTY, INK, MARGIN, panel, text},
};

/// The panel is about this wide, and each caption adds this much to its height.
const WIDTH: f32 = 300.0;
const ROW_HEIGHT: f32 = 34.0;

pub(super) fn captions(context: &Context, hud: &Hud) {
    if hud.captions.is_empty() {
        return;
    }
    // They stand on whatever is in the corner: the sensor, or the list of keys.
    let window = context.content_rect();
    let column = Rangef::new(window.right() - WIDTH, window.right());
    let gaps = placement::gaps(
        context,
        column,
        ROW_HEIGHT * (hud.captions.len() + 1) as f32,
    );
    let bottom = gaps.last().map_or(window.bottom() - MARGIN, |gap| gap.max);
    panel(
        context,
        "captions",
        Align2::RIGHT_BOTTOM,
        vec2(-MARGIN, bottom - window.bottom()),
        |ui| {
            for caption in &hud.captions {
                ui.horizontal(|ui| {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(28.0), Sense::hover());
                    ui.label(text(caption.text, 19.0, INK));
                    let Some(offset) = caption.position.map(|place| place - hud.camera.position)
                    else {
                        ui.painter()
                            .circle_stroke(rect.center(), 6.0, Stroke::new(3.0, DEEP_LEAF));
                        return;
                    };
                    // Up is straight ahead, and the arrow is larger for a louder sound.
                    let way = Vec2::angled(
                        hud.camera.bearing_of(offset) as f32 - std::f32::consts::FRAC_PI_2,
                    );
                    let along = way
                        * (13.0 - 5.0 * (offset.length() / caption.range_metres).min(1.0) as f32);
                    ui.painter().circle_filled(rect.center(), 14.0, EMPTY);
                    for side in [along.rot90(), -along.rot90()] {
                        let wing = [along, 0.7 * (side - along), -0.3 * along]
                            .map(|it| rect.center() + it);
                        ui.painter().add(Shape::convex_polygon(
                            wing.into(),
                            DEEP_LEAF,
                            Stroke::new(0.6, DEEP_LEAF),
                        ));
                    }
                });
            }
        },
    );
}
