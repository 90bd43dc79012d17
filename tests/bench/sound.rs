//! Measures what sound costs, as a share of one core: `cargo bench --workspace --bench sound`.

use std::{hint::black_box, time::Instant};

use korok::audio::WorstCaseMix;

/// This is long enough to play the whole theme once.
const DURATION_SECONDS: u32 = 110;
const TARGET_PERCENT: f64 = 5.0;

fn main() {
    let started_at = Instant::now();
    let mut worst_case = WorstCaseMix::default();
    black_box(worst_case.mix(0.01));
    let startup_ms = started_at.elapsed().as_secs_f64() * 1e3;
    println!("From nothing to the first samples: {startup_ms:.1} ms");

    let mut synthesis_seconds = 0.0;
    let mut mixing_seconds = 0.0;
    for _ in 0..DURATION_SECONDS {
        synthesis_seconds += seconds_taken(|| worst_case.play_every_effect());
        mixing_seconds += seconds_taken(|| worst_case.mix(1.0));
    }
    let mixing = percent_of_a_core(mixing_seconds);
    let synthesis = percent_of_a_core(synthesis_seconds);
    println!("With every layer of music and weather, and every effect once a second:");
    println!("  mixing     {mixing:.2}% of a core (target: under {TARGET_PERCENT}%)");
    println!("  synthesis  {synthesis:.2}% of a core");
}

fn seconds_taken<T>(work: impl FnOnce() -> T) -> f64 {
    let started_at = Instant::now();
    black_box(work());
    started_at.elapsed().as_secs_f64()
}

fn percent_of_a_core(busy_seconds: f64) -> f64 {
    100.0 * busy_seconds / f64::from(DURATION_SECONDS)
}
