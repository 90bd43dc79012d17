//! The koroks of one race: spawned tile by tile as players come near, and removed behind them.
//!
//! Where they stand follows from the race's secret, the tile, and how many have been caught
//! there. A tile that reloads therefore has the same korok, unless that one has been caught.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use korok_shared::{
    math::{Dice, smoothstep},
    protocol::{KorokId, limits::KOROK_SIGHT_METRES},
    time::{TICKS_PER_SECOND, Tick},
    world::{TILE_METRES, TileCoord, World},
};

use super::korok::Korok;

/// Beyond sight, so that no one sees a korok appear.
const SPAWN_RADIUS_TILES: i32 = 2;
/// A tile is given up when its middle is this far from everyone, in metres.
const REMOVE_METRES: f64 = 3.6 * TILE_METRES;
/// Spreads the work of a teleport over several ticks.
const MAX_TILES_PER_VISIT: usize = 3;
/// Koroks are densest within this distance of the start, in metres, so that friends keep meeting.
const HUNTING_GROUND_METRES: f64 = 250.0;
/// The chance that a tile has a korok: on the hunting ground, and far beyond it.
const CHANCE_PER_TILE: (f64, f64) = (0.7, 0.25);
/// No korok starts so near to the clearing that it is a gift, in metres.
const HEAD_START_METRES: f64 = 32.0;
/// A replacement is at least this far from the place that was last emptied, in metres.
const EMPTIED_METRES: f64 = 24.0;
const REPLACEMENT_TICKS: u64 = 25 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Koroks {
    secret: u64,
    clearing: DVec2,
    /// The tiles that are loaded, and the korok of each that has one.
    tiles: BTreeMap<TileCoord, Option<Korok>>,
    emptied: HashMap<TileCoord, Emptied>,
    spawned: u32,
}

struct Emptied {
    catches: u64,
    at: DVec2,
    tick: Tick,
}

impl Koroks {
    /// Forgets the last race. Ids carry on, so that none is ever used for two koroks.
    pub(super) fn restart(&mut self, secret: u64, clearing: DVec2) {
        *self = Self { secret, clearing, spawned: self.spawned, ..Self::default() };
    }

    pub(super) fn clear(&mut self) {
        self.tiles.clear();
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Korok> {
        self.tiles.values().flatten()
    }

    pub(super) fn wander(&mut self, world: &World) {
        self.tiles.values_mut().flatten().for_each(|korok| korok.wander(world));
    }

    /// Spawns koroks around `players`, and removes those that are far from all of them.
    pub(super) fn follow(&mut self, players: &[DVec2], now: Tick, world: &World) {
        let anyone_within =
            |metres: f64, at: DVec2| players.iter().any(|player| player.distance(at) < metres);
        self.tiles.retain(|tile, _| anyone_within(REMOVE_METRES, tile.centre()));

        let mut budget = MAX_TILES_PER_VISIT;
        for tile in TileCoord::around(players, SPAWN_RADIUS_TILES) {
            let emptied = self.emptied.get(&tile);
            let too_soon = emptied.is_some_and(|it| now.since(it.tick) < REPLACEMENT_TICKS);
            if budget == 0 || too_soon || self.tiles.contains_key(&tile) {
                continue;
            }
            let catches = emptied.map_or(0, |emptied| emptied.catches);
            let mut dice = Dice::new(&[self.secret, tile.x as u64, tile.z as u64, catches]);
            let home = self.home(tile, &mut dice, world);
            if catches > 0 && home.is_some_and(|at| anyone_within(KOROK_SIGHT_METRES, at)) {
                continue;
            }
            budget -= 1;
            self.spawned = self.spawned.wrapping_add(1);
            let korok = home.map(|at| Korok::new(KorokId(self.spawned), world.ground(at), dice));
            self.tiles.insert(tile, korok);
        }
    }

    /// Removes and returns the korok, if any, that a body at `feet` touched `ticks_ago`.
    pub(super) fn catch(&mut self, feet: DVec3, ticks_ago: u64, now: Tick) -> Option<Korok> {
        let touched = |korok: &Korok| korok.is_touched(feet, ticks_ago);
        let tile = *self.tiles.iter().find(|(_, korok)| korok.as_ref().is_some_and(touched))?.0;
        let korok = self.tiles.remove(&tile)??;
        let catches = self.emptied.get(&tile).map_or(0, |emptied| emptied.catches) + 1;
        self.emptied.insert(tile, Emptied { catches, at: korok.position.xz(), tick: now });
        Some(korok)
    }

    fn home(&self, tile: TileCoord, dice: &mut Dice, world: &World) -> Option<DVec2> {
        let distance = tile.centre().distance(self.clearing);
        let remoteness = smoothstep(0.8, 1.3, distance / HUNTING_GROUND_METRES);
        if !dice.chance(CHANCE_PER_TILE.0.lerp(CHANCE_PER_TILE.1, remoteness)) {
            return None;
        }
        let emptied = self.emptied.get(&tile);
        let spot = |_| tile.corner() + DVec2::new(dice.unit(), dice.unit()) * TILE_METRES;
        (0..6).map(spot).find(|&at| {
            at.distance(self.clearing) > HEAD_START_METRES
                && emptied.is_none_or(|emptied| emptied.at.distance(at) > EMPTIED_METRES)
                && Korok::can_stand(at, world)
        })
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::world::Seed;

    use super::*;

    const LATER: Tick = Tick(10 * REPLACEMENT_TICKS);

    fn race(secret: u64) -> (World, Koroks, DVec2) {
        let world = World::new(&Seed::from(1));
        let start = world.terrain().clearing(0);
        let mut koroks = Koroks::default();
        koroks.restart(secret, start);
        (world, koroks, start)
    }

    /// Where the koroks are once a player has stood at `at` for a while.
    fn visit(koroks: &mut Koroks, at: DVec2, now: Tick, world: &World) -> Vec<DVec3> {
        (0..20).for_each(|_| koroks.follow(&[at], now, world));
        koroks.iter().map(|korok| korok.position).collect()
    }

    #[test]
    fn koroks_go_when_everyone_is_far_and_the_secret_decides_where_they_return() {
        let (world, mut koroks, start) = race(1);
        let first = visit(&mut koroks, start, Tick(0), &world);
        assert!(first.len() >= 8);

        let elsewhere = visit(&mut koroks, start + 3000.0, Tick(0), &world);
        assert!(elsewhere.iter().all(|korok| korok.xz().distance(start) > 3000.0));
        assert_eq!(visit(&mut koroks, start, Tick(0), &world), first);
        assert_ne!(visit(&mut race(2).1, start, Tick(0), &world), first);
    }

    #[test]
    fn an_emptied_place_stays_empty_and_no_replacement_appears_in_sight() {
        let (world, mut koroks, start) = race(1);
        for place in visit(&mut koroks, start, Tick(0), &world) {
            let before = visit(&mut koroks, place.xz(), Tick(0), &world);
            assert!(koroks.catch(place, 0, Tick(0)).is_some());
            assert!(koroks.catch(place, 0, Tick(0)).is_none());

            for korok in visit(&mut koroks, place.xz(), LATER, &world) {
                let unseen = korok.xz().distance(place.xz()) > KOROK_SIGHT_METRES;
                assert!(before.contains(&korok) || unseen);
            }
            visit(&mut koroks, start + 3000.0, LATER, &world);
            assert!(!visit(&mut koroks, start, LATER, &world).contains(&place));
        }
    }
}
