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
    pub seconds: f64,
    /// Drives wind, water and clouds.
    pub weather_seconds: f64,
    pub is_underwater: bool,
    pub figures: Vec<Figure>,
    pub motes: Vec<Mote>,
    /// Where the grass is parted.
    pub footsteps: Vec<DVec3>,
    /// Of two for one prop, the first counts.
    pub stirs: Vec<Stir>,
}

/// A bush or a stone that is drawn away from its place. What it collides with does not move.
#[derive(Clone, Copy)]
pub(crate) struct Stir {
    /// The prop's own position, which is what it is known by.
    pub prop: DVec3,
    /// In metres.
    pub lift: f32,
    /// From -1 to 1 or so: where it is in a shake.
    pub wobble: f32,
}

/// A posed model.
pub(crate) struct Figure {
    pub model: Model,
    /// Taken modulo the number that the model has.
    pub variant: usize,
    pub position: DVec3,
    pub yaw: f32,
    pub scale: f32,
    pub bones: Vec<Mat4>,
    pub colour: Vec3,
    /// How much it shines at night.
    pub glow: f32,
    pub face: Face,
    /// The player's own body, in first person.
    pub is_only_a_shadow: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Face {
    /// Towards the figure's own right and up, each from -1 to 1.
    pub gaze: Vec2,
    /// From 0, open, to 1, shut.
    pub blink: f32,
    /// From 0, shut, to 1, laughing.
    pub mouth: f32,
}

/// A speck that faces the camera.
pub(crate) struct Mote {
    pub shape: MoteShape,
    pub position: DVec3,
    pub radius: f32,
    pub twist: f32,
    pub colour: Vec3,
    pub opacity: f32,
}

/// `motes.wgsl` knows these by number.
#[derive(Clone, Copy)]
pub(crate) enum MoteShape {
    Glow,
    Leaf,
    Bubble,
}

impl Figure {
    /// A model at rest, at its own size and in its own colours.
    pub(super) fn new(model: Model, position: DVec3, yaw: f64) -> Self {
        Self {
            model,
            variant: 0,
            position,
            yaw: yaw as f32,
            scale: 1.0,
            bones: model.posture().bones(),
            colour: Vec3::ONE,
            glow: 0.0,
            face: Face::default(),
            is_only_a_shadow: false,
        }
    }
}

impl Frame {
    /// The glow that marks a korok or its cue at night.
    pub(super) fn halo(&mut self, position: DVec3, radius: f32) {
        if self.night > 0.0 {
            self.motes.push(Mote::glow(
                position,
                radius,
                PALETTE.land["spirit"].0,
                0.9 * self.night,
            ));
        }
    }
}

impl Stir {
    pub(super) fn shiver(prop: DVec3, strength: f64, now: f64) -> Self {
        Self {
            prop,
            lift: 0.0,
            wobble: (strength * (now * 31.0).sin()) as f32,
        }
    }
}

impl Mote {
    pub(super) fn glow(position: DVec3, radius: f32, colour: Vec3, opacity: f32) -> Self {
        Self {
            shape: MoteShape::Glow,
            position,
            radius,
            twist: 0.0,
            colour,
            opacity,
        }
    }
}
