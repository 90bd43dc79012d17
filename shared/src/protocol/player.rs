//! What the scoreboard says about each player.

use serde::{Deserialize, Serialize};

use super::name::PlayerName;
use crate::time::Tick;

/// One player's entry on the [`Scoreboard`](super::Scoreboard).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The player's name, which looks unlike every other name on the server.
    pub name: PlayerName,
    /// An index into the palette's player colours, modulo their number.
    pub colour: u8,
    /// The player's say in starting a race.
    pub role: PlayerRole,
    /// The number of koroks caught in this race.
    pub score: u8,
    /// The tick at which the player reached that score, which breaks ties.
    pub scored_at: Tick,
    /// Whether the player wants the next race to start.
    pub ready: bool,
    /// Whether the player is a spectator, who arrived during the hunt and has not entered it.
    pub watching: bool,
    /// Whether the player's connection is lost, and their slot is being kept for them.
    pub away: bool,
    /// How many more koroks than the goal the player needs. A negative number means fewer.
    pub handicap: i8,
    /// The number of races won since this server started.
    pub wins: u16,
}

impl Player {
    /// Creates the entry of a player who has just arrived in the lobby.
    pub fn new(name: PlayerName, colour: u8, role: PlayerRole) -> Self {
        Self {
            name,
            colour,
            role,
            score: 0,
            scored_at: Tick(0),
            ready: false,
            watching: false,
            away: false,
            handicap: 0,
            wins: 0,
        }
    }

    pub(super) fn reset_for_next_race(&mut self) {
        self.score = 0;
        self.scored_at = Tick(0);
        self.ready = false;
        self.watching = false;
    }
}

/// A player's say in starting a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayerRole {
    /// The host, who starts a race without a vote.
    Host,
    /// A guest, who has a vote when there is no host.
    Guest,
    /// One of the server's own bots, which has no vote.
    Rival,
}

/// One player's all-time wins on a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WinRecord {
    /// The name that the player had at their latest win.
    pub name: PlayerName,
    /// The number of races won.
    pub wins: u32,
    /// The time of their quickest win at the present goal with no handicap, if they have one.
    pub best_seconds: Option<f64>,
}
