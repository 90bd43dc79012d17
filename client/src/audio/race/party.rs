//! The sounds that party rules add: gusts, stealing, beacons and puzzles.

use std::collections::BTreeMap;

use korok_assets::sound::SoundEffect;
use korok_shared::{
    math::Rng,
    protocol::{
        KorokId, PlayerId,
        party::{BeaconKind, PartyEvent, Puzzle},
    },
    session::{PartyView, View},
};

use super::RaceSounds;

const CALL_PERIOD_SECONDS: f64 = 3.4;
/// A beacon is heard from this far away in its true direction, however far it is.
const BEACON_SOUND_METRES: f64 = 15.0;
/// At most this many events wait for the next view.
const MAX_PENDING_EVENTS: usize = 64;

#[derive(Default)]
pub(super) struct PartySounds {
    last_gust_serial: u64,
    /// Each puzzle's stage at the previous update.
    stages: BTreeMap<KorokId, u8>,
    /// The events since the last update. The next view says where to play them.
    pending: Vec<PartyEvent>,
}

impl PartySounds {
    pub(super) fn note_event(&mut self, event: &PartyEvent) {
        let is_heard = matches!(
            event,
            PartyEvent::Shoved { .. }
                | PartyEvent::Dodged { .. }
                | PartyEvent::KnockedLoose(..)
                | PartyEvent::BeaconLit(..)
        );
        if is_heard && self.pending.len() < MAX_PENDING_EVENTS {
            self.pending.push(event.clone());
        }
    }
}

impl RaceSounds {
    /// Call this once in each tick, after [`Self::update`].
    pub(crate) fn update_party(&mut self, party: &PartyView, view: &View) {
        for seen in party
            .gusts
            .iter()
            .filter(|seen| seen.serial > self.party.last_gust_serial)
        {
            self.play_for_player(SoundEffect::Gust, seen.player, seen.gust.origin);
        }
        self.party.last_gust_serial = party.gusts.back().map_or(0, |seen| seen.serial);
        for event in std::mem::take(&mut self.party.pending) {
            self.play_party_event(&event, view);
        }
        for puzzle in party.puzzles.values() {
            self.play_puzzle(puzzle);
        }
        let puzzles = party.puzzles.values();
        self.party.stages = puzzles.map(|puzzle| (puzzle.id, puzzle.stage)).collect();
    }

    fn play_party_event(&self, event: &PartyEvent, view: &View) {
        match *event {
            PartyEvent::Shoved { target, .. } => {
                self.play_at_player(SoundEffect::Shove, target, view);
            }
            PartyEvent::Dodged { target, .. } => {
                self.play_at_player(SoundEffect::Dodge, target, view);
            }
            PartyEvent::KnockedLoose(_, loose) => {
                self.audio.play_at(SoundEffect::KnockedLoose, loose.to);
            }
            PartyEvent::BeaconLit(_, beacon) => {
                let effect = match beacon.kind {
                    BeaconKind::Wisp | BeaconKind::Pair => SoundEffect::WispLit,
                    BeaconKind::Golden => SoundEffect::GoldenLit,
                };
                let offset =
                    (beacon.position - view.me.position).clamp_length_max(BEACON_SOUND_METRES);
                self.audio.play_at(effect, view.me.position + offset);
            }
            _ => {}
        }
    }

    fn play_at_player(&self, effect: SoundEffect, player: PlayerId, view: &View) {
        match view.players.iter().find(|(id, _)| *id == player) {
            Some((_, pose)) => self.audio.play_at(effect, pose.position),
            None if player == self.local_player => self.audio.play(effect),
            None => {}
        }
    }

    fn play_puzzle(&self, puzzle: &Puzzle) {
        let previous = self
            .party
            .stages
            .get(&puzzle.id)
            .copied()
            .unwrap_or(puzzle.stage);
        let phase = Rng::new(&[puzzle.id.0.into()]).next_f64();
        let effect = if puzzle.stage > previous {
            SoundEffect::Sprout((255.0 * puzzle.progress()) as u8)
        } else if puzzle.stage == 0 && previous > 0 {
            SoundEffect::PuzzleFailed
        } else if self.span.has_beat(CALL_PERIOD_SECONDS, phase) {
            SoundEffect::PuzzleCall(puzzle.kind)
        } else {
            return;
        };
        self.audio.play_at(effect, puzzle.target());
    }
}
