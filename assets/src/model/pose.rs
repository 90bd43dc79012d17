//! Poses a skeleton by additive blending of clips, and turns the pose into skinning matrices.

use std::marker::PhantomData;

use glam::{EulerRot, Mat4, Quat, Vec3};

use super::{BoneChannel, ClipId, ModelId, TypedModel, rig::Rig};

/// The bones of model `M`, as clips and offsets have moved them.
///
/// ```
/// use korok_assets::model::{BoneChannel, Hunter, HunterBone, HunterClip, SkeletonPose};
///
/// let mut pose = SkeletonPose::<Hunter>::rest();
/// pose.add_clip(HunterClip::Run, 0.25, 1.0);
/// pose.add_offset(HunterBone::Head, BoneChannel::Yaw, 30.0);
/// let matrices = pose.bone_matrices();
/// ```
pub struct SkeletonPose<M> {
    pose: UntypedPose,
    model: PhantomData<M>,
}

impl<M: TypedModel> SkeletonPose<M> {
    /// The rest pose, in which the model was sculpted.
    pub fn rest() -> Self {
        Self {
            pose: UntypedPose::rest(M::MODEL),
            model: PhantomData,
        }
    }

    /// Adds `weight` of a clip, sampled `phase` loops after its start.
    pub fn add_clip(&mut self, clip: M::Clip, phase: f32, weight: f32) {
        self.pose.add_clip(clip.into(), phase, weight);
    }

    /// Moves one bone on top of the clips, by an amount in the channel's own unit.
    pub fn add_offset(&mut self, bone: M::Bone, channel: BoneChannel, amount: f32) {
        self.pose.add_offset(bone.into(), channel, amount);
    }

    /// For each bone, the skinning matrix that takes its vertices from the rest pose to this one.
    pub fn bone_matrices(&self) -> Vec<Mat4> {
        self.pose.bone_matrices()
    }
}

/// The value of each [`BoneChannel`] of one bone, in the order of that enum.
type ChannelValues = [f32; 5];

/// The pose of a model that is known only at run time. [`SkeletonPose`] adds the types.
pub(crate) struct UntypedPose {
    rig: &'static Rig,
    bones: Vec<ChannelValues>,
}

impl UntypedPose {
    pub(crate) fn rest(model: ModelId) -> Self {
        let rig = &model.data().rig;
        Self {
            rig,
            bones: vec![ChannelValues::default(); rig.bones.len()],
        }
    }

    /// Adds `weight` of a clip, or nothing if the model lacks the clip.
    pub(crate) fn add_clip(&mut self, clip: ClipId, phase: f32, weight: f32) {
        let Some(tracks) = self.rig.clips.get(&clip) else {
            return;
        };
        for (bone, track) in tracks {
            self.add_offset(*bone, track.channel, track.sample(phase) * weight);
        }
    }

    pub(crate) fn add_offset(&mut self, bone: usize, channel: BoneChannel, amount: f32) {
        self.bones[bone][channel as usize] += amount;
    }

    /// The index of the bone with this name. Panics if the model has none.
    pub(crate) fn bone_index(&self, name: &str) -> usize {
        self.rig.bone_index(name)
    }

    /// Forward kinematics, in one pass because parents come before their children.
    pub(crate) fn bone_matrices(&self) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::with_capacity(self.bones.len());
        for (bone, &values) in self.rig.bones.iter().zip(&self.bones) {
            let local = local_matrix(bone.pivot, values);
            matrices.push(bone.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }
}

/// The transform of one bone about its pivot, relative to its parent.
fn local_matrix(pivot: Vec3, [pitch, yaw, roll, rise, stretch]: ChannelValues) -> Mat4 {
    let [pitch, yaw, roll] = [pitch, yaw, roll].map(f32::to_radians);
    // Squash and stretch: the bone narrows as it lengthens, so that it keeps its volume.
    let girth = (1.0 + stretch).sqrt().recip();
    Mat4::from_scale_rotation_translation(
        Vec3::new(girth, 1.0 + stretch, girth),
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
        pivot + Vec3::Y * rise,
    ) * Mat4::from_translation(-pivot)
}
