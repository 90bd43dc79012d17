//! A hash of sample terrain, which detects a build that generates different worlds.

use std::sync::LazyLock;

use super::{
    seed::Seed,
    terrain::Terrain,
    tile_coord::{TILE_METRES, TileCoord},
};
use crate::math::{Rng, golden_spiral};

const SAMPLE_COUNT: u32 = 64;
const SAMPLE_SPACING_METRES: f64 = 3000.0;

/// A hash of sample terrain. Two programs that differ in it would disagree about the ground.
pub fn terrain_hash() -> u64 {
    static HASH: LazyLock<u64> = LazyLock::new(hash_samples);
    *HASH
}

fn hash_samples() -> u64 {
    let terrain = Terrain::new(&Seed::from(1));
    let mut keys = Vec::new();
    for index in 0..SAMPLE_COUNT {
        // Cubing the index spreads the samples from the origin to hundreds of kilometres out.
        let position = golden_spiral(index * index * index, SAMPLE_SPACING_METRES);
        keys.push(terrain.height(position).to_bits());
        let corner = TileCoord::containing(position).corner();
        for prop in terrain.scatter(corner, TILE_METRES, |_| true) {
            keys.extend([prop.position.y.to_bits(), prop.scale.to_bits()]);
        }
    }
    Rng::new(&keys).next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terrain_is_pinned() {
        assert_eq!(terrain_hash(), 9419538206264063718);
    }
}
