//! The wind that hunters make: gusts, the bubble round a player who is safe from them, and the
//! streaks that pass a player who is faster than a run.

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    movement::Gust,
    session::{Pose, SeenGust},
    world::PropKind,
};

use crate::{
    frame::{Frame, Particle, ParticleOrientation, ParticleShape, PropOffset},
    scene::contents::SceneContents,
};

/// How long the leaf takes to sweep, and the front of its gust to reach the end of its range.
pub(in crate::scene) const SWEEP_SECONDS: f64 = 0.32;
const GUST_SECONDS: f64 = 1.0;
const HALF_ANGLE_RADIANS: f64 = 0.6;
const STREAKS: u64 = 26;
const LEAVES: u64 = 36;
/// The front bends the grass, or ripples the water, at this many points.
const FRONT_POINTS: u32 = 7;
const BUBBLE_METRES: f64 = 1.35;
const SPEED_LINES: u64 = 26;
/// Speed lines begin and are at their strongest at these speeds, in metres per second.
const SPEED_LINES_START: f64 = 12.0;
const SPEED_LINES_FULL: f64 = 22.0;

pub(super) fn draw(contents: &SceneContents, frame: &mut Frame) {
    let now = contents.game_time_seconds;
    for seen in &contents.party.gusts {
        let age = (now - seen.seconds).max(0.0);
        if age < GUST_SECONDS {
            // The gust keeps up with a player who runs after it, or they would overtake it.
            let pose = contents.hunter_pose(seen.player);
            let carried = pose.map_or(DVec3::ZERO, |pose| {
                pose.velocity.with_y(0.0) * age.min(SWEEP_SECONDS)
            });
            draw_gust(seen, seen.gust.origin + carried, age, frame);
        }
    }
    for hunter in &contents.hunters {
        if contents.party.state.is_safe(hunter.id, now) {
            let radius = BUBBLE_METRES * (1.0 + 0.04 * (6.0 * frame.time_seconds).sin());
            let centre = hunter.pose.position + DVec3::Y * 0.85;
            frame.particles.push(Particle {
                opacity: 0.6,
                is_luminous: true,
                ..Particle::new(
                    ParticleShape::Bubble,
                    centre,
                    radius,
                    PALETTE.land["foam"].0,
                )
            });
        }
    }
}

fn draw_gust(seen: &SeenGust, origin: DVec3, age: f64, frame: &mut Frame) {
    let front = Gust::RANGE_METRES * (1.0 - (-2.5 * age / SWEEP_SECONDS).exp());
    let fade = smoothstep(GUST_SECONDS, 0.3 * GUST_SECONDS, age);
    let point = |turn: f64, metres: f64, rise: f64| {
        let offset = yaw_to_direction(seen.gust.yaw + turn * HALF_ANGLE_RADIANS) * metres;
        origin + DVec3::new(offset.x, 0.9 + rise * metres, offset.y)
    };
    for index in 0..STREAKS + LEAVES {
        let mut rng = Rng::new(&[seen.serial, index]);
        let (turn, rise) = (rng.range(-1.0, 1.0), rng.range(-0.06, 0.24));
        let metres = front * rng.range(0.5, 1.0);
        let head = point(turn, metres, rise);
        let particle = if index < STREAKS {
            let tail = point(turn - 0.25, 0.45 * metres, 0.5 * rise);
            Particle::strip(
                ParticleShape::Streak,
                [head, tail],
                0.03 + 0.012 * metres,
                Vec3::splat(1.3),
            )
        } else {
            let colour = PALETTE.land[if index % 3 == 0 { "reed" } else { "fern" }].0;
            Particle::leaf(
                head + DVec3::Y * age,
                0.13,
                rng.angle() + 12.0 * age,
                colour,
            )
        };
        frame.particles.push(Particle {
            opacity: fade as f32,
            is_luminous: true,
            ..particle
        });
    }

    for index in 0..FRONT_POINTS {
        let turn = 2.0 * f64::from(index) / f64::from(FRONT_POINTS - 1) - 1.0;
        let ground = frame
            .world
            .ground_point(point(turn, front * (1.0 - 0.3 * age), 0.0).xz());
        if ground.y < 0.0 && origin.y < 4.0 {
            frame.particles.push(Particle {
                orientation: ParticleOrientation::Decal {
                    normal: Vec3::Y,
                    heading: Vec3::X,
                },
                opacity: fade as f32,
                ..Particle::new(
                    ParticleShape::Ripple,
                    ground.with_y(0.1),
                    0.6 + 1.5 * age,
                    Vec3::ONE,
                )
            });
        } else if fade > 0.3 && (ground.y - origin.y).abs() < 4.0 {
            frame.trample_positions.push(ground);
        }
    }
    for prop in frame.world.props_near(origin.xz()) {
        if prop.kind == PropKind::Bush && seen.gust.reaches(prop.position) {
            frame.prop_offsets.push(PropOffset::shake(
                prop.position,
                2.0 * fade,
                frame.time_seconds,
            ));
        }
    }
}

/// Draws streaks round the way that a fast player is going.
pub(in crate::scene) fn draw_speed_lines(pose: &Pose, frame: &mut Frame) {
    let (heading, speed) = pose.velocity.normalize_and_length();
    let opacity = 0.6
        * smoothstep(
            SPEED_LINES_START,
            SPEED_LINES_FULL,
            pose.velocity.xz().length(),
        );
    if opacity <= 0.0 {
        return;
    }
    let (across, up) = heading.any_orthonormal_pair();
    for line in 0..SPEED_LINES {
        let mut rng = Rng::new(&[line]);
        let (sin, cos) = rng.angle().sin_cos();
        let life = (2.2 * frame.time_seconds + rng.next_f64()).fract();
        let aside = (across * cos + up * sin) * rng.range(1.8, 3.6);
        let tail = frame.camera.position + aside + heading * 9.0 * (1.0 - life);
        let ends = [tail, tail + heading * 0.1 * speed];
        frame.particles.push(Particle {
            opacity: (opacity * smoothstep(0.0, 0.3, life)) as f32,
            ..Particle::strip(ParticleShape::Streak, ends, 0.018, Vec3::ONE)
        });
    }
}
