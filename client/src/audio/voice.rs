//! One effect as it plays, and how its place in the world reaches each ear.
//!
//! The nearer ear hears it louder and sooner. From behind or far away, it is duller. All of that is
//! worked out afresh for each block, so a sound stays where it is as the listener turns.

use glam::{DVec3, FloatExt, Quat, Vec2};
use korok_assets::sound::{
    BLOCK_FRAMES, Fader, Ramp, SAMPLE_RATE, SoundEffect, StateVariableFilter, StereoBlock,
    pan_gains,
};
use korok_shared::math::smoothstep;

/// How much of the way to one ear a sound from that side is panned.
const WIDTH: f32 = 0.8;
/// How long sound takes to get round a head, in samples.
const HEAD_SAMPLES: f32 = 0.0006 * SAMPLE_RATE as f32;
/// Silence before a sound, for the later ear to hear meanwhile.
const LEAD: usize = HEAD_SAMPLES as usize + 2;
/// The corner of the low pass on a sound that is near and ahead, and on the dullest, in hertz.
const CORNERS: (f32, f32) = (18_000.0, 2_600.0);
/// A sound has fallen to half at this share of the distance that it carries.
const HALF_SHARE: f64 = 0.25;
/// How long a sound takes to follow a turn of the head.
const TURN_SECONDS: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listener {
    pub position: DVec3,
    pub rotation: Quat,
}

pub(super) struct Voice {
    pub is_clue: bool,
    samples: Vec<f32>,
    played: usize,
    place: Option<DVec3>,
    metres: f64,
    level: f32,
    /// None until it has first been heard.
    ears: Option<[Ear; 2]>,
}

#[derive(Clone, Copy)]
struct Ear {
    gain: Fader,
    lag_samples: Fader,
    corner_hertz: Fader,
    filter: StateVariableFilter,
}

impl Voice {
    pub(super) fn new(sound: SoundEffect, place: Option<DVec3>, take: u64) -> Self {
        Self {
            is_clue: sound.caption().is_some(),
            samples: [
                &[0.0; LEAD][..],
                &sound.synthesise(take),
                &[0.0; 2 * BLOCK_FRAMES],
            ]
            .concat(),
            played: 0,
            place,
            metres: sound.range_metres(),
            level: korok_shared::math::Rng::new(&[take, 1]).range(0.85, 1.0) as f32,
            ears: None,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.played + LEAD + BLOCK_FRAMES > self.samples.len()
    }

    /// Adds the next block to `out`.
    pub(super) fn play(&mut self, listener: Listener, out: &mut StereoBlock) {
        let wanted = self.ears_of(listener);
        let [left, right] = self.ears.get_or_insert(wanted);
        let [to_left, to_right] = [(&mut *left, wanted[0]), (&mut *right, wanted[1])]
            .map(|(ear, wanted)| ear.turn(wanted, &self.samples[self.played..]));
        // Each filter waits on its own last sample, so the two take no longer than one.
        let (mut left_filter, mut right_filter) = (left.filter, right.filter);
        for (out, (left, right)) in out.iter_mut().zip(to_left.into_iter().zip(to_right)) {
            *out += Vec2::new(left_filter.low_pass(left), right_filter.low_pass(right));
        }
        (left.filter, right.filter) = (left_filter, right_filter);
        self.played += BLOCK_FRAMES;
    }

    fn ears_of(&self, listener: Listener) -> [Ear; 2] {
        let offset = self
            .place
            .map_or(DVec3::ZERO, |place| place - listener.position);
        let distance = offset.length();
        // A sound from within arm's reach is all round the listener.
        let way = listener.rotation.inverse() * (offset / distance.max(1.5)).as_vec3();
        let share = if self.place.is_some() {
            distance / self.metres
        } else {
            0.0
        };
        let loudness = smoothstep(1.0, 0.7, share) * HALF_SHARE / (HALF_SHARE + share);

        let gains = pan_gains(WIDTH * way.x) * self.level * loudness as f32;
        let lags = Vec2::new(way.x, -way.x).max(Vec2::ZERO) * HEAD_SAMPLES;
        let dullness = (0.7 * way.z.max(0.0) + 0.6 * share as f32).min(1.0);
        [0, 1].map(|side| Ear {
            gain: Fader(gains[side]),
            lag_samples: Fader(lags[side]),
            corner_hertz: Fader(CORNERS.0 * (CORNERS.1 / CORNERS.0).powf(dullness)),
            filter: StateVariableFilter::default(),
        })
    }
}

impl Ear {
    /// Moves towards `wanted`, and returns what reaches it of the block `LEAD` into `samples`.
    fn turn(&mut self, wanted: Self, samples: &[f32]) -> [f32; BLOCK_FRAMES] {
        let gain = self.gain.ease_towards(wanted.gain.0, TURN_SECONDS);
        let lag = self
            .lag_samples
            .ease_towards(wanted.lag_samples.0, TURN_SECONDS);
        self.filter.tune(
            self.corner_hertz
                .ease_towards(wanted.corner_hertz.0, TURN_SECONDS)
                .1,
            StateVariableFilter::FLAT,
        );
        // The lag changes by less than three samples in a block, so a fade between two is as good.
        let lagged = |lag: f32| -> [f32; BLOCK_FRAMES] {
            let (late, part) = (
                &samples[LEAD - lag as usize - 1..][..=BLOCK_FRAMES],
                lag.fract(),
            );
            std::array::from_fn(|index| late[index + 1].lerp(late[index], part))
        };
        let (from, to) = (lagged(lag.0), lagged(lag.1));
        std::array::from_fn(|index| Ramp(from[index], to[index]).at(index) * gain.at(index))
    }
}
