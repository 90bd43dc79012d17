//! Gets a bot to where it wants to be, turning at a human speed and stepping round what it hits.

use glam::{DVec2, Vec3Swizzles};

use crate::{
    math::{angle_difference, direction_to_yaw},
    movement::{Input, ViewAngles},
    session::Pose,
    time::TICK_SECONDS,
};

/// How long it pushes against something before going round, and then how long it goes round for.
const DETOUR_STEPS: u32 = 20;

pub(super) struct Legs {
    yaw: f64,
    turn_speed: f64,
    blocked_steps: u32,
    detour_steps: u32,
}

impl Legs {
    pub(super) fn new(yaw: f64, turn_speed: f64) -> Self {
        Self {
            yaw,
            turn_speed,
            blocked_steps: 0,
            detour_steps: 0,
        }
    }

    pub(super) fn stand(&self) -> Input {
        Input {
            look: ViewAngles::new(self.yaw, 0.0),
            ..Input::default()
        }
    }

    /// Turns on the spot, at half its best speed, so as to take things in.
    pub(super) fn look_around(&mut self) -> Input {
        self.yaw += self.turn_speed / 2.0 * TICK_SECONDS;
        self.stand()
    }

    /// `pace` is a share of a run.
    pub(super) fn walk(&mut self, me: &Pose, goal: DVec2, pace: f64) -> Input {
        let turn = angle_difference(self.yaw, direction_to_yaw(goal - me.position.xz()));
        let most = self.turn_speed * TICK_SECONDS;
        self.yaw += turn.clamp(-most, most);
        // Slowing down while facing away keeps it from circling its goal.
        let ahead = pace * libm::cos(turn).max(0.0);

        let is_blocked = ahead > 0.25 && me.velocity.xz().length() < 0.4;
        self.blocked_steps = if is_blocked {
            self.blocked_steps + 1
        } else {
            0
        };
        self.detour_steps = self.detour_steps.saturating_sub(1);
        if self.blocked_steps > DETOUR_STEPS {
            (self.blocked_steps, self.detour_steps) = (0, DETOUR_STEPS);
        }
        let push = if self.detour_steps > 0 {
            DVec2::X
        } else {
            DVec2::Y * ahead
        };
        Input {
            stick: Input::quantize_stick(push),
            jump: self.detour_steps == DETOUR_STEPS,
            ..self.stand()
        }
    }
}
