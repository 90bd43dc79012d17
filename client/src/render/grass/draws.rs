//! The arguments of the grass's indirect draws, which the GPU writes.

use bytemuck::{Pod, Zeroable};
use korok_shaders::BLADE_MESH;

/// `Draws` in `grass_place.wgsl`: the arguments of three indirect draws. Each begins with its
/// count of corners, and then of instances.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct Draws {
    pub(super) curved: [u32; 5],
    pub(super) flat: [u32; 4],
    pub(super) flowers: [u32; 4],
}

impl Draws {
    pub(super) const EMPTY: Self = Self {
        curved: [0, 1, 0, 0, 0],
        flat: [0, 1, 0, 0],
        flowers: [0, 1, 0, 0],
    };

    pub(in crate::render) fn triangles(&self) -> u64 {
        triangles(&self.curved) + triangles(&self.flat) + triangles(&self.flowers)
    }

    pub(in crate::render) fn blades(&self) -> u64 {
        triangles(&self.curved) / (BLADE_MESH.1.len() as u64 / 3) + triangles(&self.flat)
    }
}

fn triangles(arguments: &[u32]) -> u64 {
    u64::from(arguments[0] / 3) * u64::from(arguments[1])
}
