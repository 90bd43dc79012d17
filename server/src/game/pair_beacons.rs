//! Keeps a puzzle for two near the players, under a beacon that they all see.

use glam::Vec3Swizzles;
use korok_shared::{
    math::yaw_to_direction,
    protocol::party::{Beacon, BeaconKind, PartyEvent, PuzzleKind},
    time::TICKS_PER_SECOND,
};

use super::{Game, hiding};

/// A site is tried this often, for as long as there is no such puzzle.
const ATTEMPT_TICKS: u64 = TICKS_PER_SECOND / 4;
/// The next puzzle comes this long after the last was solved.
const REST_TICKS: u64 = 12 * TICKS_PER_SECOND;
const DISTANCE_METRES: std::ops::Range<f64> = 50.0..110.0;
/// A puzzle that everyone is this far from is moved.
const ABANDONED_METRES: f64 = 220.0;
const STUMP_OFFSET_METRES: f64 = 7.0;

impl Game {
    pub(super) fn keep_a_puzzle_for_two(&mut self) {
        if !self.now.0.is_multiple_of(ATTEMPT_TICKS) {
            return;
        }
        let mut beacons = self.party.beacons.iter();
        if let Some((&id, beacon)) = beacons.find(|(_, beacon)| beacon.kind == BeaconKind::Pair) {
            self.beacon_schedule.next_pair_at = self.now + REST_TICKS;
            if self.nearest_hunter_metres(beacon.position.xz()) > ABANDONED_METRES {
                self.spawner.remove_placed(id);
            }
        } else if self.now >= self.beacon_schedule.next_pair_at {
            self.try_to_place_a_puzzle_for_two();
        }
    }

    fn try_to_place_a_puzzle_for_two(&mut self) {
        let hunters = self.hunter_positions(|_| true);
        if hunters.is_empty() {
            return;
        }
        let rng = &mut self.secrets;
        let direction = yaw_to_direction(rng.angle());
        let middle = hunters[rng.below(hunters.len())]
            + direction * rng.range(DISTANCE_METRES.start, DISTANCE_METRES.end);
        let (kind, sites) = if rng.chance(0.5) {
            let offset = direction.perp() * STUMP_OFFSET_METRES;
            (
                PuzzleKind::TwinStumps,
                vec![middle - offset, middle + offset],
            )
        } else {
            (PuzzleKind::Boulder, vec![middle])
        };
        if sites.iter().all(|site| self.is_arena(*site)) {
            let points = sites.iter().map(|site| self.world.ground_point(*site));
            let id = self.spawner.new_id();
            self.spawner
                .place(id, hiding::pair_place(kind, points.collect()), None);
            let beacon = Beacon {
                kind: BeaconKind::Pair,
                position: self.world.ground_point(middle),
            };
            self.emit(PartyEvent::BeaconLit(id, beacon));
        }
    }
}
