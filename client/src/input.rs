//! Keys and mouse, turned into a direction of view and an [`Input`].

use std::{collections::HashSet, f64::consts::FRAC_PI_2};

use glam::DVec2;
use korok_shared::movement::{Input, Look};
use winit::keyboard::KeyCode;

const RADIANS_PER_COUNT: f64 = 0.002;
/// Of the arrow keys, in radians per second. Some virtual machines have no usable mouse.
const KEY_TURN_SPEED: f64 = 2.0;
const MAX_PITCH: f64 = FRAC_PI_2 - 0.01;

/// Keys are known by their place on the keyboard, so that WASD is the same shape on any layout.
#[derive(Default)]
pub(crate) struct Controls {
    held: HashSet<KeyCode>,
    pub yaw: f64,
    pub pitch: f64,
}

impl Controls {
    pub(crate) fn key(&mut self, key: KeyCode, is_down: bool) {
        if is_down {
            self.held.insert(key);
        } else {
            self.held.remove(&key);
        }
    }

    /// A window that loses focus is never told that the keys came up.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
    }

    /// `counts` is the mouse's raw movement, right and down.
    pub(crate) fn mouse(&mut self, counts: DVec2) {
        self.turn(-counts * RADIANS_PER_COUNT);
    }

    /// Turns by the arrow keys for `seconds`.
    pub(crate) fn turn_by_keys(&mut self, seconds: f64) {
        let left = self.axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
        let up = self.axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
        self.turn(DVec2::new(left, up / 2.0) * KEY_TURN_SPEED * seconds);
    }

    pub(crate) fn input(&self) -> Input {
        let push = DVec2::new(
            self.axis(KeyCode::KeyD, KeyCode::KeyA),
            self.axis(KeyCode::KeyW, KeyCode::KeyS),
        );
        Input {
            stick: Input::stick_from(push),
            look: Look::new(self.yaw, self.pitch),
            jump: self.held.contains(&KeyCode::Space),
            sink: self.held.contains(&KeyCode::ShiftLeft),
            act: self.held.contains(&KeyCode::KeyE),
            ..Input::default()
        }
    }

    fn turn(&mut self, left_and_up: DVec2) {
        if left_and_up.is_finite() {
            self.yaw += left_and_up.x;
            self.pitch = (self.pitch + left_and_up.y).clamp(-MAX_PITCH, MAX_PITCH);
        }
    }

    fn axis(&self, more: KeyCode, less: KeyCode) -> f64 {
        f64::from(self.held.contains(&more)) - f64::from(self.held.contains(&less))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_hundred_counts_turn_one_radian_and_the_view_never_tips_over() {
        let mut controls = Controls::default();
        controls.mouse(DVec2::new(500.0, -5000.0));
        assert_eq!((controls.yaw, controls.pitch), (-1.0, MAX_PITCH));
    }

    #[test]
    fn losing_focus_stops_the_player() {
        let mut controls = Controls::default();
        controls.key(KeyCode::KeyW, true);
        assert_eq!(controls.input().stick, [0, 127]);
        controls.release_all();
        assert_eq!(controls.input().stick, [0, 0]);
    }
}
