//! The trees, bushes and rocks of one tile.

use glam::{DVec3, Vec2};
use korok_shared::world::{Prop, Terrain, TileCoord};
use serde::{Deserialize, Serialize};

/// The props of one tile, and a bounding box round their feet.
#[derive(Serialize, Deserialize)]
pub(crate) struct PropTile {
    pub props: Vec<PlacedProp>,
    pub centre: DVec3,
    pub half_size: DVec3,
}

/// A prop, with its rotation worked out once rather than in every frame.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlacedProp {
    pub prop: Prop,
    /// The cosine and sine of the prop's yaw.
    pub rotation: Vec2,
}

impl PlacedProp {
    pub(crate) fn new(prop: Prop) -> Self {
        Self {
            prop,
            rotation: Vec2::from_angle(prop.yaw as f32),
        }
    }
}

impl PropTile {
    pub(super) fn generate(terrain: &Terrain, coord: TileCoord) -> Self {
        let props = terrain.props(coord);
        let feet = || props.iter().map(|prop| prop.position);
        let min = feet().reduce(DVec3::min).unwrap_or_default();
        let max = feet().reduce(DVec3::max).unwrap_or_default();
        Self {
            props: props.into_iter().map(PlacedProp::new).collect(),
            centre: (min + max) / 2.0,
            half_size: (max - min) / 2.0,
        }
    }
}
