//! Lights the wisps over landmarks, and the golden beam at match point.
//!
//! Both draw the players to the same places. While someone is at match point no new wisp is lit,
//! and those that no one is near go out.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_to_direction,
    protocol::{
        PlayerId,
        party::{Beacon, BeaconKind, PartyEvent, PuzzleKind},
    },
    rules::ModeKind,
    time::{TICKS_PER_SECOND, Tick},
    world::Landmark,
};

use super::{Game, hiding, spawner::KorokStock};

/// A race starts with wisps over this many landmarks, and then keeps this many lit.
const FIRST_WISPS: usize = 3;
const KEPT_WISPS: usize = 1;
/// One more wisp is kept lit for each so many players, up to a limit.
const PLAYERS_PER_WISP: usize = 6;
const MAX_WISPS: usize = 6;
const WISP_RANGE_METRES: f64 = 400.0;
/// No beacon is lit nearer to a player than this, if that can be helped.
const MIN_BEACON_METRES: f64 = 60.0;
/// At match point, a wisp stays lit while someone is this near to it.
const WISP_IN_REACH_METRES: f64 = 150.0;
/// The time from a beacon's going out until the next is lit.
const RELIGHT_TICKS: u64 = 4 * TICKS_PER_SECOND;
/// A landmark stays dark for this long after its wisp was lit.
const LANDMARK_REST_TICKS: u64 = 120 * TICKS_PER_SECOND;
/// Each metre by which a leader is nearer to a landmark than anyone else counts as this much more
/// distance, when a wisp is lit.
const LEADER_WEIGHT: f64 = 3.0;
/// A leader counts as no more than this much nearer.
const MAX_LEAD_METRES: f64 = 100.0;
const GOLDEN_CANDIDATES: usize = 40;
/// The golden korok is best this far from those who trail, and this much farther from the leader.
const GOLDEN_METRES: f64 = 170.0;
const GOLDEN_HEAD_START_METRES: f64 = 5.0;

#[derive(Default)]
pub(super) struct BeaconSchedule {
    next_at: Tick,
    pub next_pair_at: Tick,
    /// The landmarks that have lately had a wisp, and when each was lit.
    recent: Vec<(Landmark, Tick)>,
}

impl Game {
    /// Lights the first wisps of a race, as soon as the players are at its start.
    pub(super) fn light_first_wisps(&mut self) {
        self.beacon_schedule = BeaconSchedule::default();
        for _ in 0..FIRST_WISPS.max(self.wanted_wisps()) {
            self.light_wisp();
        }
    }

    /// Whether this round has wisps and a golden korok.
    pub(super) fn has_beacons(&self) -> bool {
        self.rules.is_party() && self.spawner.stock == KorokStock::All
    }

    pub(super) fn update_beacons(&mut self) {
        // The golden korok is a prize to fight over, so a team with no opponent has none.
        let contest = self.contest();
        let is_match_point = contest.sides.mode != ModeKind::Together
            && self.hunters().any(|(id, _)| contest.is_at_match_point(id));
        let is_finale = is_match_point || self.party.golden().is_some();
        for (id, beacon) in self.party.beacons.clone() {
            let is_in_reach =
                self.nearest_hunter_metres(beacon.position.xz()) < WISP_IN_REACH_METRES;
            if is_finale && beacon.kind == BeaconKind::Wisp && !is_in_reach {
                self.spawner.remove_placed(id);
            }
            if !self.is_in_play(id) {
                self.emit(PartyEvent::BeaconOut(id));
            }
        }

        let is_wanted = if is_finale {
            self.party.golden().is_none()
        } else {
            let beacons = self.party.beacons.values();
            beacons
                .filter(|beacon| beacon.kind == BeaconKind::Wisp)
                .count()
                < self.wanted_wisps()
        };
        if !is_wanted {
            self.beacon_schedule.next_at = self.now + RELIGHT_TICKS;
        } else if self.now >= self.beacon_schedule.next_at {
            self.beacon_schedule.next_at = self.now + RELIGHT_TICKS;
            if is_finale {
                self.light_golden();
            } else {
                self.light_wisp();
            }
        }
    }

    fn wanted_wisps(&self) -> usize {
        (KEPT_WISPS + self.hunters().count() / PLAYERS_PER_WISP).min(MAX_WISPS)
    }

    /// Lights the dark landmark that is nearest to the players, and least to a leader's liking.
    fn light_wisp(&mut self) {
        let now = self.now;
        let recent = &mut self.beacon_schedule.recent;
        recent.retain(|(_, lit_at)| now < *lit_at + LANDMARK_REST_TICKS);
        let middle = mean(self.hunter_positions(|_| true)).unwrap_or(self.scoreboard.clearing);
        let terrain = self.world.terrain();
        let is_dark = |landmark: &Landmark| {
            let mut recent = self.beacon_schedule.recent.iter();
            let mut beacons = self.party.beacons.values();
            recent.all(|(lit, _)| lit != landmark)
                && beacons.all(|beacon| landmark.distance_to_footprint(beacon.position.xz()) > 0.0)
                && self.nearest_hunter_metres(landmark.position.xz()) > MIN_BEACON_METRES
        };
        let landmarks = terrain.landmarks_within(middle, WISP_RANGE_METRES);
        let (leaders, trailers) = self.leaders_and_trailers();
        let cost = |landmark: &Landmark| {
            let site = landmark.position.xz();
            let lead_metres = nearest_metres(&trailers, site) - nearest_metres(&leaders, site);
            (site.distance(middle) + LEADER_WEIGHT * lead_metres.min(MAX_LEAD_METRES)) as i64
        };
        if let Some(landmark) = landmarks.into_iter().filter(is_dark).min_by_key(cost) {
            let position = landmark.structure(terrain).lookout();
            self.beacon_schedule.recent.push((landmark, now));
            self.light(BeaconKind::Wisp, PuzzleKind::Lookout, position);
        }
    }

    fn light_golden(&mut self) {
        let (leaders, mut trailers) = self.leaders_and_trailers();
        if trailers.is_empty() {
            trailers.clone_from(&leaders);
        }
        let middle = mean(trailers.clone()).unwrap_or(self.scoreboard.clearing);
        let mut candidates = Vec::new();
        for _ in 0..GOLDEN_CANDIDATES {
            let offset = yaw_to_direction(self.secrets.angle()) * self.secrets.range(0.0, 1.3);
            candidates.push(middle + offset * GOLDEN_METRES);
        }
        let cost = |site: &DVec2| {
            let total: f64 = trailers.iter().map(|trailer| trailer.distance(*site)).sum();
            let trailers_metres = total / trailers.len().max(1) as f64;
            let leader_metres = nearest_metres(&leaders, *site);
            let crowding = (MIN_BEACON_METRES - self.nearest_hunter_metres(*site)).max(0.0);
            let unfairness = (leader_metres - trailers_metres - GOLDEN_HEAD_START_METRES).abs();
            0.5 * (trailers_metres - GOLDEN_METRES).abs() + unfairness + 3.0 * crowding
        };
        candidates.sort_by_cached_key(|site| cost(site).to_bits());
        if let Some(site) = candidates.into_iter().find(|&site| self.is_arena(site)) {
            self.light(
                BeaconKind::Golden,
                PuzzleKind::Golden,
                self.world.ground_point(site),
            );
        }
    }

    /// Whether there is level, open ground all round a position.
    pub(super) fn is_arena(&self, site: DVec2) -> bool {
        let around = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let booster = self.world.booster_on_tile(site);
        booster.is_none_or(|booster| booster.position.xz().distance(site) > 12.0)
            && around
                .iter()
                .all(|offset| hiding::can_stand(site + offset * 4.0, &self.world))
    }

    fn light(&mut self, kind: BeaconKind, puzzle: PuzzleKind, position: DVec3) {
        let id = self.spawner.new_id();
        self.spawner
            .place(id, hiding::hold_place(puzzle, position), None);
        self.emit(PartyEvent::BeaconLit(id, Beacon { kind, position }));
    }

    /// The positions of those whom no one is ahead of, and those of the rest.
    fn leaders_and_trailers(&self) -> (Vec<DVec2>, Vec<DVec2>) {
        let contest = self.contest();
        let fewest_needed = contest.fewest_needed();
        let trails = |id: PlayerId| contest.needed(id) > fewest_needed;
        (
            self.hunter_positions(|id| !trails(id)),
            self.hunter_positions(trails),
        )
    }

    pub(super) fn hunter_positions(&self, is_counted: impl Fn(PlayerId) -> bool) -> Vec<DVec2> {
        let counted = self.hunters().filter(|(id, _)| is_counted(*id));
        counted
            .map(|(_, avatar)| avatar.body.position.xz())
            .collect()
    }

    pub(super) fn nearest_hunter_metres(&self, position: DVec2) -> f64 {
        nearest_metres(&self.hunter_positions(|_| true), position)
    }
}

fn nearest_metres(positions: &[DVec2], site: DVec2) -> f64 {
    let distances = positions.iter().map(|position| position.distance(site));
    distances.fold(f64::MAX, f64::min)
}

fn mean(positions: Vec<DVec2>) -> Option<DVec2> {
    let count = positions.len() as f64;
    (count > 0.0).then(|| positions.into_iter().sum::<DVec2>() / count)
}
