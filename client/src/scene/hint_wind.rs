//! A hint, as ribbons of wind that stream past the player towards a korok.
//!
//! Each ribbon swells from its tail to an arrowhead, so that even a still picture shows the way.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    session::Pose,
};

use crate::frame::{Frame, Particle, ParticleShape};

const RIBBON_COUNT: u64 = 7;
const SEGMENTS: u32 = 12;
const RIBBON_METRES: f64 = 4.5;
/// The stream passes through a point this far in front of the player.
const AHEAD_METRES: f64 = 5.0;
/// How far upwind of that point the stream starts.
const UPWIND_METRES: f64 = 6.0;
const STREAM_METRES: f64 = 24.0;
const STREAM_HALF_WIDTH_METRES: f64 = 4.0;
/// Half a ribbon's width, in radians. It is the same near the camera as far from it.
const HALF_WIDTH_RADIANS: f64 = 0.0065;
const BARB_METRES: f64 = 0.42;

pub(super) fn draw(player: &Pose, hint_yaw: f64, now_seconds: f64, frame: &mut Frame) {
    let downwind = yaw_to_direction(hint_yaw);
    let anchor = player.position.xz() + yaw_to_direction(player.yaw) * AHEAD_METRES;
    for ribbon in 0..RIBBON_COUNT {
        let mut rng = Rng::new(&[ribbon]);
        let life = (0.42 * now_seconds + ribbon as f64 / RIBBON_COUNT as f64).fract();
        let lane = rng.range(-1.0, 1.0) * STREAM_HALF_WIDTH_METRES;
        let height = rng.range(1.0, 3.0);
        let phase = rng.angle();
        // The lanes close up as they go, so that the whole stream points the way too.
        let point_at = |metres: f64| {
            let swirl = DVec2::from_angle(0.55 * metres + phase) * 0.25;
            let across = lane * (1.0 - 0.7 * metres / STREAM_METRES) + swirl.x;
            let flat = anchor + downwind * (metres - UPWIND_METRES) + downwind.perp() * across;
            DVec3::new(flat.x, player.position.y + height + swirl.y, flat.y)
        };
        let head_metres = life * STREAM_METRES;
        let strength = smoothstep(0.0, 0.12, life) * smoothstep(1.0, 0.75, life);
        for segment in 0..SEGMENTS {
            let [back, front] =
                [segment, segment + 1].map(|end| f64::from(end) / f64::from(SEGMENTS));
            let ends =
                [back, front].map(|share| point_at(head_metres - RIBBON_METRES * (1.0 - share)));
            draw_stroke(ends, strength * front, frame);
        }
        let head = point_at(head_metres);
        let back = (point_at(head_metres - BARB_METRES) - head) * strength;
        let aside =
            back.cross(head - frame.camera.position).normalize_or_zero() * 0.6 * back.length();
        for barb in [back + aside, back - aside] {
            draw_stroke([head + barb, head], strength, frame);
        }
    }
}

fn draw_stroke(ends: [DVec3; 2], weight: f64, frame: &mut Frame) {
    let distance = ends[1].distance(frame.camera.position);
    let half_width = HALF_WIDTH_RADIANS * weight * distance.min(12.0);
    frame.particles.push(Particle {
        opacity: smoothstep(1.5, 3.5, distance) as f32,
        is_luminous: true,
        ..Particle::strip(
            ParticleShape::Ribbon,
            ends,
            half_width,
            PALETTE.land["foam"].0,
        )
    });
}
