//! The things that stand on the ground, and how a body meets them.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::{Species, rock};

/// No solid part of any prop is farther than this from its foot, in metres.
pub(super) const PROP_REACH: f64 = 8.0;
/// The same at a scale of one, with room for a body.
const REACH_PER_SCALE: f64 = 3.6;

/// Something that stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// Where it meets the ground.
    pub position: DVec3,
    /// How it is turned about the vertical.
    pub yaw: f64,
    /// Its size, as a multiple of its model's. For a rock, about its radius in metres.
    pub scale: f64,
    /// Picks among the models of its kind, modulo their number.
    pub variant: u8,
}

/// The kinds of [`Prop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    /// A tree, with a solid trunk and boughs.
    Tree(Species),
    /// A bush, which can be walked through and shaken.
    Bush,
    /// A rock, which can be stood on.
    Rock,
    /// One of a ring of rocks that are small enough to lift.
    Stone,
}

/// How a ball overlaps a prop.
pub(crate) struct Contact {
    /// The way out.
    pub normal: DVec3,
    pub depth: f64,
}

impl Prop {
    pub(crate) fn contact(&self, centre: DVec3, radius: f64) -> Option<Contact> {
        let offset = (centre - self.position) / self.scale;
        if offset.xz().length_squared() > REACH_PER_SCALE * REACH_PER_SCALE {
            return None;
        }
        let turn = DQuat::from_rotation_y(self.yaw);
        let (local, variant) = (turn.inverse() * offset, self.variant.into());
        let (normal, distance) = match self.kind {
            PropKind::Tree(species) => {
                let surfaces = species
                    .limbs(variant)
                    .iter()
                    .map(|limb| limb.normal_and_distance(local));
                surfaces.min_by(|a, b| a.1.total_cmp(&b.1))?
            }
            PropKind::Rock | PropKind::Stone => rock::surface(variant, local),
            PropKind::Bush => return None,
        };
        let depth = radius - distance * self.scale;
        (depth > 0.0).then(|| Contact {
            normal: turn * normal,
            depth,
        })
    }

    /// From how far it can be shaken or lifted, if at all, in metres.
    pub(super) fn grasp(&self) -> Option<f64> {
        match self.kind {
            PropKind::Bush => Some(1.6 + 1.1 * self.scale),
            PropKind::Stone => Some(2.3),
            PropKind::Tree(_) | PropKind::Rock => None,
        }
    }
}
