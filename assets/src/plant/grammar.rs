//! A stochastic L-system, and the numbers that its word is read with.

use std::collections::BTreeMap;

use korok_shared::math::Rng;
use serde::Deserialize;

use crate::palette::Colour;

/// One kind of plant. `data/plants.toml` says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grammar {
    start: String,
    rules: BTreeMap<char, Vec<String>>,
    iterations: u32,
    pub step: f32,
    pub turn: f32,
    pub roll: f32,
    pub shortening: f32,
    pub thinning: f32,
    pub gnarliness: f32,
    pub reach: f32,
    pub foliage: Foliage,
    pub lobes: usize,
    pub fullness: f32,
    pub bark: Colour,
    /// The darkest and the lightest lobe.
    pub leaves: [Colour; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Foliage {
    /// Round lobes, wherever the twigs gather.
    Broad,
    /// Cones, stacked in tiers.
    Needles,
}

impl Grammar {
    /// Replaces every symbol that has rules, all at once, as many times as the grammar says.
    pub(super) fn rewrite(&self, dice: &mut Rng) -> String {
        (0..self.iterations).fold(self.start.clone(), |word, _| {
            let mut next = String::new();
            for symbol in word.chars() {
                match self.rules.get(&symbol) {
                    Some(choices) => next.push_str(&choices[dice.below(choices.len())]),
                    None => next.push(symbol),
                }
            }
            next
        })
    }
}

#[cfg(test)]
impl Grammar {
    /// Straight limbs and right angles, with the two rules of Lindenmayer's algae.
    pub(super) fn plain() -> Self {
        crate::parse(
            "start = 'A'\nrules = { A = ['AB'], B = ['A'] }\niterations = 4\nstep = 1\nturn = 90
            roll = 90\nshortening = 0.5\nthinning = 0.5\ngnarliness = 0\nreach = 0\nlobes = 5
            foliage = 'broad'\nfullness = 1\nbark = '#000000'\nleaves = ['#000000', '#000000']",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_symbols_are_rewritten_at_once() {
        assert_eq!(Grammar::plain().rewrite(&mut Rng::new(&[])), "ABAABABA");
    }
}
