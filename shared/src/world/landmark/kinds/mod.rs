//! How each kind of landmark is built. Each file adds its solids, and its way up, to a builder.

mod arch;
mod giant_tree;
mod stone_circle;
mod tower;
mod waterfall;
mod windmill;

use super::{Landmark, LandmarkKind, builder::StructureBuilder, structure::Structure};
use crate::world::Terrain;

impl Landmark {
    /// Builds the landmark on the terrain that it was found in.
    #[doc(hidden)]
    pub fn structure(&self, terrain: &Terrain) -> Structure {
        let (build, lean_radians): (fn(&mut StructureBuilder), f64) = match self.kind {
            LandmarkKind::GiantTree => (giant_tree::build, 0.04),
            LandmarkKind::Tower => (tower::build, 0.035),
            LandmarkKind::StoneCircle => (stone_circle::build, 0.0),
            LandmarkKind::Arch => (arch::build, 0.03),
            LandmarkKind::Windmill => (windmill::build, 0.015),
            LandmarkKind::Waterfall => (waterfall::build, 0.0),
        };
        let mut builder = StructureBuilder::new(*self, lean_radians, terrain);
        build(&mut builder);
        builder.finish()
    }
}
