//! Chooses the prop for a position. Height and moisture give soft biome weights, and those set the
//! odds of each kind of prop.

use glam::FloatExt;

use super::{
    prop::PropKind,
    terrain::{BEACH_TOP_METRES, GROVE_MOISTURE, HEATH_MOISTURE},
    tree::Species,
};
use crate::math::{Rng, smoothstep};

const TREE_LINE_METRES: f64 = 165.0;
/// Rocks stand on the sea bed only above this height.
const LOWEST_ROCK_METRES: f64 = -4.0;
/// A few of the oaks that stand alone grow to this scale, to serve as landmarks.
const GIANT_OAK_SCALE: f64 = 2.5;
const GIANT_OAK_CHANCE: f64 = 0.07;
const STONE_SCALE: f64 = 0.72;

/// How strongly a position belongs to each kind of country. The weights run from 0 to 1.
pub(super) struct Habitat {
    height_metres: f64,
    grove: f64,
    grove_edge: f64,
    heath: f64,
    upland: f64,
    shore: f64,
    /// Plants grow only between the beach and the tree line.
    fertility: f64,
}

impl Habitat {
    pub(super) fn new(height_metres: f64, moisture: f64) -> Self {
        let above_beach = smoothstep(
            BEACH_TOP_METRES + 0.5,
            BEACH_TOP_METRES + 2.0,
            height_metres,
        );
        let below_tree_line = smoothstep(TREE_LINE_METRES, TREE_LINE_METRES - 40.0, height_metres);
        Self {
            height_metres,
            grove: smoothstep(GROVE_MOISTURE - 0.02, GROVE_MOISTURE + 0.07, moisture),
            grove_edge: smoothstep(0.1, 0.0, (moisture - GROVE_MOISTURE).abs()),
            heath: smoothstep(HEATH_MOISTURE + 0.04, HEATH_MOISTURE - 0.04, moisture),
            upland: smoothstep(34.0, 62.0, height_metres),
            shore: smoothstep(2.5, 0.5, height_metres.abs()),
            fertility: above_beach * below_tree_line,
        }
    }

    /// Chooses what stands here, if anything, and how large it is.
    pub(super) fn choose_kind_and_scale(&self, rng: &mut Rng) -> Option<(PropKind, f64)> {
        let tree_chance = self.fertility * (0.007 + 0.46 * self.grove + 0.03 * self.heath);
        let bush_chance = self.fertility * (0.03 + 0.22 * self.grove_edge + 0.16 * self.grove);
        let stone_chance = self.fertility * 0.008;
        let rock_chance = 0.014 + 0.04 * (self.upland + self.heath + self.shore);

        if rng.chance(tree_chance) {
            let species = self.choose_species(rng);
            Some((
                PropKind::Tree(species),
                self.choose_tree_scale(species, rng),
            ))
        } else if rng.chance(bush_chance) {
            Some((PropKind::Bush, rng.range(0.8, 1.4)))
        } else if rng.chance(stone_chance) {
            Some((PropKind::Stone, STONE_SCALE))
        } else if self.height_metres > LOWEST_ROCK_METRES && rng.chance(rock_chance) {
            // Cubing the draw makes large rocks rare.
            let size = rng.next_f64();
            Some((PropKind::Rock, 0.95.lerp(2.0, size * size * size)))
        } else {
            None
        }
    }

    fn choose_species(&self, rng: &mut Rng) -> Species {
        if rng.chance(self.upland) {
            Species::Pine
        } else if rng.chance(self.heath.max(0.03)) {
            Species::Maple
        } else if rng.chance(0.15 + 0.5 * self.grove_edge) {
            Species::Birch
        } else {
            Species::Oak
        }
    }

    fn choose_tree_scale(&self, species: Species, rng: &mut Rng) -> f64 {
        let is_lone_oak = species == Species::Oak && self.grove == 0.0;
        if is_lone_oak && rng.chance(GIANT_OAK_CHANCE) {
            GIANT_OAK_SCALE
        } else {
            rng.range(0.8, 1.35)
        }
    }
}
