//! What panels and buttons are made of: paper, wood and leaf, drawn from vector shapes.

use egui::{
    Color32, CornerRadius, Mesh, Pos2, Rect, Shadow, Shape, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use korok_shared::math::Rng;

use super::icons::leaf_shape;
use crate::ui::theme::{BUTTON, CREAM, DARK_WOOD, DEEP_LEAF, EMPTY, LEAF, PALE_WOOD, WOOD};

/// How far a board's wooden frame reaches beyond its paper.
const FRAME_WIDTH: f32 = 8.0;
/// The distance between two nicks in the edge of a sheet of paper.
const DECKLE_PITCH: f32 = 9.0;
const SHADOW: Shadow = Shadow {
    offset: [0, 3],
    blur: 10,
    spread: 0,
    color: Color32::from_black_alpha(55),
};

/// A slip of paper with a torn edge.
pub(super) fn paper_slip(rect: Rect) -> Shape {
    Shape::Vec(vec![SHADOW.as_shape(rect, 6).into(), paper(rect)])
}

/// A sheet of paper on a wooden board, with a sprig of leaves on two corners.
pub(super) fn notice_board(rect: Rect) -> Shape {
    let board = rect.expand(FRAME_WIDTH);
    let mut shapes = vec![
        SHADOW.as_shape(board, 12).into(),
        plank(board, 12, WOOD),
        paper(rect),
    ];
    for (corner, first_angle) in [(board.left_top(), -0.25_f32), (board.right_bottom(), 2.9)] {
        for (turn, length, fill) in [(0.0, 15.0, BUTTON), (1.95, 13.0, BUTTON), (0.9, 9.0, LEAF)] {
            let axis = Vec2::angled(first_angle + turn) * length;
            shapes.push(leaf_shape(corner + axis * 0.85, axis, fill, DEEP_LEAF));
        }
    }
    Shape::Vec(shapes)
}

/// A plank with a dark rim, and a grain that runs along it.
pub(super) fn plank(rect: Rect, corner_radius: u8, colour: Color32) -> Shape {
    let grain = Stroke::new(1.0, colour.lerp_to_gamma(DARK_WOOD, 0.2));
    let rim = Stroke::new(1.5, colour.lerp_to_gamma(DARK_WOOD, 0.6));
    let mut shapes = vec![Shape::rect_filled(rect, corner_radius, colour)];
    let inner = rect.shrink(3.5);
    let mut rng = Rng::new(&[rect.width() as u64]);
    for line in 0..(inner.height() / 7.0) as u32 {
        let y = inner.top() + 2.0 + 7.0 * line as f32;
        let start = rng.range(-0.3, 0.7) as f32;
        let phase = rng.angle() as f32;
        let point = |step: u8| {
            let along = (start + 0.6 * f32::from(step) / 8.0).clamp(0.0, 1.0);
            pos2(
                inner.left() + along * inner.width(),
                y + 1.2 * (phase + 9.0 * along).sin(),
            )
        };
        let mut points: Vec<_> = (0..=8).map(point).collect();
        points.dedup();
        shapes.push(Shape::line(points, grain));
    }
    shapes.push(Shape::rect_stroke(
        rect,
        corner_radius,
        rim,
        StrokeKind::Inside,
    ));
    Shape::Vec(shapes)
}

/// The corners of a leaf: two are round, and the stalk and the tip are pointed.
pub(super) fn leaf_corners(height: f32) -> CornerRadius {
    let round = (height / 2.0) as u8;
    CornerRadius {
        nw: round,
        se: round,
        ne: 3,
        sw: 3,
    }
}

/// A broad leaf with a midrib and veins.
pub(super) fn broad_leaf(rect: Rect, colour: Color32) -> Shape {
    let corners = leaf_corners(rect.height());
    let vein = Stroke::new(1.5, colour.lerp_to_gamma(CREAM, 0.13));
    let inner = rect.shrink(5.0);
    let mut shapes = vec![
        Shape::rect_filled(rect, corners, colour),
        Shape::line_segment([inner.left_bottom(), inner.right_top()], vein),
    ];
    for along in [0.15, 0.35, 0.55, 0.75] {
        let on_rib = inner.lerp_inside(vec2(along, 1.0 - along));
        for edge in [0.0, 1.0] {
            shapes.push(Shape::line_segment(
                [on_rib, inner.lerp_inside(vec2(along + 0.12, edge))],
                vein,
            ));
        }
    }
    let rim = Stroke::new(1.5, DEEP_LEAF.lerp_to_gamma(Color32::BLACK, 0.25));
    shapes.push(Shape::rect_stroke(rect, corners, rim, StrokeKind::Inside));
    Shape::Vec(shapes)
}

/// A sheet that yellows towards its uneven edge. The outline is not convex, so it is filled as a
/// fan from the middle, and a stroke smooths it.
fn paper(rect: Rect) -> Shape {
    let outline = deckle_edge(rect);
    let aged = CREAM.lerp_to_gamma(PALE_WOOD, 0.45);
    let mut mesh = Mesh::default();
    mesh.colored_vertex(rect.center(), CREAM);
    let count = outline.len() as u32;
    for (index, &point) in (0..).zip(&outline) {
        mesh.colored_vertex(point, aged);
        mesh.colored_vertex(
            rect.shrink(9.0_f32.min(rect.height() / 2.0)).clamp(point),
            CREAM,
        );
        let (this, next) = (1 + 2 * index, 1 + 2 * ((index + 1) % count));
        mesh.add_triangle(0, this + 1, next + 1);
        mesh.add_triangle(this, next, this + 1);
        mesh.add_triangle(next, next + 1, this + 1);
    }
    Shape::Vec(vec![
        mesh.into(),
        Shape::closed_line(outline, Stroke::new(1.5, EMPTY)),
    ])
}

fn deckle_edge(rect: Rect) -> Vec<Pos2> {
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
    ];
    let mut outline = Vec::new();
    for (side, &from) in corners.iter().enumerate() {
        let edge = corners[(side + 1) % 4] - from;
        let inward = -edge.normalized().rot90();
        // Each side has its own numbers, so that a panel that grows keeps most of its outline.
        let mut rng = Rng::new(&[side as u64]);
        let count = (edge.length() / DECKLE_PITCH).clamp(1.0, 400.0) as u32;
        for nick in 0..count {
            let along = (nick as f32 + 0.5) / count as f32;
            outline.push(from + edge * along + inward * rng.range(-0.6, 1.4) as f32);
        }
    }
    outline
}
