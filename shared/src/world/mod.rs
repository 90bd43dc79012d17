//! The endless world that is generated from a seed.
//!
//! [`Terrain`] is the pure function from a position to its height, moisture and props. [`World`]
//! caches it in tiles, which are what movement samples. Whether a tile is loaded never changes an
//! answer, only how long the answer takes.
//!
//! A `DVec2` position is (x, z) in metres.

mod booster;
mod clearing;
mod cliff;
mod fractal_noise;
mod habitat;
mod hash;
mod landmark;
mod landmark_site;
mod outcrop_shape;
mod prop;
mod region;
mod rock;
mod scatter;
mod seed;
mod terrain;
mod tile;
mod tile_coord;
mod tree;
mod worn_path;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard},
};

use glam::{DVec2, DVec3, Vec3Swizzles};

pub use crate::compat::world::*;
#[doc(hidden)]
pub use booster::{Booster, BoosterKind};
pub use hash::terrain_hash;
#[doc(hidden)]
pub use landmark::{Cascade, Convex, FoliageMass, Joint, Material, Sails, Shape, Solid, Structure};
pub use landmark_site::{Landmark, LandmarkKind};
#[doc(hidden)]
pub use outcrop_shape::{OUTCROP_SHAPES, outcrop_facets};
pub(crate) use prop::SphereContact;
pub use prop::{Prop, PropKind};
#[doc(hidden)]
pub use region::{REGION_METRES, RegionCoord};
pub use rock::{ROCK_SHAPES, RockFacet, rock_facets};
pub use seed::Seed;
pub use terrain::{
    BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, HEATH_MOISTURE, LAKE_SHORE_TOP_METRES, Terrain,
};
#[doc(hidden)]
pub use tile::Tile;
pub use tile_coord::{TILE_METRES, TileCoord};
pub use tree::{Species, TREE_VARIANTS, TreeLimb};
#[doc(hidden)]
pub use worn_path::WornPath;

use crate::lock;

/// Terrain could not be generated much farther from the origin than these ten million kilometres.
pub(crate) const MAX_DISTANCE_FROM_ORIGIN_METRES: f64 = 1e10;

/// Tiles this near to a player are loaded. That is one tile farther than koroks are spawned.
const LOAD_RADIUS_TILES: i32 = 3;
/// The unloading radius is the wider one, so that pacing along a border reloads nothing.
const UNLOAD_RADIUS_TILES: i32 = 4;
const MAX_CACHED_CLEARINGS: usize = 4;
/// Every stone of a ring is within this distance of the ring's centre, and no other stone is.
const STONE_RING_SEARCH_METRES: f64 = 2.0;
/// The distance between two samples along a line of sight.
const SIGHT_STEP_METRES: f64 = 2.0;

/// A cache of terrain tiles, and the queries that gameplay makes of them. Clones share the cache.
#[derive(Clone)]
pub struct World {
    seed: Arc<Seed>,
    terrain: Arc<Terrain>,
    tiles: Arc<Mutex<HashMap<TileCoord, Arc<Tile>>>>,
    /// The centres of the latest few clearings that have been searched for, by index.
    clearings: Arc<Mutex<BTreeMap<u32, DVec2>>>,
}

impl World {
    /// Creates the world of `seed`, with no tiles loaded yet.
    pub fn new(seed: &Seed) -> Self {
        Self {
            seed: Arc::new(seed.clone()),
            terrain: Arc::new(Terrain::new(seed)),
            tiles: Arc::default(),
            clearings: Arc::default(),
        }
    }

    /// The seed that this world is generated from.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The generator behind the tiles.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The centre of the `index`th clearing, where a race starts.
    ///
    /// The search is slow, so its result is cached.
    pub fn clearing(&self, index: u32) -> DVec2 {
        if let Some(&centre) = lock(&self.clearings).get(&index) {
            return centre;
        }
        let centre = self.terrain.find_clearing(index);
        let mut cache = lock(&self.clearings);
        if cache.len() == MAX_CACHED_CLEARINGS {
            cache.pop_first();
        }
        cache.insert(index, centre);
        centre
    }

    /// The height of the ground, sampled bilinearly from the tile's height map.
    pub fn height(&self, position: DVec2) -> f64 {
        self.tile_at(position).height(position)
    }

    /// The point on the ground at `position`.
    pub fn ground_point(&self, position: DVec2) -> DVec3 {
        DVec3::new(position.x, self.height(position), position.y)
    }

    /// How much the ground rises per metre along x and z.
    pub fn gradient(&self, position: DVec2) -> DVec2 {
        self.tile_at(position).gradient(position)
    }

    /// Whether a sphere would touch the ground, a trunk, a rock or a landmark.
    pub fn overlaps_sphere(&self, centre: DVec3, radius: f64) -> bool {
        let tile = self.tile_at(centre.xz());
        let touches = |prop: &Prop| prop.sphere_contact(centre, radius).is_some();
        centre.y - radius < tile.height(centre.xz())
            || tile.props().iter().any(touches)
            || tile
                .structure()
                .is_some_and(|structure| structure.overlaps_sphere(centre, radius))
    }

    /// Whether the line between two points is clear of the ground, trunks, rocks and landmarks.
    ///
    /// The line is sampled at fixed steps, so a thin obstacle can be missed.
    pub fn has_line_of_sight(&self, from: DVec3, to: DVec3) -> bool {
        let steps = (from.distance(to) / SIGHT_STEP_METRES).ceil() as u32;
        let point = |step: u32| from.lerp(to, f64::from(step) / f64::from(steps));
        !(1..steps).any(|step| self.overlaps_sphere(point(step), 0.0))
    }

    /// The props on the tile under `position`, and those just beyond its edges.
    pub fn props_near(&self, position: DVec2) -> Vec<Prop> {
        self.tile_at(position).props().to_vec()
    }

    /// The landmark whose footprint is within `metres` of `position`. That may be up to 16 m.
    pub fn landmark_near(&self, position: DVec2, metres: f64) -> Option<Landmark> {
        let landmark = self.tile_at(position).structure()?.landmark;
        (landmark.distance_to_footprint(position) < metres).then_some(landmark)
    }

    /// The mushroom or updraft of the tile under `position`, if it has one.
    #[doc(hidden)]
    pub fn booster_on_tile(&self, position: DVec2) -> Option<Booster> {
        self.tile_at(position).booster
    }

    /// The boosters of the loaded tiles round `position`. This is for drawing, so it never waits.
    #[doc(hidden)]
    pub fn loaded_boosters_around(&self, position: DVec2) -> Vec<Booster> {
        let coords = TileCoord::around(&[position], LOAD_RADIUS_TILES);
        let tiles = self.lock_tiles();
        let loaded = coords.iter().filter_map(|coord| tiles.get(coord));
        loaded.filter_map(|tile| tile.booster).collect()
    }

    /// The bush or stone that a player standing at `feet` would shake or lift.
    ///
    /// That is the nearest one in range. Stones come first, as a ring may have a bush beside it.
    pub fn interactable_near(&self, feet: DVec3) -> Option<Prop> {
        let distance = |prop: &Prop| prop.position.distance(feet);
        let is_in_range = |prop: &&Prop| {
            prop.interaction_range_metres()
                .is_some_and(|range| distance(prop) < range)
        };
        let tile = self.tile_at(feet.xz());
        let in_range = tile.props().iter().filter(is_in_range);
        // The bits of a float that is not negative sort in the same order as its value.
        in_range
            .min_by_key(|prop| (prop.kind != PropKind::Stone, distance(prop).to_bits()))
            .copied()
    }

    /// The stones of the ring whose centre is at `centre`.
    pub fn stones_around(&self, centre: DVec2) -> Vec<Prop> {
        let mut props = self.props_near(centre);
        props.retain(|prop| {
            prop.kind == PropKind::Stone
                && prop.position.xz().distance(centre) < STONE_RING_SEARCH_METRES
        });
        props
    }

    /// Loads the tiles around each of `positions`, and unloads those far from all of them.
    ///
    /// This is slow, so a game that runs in real time calls it through a `TileStreamer`.
    pub fn load_around(&self, positions: &[DVec2]) {
        self.unload_far_from(positions);
        for coord in self.missing_tiles_around(positions) {
            self.get_or_generate_tile(coord);
        }
    }

    /// The tiles that [`Self::load_around`] would have to generate, nearest first.
    pub fn missing_tiles_around(&self, positions: &[DVec2]) -> Vec<TileCoord> {
        let mut coords = TileCoord::around(positions, LOAD_RADIUS_TILES);
        let tiles = self.lock_tiles();
        coords.retain(|coord| !tiles.contains_key(coord));
        coords
    }

    /// Loads a tile that was generated elsewhere. It must be of this world's seed.
    #[doc(hidden)]
    pub fn insert_tile(&self, coord: TileCoord, tile: Tile) {
        self.lock_tiles().insert(coord, Arc::new(tile));
    }

    /// Unloads the tiles that are far from all of `positions`.
    pub fn unload_far_from(&self, positions: &[DVec2]) {
        let kept: HashSet<_> = TileCoord::around(positions, UNLOAD_RADIUS_TILES)
            .into_iter()
            .collect();
        self.lock_tiles().retain(|coord, _| kept.contains(coord));
    }

    pub(crate) fn tile_at(&self, position: DVec2) -> Arc<Tile> {
        self.get_or_generate_tile(TileCoord::containing(position))
    }

    fn get_or_generate_tile(&self, coord: TileCoord) -> Arc<Tile> {
        if let Some(tile) = self.lock_tiles().get(&coord) {
            return tile.clone();
        }
        // The tile is generated outside the lock, so that readers of other tiles never wait for it.
        let tile = Arc::new(Tile::generate(&self.terrain, coord));
        self.lock_tiles().insert(coord, tile.clone());
        tile
    }

    fn lock_tiles(&self) -> MutexGuard<'_, HashMap<TileCoord, Arc<Tile>>> {
        lock(&self.tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_load_ahead_and_unload_behind() {
        let world = World::new(&Seed::from(3));
        let far = DVec2::new(5000.0, 0.0);
        world.load_around(&[DVec2::ZERO]);
        let tile_count = world.lock_tiles().len();
        let height = world.height(DVec2::ONE);

        world.load_around(&[far]);

        let ahead = TileCoord::containing(far + 150.0);
        assert_eq!(world.lock_tiles().len(), tile_count);
        assert!(world.lock_tiles().contains_key(&ahead));
        assert_eq!(world.height(DVec2::ONE), height);
    }

    #[test]
    fn neighbouring_tiles_meet_even_a_thousand_kilometres_out() {
        let world = World::new(&Seed::from(3));
        for border in [0.0, -640.0, 1_000_000.0] {
            let height = |offset: f64| world.height(DVec2::new(border + offset, 17.3));
            assert!((height(-1e-6) - height(1e-6)).abs() < 1e-4);
        }
    }
}
