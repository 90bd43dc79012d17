//! Sweeps a tube along a chain of capsules, with a frame that is carried along without twisting.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use korok_shared::world::Joint;

use super::LandmarkDetail;
use crate::{
    mesh::{Mesh, SolidVertex},
    polyhedron::FaceCorner,
};

pub(super) fn add_tube(
    mesh: &mut Mesh<SolidVertex>,
    joints: &[Joint],
    detail: LandmarkDetail,
    vertex: impl Fn(FaceCorner) -> SolidVertex,
) {
    let (sides, rings) = match detail {
        LandmarkDetail::Near => (10, with_round_ends(joints)),
        LandmarkDetail::Far => {
            let (before_tip, tip) = joints.split_at(joints.len() - 1);
            (
                5,
                before_tip.iter().step_by(2).chain(tip).copied().collect(),
            )
        }
    };

    let mut vertices = Vec::new();
    let mut frame = DQuat::IDENTITY;
    for (index, ring) in rings.iter().enumerate() {
        let before = rings[index.saturating_sub(1)].position;
        let after = rings[(index + 1).min(rings.len() - 1)].position;
        frame = DQuat::from_rotation_arc(frame * DVec3::Y, (after - before).normalize()) * frame;
        for side in 0..sides {
            let turn = DQuat::from_rotation_y(TAU * f64::from(side) / f64::from(sides));
            let normal = (frame * turn * DVec3::X).normalize();
            let position = ring.position + normal * ring.radius;
            vertices.push(vertex(FaceCorner { position, normal }));
        }
        frame = frame.normalize();
    }
    mesh.add_tube(vertices, sides);
}

/// Adds two smaller rings beyond each end, which close it.
fn with_round_ends(joints: &[Joint]) -> Vec<Joint> {
    let cap = |end: Joint, inner: Joint| {
        let outward = (end.position - inner.position).normalize() * end.radius;
        [(0.7, 0.7), (1.0, 0.0)].map(|(along, across)| Joint {
            position: end.position + outward * along,
            radius: end.radius * across,
        })
    };
    let last = joints.len() - 1;
    let mut rings = cap(joints[0], joints[1]).to_vec();
    rings.reverse();
    rings.extend(joints);
    rings.extend(cap(joints[last], joints[last - 1]));
    rings
}
