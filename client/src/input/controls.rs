//! Turns held actions, mouse motion and sticks into view angles and a movement [`Input`].

use std::{collections::HashSet, f64::consts::FRAC_PI_2};

use glam::DVec2;
use korok_shared::movement::{Input, ViewAngles};

use super::{action::Action, gamepad::Sticks};

const RADIANS_PER_MOUSE_COUNT: f64 = 0.002;
/// How fast the look keys turn. They exist because some virtual machines have no usable mouse.
const KEY_TURN_RADIANS_PER_SECOND: f64 = 2.0;
const STICK_TURN_RADIANS_PER_SECOND: f64 = 3.2;
/// Keys and the stick change the pitch at this share of the speed at which they change the yaw.
const PITCH_SPEED_SHARE: f64 = 0.5;
const MAX_PITCH_RADIANS: f64 = FRAC_PI_2 - 0.01;

/// What the player is holding, and where they are looking.
#[derive(Default)]
pub(crate) struct Controls {
    held: HashSet<Action>,
    pub sticks: Sticks,
    /// The tilt of the stick on a touch screen.
    pub touch_stick: DVec2,
    /// The view's turn to the left, in radians.
    pub yaw: f64,
    /// The view's tilt above the horizon, in radians.
    pub pitch: f64,
}

impl Controls {
    pub(crate) fn set_held(&mut self, action: Action, is_down: bool) {
        if is_down {
            self.held.insert(action);
        } else {
            self.held.remove(&action);
        }
    }

    /// Lets go of everything. A window that loses the focus is never told that its keys came up.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.sticks = Sticks::default();
        self.touch_stick = DVec2::ZERO;
    }

    /// Turns the view by the mouse's motion, in which x is to the right and y is down.
    pub(crate) fn turn_by_mouse(&mut self, counts: DVec2) {
        self.turn(-counts * RADIANS_PER_MOUSE_COUNT);
    }

    /// Turns the view by the look keys and the right stick, as held for `seconds`.
    pub(crate) fn turn_by_keys_and_stick(&mut self, seconds: f64, stick_gain: DVec2) {
        let keys = DVec2::new(
            self.axis(Action::LookRight, Action::LookLeft),
            self.axis(Action::LookUp, Action::LookDown),
        );
        // The response curve is quadratic, so that a light touch is fine enough to aim with.
        let stick = self.sticks.right * self.sticks.right.length() * stick_gain;
        let speed = keys * KEY_TURN_RADIANS_PER_SECOND + stick * STICK_TURN_RADIANS_PER_SECOND;
        self.turn(speed * DVec2::new(-1.0, PITCH_SPEED_SHARE) * seconds);
    }

    /// The movement input for the controls as they are now.
    pub(crate) fn input(&self) -> Input {
        let keys = DVec2::new(
            self.axis(Action::Right, Action::Left),
            self.axis(Action::Forward, Action::Back),
        );
        let movement =
            (keys + self.sticks.left + self.touch_stick).clamp(DVec2::NEG_ONE, DVec2::ONE);
        let input = Input {
            stick: Input::quantize_stick(movement),
            look: ViewAngles::new(self.yaw, self.pitch),
            jump: self.held.contains(&Action::Jump),
            sink: self.held.contains(&Action::Dive),
            act: self.held.contains(&Action::Interact),
            ..Input::default()
        };
        if self.held.contains(&Action::Gust) {
            input.with_gust()
        } else {
            input
        }
    }

    /// Adds x to the yaw and y to the pitch.
    fn turn(&mut self, radians: DVec2) {
        if radians.is_finite() {
            self.yaw += radians.x;
            self.pitch = (self.pitch + radians.y).clamp(-MAX_PITCH_RADIANS, MAX_PITCH_RADIANS);
        }
    }

    /// Reads two opposite actions as -1, 0 or 1.
    fn axis(&self, positive: Action, negative: Action) -> f64 {
        f64::from(self.held.contains(&positive)) - f64::from(self.held.contains(&negative))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_hundred_counts_turn_one_radian_and_the_view_never_tips_over() {
        let mut controls = Controls::default();
        controls.turn_by_mouse(DVec2::new(500.0, -5000.0));
        assert_eq!(controls.yaw, -1.0);
        assert_eq!(controls.pitch, MAX_PITCH_RADIANS);
    }

    #[test]
    fn losing_focus_stops_the_player() {
        let mut controls = Controls::default();
        controls.set_held(Action::Forward, true);
        assert_eq!(controls.input().stick, [0, 127]);
        controls.release_all();
        assert_eq!(controls.input().stick, [0, 0]);
    }

    #[test]
    fn the_left_stick_walks_and_the_right_turns() {
        let mut controls = Controls {
            sticks: Sticks {
                left: DVec2::Y * 0.5,
                right: DVec2::X,
            },
            ..Controls::default()
        };
        controls.turn_by_keys_and_stick(0.5, DVec2::ONE);
        assert_eq!(controls.input().stick, [0, 64]);
        assert_eq!(controls.yaw, -1.6);
    }
}
