//! Turns a piece's shapes into one smooth, skinned surface.
//!
//! The shapes are signed distance fields, joined by a smooth minimum. Surface nets mesh the result,
//! and each vertex is skinned to the two bones whose shapes are nearest to it.

use bytemuck::{Pod, Zeroable};
use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape as _},
    surface_nets,
};
use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    rig::Rig,
    shape::{RoundCone, ShapeEntry},
};
use crate::{palette::Colour, smoothstep};

/// The distance over which the skin's weight passes from one bone to the next.
const JOINT_BLEND_METRES: f32 = 0.045;
/// A sample that is more than this many cells outside the surface stands in for the next one.
const FAR_OUTSIDE_CELLS: f32 = 3.0;

/// One smooth surface of one colour. `docs/art.md` explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ModelPiece {
    /// The only variant of the model that has this piece, or `None` if they all have it.
    pub variant: Option<usize>,
    colour: Colour,
    #[serde(default)]
    finish: SurfaceFinish,
    /// Whether the piece gives light at night.
    #[serde(default)]
    shines: bool,
    /// The distance over which the shapes melt into each other.
    #[serde(rename = "blend")]
    blend_metres: f32,
    /// How strongly the piece curves round the vertical.
    #[serde(default)]
    bend: f32,
    shapes: Vec<ShapeEntry>,
}

/// The indexed triangles of one piece at one level of detail.
#[derive(Clone, Default)]
pub(super) struct ModelPieceMesh {
    pub vertices: Vec<SkinVertex>,
    pub indices: Vec<u32>,
}

/// A vertex of a skinned model in its rest pose.
#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct SkinVertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    colour: Vec3,
    /// The skin weight of the second bone. The first bone has the rest.
    second_weight: f32,
    /// The first bone, the second bone, the [`SurfaceFinish`] and 1 if the vertex shines.
    indices: [u8; 4],
}

/// How the shader colours a piece.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SurfaceFinish {
    /// The piece's own colour.
    #[default]
    Plain,
    /// The piece's colour multiplied by the character's.
    Tinted,
    /// Skin, with the hunter's face drawn on.
    Face,
    /// A tinted leaf, with veins and a korok's face.
    Mask,
    /// The piece's colour with the grain of wood.
    Bark,
}

#[derive(Clone, Copy, Default)]
struct NearestBone {
    index: u8,
    distance: f32,
}

impl ModelPiece {
    /// Meshes the piece on a grid whose cells are `cell_metres` across.
    pub(super) fn sculpt(&self, rig: &Rig, cell_metres: f32) -> ModelPieceMesh {
        let shapes = RoundCone::from_entries(&self.shapes, rig);
        let (corner, cell_counts) = self.grid_bounds(&shapes, cell_metres);
        let grid = RuntimeShape::<u32, 3>::new(cell_counts.to_array());
        let to_model_space = |in_grid: Vec3| corner + in_grid * cell_metres;

        let mut distances: Vec<f32> = Vec::with_capacity(grid.usize());
        for index in 0..grid.size() {
            // Far from the surface only the sign matters, and the row's previous sample gives that.
            let previous_in_row = distances.last().filter(|_| index % cell_counts.x != 0);
            let distance = match previous_in_row {
                Some(&far) if far > FAR_OUTSIDE_CELLS * cell_metres => far - cell_metres,
                _ => {
                    let in_grid = UVec3::from(grid.delinearize(index)).as_vec3();
                    self.signed_distance(&shapes, to_model_space(in_grid))
                }
            };
            distances.push(distance);
        }

        let mut net = SurfaceNetsBuffer::default();
        let last_cell = (cell_counts - 1).to_array();
        surface_nets(&distances, &grid, [0; 3], last_cell, &mut net);
        let vertices = net
            .positions
            .iter()
            .map(|&in_grid| self.vertex(&shapes, to_model_space(in_grid.into()), cell_metres))
            .collect();
        ModelPieceMesh {
            vertices,
            indices: net.indices,
        }
    }

    /// The lowest corner of a grid that holds the piece, and the grid's size in cells.
    fn grid_bounds(&self, shapes: &[RoundCone], cell_metres: f32) -> (Vec3, UVec3) {
        let mut low = Vec3::MAX;
        let mut high = Vec3::MIN;
        for shape in shapes.iter().filter(|shape| !shape.is_cut) {
            for (end, radius) in shape.ends.into_iter().zip(shape.radii) {
                let reach = shape.squash * radius + self.blend_metres / 2.0 + 2.0 * cell_metres;
                low = low.min(end - reach);
                high = high.max(end + reach);
            }
        }
        (low, ((high - low) / cell_metres).ceil().as_uvec3() + 1)
    }

    /// The distance field of the whole piece: a smooth union or subtraction of each shape in turn.
    fn signed_distance(&self, shapes: &[RoundCone], point: Vec3) -> f32 {
        let mut distance = f32::MAX;
        for shape in shapes {
            let to_shape = shape.signed_distance(point);
            distance = if shape.is_cut {
                -smooth_min(-distance, to_shape, self.blend_metres)
            } else {
                smooth_min(distance, to_shape, self.blend_metres)
            };
        }
        distance
    }

    fn vertex(&self, shapes: &[RoundCone], point: Vec3, cell_metres: f32) -> SkinVertex {
        let central_difference = |axis: Vec3| {
            let half_step = axis * cell_metres / 2.0;
            self.signed_distance(shapes, point + half_step)
                - self.signed_distance(shapes, point - half_step)
        };
        let gradient = Vec3::from(Vec3::AXES.map(central_difference));

        let first = nearest_bone(shapes, point, None).unwrap_or_default();
        let second = nearest_bone(shapes, point, Some(first.index)).unwrap_or(first);
        let distance_from_joint = second.distance - first.distance;

        // A piece is sculpted flat and bent afterwards, so that a thin leaf stays whole on a coarse
        // grid.
        let normal_bend = Vec3::X * -2.0 * self.bend * point.x * gradient.z;
        SkinVertex {
            position: point + Vec3::Z * self.bend * point.x * point.x,
            normal: (gradient + normal_bend).normalize_or(Vec3::Y),
            colour: self.colour.0,
            second_weight: 0.5 * smoothstep(JOINT_BLEND_METRES, 0.0, distance_from_joint),
            indices: [
                first.index,
                second.index,
                self.finish as u8,
                self.shines.into(),
            ],
        }
    }
}

/// The quadratic smooth minimum, which rounds off the crease where `a` and `b` are within `blend`.
fn smooth_min(a: f32, b: f32, blend: f32) -> f32 {
    let nearness = (1.0 - (a - b).abs() / blend).max(0.0);
    a.min(b) - nearness * nearness * blend / 4.0
}

/// The bone of the solid shape nearest to a point, leaving out the shapes of the `excluded` bone.
fn nearest_bone(shapes: &[RoundCone], point: Vec3, excluded: Option<u8>) -> Option<NearestBone> {
    shapes
        .iter()
        .filter(|shape| !shape.is_cut && Some(shape.bone) != excluded)
        .map(|shape| NearestBone {
            index: shape.bone,
            distance: shape.signed_distance(point),
        })
        .min_by(|a, b| a.distance.total_cmp(&b.distance))
}
