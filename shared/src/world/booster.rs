//! Boosters: the giant mushrooms and updrafts that lift a player under party rules.
//!
//! A tile has at most one, well inside its edges, so that no other tile need know of it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    prop::{Prop, PropKind},
    region::RegionCoord,
    terrain::Terrain,
    tile_coord::{TILE_METRES, TileCoord},
};
use crate::math::Rng;

const MUSHROOM_CHANCE: f64 = 0.36;
const UPDRAFT_CHANCE: f64 = 0.16;
const CANDIDATES: usize = 6;
const MARGIN_METRES: f64 = 6.0;
const MIN_HEIGHT_METRES: f64 = 1.0;
const MAX_SLOPE: f64 = 0.3;
const PROP_CLEARANCE_METRES: f64 = 4.5;
/// A booster stands this far from any tree or landmark, so that the air above it is clear.
const TALL_CLEARANCE_METRES: f64 = 9.0;
/// This keeps the boosters' random numbers apart from those of the props.
const RNG_STREAM: u64 = 5;

/// Something on the ground that lifts a player into the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Booster {
    /// What it is.
    pub kind: BoosterKind,
    /// The point on the ground at its middle.
    pub position: DVec3,
}

/// The kinds of [`Booster`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoosterKind {
    /// A giant mushroom, which bounces whoever touches it.
    Mushroom,
    /// A column of rising air, which lifts a glider.
    Updraft,
}

impl BoosterKind {
    /// The radius of the upright cylinder within which the booster acts.
    pub fn radius_metres(self) -> f64 {
        match self {
            Self::Mushroom => 2.1,
            Self::Updraft => 5.0,
        }
    }

    /// The height of that cylinder.
    pub fn height_metres(self) -> f64 {
        match self {
            Self::Mushroom => 1.4,
            Self::Updraft => 36.0,
        }
    }
}

impl Booster {
    /// Whether a body with its feet at a point is acted on.
    pub fn holds(&self, feet: DVec3) -> bool {
        feet.xz().distance(self.position.xz()) < self.kind.radius_metres()
            && feet.y < self.position.y + self.kind.height_metres()
    }

    /// Chooses the booster of a tile that has these props. It takes the lowest site that suits it,
    /// since that is where a lift is of most use.
    pub(super) fn choose(terrain: &Terrain, tile: TileCoord, props: &[Prop]) -> Option<Self> {
        let mut rng = Rng::new(&[terrain.seed, tile.x as u64, tile.z as u64, RNG_STREAM]);
        let kind = match rng.next_f64() {
            draw if draw < MUSHROOM_CHANCE => BoosterKind::Mushroom,
            draw if draw < MUSHROOM_CHANCE + UPDRAFT_CHANCE => BoosterKind::Updraft,
            _ => return None,
        };
        let landmark = terrain.landmark_in(RegionCoord::containing(tile.centre()));
        let is_clear_of = |prop: &Prop, position: DVec2| {
            let clearance = match prop.kind {
                PropKind::Tree(_) => TALL_CLEARANCE_METRES,
                _ => PROP_CLEARANCE_METRES + prop.scale,
            };
            prop.position.xz().distance(position) > clearance
        };
        let suits = |site: &DVec3| {
            site.y > MIN_HEIGHT_METRES
                && terrain.gradient(site.xz()).length() < MAX_SLOPE
                && props.iter().all(|prop| is_clear_of(prop, site.xz()))
                && landmark.is_none_or(|landmark| {
                    landmark.distance_to_footprint(site.xz()) > TALL_CLEARANCE_METRES
                })
        };
        let sites = (0..CANDIDATES).map(|_| {
            let offset = [(); 2].map(|()| rng.range(MARGIN_METRES, TILE_METRES - MARGIN_METRES));
            let position = tile.corner() + DVec2::from_array(offset);
            DVec3::new(position.x, terrain.height(position), position.y)
        });
        let position = sites
            .filter(suits)
            .min_by(|one, other| one.y.total_cmp(&other.y))?;
        Some(Self { kind, position })
    }
}
