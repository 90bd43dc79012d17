//! Turns a piece's shapes into one smooth, skinned surface.
//!
//! The shapes are signed distance fields that melt into each other. Surface nets mesh the result,
//! and each vertex follows the bones of the two shapes nearest to it.

use bytemuck::{Pod, Zeroable};
use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape as _},
    surface_nets,
};
use glam::{FloatExt, UVec3, Vec3};
use serde::Deserialize;

use super::{rig::Rig, right_of};
use crate::{palette::Colour, smoothstep};

/// Over this distance a vertex passes from one bone to the next, in metres.
const JOINT_METRES: f32 = 0.045;

/// A vertex of a model at rest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SkinVertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    colour: Vec3,
    /// How much it follows its second bone.
    second_weight: f32,
    /// Its two bones and its [`SurfaceFinish`].
    indices: [u8; 4],
}

/// How the shader paints a piece.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SurfaceFinish {
    /// Its own colour.
    #[default]
    Plain,
    /// Multiplied by the figure's colour.
    Tinted,
    /// Skin, with the hunter's face drawn on.
    Face,
    /// A tinted leaf, with veins and a korok's face.
    Mask,
    /// With the grain of wood.
    Bark,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Piece {
    pub variant: Option<usize>,
    colour: Colour,
    #[serde(default)]
    finish: SurfaceFinish,
    blend: f32,
    #[serde(default)]
    bend: f32,
    shapes: Vec<ShapeEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShapeEntry {
    bone: String,
    from: Vec3,
    to: Option<Vec3>,
    radius: f32,
    tip: Option<f32>,
    squash: Option<Vec3>,
    #[serde(default)]
    mirror: bool,
    #[serde(default)]
    cut: bool,
}

/// A cone with round ends, which is a ball if the ends are one point.
#[derive(Clone, Copy)]
struct Shape {
    bone: u8,
    ends: [Vec3; 2],
    radii: [f32; 2],
    squash: Vec3,
    cut: bool,
}

impl Shape {
    fn distance(&self, at: Vec3) -> f32 {
        let [offset, axis] = [at, self.ends[1]].map(|it| (it - self.ends[0]) / self.squash);
        let (direction, length) = axis.normalize_and_length();
        // The nearest ball of a taper is not the one abreast, but one towards its thick end.
        let taper = ((self.radii[1] - self.radii[0]) / length.max(1e-6)).clamp(-0.99, 0.99);
        let lead = offset.reject_from_normalized(direction).length() * taper
            / (1.0 - taper * taper).sqrt();
        let along = ((offset.dot(direction) + lead) / length.max(1e-6)).clamp(0.0, 1.0);
        let radius = self.radii[0].lerp(self.radii[1], along);
        (offset.distance(axis * along) - radius) * self.squash.min_element()
    }
}

impl Piece {
    pub(super) fn sculpt(&self, rig: &Rig, cell: f32) -> (Vec<SkinVertex>, Vec<u32>) {
        let shapes = self.shapes(rig);
        let (corner, cells) = self.bounds(&shapes, cell);
        let grid = RuntimeShape::<u32, 3>::new(cells.to_array());
        let place = |index: u32| corner + UVec3::from(grid.delinearize(index)).as_vec3() * cell;
        let mut distances = Vec::with_capacity(grid.usize());
        for index in 0..grid.size() {
            // Far from the surface only the sign matters, and the last sample gives that.
            let previous = distances.last().filter(|_| index % cells.x != 0);
            distances.push(match previous {
                Some(&far) if far > 3.0 * cell => far - cell,
                _ => self.distance(&shapes, place(index)),
            });
        }
        let mut net = SurfaceNetsBuffer::default();
        surface_nets(&distances, &grid, [0; 3], (cells - 1).to_array(), &mut net);

        let vertex = |&at: &[f32; 3]| self.vertex(&shapes, corner + Vec3::from(at) * cell, cell);
        (net.positions.iter().map(vertex).collect(), net.indices)
    }

    fn shapes(&self, rig: &Rig) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for entry in &self.shapes {
            let shape = Shape {
                bone: rig.bone(&entry.bone) as u8,
                ends: [entry.from, entry.to.unwrap_or(entry.from)],
                radii: [entry.radius, entry.tip.unwrap_or(entry.radius)],
                squash: entry.squash.unwrap_or(Vec3::ONE),
                cut: entry.cut,
            };
            shapes.push(shape);
            let right = right_of(&entry.bone);
            if entry.mirror || right.is_some() {
                let bone = right.map_or(shape.bone, |name| rig.bone(&name) as u8);
                shapes.push(Shape {
                    bone,
                    ends: shape.ends.map(|it| it.with_x(-it.x)),
                    ..shape
                });
            }
        }
        shapes
    }

    /// The lowest corner of a grid that holds the piece, and its size in cells.
    fn bounds(&self, shapes: &[Shape], cell: f32) -> (Vec3, UVec3) {
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        for shape in shapes.iter().filter(|shape| !shape.cut) {
            for (end, radius) in shape.ends.into_iter().zip(shape.radii) {
                let reach = shape.squash * radius + self.blend / 2.0 + 2.0 * cell;
                (low, high) = (low.min(end - reach), high.max(end + reach));
            }
        }
        (low, ((high - low) / cell).ceil().as_uvec3() + 1)
    }

    fn distance(&self, shapes: &[Shape], at: Vec3) -> f32 {
        let melt = |a: f32, b: f32| {
            let nearness = (1.0 - (a - b).abs() / self.blend).max(0.0);
            a.min(b) - nearness * nearness * self.blend / 4.0
        };
        shapes.iter().fold(f32::MAX, |so_far, shape| {
            let distance = shape.distance(at);
            if shape.cut {
                -melt(-so_far, distance)
            } else {
                melt(so_far, distance)
            }
        })
    }

    fn vertex(&self, shapes: &[Shape], at: Vec3, cell: f32) -> SkinVertex {
        let slope = |axis: Vec3| {
            self.distance(shapes, at + axis * cell / 2.0)
                - self.distance(shapes, at - axis * cell / 2.0)
        };
        let normal = Vec3::from(Vec3::AXES.map(slope));
        let nearest = |except: Option<u8>| {
            let others = shapes
                .iter()
                .filter(|shape| !shape.cut && Some(shape.bone) != except);
            others
                .map(|shape| (shape.bone, shape.distance(at)))
                .min_by(|a, b| a.1.total_cmp(&b.1))
        };
        let first = nearest(None).unwrap_or_default();
        let second = nearest(Some(first.0)).unwrap_or(first);
        // Sculpted flat and bent afterwards, so that a thin leaf stays whole on a coarse grid.
        let bent = Vec3::X * -2.0 * self.bend * at.x * normal.z;
        SkinVertex {
            position: at + Vec3::Z * self.bend * at.x * at.x,
            normal: (normal + bent).normalize_or(Vec3::Y),
            colour: self.colour.0,
            second_weight: 0.5 * smoothstep(JOINT_METRES, 0.0, second.1 - first.1),
            indices: [first.0, second.0, self.finish as u8, 0],
        }
    }
}
