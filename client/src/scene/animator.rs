//! The animation that hunters and koroks share: cross-fading between motions, and the face.
//!
//! A character's stance and speed give each [`MotionKind`] a target weight, and the weights follow
//! their targets by exponential smoothing.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles};
use korok_assets::model::{SkeletonPose, TypedModel};
use korok_shared::{
    math::{Rng, smoothstep},
    movement::Stance,
    session::Pose,
    world::CLIFF_SLOPE,
};

use crate::frame::{FacialExpression, FrameTime};

/// How quickly one motion gives way to another, and how quickly a body turns.
const SMOOTHING_PER_SECOND: f32 = 13.0;
/// The length of a stride at the slowest walk.
const BASE_STRIDE_METRES: f64 = 0.55;
/// The metres that a stride gains for each metre per second of speed.
const STRIDE_PER_SPEED: f64 = 0.3;
/// A swimmer who is slower than this, in metres per second, treads water.
const MIN_SWIM_SPEED: f64 = 0.8;
/// Nothing on foot is as fast as this without surfing.
const MIN_SURF_SPEED: f64 = 11.2;
const BLINK_SECONDS: f64 = 0.16;
/// One blink falls somewhere in the first half of each period, so blinks are 2 to 6 s apart.
const BLINK_PERIOD_SECONDS: f64 = 4.0;
const MOUTH_FLAPS_PER_SECOND: f32 = 4.0;

/// The animation state of one character.
pub(super) struct Animator {
    /// Offsets the character's loops and blinks, so that a crowd does not move in step.
    rng_seed: u64,
    /// The blend weight of each of [`MotionKind::ALL`].
    weights: [f32; MotionKind::ALL.len()],
    /// How far through a stride the character is, from 0 to 1.
    stride_phase: f32,
    pub cheer_end_seconds: f64,
    pub talk_end_seconds: f64,
}

/// Something that a character can be doing. Each model maps these to its own clips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MotionKind {
    Idle,
    Run,
    Jump,
    Fall,
    Swim,
    Glide,
    Lift,
    Cheer,
    Climb,
    /// Treading water.
    Tread,
    Surf,
}

impl MotionKind {
    /// Every motion, in order of declaration.
    const ALL: [Self; 11] = [
        Self::Idle,
        Self::Run,
        Self::Jump,
        Self::Fall,
        Self::Swim,
        Self::Glide,
        Self::Lift,
        Self::Cheer,
        Self::Climb,
        Self::Tread,
        Self::Surf,
    ];

    /// The motion that a stance calls for, or `None` on foot, where several are blended.
    fn for_stance(pose: &Pose) -> Option<Self> {
        match pose.stance {
            Stance::Swimming | Stance::Flying if pose.velocity.length() < MIN_SWIM_SPEED => {
                Some(Self::Tread)
            }
            Stance::Swimming | Stance::Flying => Some(Self::Swim),
            Stance::Standing if is_surfing(pose) => Some(Self::Surf),
            Stance::Standing
                if pose.velocity.y > CLIFF_SLOPE * pose.velocity.xz().length().max(0.2) =>
            {
                Some(Self::Climb)
            }
            Stance::Gliding => Some(Self::Glide),
            Stance::Working => Some(Self::Lift),
            Stance::Airborne if pose.velocity.y > 0.0 => Some(Self::Jump),
            Stance::Airborne => Some(Self::Fall),
            _ => None,
        }
    }
}

impl Animator {
    pub(super) fn new(rng_seed: u64) -> Self {
        Self {
            rng_seed,
            weights: [0.0; MotionKind::ALL.len()],
            stride_phase: 0.0,
            cheer_end_seconds: f64::MIN,
            talk_end_seconds: f64::MIN,
        }
    }

    /// Advances the stride and the cross-fades. At `full_run_speed`, in metres per second, the run
    /// has its whole weight.
    pub(super) fn update(&mut self, pose: &Pose, full_run_speed: f64, time: FrameTime) {
        let speed = pose.velocity.xz().length();
        let strides = speed * time.delta_seconds / stride_length_metres(speed);
        self.stride_phase = (self.stride_phase + strides as f32).fract();

        let run_weight = smoothstep(0.0, full_run_speed, speed).sqrt() as f32;
        let motion_at_rest = if time.now_seconds < self.cheer_end_seconds {
            MotionKind::Cheer
        } else {
            MotionKind::Idle
        };
        for (motion, weight) in MotionKind::ALL.into_iter().zip(&mut self.weights) {
            let target = match MotionKind::for_stance(pose) {
                Some(only) => f32::from(motion == only),
                None if motion == MotionKind::Run => run_weight,
                None if motion == motion_at_rest => 1.0 - run_weight,
                None => 0.0,
            };
            *weight += (target - *weight) * smoothing_factor(time);
        }
    }

    /// Blends a model's clips by the current weights. A motion that has no clip adds nothing.
    pub(super) fn blend_clips<M: TypedModel>(
        &self,
        clip_for: impl Fn(MotionKind) -> Option<M::Clip>,
        time: FrameTime,
    ) -> SkeletonPose<M> {
        let mut skeleton = SkeletonPose::<M>::rest();
        for motion in MotionKind::ALL {
            if let Some(clip) = clip_for(motion) {
                skeleton.add_clip(clip, self.motion_phase(motion, time), self.weight(motion));
            }
        }
        skeleton
    }

    pub(super) fn weight(&self, motion: MotionKind) -> f32 {
        self.weights[motion as usize]
    }

    /// How far through its loop a motion is, from 0 to 1.
    pub(super) fn motion_phase(&self, motion: MotionKind, time: FrameTime) -> f32 {
        let loops_per_second = match motion {
            // Running goes by distance and not by time, so that the feet do not slide.
            MotionKind::Run => return self.stride_phase,
            MotionKind::Idle => 0.28,
            MotionKind::Jump => 0.0,
            MotionKind::Fall => 1.6,
            MotionKind::Swim => 0.9,
            MotionKind::Glide => 0.7,
            MotionKind::Lift => 1.4,
            MotionKind::Cheer => 1.3,
            MotionKind::Climb => 1.25,
            MotionKind::Tread | MotionKind::Surf => 0.6,
        };
        self.loop_phase(loops_per_second, time)
    }

    /// How far this character is through a loop that runs by the clock, from 0 to 1.
    pub(super) fn loop_phase(&self, loops_per_second: f32, time: FrameTime) -> f32 {
        (time.now_seconds * f64::from(loops_per_second) + self.phase_offset()).fract() as f32
    }

    /// The character's eyelids and mouth, with the eyes looking straight ahead.
    pub(super) fn expression(&self, time: FrameTime) -> FacialExpression {
        let periods = time.now_seconds / BLINK_PERIOD_SECONDS + self.phase_offset();
        let blink_phase = Rng::new(&[self.rng_seed, periods as u64]).range(0.05, 0.5);
        let seconds_from_blink = ((periods.fract() - blink_phase) * BLINK_PERIOD_SECONDS).abs();

        let is_vocal = time.now_seconds < self.cheer_end_seconds.max(self.talk_end_seconds);
        let flap = (self.loop_phase(MOUTH_FLAPS_PER_SECOND, time) * TAU).sin();
        FacialExpression {
            gaze: Vec2::ZERO,
            blink: smoothstep(BLINK_SECONDS / 2.0, 0.02, seconds_from_blink) as f32,
            mouth: if is_vocal { 0.75 + 0.22 * flap } else { 0.0 },
        }
    }

    fn phase_offset(&self) -> f64 {
        Rng::new(&[self.rng_seed]).next_f64()
    }
}

/// Whether a hunter rides their leaf. Their speed tells, so no message need say.
pub(crate) fn is_surfing(pose: &Pose) -> bool {
    pose.stance == Stance::Standing && pose.velocity.xz().length() > MIN_SURF_SPEED
}

/// The distance covered by one loop of the run, which is two steps, at a speed in metres a second.
pub(crate) fn stride_length_metres(speed: f64) -> f64 {
    BASE_STRIDE_METRES + STRIDE_PER_SPEED * speed
}

/// The fraction of the way to its target that a smoothed value moves in this frame. The
/// exponential makes the smoothing independent of the frame rate.
pub(super) fn smoothing_factor(time: FrameTime) -> f32 {
    1.0 - (-SMOOTHING_PER_SECOND * time.delta_seconds as f32).exp()
}
