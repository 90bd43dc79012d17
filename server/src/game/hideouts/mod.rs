//! The koroks of one race: spawned tile by tile as players come near, and removed behind them.
//!
//! Where they hide follows from the race's secret, the tile, and the places emptied there. A tile
//! that reloads therefore has the same korok, unless that one has been caught.

use std::{
    collections::{BTreeMap, HashMap},
    f64::consts::TAU,
};

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    protocol::{HidingKind, KorokId},
    time::{TICKS_PER_SECOND, Tick},
    world::{TILE_METRES, TileCoord, World},
};

use super::{
    avatar::Visit,
    hideout::{Hideout, Spot, Touch},
    siting,
};

/// Beyond the radius of every cue, so that no one sees a korok appear.
const SPAWN_RADIUS_TILES: i32 = 2;
/// A tile is given up when its middle is this far from everyone, in metres.
const REMOVE_METRES: f64 = 3.6 * TILE_METRES;
/// Spreads the work of a teleport over several ticks.
const MAX_TILES_PER_VISIT: usize = 2;
/// Koroks are densest within this distance of the start, in metres, so that friends keep meeting.
const HUNTING_GROUND_METRES: f64 = 250.0;
/// How dense they are far beyond it, as a share of that.
const REMOTE_DENSITY: f64 = 0.45;
/// Every race opens with this many koroks round the clearing, all this many metres from it.
const OPENING: (u8, f64) = (5, 42.0);
/// No other is nearer to the clearing than this, in metres.
const OPENING_CLEARANCE: f64 = 75.0;
/// A replacement is at least this far from every place that was emptied on its tile, in metres.
const EMPTIED_METRES: f64 = 20.0;
const REPLACEMENT_TICKS: u64 = 20 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    Opening(u8),
    Tile(TileCoord),
}

#[derive(Default)]
pub(super) struct Hideouts {
    pub secret: u64,
    clearing: DVec2,
    /// The sites that are loaded, and the korok of each that has one.
    sites: BTreeMap<Site, Option<Hideout>>,
    /// Where each korok of a tile was caught, and when.
    emptied: HashMap<TileCoord, Vec<(DVec2, Tick)>>,
    spawned: u32,
}

impl Hideouts {
    /// Forgets the last race, and sets out the opening of the next.
    pub(super) fn restart(&mut self, secret: u64, clearing: DVec2, world: &World) {
        // Ids carry on, so that none is ever used for two koroks.
        *self = Self {
            secret,
            clearing,
            spawned: self.spawned,
            ..Self::default()
        };
        let mut dice = Rng::new(&[secret]);
        let (count, turn) = (OPENING.0, dice.angle());
        for index in 0..count {
            let kind = if index % 2 == 0 {
                HidingKind::Trail
            } else {
                HidingKind::Wanderer
            };
            let spot = (0..12).find_map(|_| {
                let yaw =
                    turn + TAU * (f64::from(index) + dice.range(-0.2, 0.2)) / f64::from(count);
                siting::near(
                    kind,
                    clearing + yaw_to_direction(yaw) * OPENING.1,
                    &mut dice,
                    world,
                )
            });
            self.settle(Site::Opening(index), spot);
        }
    }

    pub(super) fn clear(&mut self) {
        self.sites.clear();
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Hideout> {
        self.sites.values().flatten()
    }

    pub(super) fn tick(&mut self, now: Tick, hunters: &[DVec3], world: &World) {
        self.sites
            .values_mut()
            .flatten()
            .for_each(|hideout| hideout.tick(now, hunters, world));
    }

    /// Spawns koroks around `players`, and removes those that are far from all of them.
    pub(super) fn follow(&mut self, players: &[DVec2], now: Tick, world: &World) {
        let anyone_within =
            |metres: f64, at: DVec2| players.iter().any(|it| it.distance(at) < metres);
        self.sites.retain(|site, _| match site {
            Site::Opening(_) => true,
            Site::Tile(tile) => anyone_within(REMOVE_METRES, tile.centre()),
        });

        let mut budget = MAX_TILES_PER_VISIT;
        for tile in TileCoord::around(players, SPAWN_RADIUS_TILES) {
            let last_emptied = self.emptied.get(&tile).and_then(|places| places.last());
            // A replacement waits until no place on its tile is in range of anyone.
            let must_wait = last_emptied.is_some_and(|&(_, tick)| {
                now.ticks_since(tick) < REPLACEMENT_TICKS
                    || anyone_within(
                        HidingKind::Summit.cue_range_metres() + 0.71 * TILE_METRES,
                        tile.centre(),
                    )
            });
            if budget > 0 && !must_wait && !self.sites.contains_key(&Site::Tile(tile)) {
                budget -= 1;
                self.settle(Site::Tile(tile), self.choose(tile, world));
            }
        }
    }

    /// Lets a player's step count at every hideout. If that frees a korok, it is removed and
    /// returned.
    pub(super) fn visit(
        &mut self,
        visit: &Visit,
        now: Tick,
        world: &World,
    ) -> Option<(Hideout, Touch)> {
        let (site, touch) = (self.sites.iter_mut()).find_map(|(site, hideout)| {
            Some((*site, hideout.as_mut()?.visit(visit, now, world)?))
        })?;
        let hideout = self.sites.remove(&site)??;
        if let Site::Tile(tile) = site {
            self.emptied
                .entry(tile)
                .or_default()
                .push((hideout.spot.place(0).xz(), now));
        }
        Some((hideout, touch))
    }

    fn settle(&mut self, site: Site, spot: Option<Spot>) {
        self.spawned = self.spawned.wrapping_add(spot.is_some().into());
        self.sites.insert(
            site,
            spot.map(|spot| Hideout::new(KorokId(self.spawned), spot)),
        );
    }

    fn choose(&self, tile: TileCoord, world: &World) -> Option<Spot> {
        let emptied = self.emptied.get(&tile).map_or(&[][..], Vec::as_slice);
        let mut dice = Rng::new(&[
            self.secret,
            tile.x as u64,
            tile.z as u64,
            emptied.len() as u64,
        ]);
        let remoteness = smoothstep(
            0.8,
            1.3,
            tile.centre().distance(self.clearing) / HUNTING_GROUND_METRES,
        );
        let is_allowed = |at: DVec2| {
            at.distance(self.clearing) > OPENING_CLEARANCE
                && emptied
                    .iter()
                    .all(|(place, _)| place.distance(at) > EMPTIED_METRES)
        };
        let is_settled = dice.chance(1.0.lerp(REMOTE_DENSITY, remoteness));
        is_settled.then(|| siting::on_tile(tile, is_allowed, &mut dice, world))?
    }
}

#[cfg(test)]
mod tests;
