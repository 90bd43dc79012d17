//! The few shapes that undergrowth is made of.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use korok_shared::math::Rng;

use crate::{
    mesh::{Mesh, SolidVertex, quad_indices},
    palette::PALETTE,
    random::{GOLDEN_ANGLE, RngExt},
};

/// One level of detail of a mesh, while it is being built.
pub(super) struct Sketch<'a> {
    pub mesh: &'a mut Mesh<SolidVertex>,
    pub rng: Rng,
    pub is_fine: bool,
}

/// One cross-section of a ribbon or a tube.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub centre: Vec3,
    pub radius: f32,
    pub colour: Vec3,
}

impl Section {
    pub(super) fn new(centre: Vec3, radius: f32, colour: Vec3) -> Self {
        Self {
            centre,
            radius,
            colour,
        }
    }
}

pub(super) fn colour(name: &str) -> Vec3 {
    PALETTE.land[name].0
}

impl Sketch<'_> {
    /// Chooses a count by the level of detail.
    pub(super) fn detail(&self, fine: u32, coarse: u32) -> u32 {
        if self.is_fine { fine } else { coarse }
    }

    /// A horizontal unit vector. Those of successive indices are spread all round.
    pub(super) fn bearing(&mut self, index: u32) -> Vec3 {
        let flat = Vec2::from_angle(index as f32 * GOLDEN_ANGLE + self.rng.range_f32(-0.3, 0.3));
        Vec3::new(flat.x, 0.0, flat.y)
    }

    /// Adds a convex polygon, which is lit as if it lay flat.
    pub(super) fn polygon(&mut self, corners: &[(Vec3, Vec3)]) {
        let vertices = corners.iter().map(|&(position, colour)| SolidVertex {
            position,
            normal: Vec3::Y,
            colour,
        });
        let fan = (2..corners.len() as u32).flat_map(|index| [0, index - 1, index]);
        self.mesh.add(vertices, fan);
    }

    /// Adds a strip whose width lies along `across`. It is lit as if it lay flat.
    pub(super) fn ribbon(&mut self, across: Vec3, sections: impl Iterator<Item = Section>) {
        let edges = |section: Section| {
            [-1.0, 1.0].map(|side| SolidVertex {
                position: section.centre + across * section.radius * side,
                normal: Vec3::Y,
                colour: section.colour,
            })
        };
        let vertices: Vec<_> = sections.flat_map(edges).collect();
        let quads = (0..vertices.len() as u32 - 2).step_by(2);
        self.mesh.add(
            vertices,
            quads.flat_map(|first| quad_indices([first, first + 1, first + 3, first + 2])),
        );
    }

    /// Adds a surface of rings that all lie across `axis`.
    pub(super) fn tube(&mut self, axis: Vec3, sides: u32, sections: &[Section]) {
        let (first, second) = axis.normalize().any_orthonormal_pair();
        let mut vertices = Vec::new();
        for section in sections {
            for side in 0..sides {
                let turn = Vec2::from_angle(TAU * side as f32 / sides as f32);
                let outward = first * turn.x + second * turn.y;
                vertices.push(SolidVertex {
                    position: section.centre + outward * section.radius,
                    normal: (outward + Vec3::Y * 0.5).normalize(),
                    colour: section.colour,
                });
            }
        }
        self.mesh.add_tube(vertices, sides);
    }
}
