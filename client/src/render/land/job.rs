//! The background job that generates one piece of land.

use std::cell::RefCell;

use korok_shared::world::{Seed, TileCoord, World};
use serde::{Deserialize, Serialize};

use super::{
    block::{BlockCoord, ClipmapBlock},
    landmarks::{GeneratedLandmark, LandmarkKey},
    prop_tile::PropTile,
    undergrowth::UndergrowthTile,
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
    Undergrowth(TileCoord),
    Landmark(LandmarkKey),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum GeneratedLand {
    Block(Box<ClipmapBlock>),
    PropTile(TileCoord, PropTile),
    Undergrowth(TileCoord, UndergrowthTile),
    Landmark(Box<GeneratedLandmark>),
}

impl Job for LandJob {
    const NAME: &str = "land";
    type Output = GeneratedLand;

    fn run(self) -> GeneratedLand {
        let world = world_of(&self.seed);
        let terrain = world.terrain();
        match self.piece {
            LandPiece::Block(coord) => {
                GeneratedLand::Block(Box::new(ClipmapBlock::generate(terrain, coord)))
            }
            LandPiece::PropTile(coord) => {
                GeneratedLand::PropTile(coord, PropTile::generate(terrain, coord))
            }
            LandPiece::Undergrowth(coord) => {
                GeneratedLand::Undergrowth(coord, UndergrowthTile::generate(terrain, coord))
            }
            LandPiece::Landmark(key) => {
                GeneratedLand::Landmark(Box::new(GeneratedLandmark::generate(terrain, key)))
            }
        }
    }
}

/// Each worker keeps its latest world, for the sake of the landmarks and paths that it has cached.
fn world_of(seed: &Seed) -> World {
    thread_local! {
        static LATEST: RefCell<Option<World>> = const { RefCell::new(None) };
    }
    LATEST.with_borrow_mut(|latest| match latest {
        Some(world) if world.seed() == seed => world.clone(),
        _ => latest.insert(World::new(seed)).clone(),
    })
}
