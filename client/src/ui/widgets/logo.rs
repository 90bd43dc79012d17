//! The game's name, lettered in bent twigs that have come into leaf. Its first O is a korok's mask.
//!
//! A twig is a Catmull-Rom spline through a few points, stamped with discs that taper towards its
//! tip. Coordinates are in points at full size, from the middle of the logo's foot.

use egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::icons::leaf_shape;
use crate::ui::{
    placement,
    theme::{CREAM, DARK_WOOD, DEEP_LEAF, GOLD, LEAF, PALE_WOOD},
};

const SIZE: Vec2 = vec2(330.0, 186.0);
const STAMPS_PER_SPAN: u8 = 12;
const OUTLINE_WIDTH: f32 = 4.0;

/// Each twig has its radius at the base, and its points from base to tip.
const TWIGS: &[(f32, &[[f32; 2]])] = &[
    // K
    (11.0, &[[-146.0, -92.0], [-142.0, -132.0], [-146.0, -178.0]]),
    (8.0, &[[-141.0, -128.0], [-118.0, -146.0], [-102.0, -172.0]]),
    (9.0, &[[-134.0, -136.0], [-117.0, -106.0], [-97.0, -90.0]]),
    // r
    (9.0, &[[-16.0, -95.0], [-14.0, -120.0], [-18.0, -144.0]]),
    (7.0, &[[-13.0, -122.0], [0.0, -140.0], [17.0, -140.0]]),
    // o
    (
        9.0,
        &[
            [54.0, -141.0],
            [35.0, -128.0],
            [36.0, -103.0],
            [56.0, -95.0],
            [74.0, -108.0],
            [73.0, -132.0],
            [56.0, -141.0],
        ],
    ),
    // k
    (10.0, &[[103.0, -94.0], [105.0, -132.0], [100.0, -172.0]]),
    (7.0, &[[106.0, -116.0], [124.0, -128.0], [137.0, -145.0]]),
    (8.0, &[[112.0, -121.0], [128.0, -102.0], [148.0, -94.0]]),
    // H
    (10.0, &[[-108.0, -10.0], [-105.0, -42.0], [-109.0, -72.0]]),
    (10.0, &[[-62.0, -10.0], [-64.0, -42.0], [-59.0, -72.0]]),
    (7.0, &[[-116.0, -37.0], [-86.0, -42.0], [-56.0, -41.0]]),
    // u
    (
        8.5,
        &[[-32.0, -54.0], [-32.0, -24.0], [-18.0, -11.0], [0.0, -24.0]],
    ),
    (8.5, &[[3.0, -54.0], [3.0, -30.0], [8.0, -10.0]]),
    // n
    (8.5, &[[32.0, -11.0], [33.0, -32.0], [30.0, -55.0]]),
    (
        8.0,
        &[[34.0, -38.0], [51.0, -53.0], [66.0, -41.0], [68.0, -10.0]],
    ),
    // t
    (
        9.0,
        &[
            [100.0, -70.0],
            [98.0, -40.0],
            [101.0, -15.0],
            [120.0, -13.0],
        ],
    ),
    (6.5, &[[85.0, -51.0], [103.0, -53.0], [122.0, -56.0]]),
];

/// Each leaf has its stalk, and the vector from there to its centre.
const LEAVES: [([f32; 2], [f32; 2]); 6] = [
    ([-102.0, -172.0], [14.0, -7.0]),
    ([-146.0, -172.0], [-11.0, -7.0]),
    ([101.0, -168.0], [13.0, -9.0]),
    ([122.0, -56.0], [16.0, -7.0]),
    ([122.0, -56.0], [11.0, 9.0]),
    ([-116.0, -37.0], [-15.0, -6.0]),
];
const MASK_CENTRE: Vec2 = vec2(-64.0, -122.0);

/// Draws the logo above `foot`.
pub(crate) fn draw_logo(painter: &Painter, foot: Pos2, scale: f32) {
    let layers = [
        (OUTLINE_WIDTH, vec2(0.0, 3.0), DARK_WOOD),
        (OUTLINE_WIDTH, Vec2::ZERO, DARK_WOOD),
        (0.0, Vec2::ZERO, PALE_WOOD.lerp_to_gamma(GOLD, 0.3)),
        (-2.2, vec2(-0.8, -1.6), CREAM),
    ];
    for (growth, shift, colour) in layers {
        for (centre, radius) in TWIGS
            .iter()
            .flat_map(|&(radius, points)| stamps(radius, points))
        {
            painter.circle_filled(
                foot + (centre + shift) * scale,
                (radius + growth) * scale,
                colour,
            );
        }
    }
    for (stalk, axis) in LEAVES.map(|(stalk, axis)| (Vec2::from(stalk), Vec2::from(axis))) {
        painter.add(leaf_shape(
            foot + (stalk + axis) * scale,
            axis * scale,
            LEAF,
            DEEP_LEAF,
        ));
    }
    draw_mask(painter, foot + MASK_CENTRE * scale, scale);
    let size = SIZE * scale;
    placement::reserve(
        painter.ctx(),
        Rect::from_center_size(foot - vec2(0.0, size.y / 2.0), size),
    );
}

/// The centre and radius of each disc along a twig.
fn stamps(base_radius: f32, points: &[[f32; 2]]) -> impl Iterator<Item = (Vec2, f32)> {
    let spans = points.len() - 1;
    let count = spans * usize::from(STAMPS_PER_SPAN);
    (0..=count).map(move |stamp| {
        let along = stamp as f32 / count as f32;
        let span = ((along * spans as f32) as usize).min(spans - 1);
        let t = along * spans as f32 - span as f32;
        let [before, from, to, after] = [span.saturating_sub(1), span, span + 1, span + 2]
            .map(|index| Vec2::from(points[index.min(spans)]));
        let quadratic = 2.0 * before - 5.0 * from + 4.0 * to - after;
        let cubic = 3.0 * (from - to) + after - before;
        let centre = from + 0.5 * t * ((to - before) + t * (quadratic + t * cubic));
        (centre, base_radius * (1.0 - 0.35 * along))
    })
}

fn draw_mask(painter: &Painter, centre: Pos2, scale: f32) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * scale;
    let green = Color32::from_rgb(0x8C, 0xCB, 0x46);
    painter.add(leaf_shape(
        at(5.0, -36.0),
        vec2(8.0, -11.0) * scale,
        LEAF,
        DEEP_LEAF,
    ));
    painter.circle_filled(at(0.0, 4.0), 33.0 * scale, DARK_WOOD);
    painter.circle(
        at(0.0, 1.0),
        29.0 * scale,
        green,
        Stroke::new(OUTLINE_WIDTH * scale, DARK_WOOD),
    );
    painter.line_segment(
        [at(0.0, -26.0), at(0.0, -8.0)],
        Stroke::new(2.5 * scale, LEAF),
    );
    for (x, y, radius) in [(-12.0, -2.0, 5.5), (12.0, -3.0, 5.5), (0.0, 14.0, 4.0)] {
        painter.circle_filled(at(x, y), radius * scale, DARK_WOOD);
    }
}
