//! The effects that draw the eye to a korok, which several kinds of hiding place share.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{SkeletonPose, TypedModel},
    palette::PALETTE,
};
use korok_shared::{
    math::{Rng, direction_to_yaw, smoothstep, yaw_to_direction},
    protocol::KorokId,
};

use crate::frame::{Camera, Frame, Particle, ParticleShape, PosedModel};

/// Particles are enlarged beyond this distance, so that they never shrink out of sight.
const TRUE_SIZE_RANGE_METRES: f64 = 22.0;
const LEAF_COUNT: u64 = 9;
const LEAF_RADIUS_METRES: f64 = 0.15;
/// How far a leaf rises before it starts again from the bottom.
const LEAF_RISE_METRES: f64 = 1.9;
const LEAF_RISES_PER_SECOND: f64 = 0.45;
const RING_HEIGHT_METRES: f64 = 0.75;
const NIGHT_GLOW_OPACITY: f32 = 0.9;
/// How far a billboard model is turned from facing the camera squarely, in radians.
const BILLBOARD_TURN: f64 = 0.25;

/// Golden leaves that spiral up above a korok, whether it is hidden or in the open.
pub(crate) struct GoldenLeaves {
    pub korok: KorokId,
    pub position: DVec3,
    /// How far above `position` the leaves start.
    pub height_metres: f64,
    /// How large the leaves are, from 0 for the smallest to 1 for full size.
    pub strength: f64,
}

impl GoldenLeaves {
    pub(crate) fn draw(&self, now_seconds: f64, frame: &mut Frame) {
        let full_radius = LEAF_RADIUS_METRES
            * distance_scale(self.position, &frame.camera)
            * (0.45 + 0.55 * self.strength);
        let colour = PALETTE.land["clue"].0;
        for leaf in 0..LEAF_COUNT {
            let mut rng = Rng::new(&[self.korok.0.into(), leaf]);
            let stagger = leaf as f64 / LEAF_COUNT as f64;
            let life = (now_seconds * LEAF_RISES_PER_SECOND + stagger).fract();
            let outward = yaw_to_direction(rng.angle() + 2.5 * life) * rng.range(0.5, 1.3);
            let height = self.height_metres + LEAF_RISE_METRES * life;
            let position = self.position + DVec3::new(outward.x, height, outward.y);
            let radius = full_radius * smoothstep(0.0, 0.15, life) * smoothstep(1.0, 0.7, life);
            let rotation = rng.angle() + 5.0 * life;
            let particle = Particle::leaf(position, radius, rotation, colour);
            frame.particles.push(particle);
        }
    }
}

/// A level ring of beads, which floats over the grass. It shows whose turn it is, or the time left.
pub(crate) struct MarkerRing {
    pub centre: DVec3,
    pub radius_metres: f64,
    /// The share of the beads that are large and in `colour`. The rest are small and white.
    pub share: f64,
    pub colour: Vec3,
}

impl MarkerRing {
    pub(crate) fn draw(&self, frame: &mut Frame) {
        let count = (8.0 * self.radius_metres).ceil() as u32;
        let scale = distance_scale(self.centre, &frame.camera);
        for bead in 0..count {
            let turns = f64::from(bead) / f64::from(count);
            let outward = yaw_to_direction(-TAU * turns) * self.radius_metres;
            let position = self.centre + DVec3::new(outward.x, RING_HEIGHT_METRES, outward.y);
            let (radius, colour) = if turns < self.share {
                (0.12, self.colour)
            } else {
                (0.06, Vec3::ONE)
            };
            frame.particles.push(Particle {
                is_luminous: true,
                ..Particle::new(ParticleShape::Disc, position, radius * scale, colour)
            });
        }
    }
}

/// Adds the glow that marks a korok or its cue at night.
pub(crate) fn draw_night_glow(position: DVec3, radius_metres: f32, frame: &mut Frame) {
    if frame.night > 0.0 {
        let colour = PALETTE.land["spirit"].0;
        let opacity = NIGHT_GLOW_OPACITY * frame.night;
        let glow = Particle::glow(position, radius_metres, colour, opacity);
        frame.particles.push(glow);
    }
}

/// A flat, glowing model that turns towards the camera, because from the side it would be a line.
pub(super) fn billboard_model<M: TypedModel>(
    pose: &SkeletonPose<M>,
    position: DVec3,
    scale: f32,
    camera: &Camera,
) -> PosedModel {
    let yaw = direction_to_yaw((camera.position - position).xz()) + BILLBOARD_TURN;
    PosedModel {
        scale,
        glow: 1.0,
        ..PosedModel::new(pose, position, yaw)
    }
}

/// How many times a particle at `position` is enlarged to stay visible.
pub(crate) fn distance_scale(position: DVec3, camera: &Camera) -> f64 {
    (position.distance(camera.position) / TRUE_SIZE_RANGE_METRES).max(1.0)
}
