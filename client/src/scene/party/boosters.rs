//! Giant mushrooms, which wobble when they are bounced on, and the rising air of updrafts.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::{model::Plaything, palette::PALETTE};
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    world::{Booster, BoosterKind},
};

use crate::{
    frame::{Frame, Particle, ParticleShape, PosedModel},
    hiding::distance_scale,
    scene::contents::SceneContents,
};

const RANGE_METRES: f64 = 150.0;
const MUSHROOM_SCALE: f64 = 2.45;
/// A mushroom wobbles until whoever bounced on it has risen this far.
const WOBBLE_METRES: f64 = 11.0;
const UPDRAFT_STRANDS: u64 = 46;
const UPDRAFT_RISES_PER_SECOND: f64 = 0.3;

pub(super) fn draw(booster: &Booster, contents: &SceneContents, frame: &mut Frame) {
    let distance = booster.position.distance(frame.camera.position);
    let presence = smoothstep(RANGE_METRES, 0.85 * RANGE_METRES, distance);
    if presence <= 0.0 {
        return;
    }
    match booster.kind {
        BoosterKind::Mushroom => {
            let foot = booster.position;
            let model =
                PosedModel::plaything(Plaything::Mushroom, foot, foot.x, MUSHROOM_SCALE * presence);
            frame.models.push(model.stretched(wobble(foot, contents)));
        }
        BoosterKind::Updraft => draw_updraft(booster, presence, frame),
    }
}

fn wobble(foot: DVec3, contents: &SceneContents) -> f64 {
    let poses = contents.hunters.iter().map(|hunter| hunter.pose);
    let mut rising =
        poses.filter(|pose| pose.velocity.y > 5.0 && pose.position.xz().distance(foot.xz()) < 9.0);
    rising.next().map_or(0.0, |pose| {
        let share = ((pose.position.y - foot.y) / WOBBLE_METRES).clamp(0.0, 1.0);
        -0.45 * (1.0 - share) * (1.5 * TAU * share).cos()
    })
}

fn draw_updraft(updraft: &Booster, presence: f64, frame: &mut Frame) {
    let scale = distance_scale(updraft.position, &frame.camera);
    for strand in 0..UPDRAFT_STRANDS {
        let mut rng = Rng::new(&[strand]);
        let (first_yaw, reach) = (rng.angle(), rng.range(0.4, 0.9));
        let point = |life: f64| {
            let outward = yaw_to_direction(first_yaw + 1.5 * TAU * life)
                * reach
                * updraft.kind.radius_metres();
            updraft.position + DVec3::new(outward.x, life * updraft.kind.height_metres(), outward.y)
        };
        // Squaring keeps most strands near the ground, where a runner will see them.
        let life = (UPDRAFT_RISES_PER_SECOND * frame.weather_time_seconds + rng.next_f64())
            .fract()
            .powf(1.5);
        let particle = if strand % 2 == 0 {
            let ends = [point(life + 0.06), point(life)];
            Particle::strip(ParticleShape::Streak, ends, 0.09 * scale, Vec3::ONE)
        } else {
            Particle::leaf(
                point(life),
                0.17 * scale,
                first_yaw + 20.0 * life,
                PALETTE.land["fern"].0,
            )
        };
        frame.particles.push(Particle {
            opacity: (presence * smoothstep(1.0, 0.7, life)) as f32,
            is_luminous: true,
            ..particle
        });
    }
}
