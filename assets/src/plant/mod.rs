//! Trees and bushes, grown from the grammars in `data/plants.toml`.
//!
//! A grammar is rewritten into a word ([`grammar`]), a turtle walks the word into a skeleton
//! ([`turtle`]), and the skeleton is clothed in bark ([`limbs`]) and leaves ([`crown`]).

mod crown;
mod grammar;
mod limbs;
mod turtle;

use std::sync::LazyLock;

use korok_shared::{
    math::Rng,
    world::{Species, TreeLimb},
};
use serde::Deserialize;

pub use crown::{LEAF_CARD_LOD_FRACTIONS, LeafVertex};
use grammar::Grammar;

use crate::mesh::{Mesh, SolidVertex};

static GRAMMARS: LazyLock<Grammars> =
    LazyLock::new(|| crate::parse(include_str!("../../data/plants.toml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Grammars {
    oak: Grammar,
    birch: Grammar,
    pine: Grammar,
    maple: Grammar,
    bush: Grammar,
}

impl Grammars {
    fn of(&self, species: Species) -> &Grammar {
        match species {
            Species::Oak => &self.oak,
            Species::Birch => &self.birch,
            Species::Pine => &self.pine,
            Species::Maple => &self.maple,
        }
    }
}

/// One tree or bush, standing on the origin. Both meshes have four levels of detail.
pub struct Plant {
    /// The trunk and branches.
    pub limbs: Mesh<SolidVertex>,
    /// The crown.
    pub leaves: Mesh<LeafVertex>,
    /// Of its top, in metres.
    pub height: f32,
}

impl Plant {
    /// Grows a tree.
    pub fn tree(species: Species, variant: usize) -> Self {
        Self::grow(GRAMMARS.of(species), species.limbs(variant), variant)
    }

    /// Grows a bush.
    pub fn bush(variant: usize) -> Self {
        Self::grow(&GRAMMARS.bush, &[], variant)
    }

    fn grow(grammar: &Grammar, solid: &[TreeLimb], variant: usize) -> Self {
        let mut dice = Rng::new(&[variant as u64, grammar.step.to_bits().into()]);
        let word = grammar.rewrite(&mut dice);
        let skeleton = turtle::walk(&word, grammar, solid, &mut dice);
        let lobes = crown::lobes(&skeleton.leaves, grammar);
        Self {
            limbs: limbs::mesh(&skeleton.limbs, grammar.bark.0),
            leaves: crown::mesh(&lobes, grammar, &mut dice),
            height: lobes.iter().map(crown::Lobe::top).fold(0.0, f32::max),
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
            let [one, other] = [0, 1].map(|variant| Plant::tree(species, variant));
            assert!(
                (6.0..20.0).contains(&one.height),
                "{species:?} is {} m",
                one.height
            );
            assert_ne!(one.height, other.height);
            for levels in [&one.limbs.levels, &one.leaves.levels] {
                assert!(levels.is_sorted_by(|finer, coarser| finer.len() > coarser.len()));
            }
        }
    }

    #[test]
    fn all_thick_wood_that_a_jump_can_reach_is_solid() {
        const REACH_METRES: f32 = 3.8;
        const THICK_RADIUS: f32 = 0.11;
        for species in Species::ALL {
            let grammar = GRAMMARS.of(species);
            for solid in (0..TREE_VARIANTS).map(|variant| species.limbs(variant)) {
                let dice = &mut Rng::new(&[]);
                let skeleton = turtle::walk(&grammar.rewrite(dice), grammar, solid, dice);
                let low = skeleton
                    .limbs
                    .iter()
                    .flatten()
                    .filter(|it| it.position.y < REACH_METRES);
                for joint in low.filter(|joint| joint.radius > THICK_RADIUS) {
                    let inside = solid
                        .iter()
                        .map(|limb| -limb.normal_and_distance(joint.position.as_dvec3()).1);
                    let inside = inside.fold(f64::MIN, f64::max) as f32;
                    assert!(
                        joint.radius - inside < 0.04,
                        "{species:?} at {}",
                        joint.position
                    );
                }
            }
        }
    }
}
