//! When snapshots are lost or very late, interpolation runs out of samples, and an opponent would
//! freeze and then jump. Far players are in only some snapshots, so they would run out all the
//! time.
//!
//! The remedy is **dead reckoning** (extrapolation): the player carries on at their last velocity,
//! and the error that the next sample reveals is faded out. A far player is also drawn further in
//! the past, by the extra time between their samples.
//!
//! None of this is done for a korok. A catch is judged on where the korok really was, so that is
//! where it must be drawn.

use glam::DVec3;

use super::{interpolation::InterpolationBuffer, pose::Pose, slew::SlewLimiter};
use crate::movement::FLY_SPEED;

/// While a player's extra delay changes, they are drawn faster or slower than the rest by this
/// share.
const EXTRA_DELAY_SLEW_RATE: f64 = 0.25;
/// A player stops after being extrapolated for this long.
const MAX_EXTRAPOLATION_SECONDS: f64 = 0.45;
/// The time constant of the fade: an error falls to about a third in this time.
const ERROR_FADE_SECONDS: f64 = 0.15;
/// After this many time constants, an error is too small to see.
const ERROR_FADE_TIME_CONSTANTS: f64 = 10.0;
/// An error as large as a second of flight is shown as a jump instead of being faded out.
const MAX_FADED_ERROR_METRES: f64 = FLY_SPEED;

/// The motion of one opponent: interpolated where there are samples, and extrapolated beyond them.
pub(super) struct RemotePlayer {
    buffer: InterpolationBuffer,
    /// How many seconds behind render time this player is drawn.
    extra_delay: SlewLimiter,
    /// The last extrapolated position, minus where the player turned out to be.
    error: DVec3,
    /// The render time at which `error` came to light.
    error_time: f64,
}

impl RemotePlayer {
    pub(super) fn new(extra_delay_seconds: f64) -> Self {
        Self {
            buffer: InterpolationBuffer::default(),
            extra_delay: SlewLimiter::new(extra_delay_seconds, EXTRA_DELAY_SLEW_RATE),
            error: DVec3::ZERO,
            error_time: 0.0,
        }
    }

    /// Adds the sample of `game_time`, while `render_time` is on screen. The next sample will take
    /// `extra_delay_seconds` longer to come than a near player's does.
    pub(super) fn push(
        &mut self,
        game_time: f64,
        pose: Pose,
        extra_delay_seconds: f64,
        render_time: f64,
    ) {
        let extrapolated = if self.sample_time(render_time) > self.buffer.newest_time() {
            self.pose_at(render_time)
        } else {
            None
        };
        self.buffer.push(game_time, pose);
        self.extra_delay
            .set_target(extra_delay_seconds, render_time);
        if let Some(extrapolated) = extrapolated {
            self.start_fade_from(extrapolated.position, render_time);
        }
    }

    /// The pose to draw at `render_time`, or `None` if there are no samples.
    pub(super) fn pose_at(&self, render_time: f64) -> Option<Pose> {
        let sample_time = self.sample_time(render_time);
        let mut pose = self.buffer.pose_at(sample_time)?;

        let overrun_seconds = self.overrun_seconds(render_time);
        pose.position += pose.velocity * overrun_seconds.clamp(0.0, MAX_EXTRAPOLATION_SECONDS);
        if overrun_seconds > MAX_EXTRAPOLATION_SECONDS {
            pose.velocity = DVec3::ZERO;
        }

        let time_constants = (render_time - self.error_time).max(0.0) / ERROR_FADE_SECONDS;
        if time_constants < ERROR_FADE_TIME_CONSTANTS {
            pose.position += self.error * libm::exp(-time_constants);
        }
        Some(pose)
    }

    /// The game time of the newest sample.
    pub(super) fn newest_time(&self) -> f64 {
        self.buffer.newest_time()
    }

    /// How far past their newest sample this player is drawn.
    pub(super) fn overrun_seconds(&self, render_time: f64) -> f64 {
        self.sample_time(render_time) - self.buffer.newest_time()
    }

    /// The game time at which this player is drawn.
    fn sample_time(&self, render_time: f64) -> f64 {
        render_time - self.extra_delay.value_at(render_time)
    }

    fn start_fade_from(&mut self, drawn_position: DVec3, render_time: f64) {
        // The old error is cleared first, so that `pose_at` gives the true position.
        self.error = DVec3::ZERO;
        self.error_time = render_time;
        if let Some(actual) = self.pose_at(render_time) {
            let error = drawn_position - actual.position;
            if error.length() < MAX_FADED_ERROR_METRES {
                self.error = error;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing_at(x: f64) -> Pose {
        Pose::standing(DVec3::X * x, 0.0)
    }

    fn drawn_x(player: &RemotePlayer, render_time: f64) -> f64 {
        player.pose_at(render_time).unwrap().position.x
    }

    #[test]
    fn a_player_whose_samples_run_out_carries_on_and_then_fades_to_the_true_position() {
        let mut player = RemotePlayer::new(0.0);
        player.push(1.0, standing_at(0.0), 0.0, 0.9);
        player.push(1.1, standing_at(1.0), 0.0, 1.0);
        assert!((drawn_x(&player, 1.3) - 3.0).abs() < 1e-9);

        player.push(1.4, standing_at(1.0), 0.0, 1.3);
        assert!((drawn_x(&player, 1.3) - 3.0).abs() < 1e-9);
        assert!((drawn_x(&player, 2.3) - 1.0).abs() < 0.01);
    }
}
