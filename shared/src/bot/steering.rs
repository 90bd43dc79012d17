//! Steering: a bot seeks its goal at a human turning speed, and sidesteps whatever it runs into.
//!
//! There is no pathfinding, since every slope can be climbed and props are small. A landmark gives
//! the way round itself, and the way up.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::trap::TrapDetector;
use crate::{
    math::{angle_difference, direction_to_yaw},
    movement::{Input, ViewAngles},
    session::Pose,
    time::TICK_SECONDS,
    world::World,
};

/// A bot pushes against an obstacle for this long, and then tries to jump over it.
const SIDESTEP_TICKS: u32 = 20;
/// A bot that is blocked again this near to the last place sidesteps, to each side in turn
/// and for longer each time.
const SAME_OBSTACLE_METRES: f64 = 6.0;
const MAX_SIDESTEP_RETRIES: u32 = 7;
/// A bot is blocked if it pushes the stick forward by more than this, and yet hardly moves.
const BLOCKED_MIN_STICK: f64 = 0.25;
/// A bot that is slower than this is hardly moving, in metres per second.
const BLOCKED_MAX_SPEED: f64 = 0.4;
const AIM_TOLERANCE_RADIANS: f64 = 0.25;
/// The top speed on a landmark's way up, as a share of a run.
const STAIR_PACE: f64 = 0.55;
/// A bot that is this near to its goal may be waiting there, and is never thought to be trapped.
const MIN_JOURNEY_METRES: f64 = 8.0;

/// Turns a bot's goals into inputs.
pub(super) struct Steering {
    yaw: f64,
    /// The fastest that the bot turns, in radians per second.
    turn_speed: f64,
    previous_position: DVec3,
    blocked_ticks: u32,
    last_blocked_at: DVec3,
    sidestep_retries: u32,
    sidestep_ticks_left: u32,
    trap: TrapDetector,
}

impl Steering {
    pub(super) fn new(yaw: f64, turn_speed: f64) -> Self {
        Self {
            yaw,
            turn_speed,
            previous_position: DVec3::ZERO,
            blocked_ticks: 0,
            last_blocked_at: DVec3::ZERO,
            sidestep_retries: 0,
            sidestep_ticks_left: 0,
            trap: TrapDetector::default(),
        }
    }

    pub(super) fn stand(&self) -> Input {
        Input {
            look: ViewAngles::new(self.yaw, 0.0),
            ..Input::default()
        }
    }

    /// Turns on the spot at half the turn speed, so as to take things in.
    pub(super) fn look_around(&mut self) -> Input {
        self.yaw += self.turn_speed / 2.0 * TICK_SECONDS;
        self.stand()
    }

    /// Makes for `goal`, round or up any landmark. `pace` is the speed, as a share of a run.
    pub(super) fn seek(&mut self, me: &Pose, goal: DVec3, pace: f64, world: &World) -> Input {
        let tile = world.tile_at(me.position.xz());
        let Some(structure) = tile.structure() else {
            return self.head_for(me, goal.xz(), pace);
        };
        if goal.distance(me.position) > MIN_JOURNEY_METRES
            && let Some(escape) = self.trap.update(me.position)
        {
            return self.head_for(me, escape, 1.0);
        }
        let max_pace = match structure.progress_up(me.position) {
            Some(_) => STAIR_PACE,
            None => 1.0,
        };
        let waypoint = structure.next_waypoint(me.position, goal);
        self.head_for(me, waypoint, pace.min(max_pace))
    }

    /// Whether the bot faces along `direction`, nearly enough to aim a gust.
    pub(super) fn is_facing(&self, direction: DVec2) -> bool {
        angle_difference(self.yaw, direction_to_yaw(direction)).abs() < AIM_TOLERANCE_RADIANS
    }

    /// Turns and moves straight towards `goal`.
    pub(super) fn head_for(&mut self, me: &Pose, goal: DVec2, pace: f64) -> Input {
        let turn = angle_difference(self.yaw, direction_to_yaw(goal - me.position.xz()));
        let max_turn = self.turn_speed * TICK_SECONDS;
        self.yaw += turn.clamp(-max_turn, max_turn);
        // Slowing down while facing away keeps the bot from circling its goal.
        let forward = pace * libm::cos(turn).max(0.0);

        // On a cliff most of the speed is upward, which the velocity leaves out.
        let speed = me.position.distance(self.previous_position) / TICK_SECONDS;
        self.previous_position = me.position;
        let starts_sidestep =
            self.update_sidestep(forward > BLOCKED_MIN_STICK && speed < BLOCKED_MAX_SPEED);
        let stick = if self.sidestep_ticks_left == 0 || self.sidestep_retries == 0 {
            DVec2::Y * forward
        } else if self.sidestep_retries.is_multiple_of(2) {
            DVec2::NEG_X
        } else {
            DVec2::X
        };
        Input {
            stick: Input::quantize_stick(stick),
            jump: starts_sidestep,
            ..self.stand()
        }
    }

    /// Returns whether a sidestep starts in this step.
    fn update_sidestep(&mut self, is_blocked: bool) -> bool {
        self.sidestep_ticks_left = self.sidestep_ticks_left.saturating_sub(1);
        self.blocked_ticks = if is_blocked {
            self.blocked_ticks + 1
        } else {
            0
        };
        if self.blocked_ticks <= SIDESTEP_TICKS {
            return false;
        }
        let position = self.previous_position;
        self.sidestep_retries = if position.distance(self.last_blocked_at) < SAME_OBSTACLE_METRES {
            (self.sidestep_retries + 1) % (MAX_SIDESTEP_RETRIES + 1)
        } else {
            0
        };
        self.last_blocked_at = position;
        self.blocked_ticks = 0;
        self.sidestep_ticks_left = SIDESTEP_TICKS * (1 + self.sidestep_retries);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        math::yaw_to_direction,
        movement::{Body, Stance},
        rules::Rules,
        world::Seed,
    };

    /// Steers a body from one point to another, and returns whether it arrived within a minute.
    fn arrives(from: DVec3, goal: DVec3, world: &World) -> bool {
        let mut body = Body::new(from, Stance::Standing);
        let mut steering = Steering::new(0.0, 2.0);
        (0..3600).any(|_| {
            let me = Pose {
                velocity: body.velocity,
                ..Pose::standing(body.position, 0.0)
            };
            body.simulate(steering.seek(&me, goal, 1.0, world), &Rules::CLASSIC, world);
            body.position.distance(goal) < 1.5
        })
    }

    #[test]
    fn the_slowest_bot_goes_round_up_and_down_every_landmark() {
        let mut failures = Vec::new();
        for seed in 0..4 {
            let world = World::new(&Seed::from(seed));
            for landmark in world.terrain().landmarks_within(world.clearing(0), 600.0) {
                let lookout = landmark.structure(world.terrain()).lookout();
                let across = yaw_to_direction(landmark.yaw).perp();
                let [left, right] = [-1.0, 1.0].map(|side| {
                    let offset = across * side * (landmark.kind.footprint_metres() + 6.0);
                    let ground = world.ground_point(landmark.position.xz() + offset);
                    ground.with_y(ground.y.max(-0.9))
                });
                for (journey, from, to) in [
                    ("round", left, right),
                    ("up", left, lookout),
                    ("down", lookout, right),
                ] {
                    if !arrives(from, to, &world) {
                        failures.push(format!("{journey} {landmark:?} of seed {seed}"));
                    }
                }
            }
        }
        assert!(failures.is_empty(), "{failures:#?}");
    }
}
