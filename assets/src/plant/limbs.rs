//! Clothes a skeleton in bark: a tapering tube along each limb.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::turtle::Joint;
use crate::{
    mesh::{Mesh, SolidVertex, quad},
    palette::PALETTE,
    smoothstep,
};

/// For each level of detail: the sides of the trunk, the radius of the thinnest wood that it has, in
/// metres, and how many joints it takes in one step. The boughs stay until they are under a pixel
/// wide, or crowns would float; the last is the trunk alone.
const LEVELS: [(u32, f32, usize); 4] = [(10, 0.0, 1), (6, 0.06, 1), (3, 0.13, 2), (3, 0.13, 3)];
/// The foot of a trunk, as heights and multiples of its radius. It goes on under the ground, so
/// that it meets a slope on every side.
const FOOT: [(f32, f32); 3] = [(-2.0, 2.0), (0.0, 1.4), (0.35, 1.08)];

pub(super) fn mesh(limbs: &[Vec<Joint>], bark: Vec3) -> Mesh<SolidVertex> {
    let mut mesh = Mesh::new();
    for (level, (trunk_sides, thinnest, stride)) in LEVELS.into_iter().enumerate() {
        let limbs = if level + 1 < LEVELS.len() {
            limbs
        } else {
            &limbs[..1]
        };
        for limb in limbs.iter().filter(|limb| limb[0].radius >= thinnest) {
            let thick_enough = limb
                .iter()
                .take_while(|joint| joint.radius >= thinnest)
                .count();
            let mut joints = limb[..limb.len().min(thick_enough + 1)].to_vec();
            let base = limb[0];
            if base.depth == 0 {
                let foot = FOOT.map(|(height, spread)| Joint {
                    position: Vec3::Y * height,
                    radius: base.radius * spread,
                    ..base
                });
                joints.splice(..1, foot);
            } else {
                joints[0].frame = limb[1].frame;
            }
            let last = joints.len() - 1;
            let kept = (0..last).step_by(stride).chain([last]);
            joints = kept.map(|index| joints[index]).collect();
            joints
                .last_mut()
                .into_iter()
                .for_each(|tip| tip.radius *= 0.3);
            tube(
                &mut mesh,
                &joints,
                trunk_sides.saturating_sub(3 * base.depth).max(3),
                bark,
            );
        }
        mesh.end_level();
    }
    mesh
}

fn tube(mesh: &mut Mesh<SolidVertex>, joints: &[Joint], sides: u32, bark: Vec3) {
    let ring = |joint: &Joint| {
        let youth = smoothstep(0.0, 3.5, joint.depth as f32);
        let footing = 0.7 + 0.3 * smoothstep(0.0, 3.0, joint.position.y);
        let colour = (bark * footing).lerp(PALETTE.land["twig"].0, youth);
        let joint = *joint;
        (0..sides).map(move |side| {
            let round = Vec2::from_angle(side as f32 / sides as f32 * TAU);
            let normal = joint.frame * Vec3::new(round.x, 0.0, -round.y);
            SolidVertex {
                position: joint.position + normal * joint.radius,
                normal,
                colour,
            }
        })
    };
    let panel = |index: u32| {
        let next = index - index % sides + (index + 1) % sides;
        quad([index, next, next + sides, index + sides])
    };
    let panels = (joints.len() as u32 - 1) * sides;
    mesh.add(joints.iter().flat_map(ring), (0..panels).flat_map(panel));
}
