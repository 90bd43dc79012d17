//! Props: the trees, bushes and rocks that stand on the ground.
//!
//! A sphere is tested against a prop by the signed distance to its shape, in the prop's own space.

use glam::{DQuat, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    outcrop_shape::{OUTCROP_SCALES, OUTCROP_SHAPES, outcrop_facets},
    rock,
    tree::Species,
};

/// No solid part of any prop is farther than this from its base.
pub(super) const MAX_PROP_RADIUS_METRES: f64 = 8.0;
/// The horizontal bounding radius of a prop at a scale of one, with room for a player's body.
const BOUNDING_RADIUS_METRES: f64 = 3.6;

/// Something that stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    /// The kind of prop.
    pub kind: PropKind,
    /// The point where the prop meets the ground.
    pub position: DVec3,
    /// The rotation about the vertical, in radians.
    pub yaw: f64,
    /// The size, as a multiple of the model's. For a rock, this is about its radius in metres.
    pub scale: f64,
    /// Picks among the models of this kind, modulo their number.
    pub variant: u8,
}

/// The kinds of [`Prop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PropKind {
    /// A tree, with a solid trunk and boughs.
    Tree(Species),
    /// A bush, which can be walked through and shaken.
    Bush,
    /// A rock, which can be stood on. The largest are the outcrops of cliffs.
    Rock,
    /// One of a ring of rocks that are small enough to lift.
    Stone,
}

/// The overlap of a sphere with a prop.
pub(crate) struct SphereContact {
    /// The direction that pushes the sphere out.
    pub normal: DVec3,
    pub depth_metres: f64,
}

impl Prop {
    /// Which of the [`OUTCROP_SHAPES`] this prop has, if it is an outcrop.
    #[doc(hidden)]
    pub fn outcrop_shape(&self) -> Option<usize> {
        let is_outcrop = self.kind == PropKind::Rock && self.scale >= OUTCROP_SCALES.start;
        is_outcrop.then_some(usize::from(self.variant) % OUTCROP_SHAPES)
    }

    /// The broad phase of collision: whether a body anywhere above or below `point` could touch.
    pub(crate) fn may_touch(&self, point: DVec3) -> bool {
        let radius = BOUNDING_RADIUS_METRES * self.scale;
        point.xz().distance_squared(self.position.xz()) <= radius * radius
            && self.kind != PropKind::Bush
    }

    /// How a sphere overlaps this prop, or `None` if they do not touch.
    pub(crate) fn sphere_contact(&self, centre: DVec3, radius: f64) -> Option<SphereContact> {
        if !self.may_touch(centre) {
            return None;
        }
        let offset = (centre - self.position) / self.scale;
        let rotation = DQuat::from_rotation_y(self.yaw);
        let (normal, distance) = self.normal_and_distance(rotation.inverse() * offset)?;
        let depth_metres = radius - distance * self.scale;
        (depth_metres > 0.0).then(|| SphereContact {
            normal: rotation * normal,
            depth_metres,
        })
    }

    /// The distance from which this prop can be shaken or lifted, if it can be at all.
    pub(super) fn interaction_range_metres(&self) -> Option<f64> {
        match self.kind {
            PropKind::Bush => Some(1.6 + 1.1 * self.scale),
            PropKind::Stone => Some(2.3),
            PropKind::Tree(_) | PropKind::Rock => None,
        }
    }

    /// The normal of the nearest surface and the signed distance to it, all in the prop's own
    /// space. Returns `None` for a prop that is not solid.
    fn normal_and_distance(&self, point: DVec3) -> Option<(DVec3, f64)> {
        let variant = usize::from(self.variant);
        match self.kind {
            PropKind::Tree(species) => species
                .limb_segments(variant)
                .iter()
                .map(|limb| limb.normal_and_distance(point))
                .min_by(|(_, one), (_, other)| one.total_cmp(other)),
            PropKind::Rock | PropKind::Stone => {
                let facets = match self.outcrop_shape() {
                    Some(shape) => outcrop_facets(shape),
                    None => rock::rock_facets(variant),
                };
                Some(rock::normal_and_distance(facets, point))
            }
            PropKind::Bush => None,
        }
    }
}
