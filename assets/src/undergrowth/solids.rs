//! The undergrowth that has thickness: fungi, dead wood, roots and stones.

use glam::Vec3;

use super::shapes::{Section, Sketch, colour};
use crate::{mesh::SolidVertex, random::RngExt};

/// A family of pale-stemmed mushrooms. Their caps are a dull rose, since red is kept for play.
pub(super) fn mushrooms(sketch: &mut Sketch) {
    let sides = sketch.detail(7, 4);
    for index in 0..5 {
        let outward = sketch.bearing(index);
        let size = 0.36 - 0.05 * index as f32;
        let foot = outward * 0.17 * (index as f32).sqrt();
        let axis = (Vec3::Y + outward * 0.25) * size;
        let (stem, cap) = (colour("plaster"), colour("mushroom"));
        let profile = [
            (-0.2, 0.17, stem * 0.6),
            (0.8, 0.11, stem),
            (0.72, 0.56, stem),
            (0.76, 0.58, cap * 0.8),
            (1.02, 0.38, cap),
            (1.14, 0.0, cap * 1.4),
        ];
        sketch.tube(
            axis,
            sides,
            &profile.map(|(rise, radius, colour)| {
                Section::new(foot + axis * rise, radius * size, colour)
            }),
        );
    }
}

/// A fallen trunk, half sunk, with moss along its top and the stubs of two branches.
pub(super) fn log(sketch: &mut Sketch) {
    let (bark, heartwood) = (colour("bark") * 0.8, colour("path"));
    let first_vertex = sketch.mesh.vertices.len();
    let profile = [
        (-1.7, 0.0, heartwood * 0.3),
        (-1.8, 0.25, heartwood),
        (-1.8, 0.31, bark),
        (-0.9, 0.28, bark),
        (0.0, 0.3, bark),
        (0.9, 0.24, bark),
        (1.7, 0.23, bark),
        (1.75, 0.18, heartwood),
        (1.9, 0.0, heartwood),
    ];
    let sections = profile.map(|(x, radius, colour): (f32, f32, Vec3)| {
        Section::new(Vec3::new(x, 0.14, 0.09 * (1.4 * x).sin()), radius, colour)
    });
    sketch.tube(Vec3::X, sketch.detail(9, 5), &sections);
    for vertex in &mut sketch.mesh.vertices[first_vertex..] {
        if vertex.position.y > 0.33 && vertex.position.x.abs() < 1.0 {
            vertex.colour = colour("twig");
        }
        vertex.colour *= sketch.rng.range_f32(0.75, 1.15);
    }
    for (x, reach) in [
        (-0.5, Vec3::new(0.25, 0.5, 0.3)),
        (0.8, Vec3::new(0.35, 0.3, -0.5)),
    ] {
        let base = Vec3::new(x, 0.2, 0.0);
        sketch.tube(
            reach,
            4,
            &[
                Section::new(base, 0.1, bark),
                Section::new(base + reach, 0.035, heartwood),
            ],
        );
    }
}

/// Roots that flare from the foot of a trunk, and wander off into the ground.
pub(super) fn roots(sketch: &mut Sketch) {
    let sides = sketch.detail(5, 3);
    for root in 0..5 {
        let outward = sketch.bearing(root);
        let length = sketch.rng.range_f32(1.3, 2.2);
        let wander = outward.cross(Vec3::Y) * sketch.rng.range_f32(-0.5, 0.5);
        let profile = [
            (0.0, 0.6, 0.2),
            (0.22, 0.2, 0.17),
            (0.5, 0.05, 0.12),
            (0.75, 0.03, 0.08),
            (1.0, -0.08, 0.03),
        ];
        let sections = profile.map(|(along, height, radius): (f32, f32, f32)| {
            let centre =
                outward * length * along + wander * (4.0 * along).sin() * along + Vec3::Y * height;
            Section::new(centre, radius, colour("bark") * (0.9 - 0.2 * along))
        });
        sketch.tube(outward - Vec3::Y * 0.4, sides, &sections);
    }
}

/// A spill of broken stones. Each is a flat-shaded frustum of a pyramid, with its corners jittered.
pub(super) fn scree(sketch: &mut Sketch) {
    for stone in 0..sketch.detail(11, 5) {
        let outward = sketch.bearing(stone);
        let across = outward.cross(Vec3::Y);
        let centre = outward * 0.42 * (stone as f32).sqrt();
        let size = 0.42 / (1.0 + 0.22 * stone as f32);
        let shade = colour("rock").lerp(colour("rock_warm"), sketch.rng.range_f32(0.0, 1.0));
        let mut ring = |spread: f32, height: f32| {
            [outward, across, -outward, -across].map(|corner| {
                centre
                    + (corner * spread + Vec3::Y * height + sketch.rng.unit_vector() * 0.24) * size
            })
        };
        let (foot, top) = (ring(1.2, -0.3), ring(0.65, 0.6));
        let sides = [0, 1, 2, 3].map(|side| {
            [
                foot[side],
                foot[(side + 1) % 4],
                top[(side + 1) % 4],
                top[side],
            ]
        });
        for face in sides.into_iter().chain([top]) {
            let normal = (face[2] - face[0]).cross(face[3] - face[1]).normalize();
            let normal = normal * normal.dot(face[0] - centre).signum();
            let vertices = face.map(|position| SolidVertex {
                position,
                normal,
                colour: shade,
            });
            sketch.mesh.add(vertices, [0, 1, 2, 0, 2, 3]);
        }
    }
}
