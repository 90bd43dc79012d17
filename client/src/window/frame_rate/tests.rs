//! Tests of holding the frame rate, against simulated GPUs and monitors.

use super::{dynamic_resolution::STEPS, *};

const BUDGET_SECONDS: f64 = 1.0 / 60.0;

/// Plays for `seconds` under vertical sync at 60 Hz, and returns the share of them that ran late.
fn play(
    resolution: &mut DynamicResolution,
    seconds: f64,
    cost_seconds: impl Fn(DynamicQuality) -> f64,
) -> f64 {
    let mut now = 0.0;
    let mut late_seconds = 0.0;
    while now < seconds {
        let refreshes = (cost_seconds(resolution.quality(100, 1080)) / BUDGET_SECONDS).ceil();
        let interval = refreshes * BUDGET_SECONDS;
        resolution.record_frame(interval, BUDGET_SECONDS);
        now += interval;
        if interval > BUDGET_SECONDS * LATE_FACTOR {
            late_seconds += interval;
        }
    }
    late_seconds / now
}

/// The share of the full number of pixels that is drawn at `quality`.
fn pixel_share(quality: DynamicQuality) -> f64 {
    (f64::from(quality.render_scale_percent) / 100.0).powi(2)
}

/// The cost of a frame, in seconds, on a GPU that takes `full_quality_ms` at full quality.
fn gpu(full_quality_ms: f64) -> impl Fn(DynamicQuality) -> f64 {
    move |quality| {
        let work = 0.8 * pixel_share(quality) + 0.2 * f64::from(quality.grass_share);
        full_quality_ms * 1e-3 * work
    }
}

#[test]
fn a_slow_gpu_settles_at_the_best_step_that_it_can_hold_and_rises_when_the_load_goes() {
    let mut resolution = DynamicResolution::default();
    play(&mut resolution, 10.0, gpu(30.0));
    assert!(play(&mut resolution, 600.0, gpu(30.0)) < 0.01);
    assert_eq!(resolution.quality(100, 1080), STEPS[3]);
    play(&mut resolution, 120.0, gpu(10.0));
    assert_eq!(resolution.quality(100, 1080), DynamicQuality::FULL);
}

#[test]
fn a_hitch_lowers_nothing() {
    let mut resolution = DynamicResolution::default();
    for frame in 0..1000 {
        let interval = if frame % 50 == 0 { 0.4 } else { BUDGET_SECONDS };
        resolution.record_frame(interval, BUDGET_SECONDS);
        assert_eq!(resolution.quality(100, 1080), DynamicQuality::FULL);
    }
}

#[test]
fn quality_is_restored_if_lowering_it_gains_nothing() {
    let mut resolution = DynamicResolution::default();
    play(&mut resolution, 10.0, |_| 0.03);
    assert_eq!(resolution.quality(100, 1080), DynamicQuality::FULL);
    play(&mut resolution, 5.0, gpu(10.0));
    play(&mut resolution, 5.0, gpu(20.0));
    assert_eq!(resolution.quality(100, 1080), STEPS[1]);
}

#[test]
fn a_busy_cpu_neither_keeps_quality_low_nor_makes_it_flicker() {
    let mut resolution = DynamicResolution::default();
    play(&mut resolution, 20.0, gpu(19.0));
    assert_eq!(resolution.step, 1);
    let mut lowered_seconds = 0.0;
    for frame in 0..6000 {
        let interval = [0.020, 0.024][frame / 500 % 2];
        resolution.record_frame(interval, BUDGET_SECONDS);
        if resolution.step > 1 {
            lowered_seconds += interval;
        }
    }
    assert!(lowered_seconds < 10.0, "{lowered_seconds} of 130");
}

#[test]
fn software_rendering_stays_at_the_lowest_step_but_keeps_the_minimum_height() {
    let mut resolution = DynamicResolution::default();
    play(&mut resolution, 60.0, gpu(400.0));
    for (setting_percent, height_pixels, expected_percent) in [
        (100, 2160, 35),
        (100, 720, 50),
        (100, 300, 100),
        (25, 720, 25),
    ] {
        let quality = resolution.quality(setting_percent, height_pixels);
        assert_eq!(quality.render_scale_percent, expected_percent);
    }
}

/// The share of a minute that is drawn at full quality, if each frame waits for a refresh.
fn share_at_full_quality(refresh_rate_hz: f64, full_cost_seconds: f64) -> f64 {
    let mut controller = FrameRateController::default();
    let settings = Settings::default();
    let mut now = 0.0;
    let mut full_quality_seconds = 0.0;
    while now < 60.0 {
        let quality = controller.begin_frame(now, &settings, refresh_rate_hz, 1080);
        let cost_seconds = full_cost_seconds * pixel_share(quality);
        if controller.needs_cost_sample(now) {
            controller.record_cost(now, cost_seconds);
        }
        let interval = (cost_seconds * refresh_rate_hz).ceil() / refresh_rate_hz;
        now += interval;
        if quality == DynamicQuality::FULL {
            full_quality_seconds += interval;
        }
    }
    full_quality_seconds / now
}

#[test]
fn on_any_monitor_quality_is_lowered_only_if_sixty_frames_a_second_cannot_be_drawn() {
    for hz in [60.0, 75.0, 90.0, 120.0, 144.0, 165.0] {
        assert_eq!(share_at_full_quality(hz, 0.0155), 1.0, "{hz} Hz");
        assert!(share_at_full_quality(hz, 0.020) < 0.1, "{hz} Hz");
    }
}
