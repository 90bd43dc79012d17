//! What sound costs, as a share of one core: `cargo bench --workspace --bench sound`.

use std::{hint::black_box, time::Instant};

use korok::audio::WorstCaseMix;

/// Long enough to go once round the theme.
const SECONDS: u32 = 110;
const TARGET_PERCENT: f64 = 5.0;

fn main() {
    let began = Instant::now();
    let mut rehearsal = WorstCaseMix::default();
    black_box(rehearsal.mix(0.01));
    println!(
        "From nothing to the first samples: {:.1} ms",
        began.elapsed().as_secs_f64() * 1e3
    );

    let (mut synthesis, mut mixing) = (0.0, 0.0);
    for _ in 0..SECONDS {
        let began = Instant::now();
        rehearsal.play_every_effect();
        synthesis += began.elapsed().as_secs_f64();
        let began = Instant::now();
        black_box(rehearsal.mix(1.0));
        mixing += began.elapsed().as_secs_f64();
    }
    let [synthesis, mixing] = [synthesis, mixing].map(|it| 100.0 * it / f64::from(SECONDS));
    println!("With every layer of music and weather, and every effect once a second:");
    println!("  mixing     {mixing:.2}% of a core (target: under {TARGET_PERCENT}%)");
    println!("  synthesis  {synthesis:.2}% of a core");
}
