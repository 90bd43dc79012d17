//! The output of a session: a plain description of the game at one moment, ready to be drawn.

use glam::DVec3;

use super::pose::Pose;
use crate::protocol::{Cue, Hint, KorokId, PlayerId, SensorLevel};

/// Where everything is at one moment, as one player sees it.
#[derive(Clone, Debug)]
pub struct View {
    /// The render time: the game time at which opponents are drawn, in seconds.
    pub seconds: f64,
    /// The local player's predicted pose.
    pub me: Pose,
    /// The interpolated poses of the opponents.
    pub players: Vec<(PlayerId, Pose)>,
    /// The interpolated poses of the koroks that are in the open and in range.
    pub koroks: Vec<(KorokId, Pose)>,
    /// The cues of the hidden koroks in range.
    pub cues: Vec<Cue<DVec3>>,
    /// The level of the local player's sensor.
    pub warmth: SensorLevel,
    /// The direction in which the wind points the local player, if it does.
    pub hint: Option<Hint>,
    /// How much of the local player's shaking or lifting is done, from 0 to 1.
    pub effort: f64,
}

impl View {
    /// Creates a view that holds only the local player.
    pub fn alone(me: Pose) -> Self {
        Self {
            seconds: 0.0,
            me,
            players: Vec::new(),
            koroks: Vec::new(),
            cues: Vec::new(),
            warmth: SensorLevel::Cold,
            hint: None,
            effort: 0.0,
        }
    }
}
