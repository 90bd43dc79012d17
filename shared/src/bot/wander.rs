//! Wandering: a bot with nothing to go for walks between random waypoints on dry land.

use glam::DVec2;

use super::PATIENCE_TICKS;
use crate::{
    math::{Rng, yaw_to_direction},
    session::Session,
};

/// A bot has reached a position when it is this near.
pub(super) const ARRIVAL_RADIUS_METRES: f64 = 3.0;
/// If this many random positions are all under water, the bot heads for the clearing.
const MAX_WAYPOINT_ATTEMPTS: u32 = 8;

#[derive(Default)]
pub(super) struct WanderBehaviour {
    waypoint: Option<DVec2>,
    /// The time spent on the way to the current waypoint.
    elapsed_ticks: u64,
}

impl WanderBehaviour {
    /// The waypoint for this step, within `radius_metres` of the clearing. A waypoint is kept until
    /// it is reached or the bot runs out of patience.
    pub(super) fn waypoint(
        &mut self,
        session: &Session,
        position: DVec2,
        radius_metres: f64,
        rng: &mut Rng,
    ) -> DVec2 {
        self.elapsed_ticks += 1;
        if let Some(waypoint) = self.waypoint
            && waypoint.distance(position) > ARRIVAL_RADIUS_METRES
            && self.elapsed_ticks < PATIENCE_TICKS
        {
            return waypoint;
        }
        let waypoint = pick_dry_position(session, radius_metres, rng);
        self.waypoint = Some(waypoint);
        self.elapsed_ticks = 0;
        waypoint
    }

    pub(super) fn forget_waypoint(&mut self) {
        self.waypoint = None;
    }
}

fn pick_dry_position(session: &Session, radius_metres: f64, rng: &mut Rng) -> DVec2 {
    let clearing = session.scoreboard().clearing;
    for _ in 0..MAX_WAYPOINT_ATTEMPTS {
        let direction = yaw_to_direction(rng.angle());
        // The square root spreads the positions evenly over the disc.
        let position = clearing + direction * radius_metres * rng.next_f64().sqrt();
        if session.world().terrain().height(position) > 0.0 {
            return position;
        }
    }
    clearing
}
