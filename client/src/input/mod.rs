//! Keys, mouse and gamepad, turned into a direction of view and an [`Input`].

mod bindings;
pub(crate) mod gamepad;
mod legends;

use std::{collections::HashSet, f64::consts::FRAC_PI_2};

use glam::DVec2;
use korok_shared::movement::{Input, ViewAngles};

pub(crate) use bindings::{Action, Bindings, KeyOrButton};
pub(crate) use legends::{ActionLabels, KeyLabels};

const RADIANS_PER_COUNT: f64 = 0.002;
/// Of the look keys and of a stick, in radians per second. Some virtual machines have no usable
/// mouse.
const KEY_TURN_SPEED: f64 = 2.0;
const STICK_TURN_SPEED: f64 = 3.2;
const MAX_PITCH: f64 = FRAC_PI_2 - 0.01;

#[derive(Default)]
pub(crate) struct Controls {
    held: HashSet<Action>,
    /// The left stick and the right, each as right and up.
    pub sticks: [DVec2; 2],
    pub yaw: f64,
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

    /// A window that loses focus is never told that the keys came up.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.sticks = Default::default();
    }

    /// `counts` is the mouse's movement, right and down.
    pub(crate) fn turn_by_mouse(&mut self, counts: DVec2) {
        self.turn(-counts * RADIANS_PER_COUNT);
    }

    /// Turns by the keys and the stick for `seconds`. `gain` is that of the stick on each axis.
    pub(crate) fn turn_by_keys_and_stick(&mut self, seconds: f64, gain: DVec2) {
        let keys = DVec2::new(
            self.axis(Action::LookRight, Action::LookLeft),
            self.axis(Action::LookUp, Action::LookDown),
        );
        // Squared, so that a light touch is fine enough to aim with.
        let stick = self.sticks[1] * self.sticks[1].length() * gain;
        self.turn(
            (keys * KEY_TURN_SPEED + stick * STICK_TURN_SPEED) * DVec2::new(-1.0, 0.5) * seconds,
        );
    }

    pub(crate) fn input(&self) -> Input {
        let keys = DVec2::new(
            self.axis(Action::Right, Action::Left),
            self.axis(Action::Forward, Action::Back),
        );
        Input {
            stick: Input::quantize_stick((keys + self.sticks[0]).clamp(DVec2::NEG_ONE, DVec2::ONE)),
            look: ViewAngles::new(self.yaw, self.pitch),
            jump: self.held.contains(&Action::Jump),
            sink: self.held.contains(&Action::Dive),
            act: self.held.contains(&Action::Interact),
            ..Input::default()
        }
    }

    fn turn(&mut self, left_and_up: DVec2) {
        if left_and_up.is_finite() {
            self.yaw += left_and_up.x;
            self.pitch = (self.pitch + left_and_up.y).clamp(-MAX_PITCH, MAX_PITCH);
        }
    }

    fn axis(&self, more: Action, less: Action) -> f64 {
        f64::from(self.held.contains(&more)) - f64::from(self.held.contains(&less))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_hundred_counts_turn_one_radian_and_the_view_never_tips_over() {
        let mut controls = Controls::default();
        controls.turn_by_mouse(DVec2::new(500.0, -5000.0));
        assert_eq!((controls.yaw, controls.pitch), (-1.0, MAX_PITCH));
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
            sticks: [DVec2::Y * 0.5, DVec2::X],
            ..Controls::default()
        };
        controls.turn_by_keys_and_stick(0.5, DVec2::ONE);
        assert_eq!((controls.input().stick, controls.yaw), ([0, 64], -1.6));
    }
}
