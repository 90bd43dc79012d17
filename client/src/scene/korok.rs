//! Animates a korok, which breathes on top of whatever else it is doing.

use glam::{DVec3, Vec3Swizzles};
use korok_assets::{
    model::{Korok, KorokClip},
    palette::PALETTE,
};
use korok_shared::{math::direction_to_yaw, protocol::KorokId, session::Pose};

use super::animator::{Animator, MotionKind};
use crate::frame::{Frame, FrameTime, PosedModel};

/// The speed at which the run has its whole weight, in metres per second.
const FULL_RUN_SPEED: f64 = 1.2;
const BREATHS_PER_SECOND: f32 = 0.55;

pub(super) struct KorokAnimator {
    id: KorokId,
    animator: Animator,
}

impl KorokAnimator {
    pub(super) fn new(id: KorokId) -> Self {
        Self {
            id,
            animator: Animator::new(id.0.into()),
        }
    }

    /// A korok that never stops cheering.
    pub(super) fn cheering(id: KorokId) -> Self {
        let mut korok = Self::new(id);
        korok.animator.cheer_end_seconds = f64::MAX;
        korok
    }

    /// Makes the korok wave its arms and call, for a moment.
    pub(super) fn cry_out(&mut self, time: FrameTime) {
        self.animator.cheer_end_seconds = time.now_seconds + 0.1;
    }

    /// Animates a korok that stands at `feet`, and turns to whoever looks at it.
    pub(super) fn face_camera(
        &mut self,
        feet: DVec3,
        time: FrameTime,
        frame: &Frame,
    ) -> PosedModel {
        let yaw = direction_to_yaw((frame.camera.position - feet).xz());
        self.animate(&Pose::standing(feet, yaw), time)
    }

    /// Advances the animation to `time`, and returns the korok's model.
    pub(super) fn animate(&mut self, pose: &Pose, time: FrameTime) -> PosedModel {
        self.animator.update(pose, FULL_RUN_SPEED, time);
        let mut skeleton = self.animator.blend_clips::<Korok>(clip_for, time);
        let breath_phase = self.animator.loop_phase(BREATHS_PER_SECOND, time);
        skeleton.add_clip(KorokClip::Breathe, breath_phase, 1.0);
        PosedModel {
            variant: self.id.0 as usize,
            colour: PALETTE.mask_colour(self.id.0),
            face: self.animator.expression(time),
            glow: 1.0,
            ..PosedModel::new(&skeleton, pose.position, pose.yaw)
        }
    }
}

fn clip_for(motion: MotionKind) -> Option<KorokClip> {
    match motion {
        MotionKind::Idle => Some(KorokClip::Idle),
        MotionKind::Run | MotionKind::Surf => Some(KorokClip::Run),
        MotionKind::Cheer => Some(KorokClip::Cheer),
        _ => None,
    }
}
