//! The released names of models and their poses.

use glam::Mat4;
use serde::Deserialize;

pub use crate::model::{BoneChannel as Move, SurfaceFinish as Finish};
use crate::{
    mesh::Mesh,
    model::{ClipId, ModelId, SkinVertex, UntypedPose},
};

/// The models of the release. New code uses [`ModelId`], which can grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`ModelId` describes each")]
pub enum Model {
    Hunter,
    Korok,
    Glider,
    Pinwheel,
    Flower,
}

/// The clips of the release. New code uses [`ClipId`], which can grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each name says what the clip shows")]
pub enum Clip {
    Breathe,
    Idle,
    Run,
    Jump,
    Fall,
    Swim,
    Glide,
    Lift,
    Cheer,
}

impl From<Clip> for ClipId {
    fn from(clip: Clip) -> Self {
        match clip {
            Clip::Breathe => Self::Breathe,
            Clip::Idle => Self::Idle,
            Clip::Run => Self::Run,
            Clip::Jump => Self::Jump,
            Clip::Fall => Self::Fall,
            Clip::Swim => Self::Swim,
            Clip::Glide => Self::Glide,
            Clip::Lift => Self::Lift,
            Clip::Cheer => Self::Cheer,
        }
    }
}

impl Model {
    /// Every model of the release, in order of declaration.
    pub const ALL: [Self; 5] = [
        Self::Hunter,
        Self::Korok,
        Self::Glider,
        Self::Pinwheel,
        Self::Flower,
    ];

    /// These models are the first of [`ModelId::ALL`].
    fn id(self) -> ModelId {
        ModelId::ALL[self as usize]
    }

    /// The former name of [`ModelId::variant_count`].
    #[deprecated(since = "0.2.0", note = "use `variant_count`")]
    pub fn variants(self) -> usize {
        self.id().variant_count()
    }

    /// The former name of [`ModelId::build_meshes`].
    #[deprecated(since = "0.2.0", note = "use `build_meshes`")]
    pub fn meshes(self) -> Vec<Mesh<SkinVertex>> {
        self.id().build_meshes()
    }

    /// The former name of [`ModelId::lod_for_triangle_size`].
    #[deprecated(since = "0.2.0", note = "use `lod_for_triangle_size`")]
    pub fn level_within(self, metres: f32) -> usize {
        self.id().lod_for_triangle_size(metres)
    }

    /// The model in its rest pose.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::rest`")]
    pub fn posture(self) -> Posture {
        Posture(UntypedPose::rest(self.id()))
    }
}

/// A pose whose clips and bones are looked up at run time. New code uses
/// [`SkeletonPose`](crate::model::SkeletonPose), whose clips and bones are typed.
pub struct Posture(UntypedPose);

impl Posture {
    /// Adds `weight` of a clip, `phase` loops after its start, if the model has that clip.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::add_clip`")]
    pub fn play(&mut self, clip: Clip, phase: f32, weight: f32) {
        self.0.add_clip(clip.into(), phase, weight);
    }

    /// Moves one bone on top of the clips. Panics if the model has no bone of that name.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::add_offset`")]
    pub fn nudge(&mut self, bone: &str, how: Move, amount: f32) {
        let index = self.0.bone_index(bone);
        self.0.add_offset(index, how, amount);
    }

    /// For each bone, the matrix that takes its vertices from the rest pose to this one.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::bone_matrices`")]
    pub fn bones(&self) -> Vec<Mat4> {
        self.0.bone_matrices()
    }
}
