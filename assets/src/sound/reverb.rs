//! A little reverberation: a feedback delay network of four lines, behind two diffusers.

use glam::{Vec2, Vec4};

use super::{SAMPLE_RATE, StereoBlock, filter::FLOOR};

/// In samples. They are primes, so that their echoes never line up.
const LINES: [usize; 4] = [1637, 2063, 2591, 3169];
const DIFFUSERS: [usize; 2] = [241, 613];
const DIFFUSION: f32 = 0.62;
/// How long the tail takes to fall by 60 dB.
const TAIL_SECONDS: f32 = 1.9;
/// The share of each sample that passes on round a line. Less makes the tail darker.
const BRIGHTNESS: f32 = 0.45;

/// The room that the game is heard in.
pub struct Reverb {
    diffusers: [Delay; 2],
    lines: [Delay; 4],
    kept: Vec4,
    dulled: Vec4,
}

struct Delay {
    samples: Vec<f32>,
    place: usize,
}

impl Default for Reverb {
    fn default() -> Self {
        let delay = |length| Delay {
            samples: vec![0.0; length],
            place: 0,
        };
        let kept = |length| 0.001_f32.powf(length as f32 / (TAIL_SECONDS * SAMPLE_RATE as f32));
        Self {
            diffusers: DIFFUSERS.map(delay),
            lines: LINES.map(delay),
            kept: LINES.map(kept).into(),
            dulled: Vec4::ZERO,
        }
    }
}

impl Reverb {
    /// Adds the echoes of `sent`, and of all that was sent before, to `out`.
    pub fn process(&mut self, sent: &StereoBlock, out: &mut StereoBlock) {
        for (sent, out) in sent.iter().zip(out) {
            let mut sample = sent.element_sum() / 2.0 + FLOOR;
            for diffuser in &mut self.diffusers {
                let (old, new) = (diffuser.oldest(), sample + DIFFUSION * diffuser.oldest());
                diffuser.push(new);
                sample = old - DIFFUSION * new;
            }
            let echoes = Vec4::from(self.lines.each_ref().map(Delay::oldest));
            self.dulled = self.dulled.lerp(echoes * self.kept, BRIGHTNESS);
            // A Householder reflection feeds every line into every other, and loses no energy.
            let fed = self.dulled - self.dulled.element_sum() / 2.0 + sample;
            self.lines
                .iter_mut()
                .zip(fed.to_array())
                .for_each(|(line, fed)| line.push(fed));
            *out += Vec2::new(echoes.x - echoes.z, echoes.y - echoes.w) / 2.0;
        }
    }
}

impl Delay {
    fn oldest(&self) -> f32 {
        self.samples[self.place]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.place] = sample;
        self.place = if self.place + 1 == self.samples.len() {
            0
        } else {
            self.place + 1
        };
    }
}
