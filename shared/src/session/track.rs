//! The recent path of someone else, to blend along.

use std::collections::VecDeque;

use glam::{DVec3, FloatExt};

use crate::{
    math::turn_between,
    movement::{FLY_SPEED, Stance},
};

/// More than the longest interpolation delay covers.
const MAX_SAMPLES: usize = 24;
/// Anything faster than this between two samples was a teleport, in metres per second.
const TELEPORT_SPEED: f64 = 8.0 * FLY_SPEED;

/// Where a player or a korok is, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Of the feet.
    pub position: DVec3,
    /// In metres per second.
    pub velocity: DVec3,
    /// In radians.
    pub yaw: f64,
    /// In radians.
    pub pitch: f64,
    /// How it moves.
    pub stance: Stance,
}

impl Pose {
    /// Someone standing still.
    pub fn standing(position: DVec3, yaw: f64) -> Self {
        Self { position, velocity: DVec3::ZERO, yaw, pitch: 0.0, stance: Stance::Standing }
    }
}

#[derive(Default)]
pub(super) struct Track {
    samples: VecDeque<(f64, Pose)>,
}

impl Track {
    /// Adds a sample, which must be later than the others.
    pub(super) fn push(&mut self, seconds: f64, pose: Pose) {
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back((seconds, pose));
    }

    pub(super) fn last_heard(&self) -> f64 {
        self.samples.back().map_or(f64::MIN, |sample| sample.0)
    }

    /// The pose at a moment, held still beyond either end.
    pub(super) fn at(&self, seconds: f64) -> Option<Pose> {
        let next = self.samples.partition_point(|sample| sample.0 <= seconds);
        let (start, from) = *self.samples.get(next.saturating_sub(1))?;
        let Some(&(end, to)) = self.samples.get(next).filter(|_| next > 0) else {
            return Some(from);
        };
        let velocity = (to.position - from.position) / (end - start);
        if velocity.length() > TELEPORT_SPEED {
            return Some(from);
        }
        let fraction = (seconds - start) / (end - start);
        Some(Pose {
            position: from.position.lerp(to.position, fraction),
            velocity,
            yaw: from.yaw + turn_between(from.yaw, to.yaw) * fraction,
            pitch: from.pitch.lerp(to.pitch, fraction),
            stance: from.stance,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_blends_steps_but_not_teleports_and_holds_at_its_ends() {
        let mut track = Track::default();
        for (seconds, x) in [(1.0, 0.0), (2.0, 10.0), (3.0, 5000.0)] {
            track.push(seconds, Pose::standing(DVec3::X * x, 0.0));
        }
        for (seconds, x) in [(0.0, 0.0), (1.25, 2.5), (2.5, 10.0), (9.0, 5000.0)] {
            assert_eq!(track.at(seconds).unwrap().position.x, x);
        }
    }
}
