//! The one primitive that models are sculpted from: a round cone, as a signed distance field.

use glam::{FloatExt, Vec3};
use serde::Deserialize;

use super::{mirrored_bone_name, mirrored_point, rig::Rig};

/// A cone with round ends, which is a ball if the two ends are the same point.
#[derive(Clone, Copy)]
pub(super) struct RoundCone {
    /// The index of the bone that nearby vertices follow.
    pub bone: u8,
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    /// Scales the shape's thickness along each axis.
    pub squash: Vec3,
    /// Whether the shape is subtracted from the shapes before it.
    pub is_cut: bool,
}

/// A shape as a model's file writes it. `docs/art.md` explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShapeEntry {
    bone: String,
    from: Vec3,
    to: Option<Vec3>,
    radius: f32,
    #[serde(rename = "tip")]
    tip_radius: Option<f32>,
    squash: Option<Vec3>,
    #[serde(default)]
    mirror: bool,
    #[serde(default)]
    cut: bool,
}

impl RoundCone {
    /// Fills in each entry's defaults and adds its mirror image, if it has one.
    pub(super) fn from_entries(entries: &[ShapeEntry], rig: &Rig) -> Vec<Self> {
        let mut shapes = Vec::new();
        for entry in entries {
            let shape = Self {
                bone: rig.bone_index(&entry.bone) as u8,
                ends: [entry.from, entry.to.unwrap_or(entry.from)],
                radii: [entry.radius, entry.tip_radius.unwrap_or(entry.radius)],
                squash: entry.squash.unwrap_or(Vec3::ONE),
                is_cut: entry.cut,
            };
            shapes.push(shape);
            let twin_bone = mirrored_bone_name(&entry.bone).map(|name| rig.bone_index(&name) as u8);
            if entry.mirror || twin_bone.is_some() {
                shapes.push(Self {
                    bone: twin_bone.unwrap_or(shape.bone),
                    ends: shape.ends.map(mirrored_point),
                    ..shape
                });
            }
        }
        shapes
    }

    /// The distance from a point to the surface, which is negative inside the shape.
    pub(super) fn signed_distance(&self, point: Vec3) -> f32 {
        let [start, end] = self.ends;
        let [start_radius, end_radius] = self.radii;
        let offset = (point - start) / self.squash;
        let axis = (end - start) / self.squash;
        let (direction, length) = axis.normalize_and_length();
        let length = length.max(1e-6);

        // The cone is a row of balls. Where it tapers, the ball nearest to a point is not the one
        // abreast of it, but one that is shifted towards the thick end.
        let taper = ((end_radius - start_radius) / length).clamp(-0.99, 0.99);
        let distance_from_axis = offset.reject_from_normalized(direction).length();
        let shift = distance_from_axis * taper / (1.0 - taper * taper).sqrt();
        let fraction_along = ((offset.dot(direction) + shift) / length).clamp(0.0, 1.0);

        let radius = start_radius.lerp(end_radius, fraction_along);
        (offset.distance(axis * fraction_along) - radius) * self.squash.min_element()
    }
}
