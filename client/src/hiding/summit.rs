//! A korok on a hilltop. A pinwheel marks the spot, and spins faster as a hunter climbs to it.

use glam::DVec3;
use korok_assets::{
    model::{BoneChannel, Pinwheel, PinwheelBone, SkeletonPose},
    sound::SoundEffect,
};
use korok_shared::{protocol::Cue, world::PropKind};

use super::{CuePresenter, CuePrompt, markers::billboard_model};
use crate::frame::{Frame, FrameTime};

const PINWHEEL_SCALE: f32 = 3.0;
/// How fast the wind alone turns the pinwheel.
const IDLE_DEGREES_PER_SECOND: f64 = 170.0;
/// How fast the pinwheel turns as a climber reaches the top.
const MAX_DEGREES_PER_SECOND: f64 = 1100.0;

#[derive(Default)]
pub(super) struct SummitCue {
    spin_degrees: f64,
}

impl CuePresenter for SummitCue {
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        _shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        let progress = f64::from(cue.progress) / 255.0;
        let speed =
            IDLE_DEGREES_PER_SECOND + (MAX_DEGREES_PER_SECOND - IDLE_DEGREES_PER_SECOND) * progress;
        self.spin_degrees = (self.spin_degrees + speed * time.delta_seconds) % 360.0;

        let mut pose = SkeletonPose::<Pinwheel>::rest();
        pose.add_offset(
            PinwheelBone::Wheel,
            BoneChannel::Roll,
            self.spin_degrees as f32,
        );
        let pinwheel = billboard_model(&pose, cue.place, PINWHEEL_SCALE, &frame.camera);
        frame.models.push(pinwheel);
    }

    fn shake_sounds(&self) -> &'static [SoundEffect] {
        &[SoundEffect::Pinwheel]
    }

    fn prompt(&self, _prop_in_reach: Option<PropKind>) -> Option<CuePrompt> {
        Some(CuePrompt::plain("Climb up and stand at the pinwheel"))
    }
}
