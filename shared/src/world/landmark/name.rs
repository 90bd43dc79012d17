//! The names of landmarks, such as "Wrenmoor Tower": a place name of two parts, and a noun.

use super::{Landmark, LandmarkKind};
use crate::math::Rng;

const FIRST_PARTS: [&str; 32] = [
    "Alder", "Amber", "Badger", "Barley", "Bracken", "Briar", "Cinder", "Clover", "Curlew", "Dusk",
    "Elder", "Fallow", "Fern", "Finch", "Gorse", "Hare", "Hazel", "Heron", "Juniper", "Lark",
    "Linnet", "Mallow", "Moss", "Nettle", "Otter", "Plover", "Rowan", "Sorrel", "Tansy", "Thistle",
    "Willow", "Wren",
];
const SECOND_PARTS: [&str; 16] = [
    "brook", "combe", "cote", "croft", "dale", "down", "field", "ford", "gate", "holt", "mead",
    "mere", "moor", "stead", "wick", "wold",
];
/// This keeps a name's random numbers apart from those of the structure.
const RNG_STREAM: u64 = 1;

impl Landmark {
    /// The name that players see.
    pub fn name(&self) -> String {
        let nouns: &[&str] = match self.kind {
            LandmarkKind::GiantTree => &["Oak", "Hollow", "Great Oak"],
            LandmarkKind::Tower => &["Tower", "Watch", "Keep"],
            LandmarkKind::StoneCircle => &["Stones", "Circle", "Ring"],
            LandmarkKind::Arch => &["Arch", "Door", "Span"],
            LandmarkKind::Windmill => &["Mill", "Windmill"],
            LandmarkKind::Waterfall => &["Falls", "Cascade", "Spout"],
        };
        let mut rng = Rng::new(&[self.rng_seed, RNG_STREAM]);
        let [first, second, noun] =
            [&FIRST_PARTS[..], &SECOND_PARTS, nouns].map(|words| words[rng.below(words.len())]);
        format!("{first}{second} {noun}")
    }
}
