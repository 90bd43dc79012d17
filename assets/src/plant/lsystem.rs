//! A stochastic, bracketed L-system, with the parameters that turn its symbols into a plant.

use std::collections::BTreeMap;

use korok_shared::math::Rng;
use serde::Deserialize;

use crate::palette::Colour;

/// The definition of one kind of plant. `data/plants.toml` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LSystem {
    axiom: String,
    rules: BTreeMap<char, Vec<String>>,
    iterations: u32,
    pub step_metres: f32,
    pub turn_degrees: f32,
    pub roll_degrees: f32,
    pub step_scale: f32,
    pub radius_scale: f32,
    pub jitter_degrees: f32,
    pub tropism: f32,
    pub foliage: FoliageKind,
    pub lobe_count: usize,
    pub lobe_margin_metres: f32,
    pub bark_colour: Colour,
    /// The colours of the darkest lobe and of the lightest.
    pub leaf_colours: [Colour; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FoliageKind {
    /// Round lobes, wherever the twigs gather.
    Broad,
    /// Cones, stacked in tiers.
    Needles,
}

impl LSystem {
    /// Rewrites the axiom `iterations` times.
    pub(super) fn expand(&self, rng: &mut Rng) -> String {
        let mut symbols = self.axiom.clone();
        for _ in 0..self.iterations {
            symbols = self.rewrite(&symbols, rng);
        }
        symbols
    }

    /// Replaces, all at once, every symbol that has rules with one of them picked at random.
    fn rewrite(&self, symbols: &str, rng: &mut Rng) -> String {
        let mut rewritten = String::new();
        for symbol in symbols.chars() {
            match self.rules.get(&symbol) {
                Some(choices) => rewritten.push_str(&choices[rng.below(choices.len())]),
                None => rewritten.push(symbol),
            }
        }
        rewritten
    }
}

#[cfg(test)]
impl LSystem {
    /// The two rules of Lindenmayer's algae, with straight branches and right angles.
    pub(super) fn algae() -> Self {
        crate::parse(
            "axiom = 'A'
            rules = { A = ['AB'], B = ['A'] }
            iterations = 4
            step_metres = 1
            turn_degrees = 90
            roll_degrees = 90
            step_scale = 0.5
            radius_scale = 0.5
            jitter_degrees = 0
            tropism = 0
            foliage = 'broad'
            lobe_count = 5
            lobe_margin_metres = 1
            bark_colour = '#000000'
            leaf_colours = ['#000000', '#000000']",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_symbols_are_rewritten_at_once() {
        assert_eq!(LSystem::algae().expand(&mut Rng::new(&[])), "ABAABABA");
    }
}
