//! Notices when the way round a landmark is leading a bot in circles, and takes it out of them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::time::TICKS_PER_SECOND;

/// A bot is trapped once it has tried for so long without getting this far.
const TRAP_TICKS: u64 = 15 * TICKS_PER_SECOND;
const TRAP_METRES: f64 = 8.0;
const ESCAPE_TICKS: u64 = 4 * TICKS_PER_SECOND;
const ESCAPE_METRES: f64 = 50.0;
/// Each escape turns from the one before by the golden angle, so that no direction is tried twice.
const ESCAPE_TURN_RADIANS: f64 = 2.399_963;

#[derive(Default)]
pub(super) struct TrapDetector {
    anchor: DVec3,
    ticks_near_anchor: u64,
    escape_ticks_left: u64,
    escape_count: u32,
}

impl TrapDetector {
    /// Call this in each step of a journey. It returns a point to run to while the bot escapes.
    pub(super) fn update(&mut self, position: DVec3) -> Option<DVec2> {
        if self.escape_ticks_left > 0 {
            self.escape_ticks_left -= 1;
            let direction = DVec2::from_angle(ESCAPE_TURN_RADIANS * f64::from(self.escape_count));
            return Some(self.anchor.xz() + direction * ESCAPE_METRES);
        }
        self.ticks_near_anchor += 1;
        if position.distance(self.anchor) > TRAP_METRES {
            self.anchor = position;
            self.ticks_near_anchor = 0;
        } else if self.ticks_near_anchor > TRAP_TICKS {
            self.ticks_near_anchor = 0;
            self.escape_ticks_left = ESCAPE_TICKS;
            self.escape_count += 1;
        }
        None
    }
}
