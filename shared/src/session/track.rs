//! The recent path of someone else, to blend along.
//!
//! A far player is heard of seldom, and is shown further in the past to make up for it. When the
//! path runs out all the same, they carry on the way that they were going, and the difference that
//! the next sample makes is faded in. None of that is done for a korok: a catch is judged on where
//! it really was, so that is where it must be drawn.

use std::collections::VecDeque;

use glam::{DVec3, FloatExt};

use super::slew::Slew;
use crate::{
    math::angle_difference,
    movement::{FLY_SPEED, Stance},
};

/// More than the longest delay covers, with the longest lag on top.
const MAX_SAMPLES: usize = 28;
/// Anything faster than this between two samples was a teleport, in metres per second.
const TELEPORT_SPEED: f64 = 8.0 * FLY_SPEED;
/// How much faster or slower than the rest a player is shown while their lag changes.
const LAG_RATE: f64 = 0.25;
const MAX_GUESS_SECONDS: f64 = 0.45;
/// How long a wrong guess takes to fade to about a third.
const ERROR_SECONDS: f64 = 0.15;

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
        Self {
            position,
            velocity: DVec3::ZERO,
            yaw,
            pitch: 0.0,
            stance: Stance::Standing,
        }
    }
}

/// Samples by game time, oldest first.
#[derive(Default)]
pub(super) struct Path(VecDeque<(f64, Pose)>);

impl Path {
    /// Adds a sample, which must be later than the others.
    pub(super) fn push(&mut self, seconds: f64, mut pose: Pose) {
        if let Some((then, before)) = self.0.back() {
            let velocity = (pose.position - before.position) / (seconds - then);
            pose.velocity = if velocity.length() < TELEPORT_SPEED {
                velocity
            } else {
                DVec3::ZERO
            };
        }
        if self.0.len() == MAX_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((seconds, pose));
    }

    pub(super) fn last_heard(&self) -> f64 {
        self.0.back().map_or(f64::MIN, |sample| sample.0)
    }

    /// The pose at a moment, held still beyond either end and until a teleport.
    pub(super) fn at(&self, seconds: f64) -> Option<Pose> {
        let next = self.0.partition_point(|sample| sample.0 <= seconds);
        let (start, from) = *self.0.get(next.saturating_sub(1))?;
        let Some(&(end, to)) = self.0.get(next).filter(|_| next > 0) else {
            return Some(from);
        };
        let fraction = (seconds - start) / (end - start);
        Some(Pose {
            position: from.position + to.velocity * (seconds - start),
            velocity: to.velocity,
            yaw: from.yaw + angle_difference(from.yaw, to.yaw) * fraction,
            pitch: from.pitch.lerp(to.pitch, fraction),
            stance: from.stance,
        })
    }
}

/// A player's path, and what keeps it smooth.
pub(super) struct Track {
    path: Path,
    lag: Slew,
    /// How wrong the last guess was, and the shown time at which that came out.
    error: (DVec3, f64),
}

impl Track {
    pub(super) fn new(lag: f64) -> Self {
        Self {
            path: Path::default(),
            lag: Slew::new(lag, LAG_RATE),
            error: (DVec3::ZERO, 0.0),
        }
    }

    /// Adds a sample while `shown` is on screen. The next will take `lag` longer than is usual.
    pub(super) fn push(&mut self, seconds: f64, pose: Pose, lag: f64, shown: f64) {
        let is_guessing = shown - self.lag.at(shown) > self.path.last_heard();
        let guess = is_guessing.then(|| self.at(shown)).flatten();
        self.path.push(seconds, pose);
        self.lag.aim(lag, shown);
        if let Some(guess) = guess {
            self.error = (DVec3::ZERO, shown);
            let error = self.at(shown).map(|truth| guess.position - truth.position);
            self.error.0 = error
                .filter(|it| it.length() < FLY_SPEED)
                .unwrap_or_default();
        }
    }

    pub(super) fn at(&self, shown: f64) -> Option<Pose> {
        let seconds = shown - self.lag.at(shown);
        let mut pose = self.path.at(seconds)?;
        let beyond = seconds - self.path.last_heard();
        pose.position += pose.velocity * beyond.clamp(0.0, MAX_GUESS_SECONDS);
        if beyond > MAX_GUESS_SECONDS {
            pose.velocity = DVec3::ZERO;
        }
        let age = (shown - self.error.1).max(0.0) / ERROR_SECONDS;
        if age < 10.0 {
            pose.position += self.error.0 * libm::exp(-age);
        }
        Some(pose)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f64) -> Pose {
        Pose::standing(DVec3::X * x, 0.0)
    }

    #[test]
    fn a_path_blends_steps_but_not_teleports_and_holds_at_its_ends() {
        let mut path = Path::default();
        for (seconds, x) in [(1.0, 0.0), (2.0, 10.0), (3.0, 5000.0)] {
            path.push(seconds, at(x));
        }
        for (seconds, x) in [(0.0, 0.0), (1.25, 2.5), (2.5, 10.0), (9.0, 5000.0)] {
            assert_eq!(path.at(seconds).unwrap().position.x, x);
        }
    }

    #[test]
    fn a_track_that_runs_out_carries_on_and_fades_to_the_truth() {
        let mut track = Track::new(0.0);
        track.push(1.0, at(0.0), 0.0, 0.9);
        track.push(1.1, at(1.0), 0.0, 1.0);
        assert!((track.at(1.3).unwrap().position.x - 3.0).abs() < 1e-9);

        track.push(1.4, at(1.0), 0.0, 1.3);
        assert!((track.at(1.3).unwrap().position.x - 3.0).abs() < 1e-9);
        assert!((track.at(2.3).unwrap().position.x - 1.0).abs() < 0.01);
    }
}
