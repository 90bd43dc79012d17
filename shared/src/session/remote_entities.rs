//! The client's copy of everything but its own player: opponents, koroks, cues, sensor and hint.
//!
//! Events and snapshots travel separately, so an old snapshot may arrive after the event that
//! removed a korok, and would bring it back. A found korok therefore leaves a **tombstone** for a
//! while. Likewise, a player is taken from a snapshot only while the scoreboard has them present.

use std::collections::BTreeMap;

use glam::DVec3;

use super::{dead_reckoning::RemotePlayer, interpolation::InterpolationBuffer, pose::Pose};
use crate::{
    protocol::{
        Cue, Event, Hint, KorokId, PlayerId, PlayerState, Scoreboard, SensorLevel, Snapshot,
    },
    time::DATAGRAM_INTERVAL_SECONDS,
};

/// A korok that has gone is remembered for this long, since a snapshot with it in may yet arrive.
const KOROK_MEMORY_SECONDS: f64 = 1.0;

/// In a great crowd the farthest players are not sent. They are forgotten after this long.
const PLAYER_MEMORY_SECONDS: f64 = 4.0;

/// A hider is extrapolated for this long, which covers a lost snapshot or two.
const MAX_HIDER_OVERRUN_SECONDS: f64 = 0.08;

#[derive(Default)]
pub(super) struct RemoteEntities {
    players: BTreeMap<PlayerId, RemotePlayer>,
    /// When to look next for players who are no longer sent.
    next_forgetting_time: f64,
    koroks: BTreeMap<KorokId, InterpolationBuffer>,
    /// The koroks lately found, each with the game time of the newest snapshot when it was.
    tombstones: BTreeMap<KorokId, f64>,
    // Cues, the sensor and the hint do not move, so they are taken from the newest snapshot.
    pub cues: Vec<Cue<DVec3>>,
    pub sensor_level: SensorLevel,
    pub hint: Option<Hint>,
}

impl RemoteEntities {
    pub(super) fn apply_event(&mut self, event: &Event, newest_snapshot_time: f64) {
        match event {
            Event::Left(id) | Event::Away(id, true) => {
                self.players.remove(id);
            }
            Event::Found { korok, .. } | Event::Caught { korok, .. } => {
                self.koroks.remove(korok);
                self.cues.retain(|cue| cue.id != *korok);
                self.tombstones.insert(*korok, newest_snapshot_time);
            }
            _ => {}
        }
    }

    /// Applies the snapshot of `game_time`, while `render_time` is on screen.
    pub(super) fn apply_snapshot(
        &mut self,
        snapshot: &Snapshot,
        game_time: f64,
        render_time: f64,
        scoreboard: &Scoreboard,
    ) {
        let skipped_snapshots = snapshot.far_period.saturating_sub(1);
        let far_delay_seconds = f64::from(skipped_snapshots) * DATAGRAM_INTERVAL_SECONDS;
        let groups = [(&snapshot.near, 0.0), (&snapshot.far, far_delay_seconds)];
        for (states, extra_delay_seconds) in groups {
            for state in states {
                if scoreboard.is_present(state.id) {
                    self.players
                        .entry(state.id)
                        .or_insert_with(|| RemotePlayer::new(extra_delay_seconds))
                        .push(game_time, pose_of(state), extra_delay_seconds, render_time);
                }
            }
        }
        if game_time >= self.next_forgetting_time {
            self.next_forgetting_time = game_time + PLAYER_MEMORY_SECONDS / 4.0;
            self.players
                .retain(|_, player| player.newest_time() > game_time - PLAYER_MEMORY_SECONDS);
        }
        self.update_koroks_and_cues(snapshot, game_time);
        self.sensor_level = snapshot.warmth;
        self.hint = snapshot.hint;
        self.forget_koroks_before(game_time - KOROK_MEMORY_SECONDS);
    }

    /// Forgets those of some players whose samples have run out, as a hider's do out of sight.
    pub(super) fn forget_if_no_longer_sent(&mut self, ids: &[PlayerId], render_time: f64) {
        self.players.retain(|id, player| {
            !ids.contains(id) || player.overrun_seconds(render_time) < MAX_HIDER_OVERRUN_SECONDS
        });
    }

    pub(super) fn player_poses(&self, render_time: f64) -> Vec<(PlayerId, Pose)> {
        self.players
            .iter()
            .filter_map(|(id, player)| Some((*id, player.pose_at(render_time)?)))
            .collect()
    }

    /// The poses of the koroks at `game_time`, which must be no later than the newest snapshot.
    ///
    /// A korok whose samples end before that time has gone out of range, and is left out.
    pub(super) fn korok_poses(&self, game_time: f64) -> Vec<(KorokId, Pose)> {
        self.koroks
            .iter()
            .filter(|(_, buffer)| buffer.newest_time() >= game_time)
            .filter_map(|(id, buffer)| Some((*id, buffer.pose_at(game_time)?)))
            .collect()
    }

    fn update_koroks_and_cues(&mut self, snapshot: &Snapshot, game_time: f64) {
        for korok in &snapshot.koroks {
            if !self.tombstones.contains_key(&korok.id) {
                let pose = Pose::standing(korok.place.dequantize(), korok.glance.yaw());
                let buffer = self.koroks.entry(korok.id).or_default();
                buffer.push(game_time, pose);
            }
        }
        self.cues = snapshot
            .cues
            .iter()
            .filter(|cue| !self.tombstones.contains_key(&cue.id))
            .map(|cue| cue.with_position(cue.place.dequantize()))
            .collect();
    }

    fn forget_koroks_before(&mut self, cutoff_time: f64) {
        self.koroks
            .retain(|_, buffer| buffer.newest_time() > cutoff_time);
        self.tombstones
            .retain(|_, found_time| *found_time > cutoff_time);
    }
}

fn pose_of(state: &PlayerState) -> Pose {
    Pose {
        pitch: state.glance.pitch(),
        stance: state.stance,
        ..Pose::standing(state.place.dequantize(), state.glance.yaw())
    }
}
