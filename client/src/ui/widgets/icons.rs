//! The interface's small pictures, which are drawn from vector shapes.

use egui::{Align2, Color32, FontId, Margin, Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};
use korok_shared::protocol::party::BeaconKind;

use crate::ui::{
    motion,
    theme::{CREAM, DEEP_LEAF, EMPTY, GOLD, INK, LEAF, player_colour, text},
};

/// A longer goal than this is written as a number, and not as a row of leaves.
const MAX_SCORE_LEAVES: u8 = 10;
/// The distance from one leaf of a score to the next, as a share of a leaf's size.
const LEAF_PITCH: f32 = 0.95;

/// Draws a score as a row of `goal` leaves, of which `score` are green. A new one pops.
pub(crate) fn score_leaves(ui: &mut Ui, score: u8, goal: u8, size: f32) {
    let count = if goal > MAX_SCORE_LEAVES { 1 } else { goal };
    let width = f32::from(count) * size * LEAF_PITCH;
    let (rect, response) = ui.allocate_exact_size(vec2(width, size), Sense::hover());
    let progress = motion::progress_since_change(ui.ctx(), response.id, score.into());
    for index in 0..count {
        let centre = rect.left_center() + vec2((f32::from(index) + 0.5) * size * LEAF_PITCH, 0.0);
        let mut radius = size / 2.0;
        if index + 1 == score.min(count) && progress < 1.0 {
            let burst = Stroke::new(5.0 * (1.0 - progress), GOLD);
            ui.painter()
                .circle_stroke(centre, size * (0.4 + 0.7 * progress), burst);
            radius *= motion::pop(progress, 0.7);
        }
        leaf(ui.painter(), centre, radius, index < score);
    }
    if goal > MAX_SCORE_LEAVES {
        ui.label(text(format!("{score} / {goal}"), 0.7 * size, INK));
    }
}

/// Draws a leaf. A caught korok's has a rib and an outline, so that colour is not all that marks
/// it.
pub(crate) fn leaf(painter: &Painter, centre: Pos2, radius: f32, is_caught: bool) {
    let (fill, line_colour) = if is_caught {
        (LEAF, DEEP_LEAF)
    } else {
        (EMPTY, EMPTY)
    };
    painter.add(leaf_shape(
        centre,
        vec2(0.64, -0.77) * radius * 1.15,
        fill,
        line_colour,
    ));
}

/// A pointed leaf with a rib. `axis` goes from its centre to its tip.
pub(super) fn leaf_shape(centre: Pos2, axis: Vec2, fill: Color32, line_colour: Color32) -> Shape {
    // The outline runs from stalk to tip in ten steps, and back down the other side in ten more.
    let outline_point = |step: i32| {
        let (side, along) = if step < 10 {
            (1.0, step as f32 / 5.0 - 1.0)
        } else {
            (-1.0, 3.0 - step as f32 / 5.0)
        };
        let half_width = 0.56 * (1.0 - along * along) * (1.0 - 0.25 * along);
        centre + axis * along + axis.rot90() * half_width * side
    };
    let stroke = Stroke::new(axis.length() / 10.0, line_colour);
    let outline = (0..20).map(outline_point).collect();
    let rib = Shape::line_segment([centre - axis * 1.2, centre + axis * 0.45], stroke);
    Shape::Vec(vec![Shape::convex_polygon(outline, fill, stroke), rib])
}

/// Draws a crown and a number, for a player who has won any races.
pub(crate) fn win_count(ui: &mut Ui, wins: u16) {
    if wins == 0 {
        return;
    }
    let (rect, response) = ui.allocate_exact_size(vec2(42.0, 20.0), Sense::hover());
    let painter = ui.painter();
    let base = rect.left_bottom() + vec2(0.0, -3.0);
    for peak in [vec2(0.0, -12.0), vec2(9.0, -15.0), vec2(18.0, -12.0)] {
        let corners = [base + vec2(1.5, 0.0), base + peak, base + vec2(16.5, 0.0)];
        painter.add(Shape::convex_polygon(corners.into(), GOLD, Stroke::NONE));
    }
    painter.text(
        base + vec2(21.0, -7.0),
        Align2::LEFT_CENTER,
        wins,
        FontId::proportional(16.0),
        INK,
    );
    response.on_hover_text("Races won this evening");
}

/// Draws the name of a key or button on a key cap.
pub(crate) fn key_cap(ui: &mut Ui, label: &str, size: f32) {
    let frame = egui::Frame::new()
        .fill(DEEP_LEAF)
        .corner_radius(7)
        .inner_margin(Margin::symmetric(8, 1));
    frame.show(ui, |ui| ui.label(text(label, size, CREAM)));
}

/// Draws a dot in a player's colour.
pub(crate) fn player_dot(ui: &mut Ui, colour: u8, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    let outline = Stroke::new(1.5, INK);
    ui.painter()
        .circle(rect.center(), size / 2.0, player_colour(colour), outline);
}

pub(crate) fn check_mark(painter: &Painter, centre: Pos2, stroke: Stroke) {
    let offsets = [vec2(-7.0, 0.0), vec2(-2.0, 6.0), vec2(8.0, -6.0)];
    painter.add(Shape::line(
        offsets.map(|offset| centre + offset).into(),
        stroke,
    ));
}

/// Draws the flag that marks where a race starts.
pub(crate) fn start_flag(painter: &Painter, centre: Pos2) {
    let pole = [centre + vec2(-4.0, -9.0), centre + vec2(-4.0, 10.0)];
    painter.line_segment(pole, Stroke::new(2.5, INK));
    let cloth =
        [vec2(-3.0, -10.0), vec2(10.0, -4.5), vec2(-3.0, 1.0)].map(|offset| centre + offset);
    painter.add(Shape::convex_polygon(cloth.into(), DEEP_LEAF, Stroke::NONE));
}

/// Draws a map pin that stands on `tip`.
pub(crate) fn map_pin(painter: &Painter, tip: Pos2, radius: f32, colour: Color32) {
    let head = tip - vec2(0.0, 2.0 * radius);
    let arc = (0..=16)
        .map(|step| head + Vec2::angled((150.0 + 15.0 * step as f32).to_radians()) * radius);
    let outline = arc.chain([tip]).collect();
    painter.add(Shape::convex_polygon(
        outline,
        colour,
        Stroke::new(radius / 5.0, CREAM),
    ));
    painter.circle_filled(head, 0.38 * radius, CREAM);
}

/// Draws a share of a circle, clockwise from the top.
pub(crate) fn arc(painter: &Painter, centre: Pos2, radius: f32, share: f32, stroke: Stroke) {
    const SEGMENTS: u16 = 48;
    let point = |segment: u16| {
        let turns = f32::from(segment) / f32::from(SEGMENTS) * share - 0.25;
        centre + Vec2::angled(turns * std::f32::consts::TAU) * radius
    };
    painter.add(Shape::line((0..=SEGMENTS).map(point).collect(), stroke));
}

/// Draws a wisp as a blue drop, the golden korok as a gold diamond, and a pair as two pink dots.
pub(crate) fn beacon(painter: &Painter, centre: Pos2, kind: BeaconKind) {
    let (outline, fill): (&[[f32; 2]], _) = match kind {
        BeaconKind::Pair => {
            for side in [-5.5, 5.5] {
                let pink = Color32::from_rgb(0xFF, 0x7A, 0xC0);
                painter.circle(centre + vec2(side, 0.0), 6.5, pink, Stroke::new(1.8, INK));
            }
            return;
        }
        BeaconKind::Wisp => (
            &[
                [0.0, -12.0],
                [6.5, 0.0],
                [6.5, 5.0],
                [3.0, 9.0],
                [-3.0, 9.0],
                [-6.5, 5.0],
                [-6.5, 0.0],
            ],
            Color32::from_rgb(56, 224, 232),
        ),
        BeaconKind::Golden => (
            &[[0.0, -14.0], [11.0, 0.0], [0.0, 14.0], [-11.0, 0.0]],
            GOLD,
        ),
    };
    let points = outline.iter().map(|&offset| centre + Vec2::from(offset));
    painter.add(Shape::convex_polygon(
        points.collect(),
        fill,
        Stroke::new(1.8, INK),
    ));
}
