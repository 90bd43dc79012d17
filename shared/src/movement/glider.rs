//! The glider, and what lifts a body under party rules: swoops, updrafts and mushrooms.
//!
//! Speeds are in metres per second.

use glam::{FloatExt, Vec3Swizzles};

use super::{Body, input::Input, stance::Stance};
use crate::{
    math::smoothstep,
    rules::Rules,
    world::{Booster, BoosterKind, World},
};

/// The glider opens once a fall is this fast, and then holds the fall to this speed.
pub(super) const GLIDE_FALL_SPEED: f64 = 2.2;
/// The share of the gap to the glider's vertical speed that one step closes.
const GLIDE_EASING: f64 = 0.2;
/// The same share while the glider rises too fast, so that a lift carries on for a while.
const LIFT_EASING: f64 = 0.04;
const DIVE_FALL_SPEED: f64 = 13.0;
/// A glider rises by this much for each unit of speed that it has beyond a run.
const SWOOP_LIFT: f64 = 0.55;
const UPDRAFT_RISE_SPEED: f64 = 15.0;
/// An updraft dies away over this last stretch of its height.
const UPDRAFT_FADE_METRES: f64 = 8.0;
/// A mushroom throws a body about 12 m up.
const BOUNCE_SPEED: f64 = 24.0;

impl Body {
    /// Eases the vertical speed to the glider's, and returns whether the glider is open.
    pub(super) fn glide(
        &mut self,
        input: Input,
        previous: Stance,
        rules: &Rules,
        world: &World,
    ) -> bool {
        let can_open = previous == Stance::Gliding || self.velocity.y < -GLIDE_FALL_SPEED;
        let wanted_speed = if rules.is_party() {
            self.party_glide_speed(input, can_open, rules, world)
        } else {
            (input.jump && can_open).then_some(-GLIDE_FALL_SPEED)
        };
        let Some(wanted_speed) = wanted_speed else {
            return false;
        };
        let is_coasting = self.velocity.y > wanted_speed.max(0.0) && !input.sink;
        let easing = if rules.is_party() && is_coasting {
            LIFT_EASING
        } else {
            GLIDE_EASING
        };
        self.velocity.y = self.velocity.y.lerp(wanted_speed, easing);
        true
    }

    /// Throws the body upward if it has come down on a mushroom, or run into one.
    pub(super) fn bounce(&mut self, world: &World) {
        if self.velocity.y <= 0.0 && self.booster(BoosterKind::Mushroom, world).is_some() {
            self.velocity.y = BOUNCE_SPEED;
            self.stance = Stance::Airborne;
            self.coyote_ticks = 0;
        }
    }

    fn party_glide_speed(
        &self,
        input: Input,
        can_open: bool,
        rules: &Rules,
        world: &World,
    ) -> Option<f64> {
        if can_open && self.is_diving(input, world) {
            return Some(-DIVE_FALL_SPEED);
        }
        if !input.jump {
            return None;
        }
        if let Some(updraft) = self.booster(BoosterKind::Updraft, world) {
            let headroom = updraft.position.y + updraft.kind.height_metres() - self.position.y;
            return Some(UPDRAFT_RISE_SPEED * smoothstep(0.0, UPDRAFT_FADE_METRES, headroom));
        }
        let spare_speed = (self.velocity.xz().length() - rules.run_speed).max(0.0);
        can_open.then_some(SWOOP_LIFT * spare_speed - GLIDE_FALL_SPEED)
    }

    fn booster(&self, kind: BoosterKind, world: &World) -> Option<Booster> {
        let booster = world.booster_on_tile(self.position.xz());
        booster.filter(|booster| booster.kind == kind && booster.holds(self.position))
    }
}
