//! How a bot chooses between the beacons, and how it travels to one: by surfing and gliding.

use glam::{DVec3, Vec3Swizzles};

use super::{puzzles::arrival_pace, skill::SkillProfile, steering::Steering, teamwork};
use crate::{
    movement::{Input, Stance},
    protocol::{KorokId, party::Beacon},
    session::{Pose, Session},
    time::TICKS_PER_SECOND,
};

/// A bot weighs the wisps again this often.
const RECONSIDER_TICKS: u64 = 3 * TICKS_PER_SECOND;
/// Each metre by which an opponent is nearer to a wisp counts as this much more distance.
const CONTEST_WEIGHT: f64 = 0.4;
/// The wisp that a bot is making for counts as this much nearer, so that it does not dither.
const LOYALTY_METRES: f64 = 40.0;
/// A bot searches the grass if every wisp costs more than this.
const MAX_COST_METRES: f64 = 330.0;
/// A bot that has not got a beacon's korok in this time gives it up.
const PATIENCE_TICKS: u64 = 75 * TICKS_PER_SECOND;
/// It tries again after this long, if it has no other beacon to make for.
const RETRY_TICKS: u64 = 10 * TICKS_PER_SECOND;
/// A bot surfs and glides only while it is farther than this from a beacon.
const CRUISE_METRES: f64 = 40.0;
const MIN_GLIDE_HEIGHT_METRES: f64 = 2.0;

#[derive(Default)]
pub(super) struct BeaconChoice {
    chosen: Option<KorokId>,
    given_up: Option<KorokId>,
    ticks_on_the_way: u64,
    ticks_until_reconsidering: u64,
}

impl BeaconChoice {
    /// The beacon to make for in this step, if any is worth it.
    pub(super) fn update(&mut self, session: &Session, me: &Pose, now: f64) -> Option<Beacon> {
        let state = &session.party().state;
        self.ticks_on_the_way += 1;
        if self.ticks_on_the_way > PATIENCE_TICKS && self.chosen.is_some() {
            self.given_up = self.chosen.take();
        } else if self.ticks_on_the_way > PATIENCE_TICKS + RETRY_TICKS {
            self.given_up = None;
        }
        let is_out = self
            .chosen
            .is_some_and(|id| !state.beacons.contains_key(&id));
        if self.ticks_until_reconsidering == 0 || is_out {
            self.ticks_until_reconsidering = RECONSIDER_TICKS;
            let chosen = self.choose(session, me, now);
            if chosen != self.chosen {
                self.ticks_on_the_way = 0;
            }
            self.chosen = chosen;
        }
        self.ticks_until_reconsidering -= 1;
        state.beacons.get(&self.chosen?).copied()
    }

    fn choose(&self, session: &Session, me: &Pose, now: f64) -> Option<KorokId> {
        let state = &session.party().state;
        let opponents = session.view(now).players;
        // The golden korok is always worth it, except to a bot for whom any other will do.
        let golden = state
            .golden()
            .map(|(id, _)| id)
            .filter(|_| !needs_only_one(session));
        let cost = |id: KorokId, position: DVec3| {
            let distance = position.distance(me.position);
            let others = opponents
                .iter()
                .map(|(_, pose)| pose.position.distance(position));
            let deficit = distance - others.fold(distance, f64::min);
            let loyalty = if self.chosen == Some(id) {
                LOYALTY_METRES
            } else {
                0.0
            };
            let cost = distance + CONTEST_WEIGHT * deficit - loyalty;
            if golden == Some(id) {
                cost.min(0.0)
            } else {
                cost
            }
        };
        let costs = state
            .beacons
            .iter()
            .filter(|(_, beacon)| teamwork::is_needed_at(beacon, me, &opponents, session))
            .map(|(&id, beacon)| (id, cost(id, beacon.position)));
        costs
            .filter(|&(id, cost)| cost < MAX_COST_METRES && Some(id) != self.given_up)
            .min_by(|(_, one), (_, other)| one.total_cmp(other))
            .map(|(id, _)| id)
    }
}

pub(super) fn needs_only_one(session: &Session) -> bool {
    session.contest().is_at_match_point(session.player_id())
}

/// Decides the input for one step on the way to a beacon, or beside its korok.
pub(super) fn travel(
    beacon: &Beacon,
    me: &Pose,
    profile: &SkillProfile,
    steering: &mut Steering,
    session: &Session,
) -> Input {
    let world = session.world();
    let distance = beacon.position.distance(me.position);
    let pace = profile.beacon_pace.min(arrival_pace(distance));
    let mut input = steering.seek(me, beacon.position, pace, world);
    if beacon.position.xz().distance(me.position.xz()) > CRUISE_METRES {
        let ground = world.height(me.position.xz());
        let is_high = me.position.y > ground.max(0.0) + MIN_GLIDE_HEIGHT_METRES;
        let is_by_landmark = world.landmark_near(me.position.xz(), 8.0).is_some();
        match me.stance {
            Stance::Standing => input.sink = ground > 0.0 && !is_by_landmark,
            Stance::Airborne | Stance::Gliding => input.jump |= is_high && !is_by_landmark,
            _ => {}
        }
    }
    input
}
