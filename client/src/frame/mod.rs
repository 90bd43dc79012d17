//! A plain description of one frame, which is all that the renderer is told.
//!
//! `scene` and `hiding` fill a [`Frame`] in, and `render` draws it. Nothing here knows of the
//! session or the GPU.

mod camera;
mod particle;

use glam::{DVec3, Mat4, Vec2, Vec3};
use korok_assets::model::{ModelId, Plaything, Playthings, SkeletonPose, TypedModel};
pub(crate) use korok_shaders::ParticleShape;
use korok_shared::{
    climate::{Season, Weather},
    world::{Prop, World},
};

pub(crate) use camera::Camera;
pub(crate) use particle::{Particle, ParticleOrientation};

/// How fast a shaken prop swings to and fro.
const SHAKE_RADIANS_PER_SECOND: f64 = 31.0;

/// Everything that is drawn in one frame, apart from the interface.
pub(crate) struct Frame {
    pub camera: Camera,
    /// The hour of day, from 0 to 24.
    pub hour: f32,
    /// How dark it is, from 0 by day to 1 at night.
    pub night: f32,
    pub season: Season,
    pub weather: Weather,
    pub world: World,
    pub time_seconds: f64,
    /// The clock that drives wind, water and clouds.
    pub weather_time_seconds: f64,
    pub is_underwater: bool,
    pub models: Vec<PosedModel>,
    pub particles: Vec<Particle>,
    /// The positions of the feet that push the grass aside.
    pub trample_positions: Vec<DVec3>,
    /// Props that the world does not have, which are drawn in just the way that its own are.
    pub extra_props: Vec<Prop>,
    /// The props that are moving. If a prop is listed twice, its first offset is used.
    pub prop_offsets: Vec<PropOffset>,
    /// Where flocks have just taken off.
    pub startled_flocks: Vec<DVec3>,
}

/// The clock that animation runs on.
#[derive(Clone, Copy)]
pub(crate) struct FrameTime {
    pub now_seconds: f64,
    /// The time since the previous frame.
    pub delta_seconds: f64,
}

/// One instance of a skinned model, in a pose.
#[derive(Clone)]
pub(crate) struct PosedModel {
    pub model: ModelId,
    /// Which variant is drawn, modulo the number that the model has.
    pub variant: usize,
    pub position: DVec3,
    pub yaw: f32,
    pub scale: f32,
    pub bone_matrices: Vec<Mat4>,
    /// The colour of the model's tinted pieces.
    pub colour: Vec3,
    /// How brightly the model shines at night.
    pub glow: f32,
    pub face: FacialExpression,
    /// Whether only the shadow is drawn, as it is for the player's own hunter in first person.
    pub is_shadow_only: bool,
}

impl PosedModel {
    /// An instance at the model's own size and in its own colours.
    pub(crate) fn new<M: TypedModel>(pose: &SkeletonPose<M>, position: DVec3, yaw: f64) -> Self {
        Self {
            model: M::MODEL,
            variant: 0,
            position,
            yaw: yaw as f32,
            scale: 1.0,
            bone_matrices: pose.bone_matrices(),
            colour: Vec3::ONE,
            glow: 0.0,
            face: FacialExpression::default(),
            is_shadow_only: false,
        }
    }

    /// A part of a puzzle or the like, which glows a little at night.
    pub(crate) fn plaything(thing: Plaything, position: DVec3, yaw: f64, scale: f64) -> Self {
        Self {
            variant: thing as usize,
            scale: scale as f32,
            glow: 0.3,
            ..Self::new(&SkeletonPose::<Playthings>::rest(), position, yaw)
        }
    }

    /// The same instance, moved as a whole within its own space.
    pub(crate) fn transformed(mut self, transform: Mat4) -> Self {
        for bone in &mut self.bone_matrices {
            *bone = transform * *bone;
        }
        self
    }

    /// The same instance made taller by a share of its height, and narrower to keep its volume.
    pub(crate) fn stretched(self, share: f64) -> Self {
        let height = 1.0 + share as f32;
        let girth = height.sqrt().recip();
        self.transformed(Mat4::from_scale(Vec3::new(girth, height, girth)))
    }
}

/// The state of a character's eyes and mouth, which the shader draws onto its face.
#[derive(Clone, Copy, Default)]
pub(crate) struct FacialExpression {
    /// How far the eyes look to the character's own right and upward, each from -1 to 1.
    pub gaze: Vec2,
    /// How far the eyelids are closed, from 0 (open) to 1 (shut).
    pub blink: f32,
    /// How far the mouth is open, from 0 (shut) to 1 (laughing).
    pub mouth: f32,
}

/// Draws a bush or a stone away from its true position. Its collision shape does not move.
#[derive(Clone, Copy)]
pub(crate) struct PropOffset {
    /// The prop's true position, which identifies it.
    pub prop_position: DVec3,
    pub lift_metres: f32,
    /// How far the prop has swung in a shake, from about -1 to 1.
    pub wobble: f32,
}

impl PropOffset {
    /// The offset of a prop that shakes on the spot.
    pub(crate) fn shake(prop_position: DVec3, strength: f64, now_seconds: f64) -> Self {
        Self {
            prop_position,
            lift_metres: 0.0,
            wobble: (strength * (now_seconds * SHAKE_RADIANS_PER_SECOND).sin()) as f32,
        }
    }
}
