//! What keeps a hunter from being lost: the sensor, the compass, and the ring of work done.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{
    Align2, Context, FontId, LayerId, Painter, Pos2, Rect, Sense, Shape, Stroke, Vec2, vec2,
};
use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_to_direction,
    protocol::{HidingKind, SensorLevel},
};

use super::{
    Desk, Hud, placement,
    style::{self, CREAM, DEEP_LEAF, EMPTY, FADED, GOLD, INK, MARGIN, panel, text},
    talk,
};
use crate::audio::sensor_pulse_seconds;

const COMPASS_SIZE: Vec2 = vec2(380.0, 26.0);
/// How far below the top of the window the compass is.
const COMPASS_TOP: f32 = 86.0;
/// The turn from the middle of the compass to either end, in radians. What is behind sits there.
const COMPASS_REACH: f64 = 1.75;

/// One ring for each level of warmth, and the word for it.
pub(super) fn sensor(context: &Context, hud: &Hud) {
    let (word, colour) = match hud.view.warmth {
        SensorLevel::Cold => ("Cold", egui::Color32::from_rgb(0x6C, 0x9C, 0xC8)),
        SensorLevel::Warm => ("Warm", GOLD),
        SensorLevel::Hot => ("Hot", egui::Color32::from_rgb(0xE2, 0x57, 0x4C)),
    };
    let beat =
        1.0 - (hud.view.seconds / sensor_pulse_seconds(hud.view.warmth)).rem_euclid(1.0) as f32;
    let beat = if hud.is_calm { 0.0 } else { beat };
    panel(
        context,
        "sensor",
        Align2::RIGHT_BOTTOM,
        vec2(-MARGIN, -MARGIN),
        |ui| {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(54.0), Sense::hover());
                ui.painter()
                    .circle_filled(rect.center(), 7.0 + 2.0 * beat.powi(3), colour);
                for (level, radius) in [(SensorLevel::Warm, 15.5), (SensorLevel::Hot, 24.0)] {
                    let (width, colour) = if hud.view.warmth >= level {
                        (4.0 + 2.0 * beat.powi(3), colour)
                    } else {
                        (3.0, EMPTY)
                    };
                    ui.painter()
                        .circle_stroke(rect.center(), radius, Stroke::new(width, colour));
                }
                ui.add_sized([66.0, 54.0], egui::Label::new(text(word, 22.0, INK)));
            });
        },
    );
}

/// North, the start and everyone else, by their bearing from the way that the camera faces.
pub(super) fn compass(context: &Context, hud: &Hud, desk: &Desk) {
    let painter = context.layer_painter(LayerId::background());
    let centre =
        context.content_rect().center_top() + vec2(0.0, COMPASS_TOP + COMPASS_SIZE.y / 2.0);
    let strip = Rect::from_center_size(centre, COMPASS_SIZE);
    painter.rect_filled(strip, 13, CREAM.gamma_multiply(0.88));
    placement::reserve(context, strip);
    let across = |way: DVec2| hud.camera.bearing_of(DVec3::new(way.x, 0.0, way.y)) / COMPASS_REACH;
    let place = |across: f64| {
        centre
            + vec2(
                across.clamp(-1.0, 1.0) as f32 * (COMPASS_SIZE.x / 2.0 - 14.0),
                0.0,
            )
    };
    let towards = |at: DVec2| place(across(at - hud.camera.position.xz()));

    for (quarter, letter) in ["N", "W", "S", "E"].into_iter().enumerate() {
        let across = across(yaw_to_direction(quarter as f64 * f64::from(FRAC_PI_2)));
        if across.abs() < 0.95 {
            painter.text(
                place(across),
                Align2::CENTER_CENTER,
                letter,
                FontId::proportional(14.0),
                FADED,
            );
        }
    }
    flag(&painter, towards(hud.board.clearing));
    for (at, player) in talk::current(hud, desk) {
        talk::pin(
            &painter,
            towards(at.xz()) + vec2(0.0, 11.0),
            7.0,
            style::player_colour(player.colour),
        );
    }
    for (id, pose) in hud
        .view
        .players
        .iter()
        .rev()
        .filter(|(id, _)| Some(*id) != hud.following)
    {
        if let Some(player) = hud.board.players.get(id).filter(|player| !player.watching) {
            let (at, colour) = (
                towards(pose.position.xz()),
                style::player_colour(player.colour),
            );
            let initial: String = player.name.to_string().chars().take(1).collect();
            painter.circle(at, 9.5, CREAM, Stroke::new(3.5, colour));
            // One character can be as wide as a sentence.
            let painter = painter.with_clip_rect(Rect::from_center_size(at, Vec2::splat(16.0)));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                initial,
                FontId::proportional(12.0),
                INK,
            );
        }
    }
}

/// The start.
pub(super) fn flag(painter: &Painter, at: Pos2) {
    painter.line_segment(
        [at + vec2(-4.0, -9.0), at + vec2(-4.0, 10.0)],
        Stroke::new(2.5, INK),
    );
    let cloth = [vec2(-3.0, -10.0), vec2(10.0, -4.5), vec2(-3.0, 1.0)].map(|it| at + it);
    painter.add(Shape::convex_polygon(cloth.into(), DEEP_LEAF, Stroke::NONE));
}

/// A ring that fills as the player shakes, lifts, dives, climbs or follows a trail.
pub(super) fn work_ring(context: &Context, hud: &Hud) {
    let mine = hud.view.cues.iter().find(|cue| {
        cue.worker == Some(hud.me) && !matches!(cue.kind, HidingKind::Bush | HidingKind::Rock)
    });
    let done = mine.map_or(hud.view.effort as f32, |cue| {
        f32::from(cue.progress) / 255.0
    });
    if done > 0.0 && done < 1.0 {
        let painter = context.layer_painter(LayerId::background());
        let centre = context.content_rect().center_bottom() - vec2(0.0, 150.0);
        let point = |step: u16| {
            centre + Vec2::angled(f32::from(step) / 48.0 * done * TAU - FRAC_PI_2) * 28.0
        };
        painter.circle_stroke(centre, 21.0, Stroke::new(14.0, CREAM));
        painter.add(Shape::line(
            (0..=48).map(point).collect(),
            Stroke::new(8.0, style::LEAF),
        ));
    }
}

/// Something that stays still, which eases motion sickness.
pub(super) fn resting_dot(context: &Context) {
    let painter = context.layer_painter(LayerId::background());
    painter.circle(
        context.content_rect().center(),
        3.5,
        CREAM,
        Stroke::new(1.5, INK),
    );
}
