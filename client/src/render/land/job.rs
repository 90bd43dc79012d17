//! The background job that generates one piece of land.

use korok_shared::world::{Seed, TileCoord, World};
use serde::{Deserialize, Serialize};

use super::{
    block::{BlockCoord, ClipmapBlock},
    prop_tiles::PropTile,
};
use crate::platform::Job;

#[derive(Serialize, Deserialize)]
pub(crate) struct LandJob {
    pub(super) seed: Seed,
    pub(super) piece: LandPiece,
}

#[derive(Serialize, Deserialize)]
pub(super) enum LandPiece {
    Block(BlockCoord),
    PropTile(TileCoord),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum GeneratedLand {
    Block(ClipmapBlock),
    PropTile(PropTile),
}

impl Job for LandJob {
    const NAME: &str = "land";
    type Output = GeneratedLand;

    fn run(self) -> GeneratedLand {
        let world = World::new(&self.seed);
        let terrain = world.terrain();
        match self.piece {
            LandPiece::Block(coord) => GeneratedLand::Block(ClipmapBlock::generate(terrain, coord)),
            LandPiece::PropTile(coord) => {
                GeneratedLand::PropTile(PropTile::generate(terrain, coord))
            }
        }
    }
}
