//! The client's copy of what it has been shown in a round of hide-and-seek.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::protocol::{
    Event, RacePhase,
    matches::{Disguise, DisguiseId, HideEvent, HiderStatus, MatchEvent},
};

/// No more than these are kept. A server sends far fewer.
const MAX_DISGUISES: usize = 256;
const MAX_GIGGLES: usize = 16;

/// What hide-and-seek adds to a [`View`](super::View).
#[derive(Clone, Debug, Default)]
pub struct HideView {
    /// The disguises, as they were when their places were last in view.
    pub disguises: BTreeMap<DisguiseId, Disguise>,
    /// About where each of the latest giggles came from, and its game time, oldest first.
    pub giggles: Vec<(DVec3, f64)>,
    /// The local player's status, if they are a hider.
    pub status: HiderStatus,
}

impl HideView {
    /// Applies an event that arrives while `render_time` is on screen.
    pub(super) fn apply_event(&mut self, event: &Event, render_time: f64) {
        match *event {
            Event::Gathered(_) | Event::Phase(RacePhase::Results(_)) => *self = Self::default(),
            Event::Match(MatchEvent::Hide(event)) => self.apply_hide_event(event, render_time),
            _ => {}
        }
    }

    fn apply_hide_event(&mut self, event: HideEvent, render_time: f64) {
        match event {
            HideEvent::DisguiseSeen(id, disguise) if self.disguises.len() < MAX_DISGUISES => {
                self.disguises.insert(id, disguise);
            }
            HideEvent::DisguiseGone(id) => {
                self.disguises.remove(&id);
            }
            HideEvent::Giggle(position) => {
                if self.giggles.len() == MAX_GIGGLES {
                    self.giggles.remove(0);
                }
                self.giggles.push((position, render_time));
            }
            HideEvent::Status(status) => self.status = status,
            HideEvent::DisguiseSeen(..) | HideEvent::Puff(_) => {}
        }
    }
}
