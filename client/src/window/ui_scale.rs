//! Chooses how large the interface is drawn in a window of any size.

use egui::{Vec2, vec2};

/// The interface is laid out for a window of this many points, and scaled to fit the real one.
const DESIGN_SIZE: Vec2 = vec2(1040.0, 720.0);
/// Below this scale text is too small to read, so panels are left to overlap instead.
const MIN_FIT_SCALE: f32 = 0.4;
/// The compact layouts need this many points along the window's shorter side.
const COMPACT_SHORT_SIDE: f32 = 460.0;
/// A point need be no larger than a logical pixel for a finger to hit a button.
const MAX_COMPACT_LOGICAL_PIXELS: f32 = 1.0;

/// The physical pixels in one point.
///
/// On a touch screen or in an upright window, the whole design would be too small to read or to
/// tap. The interface is larger there, and turns to its compact layouts.
pub(super) fn pixels_per_point(size_pixels: Vec2, scale_factor: f32, is_touch_first: bool) -> f32 {
    let fit_scale = (size_pixels / DESIGN_SIZE).min_elem().max(MIN_FIT_SCALE);
    let is_upright = size_pixels.y > size_pixels.x;
    if !is_touch_first && !is_upright {
        return fit_scale;
    }
    let compact_scale = size_pixels.min_elem() / COMPACT_SHORT_SIDE;
    fit_scale.max(compact_scale.min(MAX_COMPACT_LOGICAL_PIXELS * scale_factor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_gets_a_compact_layout_and_a_small_desktop_window_the_whole_design() {
        for (logical_size, scale_factor, is_touch_first, expected_short_side) in [
            (vec2(390.0, 844.0), 3.0, true, 460.0),
            (vec2(844.0, 390.0), 3.0, true, 460.0),
            (vec2(820.0, 1180.0), 2.0, true, 820.0),
            (vec2(640.0, 360.0), 1.0, false, 720.0),
            (vec2(3440.0, 1440.0), 1.0, false, 720.0),
        ] {
            let pixels = logical_size * scale_factor;
            let points = pixels / pixels_per_point(pixels, scale_factor, is_touch_first);
            assert_eq!(points.min_elem().round(), expected_short_side);
        }
    }
}
