//! Spawns the koroks of one race tile by tile as players come near, and despawns them behind.
//!
//! Where a korok hides follows from the race's secret, its tile, and the catches made there. A tile
//! that is spawned again therefore has the same korok, unless that one has been caught.

#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, HashMap},
    f64::consts::TAU,
};

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    protocol::{
        HidingKind, KorokId, PlayerId,
        party::{KorokSource, PuzzleKind},
    },
    rules::Rules,
    time::{TICKS_PER_SECOND, Tick},
    world::{TILE_METRES, TileCoord, World},
};

use super::{
    avatar::PlayerStep,
    hiding::{self, HidingPlace, KorokTouch},
    korok::Korok,
};

/// This is beyond the range of every cue, so that no one sees a korok appear.
const SPAWN_RADIUS_TILES: i32 = 2;
/// A tile is despawned when its centre is this far from everyone.
const DESPAWN_METRES: f64 = 3.6 * TILE_METRES;
/// The distance from a tile's centre to its corners.
const TILE_RADIUS_METRES: f64 = 0.71 * TILE_METRES;
/// This limit spreads the work that follows a teleport over several ticks.
const MAX_TILES_PER_UPDATE: usize = 2;
/// Koroks are densest within this distance of the start, so that friends keep meeting.
const DENSE_RADIUS_METRES: f64 = 250.0;
/// The density far beyond that distance, as a share of the density within it.
const REMOTE_DENSITY: f64 = 0.45;
/// Every race opens with a ring of this many koroks round the clearing, all equally far from it.
const OPENING_COUNT: u8 = 5;
/// Under party rules the ring has only these, so that there is not one for everyone.
const PARTY_OPENING: [PuzzleKind; 3] = [
    PuzzleKind::StoneGap,
    PuzzleKind::OddTree,
    PuzzleKind::Lanterns,
];
/// The density of koroks on tiles under party rules, where beacons supply many of the catches.
const PARTY_DENSITY: f64 = 0.6;
const OPENING_RADIUS_METRES: f64 = 42.0;
const OPENING_ATTEMPTS: usize = 12;
/// No other korok is nearer to the clearing than this.
const OPENING_CLEARANCE_METRES: f64 = 75.0;
/// A respawned korok is at least this far from every earlier catch on its tile.
const RESPAWN_CLEARANCE_METRES: f64 = 20.0;
const RESPAWN_DELAY_TICKS: u64 = 20 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct KorokSpawner {
    /// The seed of this race's hiding places, which no client is ever sent.
    pub secret: u64,
    pub stock: KorokStock,
    clearing: DVec2,
    /// The slots that are active, and the korok of each that has one.
    slots: BTreeMap<SpawnSlot, Option<Korok>>,
    catches: HashMap<TileCoord, Vec<PastCatch>>,
    last_id: u32,
}

/// Which koroks a round has.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum KorokStock {
    #[default]
    All,
    Wanderers,
    None,
}

/// Somewhere that holds at most one korok at a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SpawnSlot {
    Opening(u8),
    /// The game chose where this korok is. It stays until it is caught or removed.
    Placed(KorokId),
    Tile(TileCoord),
}

/// A circle round one korok. Testing these first is the broad phase for a crowd's steps.
pub(super) struct WorkArea {
    centre: DVec2,
    radius_squared: f64,
    slot: SpawnSlot,
}

struct PastCatch {
    position: DVec2,
    tick: Tick,
}

impl KorokSpawner {
    /// Forgets the last race, and spawns the opening ring of the next.
    pub(super) fn restart(&mut self, secret: u64, clearing: DVec2, rules: &Rules, world: &World) {
        // Ids carry on, so that none is ever used for two koroks.
        *self = Self {
            secret,
            clearing,
            last_id: self.last_id,
            stock: self.stock,
            ..Self::default()
        };
        let mut rng = Rng::new(&[secret]);
        let first_yaw = rng.angle();
        let stock = self.stock;
        let count = match stock {
            KorokStock::None => 0,
            KorokStock::All if rules.is_party() => PARTY_OPENING.len() as u8,
            KorokStock::All | KorokStock::Wanderers => OPENING_COUNT,
        };
        for index in 0..count {
            let place = (0..OPENING_ATTEMPTS).find_map(|_| {
                let jittered_index = f64::from(index) + rng.range(-0.2, 0.2);
                let yaw = first_yaw + TAU * jittered_index / f64::from(count);
                let position = clearing + yaw_to_direction(yaw) * OPENING_RADIUS_METRES;
                if stock == KorokStock::Wanderers {
                    hiding::find_near(HidingKind::Wanderer, position, &mut rng, world)
                } else if rules.is_party() {
                    hiding::find_puzzle_near(
                        PARTY_OPENING[usize::from(index)],
                        position,
                        &mut rng,
                        world,
                    )
                } else if index % 2 == 0 {
                    hiding::find_near(HidingKind::Trail, position, &mut rng, world)
                } else {
                    hiding::find_near(HidingKind::Wanderer, position, &mut rng, world)
                }
            });
            self.fill_slot(SpawnSlot::Opening(index), place);
        }
    }

    pub(super) fn despawn_all(&mut self) {
        self.slots.clear();
    }

    pub(super) fn koroks(&self) -> impl Iterator<Item = &Korok> {
        self.slots.values().flatten()
    }

    pub(super) fn koroks_mut(&mut self) -> impl Iterator<Item = &mut Korok> {
        self.slots.values_mut().flatten()
    }

    /// An id that no korok has had.
    pub(super) fn new_id(&mut self) -> KorokId {
        self.last_id = self.last_id.wrapping_add(1);
        KorokId(self.last_id)
    }

    /// Adds a korok at a place of the game's choosing, and keeps it for one player if one is given.
    pub(super) fn place(
        &mut self,
        id: KorokId,
        place: Box<dyn HidingPlace>,
        reserved_for: Option<PlayerId>,
    ) {
        let mut korok = Korok::new(id, place);
        korok.reserved_for = reserved_for;
        self.slots.insert(SpawnSlot::Placed(id), Some(korok));
    }

    /// The korok that was placed under this id, unless it has come out or been removed.
    pub(super) fn placed(&self, id: KorokId) -> Option<&Korok> {
        self.slots.get(&SpawnSlot::Placed(id))?.as_ref()
    }

    pub(super) fn remove_placed(&mut self, id: KorokId) {
        self.slots.remove(&SpawnSlot::Placed(id));
    }

    pub(super) fn tick(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        for korok in self.slots.values_mut().flatten() {
            korok.tick(now, hunters, world);
        }
    }

    /// Spawns koroks around `players`, and despawns those that are far from all of them.
    pub(super) fn spawn_around(
        &mut self,
        players: &[DVec2],
        now: Tick,
        rules: &Rules,
        world: &World,
    ) {
        self.slots.retain(|slot, _| match slot {
            SpawnSlot::Opening(_) | SpawnSlot::Placed(_) => true,
            SpawnSlot::Tile(tile) => is_anyone_near(players, *tile, DESPAWN_METRES),
        });

        let mut spawned_tiles = 0;
        for tile in TileCoord::around(players, SPAWN_RADIUS_TILES) {
            let slot = SpawnSlot::Tile(tile);
            if self.slots.contains_key(&slot) || self.must_delay_respawn(tile, players, now) {
                continue;
            }
            self.fill_slot(slot, self.choose_place(tile, rules, world));
            spawned_tiles += 1;
            if spawned_tiles == MAX_TILES_PER_UPDATE {
                break;
            }
        }
    }

    /// Says where each korok can be worked on in this tick.
    pub(super) fn work_areas(&self) -> Vec<WorkArea> {
        let area = |(slot, korok): (&SpawnSlot, &Option<Korok>)| {
            let (centre, radius) = korok.as_ref()?.work_circle();
            Some(WorkArea {
                centre,
                radius_squared: radius * radius,
                slot: *slot,
            })
        };
        self.slots.iter().filter_map(area).collect()
    }

    /// Applies a player's step to every korok in reach. One that comes out is removed and returned.
    pub(super) fn apply_step(
        &mut self,
        step: &PlayerStep,
        areas: &[WorkArea],
        now: Tick,
        world: &World,
    ) -> Option<(Korok, KorokTouch)> {
        let position = step.body.position.xz();
        let mut in_reach = areas
            .iter()
            .filter(|area| area.centre.distance_squared(position) <= area.radius_squared);
        let (slot, touch) = in_reach.find_map(|area| {
            let korok = self.slots.get_mut(&area.slot)?.as_mut()?;
            Some((area.slot, korok.apply_step(step, now, world)?))
        })?;
        let korok = self.slots.remove(&slot).flatten()?;
        if let SpawnSlot::Tile(tile) = slot {
            self.catches.entry(tile).or_default().push(PastCatch {
                position: korok.initial_cue_position().xz(),
                tick: now,
            });
        }
        Some((korok, touch))
    }

    /// After a catch, a tile stays empty for a while, and until no one could see a cue on it.
    fn must_delay_respawn(&self, tile: TileCoord, players: &[DVec2], now: Tick) -> bool {
        let Some(last_catch) = self.catches_on(tile).last() else {
            return false;
        };
        let cue_ranges = HidingKind::ALL.map(HidingKind::cue_range_metres);
        let longest_range = cue_ranges.into_iter().fold(0.0, f64::max);
        now.ticks_since(last_catch.tick) < RESPAWN_DELAY_TICKS
            || is_anyone_near(players, tile, longest_range + TILE_RADIUS_METRES)
    }

    fn fill_slot(&mut self, slot: SpawnSlot, place: Option<Box<dyn HidingPlace>>) {
        let korok = place.map(|place| Korok::new(self.new_id(), place));
        self.slots.insert(slot, korok);
    }

    fn choose_place(
        &self,
        tile: TileCoord,
        rules: &Rules,
        world: &World,
    ) -> Option<Box<dyn HidingPlace>> {
        let catches = self.catches_on(tile);
        let mut rng = Rng::new(&[
            self.secret,
            tile.x as u64,
            tile.z as u64,
            catches.len() as u64,
        ]);
        let distance = tile.centre().distance(self.clearing);
        let remoteness = smoothstep(0.8, 1.3, distance / DENSE_RADIUS_METRES);
        let density = match self.stock {
            KorokStock::None => 0.0,
            KorokStock::All if rules.is_party() => PARTY_DENSITY,
            KorokStock::All | KorokStock::Wanderers => 1.0,
        };
        if !rng.chance(density * 1.0.lerp(REMOTE_DENSITY, remoteness)) {
            return None;
        }

        let is_allowed = |position: DVec2| {
            position.distance(self.clearing) > OPENING_CLEARANCE_METRES
                && catches
                    .iter()
                    .all(|catch| catch.position.distance(position) > RESPAWN_CLEARANCE_METRES)
        };
        let sources = match self.stock {
            KorokStock::Wanderers => vec![(KorokSource::Hidden(HidingKind::Wanderer), 1.0)],
            KorokStock::All | KorokStock::None => hiding::sources_to_try(rules),
        };
        hiding::find_on_tile(tile, is_allowed, sources, &mut rng, world)
    }

    fn catches_on(&self, tile: TileCoord) -> &[PastCatch] {
        self.catches.get(&tile).map_or(&[], Vec::as_slice)
    }
}

fn is_anyone_near(players: &[DVec2], tile: TileCoord, metres: f64) -> bool {
    players
        .iter()
        .any(|player| player.distance_squared(tile.centre()) < metres * metres)
}
