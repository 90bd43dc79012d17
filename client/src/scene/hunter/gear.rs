//! What a hunter wears and carries: a hat, a cloak, a lantern, a glider, and the leaf that they
//! surf on and gust with.

use glam::{DVec3, Mat4, Quat, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{Glider, GliderClip, HunterBone, ModelId, Plaything, SkeletonPose},
    palette::PALETTE,
};
use korok_shared::{
    math::yaw_to_direction,
    protocol::{GliderLeaf, Outfit},
    session::Pose,
    world::World,
};

use crate::{
    frame::{Frame, FrameTime, Particle, PosedModel},
    scene::animator::{Animator, MotionKind},
};

/// The glider is drawn only while the glide has more than this blend weight.
const MIN_GLIDER_WEIGHT: f32 = 0.1;
/// The height above the hunter's feet of the point that the glider unfurls from.
const GLIDER_UNFURL_HEIGHT_METRES: f64 = 1.8;
/// The middle of the lantern in `hunter.toml`.
const LANTERN_REST_POSITION: Vec3 = Vec3::new(0.29, 0.495, 0.11);
const LANTERN_HALO_METRES: f32 = 0.9;

/// The hat and the cloak, which share the body's skeleton.
pub(super) fn garments(body: &PosedModel, outfit: Outfit) -> [PosedModel; 2] {
    [
        (ModelId::Hat, outfit.hat as usize),
        (ModelId::Cloak, outfit.cloak as usize),
    ]
    .map(|(model, variant)| PosedModel {
        model,
        variant,
        ..body.clone()
    })
}

pub(super) fn draw_lantern_light(body: &PosedModel, frame: &mut Frame) {
    if frame.night > 0.0 && !body.is_shadow_only {
        let bone = body.bone_matrices[usize::from(HunterBone::Lantern)];
        let offset = Quat::from_rotation_y(body.yaw) * bone.transform_point3(LANTERN_REST_POSITION);
        let position = body.position + offset.as_dvec3();
        let halo = Particle::glow(
            position,
            LANTERN_HALO_METRES,
            PALETTE.land["lamp"].0,
            frame.night,
        );
        frame.particles.push(halo);
    }
}

/// The leaf over the hunter, which unfurls as the glide fades in.
pub(super) fn glider(
    leaf: GliderLeaf,
    animator: &Animator,
    feet: DVec3,
    yaw: f64,
    time: FrameTime,
) -> Option<PosedModel> {
    let openness = animator.weight(MotionKind::Glide);
    if openness <= MIN_GLIDER_WEIGHT {
        return None;
    }
    let mut skeleton = SkeletonPose::<Glider>::rest();
    let phase = animator.motion_phase(MotionKind::Glide, time);
    skeleton.add_clip(GliderClip::Idle, phase, 1.0);
    let position = feet + DVec3::Y * f64::from(1.0 - openness) * GLIDER_UNFURL_HEIGHT_METRES;
    Some(PosedModel {
        scale: openness,
        colour: PALETTE.land[format!("glider_{leaf}").as_str()].0,
        ..PosedModel::new(&skeleton, position, yaw)
    })
}

/// The leaf under a hunter who surfs, which lies along the slope.
pub(super) fn board(
    animator: &Animator,
    feet: DVec3,
    yaw: f64,
    world: &World,
) -> Option<PosedModel> {
    let weight = animator.weight(MotionKind::Surf);
    (weight > MIN_GLIDER_WEIGHT).then(|| {
        let rise = world.gradient(feet.xz()).dot(yaw_to_direction(yaw));
        let leaf = PosedModel::plaything(
            Plaything::Leaf,
            feet + DVec3::Y * 0.1,
            yaw,
            1.4 * f64::from(weight),
        );
        leaf.transformed(Mat4::from_rotation_x(rise.atan() as f32))
    })
}

/// The leaf as it sweeps from a hunter's right to their left, `sweep` of the way across.
pub(super) fn sweeping_leaf(pose: &Pose, sweep: f64) -> PosedModel {
    let yaw = pose.yaw + 2.6 * (sweep - 0.5);
    let reach = yaw_to_direction(yaw) * 1.15;
    let position = pose.position + DVec3::new(reach.x, 0.95, reach.y);
    let leaf = PosedModel::plaything(Plaything::Leaf, position, yaw, 0.85);
    leaf.transformed(Mat4::from_rotation_x(0.35) * Mat4::from_rotation_z(0.9))
}
