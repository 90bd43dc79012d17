//! All that a client is told of hidden koroks: cues in range, a coarse sensor, and a bearing.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{KorokId, PlayerId, QuantizedPosition};
use crate::math::Rng;

/// A bush or a ring of stones stirs for this long, once in each period, in seconds.
const STIR_SECONDS: (f64, f64) = (1.1, 2.6);
const HINT_BEARINGS: f64 = (1 << Hint::BITS) as f64;

/// The ways that a korok hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HidingKind {
    /// In the open, and bolts: chase it.
    Wanderer,
    /// In a bush that shivers: shake it.
    Bush,
    /// Under one of a ring of stones that rattle: lift it.
    Rock,
    /// Under a ring of bubbles: dive.
    Water,
    /// At the end of a trail of flowers: follow it.
    Trail,
    /// At a pinwheel on a hilltop: climb.
    Summit,
}

impl HidingKind {
    /// All of them.
    pub const ALL: [Self; 6] = [
        Self::Wanderer,
        Self::Bush,
        Self::Rock,
        Self::Water,
        Self::Trail,
        Self::Summit,
    ];

    /// A client is told of nothing of this kind that is farther away, in metres.
    pub fn cue_range_metres(self) -> f64 {
        match self {
            Self::Wanderer | Self::Bush | Self::Rock | Self::Trail => 60.0,
            Self::Water | Self::Summit => 88.0,
        }
    }

    /// Its key in JSON output.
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

/// The sign of a hidden korok. `At` is a [`Place`] on the wire, and a position in a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue<At = QuantizedPosition> {
    /// The korok behind it.
    pub id: KorokId,
    /// What sort of sign it is.
    pub kind: HidingKind,
    /// The bush, the middle of the stones, the sea bed, the newest flower, or the pinwheel.
    pub place: At,
    /// Whoever is at work here. While they are, no one else's work counts.
    pub worker: Option<PlayerId>,
    /// How much of the work they have done, in 255ths.
    pub progress: u8,
}

impl<At> Cue<At> {
    /// The same cue, with its place in another form.
    pub fn with_position<Other>(&self, place: Other) -> Cue<Other> {
        Cue {
            id: self.id,
            kind: self.kind,
            place,
            worker: self.worker,
            progress: self.progress,
        }
    }

    /// From 0 to 1: how hard a bush or its stones are moving at a game time, in seconds.
    pub fn shake_strength(&self, seconds: f64) -> f64 {
        let (length, period) = STIR_SECONDS;
        let since =
            (seconds + Rng::new(&[self.id.0.into()]).next_f64() * period).rem_euclid(period);
        (4.0 * since / length * (1.0 - since / length)).max(0.0)
    }
}

/// The sensor: how near the nearest korok is, in three steps and with no direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SensorLevel {
    /// None is near.
    #[default]
    Cold,
    /// One is within 50 m.
    Warm,
    /// One is within 20 m. From here on, the eyes do the rest.
    Hot,
}

impl SensorLevel {
    /// The level at a distance from the nearest korok.
    pub fn from_distance(metres: f64) -> Self {
        match metres {
            ..=20.0 => Self::Hot,
            ..=50.0 => Self::Warm,
            _ => Self::Cold,
        }
    }
}

/// The rough bearing of a korok, for someone who has long found none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint(pub(super) u8);

impl Hint {
    pub(super) const BITS: u32 = 5;

    /// The nearest of the bearings to a yaw.
    pub fn from_yaw(yaw: f64) -> Self {
        Self(
            (yaw / TAU * HINT_BEARINGS)
                .round()
                .rem_euclid(HINT_BEARINGS) as u8,
        )
    }

    /// In radians.
    pub fn yaw(self) -> f64 {
        f64::from(self.0) / HINT_BEARINGS * TAU
    }
}
