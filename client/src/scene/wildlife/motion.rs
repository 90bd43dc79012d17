//! Where each animal is and how it is posed, as a function of the time and of its group's alarm.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{
    model::{
        Bird, BirdBone, BirdClip, BoneChannel, Fish, FishClip, Grazer, GrazerClip, SkeletonPose,
    },
    palette::PALETTE,
};
use korok_shared::math::{Rng, angle_difference, direction_to_yaw, smoothstep, yaw_to_direction};

use super::{Group, species::Animal};
use crate::frame::{Frame, PosedModel};

/// A fleeing animal has gone from sight after this long.
const ESCAPE_SECONDS: f64 = 6.0;

/// Poses one member of a group. `rng` is that member's own.
pub(super) fn pose(group: &Group, mut rng: Rng, frame: &Frame) -> PosedModel {
    let (colour_name, size, mut model) = match group.animal {
        Animal::Finch => ("finch", 1.15, pose_finch(group, &mut rng, frame)),
        Animal::Dove => ("dove", 2.6, pose_dove(group, &mut rng, frame)),
        Animal::Deer => ("deer", 1.05, pose_grazer(group, &mut rng, frame)),
        Animal::Rabbit => ("rabbit", 0.38, pose_grazer(group, &mut rng, frame)),
        Animal::Fish => ("fish", 0.9, pose_fish(group, &mut rng, frame)),
    };
    model.colour = PALETTE.land[colour_name].0 * rng.range(0.8, 1.1) as f32;
    model.scale *= size * rng.range(0.8, 1.1) as f32;
    model
}

/// An animal on land that rests near its home, or runs or flies from it.
struct Escape {
    /// The point on the ground under the animal.
    ground: DVec3,
    yaw: f64,
    /// How long it has been fleeing, which is zero at rest.
    seconds: f64,
    /// This falls to zero as the animal gets away, and rises again when it has come home.
    scale: f32,
}

impl Escape {
    fn new(group: &Group, spread_metres: f64, speed: f64, rng: &mut Rng, frame: &Frame) -> Self {
        let rest =
            group.home.xz() + yaw_to_direction(rng.angle()) * rng.range(0.2, 1.0) * spread_metres;
        let rest_yaw = rng.angle();
        let (delay_seconds, veer) = (rng.range(0.0, 0.35), rng.range(-0.7, 0.7));
        let (mut seconds, mut yaw, mut scale) = (0.0, rest_yaw, 1.0);
        if let Some(alarm) = group.alarm {
            let elapsed = (frame.time_seconds - alarm.at_seconds - delay_seconds).max(0.0);
            let returning = elapsed + 2.0 - group.animal.habits().alarm_seconds;
            if returning > 0.0 {
                scale = smoothstep(0.0, 1.5, returning);
            } else {
                seconds = elapsed.min(ESCAPE_SECONDS);
                let turn = angle_difference(rest_yaw, direction_to_yaw(alarm.away) + veer);
                yaw += turn * smoothstep(0.0, 0.25, seconds);
                scale = smoothstep(ESCAPE_SECONDS, ESCAPE_SECONDS - 1.0, seconds);
            }
        }
        let metres = speed * seconds * seconds / (seconds + 0.4);
        let position = rest + yaw_to_direction(yaw) * metres;
        Self {
            ground: DVec3::new(
                position.x,
                frame.world.terrain().height(position),
                position.y,
            ),
            yaw,
            seconds,
            scale: scale as f32,
        }
    }

    /// The weight of the clip of flight, from 0 to 1.
    fn haste(&self) -> f32 {
        smoothstep(0.0, 0.2, self.seconds) as f32
    }
}

fn loop_phase(loops_per_second: f64, rng: &mut Rng, frame: &Frame) -> f32 {
    (frame.time_seconds * loops_per_second * rng.range(0.85, 1.15) + rng.next_f64()).fract() as f32
}

fn pose_finch(group: &Group, rng: &mut Rng, frame: &Frame) -> PosedModel {
    let escape = Escape::new(group, 3.0, 8.0, rng, frame);
    let mut pose = SkeletonPose::<Bird>::rest();
    pose.add_clip(
        BirdClip::Idle,
        loop_phase(1.3, rng, frame),
        1.0 - escape.haste(),
    );
    pose.add_clip(BirdClip::Fly, loop_phase(7.0, rng, frame), escape.haste());
    let height = escape
        .ground
        .y
        .max(group.home.y.min(escape.ground.y + escape.seconds));
    let climb = rng.range(2.5, 5.0) * escape.seconds.powf(0.75);
    PosedModel {
        scale: escape.scale,
        ..PosedModel::new(&pose, escape.ground.with_y(height + climb), escape.yaw)
    }
}

fn pose_grazer(group: &Group, rng: &mut Rng, frame: &Frame) -> PosedModel {
    let is_rabbit = group.animal == Animal::Rabbit;
    let (speed, bounds_per_second) = if is_rabbit { (8.0, 3.4) } else { (12.5, 1.9) };
    let escape = Escape::new(group, 4.5, speed, rng, frame);
    let mut pose = SkeletonPose::<Grazer>::rest();
    // A rabbit's neck is short, so it dips less.
    let grazing = (1.0 - escape.haste()) * if is_rabbit { 0.35 } else { 1.0 };
    pose.add_clip(GrazerClip::Idle, loop_phase(0.09, rng, frame), grazing);
    pose.add_clip(
        GrazerClip::Run,
        loop_phase(bounds_per_second, rng, frame),
        escape.haste(),
    );
    PosedModel {
        variant: is_rabbit.into(),
        scale: escape.scale * smoothstep(-0.8, 0.0, escape.ground.y) as f32,
        ..PosedModel::new(&pose, escape.ground, escape.yaw)
    }
}

/// Goes round a circle with the rest of the group, and returns the position and the yaw.
fn orbit(
    group: &Group,
    radius_metres: f64,
    speed: f64,
    rng: &mut Rng,
    frame: &Frame,
) -> (DVec2, f64) {
    let start = Rng::new(&[group.rng_seed]).angle() + rng.range(0.0, 1.3);
    let angle = (start + frame.time_seconds * speed / radius_metres).rem_euclid(TAU);
    let outward = yaw_to_direction(angle) * radius_metres * rng.range(0.7, 1.2);
    (group.home.xz() + outward, angle + FRAC_PI_2)
}

fn pose_dove(group: &Group, rng: &mut Rng, frame: &Frame) -> PosedModel {
    let (position, yaw) = orbit(group, 24.0, 8.0, rng, frame);
    let swell = (0.7 * frame.time_seconds + rng.angle()).sin();
    let height = group.home.y.max(0.0) + rng.range(26.0, 34.0) + 1.5 * swell;
    let mut pose = SkeletonPose::<Bird>::rest();
    // A dove flaps to rise, and glides down again.
    pose.add_clip(
        BirdClip::Fly,
        loop_phase(3.5, rng, frame),
        0.25 + 0.75 * smoothstep(0.3, -0.3, swell) as f32,
    );
    pose.add_offset(BirdBone::Root, BoneChannel::Roll, 22.0);
    PosedModel::new(&pose, DVec3::new(position.x, height, position.y), yaw)
}

fn pose_fish(group: &Group, rng: &mut Rng, frame: &Frame) -> PosedModel {
    let (mut position, yaw) = orbit(group, 2.2, 0.7, rng, frame);
    let veer = DVec2::from_angle(rng.range(-1.2, 1.2));
    if let Some(alarm) = group.alarm {
        // The school bursts apart, and drifts back together.
        let share = (frame.time_seconds - alarm.at_seconds) / group.animal.habits().alarm_seconds;
        position += veer.rotate(alarm.away) * 4.0 * (PI * share.clamp(0.0, 1.0).powf(0.4)).sin();
    }
    let bed = frame.world.terrain().height(position);
    let height = (bed + rng.range(0.6, 2.0)).min(-0.45);
    let mut pose = SkeletonPose::<Fish>::rest();
    pose.add_clip(FishClip::Swim, loop_phase(2.2, rng, frame), 1.0);
    PosedModel::new(&pose, DVec3::new(position.x, height, position.y), yaw)
}
