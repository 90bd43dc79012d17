//! The state of the race that everyone sees, replicated by events.
//!
//! The server changes its own scoreboard only by applying the events that it sends, so a client
//! that applies them too cannot disagree with it.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    codec::MalformedMessage,
    ids::PlayerId,
    matches::{MatchEvent, Setting},
    messages::Event,
    party::Catch,
    phase::RacePhase,
    player::{Player, WinRecord},
    validation::{check_distance_from_origin, require},
};
use crate::{rules::Rules, time::Tick};

const HOURS_PER_DAY: f64 = 24.0;

/// The players on a server, their scores, and the phase of the race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// The current phase of the race.
    pub phase: RacePhase,
    /// The number of koroks needed to win.
    pub goal: u8,
    /// The hour of day in the lobby and at the start of each race.
    pub start_hour: f64,
    /// The position at which this race starts, as (x, z).
    pub clearing: DVec2,
    /// The tick at which the race starts without waiting for everyone. It is set if most are ready.
    pub deadline: Option<Tick>,
    /// Every player on the server.
    pub players: BTreeMap<PlayerId, Player>,
    /// The players with the most wins in this server's history.
    pub records: Vec<WinRecord>,
}

impl Scoreboard {
    /// Creates the scoreboard of an empty lobby.
    pub fn new(goal: u8, start_hour: f64, clearing: DVec2) -> Self {
        Self {
            phase: RacePhase::Lobby,
            goal,
            start_hour,
            clearing,
            deadline: None,
            players: BTreeMap::new(),
            records: Vec::new(),
        }
    }

    /// Makes the change that `event` describes.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Joined(id, player) => {
                self.players.insert(*id, player.clone());
            }
            Event::Left(id) => {
                self.players.remove(id);
            }
            Event::Ready(id, ready) => self.update_player(*id, |player| player.ready = *ready),
            Event::Recoloured(id, colour) => {
                self.update_player(*id, |player| player.colour = *colour);
            }
            Event::Renamed(id, name) => {
                self.update_player(*id, |player| player.name = name.clone());
            }
            Event::Handicapped(id, handicap) => {
                self.update_player(*id, |player| player.handicap = *handicap);
            }
            Event::Entered(id) => self.update_player(*id, |player| player.watching = false),
            Event::Away(id, away) => self.update_player(*id, |player| player.away = *away),
            Event::Records(records) => self.records.clone_from(records),
            Event::Deadline(deadline) => self.deadline = *deadline,
            Event::Gathered(clearing) => self.reset_for_next_race(*clearing),
            Event::Phase(phase) => self.enter_phase(phase),
            Event::Caught { .. } | Event::Party(_) => {
                if let Some(catch) = event.as_catch() {
                    self.add_catch(&catch);
                }
            }
            Event::Match(event) => self.apply_match_event(event),
            Event::Shouted(_)
            | Event::Said(..)
            | Event::Marked(..)
            | Event::Kicked(_)
            | Event::Found { .. }
            | Event::Rules(_)
            | Event::SeasonChosen(_)
            | Event::Dressed(_)
            | Event::NetRoutes(_)
            | Event::Travelled(_) => {}
        }
    }

    /// The number of koroks that a player needs in all, with their handicap.
    pub fn goal_of(&self, player: &Player) -> u8 {
        self.goal.saturating_add_signed(player.handicap).max(1)
    }

    /// The number of koroks that a player still needs.
    pub fn koroks_needed(&self, player: &Player) -> u8 {
        self.goal_of(player).saturating_sub(player.score)
    }

    /// Ranks the players by how near they are to their goal. A tie goes to whoever scored first.
    ///
    /// Players who have caught nothing come next, whatever their handicap, and spectators last.
    pub fn standings(&self) -> Vec<(PlayerId, &Player)> {
        let mut standings: Vec<_> = self
            .players
            .iter()
            .map(|(id, player)| (*id, player))
            .collect();
        standings.sort_by_key(|(_, player)| {
            let has_scored = player.score > 0;
            // In a mode with teams, a player's score can pass the goal of a race.
            let needed = if has_scored {
                i16::from(self.goal_of(player)) - i16::from(player.score)
            } else {
                0
            };
            (player.watching, !has_scored, needed, player.scored_at)
        });
        standings
    }

    /// Whether this player is in a race that has not ended.
    pub fn is_racing(&self, id: PlayerId) -> bool {
        self.phase.is_race() && self.players.get(&id).is_some_and(|player| !player.watching)
    }

    /// Whether this player is on the server and connected.
    pub fn is_present(&self, id: PlayerId) -> bool {
        self.players.get(&id).is_some_and(|player| !player.away)
    }

    /// How long the hunt has lasted at a game time. It is zero before the hunt, and stops after it.
    pub fn hunt_seconds(&self, now_seconds: f64) -> f64 {
        match &self.phase {
            RacePhase::Lobby | RacePhase::Countdown(_) => 0.0,
            RacePhase::Hunt(start) => (now_seconds - start.seconds()).max(0.0),
            RacePhase::Results(outcome) => outcome.seconds(),
        }
    }

    /// The hour of day at a game time, from 0 up to 24.
    pub fn hour_of_day(&self, rules: &Rules, now_seconds: f64) -> f64 {
        let hours_passed = self.hunt_seconds(now_seconds) / rules.seconds_per_hour_of_day;
        (self.start_hour + hours_passed).rem_euclid(HOURS_PER_DAY)
    }

    /// Rejects a scoreboard whose sky or clearing could not be drawn.
    pub(super) fn validate(&self) -> Result<(), MalformedMessage> {
        require(self.start_hour.is_finite())?;
        check_distance_from_origin(self.clearing.length())
    }

    fn reset_for_next_race(&mut self, clearing: DVec2) {
        self.clearing = clearing;
        self.deadline = None;
        for player in self.players.values_mut() {
            player.reset_for_next_race();
        }
    }

    /// A stolen korok leaves one score and joins another in the one event, so it is never counted
    /// twice, or by no one.
    fn add_catch(&mut self, catch: &Catch) {
        if let Some(victim) = catch.victim() {
            self.update_player(victim, |player| {
                player.score = player.score.saturating_sub(1);
            });
        }
        self.update_player(catch.player, |player| {
            player.score = player.score.saturating_add(catch.koroks().count() as u8);
            player.scored_at = catch.tick;
        });
    }

    fn apply_match_event(&mut self, event: &MatchEvent) {
        match *event {
            MatchEvent::Chosen(Setting::Goal(goal)) => self.goal = goal,
            MatchEvent::StartHour(hour) => self.start_hour = hour,
            MatchEvent::HiderCaught {
                seeker: Some(seeker),
                tick,
                ..
            } => self.update_player(seeker, |player| {
                player.score = player.score.saturating_add(1);
                player.scored_at = tick;
            }),
            MatchEvent::WinCounts(ref counts) => {
                for &(id, wins) in counts {
                    self.update_player(id, |player| player.wins = wins);
                }
            }
            _ => {}
        }
    }

    fn enter_phase(&mut self, phase: &RacePhase) {
        self.phase = phase.clone();
        if let RacePhase::Results(outcome) = phase
            && let Some((winner, _)) = outcome.winner()
        {
            self.update_player(*winner, |player| {
                player.wins = player.wins.saturating_add(1);
            });
        }
    }

    fn update_player(&mut self, id: PlayerId, update: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(&id) {
            update(player);
        }
    }
}
