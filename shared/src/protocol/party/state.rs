//! The state of a party race that everyone sees, beside the scoreboard.
//!
//! Like the scoreboard, it changes only by events, on the server too.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{PartyEvent, award::Award, catch::Catch};
use crate::{
    protocol::ids::{KorokId, PlayerId},
    time::{TICKS_PER_SECOND, Tick},
};

/// Only this many of a player's koroks, the newest, follow them.
const MAX_FOLLOWERS: usize = 8;
/// No player has more than this many koroks stolen in a race.
const MAX_LOSSES: u8 = 2;
/// A player whose korok is knocked loose cannot be hit again for this long.
const SAFE_TICKS: u64 = 7 * TICKS_PER_SECOND;
/// A server has far fewer beacons and loose koroks than this. Any more are ignored.
const MAX_LISTED: usize = 2048;

/// The followers, loose koroks, beacons and awards of the current race.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PartyState {
    players: BTreeMap<PlayerId, PartyPlayer>,
    /// The koroks that anyone may take.
    pub loose: BTreeMap<KorokId, LooseKorok>,
    /// The koroks that everyone is shown the way to.
    pub beacons: BTreeMap<KorokId, Beacon>,
    /// The awards of the race that has ended.
    pub awards: Vec<Award>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct PartyPlayer {
    /// The koroks that follow the player, oldest first.
    followers: Vec<KorokId>,
    losses: u8,
    safe_until: Tick,
}

/// A korok that a gust has knocked away from its owner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LooseKorok {
    /// The player whom it still counts for.
    pub owner: PlayerId,
    /// The player who made the gust.
    pub by: PlayerId,
    /// Where it was thrown from.
    pub from: DVec3,
    /// Where it lands.
    pub to: DVec3,
    /// When it was thrown.
    pub since: Tick,
    /// Whether someone has touched it, and the server is still judging who was first.
    pub is_touched: bool,
}

impl LooseKorok {
    /// When it lands, and can first be taken. Every player has heard of it by then.
    pub fn lands_at(&self) -> Tick {
        self.since + 3 * TICKS_PER_SECOND / 4
    }

    /// When it runs back to its owner.
    pub fn returns_at(&self) -> Tick {
        self.lands_at() + 4 * TICKS_PER_SECOND
    }
}

/// A light over a korok that is seen from afar.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beacon {
    /// What it looks like.
    pub kind: BeaconKind,
    /// The position of the korok's feet.
    pub position: DVec3,
}

/// The kinds of [`Beacon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BeaconKind {
    /// A wisp, over a korok on top of a landmark.
    Wisp,
    /// A beam, over the golden korok.
    Golden,
    /// Two lights that circle each other, over a puzzle that takes two players.
    Pair,
}

impl PartyState {
    /// The koroks that follow a player, oldest first. One that is loose is still among them.
    pub fn followers(&self, id: PlayerId) -> &[KorokId] {
        self.players
            .get(&id)
            .map_or(&[], |player| &player.followers)
    }

    /// Whether gusts pass a player by at a game time.
    pub fn is_safe(&self, id: PlayerId, now_seconds: f64) -> bool {
        let player = self.players.get(&id);
        player.is_some_and(|player| now_seconds < player.safe_until.seconds())
    }

    /// The korok that a player would lose to a gust from someone behind them, if they can lose one.
    pub fn korok_at_stake(&self, id: PlayerId) -> Option<KorokId> {
        let player = self.players.get(&id)?;
        let newest = player.followers.last().copied();
        newest.filter(|_| player.losses < MAX_LOSSES)
    }

    /// The golden korok and its beacon, if it is out.
    pub fn golden(&self) -> Option<(KorokId, Beacon)> {
        let mut beacons = self.beacons.iter().map(|(id, beacon)| (*id, *beacon));
        beacons.find(|(_, beacon)| beacon.kind == BeaconKind::Golden)
    }

    pub(super) fn positions(&self) -> Vec<DVec3> {
        let beacons = self.beacons.values().map(|beacon| beacon.position);
        let loose = self.loose.values().flat_map(|loose| [loose.from, loose.to]);
        beacons.chain(loose).collect()
    }

    pub(in crate::protocol) fn remove_player(&mut self, id: PlayerId) {
        self.players.remove(&id);
    }

    pub(in crate::protocol) fn apply_party_event(&mut self, event: &PartyEvent) {
        match event {
            PartyEvent::State(state) => self.clone_from(state),
            PartyEvent::KnockedLoose(korok, loose) if self.loose.len() < MAX_LISTED => {
                self.loose.insert(*korok, *loose);
                if let Some(owner) = self.players.get_mut(&loose.owner) {
                    owner.safe_until = loose.since + SAFE_TICKS;
                }
            }
            PartyEvent::Returned(korok) => {
                self.loose.remove(korok);
            }
            PartyEvent::BeaconLit(korok, beacon) if self.beacons.len() < MAX_LISTED => {
                self.beacons.insert(*korok, *beacon);
            }
            PartyEvent::BeaconOut(korok) => {
                self.beacons.remove(korok);
            }
            PartyEvent::Awards(awards) => self.awards.clone_from(awards),
            _ => {}
        }
    }

    pub(in crate::protocol) fn add_catch(&mut self, catch: &Catch) {
        self.loose.remove(&catch.korok);
        self.beacons.remove(&catch.korok);
        if let Some(victim) = catch.victim().and_then(|id| self.players.get_mut(&id)) {
            victim.followers.retain(|korok| *korok != catch.korok);
            victim.losses = victim.losses.saturating_add(1);
        }
        if self.players.len() < MAX_LISTED || self.players.contains_key(&catch.player) {
            let followers = &mut self.players.entry(catch.player).or_default().followers;
            followers.extend(catch.koroks());
            followers.drain(..followers.len().saturating_sub(MAX_FOLLOWERS));
        }
    }
}
