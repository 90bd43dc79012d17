//! Snapshots come 30 times a second, which is less often than frames are drawn. An entity that was
//! drawn at its newest position would move in jerks.
//!
//! The remedy is **snapshot interpolation**: keep the recent samples, draw a little in the past,
//! and blend between the samples on either side of that time.

use std::collections::VecDeque;

use glam::{DVec3, FloatExt};

use super::pose::Pose;
use crate::{math::angle_difference, movement::FLY_SPEED};

/// This is more than the longest interpolation delay covers, with a far player's extra delay on
/// top.
const MAX_SAMPLES: usize = 28;
/// A move between two samples at this speed or more was a teleport, in metres per second.
const TELEPORT_SPEED: f64 = 8.0 * FLY_SPEED;

/// The recent poses of one remote entity.
#[derive(Default)]
pub(super) struct InterpolationBuffer {
    /// The samples, oldest first.
    samples: VecDeque<PoseSample>,
}

#[derive(Clone, Copy)]
struct PoseSample {
    game_time: f64,
    /// The pose, with the velocity that led to it from the sample before.
    pose: Pose,
}

impl InterpolationBuffer {
    /// Adds a sample, which must be later than the others.
    pub(super) fn push(&mut self, game_time: f64, mut pose: Pose) {
        if let Some(previous) = self.samples.back() {
            // Snapshots carry no velocities.
            let elapsed_seconds = game_time - previous.game_time;
            let velocity = (pose.position - previous.pose.position) / elapsed_seconds;
            pose.velocity = if velocity.length() < TELEPORT_SPEED {
                velocity
            } else {
                DVec3::ZERO
            };
        }
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(PoseSample { game_time, pose });
    }

    /// The game time of the newest sample.
    pub(super) fn newest_time(&self) -> f64 {
        self.samples
            .back()
            .map_or(f64::MIN, |sample| sample.game_time)
    }

    /// The pose at `game_time`, or `None` if there are no samples.
    ///
    /// The position holds still beyond either end of the buffer, and while waiting for a teleport.
    pub(super) fn pose_at(&self, game_time: f64) -> Option<Pose> {
        let next_index = self
            .samples
            .partition_point(|sample| sample.game_time <= game_time);
        if next_index == 0 {
            return self.samples.front().map(|oldest| oldest.pose);
        }
        let from = self.samples[next_index - 1];
        let Some(to) = self.samples.get(next_index) else {
            return Some(from.pose);
        };
        let elapsed_seconds = game_time - from.game_time;
        let fraction = elapsed_seconds / (to.game_time - from.game_time);
        Some(Pose {
            position: from.pose.position + to.pose.velocity * elapsed_seconds,
            velocity: to.pose.velocity,
            yaw: from.pose.yaw + angle_difference(from.pose.yaw, to.pose.yaw) * fraction,
            pitch: from.pose.pitch.lerp(to.pose.pitch, fraction),
            stance: from.pose.stance,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_blended_but_teleports_are_not_and_the_ends_hold_still() {
        let mut buffer = InterpolationBuffer::default();
        for (game_time, x) in [(1.0, 0.0), (2.0, 10.0), (3.0, 5000.0)] {
            buffer.push(game_time, Pose::standing(DVec3::X * x, 0.0));
        }
        for (game_time, x) in [(0.0, 0.0), (1.25, 2.5), (2.5, 10.0), (9.0, 5000.0)] {
            assert_eq!(buffer.pose_at(game_time).unwrap().position.x, x);
        }
    }
}
