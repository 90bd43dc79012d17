//! Wandering: a bot with nothing to go for walks between random waypoints on dry land,
//! and now and then climbs a landmark to look out.

use glam::{DVec3, Vec3Swizzles};

use super::PATIENCE_TICKS;
use crate::{
    math::{Rng, yaw_to_direction},
    session::Session,
    world::RegionCoord,
};

/// A bot has reached a position when it is this near.
pub(super) const ARRIVAL_RADIUS_METRES: f64 = 3.0;
/// If this many random positions are all under water, the bot heads for the clearing.
const MAX_WAYPOINT_ATTEMPTS: u32 = 8;
/// A bot that needs a waypoint this near to a landmark may choose its lookout.
const LOOKOUT_RANGE_METRES: f64 = 60.0;
const LOOKOUT_CHANCE: f64 = 0.35;

#[derive(Default)]
pub(super) struct WanderBehaviour {
    waypoint: Option<DVec3>,
    /// The time spent on the way to the current waypoint.
    elapsed_ticks: u64,
}

impl WanderBehaviour {
    /// The waypoint for this step, within `radius_metres` of the clearing. A waypoint is kept until
    /// it is reached or the bot runs out of patience.
    pub(super) fn waypoint(
        &mut self,
        session: &Session,
        position: DVec3,
        radius_metres: f64,
        rng: &mut Rng,
    ) -> DVec3 {
        self.elapsed_ticks += 1;
        if let Some(waypoint) = self.waypoint
            && waypoint.distance(position) > ARRIVAL_RADIUS_METRES
            && self.elapsed_ticks < PATIENCE_TICKS
        {
            return waypoint;
        }
        let waypoint = pick_lookout(session, position, rng)
            .unwrap_or_else(|| pick_dry_position(session, radius_metres, rng));
        self.waypoint = Some(waypoint);
        self.elapsed_ticks = 0;
        waypoint
    }

    pub(super) fn forget_waypoint(&mut self) {
        self.waypoint = None;
    }
}

fn pick_lookout(session: &Session, position: DVec3, rng: &mut Rng) -> Option<DVec3> {
    let terrain = session.world().terrain();
    let landmark = *terrain
        .landmarks_within(position.xz(), LOOKOUT_RANGE_METRES)
        .first()?;
    let is_there = landmark.distance_to_footprint(position.xz()) < 0.0;
    (!is_there && rng.chance(LOOKOUT_CHANCE)).then(|| landmark.structure(terrain).lookout())
}

fn pick_dry_position(session: &Session, radius_metres: f64, rng: &mut Rng) -> DVec3 {
    let terrain = session.world().terrain();
    let clearing = session.scoreboard().clearing;
    let mut choice = clearing;
    for _ in 0..MAX_WAYPOINT_ATTEMPTS {
        let direction = yaw_to_direction(rng.angle());
        // The square root spreads the positions evenly over the disc.
        let position = clearing + direction * radius_metres * rng.next_f64().sqrt();
        let is_on_landmark = terrain
            .landmark_in(RegionCoord::containing(position))
            .is_some_and(|landmark| {
                landmark.distance_to_footprint(position) < ARRIVAL_RADIUS_METRES
            });
        if terrain.height(position) > 0.0 && !is_on_landmark {
            choice = position;
            break;
        }
    }
    DVec3::new(choice.x, terrain.height(choice), choice.y)
}
