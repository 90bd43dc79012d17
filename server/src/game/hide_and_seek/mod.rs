//! What players can do in hide-and-seek: disguises, giggles, the vanishing trick, and catching.

mod hiders;
mod sight;

use std::collections::BTreeMap;

use glam::Vec3Swizzles;
use korok_shared::{
    movement::Stance,
    protocol::{
        PlayerId,
        matches::{DisguiseId, MatchEvent, Team},
    },
    time::{SubTick, Tick},
    world::Prop,
};

use super::{Game, avatar::PlayerStep};
use hiders::Hider;
use sight::Sightings;

/// A seeker who comes this near to a hider in the open catches them.
const TOUCH_METRES: f64 = 1.7;
/// A seeker's search finds a hider within this distance of the edge of their disguise.
const SEARCH_METRES: f64 = 2.0;

/// The server's secrets in one round.
#[derive(Default)]
pub(super) struct HideAndSeek {
    pub first_seekers: Vec<PlayerId>,
    hiders: BTreeMap<PlayerId, Hider>,
    /// The disguises that hiders have left behind, and when each goes.
    decoys: Vec<(DisguiseId, Prop, Tick)>,
    sightings: BTreeMap<PlayerId, Sightings>,
    /// The player whose sightings were updated last.
    last_viewer: Option<PlayerId>,
}

impl Game {
    /// Holds the seekers at the start, and lets the hiders go.
    pub(super) fn begin_head_start(&mut self) {
        let first_seekers: Vec<_> = self.contest().members(Team::SEEKERS).collect();
        for (_, avatar) in self
            .avatars
            .iter_mut()
            .filter(|(id, _)| first_seekers.contains(id))
        {
            avatar.teleport(avatar.body.position, Stance::Frozen);
            avatar.last_sought_at = self.now;
        }
        self.hide_and_seek = HideAndSeek {
            first_seekers,
            ..HideAndSeek::default()
        };
        for id in self.contest().members(Team::HIDERS).collect::<Vec<_>>() {
            self.add_hider(id);
        }
    }

    pub(super) fn update_hide_and_seek(&mut self) {
        if self.contest().seeking_begins() == Some(self.now) {
            self.release_held_players();
        }
        let now = self.now;
        let HideAndSeek {
            hiders,
            decoys,
            sightings,
            ..
        } = &mut self.hide_and_seek;
        decoys.retain(|(_, _, until)| now < *until);
        hiders.retain(|id, _| self.avatars.contains_key(id));
        sightings.retain(|id, _| self.avatars.contains_key(id));
        for id in hiders.keys().copied().collect::<Vec<_>>() {
            self.update_hider(id);
        }
        self.update_hider_sightings();
    }

    /// A hider in the open is caught where the seeker saw them, by lag compensation.
    pub(super) fn apply_seekers_step(&mut self, step: &PlayerStep) {
        if !self.has_seeking_begun() {
            return;
        }
        let feet = step.body.position;
        let ticks_ago = SubTick::from(self.now).ticks_since(step.view_time);
        let is_caught = |id: &PlayerId, hider: &Hider| match hider.disguise {
            _ if hider.has_vanished(self.now) => false,
            Some((_, prop)) => {
                step.input.act && prop.position.distance(feet) < SEARCH_METRES + prop.scale
            }
            None => self.avatars.get(id).is_some_and(|avatar| {
                avatar.position_ticks_ago(ticks_ago).distance(feet) < TOUCH_METRES
            }),
        };
        let mut hiders = self.hide_and_seek.hiders.iter();
        if let Some((&id, _)) = hiders.find(|(id, hider)| is_caught(id, hider)) {
            self.catch_hider(id, Some(step.player));
        }
    }

    /// Whether a player is a hider whom gusts and seekers pass through at the moment.
    pub(super) fn has_vanished(&self, id: PlayerId) -> bool {
        let hider = self.hide_and_seek.hiders.get(&id);
        hider.is_some_and(|hider| hider.has_vanished(self.now))
    }

    fn has_seeking_begun(&self) -> bool {
        self.contest()
            .seeking_begins()
            .is_some_and(|tick| self.now >= tick)
    }

    fn catch_hider(&mut self, hider: PlayerId, seeker: Option<PlayerId>) {
        self.hide_and_seek.hiders.remove(&hider);
        let Some(position) = self.avatars.get(&hider).map(|avatar| avatar.body.position) else {
            return;
        };
        if let Some(seeker) = seeker {
            self.routes
                .add_catch(seeker, position.xz() - self.scoreboard.clearing);
        }
        self.emit(MatchEvent::HiderCaught {
            seeker,
            hider,
            position,
            tick: self.now,
        });
        // Someone who forfeits during the head start waits with the other seekers.
        if !self.has_seeking_begun() {
            let start = self.start_position(hider);
            if let Some(avatar) = self.avatars.get_mut(&hider) {
                avatar.teleport(start, Stance::Frozen);
            }
        }
    }
}
