//! The state of the race that everyone sees, and the events that change it.
//!
//! The server changes its own board only by applying the events that it sends, so a client that
//! applies them too cannot disagree with it.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    Event, PlayerName, RacePhase, codec::MalformedMessage, limits::MAX_DISTANCE_FROM_ORIGIN_METRES,
};
use crate::time::Tick;

/// A race that starts at three in the afternoon reaches sunset in two and a half minutes.
const SECONDS_PER_HOUR: f64 = 50.0;

/// A player, for as long as they stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// Who is here, the scores and the phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// Where the race has got to.
    pub phase: RacePhase,
    /// Koroks needed to win.
    pub goal: u8,
    /// The hour of day in the lobby and at the start of each race.
    pub start_hour: f64,
    /// Where this race starts.
    pub clearing: DVec2,
    /// When a race starts without those who are not ready, if most are.
    pub deadline: Option<Tick>,
    /// Everyone here.
    pub players: BTreeMap<PlayerId, Player>,
    /// Those who have won most on this server, ever.
    pub records: Vec<WinRecord>,
}

/// One player's wins on a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WinRecord {
    /// As at their latest win.
    pub name: PlayerName,
    /// How many.
    pub wins: u32,
    /// Their quickest, if they have won at the present goal with no handicap.
    pub best_seconds: Option<f64>,
}

/// One line of the [`Scoreboard`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// Unlike any other here.
    pub name: PlayerName,
    /// An index into the palette's player colours, modulo their number.
    pub colour: u8,
    /// What they may do.
    pub role: PlayerRole,
    /// Catches in this race.
    pub score: u8,
    /// When they reached that score, which breaks ties.
    pub scored_at: Tick,
    /// Wants the next race to start.
    pub ready: bool,
    /// Arrived during the hunt, and has not entered it.
    pub watching: bool,
    /// Their connection is lost, and their place is being kept.
    pub away: bool,
    /// How many more koroks than the goal they need, or fewer.
    pub handicap: i8,
    /// Races won since this server started.
    pub wins: u16,
}

/// A player's say in starting a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayerRole {
    /// Starts it alone.
    Host,
    /// Has a vote, when there is no host.
    Guest,
    /// The server's own bot, with no vote.
    Rival,
}

impl Player {
    /// Someone who has just arrived in the lobby.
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
}

impl Scoreboard {
    /// Rejects a board that could not be drawn.
    pub(super) fn checked(&self) -> Result<(), MalformedMessage> {
        (self.start_hour.is_finite() && self.clearing.length() < MAX_DISTANCE_FROM_ORIGIN_METRES)
            .then_some(())
            .ok_or(MalformedMessage)
    }

    /// An empty lobby.
    pub fn new(goal: u8, start_hour: f64, clearing: DVec2) -> Self {
        let players = BTreeMap::new();
        Self {
            phase: RacePhase::Lobby,
            goal,
            start_hour,
            clearing,
            deadline: None,
            players,
            records: Vec::new(),
        }
    }

    /// Makes the change that `event` describes.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Joined(id, player) => drop(self.players.insert(*id, player.clone())),
            Event::Left(id) => drop(self.players.remove(id)),
            Event::Ready(id, ready) => self.change(*id, |player| player.ready = *ready),
            Event::Recoloured(id, colour) => self.change(*id, |player| player.colour = *colour),
            Event::Handicapped(id, extra) => self.change(*id, |player| player.handicap = *extra),
            Event::Entered(id) => self.change(*id, |player| player.watching = false),
            Event::Away(id, away) => self.change(*id, |player| player.away = *away),
            Event::Shouted(_) | Event::Said(..) | Event::Marked(..) | Event::Kicked(_) => {}
            Event::Found { .. } | Event::Travelled(_) => {}
            Event::Records(records) => self.records.clone_from(records),
            Event::Deadline(deadline) => self.deadline = *deadline,
            Event::Gathered(clearing) => {
                self.clearing = *clearing;
                self.deadline = None;
                for player in self.players.values_mut() {
                    (player.score, player.scored_at) = (0, Tick(0));
                    (player.ready, player.watching) = (false, false);
                }
            }
            Event::Phase(phase) => {
                self.phase = phase.clone();
                if let RacePhase::Results(outcome) = phase
                    && let Some((winner, _)) = outcome.winner()
                {
                    self.change(*winner, |player| {
                        player.wins = player.wins.saturating_add(1)
                    });
                }
            }
            Event::Caught { player, tick, .. } => self.change(*player, |player| {
                player.score = player.score.saturating_add(1);
                player.scored_at = *tick;
            }),
        }
    }

    /// The koroks that a player needs in all.
    pub fn goal_of(&self, player: &Player) -> u8 {
        self.goal.saturating_add_signed(player.handicap).max(1)
    }

    /// The koroks that a player still needs.
    pub fn koroks_needed(&self, player: &Player) -> u8 {
        self.goal_of(player).saturating_sub(player.score)
    }

    /// Everyone, nearest to their goal first, and of equals the one who got there first. Those who
    /// have caught nothing come after, whatever their handicap, and then those who watch.
    pub fn standings(&self) -> Vec<(PlayerId, &Player)> {
        let mut standings: Vec<_> = self
            .players
            .iter()
            .map(|(id, player)| (*id, player))
            .collect();
        standings.sort_by_key(|(_, it)| {
            (
                it.watching,
                it.score == 0,
                self.koroks_needed(it) * it.score.min(1),
                it.scored_at,
            )
        });
        standings
    }

    /// Whether this player is in a race that has not ended.
    pub fn is_racing(&self, id: PlayerId) -> bool {
        self.phase.is_race() && self.players.get(&id).is_some_and(|player| !player.watching)
    }

    /// Whether this player is here, and connected.
    pub fn is_present(&self, id: PlayerId) -> bool {
        self.players.get(&id).is_some_and(|player| !player.away)
    }

    /// Seconds of hunting at game time `now`: none before the hunt, and still after it.
    pub fn hunt_seconds(&self, now: f64) -> f64 {
        match &self.phase {
            RacePhase::Lobby | RacePhase::Countdown(_) => 0.0,
            RacePhase::Hunt(since) => (now - since.seconds()).max(0.0),
            RacePhase::Results(outcome) => outcome.seconds(),
        }
    }

    /// The hour of day at game time `now`, from 0 up to 24.
    pub fn hour_of_day(&self, now: f64) -> f64 {
        (self.start_hour + self.hunt_seconds(now) / SECONDS_PER_HOUR).rem_euclid(24.0)
    }

    fn change(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.players.get_mut(&id).map(change);
    }
}
