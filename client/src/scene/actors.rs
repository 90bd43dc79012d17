//! Brings hunters and koroks to life: from where they are and how they move, to a posed figure.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{Clip, Model, Move, Posture},
    palette::PALETTE,
};
use korok_shared::{
    math::{Dice, smoothstep, turn_between, yaw_of},
    movement::Stance,
    protocol::KorokId,
    session::Pose,
};

use super::frame::{Face, Figure};

/// Each clip, and its loops per second. Running goes by distance instead, so that feet do not slide.
const CLIPS: [(Clip, f32); 6] = [
    (Clip::Idle, 0.28),
    (Clip::Run, 0.0),
    (Clip::Jump, 0.0),
    (Clip::Fall, 1.6),
    (Clip::Swim, 0.9),
    (Clip::Cheer, 1.3),
];
/// How quickly one clip gives way to another, and the body turns, per second.
const EASING: f32 = 13.0;
/// Metres covered by one loop of the run, at a stroll and for each metre per second more.
const STRIDE: (f64, f64) = (0.55, 0.3);
const BREATHS_PER_SECOND: f32 = 0.55;
const BLINK_SECONDS: f64 = 0.16;
/// One blink falls somewhere in the first half of each period, so they are 2 to 6 s apart.
const BLINK_PERIOD: f64 = 4.0;

/// What animation remembers of one character from frame to frame.
pub(super) struct Actor {
    /// Sets it apart from the others, so that a crowd does not move in step.
    whim: u64,
    weights: [f32; CLIPS.len()],
    strides: f32,
    yaw: f64,
    pub cheering_until: f64,
}

impl Actor {
    pub(super) fn new(whim: u64, pose: &Pose) -> Self {
        Self {
            whim,
            weights: [0.0; CLIPS.len()],
            strides: 0.0,
            yaw: pose.yaw,
            cheering_until: f64::MIN,
        }
    }

    pub(super) fn hunter(&mut self, pose: &Pose, colour: Vec3, time: Time) -> Figure {
        // The body faces the way that it runs, and the head the way that the player looks.
        let is_moving = pose.velocity.xz().length() > 1.0;
        let wanted = if is_moving { yaw_of(pose.velocity.xz()) } else { pose.yaw };
        self.yaw += turn_between(self.yaw, wanted) * f64::from(time.easing());
        let glance = Vec2::new(turn_between(self.yaw, pose.yaw).sin() as f32, pose.pitch as f32);

        let mut posture = self.posture(Model::Hunter, pose, time);
        posture.nudge("head", Move::Yaw, glance.x * 45.0);
        posture.nudge("head", Move::Pitch, glance.y * 22.0);
        let face = Face { gaze: glance * Vec2::new(-1.0, 0.7), ..self.face(time) };
        let figure = Figure::new(Model::Hunter, pose.position, self.yaw);
        Figure { bones: posture.bones(), colour, face, glow: 0.12, ..figure }
    }

    pub(super) fn korok(&mut self, id: KorokId, pose: &Pose, time: Time) -> Figure {
        let mut posture = self.posture(Model::Korok, pose, time);
        posture.play(Clip::Breathe, self.phase(BREATHS_PER_SECOND, time), 1.0);
        let mut dice = Dice::new(&[id.0.into()]);
        Figure {
            variant: dice.below(256),
            bones: posture.bones(),
            colour: PALETTE.mask(dice.below(256) as u32),
            face: self.face(time),
            glow: 1.0,
            ..Figure::new(Model::Korok, pose.position, pose.yaw)
        }
    }

    fn posture(&mut self, model: Model, pose: &Pose, time: Time) -> Posture {
        let speed = pose.velocity.xz().length();
        self.strides =
            (self.strides + (speed * time.elapsed / (STRIDE.0 + STRIDE.1 * speed)) as f32).fract();
        let brisk = if model == Model::Korok { 1.2 } else { 6.0 };
        let pace = smoothstep(0.0, brisk, speed).sqrt() as f32;
        let wanted = |clip: Clip| match (pose.stance, clip) {
            (Stance::Swimming | Stance::Flying, _) => f32::from(clip == Clip::Swim),
            (Stance::Airborne, _) if pose.velocity.y > 0.0 => f32::from(clip == Clip::Jump),
            (Stance::Airborne, _) => f32::from(clip == Clip::Fall),
            (_, Clip::Run) => pace,
            (_, Clip::Cheer) if time.now < self.cheering_until => 1.0 - pace,
            (_, Clip::Idle) if time.now >= self.cheering_until => 1.0 - pace,
            _ => 0.0,
        };
        self.weights = std::array::from_fn(|index| {
            self.weights[index] + (wanted(CLIPS[index].0) - self.weights[index]) * time.easing()
        });

        let mut posture = model.posture();
        for ((clip, rate), weight) in CLIPS.into_iter().zip(self.weights) {
            let phase = if clip == Clip::Run { self.strides } else { self.phase(rate, time) };
            posture.play(clip, phase, weight);
        }
        posture
    }

    fn phase(&self, loops_per_second: f32, time: Time) -> f32 {
        (time.now * f64::from(loops_per_second) + Dice::new(&[self.whim]).unit()).fract() as f32
    }

    fn face(&self, time: Time) -> Face {
        let periods = time.now / BLINK_PERIOD + Dice::new(&[self.whim]).unit();
        let due = Dice::new(&[self.whim, periods as u64]).between(0.05, 0.5);
        let since = (periods.fract() - due) * BLINK_PERIOD;
        let is_cheering = time.now < self.cheering_until;
        Face {
            gaze: Vec2::ZERO,
            blink: smoothstep(BLINK_SECONDS / 2.0, 0.02, since.abs()) as f32,
            mouth: f32::from(is_cheering) * (0.8 + 0.2 * (self.phase(4.0, time) * TAU).sin()),
        }
    }
}

/// The time of a frame, and how long it has been since the last, in seconds.
#[derive(Clone, Copy)]
pub(crate) struct Time {
    pub now: f64,
    pub elapsed: f64,
}

impl Time {
    fn easing(self) -> f32 {
        1.0 - (-EASING * self.elapsed as f32).exp()
    }
}

/// Someone standing still.
pub(crate) fn standing(position: DVec3, yaw: f64) -> Pose {
    Pose { position, velocity: DVec3::ZERO, yaw, pitch: 0.0, stance: Stance::Standing }
}
