//! Trees and bushes, grown from the L-systems in `data/plants.toml`.
//!
//! 1. `lsystem` rewrites an axiom into a long string of symbols.
//! 2. `turtle` interprets that string as turtle graphics, which gives a skeleton.
//! 3. `branches` wraps the skeleton in tubes of bark.
//! 4. `lobes` clusters the skeleton's leaves, and `crown` covers each cluster in leaf cards.
//! 5. `draw_order` and `impostor` prepare a crown to be drawn cheaply, from near and from afar.

mod branches;
mod crown;
mod draw_order;
mod impostor;
mod lobes;
mod lsystem;
mod turtle;

use std::sync::LazyLock;

use glam::Vec2;
use korok_shared::{
    math::Rng,
    world::{FoliageMass, Species, TreeLimb},
};
use serde::{Deserialize, Serialize};

pub use crown::{
    FAR_MASS_SCALE, LEAF_CARD_LOD_FRACTIONS, LEAF_EDGE_COVERAGE, LEAF_NORMAL_OUTWARD_BEND,
    LEAF_NORMAL_UPWARD_BEND, LeafVertex,
};
pub use draw_order::SortedCrown;
pub use impostor::{Impostor, ImpostorVertex};
use lobes::FoliageLobe;
use lsystem::LSystem;

pub use crate::compat::plant::*;
use crate::mesh::{Mesh, SolidVertex};

static L_SYSTEMS: LazyLock<PlantsFile> =
    LazyLock::new(|| crate::parse(include_str!("../../data/plants.toml")));

/// One tree or bush, standing on the origin. Both meshes have four levels of detail.
#[derive(Serialize, Deserialize)]
pub struct Plant {
    /// The mesh of the trunk and branches.
    pub limbs: Mesh<SolidVertex>,
    /// The mesh of the crown's leaf cards.
    pub leaves: Mesh<LeafVertex>,
    /// The height of the top of the crown, in metres.
    pub height: f32,
}

impl Plant {
    /// Grows one variant of a species of tree.
    pub fn tree(species: Species, variant: usize) -> Self {
        Self::grow(L_SYSTEMS.tree(species), species.limbs(variant), variant)
    }

    /// Grows one variant of the bush.
    pub fn bush(variant: usize) -> Self {
        Self::grow(&L_SYSTEMS.bush, &[], variant)
    }

    fn grow(system: &LSystem, solid_limbs: &[TreeLimb], variant: usize) -> Self {
        let mut rng = Rng::new(&[variant as u64, system.step_metres.to_bits().into()]);
        let symbols = system.expand(&mut rng);
        let skeleton = turtle::build_skeleton(&symbols, system, solid_limbs, &mut rng);
        let lobes = lobes::cluster_leaves(&skeleton.leaves, system);
        Self {
            limbs: branches::build_mesh(&skeleton.branches, system.bark_colour.0),
            leaves: crown::build_mesh(&lobes, system, &mut rng),
            height: lobes.iter().map(FoliageLobe::top).fold(0.0, f32::max),
        }
    }
}

/// Covers a landmark's masses of foliage in leaf cards, to be drawn at `scale`.
///
/// A giant tree has an oak's leaves, and ivy and shrubs have a bush's.
pub(crate) fn landmark_foliage(masses: &[FoliageMass], scale: f32) -> Mesh<LeafVertex> {
    let system = if scale > 1.0 {
        &L_SYSTEMS.oak
    } else {
        &L_SYSTEMS.bush
    };
    let lobe = |mass: &FoliageMass| FoliageLobe {
        centre: mass.centre.as_vec3() / scale,
        radii: Vec2::new(1.0, 0.78) * mass.radius as f32 / scale,
    };
    let lobes: Vec<_> = masses.iter().map(lobe).collect();
    crown::build_mesh(&lobes, system, &mut Rng::new(&[]))
}

/// The contents of `data/plants.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlantsFile {
    oak: LSystem,
    birch: LSystem,
    pine: LSystem,
    maple: LSystem,
    bush: LSystem,
}

impl PlantsFile {
    fn tree(&self, species: Species) -> &LSystem {
        match species {
            Species::Oak => &self.oak,
            Species::Birch => &self.birch,
            Species::Pine => &self.pine,
            Species::Maple => &self.maple,
        }
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::world::TREE_VARIANTS;

    use super::*;

    #[test]
    fn variants_differ_and_each_level_of_detail_is_cheaper() {
        for species in Species::ALL {
            let first = Plant::tree(species, 0);
            let second = Plant::tree(species, 1);
            assert!(
                (6.0..20.0).contains(&first.height),
                "{species:?} is {} m",
                first.height
            );
            assert_ne!(first.height, second.height);
            for levels in [&first.limbs.levels, &first.leaves.levels] {
                assert!(levels.is_sorted_by(|finer, coarser| finer.len() > coarser.len()));
            }
        }
    }

    #[test]
    fn all_thick_wood_that_a_jump_can_reach_is_solid() {
        const REACH_METRES: f32 = 3.8;
        const THICK_RADIUS_METRES: f32 = 0.11;
        for species in Species::ALL {
            let system = L_SYSTEMS.tree(species);
            for variant in 0..TREE_VARIANTS {
                let solid_limbs = species.limbs(variant);
                let mut rng = Rng::new(&[]);
                let symbols = system.expand(&mut rng);
                let skeleton = turtle::build_skeleton(&symbols, system, solid_limbs, &mut rng);
                for joint in skeleton.branches.iter().flatten() {
                    if joint.position.y >= REACH_METRES || joint.radius <= THICK_RADIUS_METRES {
                        continue;
                    }
                    let depth_inside = solid_limbs
                        .iter()
                        .flat_map(TreeLimb::segments)
                        .map(|limb| -limb.normal_and_distance(joint.position.as_dvec3()).1)
                        .fold(f64::MIN, f64::max) as f32;
                    assert!(
                        joint.radius - depth_inside < 0.04,
                        "{species:?} at {}",
                        joint.position
                    );
                }
            }
        }
    }
}
