//! A plain description of one picture: all that the renderer is told.

use glam::{DVec3, Mat4, Vec2, Vec3};
use korok_assets::{model::Model, palette::PALETTE};
use korok_shared::world::World;

use super::Camera;

pub(crate) struct Frame {
    pub camera: Camera,
    pub hour: f32,
    /// From 0 by day to 1 at night.
    pub night: f32,
    pub world: World,
    pub time_seconds: f64,
    /// Drives wind, water and clouds.
    pub weather_time_seconds: f64,
    pub is_underwater: bool,
    pub models: Vec<PosedModel>,
    pub particles: Vec<Particle>,
    /// Where the grass is parted.
    pub trample_positions: Vec<DVec3>,
    /// Of two for one prop, the first counts.
    pub prop_offsets: Vec<PropOffset>,
}

/// A bush or a stone that is drawn away from its place. What it collides with does not move.
#[derive(Clone, Copy)]
pub(crate) struct PropOffset {
    /// The prop's own position, which is what it is known by.
    pub prop_position: DVec3,
    /// In metres.
    pub lift_metres: f32,
    /// From -1 to 1 or so: where it is in a shake.
    pub wobble: f32,
}

/// A posed model.
pub(crate) struct PosedModel {
    pub model: Model,
    /// Taken modulo the number that the model has.
    pub variant: usize,
    pub position: DVec3,
    pub yaw: f32,
    pub scale: f32,
    pub bone_matrices: Vec<Mat4>,
    pub colour: Vec3,
    /// How much it shines at night.
    pub glow: f32,
    pub face: FacialExpression,
    /// The player's own body, in first person.
    pub is_shadow_only: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct FacialExpression {
    /// Towards the figure's own right and up, each from -1 to 1.
    pub gaze: Vec2,
    /// From 0, open, to 1, shut.
    pub blink: f32,
    /// From 0, shut, to 1, laughing.
    pub mouth: f32,
}

/// A speck that faces the camera.
pub(crate) struct Particle {
    pub shape: ParticleShape,
    pub position: DVec3,
    pub radius: f32,
    pub rotation: f32,
    pub colour: Vec3,
    pub opacity: f32,
}

/// `motes.wgsl` knows these by number.
#[derive(Clone, Copy)]
pub(crate) enum ParticleShape {
    Glow,
    Leaf,
    Bubble,
}

impl PosedModel {
    /// A model at rest, at its own size and in its own colours.
    pub(super) fn new(model: Model, position: DVec3, yaw: f64) -> Self {
        Self {
            model,
            variant: 0,
            position,
            yaw: yaw as f32,
            scale: 1.0,
            bone_matrices: model.posture().bones(),
            colour: Vec3::ONE,
            glow: 0.0,
            face: FacialExpression::default(),
            is_shadow_only: false,
        }
    }
}

impl Frame {
    /// The glow that marks a korok or its cue at night.
    pub(super) fn halo(&mut self, position: DVec3, radius: f32) {
        if self.night > 0.0 {
            self.particles.push(Particle::glow(
                position,
                radius,
                PALETTE.land["spirit"].0,
                0.9 * self.night,
            ));
        }
    }
}

impl PropOffset {
    pub(super) fn shiver(prop: DVec3, strength: f64, now: f64) -> Self {
        Self {
            prop_position: prop,
            lift_metres: 0.0,
            wobble: (strength * (now * 31.0).sin()) as f32,
        }
    }
}

impl Particle {
    pub(super) fn glow(position: DVec3, radius: f32, colour: Vec3, opacity: f32) -> Self {
        Self {
            shape: ParticleShape::Glow,
            position,
            radius,
            rotation: 0.0,
            colour,
            opacity,
        }
    }
}
