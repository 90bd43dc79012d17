//! Animates a hunter and the prop that they hold.
//!
//! Procedural animation is layered over the blended clips: the body turns and leans, the eyes and
//! the head look at a target, and a hard landing squashes the whole model.

mod gear;

use glam::{DVec3, Mat4, Vec2, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{BoneChannel, Hunter, HunterBone, HunterClip, SkeletonPose},
    palette::PALETTE,
};
use korok_shared::{
    math::{angle_difference, direction_to_yaw, smoothstep},
    movement::{EYE_HEIGHT, Stance},
    protocol::PlayerId,
    session::Pose,
    world::{Prop, PropKind},
};

use super::{
    animator::{Animator, MotionKind, smoothing_factor},
    contents::SceneHunter,
};
use crate::frame::{FacialExpression, Frame, FrameTime, PosedModel, PropOffset};

/// The speed at which the run has its whole weight, in metres per second.
const FULL_RUN_SPEED: f64 = 6.0;
/// Above this speed, in metres per second, the body faces the way that it moves.
const FACE_VELOCITY_SPEED: f64 = 1.0;
/// A hunter whose head is this near the camera would fill the view, so only the shadow is drawn.
const HIDE_WITHIN_METRES: f64 = 0.75;
const NIGHT_GLOW: f32 = 0.12;

/// The height above the feet from which the direction to a look target is measured.
const LOOK_ORIGIN_HEIGHT_METRES: f64 = 0.7;
/// The eyes give up on a target that is farther than this from straight ahead.
const MAX_LOOK_RADIANS: f32 = 1.3;
/// The fraction of a look to the side that the head turns through.
const HEAD_YAW_FRACTION: f32 = 0.55;
/// The fraction of a look up or down that the head turns through.
const HEAD_PITCH_FRACTION: f32 = 0.4;

/// The fall speed, in metres per second, up to which a landing does not squash the model.
const SOFT_LANDING_SPEED: f64 = 2.0;
/// The fall speed, in metres per second, from which a landing squashes the model fully.
const HARD_LANDING_SPEED: f64 = 14.0;
/// The fraction of its height that the model loses in the hardest landing.
const MAX_SQUASH: f32 = 0.3;

/// How far the body leans for each metre per second squared of sideways acceleration, in radians.
const LEAN_PER_ACCELERATION: f64 = 0.014;
const MAX_LEAN_RADIANS: f64 = 0.28;
/// The height above the feet of the point that a glider's passenger swings from.
const GLIDE_PIVOT_METRES: f32 = 2.1;

/// A glide that is steeper than this is a dive.
const LEVEL_GLIDE_DEGREES: f32 = 13.0;
const MAX_DIVE_DEGREES: f32 = 35.0;
const TUMBLE_SECONDS: f64 = 0.7;

const STONE_LIFT_METRES: f64 = 1.25;
const STONE_LIFT_START_SECONDS: f64 = 0.5;
const STONE_LIFT_END_SECONDS: f64 = 2.0;
const STONE_SHAKE_STRENGTH: f64 = 0.25;
const BUSH_SHAKE_STRENGTH: f64 = 1.5;

pub(super) struct HunterAnimator {
    pub animator: Animator,
    pub shoved_at_seconds: f64,
    body_yaw: f64,
    /// How far the body leans to its left.
    lean_radians: f32,
    /// How steeply the hunter is moving up, in degrees. A swimmer points that way.
    travel_pitch_degrees: f32,
    /// Where the eyes point relative to the body, in radians to the left and upward.
    eye_angles: Vec2,
    /// The same angles for the head, which lags behind the eyes.
    head_angles: Vec2,
    /// How squashed the model is. This is 1 just after a hard landing, and decays to 0.
    squash: f32,
    /// The downward speed in the previous frame, or zero if the hunter was not airborne.
    fall_speed: f64,
    /// How long the hunter has been lifting or shaking without a break.
    working_seconds: f64,
}

impl HunterAnimator {
    pub(super) fn new(id: PlayerId, pose: &Pose) -> Self {
        Self {
            animator: Animator::new(id.0.into()),
            shoved_at_seconds: f64::MIN,
            body_yaw: pose.yaw,
            lean_radians: 0.0,
            travel_pitch_degrees: 0.0,
            eye_angles: Vec2::ZERO,
            head_angles: Vec2::ZERO,
            squash: 0.0,
            fall_speed: 0.0,
            working_seconds: 0.0,
        }
    }

    /// Advances the animation to `time`. `look_target` is the foot of something to look at.
    pub(super) fn update(&mut self, pose: &Pose, look_target: Option<DVec3>, time: FrameTime) {
        let to_target =
            look_target.map(|target| target - pose.position - DVec3::Y * LOOK_ORIGIN_HEIGHT_METRES);
        self.turn_body(pose, to_target, time);
        self.turn_eyes_and_head(pose, to_target, time);
        self.update_squash(pose, time);
        if pose.stance == Stance::Working {
            self.working_seconds += time.delta_seconds;
        } else {
            self.working_seconds = 0.0;
        }
        self.animator.update(pose, FULL_RUN_SPEED, time);
    }

    /// Adds the hunter to a frame, with what they wear and carry. `sweep` is how far through a gust
    /// they are, if they are making one.
    pub(super) fn draw(
        &self,
        hunter: &SceneHunter,
        sweep: Option<f64>,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        let feet = hunter.pose.position;
        let head = feet + DVec3::Y * EYE_HEIGHT;
        let body = PosedModel {
            colour: PALETTE.player_colour(hunter.colour),
            face: self.expression(time),
            glow: NIGHT_GLOW,
            is_shadow_only: head.distance(frame.camera.position) < HIDE_WITHIN_METRES,
            ..PosedModel::new(&self.skeleton(sweep, time), feet, self.body_yaw)
        };
        let body = body.transformed(self.lean() * self.tumble(time));
        gear::draw_lantern_light(&body, frame);
        let garments = gear::garments(&body, hunter.outfit);
        frame.models.push(body);
        frame.models.extend(garments);

        let glider = gear::glider(
            hunter.outfit.glider,
            &self.animator,
            feet,
            self.body_yaw,
            time,
        );
        let board = gear::board(&self.animator, feet, self.body_yaw, &frame.world);
        for model in glider.into_iter().chain(board) {
            frame.models.push(model.transformed(self.lean()));
        }
        frame
            .models
            .extend(sweep.map(|sweep| gear::sweeping_leaf(&hunter.pose, sweep)));
    }

    /// A runner leans from the feet. Someone who glides swings out from under the leaf, and tips
    /// forward in a dive.
    fn lean(&self) -> Mat4 {
        let gliding = self.animator.weight(MotionKind::Glide);
        let pivot = Vec3::Y * GLIDE_PIVOT_METRES * gliding;
        let dive = (self.travel_pitch_degrees + LEVEL_GLIDE_DEGREES).clamp(-MAX_DIVE_DEGREES, 0.0);
        Mat4::from_translation(pivot)
            * Mat4::from_rotation_z(self.lean_radians * (1.0 + gliding))
            * Mat4::from_rotation_x(1.5 * dive.to_radians() * gliding)
            * Mat4::from_translation(-pivot)
    }

    /// A shoved hunter turns one somersault.
    fn tumble(&self, time: FrameTime) -> Mat4 {
        let turns = smoothstep(
            0.0,
            TUMBLE_SECONDS,
            time.now_seconds - self.shoved_at_seconds,
        );
        let pivot = Vec3::Y * 0.8;
        Mat4::from_translation(pivot)
            * Mat4::from_rotation_x(-std::f32::consts::TAU * turns as f32)
            * Mat4::from_translation(-pivot)
    }

    /// How a prop moves while this hunter works on it: a stone is lifted, and a bush is shaken.
    pub(super) fn held_prop_offset(&self, prop: &Prop, time: FrameTime) -> PropOffset {
        if prop.kind != PropKind::Stone {
            return PropOffset::shake(prop.position, BUSH_SHAKE_STRENGTH, time.now_seconds);
        }
        let lifted = smoothstep(
            STONE_LIFT_START_SECONDS,
            STONE_LIFT_END_SECONDS,
            self.working_seconds,
        );
        PropOffset {
            lift_metres: (STONE_LIFT_METRES * lifted) as f32,
            ..PropOffset::shake(prop.position, STONE_SHAKE_STRENGTH, time.now_seconds)
        }
    }

    /// The body faces its work or the way that it runs, and otherwise the way the player looks.
    fn turn_body(&mut self, pose: &Pose, to_target: Option<DVec3>, time: FrameTime) {
        let velocity = pose.velocity.xz();
        let target_yaw = match to_target {
            Some(to_work) if pose.stance == Stance::Working => direction_to_yaw(to_work.xz()),
            _ if velocity.length() > FACE_VELOCITY_SPEED => direction_to_yaw(velocity),
            _ => pose.yaw,
        };
        let smoothing = smoothing_factor(time);
        let turn = angle_difference(self.body_yaw, target_yaw) * f64::from(smoothing);
        self.body_yaw += turn;

        let acceleration = velocity.length() * turn / time.delta_seconds.max(1e-3);
        let lean =
            (LEAN_PER_ACCELERATION * acceleration).clamp(-MAX_LEAN_RADIANS, MAX_LEAN_RADIANS);
        self.lean_radians += (lean as f32 - self.lean_radians) * smoothing.powf(1.4);
        let pitch = pose.velocity.y.atan2(velocity.length() + 1.0).to_degrees() as f32;
        self.travel_pitch_degrees += (pitch - self.travel_pitch_degrees) * smoothing.powf(1.4);
    }

    /// The eyes go quickly to the target, or else to where the player aims, and the head follows.
    fn turn_eyes_and_head(&mut self, pose: &Pose, to_target: Option<DVec3>, time: FrameTime) {
        let relative_to_body = |yaw: f64, pitch: f64| {
            Vec2::new(angle_difference(self.body_yaw, yaw) as f32, pitch as f32)
        };
        let target_angles = to_target.map(|offset| {
            let pitch = offset.y.atan2(offset.xz().length());
            relative_to_body(direction_to_yaw(offset.xz()), pitch)
        });
        let wanted = match target_angles {
            Some(angles) if angles.x.abs() < MAX_LOOK_RADIANS => angles,
            _ => {
                // The sine eases the eyes back to the front as the player's aim passes behind.
                let aim = relative_to_body(pose.yaw, pose.pitch);
                aim.with_x(aim.x.sin())
            }
        };
        let smoothing = smoothing_factor(time);
        self.eye_angles = self.eye_angles.lerp(wanted, smoothing.sqrt());
        self.head_angles = self.head_angles.lerp(self.eye_angles, smoothing.powf(1.4));
    }

    fn update_squash(&mut self, pose: &Pose, time: FrameTime) {
        self.squash *= 1.0 - 0.7 * smoothing_factor(time);
        if pose.stance == Stance::Standing {
            let impact = smoothstep(SOFT_LANDING_SPEED, HARD_LANDING_SPEED, self.fall_speed);
            self.squash = self.squash.max(impact as f32);
        }
        self.fall_speed = if pose.stance == Stance::Airborne {
            -pose.velocity.y
        } else {
            0.0
        };
    }

    fn skeleton(&self, sweep: Option<f64>, time: FrameTime) -> SkeletonPose<Hunter> {
        let mut skeleton = self
            .animator
            .blend_clips::<Hunter>(|motion| Some(clip_for(motion)), time);
        let stretch = -MAX_SQUASH * self.squash;
        let head_yaw = (HEAD_YAW_FRACTION * self.head_angles.x).to_degrees();
        let head_pitch = (HEAD_PITCH_FRACTION * self.head_angles.y).to_degrees();
        skeleton.add_offset(HunterBone::Root, BoneChannel::Stretch, stretch);
        let dive = self.travel_pitch_degrees * self.animator.weight(MotionKind::Swim);
        skeleton.add_offset(HunterBone::Hips, BoneChannel::Pitch, dive);
        skeleton.add_offset(HunterBone::Head, BoneChannel::Yaw, head_yaw);
        skeleton.add_offset(HunterBone::Head, BoneChannel::Pitch, head_pitch);
        if let Some(sweep) = sweep {
            let raised = (std::f64::consts::PI * sweep).sin() as f32;
            skeleton.add_offset(HunterBone::ArmR, BoneChannel::Pitch, 85.0 * raised);
            skeleton.add_offset(
                HunterBone::Chest,
                BoneChannel::Yaw,
                110.0 * (sweep as f32 - 0.5) * raised,
            );
        }
        skeleton
    }

    fn expression(&self, time: FrameTime) -> FacialExpression {
        // The pupils make up the part of the look that the head has not turned through. A gaze is
        // measured to the right, and these angles to the left.
        let gaze = (self.eye_angles - 0.4 * self.head_angles) * Vec2::new(-1.3, 1.3);
        FacialExpression {
            gaze: gaze.clamp_length_max(1.0),
            ..self.animator.expression(time)
        }
    }
}

fn clip_for(motion: MotionKind) -> HunterClip {
    match motion {
        MotionKind::Idle => HunterClip::Idle,
        MotionKind::Run => HunterClip::Run,
        MotionKind::Jump => HunterClip::Jump,
        MotionKind::Fall => HunterClip::Fall,
        MotionKind::Swim => HunterClip::Swim,
        MotionKind::Glide => HunterClip::Glide,
        MotionKind::Lift => HunterClip::Lift,
        MotionKind::Cheer => HunterClip::Cheer,
        MotionKind::Climb => HunterClip::Climb,
        MotionKind::Tread => HunterClip::Tread,
        MotionKind::Surf => HunterClip::Surf,
    }
}
