//! The endless world that a seed grows.
//!
//! [`Terrain`] is the pure function from a place to its height, moisture and props. [`World`]
//! caches it in tiles, which is what movement samples. Whether a tile is loaded never changes an
//! answer, only how long the answer takes.

mod clearing;
mod field;
mod prop;
mod rock;
mod scatter;
mod seed;
mod streamer;
mod terrain;
mod tile;
mod tree;

pub use crate::compat::world::*;
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Arc, LazyLock, Mutex, MutexGuard},
};

use glam::{DVec2, DVec3, Vec3Swizzles};

pub use prop::{Prop, PropKind};
pub use rock::{ROCK_SHAPES, RockFacet, rock_facets};
pub use seed::Seed;
pub use streamer::TileStreamer;
pub use terrain::{BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, HEATH_MOISTURE, Terrain};
pub(crate) use tile::Tile;
pub use tile::{TILE_METRES, TileCoord};
pub use tree::{Species, TREE_VARIANTS, TreeLimb};

use crate::{lock, math::Rng};

/// Tiles this near to someone are loaded: a tile farther than koroks are spawned.
const LOAD_RADIUS_TILES: i32 = 3;
/// Wider than the loading radius, so that pacing along a border reloads nothing.
const UNLOAD_RADIUS_TILES: i32 = 4;

const REMEMBERED_CLEARINGS: usize = 4;
/// Every stone of a ring is within this many metres of its middle, and no other stone is.
const RING_METRES: f64 = 2.0;

/// A cache of terrain tiles. Clones share it.
#[derive(Clone)]
pub struct World {
    seed: Arc<Seed>,
    terrain: Arc<Terrain>,
    tiles: Arc<Mutex<HashMap<TileCoord, Arc<Tile>>>>,
    /// The latest few that have been searched for, by their index.
    clearings: Arc<Mutex<BTreeMap<u32, DVec2>>>,
}

impl World {
    /// The world of `seed`, with nothing loaded yet.
    pub fn new(seed: &Seed) -> Self {
        Self {
            seed: Arc::new(seed.clone()),
            terrain: Arc::new(Terrain::new(seed)),
            tiles: Arc::default(),
            clearings: Arc::default(),
        }
    }

    /// What it was grown from.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The generator behind the tiles.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The middle of the `index`th starting place. The search takes a while, and is remembered.
    pub fn clearing(&self, index: u32) -> DVec2 {
        let known = || lock(&self.clearings);
        let remembered = known().get(&index).copied();
        remembered.unwrap_or_else(|| {
            let (found, mut known) = (self.terrain.clearing(index), known());
            if known.len() == REMEMBERED_CLEARINGS {
                known.pop_first();
            }
            *known.entry(index).or_insert(found)
        })
    }

    /// The height of the ground, sampled bilinearly from the tile's height map.
    pub fn height(&self, at: DVec2) -> f64 {
        self.tile_at(at).height(at)
    }

    /// The point on the ground at `at`.
    pub fn ground_point(&self, at: DVec2) -> DVec3 {
        DVec3::new(at.x, self.height(at), at.y)
    }

    /// How much the ground rises per metre along x and z.
    pub fn gradient(&self, at: DVec2) -> DVec2 {
        self.tile_at(at).gradient(at)
    }

    /// Whether a ball at `centre` would touch the ground, a trunk or a rock.
    pub fn overlaps_sphere(&self, centre: DVec3, radius: f64) -> bool {
        let tile = self.tile_at(centre.xz());
        centre.y - radius < tile.height(centre.xz())
            || tile
                .props()
                .iter()
                .any(|prop| prop.contact(centre, radius).is_some())
    }

    /// Whether the ground, trunks and rocks leave the line between two points open.
    pub fn has_line_of_sight(&self, from: DVec3, to: DVec3) -> bool {
        const STRIDE_METRES: f64 = 2.0;
        let strides = (from.distance(to) / STRIDE_METRES).ceil() as u32;
        let point = |stride: u32| from.lerp(to, f64::from(stride) / f64::from(strides));
        !(1..strides).any(|stride| self.overlaps_sphere(point(stride), 0.0))
    }

    /// The props on the tile under a place, and those just beyond its edges.
    pub fn props_near(&self, at: DVec2) -> Vec<Prop> {
        self.tile_at(at).props().to_vec()
    }

    /// The nearest bush or stone that someone at `feet` can take hold of.
    pub fn interactable_near(&self, feet: DVec3) -> Option<Prop> {
        let range = |prop: &Prop| prop.position.distance(feet);
        let tile = self.tile_at(feet.xz());
        let within = tile
            .props()
            .iter()
            .filter(|it| it.grasp().is_some_and(|grasp| range(it) < grasp));
        // Stones first, as a ring may have a bush beside it.
        within
            .min_by_key(|it| (it.kind != PropKind::Stone, range(it).to_bits()))
            .copied()
    }

    /// The stones of the ring whose middle is at a place.
    pub fn stones_around(&self, middle: DVec2) -> Vec<Prop> {
        let mut props = self.props_near(middle);
        props.retain(|it| {
            it.kind == PropKind::Stone && it.position.xz().distance(middle) < RING_METRES
        });
        props
    }

    /// Loads the tiles around each of `places`, and unloads those far from all of them.
    ///
    /// This takes a while: a game with a clock to keep calls it through a [`TileStreamer`].
    pub fn load_around(&self, places: &[DVec2]) {
        self.unload_far_from(places);
        for coord in TileCoord::around(places, LOAD_RADIUS_TILES) {
            self.tile(coord);
        }
    }

    /// Unloads the tiles that are far from all of `places`.
    pub fn unload_far_from(&self, places: &[DVec2]) {
        let kept: HashSet<_> = TileCoord::around(places, UNLOAD_RADIUS_TILES)
            .into_iter()
            .collect();
        self.tiles().retain(|coord, _| kept.contains(coord));
    }

    pub(crate) fn tile_at(&self, at: DVec2) -> Arc<Tile> {
        self.tile(TileCoord::containing(at))
    }

    fn tile(&self, coord: TileCoord) -> Arc<Tile> {
        if let Some(tile) = self.tiles().get(&coord) {
            return tile.clone();
        }
        // Grown outside the lock, so that readers of other tiles never wait for it.
        let tile = Arc::new(Tile::grow(&self.terrain, coord));
        self.tiles().insert(coord, tile.clone());
        tile
    }

    fn tiles(&self) -> MutexGuard<'_, HashMap<TileCoord, Arc<Tile>>> {
        lock(&self.tiles)
    }
}

/// A hash of sample terrain. Two programs that differ in it would disagree about the ground.
pub fn terrain_hash() -> u64 {
    static HASH: LazyLock<u64> = LazyLock::new(|| {
        let terrain = Terrain::new(&Seed::from(1));
        let mut keys = Vec::new();
        for index in 0..64 {
            let at = crate::math::golden_spiral(index * index * index, 3000.0);
            keys.push(terrain.height(at).to_bits());
            for prop in terrain.props(TileCoord::containing(at)) {
                keys.extend([prop.position.y.to_bits(), prop.scale.to_bits()]);
            }
        }
        Rng::new(&keys).next_u64()
    });
    *HASH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terrain_is_pinned() {
        assert_eq!(terrain_hash(), 9419538206264063718);
    }

    #[test]
    fn tiles_load_ahead_and_unload_behind() {
        let world = World::new(&Seed::from(3));
        let far = DVec2::new(5000.0, 0.0);
        world.load_around(&[DVec2::ZERO]);
        let loaded = world.tiles().len();
        let height = world.height(DVec2::ONE);

        world.load_around(&[far]);

        assert_eq!(world.tiles().len(), loaded);
        assert!(
            world
                .tiles()
                .contains_key(&TileCoord::containing(far + 150.0))
        );
        assert_eq!(world.height(DVec2::ONE), height);
    }

    #[test]
    fn neighbouring_tiles_meet_even_a_thousand_kilometres_out() {
        let world = World::new(&Seed::from(3));
        for border in [0.0, -640.0, 1_000_000.0] {
            let side = |offset: f64| world.height(DVec2::new(border + offset, 17.3));
            assert!((side(-1e-6) - side(1e-6)).abs() < 1e-4);
        }
    }
}
