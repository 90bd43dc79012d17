//! Brings hunters and koroks to life: from where they are and how they move, to a posed figure.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{BoneChannel, Clip, Model, Posture},
    palette::PALETTE,
};
use korok_shared::{
    math::{Rng, angle_difference, direction_to_yaw, smoothstep},
    movement::Stance,
    protocol::KorokId,
    session::Pose,
};

use super::frame::{FacialExpression, PosedModel};

/// Each clip, and its loops per second. Running goes by distance, so that feet do not slide.
const CLIPS: [(Clip, f32); 8] = [
    (Clip::Idle, 0.28),
    (Clip::Run, 0.0),
    (Clip::Jump, 0.0),
    (Clip::Fall, 1.6),
    (Clip::Swim, 0.9),
    (Clip::Glide, 0.7),
    (Clip::Lift, 1.4),
    (Clip::Cheer, 1.3),
];
/// How quickly one clip gives way to another, and the body turns, per second.
const EASING: f32 = 13.0;
/// Metres covered by one loop of the run, at a stroll and for each metre per second more.
const STRIDE: (f64, f64) = (0.55, 0.3);
/// The farthest that the eyes turn from straight ahead, in radians. They give up on what is behind.
const MAX_GLANCE: f32 = 1.3;
const BREATHS_PER_SECOND: f32 = 0.55;
const BLINK_SECONDS: f64 = 0.16;
/// One blink falls somewhere in the first half of each period, so they are 2 to 6 s apart.
const BLINK_PERIOD: f64 = 4.0;

/// How far one loop of the run, which is two steps, goes at a speed.
pub(crate) fn stride_length_metres(speed: f64) -> f64 {
    STRIDE.0 + STRIDE.1 * speed
}

/// What animation remembers of one character from frame to frame.
pub(super) struct Actor {
    /// Sets it apart from the others, so that a crowd does not move in step.
    whim: u64,
    weights: [f32; CLIPS.len()],
    strides: f32,
    yaw: f64,
    /// To the left and up, in radians: where the eyes point, and the head, which follows them.
    eyes: Vec2,
    head: Vec2,
    /// From 1 on a hard landing, dying away.
    squash: f32,
    fall_speed: f64,
    pub seconds_at_work: f64,
    pub cheering_until: f64,
    pub talking_until: f64,
}

impl Actor {
    pub(super) fn new(whim: u64, pose: &Pose) -> Self {
        Self {
            whim,
            weights: [0.0; CLIPS.len()],
            strides: 0.0,
            yaw: pose.yaw,
            eyes: Vec2::ZERO,
            head: Vec2::ZERO,
            squash: 0.0,
            fall_speed: 0.0,
            seconds_at_work: 0.0,
            cheering_until: f64::MIN,
            talking_until: f64::MIN,
        }
    }

    /// `interest` is the foot of something for the eyes to go to.
    pub(super) fn hunter(
        &mut self,
        pose: &Pose,
        colour: Vec3,
        interest: Option<DVec3>,
        time: FrameTime,
    ) -> PosedModel {
        // The body faces its work or the way that it runs, and otherwise the way the player looks.
        let to_interest = interest.map(|at| at - pose.position - DVec3::Y * 0.7);
        let is_working = pose.stance == Stance::Working;
        let facing = match to_interest {
            Some(work) if is_working => direction_to_yaw(work.xz()),
            _ if pose.velocity.xz().length() > 1.0 => direction_to_yaw(pose.velocity.xz()),
            _ => pose.yaw,
        };
        self.yaw += angle_difference(self.yaw, facing) * f64::from(time.easing());
        self.seconds_at_work = if is_working {
            self.seconds_at_work + time.delta_seconds
        } else {
            0.0
        };
        self.look(pose, to_interest, time);

        self.squash *= 1.0 - 0.7 * time.easing();
        if pose.stance == Stance::Standing {
            self.squash = self
                .squash
                .max(smoothstep(2.0, 14.0, self.fall_speed) as f32);
        }
        self.fall_speed = if pose.stance == Stance::Airborne {
            -pose.velocity.y
        } else {
            0.0
        };

        let mut posture = self.posture(Model::Hunter, pose, time);
        posture.nudge("root", BoneChannel::Stretch, -0.3 * self.squash);
        posture.nudge("head", BoneChannel::Yaw, (0.55 * self.head.x).to_degrees());
        posture.nudge("head", BoneChannel::Pitch, (0.4 * self.head.y).to_degrees());
        let gaze = (self.eyes - 0.4 * self.head) * Vec2::new(-1.3, 1.3);
        let face = FacialExpression {
            gaze: gaze.clamp_length_max(1.0),
            ..self.face(time)
        };
        let figure = PosedModel::new(Model::Hunter, pose.position, self.yaw);
        PosedModel {
            bone_matrices: posture.bones(),
            colour,
            face,
            glow: 0.12,
            ..figure
        }
    }

    /// The leaf over a hunter, which unfurls as they start to glide.
    pub(super) fn glider(&self, hunter: &PosedModel, time: FrameTime) -> Option<PosedModel> {
        let clip = CLIPS.iter().position(|&(clip, _)| clip == Clip::Glide)?;
        let mut posture = Model::Glider.posture();
        posture.play(Clip::Idle, self.phase(CLIPS[clip].1, time), 1.0);
        let position = hunter.position + DVec3::Y * f64::from(1.0 - self.weights[clip]) * 1.8;
        let figure = PosedModel::new(Model::Glider, position, hunter.yaw.into());
        (self.weights[clip] > 0.1).then(|| PosedModel {
            bone_matrices: posture.bones(),
            scale: self.weights[clip],
            ..figure
        })
    }

    fn look(&mut self, pose: &Pose, to_interest: Option<DVec3>, time: FrameTime) {
        let glance =
            |yaw: f64, pitch: f64| Vec2::new(angle_difference(self.yaw, yaw) as f32, pitch as f32);
        let drawn = to_interest
            .map(|way| glance(direction_to_yaw(way.xz()), way.y.atan2(way.xz().length())));
        let own = glance(pose.yaw, pose.pitch);
        let wanted = drawn
            .filter(|it| it.x.abs() < MAX_GLANCE)
            .unwrap_or(own.with_x(own.x.sin()));
        self.eyes = self.eyes.lerp(wanted, time.easing().sqrt());
        self.head = self.head.lerp(self.eyes, time.easing().powf(1.4));
    }

    pub(super) fn korok(&mut self, id: KorokId, pose: &Pose, time: FrameTime) -> PosedModel {
        let mut posture = self.posture(Model::Korok, pose, time);
        posture.play(Clip::Breathe, self.phase(BREATHS_PER_SECOND, time), 1.0);
        PosedModel {
            variant: id.0 as usize,
            bone_matrices: posture.bones(),
            colour: PALETTE.mask_colour(id.0),
            face: self.face(time),
            glow: 1.0,
            ..PosedModel::new(Model::Korok, pose.position, pose.yaw)
        }
    }

    fn posture(&mut self, model: Model, pose: &Pose, time: FrameTime) -> Posture {
        let speed = pose.velocity.xz().length();
        self.strides = (self.strides
            + (speed * time.delta_seconds / stride_length_metres(speed)) as f32)
            .fract();
        let brisk = if model == Model::Korok { 1.2 } else { 6.0 };
        let pace = smoothstep(0.0, brisk, speed).sqrt() as f32;
        let wanted = |clip: Clip| match (pose.stance, clip) {
            (Stance::Swimming | Stance::Flying, _) => f32::from(clip == Clip::Swim),
            (Stance::Gliding, _) => f32::from(clip == Clip::Glide),
            (Stance::Working, _) => f32::from(clip == Clip::Lift),
            (Stance::Airborne, _) if pose.velocity.y > 0.0 => f32::from(clip == Clip::Jump),
            (Stance::Airborne, _) => f32::from(clip == Clip::Fall),
            (_, Clip::Run) => pace,
            (_, Clip::Cheer) if time.now_seconds < self.cheering_until => 1.0 - pace,
            (_, Clip::Idle) if time.now_seconds >= self.cheering_until => 1.0 - pace,
            _ => 0.0,
        };
        self.weights = std::array::from_fn(|index| {
            self.weights[index] + (wanted(CLIPS[index].0) - self.weights[index]) * time.easing()
        });

        let mut posture = model.posture();
        for ((clip, rate), weight) in CLIPS.into_iter().zip(self.weights) {
            let phase = if clip == Clip::Run {
                self.strides
            } else {
                self.phase(rate, time)
            };
            posture.play(clip, phase, weight);
        }
        posture
    }

    fn phase(&self, loops_per_second: f32, time: FrameTime) -> f32 {
        (time.now_seconds * f64::from(loops_per_second) + Rng::new(&[self.whim]).next_f64()).fract()
            as f32
    }

    fn face(&self, time: FrameTime) -> FacialExpression {
        let periods = time.now_seconds / BLINK_PERIOD + Rng::new(&[self.whim]).next_f64();
        let due = Rng::new(&[self.whim, periods as u64]).range(0.05, 0.5);
        let since = (periods.fract() - due) * BLINK_PERIOD;
        let is_vocal = time.now_seconds < self.cheering_until.max(self.talking_until);
        FacialExpression {
            gaze: Vec2::ZERO,
            blink: smoothstep(BLINK_SECONDS / 2.0, 0.02, since.abs()) as f32,
            mouth: f32::from(is_vocal) * (0.75 + 0.22 * (self.phase(4.0, time) * TAU).sin()),
        }
    }
}

/// The time of a frame, and how long it has been since the last, in seconds.
#[derive(Clone, Copy)]
pub(crate) struct FrameTime {
    pub now_seconds: f64,
    pub delta_seconds: f64,
}

impl FrameTime {
    fn easing(self) -> f32 {
        1.0 - (-EASING * self.delta_seconds as f32).exp()
    }
}
