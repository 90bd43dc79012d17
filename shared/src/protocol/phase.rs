//! How far a race has got, and how it ended.

use serde::{Deserialize, Serialize};

use super::{Player, PlayerId};
use crate::time::{TICK_SECONDS, Tick};

/// The phases of a race, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RacePhase {
    /// Free roaming.
    Lobby,
    /// Everyone is held at the start until this tick.
    Countdown(Tick),
    /// The race, which began at this tick.
    Hunt(Tick),
    /// Free roaming again, until the rematch.
    Results(RaceOutcome),
}

/// How a race ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceOutcome {
    /// Those who raced, best first.
    pub standings: Vec<(PlayerId, Player)>,
    /// How long the hunt took.
    pub ticks: u64,
    /// The clock ended it, not the goal.
    pub timed_out: bool,
    /// Where each of the standings went, in the same order.
    pub routes: Vec<PlayerRoute>,
}

/// One player's race, for the map. Places are whole metres from the clearing, as (x, z).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerRoute {
    /// Where they were, at even intervals.
    pub path: Vec<[i16; 2]>,
    /// Where they caught each korok.
    pub catches: Vec<[i16; 2]>,
}

impl RacePhase {
    /// Whether this is the countdown or the hunt.
    pub fn is_race(&self) -> bool {
        matches!(self, Self::Countdown(_) | Self::Hunt(_))
    }

    /// The number that a countdown has reached at game time `now`.
    pub fn countdown_number(&self, now: f64) -> Option<u8> {
        let Self::Countdown(until) = self else {
            return None;
        };
        Some((until.seconds() - now).ceil().clamp(1.0, 3.0) as u8)
    }

    /// The phase in one word.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Countdown(_) => "countdown",
            Self::Hunt(_) => "hunt",
            Self::Results(_) => "results",
        }
    }
}

impl RaceOutcome {
    /// The best placed, unless no one caught anything.
    pub fn winner(&self) -> Option<&(PlayerId, Player)> {
        self.standings
            .first()
            .filter(|(_, player)| player.score > 0)
    }

    /// How long the hunt took.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 * TICK_SECONDS
    }
}
