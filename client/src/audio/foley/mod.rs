//! The sounds of the race: footsteps, clues, catches and the countdown.
//!
//! It is stepped with the session and not with the picture, so that it keeps time when the window
//! is slow or hidden.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3Swizzles};
use korok_assets::sound::{SoundEffect, Surface};
use korok_shared::{
    lock,
    math::{Rng, yaw_to_direction},
    movement::Stance,
    protocol::{Event, HidingKind, KorokId, PlayerId, RacePhase, Scoreboard, SensorLevel},
    session::{Pose, View},
    time::TICK_SECONDS,
    world::{BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, PropKind, World},
};

use super::{Audio, Request};
use crate::scene::stride_length_metres;

/// Others are heard moving within this many metres, and only so many of them.
const NEAR_METRES: f64 = 30.0;
const MAX_NEAR: usize = 4;
/// The shortest and longest time that a korok keeps between its giggles.
const GIGGLE_SECONDS: (f64, f64) = (5.0, 8.0);
const WADDLE_SECONDS: f64 = 2.2;
/// Between two shakes of a bush, or scrapes of a stone.
const HEAVE_SECONDS: f64 = 0.36;
const STROKE_METRES: f64 = 3.0;
/// A fall that is faster than this, in metres per second, ends in a thud or a splash.
const HARD_FALL: f64 = 5.0;

/// The time between two beats of the sensor, which is seen as well as heard.
pub(crate) fn sensor_pulse_seconds(warmth: SensorLevel) -> f64 {
    match warmth {
        SensorLevel::Cold => 3.0,
        SensorLevel::Warm => 1.2,
        SensorLevel::Hot => 0.5,
    }
}

pub(crate) struct RaceSounds {
    audio: Audio,
    /// It changes if a reconnection finds the old place gone.
    pub local_player: PlayerId,
    /// The game time of the step before this one, and of this one.
    span: (f64, f64),
    movers: BTreeMap<PlayerId, Mover>,
    trails: BTreeMap<KorokId, u8>,
    /// Koroks that have giggled already, and have yet to be awarded.
    undecided: BTreeSet<KorokId>,
    shouts: Vec<PlayerId>,
    count: Option<u8>,
    had_hint: bool,
}

struct Mover {
    pose: Pose,
    /// Of a step or a stroke.
    progress: f64,
}

impl RaceSounds {
    pub(crate) fn new(audio: Audio, me: PlayerId) -> Self {
        let (movers, trails, undecided, shouts) = Default::default();
        let span = (f64::MAX, f64::MAX);
        Self {
            audio,
            local_player: me,
            span,
            movers,
            trails,
            undecided,
            shouts,
            count: None,
            had_hint: false,
        }
    }

    pub(crate) fn on_event(&mut self, event: &Event) {
        match event {
            Event::Caught { korok, .. } if self.undecided.remove(korok) => {}
            &Event::Found {
                player,
                korok,
                position,
            }
            | &Event::Caught {
                player,
                korok,
                position,
                ..
            } => {
                self.undecided
                    .extend(matches!(event, Event::Found { .. }).then_some(korok));
                self.audio.play_from(
                    SoundEffect::Catch(korok),
                    (player != self.local_player).then_some(position),
                );
            }
            &Event::Shouted(player) if player == self.local_player => {
                self.audio.play(SoundEffect::Shout(player))
            }
            &Event::Shouted(player) => self.shouts.push(player),
            Event::Gathered(_) => self.undecided.clear(),
            Event::Phase(RacePhase::Hunt(_)) => self.audio.play(SoundEffect::Go),
            Event::Phase(RacePhase::Results(outcome)) if outcome.winner().is_some() => {
                self.audio.requests.try_send(Request::Fanfare).ok();
            }
            Event::Joined(..) | Event::Said(..) | Event::Marked(..) => {
                self.audio.play(SoundEffect::Notice)
            }
            Event::Ready(..) => self.audio.play(SoundEffect::Click),
            _ => {}
        }
    }

    /// Call it once a tick.
    pub(crate) fn update(&mut self, board: &Scoreboard, view: &View, world: &World) {
        self.span = (self.span.1, view.seconds);
        self.race(board, view);
        self.clues(view);
        for shouter in std::mem::take(&mut self.shouts) {
            let pose = view.players.iter().find(|(id, _)| *id == shouter);
            pose.inspect(|(id, it)| {
                self.audio
                    .play_from(SoundEffect::Shout(*id), Some(it.position))
            });
        }

        let is_near = |(_, it): &&(_, Pose)| it.position.distance(view.me.position) < NEAR_METRES;
        let near = view.players.iter().filter(is_near).take(MAX_NEAR).copied();
        let mut before = std::mem::take(&mut self.movers);
        for (id, pose) in near.chain([(self.local_player, view.me)]) {
            let mut mover = before.remove(&id).unwrap_or(Mover {
                pose,
                progress: 0.5,
            });
            if let Some(sound) = mover.step(pose, self.is_due(HEAVE_SECONDS, 0.0), world) {
                self.audio
                    .play_from(sound, (id != self.local_player).then_some(pose.position));
            }
            self.movers.insert(id, mover);
        }
    }

    fn race(&mut self, board: &Scoreboard, view: &View) {
        let count = board.phase.countdown_number(view.seconds);
        if std::mem::replace(&mut self.count, count) != count && count.is_some() {
            self.audio.play(SoundEffect::Count);
        }
        let is_hunt = matches!(board.phase, RacePhase::Hunt(_));
        if is_hunt
            && board.is_racing(self.local_player)
            && self.is_due(sensor_pulse_seconds(view.warmth), 0.0)
        {
            self.audio.play(SoundEffect::Pulse(view.warmth));
        }
        if let (false, Some(hint)) = (self.had_hint, view.hint) {
            let way = yaw_to_direction(hint.yaw()) * 12.0;
            self.audio.play_from(
                SoundEffect::Hint,
                Some(view.me.position + DVec3::new(way.x, 2.0, way.y)),
            );
        }
        self.had_hint = view.hint.is_some();
        let is_one_short = board
            .players
            .values()
            .any(|it| !it.watching && board.koroks_needed(it) == 1);
        lock(&self.audio.stage).is_chase = is_hunt && is_one_short;
    }

    /// Each korok keeps its own time, by the game's clock, so that all players hear it together.
    fn clues(&mut self, view: &View) {
        let open = view.koroks.iter().map(|(id, pose)| (*id, pose.position));
        for (id, place) in open
            .clone()
            .chain(view.cues.iter().map(|cue| (cue.id, cue.place)))
        {
            let mut whim = Rng::new(&[id.0.into(), 1]);
            if self.is_due(
                whim.range(GIGGLE_SECONDS.0, GIGGLE_SECONDS.1),
                whim.next_f64(),
            ) {
                self.audio.play_from(SoundEffect::Giggle(id), Some(place));
            }
        }
        for (id, place) in open {
            if self.is_due(WADDLE_SECONDS, Rng::new(&[id.0.into()]).next_f64()) {
                self.audio.play_from(SoundEffect::Rattle, Some(place));
            }
        }
        let mut before = std::mem::take(&mut self.trails);
        for cue in &view.cues {
            let begins_to_stir =
                cue.shake_strength(self.span.0) == 0.0 && cue.shake_strength(self.span.1) > 0.0;
            let sounds: &[_] = match cue.kind {
                HidingKind::Trail if before.remove(&cue.id).is_some_and(|it| it < cue.progress) => {
                    &[SoundEffect::Sprout(cue.progress)]
                }
                _ if !begins_to_stir => &[],
                HidingKind::Bush => &[SoundEffect::Rattle, SoundEffect::Bush],
                HidingKind::Rock | HidingKind::Wanderer => &[SoundEffect::Rattle],
                HidingKind::Water => &[SoundEffect::Bubbles],
                HidingKind::Trail => &[SoundEffect::Twinkle],
                HidingKind::Summit => &[SoundEffect::Pinwheel],
            };
            sounds
                .iter()
                .for_each(|&sound| self.audio.play_from(sound, Some(cue.place)));
            self.trails.insert(cue.id, cue.progress);
        }
    }

    /// Whether this step holds a beat of something that recurs, offset by a share of its period.
    fn is_due(&self, period: f64, offset: f64) -> bool {
        (self.span.0 / period + offset).floor() < (self.span.1 / period + offset).floor()
    }
}

impl Drop for RaceSounds {
    fn drop(&mut self) {
        lock(&self.audio.stage).is_chase = false;
    }
}

impl Mover {
    fn step(&mut self, pose: Pose, is_heave_due: bool, world: &World) -> Option<SoundEffect> {
        use Stance::{Airborne, Gliding, Standing, Swimming, Working};
        let was = std::mem::replace(&mut self.pose, pose);
        let (speed, fell_hard) = (pose.velocity.xz().length(), was.velocity.y < -HARD_FALL);
        let holds_stone = || {
            world
                .interactable_near(pose.position)
                .is_some_and(|it| it.kind == PropKind::Stone)
        };
        let footfall = || SoundEffect::Step(surface_under(pose.position, world));
        match (was.stance, pose.stance) {
            (Standing | Swimming, Airborne) if pose.velocity.y > 1.0 => Some(SoundEffect::Jump),
            (Airborne, Gliding) => Some(SoundEffect::Glider),
            (Airborne, Standing) if fell_hard => Some(SoundEffect::Landing),
            (Airborne | Gliding, Standing) => Some(footfall()),
            (Airborne | Gliding | Standing, Swimming) => Some(SoundEffect::Splash),
            (Working, Working) if !is_heave_due => None,
            (_, Working) => Some(if holds_stone() {
                SoundEffect::RockLift
            } else {
                SoundEffect::Bush
            }),
            (Working, Standing) => holds_stone().then_some(SoundEffect::RockDrop),
            (_, Standing) => self
                .covers(speed, stride_length_metres(speed) / 2.0)
                .then(footfall),
            (_, Swimming) => self
                .covers(pose.velocity.length(), STROKE_METRES)
                .then_some(SoundEffect::Stroke),
            _ => None,
        }
    }

    /// Whether a tick at this speed completes another stretch of `metres`.
    fn covers(&mut self, speed: f64, metres: f64) -> bool {
        self.progress += speed * TICK_SECONDS / metres;
        let is_done = self.progress >= 1.0;
        self.progress = self.progress.fract();
        is_done
    }
}

fn surface_under(feet: DVec3, world: &World) -> Surface {
    const ROCK_METRES: f64 = 0.25;
    let (at, ground) = (feet.xz(), world.height(feet.xz()));
    match ground {
        _ if feet.y > ground + ROCK_METRES => Surface::Stone,
        ..0.0 => Surface::Water,
        _ if world.gradient(at).length() > CLIFF_SLOPE => Surface::Stone,
        ..BEACH_TOP_METRES => Surface::Sand,
        _ if world.terrain().moisture(at) > GROVE_MOISTURE => Surface::Leaves,
        _ => Surface::Grass,
    }
}

#[cfg(test)]
mod tests;
