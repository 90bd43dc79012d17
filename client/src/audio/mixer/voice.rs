//! A voice: one sound effect as it plays, spatialised for the listener's two ears.
//!
//! The nearer ear hears a sound louder (panning) and sooner (the interaural time difference). A
//! sound from behind or far away is low-passed. All of this is computed again for each block, so a
//! sound stays where it is in the world as the listener turns.

use glam::{DVec3, FloatExt, Vec2};
use korok_assets::sound::{
    BLOCK_FRAMES, Fader, Ramp, SAMPLE_RATE, SoundEffect, StateVariableFilter, StereoBlock,
    pan_gains,
};
use korok_shared::math::{Rng, smoothstep};

use super::{interpolate_hertz, params::AudioListener};

/// How far a sound that is directly to one side is panned.
const MAX_PAN: f32 = 0.8;
/// The largest interaural time difference, which is how long sound takes to get round a head.
const MAX_DELAY_SAMPLES: f32 = 0.0006 * SAMPLE_RATE as f32;
/// The silence that is put before an effect, for the delayed ear to read at the start.
const PADDING_SAMPLES: usize = MAX_DELAY_SAMPLES as usize + 2;
/// The low-pass cutoff for a sound that is near and ahead.
const BRIGHTEST_CUTOFF_HERTZ: f32 = 18_000.0;
/// The low-pass cutoff for a sound that is far away and behind.
const DULLEST_CUTOFF_HERTZ: f32 = 2_600.0;
/// A sound's gain has halved at this fraction of its range.
const HALF_GAIN_RANGE_FRACTION: f64 = 0.25;
/// From this fraction of its range, a sound fades out so as to be silent at the end of it.
const FADE_OUT_RANGE_FRACTION: f64 = 0.7;
/// A sound that is nearer than this moves towards the centre, and so surrounds the listener.
const NEAR_FIELD_METRES: f64 = 1.5;
/// The time constant with which a sound follows a turn of the head.
const SMOOTHING_SECONDS: f32 = 0.03;

pub(crate) struct EffectVoice {
    /// Whether the effect is a clue, which gives it priority when voices are scarce.
    pub(super) is_clue: bool,
    /// The effect in mono, with silence before and after it.
    samples: Vec<f32>,
    playhead: usize,
    /// Where the effect is in the world, unless it is non-positional.
    position: Option<DVec3>,
    range_metres: f64,
    gain: f32,
    /// The left and right ears. They are made in the first block, so they start at their targets.
    ears: Option<[EarState; 2]>,
}

impl EffectVoice {
    /// Synthesises the effect, which is too slow to do on the device's thread.
    pub(in crate::audio) fn new(
        effect: SoundEffect,
        position: Option<DVec3>,
        variation_seed: u64,
    ) -> Self {
        let before = [0.0; PADDING_SAMPLES];
        let after = [0.0; 2 * BLOCK_FRAMES];
        Self {
            is_clue: effect.caption().is_some(),
            samples: [&before[..], &effect.synthesise(variation_seed), &after].concat(),
            playhead: 0,
            position,
            range_metres: effect.range_metres(),
            gain: Rng::new(&[variation_seed, 1]).range(0.85, 1.0) as f32,
            ears: None,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.playhead + PADDING_SAMPLES + BLOCK_FRAMES > self.samples.len()
    }

    /// Adds the next block to `out`.
    pub(super) fn mix_into(&mut self, listener: AudioListener, out: &mut StereoBlock) {
        let targets = self.spatialise(listener);
        let [left, right] = self.ears.get_or_insert_with(|| targets.map(EarState::new));
        let samples = &self.samples[self.playhead..];
        let left_block = left.next_unfiltered_block(targets[0], samples);
        let right_block = right.next_unfiltered_block(targets[1], samples);

        // Each filter waits for its own previous sample, so in one loop the two take no longer
        // than one. Local copies of them can stay in registers.
        let mut left_filter = left.filter;
        let mut right_filter = right.filter;
        for (index, frame) in out.iter_mut().enumerate() {
            *frame += Vec2::new(
                left_filter.low_pass(left_block[index]),
                right_filter.low_pass(right_block[index]),
            );
        }
        left.filter = left_filter;
        right.filter = right_filter;
        self.playhead += BLOCK_FRAMES;
    }

    /// Works out how the left and right ears should hear the effect.
    fn spatialise(&self, listener: AudioListener) -> [EarTarget; 2] {
        let offset = self
            .position
            .map_or(DVec3::ZERO, |position| position - listener.position);
        let distance = offset.length();
        let range_fraction = match self.position {
            Some(_) => distance / self.range_metres,
            None => 0.0,
        };
        // In the listener's space, +X is to the right and +Z is behind.
        let direction =
            listener.rotation.inverse() * (offset / distance.max(NEAR_FIELD_METRES)).as_vec3();

        let attenuation = distance_attenuation(range_fraction) as f32;
        let gains = pan_gains(MAX_PAN * direction.x) * self.gain * attenuation;
        let delays = Vec2::new(direction.x, -direction.x).max(Vec2::ZERO) * MAX_DELAY_SAMPLES;
        let dullness = (0.7 * direction.z.max(0.0) + 0.6 * range_fraction as f32).min(1.0);
        let cutoff_hertz =
            interpolate_hertz(BRIGHTEST_CUTOFF_HERTZ, DULLEST_CUTOFF_HERTZ, dullness);
        [0, 1].map(|channel| EarTarget {
            gain: gains[channel],
            delay_samples: delays[channel],
            cutoff_hertz,
        })
    }
}

/// An inverse-distance rolloff, faded so that it reaches zero at the end of the effect's range.
fn distance_attenuation(range_fraction: f64) -> f64 {
    let fade = smoothstep(1.0, FADE_OUT_RANGE_FRACTION, range_fraction);
    fade * HALF_GAIN_RANGE_FRACTION / (HALF_GAIN_RANGE_FRACTION + range_fraction)
}

/// How one ear should hear a voice, given where the voice is now.
#[derive(Clone, Copy)]
struct EarTarget {
    gain: f32,
    delay_samples: f32,
    cutoff_hertz: f32,
}

/// How one ear does hear a voice, which follows an [`EarTarget`] smoothly.
struct EarState {
    gain: Fader,
    delay_samples: Fader,
    cutoff_hertz: Fader,
    filter: StateVariableFilter,
}

impl EarState {
    fn new(target: EarTarget) -> Self {
        Self {
            gain: Fader(target.gain),
            delay_samples: Fader(target.delay_samples),
            cutoff_hertz: Fader(target.cutoff_hertz),
            filter: StateVariableFilter::default(),
        }
    }

    /// Eases towards `target`, tunes the filter, and returns a block with its delay and gain.
    fn next_unfiltered_block(&mut self, target: EarTarget, samples: &[f32]) -> [f32; BLOCK_FRAMES] {
        let gain = self.gain.ease_towards(target.gain, SMOOTHING_SECONDS);
        let delay = self
            .delay_samples
            .ease_towards(target.delay_samples, SMOOTHING_SECONDS);
        let cutoff = self
            .cutoff_hertz
            .ease_towards(target.cutoff_hertz, SMOOTHING_SECONDS);
        self.filter.tune(cutoff.end(), StateVariableFilter::FLAT);

        // The delay changes by less than three samples in a block, so a crossfade between two
        // fixed delays sounds the same as a sliding one.
        let from = delayed_block(samples, delay.start());
        let to = delayed_block(samples, delay.end());
        std::array::from_fn(|frame| Ramp(from[frame], to[frame]).at(frame) * gain.at(frame))
    }
}

/// Reads the block that starts [`PADDING_SAMPLES`] into `samples`, through a fractional delay.
fn delayed_block(samples: &[f32], delay_samples: f32) -> [f32; BLOCK_FRAMES] {
    let start = PADDING_SAMPLES - delay_samples as usize - 1;
    let window = &samples[start..][..=BLOCK_FRAMES];
    let fraction = delay_samples.fract();
    std::array::from_fn(|frame| window[frame + 1].lerp(window[frame], fraction))
}
