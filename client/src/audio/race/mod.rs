//! Decides when to play the sounds of the race: movement, clues, catches and the countdown.
//!
//! This is updated with the session and not with the picture, so it keeps time when the window is
//! slow or hidden.

mod clues;
mod modes;
mod movement;
mod party;
#[cfg(test)]
mod tests;
mod time_span;

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::{
    climate::Season,
    lock,
    math::yaw_to_direction,
    protocol::{
        Event, KorokId, PlayerId, RacePhase, Scoreboard, SensorLevel,
        party::{Catch, KorokSource},
    },
    rules::ModeKind,
    session::View,
    world::World,
};

use clues::ClueSounds;
use movement::MovementSounds;
use party::PartySounds;
use time_span::TimeSpan;

use super::Audio;

/// Opponents are heard moving only within this distance.
const MOVEMENT_RANGE_METRES: f64 = 30.0;
/// At most this many opponents are heard moving, so that a crowd does not use up the voices.
const MAX_AUDIBLE_OPPONENTS: usize = 4;
/// The sound of a hint comes from this far away, in the direction that the hint points.
const HINT_DISTANCE_METRES: f64 = 12.0;
const HINT_HEIGHT_METRES: f64 = 2.0;

/// Returns the time between two pulses of the korok sensor, which are seen as well as heard.
pub(crate) fn sensor_pulse_seconds(level: SensorLevel) -> f64 {
    match level {
        SensorLevel::Cold => 3.0,
        SensorLevel::Warm => 1.2,
        SensorLevel::Hot => 0.5,
    }
}

/// Turns a session's events and views into sound effects.
pub(crate) struct RaceSounds {
    audio: Audio,
    /// The local player's id, which changes if a reconnection finds their old slot gone.
    pub local_player: PlayerId,
    pub season: Season,
    /// Whether the mode has a sensor, which hide-and-seek does not.
    pub has_sensor: bool,
    /// The game time that the latest update covered.
    span: TimeSpan,
    clues: ClueSounds,
    party: PartySounds,
    movement: BTreeMap<PlayerId, MovementSounds>,
    /// Koroks whose catch sound played when they were found, and that are yet to be awarded.
    found_koroks: BTreeSet<KorokId>,
    /// Opponents who have shouted since the last update. The next view says where they are.
    pending_shouts: Vec<PlayerId>,
    countdown_number: Option<u8>,
    had_hint: bool,
}

impl RaceSounds {
    pub(crate) fn new(audio: Audio, local_player: PlayerId) -> Self {
        Self {
            audio,
            local_player,
            season: Season::default(),
            has_sensor: true,
            span: TimeSpan::NOT_STARTED,
            clues: ClueSounds::default(),
            party: PartySounds::default(),
            movement: BTreeMap::new(),
            found_koroks: BTreeSet::new(),
            pending_shouts: Vec::new(),
            countdown_number: None,
            had_hint: false,
        }
    }

    /// Plays the sound of an event from the server, if it has one.
    pub(crate) fn play_event(&mut self, event: &Event) {
        if let Some(catch) = event.as_catch() {
            self.play_catch(&catch);
        }
        match event {
            &Event::Found {
                player,
                korok,
                position,
            } => {
                self.found_koroks.insert(korok);
                self.play_for_player(SoundEffect::Catch(korok), player, position);
            }
            Event::Party(event) => self.party.note_event(event),
            Event::Match(event) => self.play_match_event(event),
            &Event::Shouted(player) => self.shout(player),
            Event::Gathered(_) => self.found_koroks.clear(),
            Event::Phase(RacePhase::Hunt(_)) => self.audio.play(SoundEffect::Go),
            Event::Joined(..) | Event::Said(..) | Event::Marked(..) => {
                self.audio.play(SoundEffect::Notice);
            }
            Event::Ready(..) => self.audio.play(SoundEffect::Click),
            _ => {}
        }
    }

    /// Plays the sounds that follow from the state of the race. Call this once in each tick.
    pub(crate) fn update(&mut self, scoreboard: &Scoreboard, view: &View, world: &World) {
        self.span.advance_to(view.seconds);
        self.update_countdown(scoreboard, view);
        if self.has_sensor {
            self.update_sensor(scoreboard, view);
        }
        self.update_hint(view);
        self.clues.update(&self.audio, view, self.span);
        self.update_shouts(view);
        self.update_movement(view, world);
    }

    fn play_catch(&mut self, catch: &Catch) {
        let has_played = self.found_koroks.remove(&catch.korok);
        if !has_played {
            self.play_for_player(
                SoundEffect::Catch(catch.korok),
                catch.player,
                catch.position,
            );
        }
        if let KorokSource::Puzzle(kind) = catch.source {
            self.play_for_player(
                SoundEffect::PuzzleSolved(kind),
                catch.player,
                catch.position,
            );
        }
    }

    fn update_countdown(&mut self, scoreboard: &Scoreboard, view: &View) {
        let number = scoreboard.phase.countdown_number(view.seconds);
        if number.is_some() && number != self.countdown_number {
            self.audio.play(SoundEffect::Count);
        }
        self.countdown_number = number;
    }

    fn update_sensor(&self, scoreboard: &Scoreboard, view: &View) {
        let is_hunting = is_hunt(scoreboard) && scoreboard.is_racing(self.local_player);
        if is_hunting && self.span.has_beat(sensor_pulse_seconds(view.warmth), 0.0) {
            self.audio.play(SoundEffect::Pulse(view.warmth));
        }
    }

    fn update_hint(&mut self, view: &View) {
        if let Some(hint) = view.hint
            && !self.had_hint
        {
            let horizontal = yaw_to_direction(hint.yaw()) * HINT_DISTANCE_METRES;
            let offset = DVec3::new(horizontal.x, HINT_HEIGHT_METRES, horizontal.y);
            self.audio
                .play_at(SoundEffect::Hint, view.me.position + offset);
        }
        self.had_hint = view.hint.is_some();
    }

    fn shout(&mut self, player: PlayerId) {
        if player == self.local_player {
            self.audio.play(SoundEffect::Shout(player));
        } else {
            self.pending_shouts.push(player);
        }
    }

    fn update_shouts(&mut self, view: &View) {
        for shouter in self.pending_shouts.drain(..) {
            if let Some((_, pose)) = view.players.iter().find(|(id, _)| *id == shouter) {
                self.audio
                    .play_at(SoundEffect::Shout(shouter), pose.position);
            }
        }
    }

    fn update_movement(&mut self, view: &View, world: &World) {
        let opponents = view
            .players
            .iter()
            .copied()
            .filter(|(_, pose)| pose.position.distance(view.me.position) < MOVEMENT_RANGE_METRES)
            .take(MAX_AUDIBLE_OPPONENTS);
        // The map is rebuilt, which forgets the players who are no longer heard.
        let mut previous = std::mem::take(&mut self.movement);
        for (player, pose) in opponents.chain([(self.local_player, view.me)]) {
            let mut sounds = previous
                .remove(&player)
                .unwrap_or(MovementSounds::new(pose));
            if let Some(effect) = sounds.update(pose, self.span, world, self.season) {
                self.play_for_player(effect, player, pose.position);
            }
            self.movement.insert(player, sounds);
        }
    }

    /// Plays an opponent's sound from `position`, and the local player's as non-positional.
    fn play_for_player(&self, effect: SoundEffect, player: PlayerId, position: DVec3) {
        if player == self.local_player {
            self.audio.play(effect);
        } else {
            self.audio.play_at(effect, position);
        }
    }
}

impl Drop for RaceSounds {
    /// The music outlives the race, so its mode and its chase layer must not be left on.
    fn drop(&mut self) {
        let mut params = lock(&self.audio.params);
        params.is_match_point = false;
        params.mode = ModeKind::Race;
    }
}

fn is_hunt(scoreboard: &Scoreboard) -> bool {
    matches!(scoreboard.phase, RacePhase::Hunt(_))
}
