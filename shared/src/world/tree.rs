//! The solid wood of trees, as tapered capsules: a trunk, and the boughs that fork from its top.
//! Each of these limbs is bent twice on the way from its base to its tip.
//!
//! Collision tests against these limbs, and the L-systems grow on from their ends, so the wood
//! that is drawn is the wood that is walked into. All the rest is thin, or far out of reach.

use std::{f64::consts::TAU, sync::LazyLock};

use glam::{DVec3, FloatExt};
use serde::{Deserialize, Serialize};

use crate::math::{Rng, yaw_to_direction};

/// The number of differently grown trees of each species.
pub const TREE_VARIANTS: usize = 4;
/// How far a limb strays from a straight line, as a share of its length.
const TRUNK_CROOKEDNESS: f64 = 0.04;
const BOUGH_CROOKEDNESS: f64 = 0.105;

/// The kinds of tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Species {
    /// A broad, dark tree that grows in groves, and alone in meadows.
    Oak,
    /// A slender, pale tree that grows at the edges of groves.
    Birch,
    /// A conifer that grows on highland slopes.
    Pine,
    /// An amber tree that grows on the heath.
    Maple,
}

/// A tapered capsule of wood, in metres from the tree's base at a scale of one.
#[derive(Clone, Copy, Debug)]
pub struct TreeLimb {
    /// The positions of the limb's base and its tip.
    pub ends: [DVec3; 2],
    /// The radii at the limb's base and at its tip.
    pub radii: [f64; 2],
}

/// The typical measurements of a species.
struct TreeProportions {
    trunk_radius_metres: f64,
    trunk_height_metres: f64,
    /// A species with side boughs also has a leader, which carries the trunk on upward.
    side_boughs: u32,
    bough_length_metres: f64,
}

impl Species {
    /// Every species.
    pub const ALL: [Self; 4] = [Self::Oak, Self::Birch, Self::Pine, Self::Maple];

    /// The trunk, followed by the side boughs and then the leader if the species forks at all.
    ///
    /// `variant` is taken modulo [`TREE_VARIANTS`].
    pub fn limbs(self, variant: usize) -> &'static [TreeLimb] {
        static LIMBS: LazyLock<[[Vec<TreeLimb>; TREE_VARIANTS]; 4]> = LazyLock::new(|| {
            Species::ALL
                .map(|species| std::array::from_fn(|variant| species.generate_limbs(variant)))
        });
        &LIMBS[self as usize][variant % TREE_VARIANTS]
    }

    /// The [`TreeLimb::segments`] of all the limbs.
    pub(super) fn limb_segments(self, variant: usize) -> &'static [TreeLimb] {
        static SEGMENTS: LazyLock<[[Vec<TreeLimb>; TREE_VARIANTS]; 4]> = LazyLock::new(|| {
            Species::ALL.map(|species| {
                std::array::from_fn(|variant| {
                    let limbs = species.limbs(variant).iter();
                    limbs.flat_map(TreeLimb::segments).collect()
                })
            })
        });
        &SEGMENTS[self as usize][variant % TREE_VARIANTS]
    }

    fn generate_limbs(self, variant: usize) -> Vec<TreeLimb> {
        let proportions = self.proportions();
        let mut rng = Rng::new(&[self as u64, variant as u64]);
        let fork = DVec3::Y * proportions.trunk_height_metres * rng.range(0.95, 1.2);
        let radius = proportions.trunk_radius_metres;
        let mut limbs = vec![TreeLimb {
            ends: [DVec3::ZERO, fork],
            radii: [radius, 0.88 * radius],
        }];
        if proportions.side_boughs > 0 {
            for index in 0..=proportions.side_boughs {
                limbs.push(proportions.generate_bough(index, fork, &mut rng));
            }
        }
        limbs
    }

    fn proportions(self) -> TreeProportions {
        match self {
            Self::Oak => TreeProportions {
                trunk_radius_metres: 0.42,
                trunk_height_metres: 2.7,
                side_boughs: 4,
                bough_length_metres: 2.9,
            },
            Self::Birch => TreeProportions {
                trunk_radius_metres: 0.18,
                trunk_height_metres: 3.8,
                side_boughs: 0,
                bough_length_metres: 0.0,
            },
            Self::Pine => TreeProportions {
                trunk_radius_metres: 0.27,
                trunk_height_metres: 3.4,
                side_boughs: 0,
                bough_length_metres: 0.0,
            },
            Self::Maple => TreeProportions {
                trunk_radius_metres: 0.27,
                trunk_height_metres: 2.6,
                side_boughs: 3,
                bough_length_metres: 2.3,
            },
        }
    }
}

impl TreeProportions {
    /// Generates the `index`th bough. The one after the side boughs is the leader.
    fn generate_bough(&self, index: u32, fork: DVec3, rng: &mut Rng) -> TreeLimb {
        let turns = (f64::from(index) + rng.range(-0.2, 0.2)) / f64::from(self.side_boughs);
        let spread;
        let below_fork_metres;
        let relative_radii;
        if index == self.side_boughs {
            spread = rng.range(0.1, 0.3);
            below_fork_metres = 0.15;
            relative_radii = [0.8, 0.52];
        } else {
            spread = rng.range(0.7, 1.25);
            below_fork_metres = rng.range(0.2, 0.55);
            relative_radii = [0.6, 0.34];
        }
        let outward = yaw_to_direction(turns * TAU) * spread;
        let direction = DVec3::new(outward.x, 1.0, outward.y).normalize();
        let base = fork - DVec3::Y * below_fork_metres;
        let tip = base + direction * self.bough_length_metres * rng.range(0.85, 1.15);
        TreeLimb {
            ends: [base, tip],
            radii: relative_radii.map(|relative: f64| relative * self.trunk_radius_metres),
        }
    }
}

impl TreeLimb {
    /// The three straight pieces of the limb as it is bent, from its base to its tip.
    #[doc(hidden)]
    pub fn segments(&self) -> [Self; 3] {
        let [base, tip] = self.ends;
        let mut rng = Rng::new(&tip.to_array().map(f64::to_bits));
        // A trunk's foot stays upright, for the sake of its roots.
        let bends = if base == DVec3::ZERO {
            [0.0, TRUNK_CROOKEDNESS]
        } else {
            [BOUGH_CROOKEDNESS, -0.7 * BOUGH_CROOKEDNESS]
        };
        let turn = yaw_to_direction(rng.angle());
        let (direction, length) = (tip - base).normalize_and_length();
        let (first_axis, second_axis) = direction.any_orthonormal_pair();
        let aside = (first_axis * turn.x + second_axis * turn.y) * length;

        let joints = [(0.0, 0.0), (0.36, bends[0]), (0.7, bends[1]), (1.0, 0.0)];
        std::array::from_fn(|index| {
            let pair = [joints[index], joints[index + 1]];
            Self {
                ends: pair.map(|(along, bend)| base.lerp(tip, along) + aside * bend),
                radii: pair.map(|(along, _)| self.radii[0].lerp(self.radii[1], along)),
            }
        })
    }

    /// The direction out of the limb at `point`, and the point's signed distance from its surface.
    pub fn normal_and_distance(&self, point: DVec3) -> (DVec3, f64) {
        let [base, tip] = self.ends;
        let axis = tip - base;
        let along = (point - base).dot(axis) / axis.length_squared();
        // A trunk carries on downward, since on a slope the ground beside it is below its base.
        let is_trunk = base == DVec3::ZERO;
        let min_along = if is_trunk { -1.0 } else { 0.0 };
        let nearest_on_axis = base + axis * along.clamp(min_along, 1.0);
        let (normal, distance_from_axis) = (point - nearest_on_axis).normalize_and_length();
        let radius = self.radii[0].lerp(self.radii[1], along.clamp(0.0, 1.0));
        (normal, distance_from_axis - radius)
    }
}
