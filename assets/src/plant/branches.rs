//! Builds a plant's bark mesh by sweeping a tapering tube along each branch of its skeleton.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::turtle::BranchJoint;
use crate::{
    mesh::{Mesh, SolidVertex},
    palette::PALETTE,
    smoothstep,
};

/// How much of the skeleton one level of detail keeps.
struct BranchLod {
    /// The number of sides of the trunk's tube. Branches have fewer.
    trunk_sides: u32,
    /// Wood that is thinner than this is left out.
    min_radius_metres: f32,
    /// One joint in this many is kept.
    joint_stride: usize,
    is_trunk_only: bool,
}

/// The boughs stay until they are under a pixel wide, or crowns would seem to float.
const LODS: [BranchLod; 4] = [
    BranchLod {
        trunk_sides: 10,
        min_radius_metres: 0.0,
        joint_stride: 1,
        is_trunk_only: false,
    },
    BranchLod {
        trunk_sides: 6,
        min_radius_metres: 0.06,
        joint_stride: 2,
        is_trunk_only: false,
    },
    BranchLod {
        trunk_sides: 3,
        min_radius_metres: 0.13,
        joint_stride: 3,
        is_trunk_only: false,
    },
    BranchLod {
        trunk_sides: 3,
        min_radius_metres: 0.13,
        joint_stride: 5,
        is_trunk_only: true,
    },
];

/// The flare at the foot of a trunk, as heights in metres with multiples of the trunk's radius. It
/// continues underground, so that it meets a slope on every side.
const ROOT_FLARE: [(f32, f32); 3] = [(-2.0, 2.0), (0.0, 1.4), (0.35, 1.08)];
/// Tubes have no end cap, so their last ring is narrowed by this factor.
const TIP_RADIUS_SCALE: f32 = 0.3;

pub(super) fn build_mesh(branches: &[Vec<BranchJoint>], bark_colour: Vec3) -> Mesh<SolidVertex> {
    let mut mesh = Mesh::new();
    for lod in &LODS {
        let branch_count = if lod.is_trunk_only { 1 } else { branches.len() };
        for branch in &branches[..branch_count] {
            let base = branch[0];
            if base.radius >= lod.min_radius_metres {
                let sides = lod.trunk_sides.saturating_sub(3 * base.depth).max(3);
                add_tube(&mut mesh, &tube_joints(branch, lod), sides, bark_colour);
            }
        }
        mesh.end_level();
    }
    mesh
}

/// Chooses the joints of a branch that get a ring of vertices at one level of detail.
fn tube_joints(branch: &[BranchJoint], lod: &BranchLod) -> Vec<BranchJoint> {
    let thick_joints = branch
        .iter()
        .take_while(|joint| joint.radius >= lod.min_radius_metres)
        .count();
    let mut joints = branch[..branch.len().min(thick_joints + 1)].to_vec();

    let base = branch[0];
    if base.depth == 0 {
        let flare = ROOT_FLARE.map(|(height, radius_scale)| BranchJoint {
            position: Vec3::Y * height,
            radius: base.radius * radius_scale,
            ..base
        });
        joints.splice(..1, flare);
    } else {
        // The first joint may still point along the parent branch.
        joints[0].frame = branch[1].frame;
    }

    let last = joints.len() - 1;
    let mut tip = joints[last];
    tip.radius *= TIP_RADIUS_SCALE;
    let before_tip = joints[..last].iter().step_by(lod.joint_stride);
    before_tip.copied().chain([tip]).collect()
}

fn add_tube(mesh: &mut Mesh<SolidVertex>, joints: &[BranchJoint], sides: u32, bark_colour: Vec3) {
    let mut vertices = Vec::new();
    for joint in joints {
        let colour = joint_colour(joint, bark_colour);
        for side in 0..sides {
            let around = Vec2::from_angle(side as f32 / sides as f32 * TAU);
            let normal = joint.frame * Vec3::new(around.x, 0.0, -around.y);
            vertices.push(SolidVertex {
                position: joint.position + normal * joint.radius,
                normal,
                colour,
            });
        }
    }
    mesh.add_tube(vertices, sides);
}

/// Bark is darker near the ground, and turns green towards the twigs.
fn joint_colour(joint: &BranchJoint, bark_colour: Vec3) -> Vec3 {
    let twig_weight = smoothstep(0.0, 3.5, joint.depth as f32);
    let brightness = 0.7 + 0.3 * smoothstep(0.0, 3.0, joint.position.y);
    (bark_colour * brightness).lerp(PALETTE.land["twig"].0, twig_weight)
}
