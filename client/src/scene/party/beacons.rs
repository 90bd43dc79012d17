//! The lights over landmarks, the golden korok and puzzles for two. All grow with distance, so that
//! they are seen from 400 m.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{smoothstep, yaw_to_direction},
    protocol::party::{Beacon, BeaconKind},
    world::{LandmarkKind, RegionCoord},
};

use crate::{
    frame::{Frame, FrameTime, Particle, ParticleShape},
    scene::korok::KorokAnimator,
};

const KOROK_RANGE_METRES: f64 = 130.0;
const GOLDEN_KOROK_SCALE: f32 = 1.6;
const GOLDEN_MASK: Vec3 = Vec3::new(1.5, 0.95, 0.12);
/// A wisp's radius, and the angle that it never shrinks below.
const WISP_METRES: f64 = 1.1;
const WISP_RADIANS: f64 = 0.013;
const FLAME_TONGUES: u32 = 12;
const PAIR_HEIGHT_METRES: f64 = 5.0;
const BEAM_METRES: f64 = 220.0;
const BEAM_RADIANS: f64 = 0.01;

pub(super) fn draw(beacon: &Beacon, korok: &mut KorokAnimator, time: FrameTime, frame: &mut Frame) {
    let distance = beacon.position.distance(frame.camera.position);
    if distance < KOROK_RANGE_METRES && beacon.kind != BeaconKind::Pair {
        let mut model = korok.face_camera(beacon.position, time, frame);
        if beacon.kind == BeaconKind::Golden {
            model.colour = GOLDEN_MASK;
            model.scale = GOLDEN_KOROK_SCALE;
        }
        frame.models.push(model);
        frame.trample_positions.push(beacon.position);
    }
    match beacon.kind {
        BeaconKind::Wisp => draw_wisp(beacon.position, distance, frame),
        BeaconKind::Pair => draw_pair(beacon.position, distance, frame),
        BeaconKind::Golden => draw_beam(beacon.position, distance, frame),
    }
}

fn draw_wisp(korok: DVec3, distance: f64, frame: &mut Frame) {
    // The wisp floats clear of whatever rises above the lookout.
    let landmark = frame
        .world
        .terrain()
        .landmark_in(RegionCoord::containing(korok.xz()));
    let height = match landmark.map(|landmark| landmark.kind) {
        Some(LandmarkKind::GiantTree) => 38.0,
        Some(LandmarkKind::Windmill) => 30.0,
        Some(LandmarkKind::Tower) => 16.0,
        _ => 11.0,
    };
    let radius = WISP_METRES.max(WISP_RADIANS * distance);
    let centre =
        korok + DVec3::Y * (height + radius * (1.0 + 0.3 * (1.3 * frame.time_seconds).sin()));
    let colour = PALETTE.land["wisp"].0;
    let disc = |position: DVec3, radius: f64, colour: Vec3| Particle {
        is_luminous: true,
        ..Particle::new(ParticleShape::Disc, position, radius, colour)
    };

    frame.particles.push(Particle::strip(
        ParticleShape::Shaft,
        [korok, centre],
        0.3 * radius,
        colour * 0.7,
    ));
    frame
        .particles
        .push(disc(centre, 1.25 * radius, colour * 0.3));
    for tongue in 0..FLAME_TONGUES {
        let life =
            (0.7 * frame.time_seconds + f64::from(tongue) / f64::from(FLAME_TONGUES)).fract();
        let curl = yaw_to_direction(TAU * life + frame.time_seconds) * 0.4 * life;
        let offset = DVec3::new(curl.x, 3.0 * life, curl.y) * radius;
        frame
            .particles
            .push(disc(centre + offset, radius * (1.0 - life), colour));
    }
    frame
        .particles
        .push(disc(centre, 0.62 * radius, Vec3::splat(2.0)));
    frame
        .particles
        .push(Particle::glow(centre, 4.0 * radius as f32, colour, 1.0));
}

fn draw_beam(korok: DVec3, distance: f64, frame: &mut Frame) {
    let colour = PALETTE.land["clue"].0;
    let half_width = (BEAM_RADIANS * distance).max(0.7);
    let ends = [korok + DVec3::Y * 1.8, korok + DVec3::Y * BEAM_METRES];
    // The beam thins as a player comes near, so that it does not hide the fight under it.
    let opacity = (0.35 + 0.65 * smoothstep(8.0, 40.0, distance)) as f32;
    for (width, colour) in [(2.0, colour), (0.7, colour * 2.0 + 0.5)] {
        frame.particles.push(Particle {
            opacity,
            is_luminous: true,
            ..Particle::strip(ParticleShape::Streak, ends, width * half_width, colour)
        });
    }
    frame.particles.push(Particle::glow(
        korok + DVec3::Y,
        6.0 * half_width as f32,
        colour,
        0.8,
    ));
}

/// Draws two lights that circle each other.
fn draw_pair(ground: DVec3, distance: f64, frame: &mut Frame) {
    let radius = 0.6 * WISP_METRES.max(WISP_RADIANS * distance);
    let colour = PALETTE.land["pair"].0;
    for turns in [0.0, 0.5] {
        let offset = yaw_to_direction(1.6 * frame.time_seconds + TAU * turns) * 2.2 * radius;
        let centre = ground + DVec3::new(offset.x, PAIR_HEIGHT_METRES + 3.0 * radius, offset.y);
        for (share, colour) in [(1.0, colour), (0.5, Vec3::splat(2.0))] {
            frame.particles.push(Particle {
                is_luminous: true,
                ..Particle::new(ParticleShape::Disc, centre, share * radius, colour)
            });
        }
        frame
            .particles
            .push(Particle::glow(centre, 3.0 * radius as f32, colour, 1.0));
    }
}
