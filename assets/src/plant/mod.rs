//! Trees and bushes, grown from the grammars in `data/plants.toml`.
//!
//! A grammar is rewritten into a word ([`grammar`]), a turtle walks the word into a skeleton
//! ([`turtle`]), and the skeleton is clothed in bark ([`limbs`]) and leaves ([`crown`]).

mod crown;
mod grammar;
mod limbs;
mod turtle;

use std::sync::LazyLock;

use korok_shared::{math::Dice, world::Species};
use serde::Deserialize;

pub use crown::{LEAF_CARD_SHARES, LeafVertex};
use grammar::Grammar;

use crate::mesh::{Mesh, SolidVertex};

/// How many differently grown plants there are of each kind.
pub const VARIANTS: usize = 4;
/// Of a bush's stems, in metres.
const STEM_RADIUS: f32 = 0.04;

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

/// One tree or bush, standing on the origin. Both meshes have three levels of detail.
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
        let grammar = match species {
            Species::Oak => &GRAMMARS.oak,
            Species::Birch => &GRAMMARS.birch,
            Species::Pine => &GRAMMARS.pine,
            Species::Maple => &GRAMMARS.maple,
        };
        Self::grow(grammar, species.trunk_radius() as f32, variant)
    }

    /// Grows a bush.
    pub fn bush(variant: usize) -> Self {
        Self::grow(&GRAMMARS.bush, STEM_RADIUS, variant)
    }

    fn grow(grammar: &Grammar, radius: f32, variant: usize) -> Self {
        let mut dice = Dice::new(&[variant as u64, radius.to_bits().into()]);
        let word = grammar.rewrite(&mut dice);
        let skeleton = turtle::walk(&word, grammar, radius, &mut dice);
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
    use glam::Vec3Swizzles;

    use super::*;

    const SPECIES: [Species; 4] = [Species::Oak, Species::Birch, Species::Pine, Species::Maple];

    #[test]
    fn variants_differ_and_each_level_of_detail_is_cheaper() {
        for species in SPECIES {
            let [one, other] = [0, 1].map(|variant| Plant::tree(species, variant));
            assert!((6.0..20.0).contains(&one.height), "{species:?} is {} m", one.height);
            assert_ne!(one.height, other.height);
            for levels in [&one.limbs.levels, &one.leaves.levels] {
                assert!(levels[0].len() > levels[1].len() && levels[1].len() > levels[2].len());
            }
        }
    }

    #[test]
    fn all_the_wood_that_a_player_can_walk_into_is_the_solid_trunk() {
        for (species, variant) in
            SPECIES.into_iter().flat_map(|it| (0..VARIANTS).map(move |n| (it, n)))
        {
            let tree = Plant::tree(species, variant);
            for at in tree.limbs.vertices.iter().map(|vertex| vertex.position) {
                let outside = at.xz().length() - species.trunk_radius() as f32;
                assert!(!(0.3..2.2).contains(&at.y) || outside < 0.05, "{species:?} at {at}");
            }
        }
    }
}
