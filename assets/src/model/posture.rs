//! The untyped pose that release 0.1.0 made public.

use glam::Mat4;

use super::{BoneChannel, Clip, Model, UntypedPose};

/// A pose whose clips and bones are looked up at run time. New code uses
/// [`SkeletonPose`](crate::model::SkeletonPose), whose clips and bones are typed.
pub struct Posture(UntypedPose);

impl Model {
    /// The model in its rest pose.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::rest`")]
    pub fn posture(self) -> Posture {
        Posture(UntypedPose::rest(self))
    }
}

impl Posture {
    /// Adds `weight` of a clip, `phase` loops after its start, if the model has that clip.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::add_clip`")]
    pub fn play(&mut self, clip: Clip, phase: f32, weight: f32) {
        self.0.add_clip(clip, phase, weight);
    }

    /// Moves one bone on top of the clips. Panics if the model has no bone of that name.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::add_offset`")]
    pub fn nudge(&mut self, bone: &str, how: BoneChannel, amount: f32) {
        let index = self.0.bone_index(bone);
        self.0.add_offset(index, how, amount);
    }

    /// For each bone, the matrix that takes its vertices from the rest pose to this one.
    #[deprecated(since = "0.2.0", note = "use `SkeletonPose::bone_matrices`")]
    pub fn bones(&self) -> Vec<Mat4> {
        self.0.bone_matrices()
    }
}
