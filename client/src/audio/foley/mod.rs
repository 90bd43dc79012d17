//! The sounds of the race: footsteps, clues, catches and the countdown.
//!
//! It is stepped with the session and not with the picture, so that it keeps time when the window
//! is slow or hidden.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3Swizzles};
use korok_assets::sound::{Sound, Surface};
use korok_shared::{
    lock,
    math::{Dice, heading},
    movement::Stance,
    protocol::{Board, Event, Hiding, KorokId, Phase, PlayerId, Warmth},
    session::{Pose, View},
    time::TICK_SECONDS,
    world::{BEACH_TOP, CLIFF_SLOPE, GROVE_MOISTURE, PropKind, World},
};

use super::{Audio, Request};
use crate::scene::stride_metres;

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
pub(crate) fn pulse_seconds(warmth: Warmth) -> f64 {
    match warmth {
        Warmth::Cold => 3.0,
        Warmth::Warm => 1.2,
        Warmth::Hot => 0.5,
    }
}

pub(crate) struct Foley {
    audio: Audio,
    /// It changes if a reconnection finds the old place gone.
    pub me: PlayerId,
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

impl Foley {
    pub(crate) fn new(audio: Audio, me: PlayerId) -> Self {
        let (movers, trails, undecided, shouts) = Default::default();
        let span = (f64::MAX, f64::MAX);
        Self {
            audio,
            me,
            span,
            movers,
            trails,
            undecided,
            shouts,
            count: None,
            had_hint: false,
        }
    }

    pub(crate) fn hear(&mut self, event: &Event) {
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
                self.audio
                    .play_from(Sound::Catch(korok), (player != self.me).then_some(position));
            }
            &Event::Shouted(player) if player == self.me => self.audio.play(Sound::Shout(player)),
            &Event::Shouted(player) => self.shouts.push(player),
            Event::Gathered(_) => self.undecided.clear(),
            Event::Phase(Phase::Hunt(_)) => self.audio.play(Sound::Go),
            Event::Phase(Phase::Results(outcome)) if outcome.winner().is_some() => {
                self.audio.requests.try_send(Request::Fanfare).ok();
            }
            Event::Joined(..) | Event::Said(..) | Event::Marked(..) => {
                self.audio.play(Sound::Notice)
            }
            Event::Ready(..) => self.audio.play(Sound::Click),
            _ => {}
        }
    }

    /// Call it once a tick.
    pub(crate) fn step(&mut self, board: &Board, view: &View, world: &World) {
        self.span = (self.span.1, view.seconds);
        self.race(board, view);
        self.clues(view);
        for shouter in std::mem::take(&mut self.shouts) {
            let pose = view.players.iter().find(|(id, _)| *id == shouter);
            pose.inspect(|(id, it)| self.audio.play_from(Sound::Shout(*id), Some(it.position)));
        }

        let is_near = |(_, it): &&(_, Pose)| it.position.distance(view.me.position) < NEAR_METRES;
        let near = view.players.iter().filter(is_near).take(MAX_NEAR).copied();
        let mut before = std::mem::take(&mut self.movers);
        for (id, pose) in near.chain([(self.me, view.me)]) {
            let mut mover = before.remove(&id).unwrap_or(Mover {
                pose,
                progress: 0.5,
            });
            if let Some(sound) = mover.step(pose, self.is_due(HEAVE_SECONDS, 0.0), world) {
                self.audio
                    .play_from(sound, (id != self.me).then_some(pose.position));
            }
            self.movers.insert(id, mover);
        }
    }

    fn race(&mut self, board: &Board, view: &View) {
        let count = board.phase.count(view.seconds);
        if std::mem::replace(&mut self.count, count) != count && count.is_some() {
            self.audio.play(Sound::Count);
        }
        let is_hunt = matches!(board.phase, Phase::Hunt(_));
        if is_hunt && board.is_racing(self.me) && self.is_due(pulse_seconds(view.warmth), 0.0) {
            self.audio.play(Sound::Pulse(view.warmth));
        }
        if let (false, Some(hint)) = (self.had_hint, view.hint) {
            let way = heading(hint.yaw()) * 12.0;
            self.audio.play_from(
                Sound::Hint,
                Some(view.me.position + DVec3::new(way.x, 2.0, way.y)),
            );
        }
        self.had_hint = view.hint.is_some();
        let is_one_short = board
            .players
            .values()
            .any(|it| !it.watching && board.needs(it) == 1);
        lock(&self.audio.stage).is_chase = is_hunt && is_one_short;
    }

    /// Each korok keeps its own time, by the game's clock, so that all players hear it together.
    fn clues(&mut self, view: &View) {
        let open = view.koroks.iter().map(|(id, pose)| (*id, pose.position));
        for (id, place) in open
            .clone()
            .chain(view.cues.iter().map(|cue| (cue.id, cue.place)))
        {
            let mut whim = Dice::new(&[id.0.into(), 1]);
            if self.is_due(
                whim.between(GIGGLE_SECONDS.0, GIGGLE_SECONDS.1),
                whim.unit(),
            ) {
                self.audio.play_from(Sound::Giggle(id), Some(place));
            }
        }
        for (id, place) in open {
            if self.is_due(WADDLE_SECONDS, Dice::new(&[id.0.into()]).unit()) {
                self.audio.play_from(Sound::Rattle, Some(place));
            }
        }
        let mut before = std::mem::take(&mut self.trails);
        for cue in &view.cues {
            let begins_to_stir =
                cue.stirring(self.span.0) == 0.0 && cue.stirring(self.span.1) > 0.0;
            let sounds: &[_] = match cue.kind {
                Hiding::Trail if before.remove(&cue.id).is_some_and(|it| it < cue.progress) => {
                    &[Sound::Sprout(cue.progress)]
                }
                _ if !begins_to_stir => &[],
                Hiding::Bush => &[Sound::Rattle, Sound::Bush],
                Hiding::Rock | Hiding::Wanderer => &[Sound::Rattle],
                Hiding::Water => &[Sound::Bubbles],
                Hiding::Trail => &[Sound::Twinkle],
                Hiding::Summit => &[Sound::Pinwheel],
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

impl Drop for Foley {
    fn drop(&mut self) {
        lock(&self.audio.stage).is_chase = false;
    }
}

impl Mover {
    fn step(&mut self, pose: Pose, is_heave_due: bool, world: &World) -> Option<Sound> {
        use Stance::{Airborne, Gliding, Standing, Swimming, Working};
        let was = std::mem::replace(&mut self.pose, pose);
        let (speed, fell_hard) = (pose.velocity.xz().length(), was.velocity.y < -HARD_FALL);
        let holds_stone = || {
            world
                .handle_near(pose.position)
                .is_some_and(|it| it.kind == PropKind::Stone)
        };
        let footfall = || Sound::Step(surface_under(pose.position, world));
        match (was.stance, pose.stance) {
            (Standing | Swimming, Airborne) if pose.velocity.y > 1.0 => Some(Sound::Jump),
            (Airborne, Gliding) => Some(Sound::Glider),
            (Airborne, Standing) if fell_hard => Some(Sound::Landing),
            (Airborne | Gliding, Standing) => Some(footfall()),
            (Airborne | Gliding | Standing, Swimming) => Some(Sound::Splash),
            (Working, Working) if !is_heave_due => None,
            (_, Working) => Some(if holds_stone() {
                Sound::RockLift
            } else {
                Sound::Bush
            }),
            (Working, Standing) => holds_stone().then_some(Sound::RockDrop),
            (_, Standing) => self
                .covers(speed, stride_metres(speed) / 2.0)
                .then(footfall),
            (_, Swimming) => self
                .covers(pose.velocity.length(), STROKE_METRES)
                .then_some(Sound::Stroke),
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
        ..BEACH_TOP => Surface::Sand,
        _ if world.terrain().moisture(at) > GROVE_MOISTURE => Surface::Leaves,
        _ => Surface::Grass,
    }
}

#[cfg(test)]
mod tests;
