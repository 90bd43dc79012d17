//! Holds the frame rate, by lowering the render scale and the grass a step at a time.
//!
//! Under vertical sync a frame with time to spare looks like any other. So the way back up is to
//! try it, and to wait twice as long after each try that fails.

use crate::render::DynamicQuality;

/// Each costs about a fifth less than the one before.
const STEPS: [DynamicQuality; 8] = [
    DynamicQuality::FULL,
    DynamicQuality {
        render_scale_percent: 90,
        grass_share: 0.8,
    },
    DynamicQuality {
        render_scale_percent: 80,
        grass_share: 0.65,
    },
    DynamicQuality {
        render_scale_percent: 70,
        grass_share: 0.55,
    },
    DynamicQuality {
        render_scale_percent: 60,
        grass_share: 0.45,
    },
    DynamicQuality {
        render_scale_percent: 50,
        grass_share: 0.4,
    },
    DynamicQuality {
        render_scale_percent: 42,
        grass_share: 0.35,
    },
    DynamicQuality {
        render_scale_percent: 35,
        grass_share: 0.3,
    },
];
const LOWEST: usize = STEPS.len() - 1;
const STEP_COST: f64 = 1.25;
/// With fewer rows than this, a korok's cue could not be made out.
const FEWEST_ROWS: u32 = 360;
/// Frames are judged in spells of at least this many, and this many seconds.
const SPELL: (usize, f64) = (5, 0.5);
/// A spell is late if its frames take this much longer than they should.
pub(super) const LATE: f64 = 1.1;
/// Steps down that speed frames up by less than this have gained nothing.
const NO_GAIN: f64 = 1.05;
/// Whatever else was the limit has gone once frames are this many times faster.
const LIMIT_GONE: f64 = 1.5;
/// The shortest and the longest wait before a step up is tried, in seconds.
const PATIENCE: (f64, f64) = (3.0, 100.0);

#[derive(Default)]
pub(super) struct Governor {
    step: usize,
    /// The seconds between each frame of this spell and the last.
    spell: Vec<f64>,
    /// For how long the rate has held at this step.
    held_seconds: f64,
    /// How many tries of a higher step have failed in a row.
    failures: i32,
    is_trying: bool,
    /// The step that a run of steps down began at, and what frames took there.
    descended_from: Option<(usize, f64)>,
    /// What they take even at the lowest step, if that is no faster. The GPU is not the limit then.
    out_of_our_hands: f64,
}

impl Governor {
    /// `scale` is the player's own setting, and `rows` the height of the window.
    pub(super) fn effort(&self, scale: u8, rows: u32) -> DynamicQuality {
        let step = STEPS[self.step];
        let lowered = u32::from(scale) * u32::from(step.render_scale_percent) / 100;
        let least = (100 * FEWEST_ROWS).div_ceil(rows.max(1));
        DynamicQuality {
            render_scale_percent: lowered.max(least).min(scale.into()) as u8,
            ..step
        }
    }

    /// Takes note of a frame that came `seconds` after the last, and should have after `budget`.
    pub(super) fn observe(&mut self, seconds: f64, budget: f64) {
        self.spell.push(seconds);
        let length: f64 = self.spell.iter().sum();
        if self.spell.len() < SPELL.0 || length < SPELL.1 {
            return;
        }
        // The slowest fifth is left out, so that a hitch alone lowers nothing.
        let mut frames = std::mem::take(&mut self.spell);
        frames.sort_by(f64::total_cmp);
        frames.truncate(frames.len() - frames.len() / 5);
        let usual = frames.iter().sum::<f64>() / frames.len() as f64;

        if usual < (budget * LATE).max(self.out_of_our_hands / LIMIT_GONE) {
            self.out_of_our_hands = 0.0;
        }
        let lateness = usual / budget.max(self.out_of_our_hands);
        if lateness > LATE {
            self.lower(usual, lateness)
        } else {
            self.hold(length)
        }
    }

    fn lower(&mut self, usual: f64, lateness: f64) {
        if self.step < LOWEST {
            self.descended_from.get_or_insert((self.step, usual));
        } else if let Some((step, before)) = self.descended_from.take()
            && before < usual * NO_GAIN
        {
            *self = Self {
                step,
                out_of_our_hands: usual,
                ..Self::default()
            };
            return;
        }
        let was_trying = std::mem::take(&mut self.is_trying);
        // A missed vertical sync doubles a frame, so it is at most half as late as it looks.
        let steps = if was_trying {
            1
        } else {
            (lateness / 2.0).log(STEP_COST).ceil().max(1.0) as usize
        };
        self.step = (self.step + steps).min(LOWEST);
        self.failures += i32::from(was_trying);
        self.held_seconds = 0.0;
    }

    fn hold(&mut self, seconds: f64) {
        self.held_seconds += seconds;
        if self.held_seconds >= PATIENCE.0 {
            self.descended_from = None;
            if std::mem::take(&mut self.is_trying) {
                self.failures = 0;
            }
        }
        let patience = (PATIENCE.0 * 2_f64.powi(self.failures)).min(PATIENCE.1);
        if self.step > 0 && self.held_seconds >= patience {
            (self.step, self.is_trying, self.held_seconds) = (self.step - 1, true, 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: f64 = 1.0 / 60.0;

    /// Plays for `seconds` under vertical sync, and returns the share of them that ran late.
    fn play(governor: &mut Governor, seconds: f64, cost: impl Fn(DynamicQuality) -> f64) -> f64 {
        let (mut now, mut late) = (0.0, 0.0);
        while now < seconds {
            let frame = (cost(governor.effort(100, 1080)) / BUDGET).ceil() * BUDGET;
            governor.observe(frame, BUDGET);
            now += frame;
            late += if frame > BUDGET * LATE { frame } else { 0.0 };
        }
        late / now
    }

    /// A GPU that takes `ms` over a whole frame.
    fn gpu(ms: f64) -> impl Fn(DynamicQuality) -> f64 {
        move |it| {
            ms * 1e-3
                * (0.8 * (f64::from(it.render_scale_percent) / 100.0).powi(2)
                    + 0.2 * f64::from(it.grass_share))
        }
    }

    #[test]
    fn a_slow_gpu_settles_at_the_best_step_that_it_can_hold_and_rises_when_the_load_goes() {
        let mut governor = Governor::default();
        play(&mut governor, 10.0, gpu(30.0));
        assert!(play(&mut governor, 600.0, gpu(30.0)) < 0.01);
        assert_eq!(governor.effort(100, 1080), STEPS[3]);
        play(&mut governor, 120.0, gpu(10.0));
        assert_eq!(governor.effort(100, 1080), DynamicQuality::FULL);
    }

    #[test]
    fn a_hitch_lowers_nothing() {
        let mut governor = Governor::default();
        for frame in 0..1000 {
            governor.observe(if frame % 50 == 0 { 0.4 } else { BUDGET }, BUDGET);
            assert_eq!(governor.effort(100, 1080), DynamicQuality::FULL);
        }
    }

    #[test]
    fn the_picture_is_given_back_if_lowering_it_gains_nothing() {
        let mut governor = Governor::default();
        play(&mut governor, 10.0, |_| 0.03);
        assert_eq!(governor.effort(100, 1080), DynamicQuality::FULL);
        play(&mut governor, 5.0, gpu(10.0));
        play(&mut governor, 5.0, gpu(20.0));
        assert_eq!(governor.effort(100, 1080), STEPS[1]);
    }

    #[test]
    fn a_busy_cpu_neither_keeps_the_picture_low_nor_makes_it_flicker() {
        let mut governor = Governor::default();
        play(&mut governor, 20.0, gpu(19.0));
        assert_eq!(governor.step, 1);
        let mut lowered_seconds = 0.0;
        for frame in 0..6000 {
            let seconds = [0.020, 0.024][frame / 500 % 2];
            governor.observe(seconds, BUDGET);
            lowered_seconds += if governor.step > 1 { seconds } else { 0.0 };
        }
        assert!(lowered_seconds < 10.0, "{lowered_seconds} of 130");
    }

    #[test]
    fn with_no_gpu_it_stays_at_the_lowest_step_but_keeps_enough_rows() {
        let mut governor = Governor::default();
        play(&mut governor, 60.0, gpu(400.0));
        let scales = [(100, 2160), (100, 720), (100, 300), (25, 720)]
            .map(|(it, rows)| governor.effort(it, rows).render_scale_percent);
        assert_eq!(scales, [35, 50, 100, 25]);
    }
}
