//! The solid wood of trees: a straight bole, and the boughs that fork from its top.
//!
//! Collision tests against these limbs, and the L-systems grow on from their ends, so the wood
//! that is drawn is the wood that is walked into. All the rest is thin, or far out of reach.

use std::sync::LazyLock;

use glam::{DVec3, FloatExt};

use crate::math::{Rng, yaw_to_direction};

/// How many differently grown trees there are of each species.
pub const TREE_VARIANTS: usize = 4;

/// The kinds of tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    /// Broad and dark: groves, and alone in meadows.
    Oak,
    /// Slender and pale: the edges of groves.
    Birch,
    /// Highland slopes.
    Pine,
    /// Amber: the heath.
    Maple,
}

/// A tapering cylinder of wood, in metres from the tree's foot at a scale of one.
#[derive(Clone, Copy, Debug)]
pub struct TreeLimb {
    /// Its base and its tip.
    pub ends: [DVec3; 2],
    /// At each of them.
    pub radii: [f64; 2],
}

impl Species {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Oak, Self::Birch, Self::Pine, Self::Maple];

    /// The bole, then the side boughs, then the leader, if the species forks at all.
    /// `variant` is taken modulo [`TREE_VARIANTS`].
    pub fn limbs(self, variant: usize) -> &'static [TreeLimb] {
        static LIMBS: LazyLock<[[Vec<TreeLimb>; TREE_VARIANTS]; 4]> = LazyLock::new(|| {
            Species::ALL.map(|species| std::array::from_fn(|variant| species.grow(variant)))
        });
        &LIMBS[self as usize][variant % TREE_VARIANTS]
    }

    fn grow(self, variant: usize) -> Vec<TreeLimb> {
        let (radius, bole_metres, boughs, bough_metres) = match self {
            Self::Oak => (0.42, 2.7, 4, 2.9),
            Self::Birch => (0.18, 3.8, 0, 0.0),
            Self::Pine => (0.27, 3.4, 0, 0.0),
            Self::Maple => (0.27, 2.6, 3, 2.3),
        };
        let mut dice = Rng::new(&[self as u64, variant as u64]);
        let fork = DVec3::Y * bole_metres * dice.range(0.95, 1.2);
        let mut limbs = vec![TreeLimb {
            ends: [DVec3::ZERO, fork],
            radii: [radius, 0.88 * radius],
        }];
        for index in (0..=boughs).filter(|_| boughs > 0) {
            let is_leader = index == boughs;
            let turns = (f64::from(index) + dice.range(-0.2, 0.2)) / f64::from(boughs);
            let spread = if is_leader {
                dice.range(0.1, 0.3)
            } else {
                dice.range(0.7, 1.25)
            };
            let out = yaw_to_direction(turns * std::f64::consts::TAU) * spread;
            let base = fork
                - DVec3::Y
                    * if is_leader {
                        0.15
                    } else {
                        dice.range(0.2, 0.55)
                    };
            let reach =
                DVec3::new(out.x, 1.0, out.y).normalize() * bough_metres * dice.range(0.85, 1.15);
            let radii = if is_leader { [0.8, 0.52] } else { [0.6, 0.34] }.map(|it| it * radius);
            limbs.push(TreeLimb {
                ends: [base, base + reach],
                radii,
            });
        }
        limbs
    }
}

impl TreeLimb {
    /// The way out of the limb from `point`, and how far outside it the point is.
    pub fn normal_and_distance(&self, point: DVec3) -> (DVec3, f64) {
        let axis = self.ends[1] - self.ends[0];
        let along = (point - self.ends[0]).dot(axis) / axis.length_squared();
        // A bole goes on down, since on a slope the ground beside it is lower than its foot.
        let lowest = if self.ends[0] == DVec3::ZERO {
            -1.0
        } else {
            0.0
        };
        let nearest = self.ends[0] + axis * along.clamp(lowest, 1.0);
        let (normal, distance) = (point - nearest).normalize_and_length();
        (
            normal,
            distance - self.radii[0].lerp(self.radii[1], along.clamp(0.0, 1.0)),
        )
    }
}
