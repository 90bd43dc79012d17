//! What a session has been told of everything but its own player.

use std::collections::BTreeMap;

use glam::DVec3;

use super::track::{Path, Pose, Track};
use crate::{
    protocol::{Cue, Event, Hint, KorokId, PlayerId, Scoreboard, SensorLevel, Snapshot},
    time::DATAGRAM_INTERVAL_SECONDS,
};

/// How long a korok that has gone is remembered, since a snapshot with it in may yet arrive.
const MEMORY_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Others {
    players: BTreeMap<PlayerId, Track>,
    koroks: BTreeMap<KorokId, Path>,
    /// The koroks lately found, and the game time of the newest snapshot when each was.
    found: BTreeMap<KorokId, f64>,
    /// These three do not move, so they are as the newest snapshot has them.
    pub cues: Vec<Cue<DVec3>>,
    pub warmth: SensorLevel,
    pub hint: Option<Hint>,
}

impl Others {
    pub(super) fn hear(&mut self, event: &Event, newest: f64) {
        match event {
            Event::Left(id) | Event::Away(id, true) => drop(self.players.remove(id)),
            Event::Found { korok, .. } | Event::Caught { korok, .. } => {
                self.koroks.remove(korok);
                self.cues.retain(|cue| cue.id != *korok);
                self.found.insert(*korok, newest);
            }
            _ => {}
        }
    }

    /// Takes the snapshot of game time `seconds`, while `shown` is on screen.
    pub(super) fn see(
        &mut self,
        snapshot: &Snapshot,
        seconds: f64,
        shown: f64,
        board: &Scoreboard,
    ) {
        let far_lag = f64::from(snapshot.far_period.saturating_sub(1)) * DATAGRAM_INTERVAL_SECONDS;
        for (players, lag) in [(&snapshot.near, 0.0), (&snapshot.far, far_lag)] {
            for player in players.iter().filter(|player| board.is_present(player.id)) {
                let pose = Pose {
                    pitch: player.glance.pitch(),
                    stance: player.stance,
                    ..Pose::standing(player.place.dequantize(), player.glance.yaw())
                };
                let track = self
                    .players
                    .entry(player.id)
                    .or_insert_with(|| Track::new(lag));
                track.push(seconds, pose, lag, shown);
            }
        }
        let is_at_large = |id: KorokId| !self.found.contains_key(&id);
        for korok in snapshot.koroks.iter().filter(|korok| is_at_large(korok.id)) {
            let pose = Pose::standing(korok.place.dequantize(), korok.glance.yaw());
            self.koroks.entry(korok.id).or_default().push(seconds, pose);
        }
        let cues = snapshot.cues.iter().filter(|cue| is_at_large(cue.id));
        self.cues = cues
            .map(|cue| cue.with_position(cue.place.dequantize()))
            .collect();
        (self.warmth, self.hint) = (snapshot.warmth, snapshot.hint);

        self.koroks
            .retain(|_, path| path.last_heard() > seconds - MEMORY_SECONDS);
        self.found
            .retain(|_, when| *when > seconds - MEMORY_SECONDS);
    }

    pub(super) fn players(&self, shown: f64) -> impl Iterator<Item = (PlayerId, Pose)> {
        self.players
            .iter()
            .filter_map(move |(id, track)| Some((*id, track.at(shown)?)))
    }

    /// `seen` must be no later than the newest snapshot.
    pub(super) fn koroks(&self, seen: f64) -> impl Iterator<Item = (KorokId, Pose)> {
        let in_range = self
            .koroks
            .iter()
            .filter(move |(_, path)| path.last_heard() >= seen);
        in_range.filter_map(move |(id, path)| Some((*id, path.at(seen)?)))
    }
}
