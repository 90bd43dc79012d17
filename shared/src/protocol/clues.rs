//! All that a client is told about hidden koroks: the cues in range, a coarse sensor, and a hint.
//!
//! The server sends nothing more, so a modified client cannot learn where the other koroks are.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{
    ids::{KorokId, PlayerId},
    quantization::QuantizedPosition,
};
use crate::math::Rng;

/// A bush or a ring of stones shakes for this long, once in each period.
const SHAKE_SECONDS: f64 = 1.1;
const SHAKE_PERIOD_SECONDS: f64 = 2.6;
const SENSOR_HOT_METRES: f64 = 20.0;
const SENSOR_WARM_METRES: f64 = 50.0;

/// The kinds of hiding place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HidingKind {
    /// The korok stands in the open and runs away, so the player must chase it.
    Wanderer,
    /// The korok is in a shivering bush, which the player must shake.
    Bush,
    /// The korok is under one of a ring of rattling stones, which the player must lift.
    Rock,
    /// The korok is under a ring of bubbles, so the player must dive.
    Water,
    /// The korok is at the end of a trail of flowers, which the player must follow.
    Trail,
    /// The korok is at a pinwheel on a hilltop, so the player must climb.
    Summit,
}

impl HidingKind {
    /// Every kind, in the order of its number on the wire.
    pub const ALL: [Self; 6] = [
        Self::Wanderer,
        Self::Bush,
        Self::Rock,
        Self::Water,
        Self::Trail,
        Self::Summit,
    ];

    /// The distance beyond which a client is told nothing about a korok of this kind.
    pub fn cue_range_metres(self) -> f64 {
        match self {
            Self::Wanderer | Self::Bush | Self::Rock | Self::Trail => 60.0,
            Self::Water | Self::Summit => 88.0,
        }
    }

    /// The kind's key in JSON output.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Wanderer => "wanderer",
            Self::Bush => "bush",
            Self::Rock => "rock",
            Self::Water => "water",
            Self::Trail => "trail",
            Self::Summit => "summit",
        }
    }
}

/// The visible sign of a hidden korok.
///
/// `Position` is a [`QuantizedPosition`] on the wire, and a vector in a session's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue<Position = QuantizedPosition> {
    /// The korok that hides here.
    pub id: KorokId,
    /// The kind of hiding place.
    pub kind: HidingKind,
    /// The position of the bush, the middle of the stones, the sea bed, the newest flower, or the
    /// pinwheel.
    pub place: Position,
    /// The player who has claimed the hiding place. While they work at it, no one else's work
    /// counts.
    pub worker: Option<PlayerId>,
    /// How much of the work that player has done, in 255ths.
    pub progress: u8,
}

impl<Position> Cue<Position> {
    /// Returns the same cue with another position, which may be of another type.
    pub fn with_position<Other>(&self, position: Other) -> Cue<Other> {
        Cue {
            id: self.id,
            kind: self.kind,
            place: position,
            worker: self.worker,
            progress: self.progress,
        }
    }

    /// How hard a bush or a ring of stones shakes at a game time, from 0 to 1.
    pub fn shake_strength(&self, now_seconds: f64) -> f64 {
        // The offset comes from the id, so every client sees a cue shake at the same moments.
        let offset_seconds = Rng::new(&[self.id.0.into()]).next_f64() * SHAKE_PERIOD_SECONDS;
        let elapsed = (now_seconds + offset_seconds).rem_euclid(SHAKE_PERIOD_SECONDS);
        let parabola = 4.0 * elapsed / SHAKE_SECONDS * (1.0 - elapsed / SHAKE_SECONDS);
        parabola.max(0.0)
    }
}

/// The sensor's reading: how near the nearest korok is, in three levels and with no direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SensorLevel {
    /// No korok is near.
    #[default]
    Cold,
    /// A korok is within 50 m.
    Warm,
    /// A korok is within 20 m, which is near enough to find it by eye.
    Hot,
}

impl SensorLevel {
    /// Every level, in the order of its number on the wire.
    pub(super) const ALL: [Self; 3] = [Self::Cold, Self::Warm, Self::Hot];

    /// The level at a distance from the nearest korok.
    pub fn from_distance(metres: f64) -> Self {
        if metres <= SENSOR_HOT_METRES {
            Self::Hot
        } else if metres <= SENSOR_WARM_METRES {
            Self::Warm
        } else {
            Self::Cold
        }
    }
}

/// The rough bearing of a korok, for a player who has found none for a long time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint(pub(super) u8);

impl Hint {
    pub(super) const BITS: u32 = 5;
    const BEARING_COUNT: f64 = (1 << Self::BITS) as f64;

    /// Quantizes a yaw, in radians, to the nearest bearing.
    pub fn from_yaw(yaw: f64) -> Self {
        let bearing = (yaw / TAU * Self::BEARING_COUNT).round();
        Self(bearing.rem_euclid(Self::BEARING_COUNT) as u8)
    }

    /// The bearing as a yaw, in radians.
    pub fn yaw(self) -> f64 {
        f64::from(self.0) / Self::BEARING_COUNT * TAU
    }
}
