//! What players of hide-and-seek are told, each only as far as they could see or hear it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    protocol::{
        codec::MalformedMessage,
        ids::PlayerId,
        validation::{check_distance_from_origin, require},
    },
    time::{TICKS_PER_SECOND, Tick},
    world::Prop,
};

/// Seekers are held, and told nothing, for this long at the start of the hunt.
pub const HEAD_START_TICKS: u64 = 15 * TICKS_PER_SECOND;

/// How far from the start hiders may go, in a round that begins with so many of them.
pub fn arena_metres(hiders: u8) -> f64 {
    45.0 + 20.0 * f64::from(hiders).sqrt()
}

/// A number that stands for one disguise. It says nothing of who wears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DisguiseId(pub u32);

/// The bush or the stone that a hider passes as.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disguise {
    /// What is drawn, in just the way that the world's own props are.
    pub prop: Prop,
    /// The hider, whom a seeker is never told.
    pub wearer: Option<PlayerId>,
}

/// What a hider is told of themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HiderStatus {
    /// When they must next giggle.
    pub giggles_at: Tick,
    /// When they can next vanish.
    pub trick_ready_at: Tick,
    /// Until when no seeker can see or catch them.
    pub vanished_until: Tick,
    /// When they will count as caught, while they are outside the arena.
    pub forfeits_at: Option<Tick>,
}

impl HiderStatus {
    /// The time from one vanishing until the next is ready.
    pub const TRICK_COOLDOWN_TICKS: u64 = 40 * TICKS_PER_SECOND;

    /// How far the trick is from ready at a game time, from 0 just after it to 1.
    pub fn trick_readiness(&self, now_seconds: f64) -> f64 {
        let seconds_left = self.trick_ready_at.seconds() - now_seconds;
        (1.0 - seconds_left / Tick(Self::TRICK_COOLDOWN_TICKS).seconds()).clamp(0.0, 1.0)
    }
}

/// Something that happens in hide-and-seek. A variant is encoded as its index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HideEvent {
    /// A disguise has come into view.
    DisguiseSeen(DisguiseId, Disguise),
    /// The place of a disguise is in view, and the disguise is no longer there.
    DisguiseGone(DisguiseId),
    /// A hider giggled, within a few metres of this position.
    Giggle(DVec3),
    /// A hider vanished here, in a puff of leaves.
    Puff(DVec3),
    /// The recipient's own status as a hider changed.
    Status(HiderStatus),
}

impl HideEvent {
    pub(super) fn validate(&self) -> Result<(), MalformedMessage> {
        match self {
            Self::DisguiseSeen(_, Disguise { prop, .. }) => {
                require(prop.yaw.is_finite() && (0.0..=2.0).contains(&prop.scale))?;
                check_distance_from_origin(prop.position.length())
            }
            Self::Giggle(position) | Self::Puff(position) => {
                check_distance_from_origin(position.length())
            }
            Self::DisguiseGone(_) | Self::Status(_) => Ok(()),
        }
    }
}
