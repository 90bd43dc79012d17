//! The gust: a sweep of the leaf that blows a cone of air, and the shove of being hit by one.
//!
//! The cooldown and the glider's lift are part of the step, so a client predicts them. What a gust
//! hits is for the server to judge.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Body, input::Input, stance::Stance};
use crate::{math::yaw_to_direction, time::TICKS_PER_SECOND};

const COOLDOWN_TICKS: u16 = 6 * TICKS_PER_SECOND as u16;
/// The cosine of half the angle of the cone.
const CONE_COSINE: f64 = 0.8;
/// A gust reaches this far above and below the feet.
const VERTICAL_REACH_METRES: f64 = 4.0;
/// The cone's tip is this far behind the player, so that it takes in someone at arm's length.
const TIP_SETBACK_METRES: f64 = 0.8;
/// The upward speed that a gust gives its own player's glider, in metres per second.
const GLIDER_LIFT_SPEED: f64 = 15.0;
/// The speeds of a shove along the ground and upward. It carries a player about 8 m.
const SHOVE_SPEED: f64 = 13.0;
const SHOVE_RISE_SPEED: f64 = 7.0;
/// A shoved player has no control for this long, which is about until they land.
const STAGGER_TICKS: u8 = 36;
/// The speeds of a teammate's boost, along the ground and upward.
const BOOST_SPEED: f64 = 24.0;
const BOOST_RISE_SPEED: f64 = 11.0;
/// A jump dodges a gust for as long as it rises faster than this, which is about 0.3 s.
const DODGE_RISE_SPEED: f64 = 1.0;

/// One gust, at the moment that it is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gust {
    /// The position of the feet of the player who made it.
    pub origin: DVec3,
    /// The way that it blows.
    pub yaw: f64,
}

impl Gust {
    /// How far a gust reaches.
    pub const RANGE_METRES: f64 = 9.0;

    /// Whether a point is in the cone.
    pub fn reaches(&self, point: DVec3) -> bool {
        let offset = point - self.origin;
        if offset.xz().length() >= Self::RANGE_METRES || offset.y.abs() >= VERTICAL_REACH_METRES {
            return false;
        }
        let direction = yaw_to_direction(self.yaw);
        let from_tip = (offset.xz() + direction * TIP_SETBACK_METRES).normalize_or(direction);
        from_tip.dot(direction) > CONE_COSINE
    }
}

/// The part of a body's state that gusts need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct GustState {
    cooldown_ticks: u16,
    stagger_ticks: u8,
    /// How often the body has been shoved. It may wrap, since it is only compared for equality.
    shove_count: u8,
}

impl Body {
    /// How far the next gust is from ready, from 0 just after one to 1.
    pub fn gust_readiness(&self) -> f64 {
        1.0 - f64::from(self.gust.cooldown_ticks.min(COOLDOWN_TICKS)) / f64::from(COOLDOWN_TICKS)
    }

    /// The gust that the body made in its last step, which had this input, if it made one.
    #[doc(hidden)]
    pub fn gust_just_made(&self, input: Input) -> Option<Gust> {
        (input.gusts() && self.gust.cooldown_ticks == COOLDOWN_TICKS).then(|| Gust {
            origin: self.position,
            yaw: input.look.yaw(),
        })
    }

    /// Whether a gust would pass under the body, because it has just jumped.
    #[doc(hidden)]
    pub fn is_dodging(&self) -> bool {
        self.stance == Stance::Airborne
            && self.velocity.y > DODGE_RISE_SPEED
            && !self.is_staggered()
    }

    /// Whether the body is flying from a shove, and so ignores its controls.
    #[doc(hidden)]
    pub fn is_staggered(&self) -> bool {
        self.gust.stagger_ticks > 0
    }

    /// Throws the body along `direction`, which a length of one makes a full shove.
    #[doc(hidden)]
    pub fn shove(&mut self, direction: DVec2) {
        let horizontal = direction * SHOVE_SPEED;
        self.velocity = DVec3::new(horizontal.x, SHOVE_RISE_SPEED, horizontal.y);
        self.stance = Stance::Airborne;
        self.interaction_ticks = 0;
        self.coyote_ticks = 0;
        self.gust.stagger_ticks = STAGGER_TICKS;
        self.gust.shove_count = self.gust.shove_count.wrapping_add(1);
    }

    /// Speeds the body along a unit direction, and leaves its player in control.
    #[doc(hidden)]
    pub fn boost(&mut self, direction: DVec2) {
        self.shove(direction * BOOST_SPEED / SHOVE_SPEED);
        self.velocity.y = BOOST_RISE_SPEED;
        self.gust.stagger_ticks = 0;
    }

    /// Whether this body has had a shove that `earlier` had not.
    pub(crate) fn was_shoved_since(&self, earlier: &Self) -> bool {
        self.gust.shove_count != earlier.gust.shove_count
    }

    /// Counts the timers down, and makes a gust if one is asked for and may be made.
    pub(super) fn update_gust(&mut self, input: Input, is_party: bool) {
        self.gust.cooldown_ticks = self.gust.cooldown_ticks.saturating_sub(1);
        self.gust.stagger_ticks = self.gust.stagger_ticks.saturating_sub(1);
        let is_able = !matches!(self.stance, Stance::Frozen | Stance::Flying)
            && !self.is_staggered()
            && self.gust.cooldown_ticks == 0;
        if is_party && is_able && input.gusts() {
            self.gust.cooldown_ticks = COOLDOWN_TICKS;
            if self.stance == Stance::Gliding {
                self.velocity.y = GLIDER_LIFT_SPEED;
            }
        }
    }
}
