//! The phases of a race, and its outcome.

use serde::{Deserialize, Serialize};

use super::{ids::PlayerId, player::Player};
use crate::time::{TICK_SECONDS, Tick};

/// The countdown on screen starts from this number, however long the phase lasts.
const FIRST_COUNTDOWN_NUMBER: f64 = 3.0;

/// The phases of a race, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RacePhase {
    /// Players roam freely until a race starts.
    Lobby,
    /// Everyone is held at the start until this tick.
    Countdown(Tick),
    /// Players hunt for koroks. The hunt began at this tick.
    Hunt(Tick),
    /// The race is over, and players roam freely until the rematch.
    Results(RaceOutcome),
}

impl RacePhase {
    /// Whether this is the countdown or the hunt.
    pub fn is_race(&self) -> bool {
        matches!(self, Self::Countdown(_) | Self::Hunt(_))
    }

    /// The number that the countdown shows at a game time, or `None` in any other phase.
    pub fn countdown_number(&self, now_seconds: f64) -> Option<u8> {
        let Self::Countdown(end) = self else {
            return None;
        };
        let seconds_left = end.seconds() - now_seconds;
        Some(seconds_left.ceil().clamp(1.0, FIRST_COUNTDOWN_NUMBER) as u8)
    }

    /// The phase's name, as a [`ServerStatus`](super::ServerStatus) gives it.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Countdown(_) => "countdown",
            Self::Hunt(_) => "hunt",
            Self::Results(_) => "results",
        }
    }
}

/// How a race ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceOutcome {
    /// The players who raced, best first.
    pub standings: Vec<(PlayerId, Player)>,
    /// The length of the hunt, in ticks.
    pub ticks: u64,
    /// Whether time ran out before anyone reached their goal.
    pub timed_out: bool,
    /// The route of each player, in the order of `standings`.
    pub routes: Vec<PlayerRoute>,
}

impl RaceOutcome {
    /// The first player in the standings, unless no one caught anything.
    pub fn winner(&self) -> Option<&(PlayerId, Player)> {
        self.standings
            .first()
            .filter(|(_, player)| player.score > 0)
    }

    /// The length of the hunt, in seconds.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 * TICK_SECONDS
    }
}

/// Where one player went in a race, for the map of the results.
///
/// Each position is (x, z), in whole metres from the clearing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerRoute {
    /// The player's positions, sampled at even intervals.
    pub path: Vec<[i16; 2]>,
    /// The position of each of the player's catches.
    pub catches: Vec<[i16; 2]>,
}
