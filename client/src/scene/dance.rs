//! A korok that has just been caught: it pops out in a puff of leaves, celebrates, and vanishes.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{direction_to_yaw, smoothstep, yaw_to_direction},
    protocol::{KorokId, PlayerId},
    session::Pose,
};

use super::{
    contents::SceneContents,
    korok::KorokAnimator,
    particles::{PUFF_SECONDS, draw_leaf_puff},
};
use crate::frame::{Frame, FrameTime, PosedModel};

/// How long a caught korok is shown for.
pub(crate) const DANCE_SECONDS: f64 = 1.9;
/// How long the korok takes to fly from its hiding place to its catcher.
const FLY_IN_SECONDS: f64 = 0.3;
/// How long the korok's opening spin takes.
const SPIN_SECONDS: f64 = 0.45;
/// How long the korok takes to shrink to nothing at the end.
const SHRINK_SECONDS: f64 = 0.15;
/// How long before the end the closing puff of leaves starts.
const CLOSING_PUFF_LEAD_SECONDS: f64 = 0.1;
const PUFF_HEIGHT_METRES: f64 = 0.5;

const AHEAD_OF_CATCHER_METRES: f64 = 2.4;
const RIGHT_OF_CATCHER_METRES: f64 = 1.1;
const ABOVE_CATCHER_METRES: f64 = 0.85;
/// A diver's feet count as no lower than this, so that the korok dances on the water, not under it.
const LOWEST_CATCHER_HEIGHT_METRES: f64 = -0.8;

pub(super) struct CatchDance {
    pub korok: KorokId,
    pub catcher: PlayerId,
    pub position: DVec3,
    animator: KorokAnimator,
    start_position: DVec3,
    start_seconds: f64,
}

impl CatchDance {
    pub(super) fn new(
        korok: KorokId,
        catcher: PlayerId,
        position: DVec3,
        now_seconds: f64,
    ) -> Self {
        Self {
            korok,
            catcher,
            position,
            animator: KorokAnimator::cheering(korok),
            start_position: position,
            start_seconds: now_seconds,
        }
    }

    pub(super) fn is_dancing(&self, now_seconds: f64) -> bool {
        now_seconds - self.start_seconds < DANCE_SECONDS
    }

    pub(super) fn is_over(&self, now_seconds: f64) -> bool {
        now_seconds - self.start_seconds > DANCE_SECONDS + PUFF_SECONDS
    }

    pub(super) fn draw(&mut self, contents: &SceneContents, time: FrameTime, frame: &mut Frame) {
        let age_seconds = time.now_seconds - self.start_seconds;
        self.draw_puffs(age_seconds, frame);
        if age_seconds < DANCE_SECONDS
            && let Some(catcher) = contents.hunter_pose(self.catcher)
        {
            let model = self.animate_korok(catcher, age_seconds, time);
            frame.models.push(model);
        }
    }

    /// Draws one puff of leaves where the korok appears, and another where it vanishes.
    fn draw_puffs(&self, age_seconds: f64, frame: &mut Frame) {
        let rng_seed = u64::from(self.korok.0);
        let lift = DVec3::Y * PUFF_HEIGHT_METRES;
        draw_leaf_puff(self.start_position + lift, age_seconds, rng_seed, frame);
        let closing_age_seconds = age_seconds - DANCE_SECONDS + CLOSING_PUFF_LEAD_SECONDS;
        draw_leaf_puff(self.position + lift, closing_age_seconds, !rng_seed, frame);
    }

    fn animate_korok(&mut self, catcher: &Pose, age_seconds: f64, time: FrameTime) -> PosedModel {
        let flown = smoothstep(0.0, FLY_IN_SECONDS, age_seconds);
        self.position = self.start_position.lerp(dance_position(catcher), flown);

        let facing_catcher = direction_to_yaw((catcher.position - self.position).xz());
        let spin = TAU * smoothstep(0.0, SPIN_SECONDS, age_seconds);
        let pose = Pose::standing(self.position, facing_catcher + spin);
        PosedModel {
            scale: smoothstep(DANCE_SECONDS, DANCE_SECONDS - SHRINK_SECONDS, age_seconds) as f32,
            ..self.animator.animate(&pose, time)
        }
    }
}

/// The catcher may be running at ten metres a second, so the korok flies along in front of them.
fn dance_position(catcher: &Pose) -> DVec3 {
    let ahead = yaw_to_direction(catcher.yaw);
    let offset = ahead * AHEAD_OF_CATCHER_METRES + ahead.perp() * RIGHT_OF_CATCHER_METRES;
    let height = catcher.position.y.max(LOWEST_CATCHER_HEIGHT_METRES);
    catcher.position.with_y(height) + DVec3::new(offset.x, ABOVE_CATCHER_METRES, offset.y)
}
