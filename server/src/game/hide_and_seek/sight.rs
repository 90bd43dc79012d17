//! Interest management for hiders: a seeker is sent only what is in their line of sight.
//!
//! A hider in the open is in a seeker's snapshots while they can be seen. A disguised one is not:
//! the seeker is told of a prop, with nothing that says whose it is.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_shared::{
    movement::EYE_HEIGHT,
    protocol::{
        PlayerId,
        matches::{Disguise, DisguiseId, HideEvent},
    },
    time::{TICKS_PER_SECOND, Tick},
};

use crate::game::{Game, GameOutput};

/// One player's sightings are updated in each tick, but a small group's no more often than this.
const MIN_UPDATE_TICKS: u64 = 4;
const SIGHT_METRES: f64 = 130.0;
/// Lines of sight start at these offsets from the eyes too. They cover a camera behind the player,
/// and where the player will be by the time that they are told.
const EYE_OFFSETS: [DVec3; 5] = [
    DVec3::ZERO,
    DVec3::new(4.0, 1.5, 0.0),
    DVec3::new(-4.0, 1.5, 0.0),
    DVec3::new(0.0, 1.5, 4.0),
    DVec3::new(0.0, 1.5, -4.0),
];
/// The height of the top of a hider or a disguise.
const TOP_METRES: f64 = 1.4;
/// A hider stays in snapshots for this long after they were last seen, so that none flickers.
const LINGER_TICKS: u64 = TICKS_PER_SECOND / 2;

/// What one player has been shown.
#[derive(Default)]
pub(super) struct Sightings {
    updated_at: Tick,
    /// When each hider was last in sight.
    hiders: BTreeMap<PlayerId, Tick>,
    disguises: BTreeMap<DisguiseId, Disguise>,
}

impl Game {
    /// The players who must be left out of a player's snapshot.
    ///
    /// They are in the order of their ids.
    pub(crate) fn concealed_from(&self, viewer: PlayerId) -> Vec<PlayerId> {
        if !self.contest().is_seeker(viewer) {
            return Vec::new();
        }
        let sightings = self.hide_and_seek.sightings.get(&viewer);
        let is_in_sight = |id: &PlayerId| {
            let seen_at = sightings.and_then(|sightings| sightings.hiders.get(id));
            seen_at.is_some_and(|tick| self.now < *tick + LINGER_TICKS)
        };
        let hiders = self.hide_and_seek.hiders.iter();
        hiders
            .filter(|(id, hider)| {
                hider.disguise.is_some() || hider.has_vanished(self.now) || !is_in_sight(id)
            })
            .map(|(id, _)| *id)
            .collect()
    }

    /// Every disguise and decoy, with or without who wears it.
    pub(in crate::game) fn disguises(&self, has_wearers: bool) -> BTreeMap<DisguiseId, Disguise> {
        let decoys = self
            .hide_and_seek
            .decoys
            .iter()
            .map(|&(id, prop, _)| (id, Disguise { prop, wearer: None }));
        let worn = self
            .hide_and_seek
            .hiders
            .iter()
            .filter_map(|(&wearer, hider)| {
                let (id, prop) = hider.disguise?;
                Some((
                    id,
                    Disguise {
                        prop,
                        wearer: has_wearers.then_some(wearer),
                    },
                ))
            });
        decoys.chain(worn).collect()
    }

    /// Has everything sent again to a player whose new connection knows none of it.
    pub(in crate::game) fn forget_what_was_shown(&mut self, id: PlayerId) {
        self.hide_and_seek.sightings.remove(&id);
        if let Some(hider) = self.hide_and_seek.hiders.get_mut(&id) {
            hider.told_status = None;
        }
    }

    /// Whether a player may be told of something that stands at a position. All but seekers may.
    pub(super) fn can_see(&self, viewer: PlayerId, feet: DVec3) -> bool {
        let Some(avatar) = self
            .avatars
            .get(&viewer)
            .filter(|_| self.contest().is_seeker(viewer))
        else {
            return true;
        };
        let eyes = avatar.body.position + DVec3::Y * EYE_HEIGHT;
        let top = feet + DVec3::Y * TOP_METRES;
        self.has_seeking_begun()
            && eyes.distance(top) < SIGHT_METRES
            && EYE_OFFSETS
                .iter()
                .any(|offset| self.world.has_line_of_sight(eyes + offset, top))
    }

    /// Updates the sightings of the next player in turn.
    pub(super) fn update_hider_sightings(&mut self) {
        let last_viewer = self.hide_and_seek.last_viewer;
        let mut ids = self.avatars.keys().copied();
        let next = ids
            .clone()
            .find(|id| Some(*id) > last_viewer)
            .or_else(|| ids.next());
        self.hide_and_seek.last_viewer = next;
        let Some(viewer) = next else {
            return;
        };
        let mut sightings = self
            .hide_and_seek
            .sightings
            .remove(&viewer)
            .unwrap_or_default();
        if self.now >= sightings.updated_at + MIN_UPDATE_TICKS {
            let events = self.look(viewer, &mut sightings);
            self.outputs.extend(
                events
                    .into_iter()
                    .map(|event| GameOutput::EventFor(vec![viewer], event.into())),
            );
        }
        self.hide_and_seek.sightings.insert(viewer, sightings);
    }

    /// Brings a player's sightings up to date, and returns what they must be told.
    fn look(&self, viewer: PlayerId, sightings: &mut Sightings) -> Vec<HideEvent> {
        sightings.updated_at = self.now;
        let present = self.disguises(!self.contest().is_seeker(viewer));
        for (&id, hider) in &self.hide_and_seek.hiders {
            let avatar = self.avatars.get(&id).filter(|_| hider.disguise.is_none());
            if avatar.is_some_and(|avatar| self.can_see(viewer, avatar.body.position)) {
                sightings.hiders.insert(id, self.now);
            }
        }

        // That a disguise has gone is news too, and so waits until its place is in sight.
        let has_gone = |id: &DisguiseId, known: &mut Disguise| {
            !present.contains_key(id) && self.can_see(viewer, known.prop.position)
        };
        let gone = sightings.disguises.extract_if(.., has_gone);
        let mut events: Vec<_> = gone.map(|(id, _)| HideEvent::DisguiseGone(id)).collect();
        for (id, disguise) in present {
            if sightings.disguises.get(&id) != Some(&disguise)
                && self.can_see(viewer, disguise.prop.position)
            {
                sightings.disguises.insert(id, disguise);
                events.push(HideEvent::DisguiseSeen(id, disguise));
            }
        }
        events
    }
}
